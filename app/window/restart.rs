//! Outliving a window that fails.
//!
//! eframe cannot take up a new graphics device: it panics on the lost one, and its event loop ends for good.
//! The window copies its work aside as it is dropped, so a new run of the program can offer it.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// winit panics where a library of the display is missing.
    #[error(
        "cannot open a window: there is no usable display. Start Trabec from a desktop, or connect with \
         `ssh -X`. It needs X11 or Wayland (on Debian and Ubuntu: apt install xorg libxkbcommon-x11-0). Slicing \
         works without a display: see `trabec slice --help`"
    )]
    NoDisplay,
    #[error("a lost graphics device or a fault closed the window. A new one will offer your work")]
    Restarted,
    #[error(
        "a lost graphics device or a fault closed the window. Start Trabec again, and it will offer your work"
    )]
    Ended,
}

/// Runs `window`, which sets its flag once it has opened. If it fails after `steady`, `restart` starts another.
/// One that fails sooner would only fail again.
pub fn outlive<T>(
    window: impl FnOnce(&Cell<bool>) -> T,
    steady: Duration,
    restart: impl FnOnce() -> std::io::Result<()>,
) -> Result<T, Failure> {
    let (start, opened) = (Instant::now(), Cell::new(false));
    catch_unwind(AssertUnwindSafe(|| window(&opened))).map_err(|_| match opened.get() {
        false => Failure::NoDisplay,
        true if start.elapsed() >= steady && restart().is_ok() => Failure::Restarted,
        true => Failure::Ended,
    })
}
