//! Draws one case: a layout of open and blocked cells, then the cells that do something.

use fastrand::Rng;

use super::bounds::Bounds;
use crate::grid::{Answer, Cell, Direction, Kinds, Offset, Pos, Question};
use crate::hunt::inputs::sketch::Sketch;
use crate::judge::Case;
use crate::rules::judge::{Name, Topic, Value};
use crate::rules::{CellKind, Map, Rules};
use crate::search;

const TRIES_FOR_A_TRAIL: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Open,
    /// With the share that is blocked.
    Scattered(f32),
    Maze,
    Loops,
    Snake,
    Checkered,
    WideFront,
    /// Blocked but for where a few random moves land, so that each of them is needed.
    Trail,
}

/// How much else a case gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Extras {
    /// Only what it needs, with its ends in the corners and few uses.
    Least,
    /// The same from the middle.
    FromTheMiddle,
    Random,
    /// Every kind of cell, and the highest numbers.
    Most,
}

#[derive(Clone, Copy)]
pub struct Recipe {
    pub size: (usize, usize),
    pub layout: Layout,
    pub extras: Extras,
}

pub fn any_layout(rng: &mut Rng) -> Layout {
    match rng.usize(..16) {
        0 => Layout::Open,
        1 => Layout::Maze,
        2 | 3 => Layout::Loops,
        4 => Layout::Snake,
        5 => Layout::Scattered([0.8, 1.0][rng.usize(..2)]),
        _ => Layout::Scattered(0.1 + 0.55 * rng.f32()),
    }
}

/// The case may still break a limit.
pub fn draw(rules: &Rules, bounds: &Bounds, rng: &mut Rng, recipe: Recipe) -> Case {
    let Recipe { size: (rows, cols), extras, .. } = recipe;
    // A border would cut the turns of a layout off, so that is drawn inside it.
    let border = usize::from(bounds.has_border && rows.min(cols) > 2);
    let inner =
        sketch(rules, rng, Recipe { size: (rows - 2 * border, cols - 2 * border), ..recipe });
    let (first, last) = (Pos::new(border, border), Pos::new(rows - 1 - border, cols - 1 - border));
    let sketch = Sketch::from_fn(rows, cols, |Pos { row, col }| {
        (first.row..=last.row).contains(&row)
            && (first.col..=last.col).contains(&col)
            && inner.is_open(Pos::new(row - border, col - border))
    });
    let (open, blocked) = ground(rules, bounds, rng, extras);
    let mut cells: Vec<Cell> = Vec::with_capacity(rows * cols);
    for pos in (0..rows).flat_map(|row| (0..cols).map(move |col| Pos::new(row, col))) {
        let choices = if sketch.is_open(pos) { &open } else { &blocked };
        cells.push(choices[rng.usize(..choices.len())]);
    }
    let (start, goal) = match extras {
        _ if recipe.layout == Layout::Trail => (first, last),
        Extras::Random => (somewhere(rng, rows, cols), somewhere(rng, rows, cols)),
        Extras::FromTheMiddle => (Pos::new(rows / 2, cols / 2), last),
        Extras::Least | Extras::Most => (first, last),
    };
    let is_rich = rng.u8(..4) > 0 || extras == Extras::Most;
    for cell in special_cells(rules, bounds, rng, extras) {
        let end = match rules.cells[cell].kind {
            CellKind::Start => Some(start),
            CellKind::Goal => Some(goal),
            _ => None,
        };
        let mut count = amount(rng, rules.cells[cell].kind, extras, rows * cols, is_rich);
        for (_, allowed) in
            bounds.counts.iter().filter(|(kinds, _)| *kinds == Kinds::from_iter([cell]))
        {
            count = count.max(*allowed.start()).min(*allowed.end()).min(rows * cols);
        }
        for pos in
            end.into_iter().chain(std::iter::repeat_with(|| somewhere(rng, rows, cols))).take(count)
        {
            cells[pos.row * cols + pos.col] = cell;
        }
    }
    let mut case =
        Case::new(Map::from_fn(rules, rows, cols, |pos| cells[pos.row * cols + pos.col]));
    if rules.states(Name::StartRow) {
        case.start = start;
    }
    if rules.states(Name::GoalRow) {
        case.goal = goal;
    }
    for (name, allowed) in bounds.numbers.iter().enumerate() {
        let (least, most) = (*allowed.start(), *allowed.end());
        case.numbers[name] = match (extras, rng.usize(..8)) {
            (Extras::Least | Extras::FromTheMiddle, _) if name < rules.use_names() => least,
            (_, 0..6) if recipe.layout == Layout::Trail => most,
            (Extras::Random, 0..3) => least,
            (Extras::Random, 3..6) => rng.u32(least..=most.min(least.saturating_add(3))),
            (Extras::Random, 6) => rng.u32(least..=most.min(least.saturating_add(1000))),
            _ => most,
        };
    }
    case
}

