//! The files that a source names, going by its strings.
//!
//! These are guesses. A file that is never opened does no harm in the scratch folder.

use std::path::{Path, PathBuf};

use super::lexer::{self, Literal};
use super::{Built, SourceFile};
use crate::files::folder_of;
use crate::solution::process::scratch;

/// In lower case. One of these stands in front of a file's name.
const OPENERS: [&str; 10] = [
    "open",
    "fs::",
    "fstream",
    "file",
    "path",
    "getresource",
    "printstream",
    "printwriter",
    "readtext",
    "loadtxt",
];
const WRITERS: [&str; 8] = [
    "fs::write",
    "ofstream",
    "writer",
    "outputstream",
    "printstream",
    "writefile",
    "appendfile",
    "::create",
];
const DATA_EXTENSIONS: [&str; 8] = ["txt", "in", "inp", "out", "dat", "ans", "csv", "text"];

#[derive(Debug, Default, PartialEq)]
pub struct Named {
    pub inputs: Vec<PathBuf>,
    pub outputs: Vec<PathBuf>,
    /// Paths that lead out of any scratch folder, with their lines.
    pub absolute: Vec<(String, usize)>,
    /// Those through which it could write to a folder that exists here.
    pub harmful: Vec<(String, usize)>,
}

pub fn named_by(source: &SourceFile, built: &Built) -> Named {
    let copy = String::from_utf8_lossy(&built.copy.bytes);
    let mut named =
        named_in(built.active_code.as_deref().unwrap_or(&copy), &source.language.syntax);
    if let Some(folder) = &built.resource_folder {
        let resources: Vec<_> = named.inputs.iter().map(|path| folder.join(path)).collect();
        named.inputs.extend(resources);
    }
    named
}

fn named_in(text: &str, syntax: &lexer::Syntax) -> Named {
    let lexer::Scanned { code, literals } = lexer::scan(text, syntax);
    let mut named = Named::default();
    if !mentions(&code, &OPENERS) {
        return named;
    }
    let is_folder = |index: usize| is_folder_name(&literals[index], literals.get(index + 1));
    let folders: Vec<_> = (0..literals.len())
        .filter(|&index| is_folder(index))
        .map(|index| &literals[index])
        .collect();
    for (index, literal) in literals.iter().enumerate() {
        // In `__dirname + "/input.txt"` and `f"{here}/input.txt"`, the folder is the scratch folder.
        let value = literal.value.rsplit_once('}').map_or(literal.value.as_str(), |(_, tail)| tail);
        let is_tail = value != literal.value
            || literal.before.ends_with('+')
            || literal.before.contains("getResource");
        let path = Path::new(if is_tail { value.trim_start_matches(['/', '\\']) } else { value });
        let is_file = is_file_name(literal) && !is_folder(index);
        if path.has_root()
            && !path.starts_with("/dev")
            && (is_file || path.components().count() > 2)
        {
            named.absolute.push((value.to_owned(), literal.line));
        }
        let mode = literals.get(index + 1).filter(|next| next.before.ends_with(','));
        let is_written = mentions(&literal.before, &WRITERS)
            || mode.is_some_and(|mode| {
                is_mode(&mode.value) && mode.value.starts_with(['w', 'a', 'x'])
            });
        let is_entered = mentions(&literal.before, &["chdir", "set_current_dir"]);
        let can_write =
            (is_written && is_file && folder_of(path).is_dir()) || (is_entered && path.is_dir());
        if can_write && path.has_root() && !path.starts_with("/dev") {
            named.harmful.push((value.to_owned(), literal.line));
        }
        let list = if is_written { &mut named.outputs } else { &mut named.inputs };
        let joined = folders
            .iter()
            .filter(|_| literal.before.is_empty() || literal.before.ends_with(['+', ',', '/']))
            .map(|folder| join(&folder.value, path));
        let mut paths: Vec<_> = joined.collect();
        paths.extend(paths.is_empty().then(|| path.to_owned()));
        for path in paths {
            if is_file && scratch::rise(&path).is_some() && !list.contains(&path) {
                list.push(path);
            }
        }
    }
    named
}

/// As in `"res/"`, or in `Paths.get("res", "input.txt")`.
fn is_folder_name(literal: &Literal, next: Option<&Literal>) -> bool {
    let is_joined = |next: &Literal| {
        has_data_extension(&next.value) && next.before.chars().all(|c| ",+/) ".contains(c))
    };
    let is_name = literal.value.len() > 1
        && !literal.value.contains(['\n', '%', '*', ':'])
        && !has_data_extension(&literal.value);
    is_name
        && (literal.value.ends_with(['/', '\\'])
            || (mentions(&literal.before, &OPENERS) && next.is_some_and(is_joined)))
}

