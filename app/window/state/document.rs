//! The open model, and opening another.
//!
//! A file is read in the background and replaces the open model only once it has been read whole,
//! so a bad file costs nothing.

use std::path::PathBuf;
use std::sync::Arc;

use trabec_infill::Part;
use trabec_mesh::Source;
use trabec_samples::Sample;

use super::job::Job;
use super::{State, Tone, View};

const RECENT_FILES: usize = 8;

#[derive(Clone, PartialEq)]
pub enum Origin {
    Sample(Sample),
    File(PathBuf),
}

impl Origin {
    pub fn name(&self) -> String {
        match self {
            Self::Sample(sample) => sample.title().to_owned(),
            Self::File(path) => path.file_name().unwrap_or(path.as_os_str()).display().to_string(),
        }
    }

    /// What exports are called.
    pub fn stem(&self) -> String {
        match self {
            Self::Sample(sample) => sample.to_string(),
            Self::File(path) => path.file_stem().unwrap_or_default().display().to_string(),
        }
    }
}

pub struct Document {
    pub origin: Origin,
    pub source: Arc<Source>,
}

pub struct Opening {
    pub origin: Origin,
    job: Job<Source>,
}

impl State {
    pub fn open(&mut self, origin: Origin) {
        let from = origin.clone();
        let job = Job::start(&self.context, move |_| match &from {
            Origin::Sample(sample) => Ok(Source::from_bytes(sample.title(), sample.stl())?),
            Origin::File(path) => Ok(Source::open(path)?),
        });
        self.opening = Some(Opening { origin, job });
    }

    pub(super) fn finish_opening(&mut self) {
        let Some(outcome) = self.opening.as_ref().and_then(|opening| opening.job.poll()) else { return };
        let Some(Opening { origin, .. }) = self.opening.take() else { return };
        if let Origin::File(path) = &origin {
            let path = std::path::absolute(path).unwrap_or(path.clone());
            let recent = &mut self.recent;
            recent.retain(|other| *other != path);
            if outcome.is_ok() {
                recent.insert(0, path);
                recent.truncate(RECENT_FILES);
            }
        }
        match outcome {
            Ok(source) => self.adopt(Document { origin, source: Arc::new(source) }),
            Err(error) => {
                self.tell(Tone::Error, "The file could not be opened", vec![error.to_string()]);
                if self.document.is_none() && matches!(origin, Origin::File(_)) {
                    self.forget_the_model();
                    self.open(Origin::Sample(Sample::default()));
                }
            }
        }
    }

    fn adopt(&mut self, document: Document) {
        // The first model keeps what the command line said about it.
        if self.document.is_some() {
            self.forget_the_model();
            self.notice = None;
        }
        self.context
            .send_viewport_cmd(egui::ViewportCommand::Title(format!("{} – Trabec", document.origin.name())));
        self.document = Some(document);
        self.pipeline = Default::default();
        self.history = Default::default();
        self.picking = Default::default();
        self.export.abandon_waiting();
    }

    /// Resets what belonged to one model. The infill and the printer carry over to the next.
    fn forget_the_model(&mut self) {
        self.settings.part.placement = Part::default().placement;
        self.settings.layers.position = [0.0; 2];
        self.reset_holes();
        // A serial number belongs to one model.
        self.settings.part.labels.clear();
        let View { step, projection, shell, section, layer_view, .. } = self.view;
        self.view = View { step, projection, shell, section, layer_view, ..View::default() };
    }
}
