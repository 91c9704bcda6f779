//! The `.puzzle` file that new puzzles are saved in.

use std::collections::HashSet;
use std::path::Path;

use crate::files::{self, Existing, File};
use crate::library::Library;
use crate::rewrite::{self, Composer};
use crate::source::{Code, Diagnostic, Problem, Source};
use crate::validate::{self, Purpose};

const TAKEN_HELP: &str = "nothing is overwritten: give -o another name, or add --append";

pub struct Destination {
    pub file: File,
    /// What it holds, if the puzzles are to follow that.
    old: Option<Source>,
    /// Of the puzzles in it.
    names: HashSet<String>,
    has_default_ends: bool,
}

/// For a text that is going to be the file at this path. `-` is in the working folder.
pub fn composer_for(path: &Path) -> Composer {
    let folder = files::folder_of(path).to_owned();
    let mut composer = Composer::default();
    composer.path_to = Some(Box::new(move |rules| files::path_from(&folder, rules)));
    composer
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
            return Ok(Self { file, old: None, names, has_default_ends: false });
        } else if !appends {
            return Err(refusal("the file exists already", TAKEN_HELP));
        }
        let old = file.load()?;
        let library = Library::on_disk();
        let beside = library.beside(path);
        let mut analysis = validate::analyze(&old, Purpose::Test, &beside);
        for entry in &mut analysis {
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
            if let Some(name) = entry.name {
                names.insert(name);
            }
        }
        let has_default_ends = analysis.has_default_ends();
        Ok(Self { file, old: Some(old), names, has_default_ends })
    }

    /// For puzzles that mean in this file what they would mean alone.
    pub fn composer(&self) -> Composer {
        let mut composer = composer_for(&self.file.path);
        composer.names = self.names.clone();
        composer.gives_ends = self.has_default_ends;
        composer
    }

    /// What the file holds once these puzzles are saved.
    pub fn text_with(&self, puzzles: &str) -> String {
        match &self.old {
            Some(old) => rewrite::append(old.text(), puzzles),
            None => puzzles.to_owned(),
        }
    }

    pub fn save(&self, puzzles: &str) -> Result<(), Diagnostic> {
        let text = self.text_with(puzzles);
        validate::count_cells(&text)
            .map_err(|problem| problem.help("give -o another name").about(&self.file.name))?;
        match &self.old {
            Some(old) => self.file.replace(old, &text),
            None => files::write(&self.file.path, text.as_bytes(), Existing::Refuse(TAKEN_HELP))
                .map_err(|problem| problem.about(&self.file.name)),
        }
    }
}
