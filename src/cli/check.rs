use super::Outcome;
use super::args::{Format, Jobs, Paths, Select};
use super::console::Console;
use super::reporter::Reporter;
use crate::report::human::Detail;
use crate::runner::{Loader, Suite, Work};
use crate::validate::Purpose;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    select: Select,
    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,
    /// What to print on standard output
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let mut reporter = Reporter::new(console, args.format, Detail::Problems, args.jobs.get());
    let mut suite =
        Suite::new(args.paths.get(), Loader::new(Purpose::Test, args.select.selection()));
    (suite.loader.deny_warnings, suite.jobs) = (args.deny_warnings, args.jobs.get());
    let summary = suite.run(Work::Validate, |file| reporter.file(file));
    Ok(reporter.finish(&summary, "valid", "", ""))
}
