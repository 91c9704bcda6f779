//! Annotations for GitHub Actions.

use super::omitted;
use crate::runner::FileOutcome;
use crate::source::Diagnostic;
use crate::source::text::visible;

/// `folder` leads from the repository's root to the working folder, and ends in `/` unless empty.
pub fn file(file: &FileOutcome, folder: &str) -> String {
    let note = omitted(&file.name, file.omitted).map(|note| {
        format!("::notice file={}::{}\n", property(&format!("{folder}{}", file.name)), data(&note))
    });
    file.diagnostics()
        .map(|diagnostic| annotation(diagnostic, file.solver.as_deref(), folder))
        .chain(note)
        .collect()
}

pub fn annotation(diagnostic: &Diagnostic, solver: Option<&str>, folder: &str) -> String {
    let solver = solver.map_or(String::new(), |solver| format!("{solver}: "));
    let file = match diagnostic.file() {
        "" => String::new(),
        file => format!("file={},", property(&format!("{folder}{file}"))),
    };
    let place = diagnostic
        .place
        .as_ref()
        .map_or(String::new(), |place| format!("line={},col={},", place.line, place.column));
    let help = diagnostic
        .help()
        .into_iter()
        .flat_map(str::lines)
        .map(|line| format!("%0Ahelp: {}", data(line)));
    format!(
        "::{} {file}{place}title={}::{}{}\n",
        diagnostic.severity.as_str(),
        property(diagnostic.code()),
        data(&(solver + diagnostic.message())),
        help.collect::<String>(),
    )
}

fn data(text: &str) -> String {
    visible(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
