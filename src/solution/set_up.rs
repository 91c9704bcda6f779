//! What a program's answers to trivial inputs say about it: which problem it solves, and whether
//! it gets our input at all.

use std::time::Duration;

use super::prepared::FromSource;
use super::process::{Control, End, Halt};
use super::{
    Attempt, INPUT_FILE_HINT, Oracle, Settings, Solution, Solver, Transcript, Trivial, Verdict,
};
use crate::rules::{Assumed, Rules};
use crate::source::text::{either, quote};
use crate::source::{Code, Diagnostic, Problem};
use crate::{catalogue, files, judge};

/// A program may well hang on the input of another problem, so each gets only this long at first.
const GUESS_TIMEOUT: Duration = Duration::from_secs(4);

impl Solution {
    /// The rule set whose trivial inputs it answers rightly.
    pub fn find_rules(&self) -> Result<Rules, Halt> {
        let relaxed = self.relaxed()?;
        let solution = relaxed.as_ref().unwrap_or(self);
        let mut tried = Vec::new();
        for rules in catalogue::all().filter(|rules| !rules.samples().is_empty()) {
            let timeout = self.limits_for(&rules).timeout.min(GUESS_TIMEOUT);
            let trivial = solution.try_rules(&rules, timeout)?;
            if is_right(&trivial) {
                return Ok(rules);
            }
            tried.push((rules, trivial));
        }
        for (rules, trivial) in &mut tried {
            let timeout = self.limits_for(rules).timeout;
            if timeout > GUESS_TIMEOUT && trivial.attempts().any(Attempt::has_timed_out) {
                *trivial = solution.try_rules(rules, timeout)?;
                if is_right(trivial) {
                    return Ok(rules.clone());
                }
            }
        }
        Err(Halt::CannotStart(solution.solves_none(&tried)))
    }

    fn try_rules(&self, rules: &Rules, timeout: Duration) -> Result<Trivial, Halt> {
        let oracle = Oracle { rules: rules.clone(), assumed: Assumed::only(rules.defaults) };
        Trivial::run(self, &oracle, self.settings.jobs, timeout)
    }

    fn solves_none(&self, tried: &[(Rules, Trivial)]) -> Diagnostic {
        let firsts = || tried.iter().map(|(_, trivial)| &trivial.0[0].attempt);
        let has_read_input = firsts().any(|attempt| attempt.run.has_read_input);
        if let Some(error) = self.absolute_path()
            && !has_read_input
        {
            return error;
        }
        let mut help = Vec::new();
        for (rules, trivial) in tried {
            help.push(format!("on {rules}'s trivial inputs it {}", trivial.account()));
        }
        // After a hang, a crash most likely comes from the input of the wrong problem.
        let shown = firsts().find(|it| it.has_timed_out()).unwrap_or(&tried[0].1.0[0].attempt);
        if self.may_need_input_file() && !has_read_input {
            help.push(INPUT_FILE_HINT.to_owned());
        }
        let flags: Vec<_> = tried.iter().map(|(rules, _)| format!("`--rules {rules}`")).collect();
        help.push(format!("if it is meant to solve one of them, add {}", either(&flags)));
        let names = tried.iter().map(|(rules, _)| rules.name()).collect::<Vec<_>>().join(", ");
        let message = format!("the program may solve none of the problems that we know: {names}");
        with_run(Problem::error(Code::SetUp, message).help(help.join("\n")), shown)
    }

    /// An error, if a failure comes of the program not getting its input.
    pub(super) fn blame_set_up(&self, oracle: &Oracle, failed: &Attempt) -> Result<(), Halt> {
        let is_slow = failed.has_timed_out() && self.absolute_path().is_none();
        if failed.run.has_read_input || is_slow {
            return Ok(());
        }
        if self.set_up_fault.get().is_none() {
            let fault = self.relaxed()?.as_ref().unwrap_or(self).find_set_up_fault(oracle)?;
            let _ = self.set_up_fault.set(fault);
        }
        match self.set_up_fault.get() {
            Some(Some(fault)) => Err(Halt::CannotStart(fault.clone())),
            _ => Ok(()),
        }
    }

