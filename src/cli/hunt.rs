use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::ArgGroup;

use super::args::{Allow, Jobs, JudgeOptions, flag, need, path_word, seconds, usage};
use super::console::Console;
use super::progress::Progress;
use super::rules_flag::NameOrFile;
use super::solver_args::SolverArgs;
use super::{CommandResult, Exit, interrupt, wildcards};
use crate::files::Existing;
use crate::hunt::{self, Hunt, HuntOutcome, Inputs, ShrinkLimit, Tried, inputs_for};
use crate::judge::Need;
use crate::mistakes::Mistake;
use crate::paint::Look;
use crate::report::hunt::{self as report, Commands, Ending, Found};
use crate::report::solutions::{self, Row};
use crate::rules::Rules;
use crate::runner::{Destination, Status, composer_for};
use crate::solution::process::{Halt, words};
use crate::solution::{Given, Oracle, Settings, Solution, Solver};
use crate::source::Denied;
use crate::source::text::{count, visible};
use crate::source::{Code, Diagnostic, Problem};
use crate::{catalogue, files, paint};

const TIME_TO_SHRINK: Duration = Duration::from_secs(60);
/// A longer counterexample would push the report off a terminal's screen.
const MAX_PRINTED_LINES: usize = 100;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("solution").multiple(true).required(true))]
pub struct Args {
    /// Solutions in C, C++, Java, Python, JavaScript or Rust
    #[arg(value_name = "FILE", group = "solution")]
    files: Vec<PathBuf>,
    /// The problem that your program solves [default: found from its answers]
    #[arg(long, value_name = "NAME|FILE", value_parser = NameOrFile, hide_possible_values = true)]
    rules: Option<Rules>,
    /// An accepted solution, which then gives the expected output
    #[arg(long, value_name = "FILE|CMD", requires = "rules", conflicts_with = "append")]
    reference: Option<String>,
    /// Repeat an earlier hunt [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Search for this long. The first round of inputs always finishes
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    budget: Duration,
    /// Stop after this many inputs, if the budget lasts. The first round always runs
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// Write the counterexamples to this new file; with --reference, the judge's input
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Add them to the file if it exists
    #[arg(long, requires = "output")]
    append: bool,
    /// Print the commands that build and run your program
    #[arg(short, long)]
    verbose: bool,
    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    allow: Allow,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    options: JudgeOptions,
}

pub fn run(args: &Args, console: &mut Console) -> CommandResult {
    let given: Vec<_> = wildcards::expand(&args.files)
        .iter()
        .map(|path| Given::file(path))
        .chain(args.solver.given()?)
        .collect();
    args.options.assumed(args.rules.as_ref())?;
    args.destination()?;
    if let Some(rules) = &args.rules {
        need(rules, if args.reference.is_some() { Need::Input } else { Need::Samples })?;
    }
    if args.reference.is_some() && args.output.is_some() && given.len() > 1 {
        return Err(usage("with --reference, -o saves one input", "hunt one solution at a time"));
    }
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let settings = args.solver.settings(args.jobs.get(), args.allow.codes());
    let reference = match args.reference(&settings) {
        Ok(reference) => reference,
        Err(Halt::CannotStart(error)) => return Err(error),
        Err(Halt::Stopped) => return Ok(Exit::Interrupted),
    };
    let mut hunter = Hunter {
        args,
        seed,
        settings,
        reference,
        has_several: given.len() > 1,
        console,
        found: Vec::new(),
    };
    let mut rows = Vec::new();
    for given in &given {
        if interrupt::has_come() {
            break;
        }
        rows.push(hunter.row(given));
    }
    let Hunter { found, has_several, .. } = hunter;
    let mut exit = rows.iter().map(|row| row.status.into()).max().unwrap_or(Exit::Success);
    if found.is_empty() && interrupt::has_come() {
        exit = Exit::Interrupted;
    } else if !found.is_empty() {
        exit = exit.max(save(args, &found, console).unwrap_or_else(|error| console.error(&error)));
    }
    if has_several {
        console.note(&format!("\n{}", solutions::table(&rows, "counterexample", console.err.look)));
    }
    Ok(exit)
}

