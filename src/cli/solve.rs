use std::io;
use std::path::{Path, PathBuf};

use super::args::{JudgeOptions, rules};
use super::console::Console;
use super::{CommandResult, Exit};
use crate::files::{self, File, Incoming};
use crate::interpret;
use crate::judge::{self, Case};
use crate::rules::Rules;
use crate::source::{Diagnostic, Problems, Source};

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
    let rules = &args.rules;
    let options = args.options.get(Some(rules))?;
    let solve = |case: Case| interpret::answer(&case.map, case.as_ref().query(options));
    let file = File::new(args.file.as_deref().unwrap_or(Path::new("-")));
    let mut input = open(&file, console)?;
    let plain_answers = input.try_reading(|stream, size| {
        let mut answers = Vec::new();
        let is_plain = judge::read_in_pieces(stream, size, rules, |case| answers.push(solve(case)));
        if is_plain { Some(answers) } else { None }
    });
    let answers = match plain_answers.map_err(|problem| problem.about(&file.name))? {
        Some(answers) => answers,
        None => {
            let source = decode(&file, input)?;
            let mut problems = Problems::default();
            let mut answers = Vec::new();
            judge::read_input(&source, rules, &mut problems, |case| answers.push(solve(case)));
            if !console.source_problems(&source, problems) {
                return Ok(Exit::Error);
            }
            answers
        }
    };
    console.out.print(&judge::output(rules, &answers));
    Ok(Exit::Success)
}

/// Reads a file of a judge's, which may be a pipe, or `-` for standard input.
pub fn read(path: &Path, console: &mut Console) -> Result<Source, Diagnostic> {
    let file = File::new(path);
    decode(&file, open(&file, console)?)
}

fn open(file: &File, console: &mut Console) -> Result<Incoming, Diagnostic> {
    if files::is_standard_input(&file.path) && io::IsTerminal::is_terminal(&io::stdin()) {
        console.note(&format!(
            "paste the input, then press {}\n",
            if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" }
        ));
    }
    Incoming::open(&file.path).map_err(|problem| problem.about(&file.name))
}

fn decode(file: &File, input: Incoming) -> Result<Source, Diagnostic> {
    Source::decode(&file.name, input.read_all().map_err(|problem| problem.about(&file.name))?)
}
