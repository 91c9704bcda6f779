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
    let mut counts = Vec::new();
    for (kind, word) in KINDS {
        let number = comparison.differences.iter().filter(|it| it.kind == kind).count();
        if number > 0 {
            counts.push(format!("{number} {word}"));
        }
    }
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
        let mut lines = Vec::new();
        if let Some(old) = old_id {
            lines.push(format!("{} from {}", word(*kind), visible(old)));
        }
        for Fact { words, quoted } in facts {
            let mut fact = look.own(words).into_owned();
            if let Some(quoted) = quoted {
                let _ = write!(fact, " \"{}\"", visible(&clip(quoted, 1000)));
            }
            lines.extend(textwrap::wrap(&fact, &options).into_iter().map(Into::into));
        }
        if let Some(panel) = panel {
            lines.push(String::new());
            lines.extend(panel.lines(inside));
        }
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
        if let Some(old) = old_id {
            let _ = writeln!(text, "- {} from {}", word(*kind), markdown::code(old));
        }
        for Fact { words, quoted } in facts {
            let _ = write!(text, "- {words}");
            if let Some(quoted) = quoted {
                let _ = write!(text, " {}", markdown::code(&clip(quoted, 1000)));
            }
            text.push('\n');
        }
        if let Some(panel) = panel {
            let _ = write!(text, "\n{}", markdown::block(&panel.lines(Look::PLAIN).join("\n")));
        }
    }
    text
}
