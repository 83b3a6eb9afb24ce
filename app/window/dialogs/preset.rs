//! Naming a new preset.

use egui::Ui;

use super::{Answer, dialog, only_field};
use crate::window::widgets::{Tone, callout, hint};

pub fn show(ui: &Ui, name: &mut String, taken: &[String], problem: Option<&str>) -> Option<Answer> {
    let replaces = taken.iter().any(|other| other.to_lowercase() == name.trim().to_lowercase());
    dialog(ui, "Name the preset", if replaces { "Replace" } else { "Save preset" }.into(), problem, |ui| {
        let entered = only_field(ui, "Preset name", name);
        hint(ui, "It holds the infill, drainage, printer and exposure, but no placement, holes or labels.");
        if replaces {
            callout(ui, Tone::Warning, "A preset of this name exists already.");
        }
        entered
    })
}
