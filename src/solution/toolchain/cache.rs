//! Finished builds, in the user's cache folder.
//!
//! A build's folder is named for all that went into it, and appears by one rename. So it never
//! changes, and two runs at once cannot collide. Which other files go into it (headers) is known
//! only after a build, so a list of them is kept under the name of the rest.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use tempfile::TempDir;

use crate::files::{self, Existing, io_problem};
use crate::solution::process::Halt;

/// A build that has not been used for so long is removed.
const MAX_AGE: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// Written last in a build's folder, and touched at each use.
const USED: &str = "used";

pub struct Build {
    pub folder: PathBuf,
    /// The other files that went into it.
    pub inputs: Vec<PathBuf>,
    pub was_cached: bool,
    /// Holds a build that could not be kept.
    _temporary: Option<TempDir>,
}

/// What tells one version of a tool from another, without running it.
pub fn identity(tool: &Path) -> impl Hash + use<> {
    let stamp = tool.metadata().ok().map(|data| (data.len(), data.modified().ok()));
    (tool.canonicalize().ok(), stamp)
}

/// `build` fills a folder, and returns the other files that it read or looked for.
pub fn cached(
    key: impl Hash,
    build: impl FnOnce(&Path) -> Result<Vec<PathBuf>, Halt>,
) -> Result<Build, Halt> {
    let key = name_of((env!("CARGO_PKG_VERSION"), key));
    let root = root();
    if let Some(found) = root.as_deref().and_then(|root| find(root, &key)) {
        return Ok(found);
    }
    let builder = tempfile::Builder::new().prefix("puzzle-build-").clone();
    let in_cache = root.as_deref().and_then(|root| builder.tempdir_in(root).ok());
    let temporary = in_cache.map_or_else(|| builder.tempdir(), Ok);
    let temporary = temporary.map_err(|error| io_problem("make a folder for the build", &error))?;
    let started = SystemTime::now();
    let inputs = build(temporary.path())?;
    let kept = root.and_then(|root| {
        remove_old(&root);
        keep(&root, &key, temporary.path(), &inputs, started)
    });
    let folder = kept.unwrap_or_else(|| temporary.path().to_owned());
    Ok(Build { folder, inputs, was_cached: false, _temporary: Some(temporary) })
}

fn root() -> Option<PathBuf> {
    let root = etcetera::choose_base_strategy().ok()?.cache_dir().join("puzzle").join("builds");
    fs::create_dir_all(&root).ok().map(|()| root)
}

fn name_of(content: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn folder_for(root: &Path, key: &str, inputs: &[PathBuf]) -> PathBuf {
    let contents: Vec<_> = inputs.iter().map(|path| (path, files::read(path).ok())).collect();
    root.join(name_of((key, contents)))
}

fn list_path(root: &Path, key: &str) -> PathBuf {
    root.join(key).with_extension("json")
}

fn find(root: &Path, key: &str) -> Option<Build> {
    let inputs: Vec<PathBuf> =
        serde_json::from_slice(&fs::read(list_path(root, key)).ok()?).ok()?;
    let folder = folder_for(root, key, &inputs);
    File::options()
        .write(true)
        .open(folder.join(USED))
        .ok()?
        .set_modified(SystemTime::now())
        .ok()?;
    Some(Build { folder, inputs, was_cached: true, _temporary: None })
}

fn keep(
    root: &Path,
    key: &str,
    built: &Path,
    inputs: &[PathBuf],
    started: SystemTime,
) -> Option<PathBuf> {
    let folder = folder_for(root, key, inputs);
    // If a header was saved during the build, we do not know which version went in.
    if inputs.iter().filter_map(|path| modified(path)).any(|time| time >= started) {
        return None;
    }
    fs::write(built.join(USED), "").ok()?;
    // This fails if another run has just made the same build, which is as good.
    let _ = fs::rename(built, &folder);
    let _ =
        files::write(&list_path(root, key), &serde_json::to_vec(inputs).ok()?, Existing::Replace);
    (!built.exists()).then_some(folder)
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn remove_old(root: &Path) {
    for path in root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        let used = modified(&path.join(USED)).or_else(|| modified(&path));
        if used.and_then(|time| time.elapsed().ok()).is_some_and(|age| age > MAX_AGE) {
            let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
        }
    }
}