/// Hunts one solution after another.
struct Hunter<'a> {
    args: &'a Args,
    seed: u64,
    settings: Settings,
    reference: Option<Arc<dyn Solver + Send>>,
    has_several: bool,
    console: &'a mut Console,
    found: Vec<Found>,
}

impl Hunter<'_> {
    fn row(&mut self, given: &Given) -> Row {
        let name = self.console.err.look.paint(paint::BOLD, visible(&given.name.typed));
        let gap = if self.has_several { "\n" } else { "" };
        self.console.note(&format!("{gap}hunting {name} with --seed {}\n", self.seed));
        let started = Instant::now();
        let (status, verdict, detail) = match self.hunt(given) {
            Ok(row) => row,
            Err(Halt::Stopped) => (Status::Skipped, "interrupted".to_owned(), String::new()),
            Err(Halt::CannotStart(error)) => {
                self.console.error(&error);
                (Status::Invalid, solutions::verdict(&error), String::new())
            }
        };
        Row {
            solver: given.name.typed.clone(),
            status,
            verdict,
            detail,
            elapsed: started.elapsed(),
        }
    }

    /// Returns the status, the verdict in words, and the size of any counterexample.
    fn hunt(&mut self, given: &Given) -> Result<(Status, String, String), Halt> {
        let solution = self.busy("building", || Solution::prepare(given, &self.settings))?;
        if self.args.verbose {
            for line in &solution.commands {
                self.console.note(&format!("{}\n", visible(line)));
            }
        }
        let oracle = self.oracle(&solution)?;
        let solution = solution.for_judge(&oracle.rules)?;
        let inputs =
            &*inputs_for(&oracle).map_err(|problem| Halt::CannotStart(problem.about("")))?;
        let started = Instant::now();
        let (outcome, tried, behaves_like) = self.search(&solution, &oracle, inputs)?;
        let look = self.console.err.look;
        self.console.note(&solutions::files(&solution.files()));
        match outcome {
            HuntOutcome::Nothing { is_interrupted: true, .. } => {
                self.console.note(&report::nothing(
                    tried,
                    Ending::Interrupted,
                    started.elapsed(),
                    look,
                ));
                Err(Halt::Stopped)
            }
            HuntOutcome::Nothing { follows, .. } => {
                if let Some(reading) = follows {
                    self.console.note(&report::follows(reading));
                }
                if let Some(gap) = solution.gap_in_checks() {
                    self.console.note(&format!("{gap}\n"));
                }
                let ending = self.warn_of_limits(&solution, &oracle, inputs, tried)?;
                self.console.note(&report::nothing(tried, ending, started.elapsed(), look));
                let is_denied = ending == Ending::OverLimit && self.args.deny_warnings;
                let status = if is_denied { Status::Invalid } else { Status::Passed };
                Ok((status, ending.verdict().to_owned(), String::new()))
            }
            HuntOutcome::Counterexample { examples, shrinking } => {
                let found = Found {
                    solver: given.name.clone(),
                    examples,
                    shrinking,
                    behaves_like,
                    reference: self.args.reference.clone(),
                    commands: self.commands(&given.name.typed, &oracle, inputs, tried),
                    public_commands: self.commands(&given.name.public, &oracle, inputs, tried),
                };
                self.console.note(&found.for_people(
                    tried,
                    interrupt::has_come(),
                    started.elapsed(),
                    look,
                ));
                let size = report::size(&found.examples[0].input, look);
                let row = (Status::Failed, found.verdict().to_owned(), size);
                self.found.push(found);
                Ok(row)
            }
        }
    }

    fn warn_of_limits(
        &mut self,
        solution: &Solution,
        oracle: &Oracle,
        inputs: &dyn Inputs,
        tried: Tried,
    ) -> Result<Ending, Halt> {
        let policy = self.args.allow.warnings(Denied::in_a_test(self.args.deny_warnings));
        if policy.allowed.has(Code::JudgeLimit) {
            return Ok(Ending::Clean);
        }
        let mut warnings = Vec::new();
        if tried.doubtful_timeout.is_none()
            && let Some(heaviest) = inputs.heaviest()
        {
            warnings = self.busy("checking the judge's limits", || {
                solution.exceeded_limits(oracle, &heaviest)
            })?;
        }
        if let Some(input) = tried.doubtful_timeout {
            warnings.push(report::doubtful_timeout(input));
        }
        let ending = if warnings.is_empty() { Ending::Clean } else { Ending::OverLimit };
        for warning in warnings.into_iter().filter_map(|warning| policy.apply(warning)) {
            let message = format!("{}: {}", warning.severity.as_str(), warning.message);
            self.console.warning(&Problem { message, ..warning }.about(&solution.given.name.typed));
            self.console.note("\n");
        }
        Ok(ending)
    }

    fn busy<T>(&self, activity: &str, work: impl FnOnce() -> T) -> T {
        let progress = self.progress();
        progress.say(|| activity.to_owned());
        work()
    }

    fn progress(&self) -> Progress {
        Progress::start(&self.console.err, true, "{spinner} {msg}, {elapsed}")
    }

    fn oracle(&mut self, solution: &Solution) -> Result<Oracle, Halt> {
        let rules = match &self.args.rules {
            Some(rules) => rules.clone(),
            None => {
                let rules = self.busy("trying the samples", || {
                    solution.find_rules(&catalogue::all().collect::<Vec<_>>())
                })?;
                self.console.note(&solutions::found_rules(&rules));
                rules
            }
        };
        let assumed = self.args.options.assumed(Some(&rules)).map_err(Halt::CannotStart)?;
        Ok(Oracle { rules, assumed, reference: self.reference.clone() })
    }

    fn search(
        &self,
        solution: &Solution,
        oracle: &Oracle,
        inputs: &dyn Inputs,
    ) -> Result<(HuntOutcome, Tried, Option<Mistake>), Halt> {
        let progress = self.progress();
        progress.say(|| "checking the set-up".to_owned());
        let look = self.console.err.look;
        let on_progress = |now: hunt::Progress<'_>| progress.say(|| activity(now, look));
        let hunt = Hunt {
            solver: solution,
            oracle,
            inputs,
            seed: self.seed,
            budget: self.args.budget,
            max_inputs: self.args.cases.unwrap_or(usize::MAX),
            timeout: solution.limits().timeout,
            shrink_limit: ShrinkLimit::Time(TIME_TO_SHRINK),
            jobs: self.settings.jobs,
            on_progress: &on_progress,
        };
        let (outcome, tried) = hunt.run()?;
        let behaves_like = match &outcome {
            HuntOutcome::Counterexample { examples, .. } => {
                progress.say(|| "comparing it with typical mistakes".to_owned());
                hunt.name_mistake(&examples[0])
            }
            HuntOutcome::Nothing { .. } => None,
        };
        Ok((outcome, tried, behaves_like))
    }

    fn commands(&self, name: &str, oracle: &Oracle, inputs: &dyn Inputs, tried: Tried) -> Commands {
        let rules = &oracle.rules;
        let Args { output, append, solver, options, .. } = self.args;
        let mut test = vec![
            "test".to_owned(),
            path_word(&output.as_deref().map_or("FILE".to_owned(), files::display_name)),
        ];
        if self.has_several || *append {
            test.extend(flag("--rules", Some(rules.flag_value())));
        }

        let mut hunt = [
            vec!["hunt".to_owned()],
            flag("--rules", Some(rules.flag_value())),
            flag("--reference", self.args.reference.as_ref()),
            flag("--seed", Some(self.seed)),
        ]
        .concat();
        // A slower machine must get as far.
        if tried.last > inputs.first_round() {
            hunt.extend(
                [flag("--cases", Some(tried.last)), flag("--budget", Some(86400))].concat(),
            );
        }
        let [test, hunt] = [test, hunt].map(|own| {
            words::join(
                &[vec!["puzzle".to_owned()], own, solver.words(name), options.words()].concat(),
            )
        });
        Commands { test, hunt }
    }
}

