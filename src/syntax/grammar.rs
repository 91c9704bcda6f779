use pest::iterators::Pair;

use crate::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/puzzle.pest"]
pub struct Grammar;

/// A pair's place in the file. `offset` is where the text that was parsed starts.
pub fn span_of(pair: &Pair<'_, Rule>, offset: usize) -> Span {
    let span = pair.as_span();
    Span::new(offset + span.start(), offset + span.end())
}
