use std::path::PathBuf;

use super::args::{JudgeOptions, rules, usage};
use super::console::Console;
use super::solve::read;
use super::{CommandResult, Exit};
use crate::files::{self, Existing};
use crate::judge;
use crate::rewrite::Composer;
use crate::rules::Rules;
use crate::source::Problems;
use crate::source::text::{count, visible};

#[derive(clap::Args)]
pub struct Args {
    /// The judge whose format this is
    #[arg(long, value_parser = rules())]
    rules: Rules,
    /// The judge's input, or - for standard input
    input: PathBuf,
    /// The judge's output, as lines of `#1 5` or of `5`
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Write this file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    options: JudgeOptions,
}

pub fn run(args: &Args, console: &mut Console) -> CommandResult {
    let options = args.options.get(Some(&args.rules))?;
    let mut inputs = [&args.input].into_iter().chain(&args.answers);
    if let Some(output) = &args.output
        && inputs.any(|input| files::is_same_file(input, output))
    {
        return Err(usage(
            "-o names a file that is being imported",
            "write to another, such as sample.puzzle",
        ));
    }
    let input = read(&args.input, console)?;
    let mut problems = Problems::default();
    let mut cases = Vec::new();
    let pasted = judge::read_input(&input, &args.rules, &mut problems, |case| cases.push(case));
    let mut answers = vec![None; cases.len()];
    if !problems.has_errors() {
        pasted.merge_into(&mut answers, &mut problems);
    }
    if !console.source_problems(&input, problems) {
        return Ok(Exit::Error);
    }
    if let Some(path) = &args.answers {
        let source = read(path, console)?;
        let mut problems = Problems::default();
        judge::read_answers(&source, &args.rules, cases.len(), &mut problems)
            .merge_into(&mut answers, &mut problems);
        if !console.source_problems(&source, problems) {
            return Ok(Exit::Error);
        }
    }

    let mut composer = Composer::default();
    composer.types_out = true;
    for (number, (case, &answer)) in (1..).zip(cases.iter().zip(&answers)) {
        composer.puzzle(&format!("case {number}"), &case.as_ref(), &[(options, answer)]);
    }
    let text = composer.finish();
    if text.len() > files::MAX_BYTES {
        return Err(files::too_large("as a `.puzzle` file this would be").about(input.name()));
    }
    match &args.output {
        None => console.out.print(&text),
        Some(path) => {
            let name = files::display_name(path);
            let existing = if args.force {
                Existing::Replace
            } else {
                Existing::Refuse("add --force to replace it")
            };
            files::write(path, text.as_bytes(), existing)
                .map_err(|problem| problem.about(&name))?;
            console.note(&format!(
                "wrote {} to {}\n",
                count(cases.len(), "puzzle"),
                visible(&name)
            ));
        }
    }
    let unknown = answers.iter().filter(|answer| answer.is_none()).count();
    if unknown > 0 && (args.output.is_some() || args.answers.is_some() || !pasted.is_empty()) {
        console.note(&format!(
            "no answer was given for {}; `puzzle bless` fills in each `?`\n",
            count(unknown, "case")
        ));
    }
    Ok(Exit::Success)
}
