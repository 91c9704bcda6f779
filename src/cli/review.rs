use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use console::{Key, Term};

use super::args::{Paths, Select};
use super::console::Console;
use super::{CommandResult, Exit};
use crate::files::{self, io_problem};
use crate::runner::{Loader, Selection, Suite};
use crate::snapshot::PossibleOwners;
use crate::snapshot::inventory::{self, SnapshotFile};
use crate::snapshot::pending::{Acceptance, Pending, pair_renamed};
use crate::source::Diagnostic;
use crate::source::text::{count, visible};
use crate::validate::Purpose;
use crate::{paint, report, snapshot};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub paths: Paths,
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
    /// Show each diff whole, however long
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    select: Select,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Accept,
    Reject,
    Skip,
    ShowAll,
    Quit,
    Interrupt,
}

pub fn run(args: &Args, console: &mut Console) -> CommandResult {
    let paths = &args.paths.on_disk("review")?;
    let (snapshots, errors) = inventory::find(paths);
    let mut exit = Exit::Success;
    for error in &errors {
        exit = console.error(error);
    }
    let mut pending = Vec::new();
    let only_prunes = args.prune && !(args.accept || args.reject || args.list);
    let selected =
        if only_prunes { None } else { selected_snapshots(paths, args.select.selection())? };
    for snapshot in snapshots.iter().filter(|snapshot| snapshot.is_pending) {
        match Pending::read(snapshot) {
            Ok(read) => pending.extend(read),
            Err(_) if only_prunes => {}
            Err(error) => exit = console.error(&error),
        }
    }
    let is_needed = args.prune || !pending.is_empty();
    let mut orphans = if is_needed { inventory::orphans(&snapshots, paths) } else { Vec::new() };
    // What an earlier name has left behind can never be accepted.
    if !(args.reject || args.list) || args.prune {
        let unowned: HashSet<_> = orphans.iter().map(|orphan| &orphan.file.name).collect();
        for left in pending.extract_if(.., |it| unowned.contains(&it.snapshot.file.name)) {
            if !args.prune {
                console.note(&format!(
                    "no puzzle owns {}; `puzzle review --prune` deletes it\n",
                    visible(&left.snapshot.file.name)
                ));
            }
        }
    }
    pair_renamed(&mut pending, paths);
    if args.prune {
        // Without these, review could not show what has changed.
        let renamed: HashSet<_> = pending
            .iter()
            .filter(|pending| !pending.is_unchanged())
            .filter_map(Pending::renamed_from)
            .map(|file| &file.name)
            .collect();
        orphans.retain(|orphan| !renamed.contains(&orphan.file.name));
        exit = exit.max(prune(&orphans, args.list, console));
    }
    if only_prunes {
        return Ok(exit);
    }

    if let Some(selected) = selected {
        pending.retain(|pending| selected.contains(&pending.stored.name));
    }
    if args.list {
        for pending in &pending {
            console.out.line(&visible(&pending.snapshot.file.name));
        }
        return Ok(exit);
    }
    console.out.look.full = args.full;
    Ok(exit.max(review(args, &pending, console)))
}

fn acceptance_line(snapshot: &Pending<'_>, acceptance: Acceptance) -> String {
    let name = visible(&snapshot.stored.name);
    match acceptance {
        Acceptance::Stored => format!("accepted {name}{}", renamed(snapshot)),
        Acceptance::NotNeeded => format!("kept {name}: its puzzle gives this snapshot again"),
        Acceptance::Stale => format!(
            "did not accept {name}: its puzzle has changed since the test; \
             the new snapshot is now up to date, so review it again"
        ),
        Acceptance::NoOwner => format!(
            "did not accept {name}: no valid puzzle has this snapshot; \
             run `puzzle test`, or reject it"
        ),
    }
}

