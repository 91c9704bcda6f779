//! Holds the source to the table of layers in the header of `src/lib.rs`.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path};

use walkdir::WalkDir;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// The row of each module in the table.
fn layers() -> HashMap<String, usize> {
    let header = fs::read_to_string(Path::new(SOURCE).join("lib.rs")).unwrap();
    let rows = header.lines().filter_map(|line| line.strip_prefix("//! | `")?.split(" |").next());
    let modules = rows.enumerate().flat_map(|(layer, names)| {
        names.split(", ").map(move |name| (name.trim_matches('`').to_owned(), layer))
    });
    modules.collect()
}

/// Each file's path, its top module, and its code without comments and tests.
fn files() -> Vec<(String, String, String)> {
    let entries = WalkDir::new(SOURCE).into_iter().map(Result::unwrap);
    let files = entries.filter_map(|entry| {
        let path = entry.path().strip_prefix(SOURCE).unwrap();
        let Component::Normal(top) = path.components().next()? else { return None };
        let module = top.to_str()?.trim_end_matches(".rs").to_owned();
        let name = path.to_str()?.replace('\\', "/");
        let is_code =
            name.ends_with(".rs") && !name.contains("tests") && !name.contains("properties");
        if !is_code || ["lib", "main"].contains(&module.as_str()) {
            return None;
        }
        let text = fs::read_to_string(entry.path()).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next()?.lines();
        Some((name, module, code.filter(|line| !line.trim_start().starts_with("//")).collect()))
    });
    files.collect()
}

/// The modules that follow each `crate::`, alone or in braces.
fn imports(code: &str) -> Vec<&str> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list[..list.find('}').unwrap()].split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.trim().split(|c| !is_in_name(c)).next()).collect()
}

#[test]
fn a_module_imports_only_from_rows_above_its_own() {
    let layers = layers();
    let mut checked = 0;
    for (path, module, code) in files() {
        let layer = layers.get(&module).unwrap_or_else(|| panic!("`{module}` is not in the table"));
        for import in imports(&code).into_iter().filter(|&import| import != module) {
            assert!(layers[import] < *layer, "{path} imports `{import}`");
            checked += 1;
        }
    }
    assert!(checked > 200, "only {checked} imports were found");
}

#[test]
fn only_its_folder_and_the_enum_name_a_rule_set() {
    let files = files();
    let folders = fs::read_dir(Path::new(SOURCE).join("rules")).unwrap().map(Result::unwrap);
    let names: Vec<_> =
        folders.filter(|entry| entry.path().is_dir()).map(|entry| entry.file_name()).collect();
    assert!(names.len() >= 2);
    for name in names.iter().map(|name| name.to_str().unwrap()) {
        for (path, _, code) in &files {
            let may_name = path == "rules/mod.rs" || path.starts_with(&format!("rules/{name}/"));
            let code = code.to_lowercase();
            let names_it =
                code.contains(&format!("rules::{name}")) || code.contains(&format!("{name}::"));
            assert!(may_name || !names_it, "{path} names {name}");
        }
    }
}

#[test]
fn only_the_command_line_prints_and_the_front_end_touches_no_file() {
    let layers = layers();
    for (path, module, code) in files() {
        let prints = ["println!", "print!", "io::stdout", "io::stderr"]
            .iter()
            .any(|call| code.contains(call));
        assert!(!prints || module == "cli", "{path} prints");
        let is_pure = layers[&module] <= layers["interpret"] && module != "files";
        let touches = ["fs::", "process::", "files::"].iter().any(|path| code.contains(path));
        assert!(!(is_pure && touches), "{path} touches files or processes");
    }
}

#[test]
fn no_two_files_of_a_folder_import_each_other() {
    let files = files();
    for (path, _, code) in &files {
        let Some((folder, name)) = path.trim_end_matches(".rs").rsplit_once('/') else { continue };
        for sibling in code.split("super::").skip(1).filter_map(|rest| rest.split("::").next()) {
            let other = files.iter().find(|(other, ..)| *other == format!("{folder}/{sibling}.rs"));
            let imports_back =
                other.is_some_and(|(.., code)| code.contains(&format!("super::{name}::")));
            assert!(!imports_back, "{path} and {sibling}.rs import each other");
        }
    }
}
