//! Taking turns on a window's device.
//!
//! wgpu fails to resize a window if another thread submits to its device meanwhile, and a window cannot
//! know when that will be. So the renderer submits only while the window is waiting for it.

use std::sync::{Condvar, Mutex, PoisonError};

pub struct Turns {
    is_open: Mutex<bool>,
    opened: Condvar,
    ask: Box<dyn Fn() + Send + Sync>,
}

impl Turns {
    /// `ask` is to wake the window, so that it gives a turn.
    pub fn new(ask: impl Fn() + Send + Sync + 'static) -> Self {
        Self { is_open: Mutex::new(false), opened: Condvar::new(), ask: Box::new(ask) }
    }

    /// Lets the renderer submit for as long as `wait` runs.
    pub fn give(&self, wait: impl FnOnce()) {
        let set = |is_open| *self.is_open.lock().unwrap_or_else(PoisonError::into_inner) = is_open;
        set(true);
        self.opened.notify_all();
        wait();
        set(false);
    }

    pub(crate) fn take<T>(&self, submit: impl FnOnce() -> T) -> T {
        let is_open = self.is_open.lock().unwrap_or_else(PoisonError::into_inner);
        // The turn cannot end while the lock is held.
        let _turn = self.opened.wait_while(is_open, |is_open| {
            if !*is_open {
                (self.ask)();
            }
            !*is_open
        });
        submit()
    }
}
