//! Snapshot files, which insta reads for us.
//!
//! insta takes a path, waits on a FIFO, and knows only plain UTF-8. So a file is first read and
//! decoded like any other, and if an editor has saved it in another way, insta gets a plain copy.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use insta::Snapshot;

use super::body::{HEADING, VERSION};
use crate::files::{self, Existing, io_problem};
use crate::source::text::is_blank;
use crate::source::{Code, Encoding, Problem, Source, Span, lines};

/// insta's YAML reader has no limit of its own on nesting, and could overflow the stack.
const MAX_NESTING: usize = 200;

pub struct Stored {
    /// With LF line ends, plain spaces and no trailing blanks. All of the text, if it has no header.
    pub body: String,
    /// The header's `source`, if it is a plain file name.
    pub source: Option<String>,
    /// Whether insta finds the same body in the file as it is.
    pub suits_insta: bool,
}

impl Stored {
    /// `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>, Problem> {
        files::read_if_there(path)?.map(|bytes| Self::decode(bytes, Some(path))).transpose()
    }

    /// `path` is a file that holds these bytes, if there is one.
    pub fn decode(bytes: Vec<u8>, path: Option<&Path>) -> Result<Self, Problem> {
        let file = Source::decode("", bytes).map_err(|error| {
            let message = format!("{} on line {}", error.message, error.line().unwrap_or(1));
            Problem::error(Code::Encoding, message)
                .help("restore it from version control, or delete it and test again")
        })?;
        let text = file.text();
        let plain = plain_text(text);
        let is_plain = file.encoding() == Encoding::Utf8
            && text.trim_end_matches(['\r', '\n']).lines().eq(plain.trim_end().lines());
        let snapshot = match path.filter(|_| is_plain) {
            _ if !has_usable_header(&plain) => None,
            Some(path) => Snapshot::from_file(path).ok(),
            None => read_copy(&plain)?,
        };
        let body = snapshot.as_ref().and_then(Snapshot::as_text).map(ToString::to_string);
        let source = snapshot.as_ref().and_then(|snapshot| snapshot.metadata().source());
        let stored = Self {
            suits_insta: is_plain && body.is_some(),
            body: body.unwrap_or_else(|| plain.trim_end().to_owned()),
            source: source.filter(|name| !name.contains(['/', '\\'])).map(str::to_owned),
        };
        match stored.version() {
            Some(version) if version > VERSION => Err(Problem::error(
                Code::SnapshotVersion,
                format!("it is in format {version}, and this release knows format {VERSION}"),
            )
            .help("upgrade `puzzle`")),
            _ => Ok(stored),
        }
    }

    fn version(&self) -> Option<u32> {
        self.body.lines().next()?.strip_prefix(HEADING)?.split(':').next()?.parse().ok()
    }

    /// Whether this tool wrote it.
    pub fn is_ours(&self) -> bool {
        self.version().is_some()
    }

    pub fn matches(&self, body: &str) -> bool {
        self.body == body.trim_end()
    }
}

/// With LF line ends, no trailing blanks, and plain spaces in all but a quoted file name.
fn plain_text(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in lines(text, Span::new(0, text.len())) {
        let line = line.of(text).trim_end_matches(is_blank);
        let (unquoted, quoted) = line.split_at(line.find('"').unwrap_or(line.len()));
        plain.extend([&unquoted.replace(is_blank, " "), quoted, "\n"]);
    }
    plain
}

/// Without a header, insta would print a warning and drop the first lines.
fn has_usable_header(text: &str) -> bool {
    let nesting = |line: &str| line.len() - line.trim_start_matches([' ', '-', '?', ':']).len();
    // It can panic on the name of a binary snapshot, and those are never ours.
    let is_binary = |line: &str| line.contains("snapshot_kind") && !line.ends_with("text");
    let mut header = text.lines().skip(1).take_while(|&line| line != "---");
    text.starts_with("---\n") && header.all(|line| nesting(line) <= MAX_NESTING && !is_binary(line))
}

fn read_copy(text: &str) -> Result<Option<Snapshot>, Problem> {
    let failed = |error| {
        io_problem("copy the snapshot to the temporary folder", &error)
            .help("save the snapshot as plain UTF-8, or check TMPDIR (on Windows, TEMP)")
    };
    let copy = tempfile::NamedTempFile::new().map_err(failed)?;
    std::fs::write(&copy, text).map_err(failed)?;
    Ok(Snapshot::from_file(copy.path()).ok())
}

pub fn pending_path(snapshot: &Path) -> PathBuf {
    snapshot.with_added_extension("new")
}

pub fn file_text(source: &str, body: &str) -> String {
    let mut text = "---\nsource: \"".to_owned();
    for character in source.chars() {
        let _ = match character {
            '"' | '\\' => write!(text, "\\{character}"),
            _ if character.is_control() => write!(text, "\\u{:04x}", u32::from(character)),
            _ => write!(text, "{character}"),
        };
    }
    text + "\"\n---\n" + body
}

/// Leaves the file alone if it holds this text already.
pub fn write_pending(path: &Path, text: &str) -> Result<(), Problem> {
    if files::read_if_there(path)?.is_some_and(|bytes| bytes == text.as_bytes()) {
        return Ok(());
    }
    files::write(path, text.as_bytes(), Existing::Replace)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snapshot_reads_the_same_however_it_is_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.snap");
        let source = "미로\u{3000}\"a\" \u{1b}: #.txt";
        let body = "puzzle snapshot v1: warp, 1x1\n\n---\n  0  .";
        let text = file_text(source, &format!("{body}\n"));
        for (encoding, line_end, suits_insta) in [
            (Encoding::Utf8, "\n", true),
            (Encoding::Utf8, "\r\n", true),
            (Encoding::Utf8, "\r", false),
            (Encoding::Utf8, "\u{A0}\n", false),
            (Encoding::Utf8WithMark, "\n", false),
            (Encoding::Utf16Be, "\r\n", false),
        ] {
            std::fs::write(&path, encoding.encode(&text.replace('\n', line_end))).unwrap();
            let stored = Stored::read(&path).unwrap().unwrap();
            assert_eq!((&*stored.body, stored.source.as_deref()), (body, Some(source)));
            assert_eq!(stored.suits_insta, suits_insta, "{encoding:?} {line_end:?}");
        }
    }

    #[test]
    fn a_header_that_insta_cannot_take_is_only_damaged() {
        let binary = "---\nsnapshot_kind: binary\nextension: png\n---\npuzzle snapshot v1:";
        assert!(!Stored::decode(binary.into(), None).unwrap().is_ours());
        let text = format!("---\n{}a\n---\n", "- ".repeat(1_000_000));
        assert!(!Stored::decode(text.into(), None).unwrap().is_ours());
    }
}
