//! `puzzle test --solver`, for one solution after another.

use std::path::PathBuf;
use std::time::Instant;

use super::args::need;
use super::console::Console;
use super::reporter::Reporter;
use super::test_args::{Args, rerun_line};
use super::watch::Ran;
use super::{Exit, interrupt};
use crate::judge::Need;
use crate::paint;
use crate::report::human::{self, Detail};
use crate::report::solutions::{self, Row};
use crate::runner::solution::{SolverTest, common_rules, interrupted, rule_sets};
use crate::runner::{FileOutcome, Status, Summary};
use crate::solution::process::Halt;
use crate::solution::{Given, Solution};
use crate::source::text::visible;

pub fn run(args: &Args, given: &[Given], console: &mut Console) -> Ran {
    // The line of each puzzle has the time of its run.
    let reporter = args.reporter(console, Detail::Puzzles);
    let mut tester =
        Tester { args, reporter, also_read: Vec::new(), rerun: None, first_failure: None };
    let mut total = Summary::default();
    let mut rows = Vec::new();
    for given in given {
        if interrupt::has_come() {
            break;
        }
        let started = Instant::now();
        let summary = match tester.test(given) {
            Ok(summary) => summary,
            Err(Halt::CannotStart(error)) => Summary::of_error(error),
            Err(Halt::Stopped) => Summary::of_error(interrupted()),
        };
        let (verdict, detail) = if let Some(failure) = tester.first_failure.take() {
            failure
        } else if let Some(error) = summary.errors.first() {
            (solutions::verdict(&error.diagnostic), String::new())
        } else {
            (Status::Passed.name().to_owned(), String::new())
        };
        rows.push(Row {
            solver: given.name.typed.clone(),
            status: summary.status(),
            verdict,
            detail,
            elapsed: started.elapsed(),
        });
        total.add(summary, &given.name);
    }
    let Tester { mut reporter, also_read, rerun, .. } = tester;
    reporter.spare(&also_read);
    let table = match given {
        [_] => String::new(),
        _ => solutions::table(&rows, "first failing puzzle", reporter.console.out.look) + "\n",
    };
    let exit = reporter.finish(&total, "passed", &table, &rerun_line(rerun));
    Ran { exit: if interrupt::has_come() { Exit::Interrupted } else { exit }, also_read }
}

struct Tester<'a> {
    args: &'a Args,
    reporter: Reporter<'a>,
    also_read: Vec<PathBuf>,
    /// A command for the first failure of all.
    rerun: Option<String>,
    /// The verdict and the id of this solution's first.
    first_failure: Option<(String, String)>,
}

impl Tester<'_> {
    fn test(&mut self, given: &Given) -> Result<Summary, Halt> {
        let args = self.args;
        let name = self.reporter.console.out.look.paint(paint::BOLD, visible(&given.name.typed));
        self.reporter.paragraph(&format!("testing {name}\n"));
        self.reporter.console.out.flush();
        let settings = args.solver.settings(args.jobs.get(), args.allow.codes());
        let mut solution = Solution::prepare(given, &settings)?;
        self.also_read.extend(solution.also_read());
        if args.verbose {
            for line in &solution.commands {
                self.reporter.console.note(&format!("{}\n", visible(line)));
            }
        }

        let mut suite = args.suite();
        let mut loaded = suite.load_all();
        let rules = match common_rules(&loaded) {
            Ok(rules) => rules,
            Err(_) => {
                let rules = solution.find_rules(&rule_sets(&loaded))?;
                self.reporter.line(&solutions::found_rules(&rules));
                suite.loader.selection.rules = Some(rules.clone());
                loaded = suite.load_all();
                Some(rules)
            }
        };
        let assumed = args.options.assumed(rules.as_ref()).map_err(Halt::CannotStart)?;
        self.also_read.extend(suite.loader.library.asked_for());
        if let Some(rules) = &rules {
            need(rules, Need::Samples).map_err(Halt::CannotStart)?;
            solution = solution.for_judge(rules)?;
        }

        let progress = args.progress(self.reporter.console, "runs");
        let on_progress = &|done, total| progress.set(done, total);
        let test = SolverTest { solver: &solution, assumed, jobs: suite.jobs, on_progress };
        let had_rerun = self.rerun.is_some();
        let tested = suite.test_solver(loaded, test, |part| {
            progress
                .around(|| self.report(FileOutcome { solver: Some(given.name.clone()), ..part }));
        });
        drop(progress);
        let (summary, dispatch) = tested.map_err(Halt::CannotStart)?;
        if dispatch.needs_whole_suite && !had_rerun {
            self.rerun = Some(args.rerun_all(&given.name.typed));
        }
        let look = self.reporter.console.out.look;
        self.reporter
            .paragraph(&(solutions::files(&solution.files()) + &human::dispatch(&dispatch, look)));
        if let Some(gap) = solution.gap_in_checks() {
            self.reporter.line(&format!("{gap}\n"));
        }
        Ok(summary)
    }

    fn report(&mut self, part: FileOutcome) {
        if self.rerun.is_none() {
            self.rerun = self.args.rerun(&part);
        }
        if let Some(puzzle) = part.puzzles.iter().find(|puzzle| puzzle.status.is_red()) {
            let error = part.diagnostics().find(|diagnostic| diagnostic.is_error());
            let verdict = match error {
                Some(error) if puzzle.status == Status::Failed => solutions::verdict(error),
                _ => "invalid puzzle".to_owned(),
            };
            self.first_failure.get_or_insert((verdict, puzzle.id(&part.name)));
        }
        self.reporter.file(part);
        // The next verdict may take a while, and a pipe should have this one now.
        self.reporter.console.out.flush();
    }
}
