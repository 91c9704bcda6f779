//! Both solvers against a slow search that shares no code with them, on seeded random maps.

use std::collections::HashMap;

use fastrand::Rng;
use pathfinding::prelude::dijkstra_reach;

use crate::catalogue;
use crate::grid::{Answer, Move, Pos, Question};
use crate::interpret;
use crate::rules::{Map, Options, Pads, Query};
use crate::search::Arrivals;

/// A cell, and whether the traveller came to it by a step.
type State = (Pos, bool);

/// Every move from a state, with its cost, written straight from the rules.
fn moves(map: &Map, options: Options, (here, stepped): State) -> Vec<(State, u32)> {
    const OPENINGS: [&str; 8] = ["", "UDLR", "UD", "LR", "UR", "DR", "DL", "UL"];
    let is_tunnel = map.rules().name() == "tunnel";
    let is_pad = !is_tunnel && map.get(here) >= 2;
    let is_partner = |pos: &Pos| *pos != here && map.get(*pos) == map.get(here);
    let partners: Vec<Pos> =
        if is_pad { map.positions().filter(is_partner).collect() } else { Vec::new() };
    let forced = options.pads == Pads::Forced && !partners.is_empty();
    let mut moves = Vec::new();
    if !forced || stepped {
        moves.extend(partners.iter().map(|&pad| ((pad, false), options.cost)));
    }
    for (rows, cols, out, back) in
        [(-1, 0, 'U', 'D'), (1, 0, 'D', 'U'), (0, -1, 'L', 'R'), (0, 1, 'R', 'L')]
    {
        let there =
            Pos::new(here.row.wrapping_add_signed(rows), here.col.wrapping_add_signed(cols));
        let opens = |pos, side| OPENINGS[usize::from(map.get(pos))].contains(side);
        let passes =
            || if is_tunnel { opens(here, out) && opens(there, back) } else { map.get(there) != 1 };
        if map.contains(there) && passes() && !(forced && stepped) {
            moves.push(((there, true), 1));
        }
    }
    moves
}

/// Each cell's time, by a library's search over the states.
fn slow_times(map: &Map, start: Pos, options: Options) -> HashMap<Pos, u32> {
    let mut times = HashMap::new();
    for state in dijkstra_reach(&(start, false), |&state| moves(map, options, state)) {
        times.entry(state.node.0).or_insert(options.clock + state.total_cost);
    }
    times
}

/// One map in eight is large enough for several bands of strips and for more than 64 columns.
fn random_case(seed: u64) -> (Map, Pos, Options) {
    let mut rng = Rng::with_seed(seed);
    let is_tunnel = rng.usize(..2) == 0;
    let rules = &if is_tunnel { catalogue::tunnel() } else { catalogue::warp() };
    let is_large = seed.is_multiple_of(8);
    let rows = rng.usize(1..if is_large { 70 } else { 7 });
    let cols = rng.usize(1..if is_large { 70 } else { 7 });
    let walls = rng.f32() * 0.5;
    let pads = rng.f32().powi(2) * if is_large { 0.02 } else { 1.0 };
    let start = Pos::new(rng.usize(..rows), rng.usize(..cols));
    let map = Map::from_fn(rules, rows, cols, |pos| match is_tunnel {
        _ if pos != start && rng.f32() < walls => u8::from(!is_tunnel),
        true => rng.u8(..12).saturating_sub(4).max(1),
        false if rng.f32() < pads => [2, 2, 3, 9, 35][rng.usize(..5)],
        false => 0,
    });
    let cost = [0, 1, 1, 2, 7, 1000][rng.usize(..6)];
    (map, start, Options { pads: Pads::ALL[rng.usize(..2)], cost, clock: rng.u32(..2) })
}

#[test]
fn times_and_answers_match_a_slow_search() {
    for seed in 0..2400 {
        let (map, from, options) = random_case(seed);
        let slow = slow_times(&map, from, options);
        let time = |pos| slow.get(&pos).copied();
        let arrivals = Arrivals::new(&map, from, options);
        let mut expected = Vec::new();
        for to in map.positions() {
            assert_eq!(arrivals.time(to), time(to), "seed {seed}, {to}");
            if map.index(to).is_multiple_of(1 + map.area() / 40) {
                expected.push((Question::Time { to }, Answer::of_time(time(to))));
            }
        }
        for within in (0..9).chain([20, 31, 32, 33, 1002, u32::MAX]).map(Some).chain([None]) {
            let count = map
                .positions()
                .filter_map(time)
                .filter(|&time| time <= within.unwrap_or(time))
                .count();
            expected.push((Question::Reachable { within }, Answer::Number(count as u32)));
        }
        let queries: Vec<_> =
            expected.iter().map(|&(question, _)| Query { from, options, question }).collect();
        let together = interpret::answers(&map, &queries);
        for ((query, together), (_, answer)) in queries.iter().zip(together).zip(expected) {
            assert_eq!(together, answer, "seed {seed}, {query:?}");
            // Alone, a search stops early.
            assert_eq!(interpret::answer(&map, *query), answer, "seed {seed}, {query:?}");
        }
    }
}

