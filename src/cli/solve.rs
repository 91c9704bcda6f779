use std::io;
use std::path::{Path, PathBuf};

use super::args::{JudgeOptions, rules};
use super::console::Console;
use super::{CommandResult, Exit};
use crate::files::{self, io_problem};
use crate::rules::{Case, Rules};
use crate::source::{Diagnostic, Problems, Source};
use crate::{interpret, parallel};

#[derive(clap::Args)]
pub struct Args {
    /// The judge whose format this is
    #[arg(long, value_parser = rules())]
    rules: Rules,
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    options: JudgeOptions,
}

pub fn run(args: &Args, console: &mut Console) -> CommandResult {
    let options = args.options.get(Some(args.rules))?;
    let source = read(args.file.as_deref().unwrap_or(Path::new("-")), console)?;
    let mut problems = Problems::default();
    let answers = parallel::behind(
        |solve| drop(args.rules.judge().read_input(&source, &mut problems, solve)),
        |case: Case| interpret::answer(&case.map, case.query(options)),
    );
    if !console.source_problems(&source, problems) {
        return Ok(Exit::Error);
    }
    console.out.print(&args.rules.judge().format.output(&answers));
    Ok(Exit::Success)
}

/// Reads a file of a judge's, which may be a pipe, or `-` for standard input.
pub fn read(path: &Path, console: &mut Console) -> Result<Source, Diagnostic> {
    let (name, bytes) = if files::is_standard_input(path) {
        if io::IsTerminal::is_terminal(&io::stdin()) {
            console.note(&format!(
                "paste the input, then press {}\n",
                if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" }
            ));
        }
        (files::STANDARD_INPUT.to_owned(), files::read_standard_input())
    } else {
        let file = std::fs::File::open(path).map_err(|error| io_problem("read the file", &error));
        (files::display_name(path), file.and_then(files::read_open))
    };
    Source::decode(&name, bytes.map_err(|problem| problem.about(&name))?)
}
