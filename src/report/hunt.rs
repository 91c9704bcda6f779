//! What a hunt found: for people, and as a `.puzzle` file.

use std::fmt::Write;
use std::time::Duration;

use super::human::duration;
use super::{diagnostic, evidence};

use crate::hunt::{Example, Shrinking, Tried};
use crate::judge_format;
use crate::paint::{self, Look};
use crate::rewrite::Composer;
use crate::rules::{Input, Pads, Rules};
use crate::runner::{Evidence, Transcript};
use crate::solution::process::End;
use crate::solution::{Attempt, Failure, INPUT_FILE_HINT, Verdict};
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
    rules: Rules,
    attempts: &[Attempt; 2],
    may_open_file: bool,
    look: Look,
) -> String {
    let first = &attempts[0];
    let message = match &first.numbers {
        Err(bad_run) if first.run.end != End::Finished => {
            format!("the program failed on two trivial inputs ({bad_run})")
        }
        _ if first.run.stdout.is_empty() => {
            "the program printed nothing for two trivial inputs".to_owned()
        }
        _ => "the program printed the same for two trivial inputs whose answers differ".to_owned(),
    };
    let format = rules.judge().format.layout;
    let mut help = format!(
        "this points to the set-up, not the algorithm: check the command, \
         and that it reads {}'s format ({format}) from standard input",
        rules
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
        diagnostic(&Problem::error(Code::SetUp, message).help(help).about(""), look)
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

/// What the program did, in a sentence.
fn what_happened(example: &Example) -> String {
    let numbers = match &example.attempt.numbers {
        Ok(numbers) => numbers,
        Err(bad_run) => return bad_run.to_string(),
    };
    let index = example.culprit.as_ref().map_or(0, |&(index, _)| index);
    let answers = &example.answers[index];
    let expected = answers.iter().map(|&(options, answer)| match judge_format::number(answer) {
        number if answers.len() > 1 => format!("{number} with pads {}", options.pads),
        number => number.to_string(),
    });
    let expected = expected.collect::<Vec<_>>().join(" or ");
    let printed = numbers[index];
    let place =
        if example.input.len() > 1 { format!(" on case {}", index + 1) } else { String::new() };
    match example.verdict {
        Verdict::RightUnder(pads) => {
            format!("here it follows pads {pads}: the time is {expected}, and it printed {printed}")
        }
        _ => format!(
            "{}{place}: expected {expected}, but the program printed {printed}",
            Failure::WrongAnswer.name()
        ),
    }
}

fn notes(examples: &[Example], shrinking: Shrinking) -> impl Iterator<Item = String> {
    let Example { input, verdict, .. } = &examples[0];
    let needs_batch = shrinking == Shrinking::Minimal && input.len() > 1;
    let cause = if let Verdict::Wrong(failure) = verdict { failure.cause_in_batch() } else { "" };
    let batch = format!("it takes all these cases in one run: {cause}");
    let notes = [
        (
            examples.len() > 1,
            "the program mixes the two readings of the pads, so it is wrong under each",
        ),
        (needs_batch, batch.as_str()),
        (shrinking == Shrinking::CutShort, "shrinking was cut short, so a smaller input may exist"),
        (
            shrinking == Shrinking::Flaky,
            "flaky: it did not repeat; look for uninitialised memory, chance or timing",
        ),
    ];
    notes.map(|(applies, note)| applies.then(|| note.to_owned())).into_iter().flatten()
}

pub fn counterexample(
    examples: &[Example],
    shrinking: Shrinking,
    is_interrupted: bool,
    (tried, elapsed): (Tried, Duration),
    look: Look,
) -> String {
    let found = look.paint(paint::RED.bold(), "found a counterexample");
    let ended = if is_interrupted { "; interrupted" } else { "" };
    let size = size(&examples[0].input);
    let elapsed = duration(elapsed);
    let mut text = format!(
        "{found} of {size}, after {} and {elapsed} in all{ended}\n",
        count(tried.inputs, "input")
    );
    for example in examples {
        let expected = example.expected_output().unwrap_or_default();
        let picture = example.culprit.as_ref().map(|(_, picture)| picture.clone());
        let run = evidence::render(
            &Evidence::Run(Transcript { expected, ..transcript(&example.attempt) }, picture),
            look,
        );
        let _ = write!(
            text,
            "\n  {}\n\n{run}",
            look.paint(paint::BOLD, visible(&what_happened(example)))
        );
    }
    text.push('\n');
    if examples.iter().any(|example| example.attempt.input.len() > SHOWN_INPUT) {
        text +=
            "the input is too long to show; `puzzle test --solver` on the .puzzle file saves it\n";
    }
    notes(examples, shrinking).for_each(|note| text += &format!("{note}\n"));
    text
}

/// The counterexample with its right answers, and comments on what the program did.
pub fn puzzle_file(examples: &[Example], shrinking: Shrinking, commands: &Commands) -> String {
    let mut composer = Composer::default();
    composer.comment("Found by `puzzle hunt`.");
    examples.iter().for_each(|example| composer.comment(&what_happened(example)));
    notes(examples, shrinking).for_each(|note| composer.comment(&note));
    composer.comment(&format!("see it fail: {}", commands.test));
    composer.comment(&format!("find it again: {}", commands.hunt));
    for Example { input, verdict, answers, .. } in examples {
        for (number, (case, answers)) in (1..).zip(input.iter().zip(answers)) {
            let expectations: Vec<_> =
                answers.iter().map(|&(options, answer)| (options, Some(answer))).collect();
            let name = match verdict {
                Verdict::RightUnder(pads) => format!("against pads {}", pads.other()),
                _ if input.len() > 1 => format!("case {number}"),
                _ => "counterexample".to_owned(),
            };
            composer.puzzle(&name, &case.as_ref(), &expectations);
        }
    }
    composer.finish()
}
