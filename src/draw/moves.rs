use crate::grid::{Move, Pos};
use crate::search::Arrivals;

/// A route in words, such as "down 4, right 3, jump to (2, 3)". The middle is left out if it has
/// more than `limit` stretches.
pub fn moves(arrivals: &Arrivals<'_>, goal: Pos, limit: usize) -> Vec<String> {
    let mut stretches: Vec<(Move, u32, Pos)> = Vec::new();
    for leg in arrivals.route_back(goal) {
        match stretches.last_mut() {
            Some((by, length, _)) if *by == leg.by => *length += 1,
            _ => stretches.push((leg.by, 1, leg.to)),
        }
    }
    stretches.reverse();
    let words = |&(by, length, to): &(Move, u32, Pos)| match by {
        Move::Step(direction) => format!("{} {length}", direction.name()),
        Move::Jump => format!("jump to {to}"),
    };
    if stretches.len() <= limit {
        return stretches.iter().map(words).collect();
    }
    let first = &stretches[..limit / 2];
    let last = &stretches[stretches.len() - limit / 2..];
    first.iter().map(words).chain(["...".to_owned()]).chain(last.iter().map(words)).collect()
}
