//! Reading the model again when its file changes, with every setting kept.
//!
//! A thread compares the file's size and time twice a second, which works on network drives too, and
//! wakes the window only for a change that has stopped. A file that cannot be read changes nothing.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use egui::Context;
use trabec_mesh::{Progress, Source};

use super::job::Job;
use super::{State, Tone};
use crate::project::Origin;

const INTERVAL: Duration = Duration::from_millis(500);

/// `None` while there is no such file, as when a program replaces it.
fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

pub struct Watch {
    /// Ends when the file is no longer as it was when the watch began. A sample has none.
    change: Option<Job<()>>,
    reading: Option<Job<Source>>,
}

impl Watch {
    pub fn new(context: &Context, origin: &Origin) -> Self {
        let Origin::File(path) = origin.clone() else { return Self { change: None, reading: None } };
        let known = stamp(&path);
        let wait = move |progress: &Progress| {
            let mut before = known;
            loop {
                std::thread::sleep(INTERVAL);
                progress.check()?;
                let now = stamp(&path);
                if now.is_some() && now != known && now == before {
                    return Ok(());
                }
                before = now;
            }
        };
        Self { change: Some(Job::start(context, wait)), reading: None }
    }
}

impl State {
    pub fn reload(&mut self) {
        let Some(document) = &mut self.document else { return };
        let origin = document.origin.clone();
        document.watch = Watch::new(&self.context, &origin);
        document.watch.reading = Some(Job::start(&self.context, move |_| Ok(origin.read()?)));
    }

    pub fn is_reloading(&self) -> bool {
        self.document.as_ref().is_some_and(|document| document.watch.reading.is_some())
    }

    pub(super) fn follow_model_file(&mut self) {
        // An export is of the model that was on show when it was asked for.
        let Some(document) = self.document.as_mut().filter(|_| !self.export.is_waiting()) else { return };
        if document.watch.change.as_ref().and_then(Job::poll).is_some() {
            return self.reload();
        }
        let Some(outcome) = document.watch.reading.as_ref().and_then(Job::poll) else { return };
        document.watch.reading = None;
        let name = document.origin.name();
        match outcome {
            Ok(source) => {
                document.source = Arc::new(source);
                self.tell(Tone::Note, &format!("Reloaded {name}"), vec!["Your settings are kept.".into()]);
            }
            Err(error) => {
                let kept = "The earlier model stays open until the file changes again.".into();
                self.tell(Tone::Warning, &format!("Could not reload {name}"), vec![error.to_string(), kept]);
            }
        }
    }
}
