//! The link between a long job and whoever waits for it.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// A job counts its steps here; another thread reads them, and may cancel the job.
#[derive(Debug, Default)]
pub struct Progress {
    stage: Mutex<&'static str>,
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    /// Starts a stage of `steps` steps. Users see its name, such as "Slicing".
    pub fn begin(&self, stage: &'static str, steps: usize) {
        *self.stage.lock().expect("nothing panics while holding the lock") = stage;
        self.done.store(0, Relaxed);
        self.total.store(steps, Relaxed);
    }

    /// Counts one step, and tells the job whether to go on.
    pub fn step(&self) -> Result<(), Cancelled> {
        self.done.fetch_add(1, Relaxed);
        self.check()
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn stage(&self) -> &'static str {
        *self.stage.lock().expect("nothing panics while holding the lock")
    }

    /// How much of the current stage is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }
}
