use clap::ValueEnum;

use super::CommandResult;
use super::args::Paths;
use super::console::Console;
use crate::report::comparison;
use crate::report::human::Detail;
use crate::runner::compare::compare;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub paths: Paths,
    /// The git revision to compare with
    #[arg(long, value_name = "REV", default_value = "HEAD")]
    base: String,
    /// What to print on standard output
    #[arg(long, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Human,
    Markdown,
}

pub fn run(args: &Args, console: &mut Console) -> CommandResult {
    let found = compare(&args.paths.on_disk("diff")?, &args.base)?;
    let mut exit = console.diagnostics(&found.passed_over);
    for file in &found.with_problems {
        exit = exit.max(console.file_problems(file, Detail::Problems));
    }
    console.out.print(&match args.format {
        Format::Human => comparison::for_people(&found, &args.base, console.out.look),
        Format::Markdown => comparison::as_markdown(&found, &args.base),
    });
    Ok(exit)
}
