//! The variables that a program inherits. A judge has none of the user's, so they must not change
//! a verdict.

use std::env;
use std::process::Command;

/// Systems and version managers need these to start a program. A `*` stands for any ending.
const NEEDED: [&str; 22] = [
    "PATH",
    "HOME",
    "TMPDIR",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "PYTHONHOME",
    "PYTHONUSERBASE",
    "APPDATA",
    "COMSPEC",
    "LOCALAPPDATA",
    "PATHEXT",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "TEMP",
    "TMP",
    "USERPROFILE",
    "WINDIR",
    "WINE*",
    "ASDF_*",
    "MISE_*",
    "NODENV_*",
    "VOLTA_*",
];

/// These change what a runtime or a compiler does.
const MEDDLING: [&str; 21] = [
    "FORCE_COLOR",
    "CLICOLOR_FORCE",
    "JAVA_TOOL_OPTIONS",
    "_JAVA_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "JDK_JAVAC_OPTIONS",
    "NODE_OPTIONS",
    "NODE_DEBUG",
    "PYTHON_COLORS",
    "PYTHONDEVMODE",
    "PYTHONINSPECT",
    "PYTHONOPTIMIZE",
    "PYTHONSAFEPATH",
    "PYTHONTRACEMALLOC",
    "PYTHONUNBUFFERED",
    "PYTHONVERBOSE",
    "PYTHONWARNINGS",
    "RUST_MIN_STACK",
    "MALLOC_*",
    "DEPENDENCIES_OUTPUT",
    "SUNPRO_DEPENDENCIES",
];

#[derive(Clone, Copy, Default)]
pub enum Inherits {
    /// For a command or a compiler, whose needs we do not know.
    #[default]
    AllButMeddling,
    /// For a program that we have built.
    OnlyNeeded,
}

impl Inherits {
    pub fn apply(self, command: &mut Command) {
        for (name, _) in env::vars_os() {
            let upper = name.to_string_lossy().to_ascii_uppercase();
            let is_kept = match self {
                Self::AllButMeddling => !is_among(&upper, &MEDDLING),
                Self::OnlyNeeded => is_among(&upper, &NEEDED),
            };
            if !is_kept {
                command.env_remove(name);
            }
        }
    }
}

fn is_among(name: &str, patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| match pattern.strip_suffix('*') {
        Some(prefix) => name.starts_with(prefix),
        None => name == *pattern,
    })
}
