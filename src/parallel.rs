//! Work on several threads whose results still come in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on each index, and gives the results to `take` in order until it breaks.
/// Long work can watch the flag that it gets, which is set once its result is not wanted.
pub fn in_order<T: Send, B>(
    indexes: Range<usize>,
    jobs: usize,
    work: impl Fn(usize, &AtomicBool) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> Option<B> {
    let unwanted = AtomicBool::new(false);
    let next = AtomicUsize::new(indexes.start);
    let threads = if jobs > 1 && indexes.len() > 1 { jobs.min(indexes.len()) } else { 0 };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..threads {
            let (sender, work, next, unwanted, end) =
                (sender.clone(), &work, &next, &unwanted, indexes.end);
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                while !unwanted.load(Relaxed) {
                    let index = next.fetch_add(1, Relaxed);
                    if index >= end || sender.send((index, work(index, unwanted))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);

        let mut early = BTreeMap::new();
        let flow = indexes.clone().try_for_each(|index| {
            take(loop {
                if let Some(result) = early.remove(&index) {
                    break result;
                }
                match results.recv() {
                    Ok((index, result)) => early.insert(index, result),
                    // No thread is at work, so the work is ours.
                    Err(_) => break work(index, &unwanted),
                };
            })
        });
        unwanted.store(true, Relaxed);
        flow.break_value()
    })
}

/// Like [`in_order`], for many quick items: they go in chunks, since waking a thread for each
/// would cost more than the work.
pub fn each<I: Sync, T: Send, B>(
    items: &[I],
    jobs: usize,
    work: impl Fn(&I) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> Option<B> {
    let size = if jobs > 1 { (items.len() / jobs / 16).clamp(1, 128) } else { 1 };
    in_order(
        0..items.len().div_ceil(size),
        jobs,
        |chunk, unwanted| {
            let items = items[chunk * size..].iter().take(size);
            items.take_while(|_| !unwanted.load(Relaxed)).map(&work).collect::<Vec<_>>()
        },
        |results| results.into_iter().try_for_each(&mut take),
    )
}

pub fn map<I: Sync, T: Send>(items: &[I], jobs: usize, work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let mut results = Vec::with_capacity(items.len());
    each(items, jobs, work, |result| {
        results.push(result);
        ControlFlow::<()>::Continue(())
    });
    results
}
