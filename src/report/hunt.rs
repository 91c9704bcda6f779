//! What a hunt found: for people, and as a `.puzzle` file.

use std::fmt::Write;
use std::time::Duration;

use super::human::duration;
use super::{diagnostic, evidence};
use crate::draw::Picture;
use crate::hunt::{Oracle, Sighting, Sign, State, Tried};
use crate::judge_format;
use crate::paint::{self, Look};
use crate::rewrite::Composer;
use crate::rules::{Arrivals, Case, Input, Options, Pads};
use crate::runner::{Evidence, Transcript};
use crate::solution::process::End;
use crate::solution::{Attempt, INPUT_FILE_HINT, Verdict};
use crate::source::text::{count, visible};
use crate::source::{Code, Problem};

/// A longer input is left to the `.puzzle` file.
const SHOWN_INPUT: usize = 1500;

/// How to see the failure again, and how to find it again.
pub struct Commands {
    pub test: String,
    pub hunt: String,
}

pub fn size(input: &Input) -> String {
    let largest = input
        .iter()
        .map(|case| (case.map.rows(), case.map.cols()))
        .max_by_key(|(rows, cols)| rows * cols);
    let (rows, cols) = largest.unwrap_or_default();
    if input.len() == 1 {
        format!("{rows}×{cols}")
    } else {
        format!("{} cases of up to {rows}×{cols}", input.len())
    }
}

fn transcript(attempt: &Attempt) -> Transcript {
    let input =
        if attempt.input.len() <= SHOWN_INPUT { attempt.input.clone() } else { String::new() };
    Transcript { input, ..Transcript::of(&attempt.run) }
}

pub fn bad_set_up(
    oracle: &Oracle,
    attempts: &[Attempt; 2],
    may_open_file: bool,
    look: Look,
) -> String {
    let first = &attempts[0];
    let sign = match &first.numbers {
        Err(fault) if first.run.end != End::Finished => {
            format!("the program failed on two trivial inputs ({fault})")
        }
        _ if first.run.stdout.is_empty() => {
            "the program printed nothing for two trivial inputs".to_owned()
        }
        _ => "the program printed the same for two trivial inputs whose answers differ".to_owned(),
    };
    let format = oracle.rules.judge().format.layout;
    let mut help = format!(
        "this points to the set-up, not the algorithm: check the command, \
         and that it reads {}'s format ({format}) from standard input",
        oracle.rules
    );
    if first.run.stdout != attempts[1].run.stdout && matches!(first.run.end, End::Crashed(_)) {
        help =
            "it failed after printing: a run must end with status 0, so check what `main` returns"
                .to_owned();
    } else if may_open_file {
        help = if first.missed_a_file() {
            INPUT_FILE_HINT.to_owned()
        } else {
            format!("{help}\n{INPUT_FILE_HINT}")
        };
    }
    let runs =
        attempts.iter().map(|attempt| evidence::transcript(&transcript(attempt), look) + "\n");
    format!(
        "\n{}{}",
        runs.collect::<String>(),
        diagnostic(&Problem::error(Code::SetUp, sign).help(help).about(""), look)
    )
}

pub fn nothing(
    tried: Tried,
    follows: Option<Pads>,
    is_interrupted: bool,
    elapsed: Duration,
    look: Look,
) -> String {
    let Tried { inputs, cases, longest_side } = tried;
    let verdict = if is_interrupted {
        look.paint(paint::YELLOW.bold(), "interrupted")
    } else {
        look.paint(paint::GREEN.bold(), "no counterexample")
    };
    let maps =
        if cases == inputs { String::new() } else { format!(" with {}", count(cases, "case")) };
    let mut text = format!(
        "{verdict}: tried {}{maps}, up to {longest_side}×{longest_side}, in {}\n",
        count(inputs, "input"),
        duration(elapsed)
    );
    if let Some(pads) = follows {
        let _ = writeln!(
            text,
            "the program follows the reading `pads {pads}`; \
             add `--pads {pads}` to hold it to that on every map"
        );
    }
    text
}

/// The index of the case that shows the sign.
fn culprit(oracle: &Oracle, Sighting { input, attempt, .. }: &Sighting) -> Option<usize> {
    let numbers = attempt.numbers.as_ref().ok()?;
    input.iter().zip(numbers).position(|(case, &number)| oracle.sign(case, number) != Sign::Right)
}

