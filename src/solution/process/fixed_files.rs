//! What a run shows of the files that a program reads and writes.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::group::MAX_STDOUT;
use super::launch::Answers;
use super::scratch::Scratch;
use super::{End, Run};

/// Takes a program's answers from the file that holds them, if they are not on standard output.
pub fn take_answers(run: &mut Run, answers: &Answers, written: &[(PathBuf, Vec<u8>)]) {
    let is_blank = |bytes: &[u8]| bytes.trim_ascii().is_empty();
    let has_only_answers = |bytes: &[u8]| {
        !is_blank(bytes) && bytes.iter().all(|byte| b"#-0123456789 \t\r\n".contains(byte))
    };
    let find = |is_wanted: &dyn Fn(&Path, &[u8]) -> bool| {
        written.iter().find(|(path, bytes)| is_wanted(path, bytes)).map(|(_, bytes)| bytes.clone())
    };
    let from_file = match answers {
        Answers::StandardOutput => None,
        Answers::File(name) => {
            let name = name.strip_prefix(".").unwrap_or(name);
            Some(find(&|path, _| path == name).unwrap_or_default())
        }
        Answers::Anywhere if has_only_answers(&run.stdout) => None,
        // With more files than one, the others are more likely notes for debugging.
        Answers::Anywhere => find(&|path, _| path.to_string_lossy().to_lowercase().contains("out"))
            .or_else(|| find(&|_, bytes| has_only_answers(bytes)))
            .or_else(|| find(&|_, _| true))
            .filter(|bytes| has_only_answers(bytes) || is_blank(&run.stdout)),
    };
    if let Some(bytes) = from_file {
        if bytes.len() > MAX_STDOUT {
            run.end = End::Flooded("its output file");
        }
        run.stdout = bytes;
    }
}

/// Makes the paths on standard error relative, since the scratch folder differs from run to run.
pub fn hide_folder(run: &mut Run, scratch: &Scratch) {
    if run.stderr.is_empty() {
        return;
    }
    let mut text = String::from_utf8_lossy(&run.stderr).into_owned();
    for (rise, folder) in scratch.folders().enumerate() {
        let relative = "../".repeat(rise);
        for folder in folder.canonicalize().iter().map(PathBuf::as_path).chain([folder]) {
            let prefix = format!("{}{MAIN_SEPARATOR}", folder.display());
            // Python doubles the backslashes in a file's name.
            text =
                text.replace(&prefix, &relative).replace(&prefix.replace('\\', "\\\\"), &relative);
        }
    }
    run.stderr = text.into();
}

/// The file whose absence has crashed a program in Python, Java or JavaScript.
pub fn missing_file(run: &Run) -> Option<PathBuf> {
    static MESSAGE: LazyLock<Regex> = LazyLock::new(|| {
        let forms = [
            r"No such file or directory: '(.+)'",
            r"FileNotFoundException: (.+) \(",
            r"NoSuchFileException: ([^\r\n]+)",
            r"ENOENT: .*, open '(.+)'",
        ];
        Regex::new(&forms.join("|")).expect("the pattern is valid")
    });
    let stderr =
        matches!(run.end, End::Crashed(_)).then(|| String::from_utf8_lossy(&run.stderr))?;
    let name = MESSAGE.captures(&stderr)?.iter().skip(1).flatten().next()?;
    Some(name.as_str().replace("\\\\", "\\").into())
}
