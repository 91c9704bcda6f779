use std::path::PathBuf;

use super::args::{
    Format, Jobs, JudgeOptions, Scope, SolverArgs, flag, path_word, report_path, usage,
};
use super::console::Console;
use super::progress::Progress;
use super::reporter::Reporter;
use super::{CommandResult, Exit, watch};
use crate::report::human::{self, Detail};
use crate::runner::solution::{Dispatch, Trial, common_rules};
use crate::runner::{FileOutcome, Partition, Snapshots, Status, Suite, Summary, Work};
use crate::snapshot::Update;
use crate::solution::process::{Program, words};
use crate::source::text::visible;
use crate::source::{Diagnostic, Problem};
use crate::{files, parallel};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// Run shard K of N, counted from 1. Whole files go by the hash of their path
    #[arg(long, value_name = "K/N")]
    partition: Option<Partition>,
    /// Print the ids of the selected puzzles, and run nothing
    #[arg(long, conflicts_with_all = ["junit", "html", "solver", "watch"])]
    list: bool,
    /// Stop at the first puzzle that fails
    #[arg(long)]
    fail_fast: bool,
    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,
    /// Run again whenever a .puzzle or .snap file changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// Print every puzzle and every check
    #[arg(short, long, help_heading = "Reports")]
    verbose: bool,
    /// Print only failures and the counts
    #[arg(short, long, conflicts_with = "verbose", help_heading = "Reports")]
    quiet: bool,
    /// What to print on standard output
    #[arg(long, default_value = "human", help_heading = "Reports")]
    format: Format,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE", value_parser = report_path(), help_heading = "Reports")]
    junit: Option<PathBuf>,
    /// Also write a report as one HTML page
    #[arg(long, value_name = "FILE", value_parser = report_path(), help_heading = "Reports")]
    html: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    options: JudgeOptions,
}

pub fn run(args: &Args, console: &mut Console) -> CommandResult {
    let program = args.solver.program(args.jobs.get())?;
    if program.is_none() && !args.options.words().is_empty() {
        return Err(usage(
            "--pads, --cost and --clock describe a --solver, and there is none",
            "a puzzle states its own options, as in `rules warp with pads optional`",
        ));
    }
    if let (Some(junit), Some(html)) = (&args.junit, &args.html)
        && files::is_same_file(junit, html)
    {
        return Err(usage("--junit and --html name the same file", "give each report its own"));
    }
    if args.list {
        return Ok(list(args, console));
    }
    let update = Update::from_env().map_err(|problem| problem.about(""))?;
    let once = |console: &mut Console| test(args, program.as_ref(), update, console);
    if args.watch {
        watch::run(args.scope.paths.get(), update.stores(), console, once)
    } else {
        Ok(once(console))
    }
}

impl Args {
    fn suite(&self) -> Suite {
        let mut suite = self.scope.suite();
        suite.loader.deny_warnings = self.deny_warnings;
        suite.partition = self.partition;
        suite.jobs = self.jobs.get();
        suite.fail_fast = self.fail_fast;
        suite
    }

    fn detail(&self) -> Detail {
        match self {
            Self { quiet: true, .. } => Detail::Failures,
            Self { verbose: true, .. } => Detail::Checks,
            // The line of each puzzle has the time of its run.
            _ if self.solver.solver.is_some() => Detail::Puzzles,
            _ => Detail::Files,
        }
    }

    /// A command for these paths and selection, with the flags that affect a verdict.
    fn command(&self, paths: Vec<String>, selection: Vec<String>) -> String {
        let deny = self.deny_warnings.then(|| "--deny-warnings".to_owned()).into_iter().collect();
        let parts = [
            vec!["puzzle".to_owned(), "test".to_owned()],
            paths,
            selection,
            deny,
            self.solver.words(),
            self.options.words(),
        ];
        visible(&words::join(&parts.concat())).into_owned()
    }