/// Tries a few times for one that leads from corner to corner.
fn trail(rules: &Rules, rng: &mut Rng, rows: usize, cols: usize) -> Sketch {
    let mut ways: Vec<_> = rules.moves.iter().flat_map(|rule| rule.ways.clone()).collect();
    let corner = Pos::new(rows - 1, cols - 1);
    let mut open = Vec::new();
    for _ in 0..TRIES_FOR_A_TRAIL {
        open = vec![Pos::default()];
        // Where earlier cells lead. To land there would leave a short cut.
        let mut passed = Vec::new();
        while open[open.len() - 1] != corner {
            let here = open[open.len() - 1];
            rng.shuffle(&mut ways);
            let ahead: Vec<_> = ways.iter().filter_map(|&way| moved(here, way, corner)).collect();
            let Some(&next) = ahead.iter().find(|to| !passed.contains(*to) && !open.contains(to))
            else {
                break;
            };
            passed.extend(ahead);
            open.push(next);
        }
        if open.contains(&corner) {
            break;
        }
    }
    Sketch::from_fn(rows, cols, |pos| open.contains(&pos))
}

fn moved(from: Pos, (down, right): Offset, corner: Pos) -> Option<Pos> {
    let to = Pos::new(from.row.checked_add_signed(down)?, from.col.checked_add_signed(right)?);
    if to.row <= corner.row && to.col <= corner.col { Some(to) } else { None }
}

fn sketch(rules: &Rules, rng: &mut Rng, recipe: Recipe) -> Sketch {
    let (rows, cols) = recipe.size;
    match recipe.layout {
        Layout::Trail => trail(rules, rng, rows, cols),
        Layout::Scattered(blocked) => Sketch::scattered(rng, rows, cols, blocked),
        Layout::Maze => Sketch::maze(rng, rows, cols),
        Layout::Loops => Sketch::loops(rng, rows, cols),
        Layout::Snake => Sketch::snake(rows, cols, rng.bool()),
        Layout::Checkered => Sketch::from_fn(rows, cols, |pos| (pos.row + pos.col) % 2 == 0),
        Layout::WideFront if rows.min(cols) > 16 => {
            Sketch::wide_front(rng, rows, cols, Direction::Down)
        }
        Layout::Open | Layout::WideFront => Sketch::from_fn(rows, cols, |_| true),
    }
}

/// The cells for the open parts of a layout, and those for the blocked parts.
fn ground(rules: &Rules, bounds: &Bounds, rng: &mut Rng, extras: Extras) -> (Vec<Cell>, Vec<Cell>) {
    let cells = &rules.cells;
    let plenty = |kind| -> Vec<Cell> {
        cells.of_kind(kind).iter().filter(|&cell| is_plentiful(rules, bounds, cell)).collect()
    };
    let mut floors = plenty(CellKind::Floor);
    if floors.is_empty() {
        floors.extend(cells.all().filter(|&cell| rules.sends(cell)).take(1));
    }
    floors.sort_by_key(|&cell| cells[cell].takes);
    let (cheapest, dearest) =
        (floors.first().copied().unwrap_or(0), floors.last().copied().unwrap_or(0));
    let mut blocked = plenty(CellKind::Wall);
    if blocked.is_empty() {
        blocked = plenty(CellKind::Door);
    }
    let has_walls = !blocked.is_empty();
    if !has_walls {
        blocked.push(dearest);
    }
    let open = match (extras, rng.usize(..if has_walls { 6 } else { 3 })) {
        (Extras::Least, _) if has_walls => vec![dearest],
        (Extras::Least | Extras::FromTheMiddle, _) | (_, 0) => vec![cheapest],
        (_, 1) => vec![cheapest, floors.get(1).copied().unwrap_or(cheapest)],
        _ => floors,
    };
    (if open.is_empty() { vec![0] } else { open }, blocked)
}

