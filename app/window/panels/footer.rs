//! The resin that the part takes beside the solid model's, and the way to the export.

use egui::{RichText, Ui, vec2};
use trabec_slicing::LayerSettings;

use crate::figures::rounded;
use crate::window::commands::Command;
use crate::window::state::{Output, State, Step};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, hint};

const BUTTON_HEIGHT: f32 = 34.0;

pub fn show(ui: &mut Ui, state: &mut State) {
    ui.scope(|ui| {
        if state.is_refused() {
            ui.multiply_opacity(widgets::OUT_OF_DATE);
        }
        resin(ui, state.pipeline.volumes(), state.pipeline.findings().is_some(), &state.settings.layers);
    });
    ui.add_space(2.0);
    if state.export.is_busy() {
        progress(ui, state);
        return;
    }
    let name = match state.output() {
        _ if state.view.step != Step::Export => Command::Export.name(),
        Output::PrinterFile(_) if state.settings.layers.printer.is_none() => "Choose a printer first".into(),
        Output::PrinterFile(format) => format!("Save .{} file…", format.extension()),
        Output::Mesh(format) => format!("Save .{} mesh…", format.extension()),
        Output::Stack => "Save all layers…".into(),
        Output::Layer => "Save this layer…".into(),
    };
    let layout = egui::Layout::centered_and_justified(egui::Direction::LeftToRight);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), BUTTON_HEIGHT), layout, |ui| {
        // Dark text on a dimmed accent could not be read, and the text may say what is missing.
        let is_blocked = state.view.step == Step::Export && !state.can_export();
        let button = if is_blocked { egui::Button::new(&name) } else { widgets::primary(ui, &name) };
        Command::Export.button(ui, state, button);
    });
}

fn resin(ui: &mut Ui, volumes: Option<[f64; 2]>, measured: bool, layers: &LayerSettings) {
    let palette = Palette::of(ui);
    let amounts = volumes.map(|volumes| volumes.map(|volume| layers.resin(volume)));
    let about = if measured { "" } else { "≈ " };
    let share =
        amounts.filter(|[_, solid]| solid.ml > 0.0).map(|[part, solid]| (part.ml / solid.ml).min(1.0));
    let used = amounts.map_or("Resin".into(), |[part, _]| format!("{about}{} ml", rounded(part.ml)));
    let saved = share.map_or(String::new(), |share| format!("{about}{:.0}% saved", 100.0 * (1.0 - share)));
    egui::Sides::new().height(22.0).show(
        ui,
        |ui| ui.label(RichText::new(used).font(theme::semibold(18.0))),
        |ui| ui.label(RichText::new(saved).font(theme::semibold(13.0)).color(palette.accent)),
    );
    widgets::bar(ui, ui.available_width(), share.unwrap_or(0.0) as f32);
    let [left, right] = amounts.map_or(["Not measured yet".into(), String::new()], |[part, solid]| {
        [
            format!("{} g, costs {:.2}", rounded(part.grams), part.cost),
            format!("Solid: {} ml, {} g, {:.2}", rounded(solid.ml), rounded(solid.grams), solid.cost),
        ]
    });
    let row =
        ui.scope(|ui| egui::Sides::new().height(15.0).show(ui, |ui| hint(ui, left), |ui| hint(ui, right)));
    row.response.on_hover_text(
        "Weight and cost, beside those of the solid model. Set the resin's price on the Export step.",
    );
}

fn progress(ui: &mut Ui, state: &mut State) {
    let (stage, fraction) = match state.export.progress() {
        Some(progress) if progress.stage().is_empty() => ("Exporting", 0.0),
        Some(progress) => (progress.stage(), progress.fraction()),
        None => state.pipeline.activity().unwrap_or(("Exporting", 0.0)),
    };
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), BUTTON_HEIGHT), layout, |ui| {
        ui.set_height(BUTTON_HEIGHT);
        if ui.button("Cancel").clicked() {
            state.export.cancel();
        }
        ui.vertical(|ui| {
            ui.label(format!("{stage}… {:.0}%", 100.0 * fraction));
            widgets::bar(ui, ui.available_width(), fraction);
        });
    });
}
