//! cmd and PowerShell leave `*.puzzle` for the program to expand.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

/// On Windows, each path with `*` or `?` gives way to its matches. One without any stays, to get
/// its error.
pub fn expand(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut expanded = Vec::new();
    for path in paths {
        if cfg!(windows)
            && let Some(found) = matches(path)
        {
            expanded.extend(found);
        } else {
            expanded.push(path.clone());
        }
    }
    expanded
}

fn matches(path: &Path) -> Option<Vec<PathBuf>> {
    let text = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists())?;
    // Brackets are common in names, as in `[SWEA] 1953.java`.
    let pattern = Pattern::escape(text).replace("[*]", "*").replace("[?]", "?");
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let found: Vec<_> = glob::glob_with(&pattern, options).ok()?.flatten().collect();
    if found.is_empty() { None } else { Some(found) }
}
