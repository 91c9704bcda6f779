//! Points a source's absolute paths into the scratch folder, so that a run cannot touch the user's
//! files. `/home/me/in.txt` becomes `@home/me/in.txt`, and `C:/in.txt` becomes `C@/in.txt`.
//!
//! The new path is relative, so a cached build works in any scratch folder. It is as long as the
//! old one, so lines, columns and the sizes of arrays stay right.

use std::path::{Path, PathBuf};

use super::lexer::{self, Literal, Syntax};
use crate::files;
use crate::source::text::quote;
use crate::source::{Code, Diagnostic, Problem};

/// They are at the root of somebody's machine, though perhaps not of this one.
const USUAL_ROOTS: [&str; 2] = ["Users", "home"];
/// They hold the standard streams.
const KEPT_ROOTS: [&str; 2] = ["dev", "proc"];
/// What stands, without its blanks, before a string that names code and not data.
const IMPORTS: [&str; 10] = [
    "import",
    "import(",
    "from",
    "require(",
    "include!(",
    "include_str!(",
    "include_bytes!(",
    "#[path=",
    "getResource(",
    "getResourceAsStream(",
];

#[derive(Clone, Debug)]
pub struct Redirect {
    pub old: String,
    pub new: String,
}

#[derive(Clone, Debug, Default)]
pub struct Redirects {
    /// As the program sees them.
    pub paths: Vec<Redirect>,
    /// As they are written, with their escapes.
    spellings: Vec<Redirect>,
}

impl Redirects {
    /// Changes the text, and notes what it has changed.
    pub fn apply(&mut self, text: &mut [u8], syntax: &Syntax) {
        let mut old_literals =
            lexer::scan(text, syntax).literals.into_iter().enumerate().collect::<Vec<_>>();
        old_literals.retain(|(_, literal)| is_absolute(literal));
        if old_literals.is_empty() {
            return;
        }
        for (_, literal) in &old_literals {
            let spelling = &mut text[literal.inside.clone()];
            let old = String::from_utf8_lossy(spelling).into_owned();
            make_relative(spelling);
            let new = String::from_utf8_lossy(spelling).into_owned();
            self.spellings.push(Redirect { old, new });
        }
        let new_literals = lexer::scan(text, syntax).literals;
        for (index, literal) in old_literals {
            if let Some(new) = new_literals.get(index) {
                self.paths.push(Redirect { old: literal.value, new: new.value.clone() });
            }
        }
    }

    /// What a tool or a program has printed, with the user's own paths again.
    pub fn restore(&self, printed: &str) -> String {
        let mut all: Vec<_> = self.spellings.iter().chain(&self.paths).collect();
        all.sort_by_key(|redirect| std::cmp::Reverse(redirect.new.len()));
        let mut text = printed.to_owned();
        for Redirect { old, new } in all {
            text = text.replace(new, old);
        }
        text
    }
}

fn is_absolute(literal: &Literal) -> bool {
    let call: String = literal.before.split_whitespace().collect();
    if is_import(literal) || is_program(Path::new(&literal.value)) {
        return false;
    }
    let is_ending = literal.is_ending || call.contains("strcat(") || call.ends_with(".concat(");
    match literal.value.as_bytes() {
        [drive, b':', b'/' | b'\\', ..] => drive.is_ascii_alphabetic(),
        [b'~', b'/' | b'\\', ..] => !is_ending,
        [b'/' | b'\\', ..] => !is_ending && is_at_the_root(&literal.value[1..]),
        _ => false,
    }
}

fn is_import(literal: &Literal) -> bool {
    let call: String = literal.before.split_whitespace().collect();
    IMPORTS.iter().any(|import| call.ends_with(import))
}

/// On a drive that Linux shares with Windows, every file has the execute bit.
fn is_program(path: &Path) -> bool {
    let may_be_program = path.extension().is_none_or(|extension| extension == "exe");
    path.has_root() && may_be_program && which::which(path).is_ok()
}

/// The modules that a text imports by an absolute path.
pub fn imported_from_afar(text: &[u8], syntax: &Syntax) -> Vec<PathBuf> {
    let imports = lexer::scan(text, syntax).literals.into_iter().filter(is_import);
    imports.map(|literal| PathBuf::from(literal.value)).filter(|path| path.has_root()).collect()
}

