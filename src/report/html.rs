//! `--html`: one page with no script and nothing to fetch, failures first.

use std::fmt::Write;
use std::time::Duration;

use super::human::duration;
use super::omitted;
use crate::draw::{Picture, svg};
use crate::runner::{Evidence, FileOutcome, Finding, PuzzleOutcome, Status, Summary, Transcript};
use crate::snapshot::{Change, Diff};
use crate::source::text::{count, visible};
use crate::source::{Diagnostic, Place};

/// Text for HTML or SVG.
pub fn escape(text: &str) -> String {
    visible(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

/// One of our own sentences, with its `code` marked up.
fn prose(text: &str) -> String {
    let text = escape_lines(text);
    let pieces = text.split('`').enumerate();
    pieces
        .map(
            |(index, piece)| {
                if index % 2 == 1 { format!("<kbd>{piece}</kbd>") } else { piece.to_owned() }
            },
        )
        .collect()
}

fn escape_lines(text: &str) -> String {
    text.lines().map(|line| escape(&line.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}

pub fn render(files: &[FileOutcome], summary: &Summary, elapsed: Duration) -> String {
    let status = summary.status().name();
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>puzzle test: {status}</title>\n<style>\n{}</style>\n</head>\n<body>\n\
         <header><h1>puzzle test <span class=\"badge {status}\">{status}</span></h1>\n<p>{} in {}:",
        include_str!("report.css"),
        count(summary.total(), "puzzle"),
        duration(elapsed),
    );
    for (number, word) in [
        (summary.failed, "failed"),
        (summary.invalid, "invalid"),
        (summary.skipped, "skipped"),
        (summary.passed, "passed"),
    ] {
        let _ = write!(
            page,
            " <span class=\"count {}\">{number} {word}</span>",
            if number > 0 { word } else { "none" }
        );
    }
    page += "</p></header>\n";
    for error in &summary.errors {
        let _ = writeln!(
            page,
            "<section class=\"invalid\">{}</section>",
            finding(&error.clone().into())
        );
    }
    let puzzles =
        || files.iter().flat_map(|file| file.puzzles.iter().map(move |puzzle| (file, puzzle)));
    let (red, warned): (Vec<_>, Vec<_>) = puzzles()
        .filter(|(_, puzzle)| !puzzle.findings.is_empty())
        .partition(|(_, puzzle)| puzzle.status.is_red());
    for (file, puzzle) in red.into_iter().chain(warned) {
        let findings: String = puzzle.findings.iter().map(finding).collect();
        let _ = writeln!(
            page,
            "<section class=\"{}\"><h2>{}</h2>\n{findings}</section>",
            puzzle.status.name(),
            title(file, puzzle)
        );
    }
    for note in files.iter().filter_map(|file| omitted(&file.name, file.omitted)) {
        let _ = writeln!(page, "<p>{}</p>", escape(&note));
    }
    for status in [Status::Skipped, Status::Passed] {
        let items = puzzles()
            .filter(|(_, puzzle)| puzzle.status == status)
            .map(|(file, puzzle)| format!("<li>{}</li>\n", title(file, puzzle)));
        let items: Vec<_> = items.collect();
        if !items.is_empty() {
            let open = if items.len() <= 200 { " open" } else { "" };
            let _ = writeln!(
                page,
                "<details{open}><summary>{} {}</summary><ul>\n{}</ul></details>",
                items.len(),
                status.name(),
                items.concat()
            );
        }
    }
    page + "</body>\n</html>\n"
}

fn title(file: &FileOutcome, puzzle: &PuzzleOutcome) -> String {
    let (status, name) = (puzzle.status.name(), escape(puzzle.name.as_deref().unwrap_or_default()));
    let note = puzzle.note.as_ref().map_or(String::new(), |note| format!(": {}", escape(note)));
    format!(
        "<span class=\"badge {status}\">{status}</span> {name} <small>{}{note}</small>",
        escape(&file.name)
    )
}

fn finding(Finding { diagnostic, evidence }: &Finding) -> String {
    let Diagnostic { severity, message, place, help, .. } = diagnostic;
    let mut html = format!(
        "<article class=\"{}\"><h3>{} <code>{}</code></h3>\n",
        severity.as_str(),
        escape(message),
        diagnostic.code()
    );
    html.extend(place.as_deref().map(excerpt));
    html.extend(help.iter().map(|help| format!("<p class=\"help\">{}</p>\n", prose(help))));
    match evidence.as_deref() {
        Some(Evidence::Picture(map)) => html += &picture(map),
        Some(Evidence::Diff(changes, map)) => html.extend([picture(map), diff(changes)]),
        Some(Evidence::Run(run, map)) => {
            html.extend([transcript(run)].into_iter().chain(map.as_ref().map(picture)))
        }
        None => {}
    }
    html + "</article>\n"
}

fn excerpt(Place { line, label, excerpt, .. }: &Place) -> String {
    let (text, marked) = (&excerpt.line, &excerpt.marked);
    let [before, marked, after] =
        [&text[..marked.start], &text[marked.clone()], &text[marked.end..]].map(escape);
    format!(
        "<pre><span class=\"line\">line \
         {line}</span>{before}<mark>{marked}</mark>{after}  <em>← {}</em></pre>\n",
        escape(label)
    )
}

fn picture(picture: &Picture) -> String {
    let extent = picture
        .extent(&svg::window(picture))
        .map_or(String::new(), |extent| format!(" ({extent})"));
    let moves = if picture.moves.is_empty() {
        String::new()
    } else {
        format!(": {}", picture.moves.join(", "))
    };
    let caption = format!(
        "From {}, {}{moves}. Numbers are arrival times{extent}.",
        picture.start,
        picture.caption()
    );
    format!(
        "<figure>{}<figcaption>{caption}</figcaption></figure>\n",
        svg::drawing(picture).into_svg(false)
    )
}

fn diff(diff: &Diff) -> String {
    let facts: String =
        diff.summary.iter().map(|fact| format!("<li>{}</li>", escape(fact))).collect();
    let lines = diff.lines.iter().map(|line| {
        let (class, sign) = match line.change {
            Change::Kept | Change::Gap => ("kept", ' '),
            Change::Removed => ("removed", '-'),
            Change::Added => ("added", '+'),
        };
        let pieces = line.pieces().map(|(piece, is_marked)| {
            if is_marked { format!("<b>{}</b>", escape(&piece)) } else { escape(&piece) }
        });
        format!("<span class=\"{class}\">{sign} {}</span>\n", pieces.collect::<String>())
    });
    format!(
        "<ul class=\"facts\">{facts}</ul><pre class=\"diff\">{}</pre>\n",
        lines.collect::<String>()
    )
}

fn transcript(run: &Transcript) -> String {
    let input =
        run.saved_as.as_ref().map_or_else(|| run.input.clone(), |path| format!("saved as {path}"));
    let parts = [
        ("input", &input),
        ("expected output", &run.expected),
        ("actual output", &run.stdout),
        ("standard error", &run.stderr),
    ];
    let parts = parts.into_iter().filter(|(_, text)| !text.is_empty());
    let parts = parts.map(|(title, text)| {
        format!("<div><h4>{title}</h4><pre>{}</pre></div>", escape_lines(text))
    });
    format!("<div class=\"run\">{}</div>\n", parts.collect::<String>())
}