fn is_plentiful(rules: &Rules, bounds: &Bounds, cell: Cell) -> bool {
    rules.sends(cell)
        && bounds.counts.iter().all(|(kinds, allowed)| !kinds.has(cell) || *allowed.end() > 20)
}

/// The cells to scatter, the ends last. A small map has room for only a few kinds of key or pad.
fn special_cells(rules: &Rules, bounds: &Bounds, rng: &mut Rng, extras: Extras) -> Vec<Cell> {
    let cells = &rules.cells;
    let mut chosen = Vec::new();
    for kind in [CellKind::Pad, CellKind::Key] {
        let mut all: Vec<_> = cells.of_kind(kind).iter().collect();
        rng.shuffle(&mut all);
        let most = if extras == Extras::Most || rng.u8(..8) == 0 { 26 } else { rng.usize(1..=3) };
        chosen.extend(all.into_iter().take(if kind == CellKind::Key { most.min(8) } else { most }));
    }
    let has_walls = cells.has(CellKind::Wall);
    for cell in cells.all() {
        let is_wanted = match cells[cell].kind {
            CellKind::Door => {
                has_walls
                    && (cells[cell].key.is_some_and(|key| chosen.contains(&key))
                        || rng.u8(..8) == 0)
            }
            CellKind::Floor | CellKind::Wall => !is_plentiful(rules, bounds, cell),
            CellKind::Fire => true,
            _ => false,
        };
        if is_wanted {
            chosen.push(cell);
        }
    }
    chosen.extend(
        [CellKind::Goal, CellKind::Start].into_iter().flat_map(|kind| cells.of_kind(kind).iter()),
    );
    chosen.retain(|&cell| rules.sends(cell));
    chosen
}

fn amount(rng: &mut Rng, kind: CellKind, extras: Extras, area: usize, is_rich: bool) -> usize {
    let is_end = matches!(kind, CellKind::Start | CellKind::Goal);
    let least = if kind == CellKind::Pad { 2 } else { 1 };
    match (extras, rng.usize(..16)) {
        (Extras::Least | Extras::FromTheMiddle, _) => usize::from(is_end),
        (Extras::Most, _) if is_end || kind == CellKind::Fire => 1,
        (Extras::Most, _) => least + area / 200,
        _ if !is_rich => usize::from(is_end),
        (_, 0) => least - 1,
        (_, 1..9) => least,
        (_, 9..14) => least + rng.usize(1..=2),
        _ => rng.usize(least..=least + area / 4),
    }
}

/// Often on an edge.
fn somewhere(rng: &mut Rng, rows: usize, cols: usize) -> Pos {
    let [row, col] = [rows, cols].map(|length| match rng.usize(..12) {
        0 => 0,
        1 => length - 1,
        _ => rng.usize(..length),
    });
    Pos::new(row, col)
}

/// Moves a time limit to where it decides the answer, or just misses that.
pub fn aim_time_limits(bounds: &Bounds, rng: &mut Rng, case: &mut Case) {
    let rules = case.map.rules().clone();
    for asked in &rules.judge().questions {
        let Some(Value::Of(Name::Own(name))) = asked.within else { continue };
        let query = case.as_ref().query(asked, rules.defaults);
        let time = match (asked.topic, query.question.goal()) {
            (Topic::Time, Some(goal)) => {
                search::answer(&case.map, query.walk.asking(Question::time_to(goal)))
            }
            _ => Answer::Number(rng.u32(1..8)),
        };
        if let (Answer::Number(time), true) = (time, name >= rules.use_names() && rng.u8(..4) > 0) {
            let allowed = &bounds.numbers[name];
            case.numbers[name] =
                time.saturating_add_signed(rng.i32(-1..=1)).clamp(*allowed.start(), *allowed.end());
        }
    }
}
