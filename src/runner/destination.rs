//! The `.puzzle` file that new puzzles are saved in.

use std::collections::HashSet;
use std::path::Path;

use crate::files::{self, Existing, File};
use crate::rewrite;
use crate::source::{Code, Diagnostic, Problem, Source};
use crate::validate::{self, Purpose};

const TAKEN_HELP: &str = "nothing is overwritten: give -o another name, or add --append";

pub struct Destination {
    pub file: File,
    /// What it holds, if the puzzles are to follow that.
    old: Option<Source>,
    /// Of the puzzles in it.
    pub names: HashSet<String>,
}

impl Destination {
    /// An error if puzzles could not be saved there.
    pub fn open(path: &Path, appends: bool) -> Result<Self, Diagnostic> {
        let file = File::new(path);
        let refusal = |message: &str, help: &str| {
            Problem::error(Code::Io, message).help(help).about(&file.name)
        };
        let mut names = HashSet::new();
        if !path.is_file() && !path.is_dir() {
            return Ok(Self { file, old: None, names });
        } else if !appends {
            return Err(refusal("the file exists already", TAKEN_HELP));
        }
        let old = file.load()?;
        for entry in validate::analyze(&old, Purpose::Test) {
            if entry.puzzle.is_none() {
                let help = "`puzzle check` shows them; or give -o another name";
                return Err(refusal("the file has errors, so nothing can be added to it", help));
            } else if !entry.titled {
                let help = "put a `puzzle \"NAME\"` line above its puzzle, or give -o another name";
                return Err(refusal(
                    "the file has no `puzzle` line, so it can hold only one puzzle",
                    help,
                ));
            }
            names.extend(entry.name);
        }
        Ok(Self { file, old: Some(old), names })
    }

    pub fn save(&self, puzzles: &str) -> Result<(), Diagnostic> {
        match &self.old {
            Some(old) => self.file.replace(old, &rewrite::append(old.text(), puzzles)),
            None => files::write(&self.file.path, puzzles.as_bytes(), Existing::Refuse(TAKEN_HELP))
                .map_err(|problem| problem.about(&self.file.name)),
        }
    }
}
