//! A text that is open in the editor.

use std::time::{Duration, Instant};

use percent_encoding::percent_decode_str;

use super::lines::Lines;
use super::params::Change;
use crate::ide::Buffer;
use crate::source::Source;

/// A shorter run is finished even if it is out of date, so that its requests get their answers.
const PATIENCE: Duration = Duration::from_millis(25);

#[derive(Default)]
pub struct Document {
    pub version: i64,
    text: String,
    /// `None` until this version has been run.
    pub buffer: Option<Buffer>,
    /// Whether an edit may have been lost since the editor last sent the whole text.
    pub may_differ: bool,
    is_slow: bool,
}

impl Document {
    pub fn change(&mut self, version: i64, changes: Vec<Change>) {
        for Change { range, text } in changes {
            match range.map(|range| Lines::new(&self.text).span(range)) {
                Some(span) => self.text.replace_range(span.range(), &text),
                None => {
                    self.text = text;
                    self.may_differ = false;
                }
            }
        }
        self.version = version;
        self.buffer = None;
    }

    /// Validates and solves this version, unless that takes long and a newer one has come.
    pub fn run(&mut self, uri: &str, mut is_outdated: impl FnMut() -> bool) {
        if self.is_slow && is_outdated() {
            return;
        }
        let name = percent_decode_str(uri.rsplit(['/', ':']).next().unwrap_or(uri));
        let source = Source::new(name.decode_utf8_lossy(), self.text.clone());
        let started = Instant::now();
        self.buffer = Buffer::new(source, &mut || started.elapsed() < PATIENCE || !is_outdated());
        self.is_slow = started.elapsed() >= PATIENCE;
    }
}
