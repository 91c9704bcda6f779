use clap::ValueEnum;

use super::args::Paths;
use super::console::Console;
use super::{CommandResult, Exit};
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
    let exit = found.invalid.iter().map(|file| console.file_problems(file, Detail::Failures)).max();
    console.out.print(&match args.format {
        Format::Human => comparison::for_people(&found, &args.base, console.out.look),
        Format::Markdown => comparison::as_markdown(&found, &args.base),
    });
    Ok(exit.unwrap_or(Exit::Success))
}
