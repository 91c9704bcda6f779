//! `--input-file`: running a program in a folder of its own, where it finds the input.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io, thread};

use crate::files::folder_of;

/// A folder that is removed when this is dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new(input_file: &Path, input: &str) -> io::Result<Self> {
        let scratch = Self(tempfile::Builder::new().prefix("puzzle-run-").tempdir()?.keep());
        let file = scratch.0.join(input_file);
        fs::create_dir_all(folder_of(&file))?;
        fs::write(file, input)?;
        Ok(scratch)
    }

    pub fn host(&self, command: &mut Command) {
        command.current_dir(&self.0);
        // So that `java Solution` still finds its class.
        let inherited = env::var_os("CLASSPATH").unwrap_or_default();
        let inherited = env::split_paths(&inherited).filter_map(|path| path::absolute(path).ok());
        if let Ok(class_path) = env::join_paths(inherited.chain(env::current_dir())) {
            command.env("CLASSPATH", class_path);
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Processes that were just ended can hold it, or write to it, a moment longer.
        for _ in 0..20 {
            if fs::remove_dir_all(&self.0).is_ok() || !self.0.exists() {
                return;
            }
            thread::sleep(Duration::from_millis(25));
        }
    }
}

/// The word made absolute, if it names something that the scratch folder would put out of reach.
pub fn anchored(word: &str, is_program: bool, input_file: &Path) -> OsString {
    let path = Path::new(word);
    let Ok(absolute) = path::absolute(path) else { return word.into() };
    let names_path = if is_program {
        path.components().count() > 1
            && (path.exists() || path.with_extension(env::consts::EXE_EXTENSION).exists())
    } else {
        // The input's own name must lead to the input, and `java Solution` names a class.
        let is_input = path::absolute(input_file).is_ok_and(|input| input == absolute);
        path.exists() && !is_input && !(path.is_dir() && path.with_extension("class").exists())
    };
    if names_path { absolute.into() } else { word.into() }
}
