//! What commands show while and after they work: progress, notes and results.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{LazyLock, Once};
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use trabec_mesh::{Cancelled, Progress};

const BAR_STEPS: u64 = 1000;
/// A job that ends sooner than this never shows a bar.
const REDRAW: Duration = Duration::from_millis(100);

/// One for the whole run, since a process has one Ctrl-C handler.
static PROGRESS: LazyLock<Progress> = LazyLock::new(Progress::default);

pub fn is_interrupted() -> bool {
    PROGRESS.check().is_err()
}

/// Runs a command's work under a progress bar. Ctrl-C cancels it, so that it can clean up.
pub fn with_progress<T>(work: impl FnOnce(&Progress) -> anyhow::Result<T>) -> anyhow::Result<T> {
    static LISTEN: Once = Once::new();
    let mut listening = Ok(());
    LISTEN.call_once(|| listening = ctrlc::set_handler(|| PROGRESS.cancel()));
    listening.context("cannot listen for Ctrl-C")?;
    let style = ProgressStyle::with_template("{msg:24} {wide_bar} {percent:>3}%")?;
    let (working, ended) = channel::<()>();
    std::thread::scope(|scope| {
        let progress = &*PROGRESS;
        scope.spawn(move || {
            let bar = ProgressBar::new(BAR_STEPS).with_style(style);
            while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.set_message(progress.stage());
                bar.set_position((progress.fraction() * BAR_STEPS as f32) as u64);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(progress)
    })
}

/// Waits for work that never looks at `progress`. If that is cancelled, the work is left to end with
/// the process, so it must have nothing to clean up.
pub fn abandon_if_cancelled<T: Send + 'static>(
    progress: &Progress,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Cancelled> {
    let (working, ended) = channel::<()>();
    let worker = std::thread::spawn(move || {
        let _working = working;
        work()
    });
    while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
        progress.check()?;
    }
    Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

/// A line on standard error. If that is closed, there is nobody left to tell.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn show_notes(notes: &[String]) {
    notes.iter().for_each(|note| say(format_args!("note: {note}")));
}

/// A command's result, on standard output. A reader such as `head` may stop early.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn print_result(json: bool, result: &impl serde::Serialize, text: impl Display) -> anyhow::Result<()> {
    if json { print_json(result) } else { print(text) }
}

pub fn print_json(result: &impl serde::Serialize) -> anyhow::Result<()> {
    print(serde_json::to_string_pretty(result)?)
}
