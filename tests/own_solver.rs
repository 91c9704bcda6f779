//! The example suite's warp puzzles, put to a solution in Rust.

use std::collections::VecDeque;

fn main() -> std::process::ExitCode {
    puzzlerun::Harness::new("puzzles").solver("warp with pads optional", solve).run()
}

fn solve(input: &str) -> String {
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let side = numbers.next().unwrap();
    let cells: Vec<usize> = numbers.collect();
    let mut pads = vec![Vec::new(); 10];
    (0..cells.len()).filter(|&at| cells[at] >= 2).for_each(|at| pads[cells[at]].push(at));
    let mut times = vec![-1; cells.len()];
    let mut queue = VecDeque::from([0]);
    times[0] = 1;
    while let Some(here) = queue.pop_front() {
        let col = here % side;
        let steps = [
            here.checked_sub(side),
            Some(here + side).filter(|&below| below < cells.len()),
            (col > 0).then(|| here - 1),
            (col + 1 < side).then_some(here + 1),
        ];
        let partners = std::mem::take(&mut pads[cells[here]]);
        for there in steps.into_iter().flatten().chain(partners) {
            if times[there] < 0 && cells[there] != 1 {
                times[there] = times[here] + 1;
                queue.push_back(there);
            }
        }
    }
    times[cells.len() - 1].to_string()
}
