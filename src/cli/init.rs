use std::path::{Path, PathBuf};

use super::args::path_word;
use super::console::Console;
use super::examples::EXAMPLES;
use super::rules_flag::NameOrFile;
use super::{CommandResult, Exit};
use crate::files::{self, Existing, File};
use crate::rules::Rules;
use crate::solution::process::words;
use crate::source::Diagnostic;
use crate::source::text::visible;

#[derive(clap::Args)]
pub struct Args {
    /// Where `puzzles` goes
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Only the examples of this rule set
    #[arg(long, value_name = "NAME|FILE", value_parser = NameOrFile, hide_possible_values = true)]
    rules: Option<Rules>,
    /// Also write a workflow for GitHub Actions
    #[arg(long)]
    github: bool,
}

pub fn run(args: &Args, console: &mut Console) -> CommandResult {
    let suite = args.dir.join("puzzles");
    if !create(&suite.join(".gitignore"), "*.snap.new\n", console)? {
        console.out.line("check that it has the line `*.snap.new`");
    }
    for example in EXAMPLES {
        if args.rules.as_ref().is_some_and(|rules| rules.name() != example.rules) {
            continue;
        }
        let folder = suite.join(example.rules);
        // The user's own puzzles of that name have other snapshots.
        if create(&folder.join(example.name), example.text, console)? {
            for (name, text) in example.snapshots {
                create(&folder.join(name), text, console)?;
            }
        }
    }
    if args.github {
        create(
            &args.dir.join(".github/workflows/puzzles.yml"),
            include_str!("puzzles.yml"),
            console,
        )?;
        console.out.line("for the workflow, set the repository variable PUZZLE_RELEASE to the address of a release's files");
    }
    let suite = path_word(&files::display_name(&suite));
    let command = |name: &str| words::join(&["puzzle", name, &suite].map(str::to_owned));
    console.out.line(&visible(&format!(
        "next: `{}`, then `{}`",
        command("test"),
        command("audit")
    )));
    Ok(Exit::Success)
}

/// Leaves a file that exists as it is. Returns whether the file now holds this text.
fn create(path: &Path, text: &str, console: &mut Console) -> Result<bool, Diagnostic> {
    let file = File::new(path);
    let name = visible(&file.name);
    if path.symlink_metadata().is_ok() {
        console.out.line(&format!("kept {name}, which exists already"));
        return Ok(file.load().is_ok_and(|old| old.text().lines().eq(text.lines())));
    }
    files::write(path, text.as_bytes(), Existing::Refuse("run `puzzle init` again"))
        .map_err(|problem| problem.about(&file.name))?;
    console.out.line(&format!("wrote {name}"));
    Ok(true)
}
