//! insta's file format: a YAML header between two `---` lines, then the body.
//!
//! `insta::Snapshot::from_file` reads a file with a byte order mark as empty, cannot read UTF-16,
//! and waits on a FIFO. So the header is split off here, and a test holds the two together.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::body::{HEADING, VERSION};
use crate::files::{self, Existing};
use crate::source::text::is_blank;
use crate::source::{Code, Encoding, Problem, Source, Span, lines};

pub struct Stored {
    /// With LF line ends, plain spaces and no trailing blanks. All of the text, if it has no header.
    pub body: String,
    /// The header's `source`, if it is a plain file name.
    pub source: Option<String>,
    /// Whether insta itself can read this file.
    pub suits_insta: bool,
}

impl Stored {
    /// `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>, Problem> {
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Ok(None);
        }
        Self::decode(files::read(path)?).map(Some)
    }

    pub fn decode(bytes: Vec<u8>) -> Result<Self, Problem> {
        let file = Source::decode("", bytes).map_err(|error| {
            let message = format!("{} on line {}", error.message, error.line().unwrap_or(1));
            Problem::error(Code::Encoding, message)
                .help("restore it from version control, or delete it and test again")
        })?;
        let text = file.text();
        let all = || lines(text, Span::new(0, text.len())).map(|line| line.of(text));
        let is_rule = |line: &str| line.trim_end() == "---";
        let header = all()
            .next()
            .filter(|first| is_rule(first))
            .and_then(|_| all().skip(1).position(is_rule));
        let header_lines = header.map_or(0, |inside| inside + 2);
        let mut body = String::with_capacity(text.len());
        let mut has_odd_blanks = false;
        for line in all().skip(header_lines) {
            let plain = line.trim_end_matches(is_blank).replace(is_blank, " ");
            has_odd_blanks |= plain != line;
            body.extend([plain.as_str(), "\n"]);
        }
        body.truncate(body.trim_end().len());
        let source = all().take(header_lines).find_map(|line| line.strip_prefix("source: "));
        let stored = Self {
            body,
            source: source
                .map(|name| name.trim().trim_matches('"').to_owned())
                .filter(|name| !name.contains(['/', '\\'])),
            suits_insta: file.encoding() == Encoding::Utf8
                && header.is_some()
                && text.contains('\n')
                && !has_odd_blanks,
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
    if path.exists() && files::read(path)? == text.as_bytes() {
        return Ok(());
    }
    files::write(path, text.as_bytes(), Existing::Replace)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn insta_reads_what_we_write_as_we_do() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.snap");
        let source = "미로 \"a\" \\ \u{1b}: #.puzzle";
        let text = file_text(source, "puzzle snapshot v1: warp, 1x1\n\n---\n  0  .\n");
        for text in [text.replace('\n', "\r\n"), format!("{text}\n \n"), text] {
            std::fs::write(&path, text).unwrap();
            let theirs = insta::Snapshot::from_file(&path).unwrap();
            assert_eq!(theirs.metadata().source(), Some(source));
            assert_eq!(
                Stored::read(&path).unwrap().unwrap().body,
                theirs.as_text().unwrap().to_string()
            );
        }
    }
}
