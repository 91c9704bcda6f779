//! `puzzle test --watch`.
//!
//! An event only prompts a look at the files' sizes and times. That way reading them, writing a
//! report and an editor's temporary files start no run, and moving a folder does.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use notify::{Event, EventKind, RecursiveMode, Watcher};

use super::console::Console;
use super::{Exit, Outcome, interrupt};
use crate::files::{self, folder_of, is_puzzle_name};
use crate::snapshot::name::FOLDER;
use crate::source::{Code, Diagnostic, Problem};

/// An editor saves in several steps.
const QUIET: Duration = Duration::from_millis(80);
const LONGEST_WAIT: Duration = Duration::from_millis(500);

pub fn run(
    paths: &[PathBuf],
    console: &mut Console,
    mut test: impl FnMut(&mut Console) -> Exit,
) -> Outcome {
    let (sender, events) = mpsc::channel();
    let on_event = move |event: notify::Result<Event>| {
        if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
            let _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event)
        .map_err(|error| cannot_watch(Path::new("."), &error))?;
    // A named file is watched through its folder, since editors replace files.
    for path in paths {
        let watched =
            path.metadata().map_err(notify::Error::io).and_then(|metadata| {
                match metadata.is_dir() {
                    true => watcher.watch(path, RecursiveMode::Recursive),
                    false => watcher.watch(folder_of(path), RecursiveMode::NonRecursive),
                }
            });
        watched.map_err(|error| cannot_watch(path, &error))?;
    }
    let beside_files =
        paths.iter().filter(|path| !path.is_dir()).map(|file| file.with_file_name(FOLDER));
    let snapshot_folders: Vec<PathBuf> = beside_files.collect();
    let snapshot_places = [paths, &snapshot_folders].concat();
    let is_snapshot =
        |name: &OsStr| Path::new(name).extension().is_some_and(|extension| extension == "snap");

    loop {
        let puzzles = state(paths, is_puzzle_name);
        if console.out.is_terminal {
            console.out.flush();
            let _ = console::Term::stdout().clear_screen();
        }
        if test(console) == Exit::Interrupted {
            return Ok(Exit::Interrupted);
        }
        // Taken after the run, which may itself have stored some.
        let snapshots = state(&snapshot_places, is_snapshot);
        let links = puzzles
            .iter()
            .filter(|(path, _)| path.is_symlink())
            .filter_map(|(path, _)| path.canonicalize().ok());
        let elsewhere: Vec<PathBuf> = links
            .map(|target| folder_of(&target).to_owned())
            .chain(snapshot_folders.clone())
            .collect();
        console.note("\nwatching for changes; Ctrl-C stops\n");
        loop {
            // These may not exist yet, or any more.
            elsewhere
                .iter()
                .filter(|folder| !is_inside(folder, paths))
                .for_each(|folder| drop(watcher.watch(folder, RecursiveMode::NonRecursive)));
            if state(paths, is_puzzle_name) != puzzles
                || state(&snapshot_places, is_snapshot) != snapshots
            {
                break;
            }
            if console.out.is_closed() || !wait(&events) {
                return Ok(if interrupt::has_come() { Exit::Interrupted } else { Exit::Error });
            }
        }
    }
}

fn is_inside(folder: &Path, paths: &[PathBuf]) -> bool {
    let real = |path: &Path| path.canonicalize().ok();
    real(folder).is_some_and(|folder| {
        paths.iter().filter_map(|path| real(path)).any(|path| folder.starts_with(path))
    })
}

/// Waits for a burst of events to end. Returns `false` on Ctrl-C.
fn wait(events: &Receiver<()>) -> bool {
    while events.recv_timeout(QUIET).is_err() {
        if interrupt::has_come() {
            return false;
        }
    }
    let started = Instant::now();
    while events.recv_timeout(QUIET).is_ok() && started.elapsed() < LONGEST_WAIT {}
    true
}

type Stamp = Option<(u64, SystemTime)>;

fn state(paths: &[PathBuf], wanted: fn(&OsStr) -> bool) -> Vec<(PathBuf, Stamp)> {
    let stamp = |path: &Path| {
        path.metadata().ok().and_then(|metadata| Some((metadata.len(), metadata.modified().ok()?)))
    };
    let files = files::walk(paths, wanted).into_iter().filter(|found| found.fault.is_none());
    files.map(|found| (found.file.path.clone(), stamp(&found.file.path))).collect()
}

fn cannot_watch(path: &Path, error: &notify::Error) -> Diagnostic {
    let problem = Problem::error(Code::Io, format!("cannot watch this path: {error}"));
    problem.help("check the path, or name a smaller folder").about(&files::display_name(path))
}
