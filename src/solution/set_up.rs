//! What a program's answers to trivial inputs say about it: which problem it solves, and whether
//! it gets our input at all.

use std::ops::ControlFlow;
use std::time::Duration;

#[cfg(feature = "cli")]
use super::process::Limits;
use super::process::{Control, End, Halt};
use super::{Attempt, INPUT_FILE_HINT, Oracle, Solver, Transcript, Verdict};
use crate::rules::{Assumed, Input, Options, Rules, TRIVIAL};
use crate::source::text::{clip, either, quote};
use crate::source::{Code, Diagnostic, Problem};
use crate::{judge_format, parallel};

/// A program may well hang on the input of another problem, and that should not take long.
const GUESS_TIMEOUT: Duration = Duration::from_secs(4);

/// An input, and a run on it.
#[derive(Clone, Debug)]
pub struct Trial {
    pub input: Input,
    pub verdict: Verdict,
    pub attempt: Attempt,
}

impl Trial {
    pub fn run(
        solver: &dyn Solver,
        oracle: &Oracle,
        input: Input,
        control: Control<'_>,
    ) -> Result<Self, Halt> {
        let (verdict, attempt) = oracle.judge(solver, &input, control)?;
        Ok(Self { input, verdict, attempt })
    }
}

/// Runs on inputs whose answers differ. After a timeout there are no more.
pub struct Trivial(pub Vec<Trial>);

/// How well a program's outputs fit a rule set, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    /// The right numbers in a wrong form, or the right form with numbers that follow the input.
    InPart,
    Right,
}

