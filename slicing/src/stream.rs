//! Makes layers in parallel and hands them on in order, with only a few in memory.
//!
//! Waking the thread that takes them can cost a twentieth of making a plain layer, so quick layers are
//! handed over several at a time. A batch ends by the clock, and so never holds two slow, large ones.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use rayon::Yield;
use trabec_mesh::{Cancelled, Progress};

/// How many batches may wait, for each thread, while an earlier one is still being made.
const QUEUED_PER_THREAD: usize = 3;
const BATCH_TIME: Duration = Duration::from_micros(500);
const LONGEST_BATCH: usize = 8;

/// Runs `make(0..count)` on rayon's pool, and gives each result to `take` in order on this thread.
///
/// Each result counts as one step of the stage that the caller has begun. Stops at the first error.
pub fn stream<T: Send, E: From<Cancelled>>(
    count: usize,
    progress: &Progress,
    make: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(usize, T) -> Result<(), E>,
) -> Result<(), E> {
    let (ahead, claimed) = (QUEUED_PER_THREAD * rayon::current_num_threads(), AtomicUsize::new(0));
    let batch = &|| {
        let (began, mut made) = (Instant::now(), Vec::new());
        while made.is_empty() || made.len() < LONGEST_BATCH && began.elapsed() < BATCH_TIME {
            let index = claimed.fetch_add(1, Relaxed);
            if index >= count {
                break;
            }
            made.push((index, make(index)));
        }
        made
    };
    rayon::in_place_scope_fifo(|scope| {
        let (mut waiting, mut early) = (VecDeque::new(), BTreeMap::new());
        for index in 0..count {
            let result = loop {
                if let Some(result) = early.remove(&index) {
                    break result;
                }
                for _ in waiting.len()..ahead {
                    let (sender, receiver) = sync_channel(1);
                    // A send fails only after an error, when nobody wants the result.
                    scope.spawn_fifo(move |_| drop(sender.send(batch())));
                    waiting.push_back(receiver);
                }
                // A worker that panicked sends nothing, and the scope passes its panic on.
                let Some(made) = waiting.pop_front().and_then(wait) else { return Ok(()) };
                early.extend(made);
            };
            take(index, result)?;
            progress.step()?;
        }
        Ok(())
    })
}

/// On a thread of the pool, merely blocking could leave nobody to make the result.
fn wait<T>(receiver: Receiver<T>) -> Option<T> {
    loop {
        if let Ok(result) = receiver.try_recv() {
            return Some(result);
        }
        if rayon::yield_now() != Some(Yield::Executed) {
            return receiver.recv().ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Streams numbers, every `slow`th of them slowly. Returns the most that were made and not yet taken.
    fn most_held(count: usize, slow: usize) -> usize {
        let (made, mut taken, mut most) = (AtomicUsize::new(0), Vec::new(), 0);
        let make = |index: usize| {
            std::thread::sleep(BATCH_TIME * u32::from(index.is_multiple_of(slow)));
            made.fetch_add(1, Relaxed);
            index
        };
        let streamed = stream(count, &Progress::default(), make, |index, result| {
            most = most.max(made.load(Relaxed) - index);
            taken.push(result);
            Ok::<_, Cancelled>(())
        });
        assert!(streamed.is_ok() && taken.into_iter().eq(0..count) && made.into_inner() == count);
        most
    }

    #[test]
    fn results_come_once_each_in_order_and_few_are_held() {
        for threads in [1, 4] {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let batches = 2 * QUEUED_PER_THREAD * threads;
                assert_eq!(most_held(0, 1), 0);
                assert!(most_held(100, 1) <= batches);
                assert!(most_held(3000, 500) <= batches * LONGEST_BATCH);
            });
        }
    }
}
