use super::first_word;
use crate::source::text::closest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Puzzle,
    Rules,
    Map,
    Start,
    Goal,
    Expect,
    Snapshot,
    Skip,
}

impl Keyword {
    pub const ALL: [Self; 8] = [
        Self::Puzzle,
        Self::Rules,
        Self::Map,
        Self::Start,
        Self::Goal,
        Self::Expect,
        Self::Snapshot,
        Self::Skip,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle",
            Self::Rules => "rules",
            Self::Map => "map",
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Expect => "expect",
            Self::Snapshot => "snapshot",
            Self::Skip => "skip",
        }
    }

    /// The keyword that an unknown word is a misspelling of.
    pub fn misspelled_as(word: &str) -> Option<Self> {
        closest(word, Self::ALL.map(Self::name)).and_then(Self::starting)
    }

    /// The keyword that an unknown word begins with, as in `expecttime`.
    pub fn joined_to(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|keyword| {
            let name = keyword.name();
            word.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name))
        })
    }

    /// The statement that a line with an unknown first word was most likely meant to be.
    pub(super) fn meant_by(line: &str) -> Option<Self> {
        let word = first_word(line);
        let map = line.ends_with('{').then_some(Self::Map);
        map.or_else(|| Self::misspelled_as(word)).or_else(|| Self::joined_to(word))
    }

    pub(super) fn starting(line: &str) -> Option<Self> {
        let word = first_word(line);
        Self::ALL.into_iter().find(|keyword| word.eq_ignore_ascii_case(keyword.name()))
    }
}
