//! `.puzzle` text made from other text, or from a judge's cases.

mod compose;
mod format;

pub use compose::Composer;
pub use format::format;

use crate::grid::Answer;
use crate::source::Span;

/// The text with these answers written over the old ones, which must come in order.
pub fn bless(text: &str, answers: &[(Span, Answer)]) -> String {
    let mut blessed = String::with_capacity(text.len());
    let mut copied = 0;
    for (span, answer) in answers {
        blessed += &text[copied..span.start];
        blessed += &answer.to_string();
        copied = span.end;
    }
    blessed + &text[copied..]
}
