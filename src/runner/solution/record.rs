//! Writes the rulings on a solver's runs into the puzzles' outcomes.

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
use crate::solution::{Failure, INPUT_FILE_HINT, Ruling, Verdict};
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
        rulings: impl Iterator<Item = (&'a Planned, &'a Option<Ruling>)>,
    ) -> Self {
        let outputs = rulings.filter_map(|(check, ruling)| {
            let expected = check.expected()?;
            match ruling.as_ref()? {
                Ruling::Passed(_) => Some((expected, Ok(judge_format::number(expected)))),
                Ruling::Failed(failure) => {
                    Some((expected, failure.number.ok_or(&failure.attempt.run.stdout)))
                }
                Ruling::Untried => None,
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
        rulings: impl Iterator<Item = (&'a Planned, Option<Ruling>)>,
    ) {
        for Loaded { source, items, .. } in loaded.iter_mut() {
            items.iter_mut().for_each(|item| item.outcome.checks = item.skipped_checks(source));
        }
        for (planned, ruling) in rulings {
            self.record_check(&mut loaded[planned.file], planned, ruling);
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

    fn record_check(&self, file: &mut Loaded, planned: &Planned, ruling: Option<Ruling>) {
        let Loaded { source, items, allowance, .. } = file;
        let check = planned.check;
        let Item { outcome, puzzle: Some(puzzle), .. } = &mut items[planned.item] else { return };
        let (status, actual, time) = match (planned.truth, ruling) {
            (Err(why), _) => {
                let problem =
                    Problem::warning(Code::NotSent, "this check was not sent to the solver");
                return allowance.add(
                    source,
                    outcome,
                    problem.at(check.answer_span, "skipped").help(why),
                );
            }
            (Ok(_), None | Some(Ruling::Untried)) => return,
            (Ok(_), Some(Ruling::Passed(time))) if check.expected.is_some() => {
                (Status::Passed, check.expected, time)
            }
            (Ok(truth), Some(Ruling::Passed(time))) => {
                outcome.findings.push(source.locate(mismatch::not_known(check, truth)).into());
                (Status::Failed, Some(truth), time)
            }
            (Ok(truth), Some(Ruling::Failed(failure))) => {
                outcome.needs_company |= failure.in_company.is_some();
                let is_drawn = outcome.findings.len() < mismatch::pictures_allowed(puzzle);
                outcome.findings.push(self.finding(
                    source,
                    puzzle,
                    (check, truth),
                    &failure,
                    is_drawn,
                ));
                let actual = failure
                    .number
                    .and_then(|number| puzzle.map.rules().judge().format.answer(number));
                (Status::Failed, actual, failure.attempt.run.elapsed)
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
        failure: &Failure,
        is_drawn: bool,
    ) -> Finding {
        let Failure { fault, attempt, .. } = failure;
        let label = if fault.verdict == Verdict::WrongAnswer {
            &fault.detail
        } else {
            fault.verdict.name()
        };
        let hints = self.hints(puzzle, check, truth, failure);
        let problem = Problem::error(fault.verdict.code(), fault.to_string())
            .at(check.answer_span, label)
            .help(hints.join("\n"));
        let is_long =
            attempt.input.lines().count() > SHOWN_INPUT.0 || attempt.input.len() > SHOWN_INPUT.1;
        let saved_as = is_long
            .then(|| save(&attempt.input).unwrap_or_else(|error| format!("nowhere: {error}")));
        let transcript = Transcript {
            input: if is_long { String::new() } else { attempt.input.clone() },
            saved_as,
            expected: failure.expected_output.clone(),
            ..Transcript::of(&attempt.run)
        };
        let picture = (is_drawn && fault.verdict == Verdict::WrongAnswer).then(|| {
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
        failure: &Failure,
    ) -> Vec<String> {
        let mut hints = Vec::new();
        if let Some(case) = failure.in_company {
            let cause = failure.fault.verdict.cause_in_company();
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
            && failure.number == Some(judge_format::number(interpret::answer(&puzzle.map, other)))
        {
            hints.push(format!(
                "that is the time with pads {0}; \
                 if the program follows that reading, add `--pads {0}`",
                other.options.pads
            ));
        }
        if let Some(limit) = failure.broken_limit {
            hints.push(format!(
                "this input is outside the judge's limits ({limit}), so the judge would not send it"
            ));
        }
        let is_cut_off = !matches!(
            failure.fault.verdict,
            Verdict::WrongAnswer | Verdict::UnreadableOutput | Verdict::Crash
        );
        if self.may_open_file
            && (failure.attempt.missed_a_file() || self.ignores_input && !is_cut_off)
        {
            let sign = if failure.attempt.missed_a_file() {
                ""
            } else {
                "different inputs got the same output: "
            };
            hints.push(format!("{sign}{INPUT_FILE_HINT}"));
        }
        if hints.is_empty() {
            hints.push(
                match failure.fault.verdict {
                    Verdict::Timeout => {
                        "look for a loop that never ends or a search that \
                         visits cells again; --timeout allows longer"
                    }
                    Verdict::UnreadableOutput => {
                        "print only the answers, in the expected form, \
                         and any notes on standard error"
                    }
                    Verdict::TooMuchOutput => "look for a loop that prints and never ends",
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
