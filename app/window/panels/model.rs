//! The model: what the file holds, what was repaired, and how it is placed.

use egui::Ui;
use strum::VariantArray;
use trabec_mesh::{FillRule, Placement, Report, Units};

use super::tool_button;
use crate::figures::{grouped, length, rounded};
use crate::window::commands::Command;
use crate::window::state::{State, Tool};
use crate::window::widgets::{self, Icon, Number, Tone, callout, fact, heading};

pub fn show(ui: &mut Ui, state: &mut State) {
    ui.add_space(8.0);
    let name = state.document.as_ref().map(|document| document.origin.name()).unwrap_or_default();
    egui::Sides::new().shrink_left().truncate().show(
        ui,
        |ui| widgets::title(ui, &name),
        |ui| Command::Open.button(ui, state, widgets::with_icon(ui, Icon::OPEN, &Command::Open.name())),
    );
    if let Some(report) = state.pipeline.report() {
        let advice =
            state.document.as_ref().and_then(|open| open.source.units_advice(&state.settings.part.placement));
        facts(ui, report, advice.map(|advice| advice.to_string()));
    }

    heading(ui, "Placement");
    let mut placement = state.settings.part.placement;
    size(ui, &mut placement);
    if let Some(draft) = state.pipeline.draft() {
        height(
            ui,
            &mut placement,
            f64::from(draft.solid.model.bounds.size().z) / draft.placed.placement.scale,
        );
    }
    let tip = "Degrees about X, then Y, then Z";
    Number::new("Rotate", "°", -360.0..=360.0, tip)
        .decimals(1)
        .speed(0.5)
        .show_axes(ui, &mut placement.rotate);
    widgets::row(ui, "", "", |ui| {
        tool_button(
            ui,
            state,
            Tool::LayFlat,
            Icon::LAY_FLAT,
            "Lay flat",
            "Click a face to put it on the plate",
        );
        if ui.add_enabled(placement != Placement::default(), egui::Button::new("Reset")).clicked() {
            placement = Placement::default();
        }
    });
    widgets::fold(ui, "Advanced", |ui| {
        let rules = [
            (FillRule::Nonzero, "Solid", "Overlapping bodies merge (non-zero fill)"),
            (FillRule::EvenOdd, "Empty", "One body cuts a hole in another (even-odd fill)"),
        ];
        widgets::options_row(
            ui,
            "Overlaps",
            "What it means where bodies overlap",
            &mut placement.fill,
            &rules,
        );
    });
    if placement != state.settings.part.placement {
        state.place(placement);
    }
}

/// The advice on units is left out, since its card over the view also has the buttons.
fn facts(ui: &mut Ui, report: &Report, advice: Option<String>) {
    fact(ui, "Size", format!("{} mm", report.size_mm.map(length).join(" × ")));
    fact(ui, "Volume", format!("{} ml", rounded(report.volume_mm3 / 1000.0)));
    fact(ui, "Triangles", grouped(report.triangles));
    for note in report.notes.iter().filter(|&note| Some(note) != advice.as_ref()) {
        callout(ui, Tone::Note, note);
    }
    if report.notes.is_empty() {
        callout(ui, Tone::Good, "The mesh is sound, and needed no repair.");
    }
}

fn size(ui: &mut Ui, placement: &mut Placement) {
    let mut units = vec![(None, "Auto", "The file's own units, or millimetres if it has none")];
    units.extend(Units::VARIANTS.iter().map(|&units| (Some(units), units.into(), units.name())));
    widgets::options_row(ui, "Units", "What the file's numbers mean", &mut placement.units, &units);

    let mut per_cent = 100.0 * placement.scale;
    let range = 100.0 * Placement::SCALES.start()..=100.0 * Placement::SCALES.end();
    let scale =
        Number::new("Scale", "%", range, "The same on every axis. The wall and the cells keep their size.");
    if scale.slider(10.0..=1000.0).show(ui, &mut per_cent) {
        set_scale(placement, per_cent / 100.0);
    }
}

fn height(ui: &mut Ui, placement: &mut Placement, unscaled: f64) {
    let mut height = unscaled * placement.scale;
    let number =
        Number::new("Height", "mm", 0.0..=f64::MAX, "Scales the whole model to this height").speed(0.2);
    if number.show(ui, &mut height) && unscaled > 0.0 {
        set_scale(placement, height / unscaled);
    }
}

fn set_scale(placement: &mut Placement, scale: f64) {
    placement.scale = scale.clamp(*Placement::SCALES.start(), *Placement::SCALES.end());
}
