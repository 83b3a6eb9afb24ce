//! Makes layers in parallel and hands them on in order, with only a few in memory.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, sync_channel};

use rayon::Yield;
use trabec_mesh::{Cancelled, Progress};

/// How many results may wait, for each thread, while an earlier one is still being made.
const QUEUED_PER_THREAD: usize = 3;

/// Runs `make(0..count)` on rayon's pool, and gives each result to `take` in order on this thread.
///
/// Each result counts as one step of the stage that the caller has begun. Stops at the first error.
pub fn stream<T: Send, E: From<Cancelled>>(
    count: usize,
    progress: &Progress,
    make: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(usize, T) -> Result<(), E>,
) -> Result<(), E> {
    let ahead = QUEUED_PER_THREAD * rayon::current_num_threads();
    let make = &make;
    rayon::in_place_scope_fifo(|scope| {
        let mut waiting = VecDeque::new();
        for index in 0..count {
            for next in index + waiting.len()..count.min(index + ahead) {
                let (sender, receiver) = sync_channel(1);
                // A send fails only after an error, when nobody wants the result.
                scope.spawn_fifo(move |_| drop(sender.send(make(next))));
                waiting.push_back(receiver);
            }
            // A worker that panicked sends nothing, and the scope passes its panic on.
            let Some(result) = waiting.pop_front().and_then(wait) else { break };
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
