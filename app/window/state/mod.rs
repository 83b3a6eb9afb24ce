//! Everything that the window knows, apart from how it is drawn.
//!
//! Panels only edit [`Settings`] and [`View`]. Once a frame, [`State::update`] brings the rest into
//! line with them, so undo is no more than putting an earlier `Settings` back.

mod chooser;
mod document;
mod export;
mod holes;
mod job;
mod picking;
mod pipeline;
mod printers;
mod refusals;
mod view;

use std::path::PathBuf;
use std::time::Duration;

use egui::Context;
use egui::util::undoer::Undoer;
use serde::{Deserialize, Serialize};
use trabec_infill::{Part, Place};
use trabec_mesh::Placement;
use trabec_slicing::{Catalogue, LayerSettings, Printer};

pub use chooser::{FileDialog, Question, Wanted, system_dialog};
pub use document::Origin;
pub use export::Output;
pub use holes::ListedHole;
pub use job::{Job, Pace, Same, Stage};
pub use picking::Aim;
pub use pipeline::Pipeline;
pub use view::{Framing, Step, Tool, View};

use super::widgets::Tone;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// Every setting that decides what is printed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub part: Part,
    pub layers: LayerSettings,
}

/// Something that has happened, shown until it is dismissed or replaced.
pub struct Notice {
    pub tone: Tone,
    pub title: String,
    pub lines: Vec<String>,
}

pub struct State {
    context: Context,
    pub settings: Settings,
    pub view: View,
    pub document: Option<document::Document>,
    pub opening: Option<document::Opening>,
    pub pipeline: pipeline::Pipeline,
    pub history: Undoer<Settings>,
    pub picking: picking::Picking,
    pub chooser: chooser::Chooser,
    pub export: export::Export,
    pub notice: Option<Notice>,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    pub catalogue: Catalogue,
    /// A profile that the user is writing, and why it could not be saved.
    pub new_printer: Option<(Printer, Option<String>)>,
}

impl State {
    pub fn new(context: &Context, mut settings: Settings, recent: Vec<PathBuf>, dialog: FileDialog) -> Self {
        // A remembered printer's profile may have been corrected or removed since.
        let catalogue = Catalogue::load();
        let remembered = settings.layers.printer.take();
        settings.layers.printer = catalogue
            .printers
            .iter()
            .find(|printer| remembered.as_ref().is_some_and(|old| old.id == printer.id))
            .cloned();
        Self {
            context: context.clone(),
            settings,
            view: View::default(),
            document: None,
            opening: None,
            pipeline: Default::default(),
            history: Default::default(),
            picking: Default::default(),
            chooser: chooser::Chooser::new(dialog),
            export: Default::default(),
            notice: None,
            recent,
            catalogue,
            new_printer: None,
        }
    }

    /// Collects finished work, and starts whatever the settings now call for.
    pub fn update(&mut self) {
        self.follow_dialog();
        self.finish_opening();
        self.follow_picks();
        if let Some(document) = &self.document {
            self.pipeline.update(&self.context, &document.source, &self.settings, &self.view);
        }
        self.follow_export();
        if self.pipeline.findings().is_none() {
            self.view.marked = None;
        }
        // The automatic holes of the next plan are other holes, even if they take the same numbers.
        if self.pipeline.print().is_none() {
            self.view.selected_hole.take_if(|hole| *hole >= self.settings.part.holes.len());
        }
        // A whole drag is one step to undo.
        if !self.context.input(|input| input.pointer.any_down()) && !self.picking.is_busy() {
            self.history.feed_state(0.0, &self.settings);
            self.history.add_undo(&self.settings);
        }
        if self.pipeline.activity().is_some() || self.export.is_busy() {
            self.context.request_repaint_after(PROGRESS_INTERVAL);
        }
    }

    pub fn tell(&mut self, tone: Tone, title: &str, lines: Vec<String>) {
        self.notice = Some(Notice { tone, title: title.to_owned(), lines });
    }

    pub fn place(&mut self, placement: Placement) {
        self.settings = self.placed(placement);
    }

    /// The settings with another placement. The user's holes and clicked labels go with the model.
    fn placed(&self, placement: Placement) -> Settings {
        let mut settings = self.settings.clone();
        let before = std::mem::replace(&mut settings.part.placement, placement);
        if let Some(document) = &self.document {
            for hole in &mut settings.part.holes {
                hole.at = document.source.carry(hole.at.into(), &before, &placement).into();
            }
            for label in &mut settings.part.labels {
                if let Some(Place::Spot(spot)) = &mut label.at {
                    *spot = document.source.carry((*spot).into(), &before, &placement).into();
                }
            }
        }
        settings
    }
}
