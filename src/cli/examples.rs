//! The example suite, which `puzzle init` writes.

pub struct ExampleFile {
    /// The name of its rule set, which is also that of its folder.
    pub rules: &'static str,
    pub name: &'static str,
    pub text: &'static str,
    /// Their paths from the file's folder, and their texts.
    pub snapshots: &'static [(&'static str, &'static str)],
}

/// Includes a file from a folder of `puzzles`.
macro_rules! example {
    ($rules:literal, $name:literal $(, $snapshot:literal)*) => {
        ExampleFile {
            rules: $rules,
            name: $name,
            text: include_str!(concat!("../../puzzles/", $rules, "/", $name)),
            snapshots: &[$(($snapshot, include_str!(concat!("../../puzzles/", $rules, "/", $snapshot)))),*],
        }
    };
}

pub const EXAMPLES: &[ExampleFile] = &[
    example!("tunnel", "hours.puzzle", "snapshots/hours@counting-only-the-last-hour.snap"),
    example!("tunnel", "pipes.puzzle", "snapshots/pipes@a-pipe-open-on-one-side-only.snap"),
    example!("tunnel", "search.puzzle"),
    example!("tunnel", "several-cases.puzzle"),
    example!("tunnel", "varied.puzzle"),
    example!("tunnel", "x-large.puzzle"),
    example!("warp", "pads.puzzle", "snapshots/pads@walking-on-from-a-pad.snap"),
    example!("warp", "queue.puzzle"),
    example!("warp", "varied.puzzle"),
    example!("warp", "walls.puzzle", "snapshots/walls@never-stepping-up.snap"),
    example!("warp", "wide-front.puzzle"),
    example!("warp", "x-large.puzzle"),
];
