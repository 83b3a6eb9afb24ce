//! Opening a model or a project.
//!
//! A file is read in the background and replaces what is open only once it has been read whole,
//! so a bad file costs nothing, not even a question.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use egui::Context;
use trabec_samples::Sample;

use super::document::{Document, Leaving};
use super::job::Job;
use super::recovery::Leftover;
use super::watch::Watch;
use super::{State, Tone, Wanted};
use crate::project::{Loaded, Origin, Project, ProjectError, Remarks, Settings};

#[derive(Clone)]
pub(super) enum Request {
    Model(Origin),
    /// With the model to use in place of the one that it names.
    Project(PathBuf, Option<PathBuf>),
    Unsaved(Leftover),
}

impl Request {
    fn file(&self) -> Option<&Path> {
        match self {
            Self::Model(Origin::File(path)) | Self::Project(path, _) => Some(path),
            Self::Model(Origin::Sample(_)) | Self::Unsaved(_) => None,
        }
    }
}

pub struct Opening {
    request: Request,
    job: Job<Opened>,
}

impl Opening {
    pub fn name(&self) -> String {
        match &self.request {
            Request::Model(origin) => origin.name(),
            Request::Project(path, _) => Origin::File(path.clone()).name(),
            Request::Unsaved(leftover) => leftover.name.clone(),
        }
    }
}

/// What has been read, and is ready to replace what is open.
pub struct Opened {
    request: Request,
    pub document: Document,
    /// A model has none of its own.
    settings: Option<Settings>,
    remarks: Remarks,
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct ModelMoved(ProjectError);

impl State {
    /// Opens a model or a project.
    pub fn open_file(&mut self, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        self.open(match Project::is_named_by(&path) {
            true => Request::Project(path, None),
            false => Request::Model(Origin::File(path)),
        });
    }

    pub fn open_sample(&mut self, sample: Sample) {
        self.open(Request::Model(Origin::Sample(sample)));
    }

    pub(super) fn open(&mut self, request: Request) {
        let (context, copy) = (self.context.clone(), request.clone());
        let job = Job::start(&self.context, move |_| read(&context, copy));
        self.opening = Some(Opening { request, job });
    }

    pub(super) fn finish_opening(&mut self) {
        // An export that has not started, and a file whose name is being chosen, are of the open model.
        let is_naming = matches!(self.chooser.wanted(), Some(Wanted::Project | Wanted::Destination(_)));
        if self.export.is_waiting() || is_naming {
            return;
        }
        let Some(outcome) = self.opening.as_ref().and_then(|opening| opening.job.poll()) else { return };
        let Some(Opening { request, .. }) = self.opening.take() else { return };
        match outcome {
            Ok(opened) if self.would_lose_work(&opened) => self.leaving = Some(Leaving::Open(opened.into())),
            Ok(opened) => self.adopt(opened),
            Err(error) => self.refuse(request, &error),
        }
    }

    /// An infill that was only tried on a sample is not lost to a model, which takes it over.
    fn would_lose_work(&self, opened: &Opened) -> bool {
        let on_sample = |document: &Document| matches!(document.known_as(), Origin::Sample(_));
        let carries_over = self.document.as_ref().is_some_and(on_sample)
            && opened.settings.is_none()
            && for_any_model(self.settings.clone()) == self.settings;
        self.is_modified() && !carries_over
    }

    pub(super) fn adopt(&mut self, opened: Opened) {
        let carried_unsaved = self.is_modified() && !self.would_lose_work(&opened);
        let Opened { request, mut document, settings, remarks } = opened;
        if self.document.is_some() {
            self.notice = None;
            self.view = self.view.for_another_model();
        }
        let is_model = settings.is_none();
        self.settings = settings.unwrap_or_else(|| for_any_model(self.settings.clone()));
        self.apply_options();
        if is_model && !carried_unsaved {
            document.saved = Some(self.settings.clone());
        }
        self.document = Some(document);
        self.pipeline = Default::default();
        self.history = Default::default();
        self.picking = Default::default();
        self.tell_remarks("The project has opened", remarks);
        request.file().into_iter().for_each(|path| self.remember(path.into()));
        if let Request::Unsaved(leftover) = request {
            leftover.discard();
        }
    }

    /// The command line's options are for the first file only.
    fn apply_options(&mut self) {
        match self.options.take().map(|options| options(self.settings.clone())) {
            Some(Ok(settings)) => self.settings = settings,
            Some(Err(error)) => {
                self.tell(Tone::Error, "The options were not applied", vec![error.to_string()])
            }
            None => {}
        }
    }

    fn refuse(&mut self, request: Request, error: &anyhow::Error) {
        if let Some(gone) = request.file().filter(|path| !path.exists()) {
            self.recent.retain(|path| path != gone);
        }
        if self.document.is_none() && request.file().is_some() {
            self.apply_options();
            self.open_sample(Sample::default());
        }
        self.tell(Tone::Error, "The file could not be opened", vec![error.to_string()]);
        if let Request::Project(project, located) = request
            && (error.is::<ModelMoved>() || located.is_some())
        {
            self.offer("Find the model…", move |state| {
                let folder = project.parent().unwrap_or(&project).to_owned();
                state.ask_for(Wanted::ModelOf(project.clone()), folder, String::new());
            });
        }
    }
}

fn for_any_model(mut settings: Settings) -> Settings {
    settings.forget_the_model();
    settings
}

fn read(context: &Context, request: Request) -> Result<Opened> {
    let load = |path: &Path, located: &Option<PathBuf>| -> Result<_> {
        let Loaded { project, missing_model, remarks } = Project::load(path)?;
        let origin = match (located, missing_model) {
            (Some(model), _) => Origin::File(model.clone()),
            (None, Some(moved)) => return Err(ModelMoved(moved).into()),
            (None, None) => project.model,
        };
        Ok((origin, Some(project.settings), remarks))
    };
    let ((origin, settings, remarks), project) = match &request {
        Request::Model(origin) => ((origin.clone(), None, Remarks::default()), None),
        Request::Project(path, located) => (load(path, located)?, Some(path.clone())),
        Request::Unsaved(leftover) => (load(&leftover.copy, &None)?, leftover.project.clone()),
    };
    let saved = settings.clone().filter(|_| matches!(request, Request::Project(_, None)));
    // The watch comes first, so that it notices a change during the reading.
    let watch = Watch::new(context, &origin);
    let document = Document { source: Arc::new(origin.read()?), origin, project, saved, watch };
    Ok(Opened { request, document, settings, remarks })
}
