//! What a `--solver` value or a file's name stands for.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::process::words::{self, Split};
use super::toolchain::Language;
use crate::files::{self, io_problem};
use crate::source::text::either;
use crate::source::{Code, Diagnostic, Problem};

/// A solution as the user has named it.
#[derive(Clone)]
pub struct Given {
    /// As it was typed.
    pub name: String,
    pub(super) variables: Vec<(String, String)>,
    pub(super) kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    Command(Vec<OsString>),
    Source(PathBuf, &'static Language),
    /// The error waits for its turn, so that it does not stop other solutions.
    Unusable(Diagnostic),
}

impl Given {
    /// A value that names a file is one word. Any other is split as a shell would.
    pub fn parse(value: &str) -> Result<Self, Problem> {
        let whole = words::expand_home(value);
        let Split { variables, words } = match Path::new(&whole).is_file() {
            true => Split { variables: Vec::new(), words: vec![whole] },
            false => words::split(value)?,
        };
        let kind = match words.as_slice() {
            [word] => Kind::of_word(word.into()),
            _ => Kind::Command(words.iter().map(Into::into).collect()),
        };
        Ok(Self { name: value.to_owned(), variables, kind })
    }

    pub fn file(path: &Path) -> Self {
        let name = path.to_string_lossy().into_owned();
        // A bare name could be taken for that of a program on PATH.
        let is_source = Language::of(path).is_some();
        let mut kind =
            Kind::of_word(if is_source { path.to_owned() } else { Path::new(".").join(path) });
        if matches!(kind, Kind::Command(_)) && !is_program(&Path::new(".").join(path)) {
            let known: Vec<_> =
                Language::all_extensions().map(|extension| format!(".{extension}")).collect();
            let help =
                format!("give a file that ends in {}, or a command with --solver", either(&known));
            let problem = match path.metadata() {
                Ok(_) => Problem::error(Code::Usage, "this is no source file and no program"),
                Err(error) => io_problem("read the file", &error),
            };
            kind = Kind::Unusable(problem.help(help).about(&name));
        }
        Self { name, variables: Vec::new(), kind }
    }

    /// Its source, or each word of its command, since any may name a file.
    pub fn paths(&self) -> Vec<PathBuf> {
        match &self.kind {
            Kind::Source(path, _) => vec![path.clone()],
            Kind::Command(words) => words.iter().map(Into::into).collect(),
            Kind::Unusable(_) => Vec::new(),
        }
    }

    pub fn source(&self) -> Option<&Path> {
        match &self.kind {
            Kind::Source(path, _) => Some(path),
            Kind::Command(_) | Kind::Unusable(_) => None,
        }
    }
}

/// On Windows, `which` takes any file with an extension for a program.
fn is_program(path: &Path) -> bool {
    let can_start = |found: PathBuf| {
        found.extension().is_some_and(|extension| {
            ["exe", "com", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
        })
    };
    which::which(path).is_ok_and(|found| !cfg!(windows) || can_start(found))
}

impl Kind {
    fn of_word(path: PathBuf) -> Self {
        let here = Path::new(".").join(&path);
        let is_executable_script = || {
            cfg!(unix)
                && which::which(&here).is_ok()
                && files::read(&path).is_ok_and(|text| text.starts_with(b"#!"))
        };
        let is_on_path = which::which(&path).is_ok();
        let is_command = (is_on_path && !path.exists()) || is_executable_script();
        match Language::of(&path) {
            Some(language) if !is_command => Self::Source(path, language),
            _ if path.is_file() && !is_on_path => Self::Command(vec![here.into()]),
            _ => Self::Command(vec![path.into()]),
        }
    }
}
