//! The window: the settings on the left, the part in the middle, and its layers on the right.
//!
//! [`state`] holds what the window knows and does its work on other threads. The other modules
//! only draw it and edit it.

mod commands;
mod dialogs;
mod layers;
mod menu;
mod messages;
mod panels;
mod scene;
mod state;
mod status;
mod theme;
mod widgets;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::anyhow;
use egui::{CentralPanel, Frame, Margin, Panel, Ui};
use trabec_infill::Part;
use trabec_samples::Sample;

pub use state::{FileDialog, Question, Settings};
use state::{Origin, State};
use theme::Palette;

const RECENT_KEY: &str = "recent";
const PRINTER_KEY: &str = "printer";

/// Opens the window on a file, or on a sample, and returns when it is closed.
pub fn run(file: Option<PathBuf>, part: Part) -> anyhow::Result<()> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("trabec")
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([1000.0, 600.0])
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let dialog = Arc::new(state::system_dialog);
    let create: eframe::AppCreator = Box::new(|creation| {
        // Closing properly lets a running export remove its partial file.
        let context = creation.egui_ctx.clone();
        ctrlc::set_handler(move || context.send_viewport_cmd(egui::ViewportCommand::Close))?;
        Ok(Box::new(Window::new(creation, file, part, dialog)))
    });
    eframe::run_native("Trabec", options, create).map_err(|error| match error {
        eframe::Error::Wgpu(cause) => anyhow!(trabec_peeling::RenderError::NoAdapter(cause.to_string())),
        eframe::Error::AppCreation(cause) => anyhow!(cause),
        _ => anyhow!(
            "cannot open a window: there is no usable display. Start Trabec from a desktop, or use \
             `trabec slice`, which needs none"
        ),
    })
}

pub struct Window {
    state: State,
    scene: scene::SceneView,
    layers: layers::LayerView,
    thumbnails: panels::Thumbnails,
}

impl Window {
    pub fn new(
        creation: &eframe::CreationContext,
        file: Option<PathBuf>,
        part: Part,
        dialog: FileDialog,
    ) -> Self {
        theme::install(&creation.egui_ctx);
        let recent = creation.storage.and_then(|storage| eframe::get_value(storage, RECENT_KEY));
        let layers = creation.storage.and_then(|storage| eframe::get_value(storage, PRINTER_KEY));
        let settings = Settings { part, layers: layers.unwrap_or_default() };
        let mut state = State::new(&creation.egui_ctx, settings, recent.unwrap_or_default(), dialog);
        state.open(file.map_or(Origin::Sample(Sample::default()), Origin::File));
        let has_gpu = creation.wgpu_render_state.is_some();
        Self {
            state,
            scene: scene::SceneView::new(has_gpu),
            layers: Default::default(),
            thumbnails: panels::Thumbnails::new(&creation.egui_ctx, has_gpu),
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
        let Self { state, scene, layers, thumbnails } = self;
        commands::follow_keys(ui, state);
        if let Some(path) = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned())) {
            state.open(Origin::File(path));
        }
        let plain = Frame::new().fill(Palette::of(ui).panel);
        let bar = plain.inner_margin(Margin::symmetric(12, 0));
        Panel::top("menu").exact_size(40.0).frame(bar).show(ui, |ui| menu::show(ui, state));
        Panel::bottom("status")
            .exact_size(26.0)
            .frame(bar)
            .show(ui, |ui| status::show(ui, state, scene.is_drawing()));
        let settings = Panel::left("settings").exact_size(336.0).resizable(false).frame(plain);
        settings.show(ui, |ui| panels::show(ui, state, thumbnails));
        if state.view.layer_view {
            let widest = (ui.available_width() - scene::LEAST_WIDTH).max(280.0);
            let panel = Panel::right("layers").default_size(350.0).size_range(280.0..=widest).frame(plain);
            panel.show(ui, |ui| layers.show(ui, state));
        }
        let view = CentralPanel::no_frame().show(ui, |ui| scene.show(ui, state)).inner;
        messages::show(ui, state, view);
        dialogs::show(ui, state);
        // Work starts in the frame that asked for it.
        state.update();
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        let layers =
            trabec_slicing::LayerSettings { position: [0.0; 2], ..self.state.settings.layers.clone() };
        eframe::set_value(storage, RECENT_KEY, &self.state.recent);
        eframe::set_value(storage, PRINTER_KEY, &layers);
    }

    fn on_exit(&mut self) {
        self.state.export.stop();
    }
}
