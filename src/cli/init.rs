use std::path::{Path, PathBuf};

use super::args::{need, path_word};
use super::console::Console;
use super::examples::EXAMPLES;
use super::progress::Progress;
use super::rules_flag::NameOrFile;
use super::{CommandResult, Exit};
use crate::audit::{self, Audit};
use crate::files::{self, Existing, File};
use crate::judge::{self, Need};
use crate::mistakes::is_hand_made;
use crate::parallel;
use crate::rules::{Assumed, Rules};
use crate::runner::{Destination, composer_for};
use crate::solution::Oracle;
use crate::solution::process::words;
use crate::source::Diagnostic;
use crate::source::text::visible;

#[derive(clap::Args)]
pub struct Args {
    /// Where `puzzles` goes
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Puzzles for this problem [default: the examples of tunnel and warp]
    #[arg(long, value_name = "NAME|FILE", value_parser = NameOrFile, hide_possible_values = true)]
    rules: Option<Rules>,
    /// Also write a workflow for GitHub Actions
    #[arg(long)]
    github: bool,
}

pub fn run(args: &Args, console: &mut Console) -> CommandResult {
    let suite = args.dir.join("puzzles");
    let made = args.rules.as_ref().filter(|rules| rules.path().is_some() || !is_hand_made(rules));
    if let Some(rules) = made {
        need(rules, Need::Samples)?;
    }
    if !create(&suite.join(".gitignore"), "*.snap.new\n", console)? {
        console.out.line("check that it has the line `*.snap.new`");
    }
    if let Some(rules) = made {
        make_puzzles(&suite.join(rules.name()), rules, console)?;
    }
    for example in EXAMPLES.iter().filter(|_| made.is_none()) {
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

/// The samples, and puzzles that catch each typical mistake.
fn make_puzzles(folder: &Path, rules: &Rules, console: &mut Console) -> Result<(), Diagnostic> {
    let path = folder.join("samples.puzzle");
    let mut composer = composer_for(&path);
    let cases = rules.samples().iter().flat_map(|sample| judge::read_valid(&sample.input, rules));
    for (number, case) in (1..).zip(cases) {
        let answers = case.as_ref().solve(rules.defaults).answers;
        composer.puzzle(
            &format!("sample {number}"),
            &case.as_ref(),
            &[(rules.defaults, Some(answers))],
        );
    }
    create(&path, composer.text(), console)?;

    let path = folder.join("mistakes.puzzle");
    if path.symlink_metadata().is_ok() {
        return create(&path, "", console).map(drop);
    }
    console.out.flush();
    let progress = Progress::start(&console.err, true, "{spinner} {msg}, {elapsed}");
    let oracle = Oracle::new(rules, Assumed::only(rules.defaults));
    let audit =
        Audit::run(&[], oracle, &[], parallel::cores()).map_err(|problem| problem.about(""))?;
    let destination = Destination::open(&path, false)?;
    let (puzzles, _) =
        audit::fill_gaps(&[audit], &destination, |id| progress.say(|| format!("catching {id}")));
    drop(progress);
    if !puzzles.is_empty() {
        create(&path, &puzzles, console)?;
    }
    Ok(())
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
