//! The open model and its project: what has changed, saving it, and asking before it is lost.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use egui::ViewportCommand;
use trabec_mesh::Source;

use super::opening::Opened;
use super::watch::Watch;
use super::{State, Tone, Wanted};
use crate::project::{Origin, Project, Settings};

const RECENT_FILES: usize = 8;

pub struct Document {
    pub origin: Origin,
    pub source: Arc<Source>,
    /// The file that **Save** writes.
    pub project: Option<PathBuf>,
    /// The settings as they were opened or last saved. `None` where no file holds this work.
    pub(super) saved: Option<Settings>,
    pub(super) watch: Watch,
}

impl Document {
    /// The project's file, or else the model.
    pub(super) fn known_as(&self) -> Origin {
        self.project.clone().map_or_else(|| self.origin.clone(), Origin::File)
    }

    pub fn name(&self) -> String {
        self.known_as().name()
    }
}

/// A step that would lose work, and waits for the user's word.
pub enum Leaving {
    Quit,
    Open(Box<Opened>),
}

impl State {
    pub fn is_modified(&self) -> bool {
        self.document.as_ref().is_some_and(|document| document.saved.as_ref() != Some(&self.settings))
    }

    pub(super) fn project(&self) -> Option<Project> {
        Some(Project { model: self.document.as_ref()?.origin.clone(), settings: self.settings.clone() })
    }

    pub fn save(&mut self) {
        match self.document.as_ref().and_then(|document| document.project.clone()) {
            Some(path) => self.save_to(path),
            None => self.save_as(),
        }
    }

    pub fn save_as(&mut self) {
        let Some(document) = &self.document else { return };
        let name = format!("{}.{}", document.known_as().stem(), Project::EXTENSION);
        self.ask_for(Wanted::Project, self.folder(), name);
    }

    /// Then goes on with the step that was waiting for it.
    pub(super) fn save_to(&mut self, path: PathBuf) {
        let leaving = self.leaving.take();
        let Some((project, document)) = self.project().zip(self.document.as_mut()) else { return };
        if let Err(error) = project.save(&path) {
            return self.tell(Tone::Error, "The project could not be saved", vec![error.to_string()]);
        }
        (document.project, document.saved) = (Some(path.clone()), Some(project.settings));
        self.remember(path.clone());
        match leaving {
            // What was read from this file has just been replaced by what is open.
            Some(Leaving::Open(opened)) if opened.document.project == Some(path) => {}
            Some(leaving) => self.leave(leaving),
            None => {}
        }
    }

    pub fn leave(&mut self, leaving: Leaving) {
        match leaving {
            Leaving::Open(opened) => self.adopt(*opened),
            Leaving::Quit => {
                self.may_quit = true;
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn follow_close(&mut self) {
        let asked = self.context.input(|input| input.viewport().close_requested());
        let agreed = self.may_quit || self.desktop.interrupted.load(Relaxed);
        if asked && !agreed && (self.is_modified() || self.export.is_busy()) {
            self.leaving = Some(Leaving::Quit);
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.context.send_viewport_cmd(ViewportCommand::Minimized(false));
        }
    }

    pub(super) fn follow_title(&mut self) {
        let Some(document) = &self.document else { return };
        let title = format!("{}{} – Trabec", if self.is_modified() { "*" } else { "" }, document.name());
        if title != self.title {
            self.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    pub(super) fn remember(&mut self, path: PathBuf) {
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(RECENT_FILES);
    }

    /// Where the user last opened or saved a file.
    pub(super) fn folder(&self) -> PathBuf {
        let last = self.recent.iter().filter_map(|path| path.parent()).find(|folder| folder.is_dir());
        last.map_or_else(|| std::env::current_dir().unwrap_or_default(), PathBuf::from)
    }
}
