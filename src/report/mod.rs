//! Outcomes as text: for people, and in the formats that CI reads.

#[cfg(feature = "cli")]
pub mod audit;
pub mod comparison;
mod diagnostic;
pub mod diff;
mod evidence;
#[cfg(feature = "cli")]
pub mod github;
mod handler;
#[cfg(feature = "cli")]
pub mod html;
pub mod human;
#[cfg(feature = "cli")]
pub mod hunt;
#[cfg(feature = "cli")]
pub mod json;
#[cfg(feature = "cli")]
pub mod junit;
pub mod markdown;
#[cfg(feature = "cli")]
pub mod solutions;

pub use diagnostic::{diagnostic, finding};

use crate::source::Counts;
use crate::source::text::{count, visible};

/// What every format says of the problems that it leaves out.
pub fn omitted(file: &str, Counts { errors, warnings }: Counts) -> Option<String> {
    let kinds = [(errors, "more error"), (warnings, "more warning")];
    let counts: Vec<_> = kinds
        .into_iter()
        .filter(|&(number, _)| number > 0)
        .map(|(number, noun)| count(number, noun))
        .collect();
    (!counts.is_empty())
        .then(|| format!("{} has {}, not shown", visible(file), counts.join(" and ")))
}

const INDENT: usize = 4;

pub fn indent(lines: impl IntoIterator<Item = String>) -> String {
    lines
        .into_iter()
        .map(
            |line| {
                if line.is_empty() { "\n".to_owned() } else { format!("{:INDENT$}{line}\n", "") }
            },
        )
        .collect()
}