fn activity(now: hunt::Progress<'_>, look: Look) -> String {
    match now {
        hunt::Progress::Searching { inputs } => {
            format!("searching: {} so far", count(inputs, "input"))
        }
        hunt::Progress::Checking => "looking for undefined behaviour".to_owned(),
        hunt::Progress::Shrinking(input) => {
            format!("found one, shrinking: {}", report::size(input, look))
        }
    }
}

impl Args {
    /// It runs without the low limits that may have been set to try the solution.
    fn reference(&self, settings: &Settings) -> Result<Option<Arc<dyn Solver + Send>>, Halt> {
        let (Some(value), Some(rules)) = (&self.reference, &self.rules) else { return Ok(None) };
        let given = Given::parse(value).map_err(|problem| Halt::CannotStart(problem.about("")))?;
        let (input_file, output_file) = (None, None);
        let settings = Settings {
            memory_mib: None,
            stack_mib: None,
            input_file,
            output_file,
            ..settings.clone()
        };
        Ok(Some(Arc::new(Solution::prepare(&given, &settings)?.for_judge(rules)?)))
    }
    fn destination(&self) -> Result<Option<Destination>, Diagnostic> {
        self.output.as_deref().map(|path| Destination::open(path, self.append)).transpose()
    }
}

/// No puzzle can expect what only a reference knows, so the input itself is the result.
fn save_input(args: &Args, found: &[Found], console: &mut Console) -> CommandResult {
    let input = &*found[0].examples[0].attempt.input;
    let Some(path) = &args.output else {
        if !console.out.is_terminal && found.len() == 1 {
            console.out.print(input);
        }
        for found in found {
            console.note(&format!(
                "to save the input, add -o found.txt to: {}\n",
                visible(&found.commands.hunt)
            ));
        }
        return Ok(Exit::Failure);
    };
    let name = files::display_name(path);
    if let Err(problem) =
        files::write(path, input.as_bytes(), Existing::Refuse("give -o another name"))
    {
        console.out.print(input);
        return Err(problem.about(&name));
    }
    console.note(&format!("wrote {}\n", visible(&name)));
    Ok(Exit::Failure)
}