impl Trivial {
    pub fn run(
        solver: &dyn Solver,
        oracle: &Oracle,
        jobs: usize,
        timeout: Duration,
    ) -> Result<Self, Halt> {
        let inputs = oracle.rules.inputs().trivial(oracle.assumed);
        let run = |index: usize, unwanted: &_| {
            let control =
                Control { unwanted: Some(unwanted), timeout: Some(timeout), deadline: None };
            Trial::run(solver, oracle, inputs[index].clone(), control)
        };
        let mut trials = Vec::new();
        parallel::in_order(0..TRIVIAL, jobs, run, |trial| {
            let goes_on = trial.as_ref().is_ok_and(|trial| !trial.attempt.has_timed_out());
            trials.push(trial);
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        trials.into_iter().collect::<Result<_, _>>().map(Self)
    }

    fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.0.iter().map(|trial| &trial.attempt)
    }

    fn has_one_output(&self) -> bool {
        self.attempts().all(|attempt| attempt.run.stdout == self.0[0].attempt.run.stdout)
    }

    fn fit(&self, oracle: &Oracle) -> Fit {
        let ends_in_answer = |trial: &Trial| {
            let (_, answer) = oracle.solve(trial.input[0].as_ref()).answers[0];
            let printed = String::from_utf8_lossy(&trial.attempt.run.stdout);
            let mut numbers =
                printed.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
            numbers.next_back() == Some(&judge_format::number(answer).to_string())
        };
        let is_readable = self.attempts().all(|attempt| attempt.numbers.is_ok());
        if self.0.iter().all(|trial| trial.verdict == Verdict::Right) {
            Fit::Right
        } else if !self.has_one_output() && (is_readable || self.0.iter().all(ends_in_answer)) {
            Fit::InPart
        } else {
            Fit::None
        }
    }

    /// An error, if the runs point to the set-up and not to the algorithm.
    pub fn check(&self, solver: &dyn Solver, rules: Rules) -> Result<(), Halt> {
        let never_finished = self.attempts().all(|attempt| attempt.run.end != End::Finished);
        if !self.has_one_output() && !never_finished {
            return Ok(());
        }
        if let Some(diagnostic) = solver.absolute_path() {
            return Err(Halt::CannotStart(diagnostic));
        }
        if self.attempts().any(Attempt::has_timed_out) {
            return Ok(());
        }
        let first = &self.0[0].attempt;
        let mut help = vec![
            if !self.has_one_output() && matches!(first.run.end, End::Crashed(_)) {
                "it failed after printing: a run must end with status 0, so check what `main` returns".to_owned()
            } else {
                let layout = rules.judge().format.layout;
                format!(
                    "this points to the set-up, not the algorithm: check that it reads {rules}'s input ({layout})"
                )
            },
        ];
        help.extend(advice(solver, first));
        let problem = Problem::error(
            Code::SetUp,
            format!("on two trivial inputs the program {}", self.account()),
        );
        Err(with_run(problem.help(help.join("\n")), first))
    }

    /// What the program did.
    fn account(&self) -> String {
        let printed = |attempt: &Attempt| {
            quote(&clip(String::from_utf8_lossy(&attempt.run.stdout).trim(), 20))
        };
        let first = &self.0[0].attempt;
        match self
            .attempts()
            .find(|attempt| attempt.run.end != End::Finished)
            .map(|attempt| &attempt.numbers)
        {
            Some(Err(bad_run)) if self.attempts().any(Attempt::has_timed_out) => {
                format!("hung ({bad_run})")
            }
            Some(Err(bad_run)) => format!("failed ({bad_run})"),
            _ if self.has_one_output() && first.run.stdout.is_empty() => {
                "printed nothing".to_owned()
            }
            _ if self.has_one_output() => {
                format!("printed the same, {}, though their answers differ", printed(first))
            }
            _ => format!(
                "printed {}",
                self.attempts().map(printed).collect::<Vec<_>>().join(" and ")
            ),
        }
    }
}

/// The rule set that a program solves, going by its answers.
#[cfg(feature = "cli")]
pub fn find_rules(
    solver: &dyn Solver,
    &Limits { jobs, timeout, .. }: &Limits,
) -> Result<Rules, Halt> {
    let assumed = Assumed { options: Options::default(), takes_either_reading: false };
    let mut tried = Vec::new();
    for rules in Rules::ALL {
        let oracle = Oracle { rules, assumed };
        let trivial = Trivial::run(solver, &oracle, jobs, timeout.min(GUESS_TIMEOUT))?;
        match trivial.fit(&oracle) {
            Fit::Right => return Ok(rules),
            fit => tried.push((rules, fit, trivial)),
        }
    }
    let fitting: Vec<_> = tried.iter().filter(|(_, fit, _)| *fit == Fit::InPart).collect();
    if let [(rules, ..)] = fitting[..] {
        return Ok(*rules);
    }
    if let Some(diagnostic) = solver.absolute_path() {
        return Err(Halt::CannotStart(diagnostic));
    }
    let accounts = tried
        .iter()
        .map(|(rules, _, trivial)| format!("on {rules}'s trivial inputs it {}", trivial.account()));
    let flags = Rules::ALL.map(|rules| format!("`--rules {rules}`"));
    // After a hang, a crash most likely comes from the input of the wrong problem.
    let mut attempts = tried.iter().map(|(.., trivial)| &trivial.0[0].attempt);
    let shown =
        attempts.find(|attempt| attempt.has_timed_out()).unwrap_or(&tried[0].2.0[0].attempt);
    let help = accounts.chain(advice(solver, shown)).chain([format!("add {}", either(&flags))]);
    let problem = Problem::error(Code::SetUp, "cannot tell which problem the program solves");
    Err(with_run(problem.help(help.collect::<Vec<_>>().join("\n")), shown))
}

fn advice(solver: &dyn Solver, attempt: &Attempt) -> Option<String> {
    let cause = solver.cause(attempt).map(|cause| cause.in_one_line());
    cause.or_else(|| solver.may_need_input_file().then(|| INPUT_FILE_HINT.to_owned()))
}

fn with_run(problem: Problem, attempt: &Attempt) -> Halt {
    let Transcript { stdout, stderr, .. } = Transcript::of(&attempt.run);
    let output = [stdout, stderr].join("\n").trim_matches('\n').to_owned();
    Halt::CannotStart(Diagnostic {
        output: (!output.is_empty()).then(|| output.into()),
        ..problem.about("")
    })
}
