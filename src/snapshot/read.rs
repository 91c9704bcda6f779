//! Reads the body of a stored snapshot, which is all that is left of a puzzle's earlier version.

use super::body::HEADING;
use crate::change::{Account, Glyphs, Likeness, Section, key_of};
use crate::draw::{MAX_SIDE, Sheet, Spot, Window};

/// `None` if it is damaged.
pub fn account(body: &str) -> Option<Account> {
    let mut paragraphs = body.trim_end().split("\n\n");
    let (rules, size) = heading(paragraphs.next()?)?;
    let glyphs = glyphs(paragraphs.next()?, size)?;
    let mut sections: Vec<Section> = Vec::new();
    for paragraph in paragraphs {
        let (title, rest) = paragraph.split_once('\n').unwrap_or((paragraph, ""));
        if title.starts_with("from ") || title == "the whole map" {
            sections.push(section(title, rest)?);
            continue;
        }
        let section = sections.last_mut()?;
        if let Some(route) = paragraph.strip_prefix("moves to ") {
            let (goal, moves) = route.split_once(':')?;
            section.routes.push((goal.to_owned(), legs(moves)));
        } else if let Glyphs::Known(plain) = &glyphs {
            let sheet = section.sheet.get_or_insert_with(|| blank_sheet(plain, size));
            read_grid(sheet, title, rest)?;
        } else {
            section.digest = paragraph.to_owned();
        }
    }
    for section in &mut sections {
        if let (Some(sheet), Some((_, legs))) = (&mut section.sheet, section.routes.first()) {
            sheet.route = legs.clone();
        }
    }
    Some(Account { rules, size, glyphs, sections })
}

/// `name` is that of the puzzle in the snapshot's file name.
pub fn likeness(body: &str, name: &str) -> Likeness {
    let mut parts = body.splitn(3, "\n\n");
    let [first, map, rest] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let sample = match heading(first).and_then(|(_, size)| glyphs(map, size)) {
        Some(Glyphs::Known(glyphs)) => Likeness::sample(glyphs.len(), |index| glyphs[index]),
        _ => Vec::new(),
    };
    let [name, shape, map, rest] = [name, first, map, rest].map(key_of);
    Likeness { name, shape, map, rest, sample }
}

fn heading(line: &str) -> Option<(String, (usize, usize))> {
    let (_, rest) = line.strip_prefix(HEADING)?.split_once(": ")?;
    let (rules, size) = rest.rsplit_once(", ")?;
    let (rows, cols) = size.split_once('x')?;
    Some((rules.to_owned(), (rows.parse().ok()?, cols.parse().ok()?)))
}

fn glyphs(paragraph: &str, (rows, cols): (usize, usize)) -> Option<Glyphs> {
    if let Some(digest) = paragraph.strip_prefix("map digest ") {
        return Some(Glyphs::Digest(digest.to_owned()));
    }
    let lines = paragraph.strip_prefix("map\n")?.lines();
    let glyphs: Vec<char> = lines.flat_map(|line| cells_of(line).step_by(2)).collect();
    let is_whole = rows.max(cols) <= MAX_SIDE && glyphs.len() == rows * cols && rows * cols > 0;
    if is_whole { Some(Glyphs::Known(glyphs)) } else { None }
}

/// A row without its number.
fn cells_of(line: &str) -> impl Iterator<Item = char> {
    line.chars().skip("  0  ".len())
}

fn section(title: &str, answers: &str) -> Option<Section> {
    let mut section = Section::default();
    if let Some(walk) = title.strip_prefix("from ") {
        let (walk, options) = walk.rsplit_once(" with ")?;
        let (start, without) = walk.split_at(walk.find(" without ").unwrap_or(walk.len()));
        section.start = start.to_owned();
        section.without = without.to_owned();
        section.options = options.to_owned();
    }
    for line in answers.lines() {
        let (question, answer) = line.trim_start().split_once(" = ")?;
        section.answers.push((question.to_owned(), answer.to_owned()));
    }
    Some(section)
}

fn legs(moves: &str) -> Vec<String> {
    let mut legs: Vec<String> = Vec::new();
    for part in moves.split_whitespace().collect::<Vec<_>>().join(" ").split(", ") {
        match legs.last_mut() {
            // The column of a place.
            Some(last) if part.starts_with(|first: char| first.is_ascii_digit()) => {
                *last += &format!(", {part}");
            }
            _ => legs.push(part.to_owned()),
        }
    }
    legs
}

fn blank_sheet(plain: &[char], (rows, cols): (usize, usize)) -> Sheet {
    let spot = |&plain: &char| Spot { plain, shown: [plain, ' '], number: None, is_wall: false };
    Sheet::new(Window { rows: 0..rows, cols: 0..cols }, plain.iter().map(spot).collect())
}

/// Adds a picture, or the numbers.
fn read_grid(sheet: &mut Sheet, title: &str, rows: &str) -> Option<()> {
    let has_numbers = title == "arrival times" || title == "region numbers";
    *(if has_numbers { &mut sheet.numbers_title } else { &mut sheet.title }) = title.to_owned();
    let mut lines = rows.lines();
    for row in sheet.spots.chunks_mut(sheet.window.cols.len()) {
        let line = lines.next()?;
        let mut words = line.split_whitespace().skip(1);
        let mut characters = cells_of(line);
        for spot in row {
            if has_numbers {
                let word = words.next()?;
                (spot.number, spot.is_wall) = (word.parse().ok(), word == "#");
            } else {
                spot.shown = [characters.next()?, characters.next().unwrap_or(' ')];
            }
        }
    }
    Some(())
}