/// Outside Windows, a backslash is part of the name.
fn join(folder: &str, file: &Path) -> PathBuf {
    if folder.ends_with('\\') {
        format!("{folder}{}", file.display()).into()
    } else {
        Path::new(folder).join(file)
    }
}

fn has_data_extension(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, extension)| DATA_EXTENSIONS.contains(&extension.to_lowercase().as_str()))
}

fn mentions(code: &str, words: &[&str]) -> bool {
    let code = code.to_lowercase();
    words.iter().any(|word| code.contains(word))
}

fn is_mode(text: &str) -> bool {
    text.len() <= 3 && text.chars().all(|c| "rwaxbt+".contains(c))
}

fn is_file_name(Literal { value, before, .. }: &Literal) -> bool {
    let call = before.trim_end_matches(['r', 'R', 'f']).strip_suffix('(').unwrap_or_default();
    let callee = call.rsplit(['(', '=', ',']).next().unwrap_or_default();
    let is_opened =
        mentions(callee, &OPENERS) && !mentions(callee, &["path.", "write(", ".write", ".print"]);
    (1..200).contains(&value.len())
        && !value.contains(['\n', '%', '*', '?', '<', '>', '|'])
        && (is_opened || has_data_extension(value))
}

#[cfg(test)]
mod tests {
    use super::lexer::Syntax;
    use super::*;

    #[test]
    fn inputs_and_outputs_are_told_apart_and_comments_name_nothing() {
        let table: [(Syntax, &str, &[&str], &[&str]); 13] = [
            (Syntax::C, r#"freopen("data/" "in.txt", "r", stdin);"#, &["data/in.txt"], &[]),
            (
                Syntax::C,
                r#"let text = fs::read_to_string("input.txt"); fs::write("b", text);"#,
                &["input.txt"],
                &["b"],
            ),
            (
                Syntax::C,
                r#"string dir = "res/"; ifstream in(dir + "input.txt");"#,
                &["res/input.txt"],
                &[],
            ),
            (
                Syntax::JAVA,
                r#"Files.readString(Paths.get("res", "input.txt"));"#,
                &["res/input.txt"],
                &[],
            ),
            (Syntax::PYTHON, "open(os.path.join('..', 'out.txt'), 'w')", &[], &["../out.txt"]),
            (
                Syntax::C,
                r#"freopen("in", "r", stdin); freopen("a/o.txt", "w", stdout);"#,
                &["in"],
                &["a/o.txt"],
            ),
            (
                Syntax::C,
                r#"char q = '"'; ifstream f(R"(a\b.txt)"); // fopen("c.txt")"#,
                &[r"a\b.txt"],
                &[],
            ),
            (Syntax::C, r#"puts("input.txt"); int n = 1'000;"#, &[], &[]),
            (
                Syntax::JAVA,
                r#"new FileInputStream("src\\a.txt"); new PrintWriter("b");"#,
                &[r"src\a.txt"],
                &["b"],
            ),
            (
                Syntax::PYTHON,
                "NAME = '../in.txt'\nopen(NAME, encoding='utf-8') # 'b.txt'",
                &["../in.txt"],
                &[],
            ),
            (Syntax::PYTHON, "'''\nopen('a.txt')\n'''\nopen(f'{here}/b.txt')", &["b.txt"], &[]),
            (
                Syntax::JAVASCRIPT,
                "readFileSync(linux ? '/dev/stdin' : __dirname + '/a.txt', 'utf8')",
                &["a.txt"],
                &[],
            ),
            (
                Syntax::PYTHON,
                "open('../../../../../../../../../../../../../../../../../a.txt')",
                &[],
                &[],
            ),
        ];
        for (syntax, text, inputs, outputs) in table {
            let paths = |names: &[&str]| names.iter().map(PathBuf::from).collect();
            let expected =
                Named { inputs: paths(inputs), outputs: paths(outputs), ..Named::default() };
            assert_eq!(named_in(text, &syntax), expected, "{text}");
        }
    }

    #[test]
    fn an_absolute_path_is_noted_with_its_line() {
        let named =
            named_in("/* a\n */ int main() {\n  fopen(\"/home/me/in.txt\", \"r\");", &Syntax::C);
        assert_eq!(
            named,
            Named { absolute: vec![("/home/me/in.txt".to_owned(), 3)], ..Named::default() }
        );
    }
}
