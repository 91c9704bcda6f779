//! `puzzle diff`, for a terminal and for a pull request.

use std::fmt::Write;

use super::{INDENT, indent, markdown};
use crate::paint::{self, Look};
use crate::runner::compare::{Comparison, Difference, Fact, Kind};
use crate::source::text::{clip, count, visible};

const KINDS: [(Kind, &str); 5] = [
    (Kind::Added, "added"),
    (Kind::Removed, "removed"),
    (Kind::Renamed, "renamed"),
    (Kind::Moved, "moved"),
    (Kind::Changed, "changed"),
];

fn word(kind: Kind) -> &'static str {
    KINDS[kind as usize].1
}

/// `base` is the revision, ready to print.
fn counts(comparison: &Comparison, base: &str) -> String {
    let of_kind =
        |kind| comparison.differences.iter().filter(|difference| difference.kind == kind).count();
    let counts = KINDS
        .map(|(kind, word)| (of_kind(kind), word))
        .into_iter()
        .filter(|&(number, _)| number > 0);
    let mut counts: Vec<_> = counts.map(|(number, word)| format!("{number} {word}")).collect();
    if !comparison.invalid().is_empty() {
        counts.push(format!("{} with errors", count(comparison.invalid().len(), "file")));
    }
    let counts = if counts.is_empty() { "no differences".to_owned() } else { counts.join(", ") };
    format!("{counts} since {base}; {} the same\n", count(comparison.unchanged, "puzzle"))
}

pub fn for_people(comparison: &Comparison, base: &str, look: Look) -> String {
    let inside = Look { width: look.width - INDENT, ..look };
    let options = textwrap::Options::new(inside.width).initial_indent("- ").subsequent_indent("  ");
    let mut text = String::new();
    for Difference { kind, id, old_id, facts, panel } in &comparison.differences {
        let style = match kind {
            Kind::Added => paint::GREEN,
            Kind::Removed => paint::RED,
            Kind::Renamed | Kind::Moved | Kind::Changed => paint::YELLOW,
        };
        let _ = writeln!(
            text,
            "{} {}",
            look.paint(style.bold(), word(*kind)),
            look.paint(paint::BOLD, visible(id))
        );
        let mut lines: Vec<_> =
            old_id.iter().map(|old| format!("{} from {}", word(*kind), visible(old))).collect();
        for Fact { words, quoted } in facts {
            let quoted = quoted
                .as_ref()
                .map_or(String::new(), |text| format!(" \"{}\"", visible(&clip(text, 1000))));
            lines.extend(
                textwrap::wrap(&(look.own(words).into_owned() + &quoted), &options)
                    .into_iter()
                    .map(Into::into),
            );
        }
        lines.extend(
            panel.iter().flat_map(|panel| [String::new()].into_iter().chain(panel.lines(inside))),
        );
        text += &(indent(lines) + "\n");
    }
    text + &counts(comparison, &visible(base))
}

pub fn as_markdown(comparison: &Comparison, base: &str) -> String {
    let mut text = format!("### Puzzles\n\n{}", counts(comparison, &markdown::code(base)));
    for file in comparison.invalid() {
        let _ = write!(text, "\n#### has errors {}\n", markdown::code(&file.name));
    }
    for Difference { kind, id, old_id, facts, panel } in &comparison.differences {
        let _ = write!(text, "\n#### {} {}\n\n", word(*kind), markdown::code(id));
        old_id
            .iter()
            .for_each(|old| text += &format!("- {} from {}\n", word(*kind), markdown::code(old)));
        for Fact { words, quoted } in facts {
            let quoted = quoted
                .as_ref()
                .map_or(String::new(), |text| format!(" {}", markdown::code(&clip(text, 1000))));
            let _ = writeln!(text, "- {words}{quoted}");
        }
        panel.iter().for_each(|panel| {
            text += &format!("\n{}", markdown::block(&panel.lines(Look::PLAIN).join("\n")))
        });
    }
    text
}
