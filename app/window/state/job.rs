//! Work on other threads.
//!
//! A [`Job`] runs once. A [`Stage`] keeps a value up to date with its inputs: it is told on every
//! frame what is wanted, runs one job at a time, and skips whatever was asked for in between.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use anyhow::{Result, anyhow};
use egui::Context;
use trabec_mesh::Progress;

pub struct Job<T> {
    progress: Arc<Progress>,
    outcome: Receiver<Result<T>>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts the work, and wakes the window when it ends. A panic becomes an error, so that a
    /// fault in one job does not cost the user their settings.
    pub fn start(context: &Context, work: impl FnOnce(&Progress) -> Result<T> + Send + 'static) -> Self {
        let (sender, outcome) = channel();
        let job = Self { progress: Arc::default(), outcome };
        let (progress, context) = (job.progress.clone(), context.clone());
        std::thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&progress))).unwrap_or_else(|_| {
                Err(anyhow!("a fault in Trabec stopped this step; the terminal has the details"))
            });
            if sender.send(outcome).is_ok() {
                context.request_repaint();
            }
        });
        job
    }
}

impl<T> Job<T> {
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn is_cancelled(&self) -> bool {
        self.progress.check().is_err()
    }

    /// The outcome, once.
    pub fn poll(&self) -> Option<Result<T>> {
        self.outcome.try_recv().ok()
    }

    /// Cancels the work, and waits until it has cleaned up after itself.
    pub fn stop(&self) {
        self.progress.cancel();
        _ = self.outcome.recv();
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// What a stage does when its inputs change under a running job.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// Lets it finish, so that results keep coming during a drag.
    Quick,
    /// Asks it to stop early, and takes whatever it has made by then.
    Hurried,
    /// Cancels it. During a drag, the next starts only when the inputs have rested for a moment.
    Slow,
}

const REST: Duration = Duration::from_millis(250);

pub struct Stage<K, T> {
    pace: Pace,
    wanted: Option<K>,
    running: Option<(K, Job<T>)>,
    /// The inputs of the last job that ended, and its error if it failed.
    ended: Option<(K, Option<anyhow::Error>)>,
    latest: Option<T>,
}

impl<K: Clone + PartialEq + Send + 'static, T: Send + 'static> Stage<K, T> {
    pub fn new(pace: Pace) -> Self {
        Self { pace, wanted: None, running: None, ended: None, latest: None }
    }

    /// Collects what has ended, and starts what is wanted. `None` means that an input is missing.
    pub fn update(
        &mut self,
        context: &Context,
        wanted: Option<K>,
        work: impl FnOnce(K, &Progress) -> Result<T> + Send + 'static,
    ) {
        self.wanted = wanted;
        if let Some((inputs, job)) = &self.running
            && self.pace != Pace::Quick
            && self.wanted.as_ref() != Some(inputs)
        {
            job.progress.cancel();
        }
        self.collect();
        if let Some(inputs) = self.wanted.clone().filter(|_| self.running.is_none() && self.is_behind()) {
            let rests = self.pace == Pace::Slow && context.input(|input| input.pointer.any_down());
            let copy = inputs.clone();
            let job = Job::start(context, move |progress| {
                if rests {
                    std::thread::sleep(REST);
                    progress.check()?;
                }
                work(copy, progress)
            });
            self.running = Some((inputs, job));
        }
    }

    /// Takes in the running job's outcome, if it has one.
    pub fn collect(&mut self) {
        let Some((inputs, job)) = self.running.take() else { return };
        match job.poll() {
            None => self.running = Some((inputs, job)),
            Some(Ok(value)) => (self.ended, self.latest) = (Some((inputs, None)), Some(value)),
            Some(Err(_)) if job.is_cancelled() => {}
            Some(Err(error)) => self.ended = Some((inputs, Some(error))),
        }
    }

    pub fn stop(&self) {
        self.running.iter().for_each(|(_, job)| job.stop());
    }

    fn outcome(&self) -> Option<&Option<anyhow::Error>> {
        let (inputs, error) = self.ended.as_ref()?;
        (self.wanted.as_ref() == Some(inputs)).then_some(error)
    }

    pub fn is_wanted(&self) -> bool {
        self.wanted.is_some()
    }

    /// Whether something is wanted that has not been worked out yet.
    fn is_behind(&self) -> bool {
        self.is_wanted() && self.outcome().is_none()
    }

    /// The value for the present inputs.
    pub fn current(&self) -> Option<&T> {
        self.latest.as_ref().filter(|_| matches!(self.outcome(), Some(None)))
    }

    /// The last good value, whatever its inputs were.
    pub fn latest(&self) -> Option<&T> {
        self.latest.as_ref()
    }

    /// The last job's error. It stands until another ends, so that it does not flicker in a drag.
    pub fn error(&self) -> Option<&anyhow::Error> {
        self.wanted.as_ref().and(self.ended.as_ref()?.1.as_ref())
    }

    /// How far it has got, while it is behind.
    pub fn progress(&self) -> Option<f32> {
        let job = self.running.as_ref().map(|(_, job)| job).filter(|job| !job.is_cancelled());
        self.is_behind().then(|| job.map_or(0.0, |job| job.progress.fraction()))
    }
}

/// A large shared value as a stage's input: equal only to itself.
pub struct Same<T>(pub Arc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Doubles a number. Zero runs until it is cancelled, one fails and two panics.
    fn double(number: u32, progress: &Progress) -> Result<u32> {
        match number {
            0 => loop {
                progress.check()?;
                std::thread::yield_now();
            },
            1 => Err(anyhow!("refused")),
            2 => panic!("on purpose"),
            _ => Ok(2 * number),
        }
    }

    fn settle(stage: &mut Stage<u32, u32>, number: u32) {
        let context = Context::default();
        stage.update(&context, Some(number), double);
        while stage.is_behind() {
            std::thread::sleep(Duration::from_millis(2));
            stage.update(&context, Some(number), double);
        }
    }

    #[test]
    fn the_latest_request_cancels_a_slow_job() {
        let mut stage = Stage::new(Pace::Slow);
        stage.update(&Context::default(), Some(0), double);
        settle(&mut stage, 5);
        assert_eq!(stage.current(), Some(&10));
        assert!(stage.error().is_none());
    }

    #[test]
    fn a_failure_or_a_panic_keeps_the_last_good_value() {
        let mut stage = Stage::new(Pace::Quick);
        settle(&mut stage, 3);
        for bad in [1, 2] {
            settle(&mut stage, bad);
            assert_eq!((stage.current(), stage.latest()), (None, Some(&6)));
            assert!(stage.error().is_some());
        }
        settle(&mut stage, 4);
        assert_eq!(stage.current(), Some(&8));
    }
}
