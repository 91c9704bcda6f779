//! Work on several threads whose results still come in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// How far the threads may get ahead of a slow item. Their results wait in memory meanwhile.
const MAX_LEAD: usize = 1024;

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
    let [next, awaited] = [indexes.start; 2].map(AtomicUsize::new);
    let threads = if jobs > 1 && indexes.len() > 1 { jobs.min(indexes.len()) } else { 0 };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..threads {
            let (sender, end) = (sender.clone(), indexes.end);
            let (work, next, awaited, unwanted) = (&work, &next, &awaited, &unwanted);
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                // The others must not wait for the result of a thread that has panicked.
                let on_panic = SetOnDrop(unwanted);
                while !unwanted.load(Relaxed) {
                    if next.load(Relaxed).saturating_sub(awaited.load(Relaxed)) > MAX_LEAD {
                        thread::sleep(Duration::from_millis(1));
                        continue;
                    }
                    let index = next.fetch_add(1, Relaxed);
                    if index >= end || sender.send((index, work(index, unwanted))).is_err() {
                        break;
                    }
                }
                std::mem::forget(on_panic);
            });
        }
        drop(sender);
        // Also if `take` panics, since the scope waits for the threads.
        let _dismissal = SetOnDrop(&unwanted);

        let mut early = BTreeMap::new();
        let flow = indexes.clone().try_for_each(|index| {
            awaited.store(index, Relaxed);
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
        flow.break_value()
    })
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Like [`in_order`], for many quick items: they go in chunks, since waking a thread for each
/// would cost more than the work.
pub fn each<I: Sync, T: Send, B>(
    items: &[I],
    jobs: usize,
    work: impl Fn(&I) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> Option<B> {
    if jobs <= 1 || items.len() <= 1 {
        return items.iter().map(work).try_for_each(take).break_value();
    }
    let size = (items.len() / jobs / 16).clamp(1, 128);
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

/// Runs `work` on each item that `produce` gives, on a second thread while it goes on giving.
pub fn behind<I: Send, T: Send>(
    produce: impl FnOnce(&mut dyn FnMut(I)),
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    const CHUNK: usize = 64;
    thread::scope(|scope| {
        let (sender, chunks) = mpsc::sync_channel::<Vec<I>>(4);
        let (mut chunks, mut helper, mut chunk) = (Some(chunks), None, Vec::new());
        produce(&mut |item| {
            chunk.push(item);
            if chunk.len() != CHUNK {
                return;
            }
            if let Some(chunks) = chunks.take() {
                let work_all = || chunks.into_iter().flatten().map(&work).collect::<Vec<_>>();
                helper = thread::Builder::new().spawn_scoped(scope, work_all).ok();
            }
            // Without a thread, the items stay here.
            if let Err(unsent) = sender.send(std::mem::take(&mut chunk)) {
                chunk = unsent.0;
            }
        });
        drop(sender);
        let last: Vec<T> = chunk.into_iter().map(&work).collect();
        let first = helper
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        first.into_iter().flatten().chain(last).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_from_behind_keep_their_order() {
        for length in [0, 1, 64, 1000] {
            let doubled = behind(|give| (0..length).for_each(give), |number| 2 * number);
            assert!(doubled.into_iter().eq((0..length).map(|number| 2 * number)));
        }
    }

    #[test]
    fn threads_do_not_run_away_from_a_slow_item() {
        let furthest = AtomicUsize::new(0);
        let work = |index, _: &_| {
            while index == 0 && furthest.load(Relaxed) < MAX_LEAD {
                thread::yield_now();
            }
            thread::sleep(Duration::from_millis(if index == 0 { 100 } else { 0 }));
            furthest.fetch_max(index, Relaxed);
            index
        };
        assert_eq!(in_order(0..usize::MAX / 2, 3, work, ControlFlow::Break), Some(0));
        assert!(furthest.load(Relaxed) <= MAX_LEAD + 3);
    }
}