#[test]
fn a_search_leaves_nothing_behind_for_the_next_one() {
    for seed in 0..800 {
        let (map, start, options) = random_case(seed);
        let mut rng = Rng::with_seed(seed);
        let places: Vec<_> = map.positions().filter(|&pos| !map.is_wall(pos)).collect();
        let query = |_| {
            let question = match rng.u8(..8) {
                0 => Question::Time { to: start },
                _ => Question::Reachable { within: Some(rng.u32(1..6)) },
            };
            let options = Options { pads: Pads::ALL[rng.usize(..2)], ..options };
            Query { from: places[rng.usize(..places.len())], options, question }
        };
        let queries: Vec<_> = (0..100).map(query).collect();
        let alone: Vec<_> = queries.iter().map(|&query| interpret::answer(&map, query)).collect();
        assert_eq!(interpret::answers(&map, &queries), alone, "seed {seed}");
    }
}

#[test]
fn a_jump_that_lands_during_a_long_corridor_is_not_late() {
    // A corridor winds down from the start, and the pad beside the start leads to its far end.
    let map = Map::from_fn(&catalogue::warp(), 41, 9, |pos| match (pos.row, pos.col) {
        (0, 0) | (40, 8) => 2,
        (row, col) if row % 2 == 1 => u8::from(col != [8, 0][row / 2 % 2]),
        _ => 0,
    });
    for (pads, cost) in
        Pads::ALL.into_iter().flat_map(|pads| (0..220).map(move |cost| (pads, cost)))
    {
        let (start, options) = (Pos::new(0, 1), Options { pads, cost, clock: 1 });
        let slow = slow_times(&map, start, options);
        let arrivals = Arrivals::new(&map, start, options);
        assert!(
            map.positions().all(|pos| arrivals.time(pos) == slow.get(&pos).copied()),
            "{options:?}"
        );
    }
}

#[test]
fn every_route_replays_under_the_rules() {
    let mut jumps = 0;
    for seed in 0..2400 {
        let (map, start, options) = random_case(seed);
        let arrivals = Arrivals::new(&map, start, options);
        let goals = map.positions().step_by(1 + map.area() / 40);
        for goal in goals.filter(|&goal| arrivals.time(goal).is_some()) {
            let legs: Vec<_> = arrivals.route_back(goal).collect();
            let mut state = (start, false);
            let mut time = options.clock;
            let mut just_jumped = false;
            for leg in legs.iter().rev() {
                let is_jump = leg.by == Move::Jump;
                assert!(leg.from == state.0 && !(is_jump && just_jumped), "seed {seed}, {goal}");
                if let Move::Step(direction) = leg.by {
                    assert_eq!(map.neighbour(map.index(leg.from), direction), map.index(leg.to));
                }
                let legal = moves(&map, options, state)
                    .into_iter()
                    .find(|(next, _)| *next == (leg.to, !is_jump));
                let (next, cost) =
                    legal.unwrap_or_else(|| panic!("seed {seed}: {leg:?} is illegal"));
                state = next;
                time += cost;
                just_jumped = is_jump;
                jumps += usize::from(is_jump);
            }
            assert_eq!((state.0, Some(time)), (goal, arrivals.time(goal)), "seed {seed}");
        }
    }
    assert!(jumps > 1000, "only {jumps} jumps were replayed");
}

#[test]
fn a_route_prefers_the_cell_above_and_then_the_first_pad() {
    let from = |map: &Map, options, goal| -> Vec<_> {
        Arrivals::new(map, Pos::default(), options)
            .route_back(goal)
            .map(|leg| (leg.from.row, leg.from.col))
            .collect()
    };
    let open = Map::from_fn(&catalogue::warp(), 2, 2, |_| 0);
    assert_eq!(from(&open, Options::default(), Pos::new(1, 1)), [(0, 1), (0, 0)]);
    let pads = Map::from_fn(&catalogue::warp(), 3, 3, |pos| {
        [[0, 2, 1], [2, 1, 1], [1, 1, 2]][pos.row][pos.col]
    });
    assert_eq!(from(&pads, Options::default(), Pos::new(2, 2)), [(0, 1), (0, 0)]);
}
