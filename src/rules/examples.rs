//! A rule set's part of the example suite, which `puzzle init` writes.

pub struct ExampleFile {
    pub name: &'static str,
    pub text: &'static str,
    /// Their paths from the file's folder, and their texts.
    pub snapshots: &'static [(&'static str, &'static str)],
}

/// Includes files from a folder of `puzzles`.
macro_rules! examples {
    ($folder:literal: $($name:literal $([$($snapshot:literal),*])?,)*) => {
        &[$($crate::rules::ExampleFile {
            name: $name,
            text: include_str!(concat!("../../../puzzles/", $folder, "/", $name)),
            snapshots: &[$($((
                $snapshot,
                include_str!(concat!("../../../puzzles/", $folder, "/", $snapshot)),
            )),*)?],
        },)*]
    };
}
pub(super) use examples;
