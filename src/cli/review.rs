use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use console::{Key, Term};

use super::args::{Paths, Select};
use super::console::Console;
use super::{CommandResult, Exit};
use crate::files::{io_problem, self};
use crate::runner::{Loader, Selection, Suite};
use crate::snapshot::inventory::{Pending, SnapshotFile, self};
use crate::source::{Diagnostic};
use crate::source::text::{count, visible};
use crate::validate::{Purpose};
use crate::{paint, report, snapshot};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// Accept every new snapshot without asking
    #[arg(long, group = "answer")]
    accept: bool,
    /// Reject every new snapshot without asking
    #[arg(long, group = "answer")]
    reject: bool,
    /// Name the new snapshots, and change nothing
    #[arg(long, group = "answer")]
    list: bool,
    /// Delete snapshots that no puzzle owns (with --list, just name them)
    #[arg(long)]
    prune: bool,
    #[command(flatten)]
    select: Select,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Accept,
    Reject,
    Skip,
    Quit,
    Interrupt,
}

pub fn run(args: &Args, console: &mut Console) -> CommandResult {
    let paths = &args.paths.get();
    let (snapshots, errors) = inventory::find(paths);
    let mut exit = errors.iter().map(|error| console.error(error)).fold(Exit::Success, Exit::max);
    let orphans = if args.prune { inventory::orphans(&snapshots, paths) } else { Vec::new() };
    if args.prune {
        exit = exit.max(prune(&orphans, args.list, console));
        if !(args.accept || args.reject || args.list) {
            return Ok(exit);
        }
    }

    let pruned: HashSet<&str> = orphans.iter().map(|orphan| orphan.file.name.as_str()).collect();
    let selected = selected_snapshots(paths, args.select.selection())?;
    let mut pending = Vec::new();
    for snapshot in snapshots
        .iter()
        .filter(|snapshot| snapshot.is_pending && !pruned.contains(snapshot.file.name.as_str()))
    {
        if selected
            .as_ref()
            .is_none_or(|selected| selected.contains(&files::display_name(&snapshot.stored_path())))
        {
            match Pending::read(snapshot) {
                Ok(read) => pending.extend(read.map(|read| (snapshot, read))),
                Err(error) => exit = console.error(&error),
            }
        }
    }
    if args.list {
        pending.iter().for_each(|(snapshot, _)| console.out.line(&visible(&snapshot.file.name)));
        return Ok(exit);
    }
    let pending: Vec<Pending> = pending.into_iter().map(|(_, pending)| pending).collect();
    Ok(exit.max(review(args, &pending, console)))
}

fn review(args: &Args, pending: &[Pending], console: &mut Console) -> Exit {
    if pending.is_empty() {
        console.out.line("no snapshots to review");
        return Exit::Success;
    }
    let given = args.accept.then_some(Choice::Accept).or(args.reject.then_some(Choice::Reject));
    let can_ask = console.out.is_terminal && io::stdin().is_terminal();
    let mut exit = Exit::Success;
    let mut accepted = 0;
    let mut rejected = 0;
    for (index, snapshot) in pending.iter().enumerate() {
        let choice = given.map(Ok).unwrap_or_else(|| {
            show(snapshot, index, pending.len(), console)?;
            if can_ask { ask(snapshot, console) } else { Ok(Choice::Skip) }
        });
        let done = match choice {
            Ok(Choice::Accept) => snapshot.accept().map(|()| ("accepted", &mut accepted)),
            Ok(Choice::Reject) => snapshot.reject().map(|()| ("rejected", &mut rejected)),
            Ok(Choice::Skip) => continue,
            Ok(Choice::Quit) => break,
            Ok(Choice::Interrupt) => return Exit::Interrupted,
            Err(error) => Err(error),
        };
        match done {
            Ok((verb, tally)) => {
                *tally += 1;
                console.out.line(&format!("{verb} {}", visible(&snapshot.stored.name)));
            }
            Err(error) => exit = console.error(&error),
        }
    }
    if given.is_none() && !can_ask {
        let waiting = count(pending.len(), "snapshot");
        console.out.line(&format!(
            "{waiting} to review: run `puzzle review` on a terminal, or add --accept or --reject"
        ));
        return exit.max(Exit::Failure);
    }
    console.out.line(&format!(
        "{accepted} accepted, {rejected} rejected, {} left",
        pending.len() - accepted - rejected
    ));
    exit
}

fn show(
    snapshot: &Pending,
    index: usize,
    total: usize,
    console: &mut Console,
) -> Result<(), Diagnostic> {
    let diff = snapshot.diff()?;
    let look = console.out.look;
    let title = format!(
        "{} {} ({} of {total})",
        if snapshot.is_new() { "new" } else { "changed" },
        visible(&snapshot.stored.name),
        index + 1
    );
    console.out.print(&format!(
        "\n{}\n\n{}\n",
        look.paint(paint::BOLD, title),
        report::diff(&diff, look)
    ));
    Ok(())
}

fn ask(snapshot: &Pending, console: &mut Console) -> Result<Choice, Diagnostic> {
    let look = console.out.look;
    // The title may have scrolled away.
    console.out.line(&format!("  {}", look.paint(paint::BOLD, visible(&snapshot.stored.name))));
    let keys = [
        ("a", "accept", paint::GREEN),
        ("r", "reject", paint::RED),
        ("s", "skip", paint::YELLOW),
        ("q", "quit", paint::CYAN),
    ];
    console.out.line(
        &keys
            .map(|(key, action, style)| format!("  [{}] {action}", look.paint(style.bold(), key)))
            .concat(),
    );
    loop {
        // With the keyboard in Korean mode, the same keys give these letters.
        return Ok(
            match Term::stdout()
                .read_key_raw()
                .map_err(|error| io_problem("read a key", &error).about(""))?
            {
                Key::Char('a' | 'A' | 'ㅁ') => Choice::Accept,
                Key::Char('r' | 'R' | 'ㄱ') => Choice::Reject,
                Key::Char('s' | 'S' | 'ㄴ') => Choice::Skip,
                Key::Char('q' | 'Q' | 'ㅂ' | '\u{4}') | Key::Escape => Choice::Quit,
                Key::CtrlC => Choice::Interrupt,
                _ => continue,
            },
        );
    }
}

fn prune(orphans: &[&SnapshotFile], only_names: bool, console: &mut Console) -> Exit {
    let mut exit = Exit::Success;
    for SnapshotFile { file, .. } in orphans {
        match if only_names {
            Ok("would delete")
        } else {
            files::remove(&file.path).map(|()| "deleted")
        } {
            Ok(verb) => console.out.line(&format!("{verb} {}", visible(&file.name))),
            Err(problem) => exit = console.error(&problem.about(&file.name)),
        }
    }
    if orphans.is_empty() {
        console.note("no snapshots to prune\n");
    }
    exit
}

/// The names of the selected puzzles' snapshots, or `None` if all are selected.
fn selected_snapshots(
    paths: &[PathBuf],
    selection: Selection,
) -> Result<Option<HashSet<String>>, Diagnostic> {
    if selection.is_everything() {
        return Ok(None);
    }
    let suite = Suite::new(paths, Loader::new(Purpose::Test, selection));
    let mut names = HashSet::new();
    let mut puzzles = 0;
    for found in &suite.files {
        for item in suite.loader.load(found).items {
            puzzles += 1;
            names.extend(
                item.snapshot_name.map(|name| {
                    files::display_name(&snapshot::name::path(&found.file.path, &name))
                }),
            );
        }
    }
    if puzzles == 0 { Err(suite.nothing_to_run(false)) } else { Ok(Some(names)) }
}
