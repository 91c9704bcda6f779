//! `--html`: one page with no script and nothing to fetch, failures first.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::evidence::same_crash;
use super::human::duration;
use super::omitted;
use crate::draw::{Picture, svg};
use crate::runner::{Evidence, FileOutcome, Finding, PuzzleOutcome, Status, Summary};
use crate::snapshot::{Change, Diff};
use crate::solution::Transcript;
use crate::source::text::{count, visible};
use crate::source::{Diagnostic, Place};

/// A longer list of puzzles starts folded.
const MAX_OPEN_LIST: usize = 200;

pub fn render(files: &[FileOutcome], summary: &Summary, elapsed: Duration) -> String {
    let (red, warned): (Vec<_>, Vec<_>) = puzzles(files)
        .filter(|(_, puzzle)| !puzzle.findings.is_empty())
        .partition(|(_, puzzle)| puzzle.status.is_red());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "puzzle test: " (summary.status().name()) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                (header(summary, elapsed))
                @for error in &summary.errors {
                    section class=(error.diagnostic.severity.as_str()) {
                        @if let Some(solver) = &error.solver { h2 { (visible(&solver.public)) } }
                        (finding(&error.diagnostic.clone().into()))
                    }
                }
                @for (file, puzzle) in red.into_iter().chain(warned) {
                    section class=(puzzle.status.name()) {
                        h2 { (title(file, puzzle)) }
                        @for shown in &puzzle.findings { (finding(shown)) }
                    }
                }
                @for note in files.iter().filter_map(|file| omitted(&file.name, file.omitted)) {
                    p { (note) }
                }
                @for status in [Status::Skipped, Status::Passed] {
                    (list(status, &puzzles(files).filter(|(_, it)| it.status == status).collect::<Vec<_>>()))
                }
            }
        }
    };
    // On standard output, GitHub's runner would obey these three characters.
    page.into_string().replace("##[", "#&#35;[") + "\n"
}

fn puzzles(files: &[FileOutcome]) -> impl Iterator<Item = (&FileOutcome, &PuzzleOutcome)> {
    files.iter().flat_map(|file| file.puzzles.iter().map(move |puzzle| (file, puzzle)))
}

fn header(summary: &Summary, elapsed: Duration) -> Markup {
    let counts = [
        (summary.failed, Status::Failed),
        (summary.invalid, Status::Invalid),
        (summary.skipped, Status::Skipped),
        (summary.passed, Status::Passed),
    ];
    html! {
        header {
            h1 { "puzzle test " (badge(summary.status())) }
            p {
                (count(summary.total(), "puzzle")) " in " (duration(elapsed)) ":"
                @for (number, status) in counts {
                    " "
                    span.count.(if number > 0 { status.name() } else { "none" }) {
                        (number) " " (status.name())
                    }
                }
            }
        }
    }
}

fn list(status: Status, puzzles: &[(&FileOutcome, &PuzzleOutcome)]) -> Markup {
    html! {
        @if !puzzles.is_empty() {
            details open[puzzles.len() <= MAX_OPEN_LIST] {
                summary { (puzzles.len()) " " (status.name()) }
                ul { @for (file, puzzle) in puzzles { li { (title(file, puzzle)) } } }
            }
        }
    }
}

fn badge(status: Status) -> Markup {
    html! { span.badge.(status.name()) { (status.name()) } }
}

fn title(file: &FileOutcome, puzzle: &PuzzleOutcome) -> Markup {
    html! {
        (badge(puzzle.status)) " " (visible(puzzle.name.as_deref().unwrap_or_default())) " "
        small {
            (visible(&file.name))
            @if let Some(solver) = &file.solver { ", solved by " (visible(&solver.public)) }
            @if let Some(note) = &puzzle.note { ": " (visible(note)) }
        }
    }
}

fn finding(Finding { diagnostic, evidence }: &Finding) -> Markup {
    let Diagnostic { severity, message, places, help, output, .. } = diagnostic;
    html! {
        article class=(severity.as_str()) {
            h3 { (visible(message)) " " code { (diagnostic.code()) } }
            @for place in places { (excerpt(place)) }
            @if let Some(output) = output { pre { (visible_lines(output)) } }
            @if let Some(help) = help { p.help { (prose(help)) } }
            @match evidence.as_deref() {
                Some(Evidence::Picture(map)) => (picture(map)),
                Some(Evidence::Diff(changes, map)) => {
                    @if let Some(map) = map { (picture(map)) }
                    (diff(changes))
                }
                Some(Evidence::Run(run, map)) => {
                    @if let Some(cause) = &run.finding { (finding(&cause.clone().into())) }
                    (transcript(run))
                    @if let Some(map) = map { (picture(map)) }
                }
                Some(Evidence::SameCrashAs(id)) => p { (same_crash(id)) },
                None => {}
            }
        }
    }
}

/// One of our own sentences, with its `code` marked up.
fn prose(text: &str) -> Markup {
    html! {
        @for (index, piece) in visible_lines(text).split('`').enumerate() {
            @if index % 2 == 1 { kbd { (piece) } } @else { (piece) }
        }
    }
}

fn visible_lines(text: &str) -> String {
    let lines = text.lines().map(|line| visible(&line.replace('\t', "    ")).into_owned());
    lines.collect::<Vec<_>>().join("\n")
}

fn excerpt(Place { line, label, excerpt, .. }: &Place) -> Markup {
    let marked = &excerpt.marked;
    html! {
        pre {
            span.line { "line " (line) }
            (excerpt.line[..marked.start])
            mark { (excerpt.line[marked.clone()]) }
            (excerpt.line[marked.end..])
            "  " em { "← " (visible(label)) }
        }
    }
}

fn picture(picture: &Picture) -> Markup {
    html! {
        figure {
            (svg::drawing(picture).into_svg(false))
            figcaption {
                "From " (picture.start) ", " (picture.caption())
                @if !picture.moves.is_empty() { ": " (picture.moves.join(", ")) }
                ". Numbers are arrival times"
                @if let Some(extent) = picture.extent(&svg::window(picture)) { " (" (extent) ")" }
                "."
            }
        }
    }
}

fn diff(diff: &Diff) -> Markup {
    html! {
        ul.facts { @for fact in &diff.summary { li { (fact) } } }
        pre.diff {
            @for line in &diff.lines {
                @let (class, sign) = match line.change {
                    Change::Kept | Change::Gap => ("kept", ' '),
                    Change::Removed => ("removed", '-'),
                    Change::Added => ("added", '+'),
                };
                span class=(class) {
                    (sign) " "
                    @for (piece, is_marked) in line.pieces() {
                        @if is_marked { b { (piece) } } @else { (piece) }
                    }
                }
                "\n"
            }
        }
    }
}

fn transcript(run: &Transcript) -> Markup {
    let is_long = run.saved_as.is_some();
    let parts = [
        ("input", if is_long { "" } else { &run.input }),
        ("expected output", &run.expected),
        ("actual output", &run.stdout),
        ("standard error", &run.stderr),
    ];
    html! {
        div.run {
            @if is_long {
                div {
                    h4 { "input" }
                    a download="input.txt" href={ "data:text/plain;base64," (STANDARD.encode(&*run.input)) } {
                        "Download its " (count(run.input.lines().count(), "line"))
                    }
                }
            }
            @for (title, text) in parts.into_iter().filter(|(_, text)| !text.is_empty()) {
                div { h4 { (title) } pre { (visible_lines(text)) } }
            }
        }
    }
}
