//! The files that a source names, going by its strings.
//!
//! These are guesses. A file that is never opened does no harm in the scratch folder.

use std::path::{Path, PathBuf};

use super::lexer::{self, Literal};
use super::redirect::Redirect;
use super::{Built, SourceFile};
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
    /// The same names in each folder that had an absolute path.
    pub spare_inputs: Vec<PathBuf>,
    pub outputs: Vec<PathBuf>,
    /// Paths that lead out of any scratch folder, to a folder that is not there, with their lines.
    pub absolute: Vec<(String, usize)>,
}

pub fn named_by(source: &SourceFile, built: &Built) -> Named {
    let mut named =
        named_in(&built.active_code, &source.language.syntax, &built.copy.redirects.paths);
    if let Some(folder) = &built.resource_folder {
        let resources: Vec<_> = named.inputs.iter().map(|path| folder.join(path)).collect();
        named.inputs.extend(resources);
    }
    named
}

fn named_in(text: &str, syntax: &lexer::Syntax, redirects: &[Redirect]) -> Named {
    let lexer::Scanned { code, literals } = lexer::scan(text.as_bytes(), syntax);
    let mut named = Named::default();
    let mut folders = Vec::new();
    let mut redirected_folders = Vec::new();
    let mut others = Vec::new();
    for (index, literal) in literals.iter().enumerate() {
        let next = literals.get(index + 1);
        let redirect = redirects.iter().find(|redirect| redirect.new == literal.value);
        if redirect.is_some() {
            named.outputs.push(literal.value.clone().into());
        }
        if is_folder_name(literal, next) {
            folders.push(literal.value.as_str());
        } else if !redirect.is_some_and(|redirect| is_folder(redirect, literal)) {
            others.push((literal, is_written(literal, next)));
            continue;
        }
        if redirect.is_some() {
            redirected_folders.push(literal.value.as_str());
            named.outputs.push(Path::new(&literal.value).join("any"));
        }
    }
    if mentions(&code, &OPENERS) {
        for (literal, is_written) in others {
            named.add(literal, is_written, &folders, &redirected_folders);
        }
    }
    for probed in literals.iter().filter(|literal| is_probed(literal)) {
        for list in [&mut named.inputs, &mut named.spare_inputs, &mut named.outputs] {
            list.retain(|path| !path.starts_with(&probed.value));
        }
    }
    named
}

/// A program asks whether a path exists to tell its author's machine from the judge's. So that
/// path must not exist here.
fn is_probed(literal: &Literal) -> bool {
    let call: String = literal.before.split_whitespace().collect();
    let probes = ["exists(", "existsSync(", "isfile(", "isdir(", "access("];
    !literal.value.is_empty() && probes.iter().any(|probe| call.ends_with(probe))
}

impl Named {
    fn add(&mut self, literal: &Literal, is_written: bool, folders: &[&str], redirected: &[&str]) {
        // In `__dirname + "/input.txt"` and `f"{here}/input.txt"`, the folder is the scratch folder.
        let value = match literal.value.rsplit_once('}') {
            Some((_, tail)) => tail,
            None => literal.value.as_str(),
        };
        let is_tail =
            value != literal.value || literal.is_ending || literal.before.contains("getResource");
        let path = Path::new(if is_tail { value.trim_start_matches(['/', '\\']) } else { value });
        let is_file = is_file_name(literal);
        let is_stream = path.starts_with("/dev") || path.starts_with("/proc");
        if path.has_root() && !is_stream && (is_file || path.components().count() > 2) {
            self.absolute.push((value.to_owned(), literal.line));
        }
        if !is_file {
            return;
        }
        let follows_folder = literal.before.is_empty() || literal.before.ends_with(['+', ',', '/']);
        let list = if is_written { &mut self.outputs } else { &mut self.inputs };
        if follows_folder && !folders.is_empty() {
            for folder in folders {
                push_new(list, join(folder, path));
            }
        } else {
            push_new(list, path.to_owned());
        }
        let spares = if is_written { &mut self.outputs } else { &mut self.spare_inputs };
        for folder in redirected {
            push_new(spares, join(folder, path));
            if value.starts_with(['/', '\\']) {
                push_new(spares, format!("{folder}{value}").into());
            }
        }
    }
}

fn push_new(list: &mut Vec<PathBuf>, path: PathBuf) {
    if scratch::rise(&path).is_some() && !list.contains(&path) {
        list.push(path);
    }
}

fn is_written(literal: &Literal, next: Option<&Literal>) -> bool {
    mentions(&literal.before, &WRITERS) || next.is_some_and(is_write_mode)
}

fn is_write_mode(literal: &Literal) -> bool {
    (literal.before.ends_with(',') || literal.before.ends_with("mode="))
        && is_mode(&literal.value)
        && literal.value.starts_with(['w', 'a', 'x'])
}

/// For a path that was absolute.
fn is_folder(redirect: &Redirect, literal: &Literal) -> bool {
    if let Ok(real) = Path::new(&redirect.old).metadata() {
        return real.is_dir();
    }
    let name = redirect.new.rsplit(['/', '\\']).next().unwrap_or_default();
    !name.contains('.') && !mentions(&literal.before, &["open", "stream", "reader", "writer"])
}

/// As in `"res/"`, or in `Paths.get("res", "input.txt")`.
fn is_folder_name(literal: &Literal, next: Option<&Literal>) -> bool {
    let is_name = literal.value.len() > 1
        && !literal.value.contains(['\n', '%', '*', ':'])
        && !has_data_extension(&literal.value);
    is_name
        && (literal.value.ends_with(['/', '\\'])
            || (mentions(&literal.before, &OPENERS) && next.is_some_and(is_joined_file)))
}

/// Whether it names a data file, and only punctuation parts it from the string before.
fn is_joined_file(literal: &Literal) -> bool {
    has_data_extension(&literal.value) && literal.before.chars().all(|c| ",+/) ".contains(c))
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
            assert_eq!(named_in(text, &syntax, &[]), expected, "{text}");
        }
    }

    #[test]
    fn an_absolute_path_is_noted_with_its_line() {
        let named =
            named_in("/* a\n */ int main() {\n  fopen(\"/mine/in.txt\", \"r\");", &Syntax::C, &[]);
        assert_eq!(
            named,
            Named { absolute: vec![("/mine/in.txt".to_owned(), 3)], ..Named::default() }
        );
    }
}