fn save(args: &Args, found: &[Found], console: &mut Console) -> CommandResult {
    if args.reference.is_some() {
        return save_input(args, found, console);
    }
    // It is read again, since the hunt may have taken a while.
    let destination = args.destination();
    let mut composer = match &destination {
        Ok(Some(file)) => file.composer(),
        Ok(None) | Err(_) => composer_for(Path::new("-")),
    };
    for found in found {
        found.compose(&mut composer);
    }
    let text = composer.finish();
    let saved = match destination {
        Ok(Some(file)) => file.save(&text).map(|()| Some(file)),
        unsaved => unsaved,
    };
    match &saved {
        Ok(Some(Destination { file, .. })) => {
            console.note(&format!("wrote {}\n", visible(&file.name)));
            for found in found {
                console.note(&format!("run it: {}\n", visible(&found.commands.test)));
            }
        }
        Ok(None) if console.out.is_terminal && text.lines().count() > MAX_PRINTED_LINES => {
            console.note(
                "the .puzzle file is too long to print; to save it, add -o found.puzzle to:\n",
            );
            for found in found {
                console.note(&format!("  {}\n", visible(&found.commands.hunt)));
            }
        }
        // Also if it could not be saved, so that the result is not lost.
        Ok(None) | Err(_) => console.out.print(&text),
    }
    saved.map(|_| Exit::Failure)
}
