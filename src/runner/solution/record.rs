//! Writes what a solver did on each case into the puzzles' outcomes.

use std::io::Write;

use super::Trial;
use super::plan::Planned;
use crate::draw::Picture;
use crate::grid::Answer;
use crate::interpret;
use crate::judge_format;
use crate::model::{Check, Puzzle};
use crate::rules::{Arrivals, Options, Query};
use crate::runner::{Evidence, Finding, Item, Loaded, Status, Transcript, mismatch};
use crate::solution::{CaseOutcome, FailedCase, Failure, INPUT_FILE_HINT};
use crate::source::text::hash;
use crate::source::{Code, Problem, Source};

/// An input with more lines or bytes than this is saved and not shown.
const SHOWN_INPUT: (usize, usize) = (60, 4000);

pub struct Recorder {
    options: Options,
    may_open_file: bool,
    /// Every run printed the same, though they should not have.
    ignores_input: bool,
}

impl Recorder {
    pub fn new<'a>(
        trial: Trial<'_>,
        outcomes: impl Iterator<Item = (&'a Planned, &'a Option<CaseOutcome>)>,
    ) -> Self {
        let outputs = outcomes.filter_map(|(check, case_outcome)| {
            let expected = check.expected()?;
            match case_outcome.as_ref()? {
                CaseOutcome::Passed(_) => Some((expected, Ok(judge_format::number(expected)))),
                CaseOutcome::Failed(failed) => {
                    Some((expected, failed.number.ok_or(&failed.attempt.run.stdout)))
                }
                CaseOutcome::Untried => None,
            }
        });
        let outputs: Vec<_> = outputs.collect();
        let ignores_input = outputs.windows(2).all(|pair| pair[0].1 == pair[1].1)
            && outputs.windows(2).any(|pair| pair[0].0 != pair[1].0);
        Self { options: trial.options, may_open_file: trial.may_open_file, ignores_input }
    }

    pub fn record<'a>(
        &self,
        loaded: &mut [Loaded],
        outcomes: impl Iterator<Item = (&'a Planned, Option<CaseOutcome>)>,
    ) {
        for Loaded { source, items, .. } in loaded.iter_mut() {
            items.iter_mut().for_each(|item| item.outcome.checks = item.skipped_checks(source));
        }
        for (planned, case_outcome) in outcomes {
            self.record_check(&mut loaded[planned.file], planned, case_outcome);
        }
        for Item { outcome, .. } in loaded.iter_mut().flat_map(|file| &mut file.items) {
            outcome.elapsed =
                outcome.checks.iter().filter_map(|check| check.run_time).max().unwrap_or_default();
            outcome.settle();
            if outcome.status == Status::Skipped {
                outcome.note.get_or_insert_with(|| "not sent".to_owned());
            }
        }
    }

    fn record_check(
        &self,
        file: &mut Loaded,
        planned: &Planned,
        case_outcome: Option<CaseOutcome>,
    ) {
        let Loaded { source, items, allowance, .. } = file;
        let check = planned.check;
        let Item { outcome, puzzle: Some(puzzle), .. } = &mut items[planned.item] else { return };
        let (status, actual, time) = match (planned.truth, case_outcome) {
            (Err(why), _) => {
                let problem =
                    Problem::warning(Code::NotSent, "this check was not sent to the solver");
                return allowance.add(
                    source,
                    outcome,
                    problem.at(check.answer_span, "skipped").help(why),
                );
            }
            (Ok(_), None | Some(CaseOutcome::Untried)) => return,
            (Ok(_), Some(CaseOutcome::Passed(time))) if check.expected.is_some() => {
                (Status::Passed, check.expected, time)
            }
            (Ok(truth), Some(CaseOutcome::Passed(time))) => {
                outcome.findings.push(source.locate(mismatch::not_known(check, truth)).into());
                (Status::Failed, Some(truth), time)
            }
            (Ok(truth), Some(CaseOutcome::Failed(failed))) => {
                outcome.fails_only_in_batch |= failed.place_in_batch.is_some();
                let is_drawn = outcome.findings.len() < mismatch::pictures_allowed(puzzle);
                outcome.findings.push(self.finding(
                    source,
                    puzzle,
                    (check, truth),
                    &failed,
                    is_drawn,
                ));
                let actual = failed
                    .number
                    .and_then(|number| puzzle.map.rules().judge().format.answer(number));
                (Status::Failed, actual, failed.attempt.run.elapsed)
            }
        };
        let result = &mut outcome.checks[planned.index];
        result.status = status;
        result.actual = actual;
        result.run_time = Some(time);
    }

    fn finding(
        &self,
        source: &Source,
        puzzle: &Puzzle,
        (check, truth): (Check, Answer),
        failed: &FailedCase,
        is_drawn: bool,
    ) -> Finding {
        let FailedCase { bad_run, attempt, .. } = failed;
        let label = if bad_run.failure == Failure::WrongAnswer {
            &bad_run.detail
        } else {
            bad_run.failure.name()
        };
        let hints = self.hints(puzzle, check, truth, failed);
        let problem = Problem::error(bad_run.failure.code(), bad_run.to_string())
            .at(check.answer_span, label)
            .help(hints.join("\n"));
        let is_long =
            attempt.input.lines().count() > SHOWN_INPUT.0 || attempt.input.len() > SHOWN_INPUT.1;
        let saved_as = is_long
            .then(|| save(&attempt.input).unwrap_or_else(|error| format!("nowhere: {error}")));
        let transcript = Transcript {
            input: if is_long { String::new() } else { attempt.input.clone() },
            saved_as,
            expected: failed.expected_output.clone(),
            ..Transcript::of(&attempt.run)
        };
        let picture = (is_drawn && bad_run.failure == Failure::WrongAnswer).then(|| {
            Picture::new(
                &Arrivals::new(&puzzle.map, check.query.from, check.query.options),
                check.query.question,
            )
        });
        Finding {
            diagnostic: source.locate(problem),
            evidence: Some(Box::new(Evidence::Run(transcript, picture))),
        }
    }

    fn hints(
        &self,
        puzzle: &Puzzle,
        check: Check,
        truth: Answer,
        failed: &FailedCase,
    ) -> Vec<String> {
        let mut hints = Vec::new();
        if let Some(case) = failed.place_in_batch {
            let cause = failed.bad_run.failure.cause_in_batch();
            hints.push(format!(
                "this case passes alone, and fails as case {case} of a batch: {cause}"
            ));
        }
        if check.expected.is_some_and(|expected| expected != truth) {
            hints.push(format!(
                "the puzzle itself is wrong here: the built-in solver gives {truth}"
            ));
        }
        let other = Query {
            options: Options { pads: self.options.pads.other(), ..self.options },
            ..check.query
        };
        if puzzle.map.has_links()
            && failed.number == Some(judge_format::number(interpret::answer(&puzzle.map, other)))
        {
            hints.push(format!(
                "that is the time with pads {0}; \
                 if the program follows that reading, add `--pads {0}`",
                other.options.pads
            ));
        }
        if let Some(limit) = failed.broken_limit {
            hints.push(format!(
                "this input is outside the judge's limits ({limit}), so the judge would not send it"
            ));
        }
        let is_cut_off = !matches!(
            failed.bad_run.failure,
            Failure::WrongAnswer | Failure::UnreadableOutput | Failure::Crash
        );
        if self.may_open_file
            && (failed.attempt.missed_a_file() || self.ignores_input && !is_cut_off)
        {
            let sign = if failed.attempt.missed_a_file() {
                ""
            } else {
                "different inputs got the same output: "
            };
            hints.push(format!("{sign}{INPUT_FILE_HINT}"));
        }
        if hints.is_empty() {
            hints.push(
                match failed.bad_run.failure {
                    Failure::Timeout => {
                        "look for a loop that never ends or a search that \
                         visits cells again; --timeout allows longer"
                    }
                    Failure::UnreadableOutput => {
                        "print only the answers, in the expected form, \
                         and any notes on standard error"
                    }
                    Failure::TooMuchOutput => "look for a loop that prints and never ends",
                    _ => "give the program this input, in a debugger",
                }
                .to_owned(),
            );
        }
        hints
    }
}

/// Named for its content, so that reruns do not pile files up.
fn save(input: &str) -> std::io::Result<String> {
    let path =
        std::env::temp_dir().join(format!("puzzle-input-{:016x}.txt", hash(input.as_bytes())));
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(input.as_bytes())?;
    file.persist(&path)?;
    Ok(path.display().to_string())
}