/// What the program did, in a sentence.
fn what_happened(oracle: &Oracle, sighting: &Sighting) -> String {
    let (index, numbers) = match (culprit(oracle, sighting), &sighting.attempt.numbers) {
        (_, Err(fault)) => return fault.to_string(),
        (index, Ok(numbers)) => (index.unwrap_or(0), numbers),
    };
    let answers = oracle.answers(&sighting.input[index]);
    let expected = answers.iter().map(|&(pads, answer)| match judge_format::number(answer) {
        number if answers.len() > 1 => format!("{number} with pads {pads}"),
        number => number.to_string(),
    });
    let (expected, printed) = (expected.collect::<Vec<_>>().join(" or "), numbers[index]);
    let place =
        if sighting.input.len() > 1 { format!(" on case {}", index + 1) } else { String::new() };
    match sighting.sign {
        Sign::Follows(pads) => {
            format!("here it follows pads {pads}: the time is {expected}, and it printed {printed}")
        }
        _ => format!(
            "{}{place}: expected {expected}, but the program printed {printed}",
            Verdict::WrongAnswer.name()
        ),
    }
}

fn notes(sightings: &[Sighting], state: State) -> impl Iterator<Item = String> {
    let Sighting { input, sign, .. } = &sightings[0];
    let needs_batch = state == State::Minimal && input.len() > 1;
    let cause = if let Sign::Wrong(verdict) = sign { verdict.cause_in_company() } else { "" };
    let batch = format!("it takes all these cases in one run: {cause}");
    let notes = [
        (
            sightings.len() > 1,
            "the program mixes the two readings of the pads, so it is wrong under each",
        ),
        (needs_batch, batch.as_str()),
        (state == State::CutShort, "shrinking was cut short, so a smaller input may exist"),
        (
            state == State::Flaky,
            "flaky: it did not repeat; look for uninitialised memory, chance or timing",
        ),
    ];
    notes.map(|(applies, note)| applies.then(|| note.to_owned())).into_iter().flatten()
}

pub fn counterexample(
    oracle: &Oracle,
    sightings: &[Sighting],
    state: State,
    is_interrupted: bool,
    (tried, elapsed): (Tried, Duration),
    look: Look,
) -> String {
    let found = look.paint(paint::RED.bold(), "found a counterexample");
    let ended = if is_interrupted { "; interrupted" } else { "" };
    let (size, elapsed) = (size(&sightings[0].input), duration(elapsed));
    let mut text = format!(
        "{found} of {size}, after {} and {elapsed} in all{ended}\n",
        count(tried.inputs, "input")
    );
    for sighting in sightings {
        let own: Vec<_> = sighting
            .input
            .iter()
            .map(|case| oracle.answer(case, oracle.assumed.options.pads))
            .collect();
        let expected = if oracle.answers(&sighting.input[0]).len() == 1 {
            oracle.rules.judge().format.output(&own)
        } else {
            String::new()
        };
        let picture = culprit(oracle, sighting).map(|index| {
            let case = &sighting.input[index];
            let pads = if let Sign::Follows(pads) = sighting.sign {
                pads.other()
            } else {
                oracle.assumed.options.pads
            };
            Picture::new(
                &Arrivals::new(&case.map, case.start, Options { pads, ..oracle.assumed.options }),
                case.question,
            )
        });
        let run = evidence::render(
            &Evidence::Run(Transcript { expected, ..transcript(&sighting.attempt) }, picture),
            look,
        );
        let _ = write!(
            text,
            "\n  {}\n\n{run}",
            look.paint(paint::BOLD, visible(&what_happened(oracle, sighting)))
        );
    }
    text.push('\n');
    if sightings.iter().any(|sighting| sighting.attempt.input.len() > SHOWN_INPUT) {
        text +=
            "the input is too long to show; `puzzle test --solver` on the .puzzle file saves it\n";
    }
    notes(sightings, state).for_each(|note| text += &format!("{note}\n"));
    text
}

/// The counterexample with its right answers, and comments on what the program did.
pub fn puzzle_file(
    oracle: &Oracle,
    sightings: &[Sighting],
    state: State,
    commands: &Commands,
) -> String {
    let mut composer = Composer::default();
    composer.comment("Found by `puzzle hunt`.");
    sightings.iter().for_each(|sighting| composer.comment(&what_happened(oracle, sighting)));
    notes(sightings, state).for_each(|note| composer.comment(&note));
    composer.comment(&format!("see it fail: {}", commands.test));
    composer.comment(&format!("find it again: {}", commands.hunt));
    let expectations = |case: &Case| -> Vec<_> {
        oracle
            .answers(case)
            .into_iter()
            .map(|(pads, answer)| (Options { pads, ..oracle.assumed.options }, Some(answer)))
            .collect()
    };
    for Sighting { input, sign, .. } in sightings {
        for (number, case) in (1..).zip(input) {
            let name = match sign {
                Sign::Follows(pads) => format!("against pads {}", pads.other()),
                _ if input.len() > 1 => format!("case {number}"),
                _ => "counterexample".to_owned(),
            };
            composer.puzzle(&name, &case.as_ref(), &expectations(case));
        }
    }
    composer.finish()
}
