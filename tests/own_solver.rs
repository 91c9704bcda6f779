//! The example suite's warp puzzles, put to a solution in Rust.

use std::collections::VecDeque;

fn main() -> std::process::ExitCode {
    puzzlerun::Harness::new("puzzles").solver("warp with pads optional", solve).run()
}

fn solve(input: &str) -> String {
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let side = numbers.next().unwrap();
    let cells: Vec<usize> = numbers.collect();
    let mut times = vec![-1; cells.len()];
    let mut queue = VecDeque::from([0]);
    times[0] = 1;
    while let Some(here) = queue.pop_front() {
        for there in 0..cells.len() {
            let distance =
                (here / side).abs_diff(there / side) + (here % side).abs_diff(there % side);
            let is_jump = cells[here] >= 2 && cells[there] == cells[here];
            if times[there] < 0 && cells[there] != 1 && (distance == 1 || is_jump) {
                times[there] = times[here] + 1;
                queue.push_back(there);
            }
        }
    }
    times[cells.len() - 1].to_string()
}
