//! The window: the settings on the left, the part in the middle, and its layers on the right.
//!
//! [`state`] holds what the window knows and does its work on other threads. The other modules
//! only draw it and edit it.

mod commands;
mod dialogs;
mod launch;
mod layers;
mod menu;
mod messages;
mod panels;
mod restart;
mod scene;
mod screen;
mod state;
mod status;
mod theme;
mod widgets;

use std::path::PathBuf;

use egui::{CentralPanel, Frame, Margin, Panel, SurrenderFocusOn, Ui};
use trabec_slicing::LayerSettings;

pub use launch::run;
pub use restart::{Failure, outlive};
use state::State;
pub use state::{Desktop, Options, Question};
use theme::Palette;

use crate::project::Settings;

const APPEARANCE_KEY: &str = "appearance";
const RECENT_KEY: &str = "recent";
const PRINTER_KEY: &str = "printer";

pub struct Window {
    state: State,
    scene: scene::SceneView,
    layers: layers::LayerView,
    fits_the_screen: bool,
}

impl Window {
    pub fn new(
        creation: &eframe::CreationContext,
        file: Option<PathBuf>,
        options: Options,
        desktop: Desktop,
    ) -> Self {
        theme::install(&creation.egui_ctx);
        // A number is taken in when its field loses the keyboard, and a whole click may hide the field first.
        creation
            .egui_ctx
            .options_mut(|options| options.input_options.surrender_focus_on = SurrenderFocusOn::Presses);
        let mut state = State::new(&creation.egui_ctx, options, desktop);
        if let Some(storage) = creation.storage {
            state.view.appearance = eframe::get_value(storage, APPEARANCE_KEY).unwrap_or_default();
            state.recent = eframe::get_value(storage, RECENT_KEY).unwrap_or_default();
            state.recall_printer(eframe::get_value(storage, PRINTER_KEY).unwrap_or_default());
        }
        match file {
            Some(path) => state.open_file(path),
            None => state.open_sample(Default::default()),
        }
        Self {
            state,
            scene: scene::SceneView::new(creation),
            layers: Default::default(),
            fits_the_screen: false,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }
}

impl eframe::App for Window {
    /// This runs while the window is minimised too, so an export that is waiting still starts.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.state.update();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let Self { state, scene, layers, fits_the_screen } = self;
        *fits_the_screen = *fits_the_screen || screen::fit(ui);
        let pressed = commands::pressed(ui, state);
        if let Some(path) = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned())) {
            state.open_file(path);
        }
        let plain = Frame::new().fill(Palette::of(ui).panel);
        let bar = plain.inner_margin(Margin::symmetric(12, 0));
        Panel::top("menu").exact_size(40.0).frame(bar).show(ui, |ui| menu::show(ui, state));
        Panel::bottom("status")
            .exact_size(26.0)
            .frame(bar)
            .show(ui, |ui| status::show(ui, state, scene.activity()));
        let settings = Panel::left("settings").exact_size(336.0).resizable(false).frame(plain);
        settings.show(ui, |ui| panels::show(ui, state));
        let widths = layers::LEAST_WIDTH..=ui.available_width() - scene::LEAST_WIDTH;
        if state.view.layer_view && !widths.is_empty() {
            let panel = Panel::right("layers").default_size(350.0).size_range(widths).frame(plain);
            panel.show(ui, |ui| layers.show(ui, state));
        }
        let view = CentralPanel::no_frame().show(ui, |ui| scene.show(ui, state)).inner;
        messages::show(ui, state, view);
        dialogs::show(ui, state);
        // A number that was being typed has been taken in by now, so Ctrl+S saves it.
        pressed.into_iter().for_each(|command| command.run(ui, state));
        // Work starts in the frame that asked for it.
        state.update();
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        let layers = LayerSettings { position: [0.0; 2], ..self.state.settings.layers.clone() };
        eframe::set_value(storage, APPEARANCE_KEY, &self.state.view.appearance);
        // One path that is not text would cost the whole list.
        let recent: Vec<_> = self.state.recent.iter().filter_map(|path| path.to_str()).collect();
        eframe::set_value(storage, RECENT_KEY, &recent);
        eframe::set_value(storage, PRINTER_KEY, &layers);
    }

    /// Some systems end the program without dropping the window.
    fn on_exit(&mut self) {
        self.state.close();
    }
}