fn review(args: &Args, pending: &[Pending<'_>], console: &mut Console) -> Exit {
    if pending.is_empty() {
        console.out.line("no snapshots to review");
        return Exit::Success;
    }
    let given = if args.accept {
        Some(Choice::Accept)
    } else if args.reject {
        Some(Choice::Reject)
    } else {
        None
    };
    let can_ask = console.out.is_terminal && io::stdin().is_terminal();
    let mut exit = Exit::Success;
    let mut accepted = 0;
    let mut rejected = 0;
    let mut possible_owners = PossibleOwners::default();
    for (index, snapshot) in pending.iter().enumerate() {
        let choice = match given {
            Some(choice) => Ok(choice),
            None => choose(snapshot, (index, pending.len()), can_ask, console),
        };
        if given.is_none() {
            // The puzzle may have been edited while we waited for a key.
            possible_owners = PossibleOwners::default();
        }
        match choice {
            Ok(Choice::Accept) => match snapshot.accept(&mut possible_owners) {
                Ok(acceptance) => {
                    match acceptance {
                        Acceptance::Stored => accepted += 1,
                        Acceptance::NotNeeded => rejected += 1,
                        Acceptance::Stale | Acceptance::NoOwner => exit = exit.max(Exit::Failure),
                    }
                    console.out.line(&acceptance_line(snapshot, acceptance));
                }
                Err(error) => exit = console.error(&error),
            },
            Ok(Choice::Reject) => match snapshot.reject() {
                Ok(()) => {
                    rejected += 1;
                    console.out.line(&format!("rejected {}", visible(&snapshot.stored.name)));
                }
                Err(error) => exit = console.error(&error),
            },
            Ok(Choice::Skip | Choice::ShowAll) => {}
            Ok(Choice::Quit) => break,
            Ok(Choice::Interrupt) => return Exit::Interrupted,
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

fn renamed(snapshot: &Pending<'_>) -> String {
    snapshot
        .renamed_from()
        .map_or(String::new(), |old| format!(", renamed from {}", visible(&old.name)))
}

/// Shows the diff, and waits for a key if there is somebody to press one.
fn choose(
    snapshot: &Pending<'_>,
    (index, total): (usize, usize),
    can_ask: bool,
    console: &mut Console,
) -> Result<Choice, Diagnostic> {
    let diff = snapshot.diff()?;
    let mut look = console.out.look;
    let state = if snapshot.is_new() { "new" } else { "changed" };
    let title = format!(
        "{state} {} ({} of {total}){}",
        visible(&snapshot.stored.name),
        index + 1,
        renamed(snapshot).replacen(", ", "\n", 1)
    );
    loop {
        let shown = report::diff::within(report::diff::LINES_IN_A_REVIEW, &diff, look);
        console.out.print(&format!("\n{}\n\n{shown}\n", look.paint(paint::BOLD, &title)));
        if !can_ask {
            return Ok(Choice::Skip);
        }
        match ask(snapshot, console)? {
            Choice::ShowAll => look.full = true,
            choice => return Ok(choice),
        }
    }
}

fn ask(snapshot: &Pending<'_>, console: &mut Console) -> Result<Choice, Diagnostic> {
    let look = console.out.look;
    // The title may have scrolled away.
    console.out.line(&format!("  {}", look.paint(paint::BOLD, visible(&snapshot.stored.name))));
    let keys = [
        ("a", "accept", paint::GREEN),
        ("r", "reject", paint::RED),
        ("s", "skip", paint::YELLOW),
        ("f", "full diff", paint::MAGENTA),
        ("q", "quit", paint::CYAN),
    ];
    console.out.line(
        &keys
            .map(|(key, action, style)| format!("  [{}] {action}", look.paint(style.bold(), key)))
            .concat(),
    );
    loop {
        let key = Term::stdout()
            .read_key_raw()
            .map_err(|error| io_problem("read a key", &error).about(""))?;
        if let Some(choice) = choice_of(key) {
            return Ok(choice);
        }
    }
}

fn choice_of(key: Key) -> Option<Choice> {
    // With the keyboard in Korean mode, the same keys give these letters.
    match key {
        Key::Char('a' | 'A' | 'ㅁ') => Some(Choice::Accept),
        Key::Char('r' | 'R' | 'ㄱ') => Some(Choice::Reject),
        Key::Char('s' | 'S' | 'ㄴ') => Some(Choice::Skip),
        Key::Char('f' | 'F' | 'ㄹ') => Some(Choice::ShowAll),
        Key::Char('q' | 'Q' | 'ㅂ' | '\u{4}') | Key::Escape => Some(Choice::Quit),
        Key::CtrlC => Some(Choice::Interrupt),
        _ => None,
    }
}

fn prune(orphans: &[&SnapshotFile], only_names: bool, console: &mut Console) -> Exit {
    let mut exit = Exit::Success;
    for SnapshotFile { file, .. } in orphans {
        if only_names {
            console.out.line(&format!("would delete {}", visible(&file.name)));
            continue;
        }
        match files::remove(&file.path) {
            Ok(()) => console.out.line(&format!("deleted {}", visible(&file.name))),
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
    suite.check_filters()?;
    let mut names = HashSet::new();
    let mut puzzles = 0;
    for found in &suite.files {
        for item in suite.loader.load(found).items {
            puzzles += 1;
            if let Some(name) = item.snapshot_name {
                names.insert(files::display_name(&snapshot::name::path(&found.file.path, &name)));
            }
        }
    }
    if puzzles == 0 { Err(suite.nothing_to_run(false)) } else { Ok(Some(names)) }
}
