//! The bar along the bottom: how to steer, and what is being worked out.

use egui::Ui;

use super::state::State;
use super::widgets::{self, hint};

pub fn show(ui: &mut Ui, state: &State, drawing: Option<&str>) {
    ui.horizontal_centered(|ui| {
        hint(ui, "Drag to orbit  ·  Right-drag to pan  ·  Scroll to zoom");
        if ui.available_width() > 560.0 {
            hint(ui, "·  Drop a model or a project here to open it");
        }
        widgets::from_right(ui, |ui| {
            if let Some(opening) = &state.opening {
                hint(ui, format!("Opening {}…", opening.name()));
            } else if state.is_reloading() {
                hint(ui, "Reloading the model…");
            } else if let Some((activity, fraction)) = state.pipeline.activity() {
                widgets::bar(ui, 90.0, fraction);
                hint(ui, format!("{activity}…"));
            } else if state.chooser.is_asking() {
                hint(ui, "Waiting for the file dialog…");
            } else if state.export.is_busy() {
                hint(ui, "Writing the export…");
            } else if state.export.estimate.progress().is_some() {
                hint(ui, "Estimating the mesh…");
            } else if state.picking.is_busy() {
                hint(ui, "Finding the surface…");
            } else if let Some(drawing) = drawing {
                hint(ui, drawing);
            } else {
                hint(ui, "Ready");
            }
        });
    });
}