    /// A command that shows a file's first failure again.
    fn rerun(&self, file: &FileOutcome) -> Option<String> {
        let puzzle = file.puzzles.iter().find(|puzzle| puzzle.status.is_red())?;
        let is_whole_file = puzzle.name.is_none()
            || file.puzzles.len() == 1 && self.scope.select.selection().is_everything();
        let selection =
            if is_whole_file || file.puzzles.iter().any(|puzzle| puzzle.fails_only_in_batch) {
                self.scope.select.words()
            } else {
                [vec!["--exact".to_owned()], flag("--filter", Some(puzzle.id(&file.name)))].concat()
            };
        Some(self.command(vec![path_word(&file.name)], selection))
    }

    /// A batch that spans files repeats only with all of them.
    fn rerun_all(&self) -> String {
        let paths =
            self.scope.paths.given.iter().map(|path| path_word(&path.to_string_lossy())).collect();
        self.command(
            paths,
            [self.scope.select.words(), flag("--partition", self.partition)].concat(),
        )
    }
}

fn test(args: &Args, program: Option<&Program>, update: Update, console: &mut Console) -> Exit {
    let shows_progress = console.err.is_terminal && !args.quiet;
    let unit = if program.is_some() { "runs" } else { "files" };
    let progress = Progress::start(
        shows_progress,
        &format!("{{spinner}} {{bar:30}} {{pos}}/{{len}} {unit}, {{elapsed}}"),
    );
    let mut reporter = Reporter::new(console, args.format, args.detail(), args.jobs.get());
    reporter.junit = args.junit.as_deref();
    reporter.html = args.html.as_deref();
    let suite = args.suite();
    let mut rerun = None;
    let mut take = |file: FileOutcome| {
        rerun = rerun.take().or_else(|| args.rerun(&file));
        progress.around(|| reporter.file(file));
    };

    let mut dispatch = None;
    let summary = if let Some(program) = program {
        test_program(args, program, &suite, &progress, take).map_or_else(
            Summary::of_error,
            |(summary, sent)| {
                dispatch = Some(sent);
                summary
            },
        )
    } else {
        let total = suite.files.iter().filter(|found| suite.is_in_shard(found)).count();
        let mut done = 0;
        progress.set(0, total);
        suite.run(Work::Test(Snapshots { update, are_drawn: args.html.is_some() }), |file| {
            done += 1;
            progress.set(done, total);
            take(file);
        })
    };
    drop(progress);
    if dispatch.as_ref().is_some_and(|dispatch| dispatch.failed_across_files) {
        rerun = Some(args.rerun_all());
    }
    let before = dispatch.as_ref().map(human::dispatch).unwrap_or_default();
    let after = rerun.map_or(String::new(), |command| format!("rerun: {command}\n"));
    let exit = reporter.finish(&summary, "passed", &before, &after);
    if dispatch.is_some_and(|dispatch| dispatch.is_interrupted) { Exit::Interrupted } else { exit }
}

fn test_program(
    args: &Args,
    program: &Program,
    suite: &Suite,
    progress: &Progress,
    take: impl FnMut(FileOutcome),
) -> Result<(Summary, Dispatch), Diagnostic> {
    let of_run = |problem: Problem| problem.about("");
    let loaded = parallel::map(&suite.files, suite.jobs, |found| suite.loader.load(found));
    let trial = Trial {
        solver: program,
        options: args.options.get(common_rules(&loaded).map_err(of_run)?)?,
        may_open_file: args.solver.input_file.is_none(),
        jobs: suite.jobs,
        fail_fast: suite.fail_fast,
        on_progress: &|done, total| progress.set(done, total),
    };
    suite.run_trial(loaded, trial, take).map_err(of_run)
}

fn list(args: &Args, console: &mut Console) -> Exit {
    if args.format == Format::Json {
        let mut reporter = Reporter::new(console, args.format, Detail::Failures, args.jobs.get());
        let summary = args.suite().run(Work::Validate, |file| reporter.file(file));
        return reporter.finish(&summary, "valid", "", "");
    }
    let summary = args.suite().run(Work::Validate, |file| {
        for puzzle in file
            .puzzles
            .iter()
            .filter(|puzzle| puzzle.name.is_some() || puzzle.status != Status::Invalid)
        {
            console.out.line(&visible(&puzzle.id(&file.name)));
        }
        console.file_problems(&file, Detail::Failures);
    });
    summary.errors.iter().map(|error| console.error(error)).fold(summary.status().into(), Exit::max)
}
