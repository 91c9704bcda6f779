//! What goes with a diagnostic, as text: a map, a snapshot's diff, or a program's run.

use super::{INDENT, diff, indent};
use crate::draw::{self, Fit, Picture};
use crate::paint::{self, Look};
use crate::runner::Evidence;
use crate::solution::Transcript;
use crate::source::text::visible;

/// A taller map is cropped.
const MAX_ROWS: usize = 20;

pub fn render(evidence: &Evidence, look: Look) -> String {
    match evidence {
        Evidence::Picture(map) => picture(map, look),
        // The diff has the map in it.
        Evidence::Diff(changes, _) => diff::within(diff::LINES_IN_A_DIAGNOSTIC, changes, look),
        Evidence::Run(run, map) => {
            let map = map.as_ref().map(|map| picture(map, look));
            let cause = run.finding.as_ref().map(|cause| super::diagnostic(cause, look));
            [transcript(run, look)]
                .into_iter()
                .chain(map)
                .chain(cause)
                .collect::<Vec<_>>()
                .join("\n")
        }
        Evidence::SameCrashAs(id) => indent([same_crash(id)]),
    }
}

pub fn same_crash(id: &str) -> String {
    format!("the same crash as in {}", visible(id))
}

/// Another program's output. The bar keeps it from passing for ours, or for a CI command.
pub fn quoted(text: &str, look: Look) -> impl Iterator<Item = String> {
    let bar = look.paint(paint::DIM, look.own("│"));
    text.lines().map(move |line| {
        format!("{bar} {}", visible(&line.replace('\t', "    "))).trim_end().to_owned()
    })
}

fn picture(picture: &Picture, look: Look) -> String {
    indent(draw::for_terminal(
        picture,
        Fit::Rows(MAX_ROWS),
        Look { width: look.width - INDENT, ..look },
    ))
}

fn transcript(run: &Transcript, look: Look) -> String {
    let heading = |text: &str| look.paint(paint::BOLD, text);
    let mut lines = Vec::new();
    if let Some(path) = &run.saved_as {
        lines.push(format!("{} is saved as {}", heading("input"), visible(path)));
    } else if !run.input.is_empty() {
        // Bare, so that it can be pasted.
        lines.push(heading("input"));
        lines.extend(run.input.lines().map(str::to_owned));
    }
    for (title, text, is_optional) in [
        ("expected output", &run.expected, true),
        ("actual output", &run.stdout, false),
        ("standard error", &run.stderr, true),
    ] {
        if text.is_empty() && is_optional {
            continue;
        }
        lines.extend((!lines.is_empty()).then(String::new));
        lines.push(heading(title) + if text.is_empty() { ": none" } else { "" });
        lines.extend(quoted(text, look));
    }
    indent(lines)
}