    fn find_set_up_fault(&self, oracle: &Oracle) -> Result<Option<Diagnostic>, Halt> {
        let trivial = Trivial::run(self, oracle, 1, self.limits().timeout)?;
        let has_finished = trivial.attempts().any(|attempt| attempt.run.end == End::Finished);
        if has_finished && !trivial.has_one_output() {
            return Ok(None);
        }
        if let Some(error) = self.absolute_path() {
            return Ok(Some(error));
        }
        let first = &trivial.0[0].attempt;
        if self.may_read_input_unseen() || !self.seems_to_lack_a_file(first)? {
            return Ok(None);
        }
        let Oracle { rules, .. } = oracle;
        let layout = judge::layout(rules);
        let mut help = format!(
            "this points to the set-up, not the algorithm: check that it reads {rules}'s input ({layout})"
        );
        if self.may_need_input_file() {
            help = format!("{help}\n{INPUT_FILE_HINT}");
        }
        let message = format!(
            "on two trivial inputs the program left standard input unread, and {}",
            trivial.account()
        );
        Ok(Some(with_run(Problem::error(Code::SetUp, message).help(help), first)))
    }

    /// Whether it has a way to its input that leaves no trace on standard input.
    fn may_read_input_unseen(&self) -> bool {
        let Some(FromSource { built, named, .. }) = &self.from_source else {
            let mut scripts = self.given.paths().into_iter().flat_map(|path| files::read(&path));
            return self.settings.input_file.is_some()
                || scripts.any(|script| str::from_utf8(&script).is_ok_and(opens_input_anew));
        };
        !named.inputs.is_empty() || opens_input_anew(&built.active_code)
    }

    fn seems_to_lack_a_file(&self, attempt: &Attempt) -> Result<bool, Halt> {
        if attempt.run.end != End::Finished {
            let has_line = self.explain(attempt).is_some_and(|cause| cause.line().is_some());
            return Ok(attempt.missed_a_file() && !has_line);
        }
        if attempt.run.stdout.trim_ascii().is_empty() {
            return Ok(true);
        }
        if !self.may_need_input_file() {
            return Ok(false);
        }
        // If it reads a file of its author's, it does something else away from that file.
        let settings = Settings { input_file: Some("input.txt".into()), ..self.settings.clone() };
        let elsewhere = self.under(&settings)?.run(&attempt.input, Control::default())?;
        Ok(elsewhere.stdout != attempt.run.stdout)
    }

    /// The line on which its source opens a file that we cannot give it.
    fn absolute_path(&self) -> Option<Diagnostic> {
        let FromSource { file, named, .. } = self.from_source.as_ref()?;
        let (path, line) = named.absolute.first()?;
        let message = format!("the program opens {}, where we cannot put its input", quote(path));
        let help = format!(
            "change line {line} to a relative path such as `input.txt`, or remove it and use standard input"
        );
        Some(file.locate(
            Problem::error(Code::SetUp, message).help(help),
            Some(*line),
            "an absolute path",
        ))
    }
}

fn opens_input_anew(code: &str) -> bool {
    code.contains("/dev/stdin") || code.contains("mmap")
}

fn is_right(trivial: &Trivial) -> bool {
    trivial.0.iter().all(|trial| trial.verdict == Verdict::Right)
}

fn with_run(problem: Problem, attempt: &Attempt) -> Diagnostic {
    let Transcript { stdout, stderr, .. } = Transcript::of(&attempt.run);
    let output = [stdout, stderr].join("\n").trim_matches('\n').to_owned();
    let mut diagnostic = problem.about("");
    if !output.is_empty() {
        diagnostic.output = Some(output.into());
    }
    diagnostic
}
