//! The examples in the README and in `docs`.
//!
//! A `puzzle` block must be valid. A block after `<!-- file: NAME -->` is saved under that name,
//! `<!-- run: ARGUMENTS -->` runs unseen, and a `console` block's commands must print what it
//! shows, times aside.

use std::fs;

use crate::sandbox::{Sandbox, project, without_times};

#[test]
fn examples_run_as_shown() {
    let pages = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([project("README.md")])
    {
        let text = fs::read_to_string(&page).unwrap();
        let sandbox = Sandbox::new(&[]);
        let parts: Vec<&str> = text.split("```").collect();
        for [prose, block] in parts.as_chunks().0 {
            let (language, body) = block.split_once('\n').unwrap();
            for command in prose
                .lines()
                .filter_map(|line| line.strip_prefix("<!-- run: ")?.strip_suffix(" -->"))
            {
                sandbox.run(command);
            }
            if let Some((_, name)) = prose
                .trim_end()
                .strip_suffix(" -->")
                .and_then(|prose| prose.rsplit_once("<!-- file: "))
            {
                sandbox.write(name, body);
            }
            if language == "puzzle" {
                Sandbox::new(&[("a.puzzle", body)]).run("check --deny-warnings").exits(0);
            } else if language == "console" {
                for example in body.split("$ puzzle ").skip(1) {
                    let (command, shown) = example.split_once('\n').unwrap();
                    assert_eq!(
                        sandbox.run(command).text().trim(),
                        without_times(shown).trim(),
                        "{page:?}: {command}"
                    );
                    commands += 1;
                }
            }
        }
    }
    assert!(commands >= 5, "only {commands} commands were found");
}

#[test]
fn the_manual_names_every_flag() {
    let manual = fs::read_to_string(project("docs/commands.md")).unwrap();
    let sandbox = Sandbox::new(&[]);
    for command in
        ["test", "check", "hunt", "review", "bless", "fmt", "show", "solve", "import", "export"]
    {
        let help = sandbox.run(&format!("{command} --help")).out;
        for flag in help
            .split(|c: char| !c.is_ascii_lowercase() && c != '-')
            .filter(|word| word.starts_with("--"))
        {
            assert!(manual.contains(flag), "{flag} of `{command}` is not in docs/commands.md");
        }
    }
}
