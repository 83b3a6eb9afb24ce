//! Everything that the window knows, apart from how it is drawn.
//!
//! Panels only edit [`Settings`] and [`View`]. Once a frame, [`State::update`] brings the rest into
//! line with them, so undo is no more than putting an earlier `Settings` back.

mod appearance;
mod chooser;
mod cut;
mod desktop;
mod document;
mod draft;
mod export;
mod guess;
mod holes;
mod job;
mod notice;
mod opening;
mod output;
mod picking;
mod pipeline;
mod presets;
mod printers;
mod recovery;
mod refusals;
mod view;
mod watch;

use std::path::PathBuf;
use std::time::Duration;

use egui::Context;
use egui::util::undoer::Undoer;
use trabec_mesh::Placement;
use trabec_slicing::Catalogue;

pub use appearance::{Appearance, Quality};
pub use chooser::{Question, Wanted};
pub use desktop::{APP_ID, Desktop};
pub use document::Leaving;
pub use holes::ListedHole;
pub use job::{Job, Pace, Same, Stage};
pub use notice::Dialog;
pub use output::Output;
pub use picking::Aim;
pub use pipeline::Pipeline;
pub use view::{Framing, Step, Tool, View};

use super::widgets::Tone;
use crate::project::Settings;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// What the command line's options make of the first file's settings.
pub type Options = Box<dyn Fn(Settings) -> anyhow::Result<Settings>>;

pub struct State {
    context: Context,
    desktop: Desktop,
    options: Option<Options>,
    pub settings: Settings,
    pub view: View,
    pub document: Option<document::Document>,
    pub opening: Option<opening::Opening>,
    pub leaving: Option<Leaving>,
    may_quit: bool,
    title: String,
    recovery: recovery::Recovery,
    pub pipeline: pipeline::Pipeline,
    pub history: Undoer<Settings>,
    pub picking: picking::Picking,
    pub chooser: chooser::Chooser,
    pub export: export::Export,
    /// Where the 3D view is to save its picture.
    pub picture_path: Option<PathBuf>,
    pub notice: Option<notice::Notice>,
    /// With the reason that its last answer was refused.
    pub dialog: Option<(Dialog, Option<String>)>,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    pub catalogue: Catalogue,
}

impl State {
    pub fn new(context: &Context, options: Options, desktop: Desktop) -> Self {
        let mut state = Self {
            context: context.clone(),
            recovery: recovery::Recovery::new(desktop.unsaved.as_deref()),
            catalogue: Catalogue::load_in(desktop.printers.as_deref()),
            desktop,
            options: Some(options),
            settings: Settings::default(),
            view: View::default(),
            document: None,
            opening: None,
            leaving: None,
            may_quit: false,
            title: String::new(),
            pipeline: Default::default(),
            history: Default::default(),
            picking: Default::default(),
            chooser: Default::default(),
            export: Default::default(),
            picture_path: None,
            notice: None,
            dialog: None,
            recent: Vec::new(),
        };
        state.offer_unsaved_work();
        state
    }

    /// Collects finished work, and starts whatever the settings now call for.
    pub fn update(&mut self) {
        self.follow_dialog();
        self.finish_opening();
        self.follow_model_file();
        self.follow_picks();
        if let Some(document) = &self.document {
            let output = self.next_output();
            self.pipeline.update(&self.context, &document.source, &self.settings, output, &self.view);
        }
        self.follow_export();
        if self.pipeline.findings().is_none() {
            self.view.marked = None;
        }
        // The automatic holes of the next plan are other holes, even if they take the same numbers.
        if self.pipeline.print().is_none() {
            self.view.selected_hole.take_if(|hole| *hole >= self.settings.part.holes.len());
        }
        let dragging = self.context.input(|input| input.pointer.any_down()) || self.picking.is_busy();
        // A whole drag is one step to undo, and so is all that is typed into one field.
        if !dragging && !self.context.text_edit_focused() {
            self.history.feed_state(0.0, &self.settings);
            self.history.add_undo(&self.settings);
        }
        if !dragging {
            self.keep_unsaved_work();
        }
        self.follow_notice();
        self.follow_title();
        self.follow_close();
        if self.pipeline.activity().is_some() || self.export.is_busy() {
            self.context.request_repaint_after(PROGRESS_INTERVAL);
        }
    }

    pub fn place(&mut self, placement: Placement) {
        self.settings = self.placed(placement);
    }

    /// The settings with another placement. The user's holes and clicked labels go with the model.
    fn placed(&self, placement: Placement) -> Settings {
        let mut settings = self.settings.clone();
        match &self.document {
            Some(document) => settings.place(&document.source, placement),
            None => settings.part.placement = placement,
        }
        settings
    }
}
