//! What a hunt found: for people, and as a `.puzzle` file.

use std::fmt::Write;
use std::time::Duration;

use super::human::duration;
use super::{diagnostic, evidence};
use crate::hunt::{Example, Shrinking, Tried, WrongCase};
use crate::paint::{self, Look};
use crate::rewrite::Composer;
use crate::rules::{Input, Mistake, Pads};
use crate::runner::Evidence;
use crate::solution::{Failure, Transcript, Verdict};
use crate::source::text::{clip, count, visible};
use crate::source::{Code, Problem};

/// A longer input is left to the `.puzzle` file.
const SHOWN_INPUT: usize = 1500;

/// What was found against one solution.
pub struct Found {
    pub solver: String,
    pub examples: Vec<Example>,
    pub shrinking: Shrinking,
    pub behaves_like: Option<&'static Mistake>,
    /// How to see the failure again.
    pub test_command: String,
    /// How to find it again.
    pub hunt_command: String,
}

pub fn size(input: &Input, look: Look) -> String {
    let largest = input
        .iter()
        .map(|case| (case.map.rows(), case.map.cols()))
        .max_by_key(|(rows, cols)| rows * cols);
    let (rows, cols) = largest.unwrap_or_default();
    let by = look.own("×");
    if input.len() == 1 {
        format!("{rows}{by}{cols}")
    } else {
        format!("{} cases of up to {rows}{by}{cols}", input.len())
    }
}

pub fn nothing(
    tried: Tried,
    follows: Option<Pads>,
    is_interrupted: bool,
    elapsed: Duration,
    look: Look,
) -> String {
    let Tried { inputs, cases, longest_side, doubtful_timeout } = tried;
    let verdict = if is_interrupted {
        look.paint(paint::YELLOW.bold(), "interrupted")
    } else {
        look.paint(paint::GREEN.bold(), "no counterexample")
    };
    let by = look.own("×");
    let maps =
        if cases == inputs { String::new() } else { format!(" with {}", count(cases, "case")) };
    let mut text = format!(
        "{verdict}: tried {}{maps}, up to {longest_side}{by}{longest_side}, in {}\n",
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
    if let Some(input) = doubtful_timeout {
        let warning = Problem::warning(
            Code::JudgeLimit,
            format!("warning: the program timed out on {input}"),
        )
        .help(
            "we do not know that the judge has such maps; if it reports a timeout, look here first",
        );
        let _ = write!(text, "\n{}", diagnostic(&warning.about(""), look));
    }
    text
}

/// What the program did, in a sentence.
fn what_happened(example: &Example) -> String {
    let Some(WrongCase { index, expected, printed, .. }) = &example.wrong_case else {
        return example.attempt.numbers.as_ref().err().map(ToString::to_string).unwrap_or_default();
    };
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

impl Found {
    /// In a word or two.
    pub fn verdict(&self) -> &'static str {
        match self.examples[0].verdict {
            Verdict::Wrong(failure) => failure.name(),
            Verdict::Right | Verdict::RightUnder(_) => "mixed readings",
        }
    }

    fn notes(&self) -> Vec<String> {
        let Example { input, verdict, .. } = &self.examples[0];
        let mut notes = Vec::new();
        match verdict {
            Verdict::RightUnder(_) => {
                notes.push(
                    "the program mixes the two readings of the pads, so it is wrong under each"
                        .to_owned(),
                );
            }
            Verdict::Wrong(failure)
                if input.len() > 1
                    && (self.shrinking == Shrinking::Minimal || *failure == Failure::Timeout) =>
            {
                notes.push(format!(
                    "it takes all these cases in one run: {}",
                    failure.cause_in_batch()
                ));
            }
            _ => {}
        }
        if *verdict == Verdict::Wrong(Failure::Timeout) {
            notes.push(Failure::Timeout.advice().to_owned());
        }
        if let Some(Mistake { id, what, fix, .. }) = self.behaves_like {
            notes.extend([format!("behaves like `{id}`: {what}"), format!("the fix: {fix}")]);
        }
        notes.extend(match self.shrinking {
            Shrinking::Minimal => None,
            Shrinking::CutShort => {
                Some("shrinking was cut short, so a smaller input may exist".to_owned())
            }
            Shrinking::Flaky => Some(
                "flaky: it did not repeat; look for uninitialised memory, chance or timing"
                    .to_owned(),
            ),
        });
        notes
    }

    pub fn for_people(
        &self,
        tried: Tried,
        is_interrupted: bool,
        elapsed: Duration,
        look: Look,
    ) -> String {
        let mut text = format!(
            "{} of {}, after {} and {} in all{}\n",
            look.paint(paint::RED.bold(), "found a counterexample"),
            size(&self.examples[0].input, look),
            count(tried.inputs, "input"),
            duration(elapsed),
            if is_interrupted { "; interrupted" } else { "" },
        );
        for example in &self.examples {
            let input = Some(&*example.attempt.input).filter(|input| input.len() <= SHOWN_INPUT);
            let transcript = Transcript {
                input: input.unwrap_or_default().into(),
                expected: example.expected_output.clone(),
                cause: example.cause.clone(),
                ..Transcript::of(&example.attempt.run)
            };
            let picture = example.wrong_case.as_ref().map(|wrong| wrong.picture.clone());
            let run = evidence::render(&Evidence::Run(transcript, picture), look);
            let _ = write!(
                text,
                "\n  {}\n\n{run}",
                look.paint(paint::BOLD, visible(&what_happened(example)))
            );
        }
        text.push('\n');
        if self.examples.iter().any(|example| example.attempt.input.len() > SHOWN_INPUT) {
            text += "the input is too long to show; `puzzle test --solver` on the .puzzle file saves it\n";
        }
        self.notes().iter().for_each(|note| text += &format!("{note}\n"));
        text
    }

    /// Adds the counterexamples, with their right answers.
    pub fn compose(&self, composer: &mut Composer) {
        composer.blank_line();
        composer.comment("Found by `puzzle hunt`.");
        for example in &self.examples {
            composer.comment(&what_happened(example));
            example.cause.iter().for_each(|cause| composer.comment(&cause.in_one_line()));
        }
        self.notes().iter().for_each(|note| composer.comment(note));
        composer.comment(&format!("see it fail: {}", self.test_command));
        composer.comment(&format!("find it again: {}", self.hunt_command));
        let title = format!("{}: {}", visible(&clip(&self.solver, 60)), self.verdict());
        self.examples.iter().for_each(|example| example.compose(composer, &title));
    }
}
