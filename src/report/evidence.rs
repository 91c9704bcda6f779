//! What goes with a diagnostic, as text: a map, a snapshot's diff, or a program's run.

use crate::draw::{Fit, Picture, self};
use crate::paint::{Look, self};
use crate::runner::{Evidence};
use crate::snapshot::{Change, Diff, DiffLine};
use crate::solution::{Transcript};
use crate::source::text::visible;

const INDENT: usize = 4;
/// A taller map is cropped.
const MAX_ROWS: usize = 20;

pub fn render(evidence: &Evidence, look: Look) -> String {
    match evidence {
        Evidence::Picture(map) => picture(map, look),
        // The diff has the map in it.
        Evidence::Diff(changes, _) => diff(changes, look),
        Evidence::Run(run, map) => {
            let map = map.as_ref().map(|map| picture(map, look));
            let cause = run.cause.as_ref().map(|cause| super::diagnostic(cause, look));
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

pub fn indent(lines: impl IntoIterator<Item = String>) -> String {
    lines
        .into_iter()
        .map(
            |line| {
                if line.is_empty() { "\n".to_owned() } else { format!("{:INDENT$}{line}\n", "") }
            },
        )
        .collect()
}

fn picture(picture: &Picture, look: Look) -> String {
    indent(draw::for_terminal(
        picture,
        Fit::Rows(MAX_ROWS),
        Look { width: look.width - INDENT, ..look },
    ))
}

pub fn diff(diff: &Diff, look: Look) -> String {
    let mut lines = Vec::new();
    for (index, line) in diff.lines.iter().enumerate() {
        let (sign, style) = match line.change {
            Change::Kept => (' ', paint::PLAIN),
            Change::Gap => (' ', paint::DIM),
            Change::Removed => ('-', paint::RED),
            Change::Added => ('+', paint::GREEN),
        };
        let pieces = line.pieces().map(|(piece, is_marked)| {
            let piece = if diff.is_drawing { look.own(&piece) } else { piece.as_str().into() };
            look.paint(if is_marked { style.bold().invert() } else { style }, piece)
        });
        lines.push(
            format!("{} {}", look.paint(style, sign), pieces.collect::<String>())
                .trim_end()
                .to_owned(),
        );
        // Between several rows, carets would break the picture up.
        let is_added =
            |index: usize| diff.lines.get(index).is_some_and(|line| line.change == Change::Added);
        let is_lone = is_added(index) && !is_added(index + 1) && !is_added(index.wrapping_sub(1));
        if !look.color && is_lone && !line.marked.is_empty() {
            lines.push(carets(line));
        }
    }
    // The summary comes last, since a long diff scrolls its top away.
    lines.extend((!diff.summary.is_empty()).then(String::new));
    lines.extend(
        diff.summary.iter().map(|fact| look.paint(paint::BOLD, look.own(&format!("• {fact}")))),
    );
    indent(lines)
}

/// Points at the changed cells where colour cannot.
fn carets(line: &DiffLine) -> String {
    let pieces = line
        .pieces()
        .map(|(piece, is_marked)| if is_marked { "^" } else { " " }.repeat(piece.chars().count()));
    format!("  {}", pieces.collect::<String>().trim_end())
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
