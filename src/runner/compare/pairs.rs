//! Which old puzzle became which new one.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, Hash, RandomState};

use super::{Version, facts};
use crate::model::Layout;
use crate::snapshot::layout::is_mostly;

/// Looking for similar maps compares each with each, so it is left out for more puzzles than this.
const MAX_COMPARED: usize = 1000;

struct Pairs<'a> {
    old: &'a [Version],
    new: &'a [Version],
    /// For each new puzzle, the index of the old one.
    origins: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

/// The new puzzles in order, each with its old version, and then the old ones that are gone.
pub fn pair<'a>(
    old: &'a [Version],
    new: &'a [Version],
) -> Vec<(Option<&'a Version>, Option<&'a Version>)> {
    let mut pairs =
        Pairs { old, new, origins: vec![None; new.len()], is_taken: vec![false; old.len()] };
    // A map's hash stands in for it, so that the maps need not be held.
    let hasher = RandomState::new();
    let content = |Version { puzzle, .. }: &Version| {
        (hasher.hash_one(puzzle.layout.build()), facts::statements(puzzle))
    };
    pairs.by_key(|version| (&version.file, &version.name));
    pairs.by_key(|version| (&version.name, content(version)));
    pairs.by_key(content);
    pairs.if_unique(|old, new| old.name == new.name && is_like(old, new));
    pairs.if_unique(is_like);
    let kept = new
        .iter()
        .zip(&pairs.origins)
        .map(|(new, origin)| (origin.map(|index| &old[index]), Some(new)));
    kept.chain(pairs.old_left().into_iter().map(|index| (Some(&old[index]), None))).collect()
}

fn is_like(old: &Version, new: &Version) -> bool {
    let [old, new] = [old, new].map(|version| &version.puzzle.layout);
    if (old.rules(), old.size()) != (new.rules(), new.size()) {
        return false;
    }
    let [old, new] = [old, new].map(Layout::build);
    is_mostly(old.positions().filter(|&pos| old.get(pos) == new.get(pos)).count(), old.area())
}

impl<'a> Pairs<'a> {
    fn old_left(&self) -> Vec<usize> {
        (0..self.old.len()).filter(|&index| !self.is_taken[index]).collect()
    }

    fn new_left(&self) -> Vec<usize> {
        (0..self.new.len()).filter(|&index| self.origins[index].is_none()).collect()
    }

    fn join(&mut self, old: usize, new: usize) {
        self.is_taken[old] = true;
        self.origins[new] = Some(old);
    }

    fn by_key<K: Hash + Eq>(&mut self, key: impl Fn(&'a Version) -> K) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for old in self.old_left() {
            waiting.entry(key(&self.old[old])).or_default().push_back(old);
        }
        for new in self.new_left() {
            if let Some(old) = waiting.get_mut(&key(&self.new[new])).and_then(VecDeque::pop_front) {
                self.join(old, new);
            }
        }
    }

    /// Pairs two that fit each other and no third.
    fn if_unique(&mut self, fit: fn(&Version, &Version) -> bool) {
        let olds = self.old_left();
        let news = self.new_left();
        if olds.len().min(news.len()) > MAX_COMPARED {
            return;
        }
        let all = olds.iter().flat_map(|&old| news.iter().map(move |&new| (old, new)));
        let fitting: Vec<_> =
            all.filter(|&(old, new)| fit(&self.old[old], &self.new[new])).collect();
        let mut old_counts = vec![0; self.old.len()];
        let mut new_counts = vec![0; self.new.len()];
        for &(old, new) in &fitting {
            old_counts[old] += 1;
            new_counts[new] += 1;
        }
        for (old, new) in fitting {
            if old_counts[old] == 1 && new_counts[new] == 1 {
                self.join(old, new);
            }
        }
    }
}
