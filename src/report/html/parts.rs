//! The parts of a page: a diagnostic with its evidence, and a change.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{Markup, html};

use crate::change::{Change, Fact};
use crate::draw::{Panel, Picture, panel_svg, svg};
use crate::report::evidence::same_crash;
use crate::runner::{Evidence, Finding};
use crate::snapshot::{Diff, Side};
use crate::solution::Transcript;
use crate::source::text::{clip, count, visible};
use crate::source::{Diagnostic, Place};

const MAX_SHOWN_INPUT: usize = 4000;
const MAX_LEGS: usize = 16;

pub fn finding(Finding { diagnostic, evidence }: &Finding) -> Markup {
    let Diagnostic { severity, message, places, help, output, .. } = diagnostic;
    html! {
        article class=(severity.as_str()) {
            h3 { (visible(message)) " " code { (diagnostic.code()) } }
            @for place in places { (excerpt(place)) }
            @if let Some(output) = output { pre { (visible_lines(output)) } }
            @if let Some(help) = help { p.help { (prose(help)) } }
            @match evidence.as_deref() {
                Some(Evidence::Picture(map)) => (picture(map)),
                Some(Evidence::Diff(changes)) => (diff(changes)),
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
pub fn prose(text: &str) -> Markup {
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

pub fn picture(picture: &Picture) -> Markup {
    html! {
        figure {
            (svg::drawing(picture).into_svg(false))
            figcaption {
                "From " (picture.start) ", " (picture.caption())
                @if !picture.moves.is_empty() { ": " (picture.moves.join(", ")) }
                ". Numbers are arrival times"
                @if let Some(extent) = picture.whole.part(&svg::window(picture)) { " (" (extent) ")" }
                "."
            }
        }
    }
}

pub fn change(change: &Change) -> Markup {
    html! {
        (facts(&change.edit))
        @for shown in &change.panels { (panel(shown)) }
        (facts(&change.effects))
    }
}

fn facts(facts: &[Fact]) -> Markup {
    html! {
        @if !facts.is_empty() {
            ul.facts {
                @for Fact { words, quoted } in facts {
                    li {
                        (prose(words))
                        @if let Some(text) = quoted { " " kbd { (visible(&clip(text, 1000))) } }
                    }
                }
            }
        }
    }
}

fn panel(panel: &Panel) -> Markup {
    let names: &[&str] = if panel.sides.len() > 1 { &["Before", "After"] } else { &["New"] };
    html! {
        div.sides {
            @for (side, (sheet, name)) in panel.sides.iter().zip(names).enumerate() {
                figure {
                    h4 { (name) }
                    (panel_svg::drawing(panel, side).into_svg(false))
                    figcaption {
                        (visible(&sheet.title)) (visible(&panel.heading))
                        @if !sheet.route.is_empty() {
                            ": " (visible(&sheet.route[..sheet.route.len().min(MAX_LEGS)].join(", ")))
                            @if sheet.route.len() > MAX_LEGS { ", ..." }
                        }
                    }
                }
            }
        }
        p.key {
            "Numbers are " (panel.sides[0].numbers_title) "."
            @if panel.sides.len() > 1 { " Red ones have changed, and a thick frame marks an edited cell." }
            @if let Some(extent) = panel.extent(&panel.window) { " Shown are " (extent) "." }
        }
    }
}

fn diff(diff: &Diff) -> Markup {
    html! {
        (change(&diff.change))
        details open[diff.needs_lines] {
            summary { "The snapshot's lines" }
            pre.diff {
                @for line in &diff.lines {
                    @let (class, sign) = match line.side {
                        Side::Kept | Side::Gap => ("kept", ' '),
                        Side::Removed => ("removed", '-'),
                        Side::Added => ("added", '+'),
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
}

pub fn transcript(run: &Transcript) -> Markup {
    let is_long = run.saved_as.is_some() || run.input.len() > MAX_SHOWN_INPUT;
    let parts = [
        ("input", if is_long { "" } else { &run.input }),
        ("expected output", &run.expected),
        ("actual output", &run.stdout),
        ("standard error", &run.stderr),
    ];
    html! {
        div.run {
            @if is_long && !run.input.is_empty() {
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