/// For a module that is used where it lies, so that its paths cannot be redirected.
pub fn refuse_absolute_paths(module: &Path, syntax: &Syntax) -> Result<(), Diagnostic> {
    let mut redirects = Redirects::default();
    redirects.apply(&mut files::read(module).unwrap_or_default(), syntax);
    let Some(path) = redirects.paths.first() else { return Ok(()) };
    let message = format!("this module could change your file {}", quote(&path.old));
    let problem = Problem::error(Code::SetUp, message)
        .help("make that path relative, or move it into the main file");
    Err(problem.about(&files::display_name(module)))
}

fn is_at_the_root(path: &str) -> bool {
    let folder = path.split(['/', '\\']).next().unwrap_or_default();
    if ["", ".", ".."].contains(&folder) || KEPT_ROOTS.contains(&folder) {
        return false;
    }
    USUAL_ROOTS.contains(&folder) || Path::new("/").join(folder).is_dir()
}

fn make_relative(spelling: &mut [u8]) {
    match spelling {
        [_, colon @ b':', ..] => *colon = b'@',
        [tilde @ b'~', ..] => *tilde = b'@',
        _ => {
            for slash in spelling.iter_mut().take_while(|byte| matches!(byte, b'/' | b'\\')) {
                *slash = b'@';
            }
        }
    }
    // The program and we may spell a Korean name in different encodings, but ASCII is the same in
    // all. From a `{` on, the text may be code.
    for byte in spelling.iter_mut().take_while(|byte| **byte != b'{') {
        if !byte.is_ascii() {
            *byte = b'a' + *byte % 26;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn redirected(text: &str, syntax: &Syntax) -> String {
        let mut bytes = text.as_bytes().to_vec();
        let mut redirects = Redirects::default();
        redirects.apply(&mut bytes, syntax);
        let new = String::from_utf8(bytes).unwrap();
        assert_eq!((new.len(), &*redirects.restore(&new)), (text.len(), text));
        new
    }

    #[test]
    fn an_absolute_path_becomes_relative_whatever_takes_it() {
        for (syntax, old, new) in [
            (Syntax::JAVA, r#"new File("/Users/a.txt")"#, r#"new File("@Users/a.txt")"#),
            (Syntax::JAVA, r#"String A = "D:\\a\\b";"#, r#"String A = "D@\\a\\b";"#),
            (Syntax::C, r#"f.open(R"(C:\a.txt)");"#, r#"f.open(R"(C@\a.txt)");"#),
            (Syntax::C, r#"f<'a>("\\Users\\a", &'a b)"#, r#"f<'a>("@@Users\\a", &'a b)"#),
            (Syntax::PYTHON, "join('/home', 'a')", "join('@home', 'a')"),
            (Syntax::C, r#"f(r"C:\a\", "C:/b")"#, r#"f(r"C@\a\", "C@/b")"#),
            (Syntax::JAVASCRIPT, "s(/['/]/g); w('/home/a')", "s(/['/]/g); w('@home/a')"),
            (Syntax::PYTHON, "join(a, '/home')", "join(a, '@home')"),
            (Syntax::PYTHON, "expanduser('~/a')", "expanduser('@/a')"),
            (Syntax::PYTHON, "f'C:/김/{이름}'", "f'C@/ady/{이름}'"),
            (Syntax::JAVASCRIPT, "[`/home/${a}`]", "[`@home/${a}`]"),
        ] {
            assert_eq!(redirected(old, &syntax), new);
        }
    }

    #[test]
    fn endings_imports_streams_and_other_text_stay() {
        for (syntax, text) in [
            (Syntax::PYTHON, "here + '/home/a.txt'; here += r'/Users'; f'{here}/home'"),
            (Syntax::PYTHON, "split('/'); open('/dev/stdin'); open('/proc/self/fd/0') # '/home'"),
            (Syntax::PYTHON, "'/no such folder/a.txt'; 'x:\\n'; '//'; '/..'"),
            (
                Syntax::EXPANDED_C,
                "# 1 \"/home/a.h\"\nf(DIR \"a\" \"/home\"); strcat(a, \"/home\");",
            ),
            (Syntax::JAVASCRIPT, "path.join(f(a), 'b', '/home/a.js')"),
            (Syntax::JAVA, r#"new File(folder, "/home/a")"#),
            (Syntax::JAVASCRIPT, "require( '/home/a.js' ); import a from '/home/a.js'"),
            (Syntax::C, r#"#[path = "/home/a.rs"] mod a; include_str!("/home/a");"#),
        ] {
            assert_eq!(redirected(text, &syntax), text);
        }
    }
}
