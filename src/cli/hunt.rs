use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::args::{Jobs, JudgeOptions, SolverArgs, flag, path_word, rules, seconds, usage};
use super::console::Console;
use super::progress::Progress;
use super::{CommandResult, Exit, interrupt};
use crate::files::{self, Existing};
use crate::hunt::{self, Hunt, HuntOutcome, Oracle, ShrinkLimit};
use crate::report::hunt::{self as report, Commands};
use crate::rules::{Assumed, Rules};
use crate::solution::process::{Halt, words};
use crate::source::text::{count, visible};
use crate::source::{Code, Problem};

const TAKEN_HELP: &str = "hunt overwrites nothing, so give -o another name";

#[derive(clap::Args)]
#[command(mut_arg("solver", |solver| solver.required(true)))]
pub struct Args {
    /// The problem that your program solves
    #[arg(long, value_parser = rules())]
    rules: Rules,
    /// Repeat an earlier hunt [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Search for this long. The first round of 150 inputs always finishes
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    budget: Duration,
    /// Stop after this many inputs, if the budget lasts. The first 150 always run
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// Write the counterexample to this new file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    options: JudgeOptions,
}

pub fn run(args: &Args, console: &mut Console) -> CommandResult {
    let options = args.options.get(Some(args.rules))?;
    let program = args
        .solver
        .program(args.jobs.get())?
        .ok_or_else(|| usage("there is no --solver", "name your program"))?;
    let output = args.output.as_deref().map(|path| (path, files::display_name(path)));
    if let Some((_, name)) = output.as_ref().filter(|(path, _)| path.is_file() || path.is_dir()) {
        return Err(Problem::error(Code::Io, "the file exists already")
            .help(TAKEN_HELP)
            .about(name));
    }
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    console.note(&format!("hunting with --seed {seed}\n"));

    let started = Instant::now();
    let progress = Progress::start(console.err.is_terminal, "{spinner} {msg}, {elapsed}");
    progress.say(|| "checking the set-up".to_owned());
    let on_progress = |now: hunt::Progress<'_>| {
        progress.say(|| match now {
            hunt::Progress::Searching { inputs } => {
                format!("searching: {} so far", count(inputs, "input"))
            }
            hunt::Progress::Shrinking(input) => {
                format!("found one, shrinking: {}", report::size(input))
            }
        });
    };
    let assumed = Assumed { options, takes_either_reading: args.options.pads.is_none() };
    let oracle = Oracle { rules: args.rules, assumed };
    let hunt = Hunt {
        solver: &program,
        oracle,
        seed,
        budget: args.budget,
        max_inputs: args.cases.unwrap_or(usize::MAX),
        shrink_limit: ShrinkLimit::Time(Duration::from_secs(60)),
        jobs: args.jobs.get(),
        on_progress: &on_progress,
    };
    let result = hunt.run();
    drop(progress);
    let (outcome, tried) = match result {
        Ok(result) => result,
        Err(Halt::CannotStart(problem)) => return Err(problem.about("")),
        Err(Halt::Stopped) => return Ok(Exit::Interrupted),
    };

    let look = console.err.look;
    match outcome {
        HuntOutcome::BadSetUp(attempts) => {
            console.note(&report::bad_set_up(
                args.rules,
                &attempts,
                args.solver.input_file.is_none(),
                look,
            ));
            Ok(Exit::Error)
        }
        HuntOutcome::Nothing { follows, is_interrupted } => {
            console.note(&report::nothing(tried, follows, is_interrupted, started.elapsed(), look));
            Ok(if is_interrupted { Exit::Interrupted } else { Exit::Success })
        }
        HuntOutcome::Counterexample { examples, shrinking } => {
            let commands =
                args.commands(seed, tried.inputs, output.as_ref().map_or("FILE", |(_, name)| name));
            console.note(&report::counterexample(
                &examples,
                shrinking,
                interrupt::has_come(),
                (tried, started.elapsed()),
                look,
            ));
            let text = report::puzzle_file(&examples, shrinking, &commands);
            let Some((path, name)) = output else {
                console.out.print(&text);
                return Ok(Exit::Failure);
            };
            if let Err(problem) = files::write(path, text.as_bytes(), Existing::Refuse(TAKEN_HELP))
            {
                // The hunt may have taken a while, so its result is not lost.
                console.out.print(&text);
                return Err(problem.about(&name));
            }
            console.note(&format!(
                "wrote {}\nrun it: {}\n",
                visible(&name),
                visible(&commands.test)
            ));
            Ok(Exit::Failure)
        }
    }
}

impl Args {
    fn commands(&self, seed: u64, inputs: usize, file: &str) -> Commands {
        let command = |name: &str, own: Vec<String>| {
            let name = vec!["puzzle".to_owned(), name.to_owned()];
            words::join(&[name, own, self.solver.words(), self.options.words()].concat())
        };
        let mut search = [flag("--rules", Some(self.rules)), flag("--seed", Some(seed))].concat();
        // A slower machine must get as far.
        if inputs > self.rules.inputs().first_round {
            search.extend([flag("--cases", Some(inputs)), flag("--budget", Some(86400))].concat());
        }
        Commands { test: command("test", vec![path_word(file)]), hunt: command("hunt", search) }
    }
}
