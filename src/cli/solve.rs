use std::io;
use std::path::{Path, PathBuf};

use super::args::{JudgeOptions, need};
use super::console::Console;
use super::rules_flag::NameOrFile;
use super::{CommandResult, Exit};
use crate::files::{self, File, Incoming};
use crate::judge::{self, Case, Need};
use crate::rules::{Options, Rules};
use crate::source::{Diagnostic, Problems, Source};

#[derive(clap::Args)]
pub struct Args {
    /// The judge whose format this is
    #[arg(long, value_name = "NAME|FILE", value_parser = NameOrFile, hide_possible_values = true)]
    rules: Rules,
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    options: JudgeOptions,
}

pub fn run(args: &Args, console: &mut Console) -> CommandResult {
    let rules = &args.rules;
    need(rules, Need::Output)?;
    let options = args.options.get(Some(rules))?;
    let file = File::new(args.file.as_deref().unwrap_or(Path::new("-")));
    let mut input = open(&file, console)?;
    let plain_output = input.try_reading(|stream, size| {
        let mut output = Output::new(options);
        let is_plain = judge::read_in_pieces(stream, size, rules, |case| output.add(&case));
        if is_plain { Some(output) } else { None }
    });
    let output = match plain_output.map_err(|problem| problem.about(&file.name))? {
        Some(output) => output,
        None => {
            let source = decode(&file, input)?;
            let mut problems = Problems::default();
            let mut output = Output::new(options);
            judge::read_input(&source, rules, &mut problems, |case| output.add(&case));
            if !console.source_problems(&source, problems) {
                return Ok(Exit::Error);
            }
            output
        }
    };
    console.out.print(&output.text);
    Ok(Exit::Success)
}

struct Output {
    options: Options,
    text: String,
    cases: usize,
}

impl Output {
    fn new(options: Options) -> Self {
        Self { options, text: String::new(), cases: 0 }
    }

    fn add(&mut self, case: &Case) {
        self.cases += 1;
        judge::push_output(&mut self.text, &case.as_ref().right_reply(self.options), self.cases);
    }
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
