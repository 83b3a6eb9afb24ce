//! What to export, and the settings that depend on the resin.

use egui::Ui;
use strum::VariantArray;
use trabec_slicing::meshing::{MeshError, TOLERANCE};
use trabec_slicing::{Format, LayerSettings, MeshFormat, Setting};

use super::printer;
use crate::figures::{duration, grouped};
use crate::project::Settings;
use crate::window::layers::serious;
use crate::window::state::{Output, State};
use crate::window::widgets::{self, Number, Tone, callout, fact, heading, hint, row};

const EXPOSURE: [Setting; 4] =
    [Setting::Exposure, Setting::BottomExposure, Setting::BottomLayers, Setting::TransitionLayers];

pub fn show(ui: &mut Ui, state: &mut State) {
    ui.add_space(8.0);
    kinds(ui, state);
    ui.add_space(2.0);
    match state.output() {
        Output::PrinterFile(format) => printer_file(ui, state, format),
        Output::Mesh(format) => mesh(ui, state, format),
        Output::Stack | Output::Layer => images(ui, state),
    }
    widgets::fold(ui, "Resin price and weight", |ui| {
        let resin = Setting::VARIANTS.iter().filter(|&&setting| Settings::is_of_the_resin(setting));
        resin.for_each(|&setting| number(ui, &mut state.settings.layers, setting));
    });
}

fn kinds(ui: &mut Ui, state: &mut State) {
    let kinds = [
        (state.printer_file(), "Printer file", "Ready to print"),
        (Output::MESH, "Mesh", "The filled part, to add supports, print or simulate in another tool"),
        (Output::Stack, "Images", "The layers as PNGs"),
    ];
    let mut kind = match state.output() {
        Output::PrinterFile(_) => state.printer_file(),
        Output::Mesh(_) => Output::MESH,
        Output::Stack | Output::Layer => Output::Stack,
    };
    if ui.horizontal(|ui| widgets::segmented(ui, ui.available_width(), &mut kind, &kinds)).inner {
        state.choose_output(kind);
    }
}

/// A choice among the outputs of one kind.
fn outputs(ui: &mut Ui, state: &mut State, name: &str, options: &[(Output, &str, &str)]) {
    let mut output = state.output();
    if widgets::options_row(ui, name, "What to write", &mut output, options) {
        state.choose_output(output);
    }
}

fn printer_file(ui: &mut Ui, state: &mut State, format: Format) {
    row(ui, "Printer", "Its screen decides the pixels", |ui| printer::list(ui, state));
    let Some(own) = state.settings.layers.printer.as_ref().map(|printer| printer.format) else {
        return callout(
            ui,
            Tone::Note,
            "Choose your printer. If it is not listed, add it on the Printer step, or export a mesh for its own slicer.",
        );
    };
    let formats = Format::VARIANTS.iter();
    let formats: Vec<_> = formats
        .map(|&format| (Output::PrinterFile(format), format.extension(), format.description()))
        .collect();
    outputs(ui, state, "Format", &formats);
    if format != own && state.output() == Output::PrinterFile(format) {
        callout(ui, Tone::Warning, &format!("This printer takes .{} files.", own.extension()));
    }
    layer_facts(ui, state);
    exposure(ui, &mut state.settings.layers);
}

fn images(ui: &mut Ui, state: &mut State) {
    row(ui, "Printer", "Its screen decides the pixels", |ui| printer::list(ui, state));
    let amounts = [
        (Output::Stack, "All layers", "A folder of numbered PNGs"),
        (Output::Layer, "This layer", "One PNG, of the layer on show"),
    ];
    outputs(ui, state, "Save", &amounts);
    layer_facts(ui, state);
}

fn layer_facts(ui: &mut Ui, state: &State) {
    let Some((raster, heights)) = state.pipeline.grid() else { return };
    let count = if state.output() == Output::Layer { 1 } else { heights.count };
    fact(ui, "Layers", format!("{} of {} × {} px", grouped(count), raster.width, raster.height));
    if let Some(seconds) = state.settings.layers.print_seconds(heights.count) {
        fact(ui, "Print time", format!("about {}", duration(seconds)));
    }
    if let Some(findings) = state.pipeline.findings().filter(|findings| findings.spoils()) {
        let found = serious(findings);
        callout(ui, Tone::Warning, &format!("Before you print, see the print check: {found}."));
    }
}

fn mesh(ui: &mut Ui, state: &mut State, format: MeshFormat) {
    let formats = [
        (Output::Mesh(MeshFormat::ThreeMf), "3MF", "Much smaller, and it states its units"),
        (Output::Mesh(MeshFormat::Stl), "STL", "Every tool reads it"),
    ];
    outputs(ui, state, "Format", &formats);
    let tip = "The farthest that the mesh may lie from the true surface. More gives fewer triangles.";
    let tolerance = Number::within("Tolerance", TOLERANCE, tip).decimals(3).slider(0.005..=0.2);
    tolerance.show(ui, &mut state.settings.tolerance);

    let estimate = &state.export.estimate;
    if let Some(refusal) = estimate.error() {
        callout(ui, Tone::Error, &refusal.to_string());
        if let Some(&(MeshError::TooLarge { tolerance, cell, .. } | MeshError::TooFine { tolerance, cell })) =
            refusal.downcast_ref()
        {
            let mut offer = |name: &str, fits: Option<f32>| {
                fits.filter(|fits| ui.button(format!("Use {name} of {fits} mm")).clicked())
            };
            let settings = &mut state.settings;
            settings.tolerance = offer("a tolerance", tolerance).unwrap_or(settings.tolerance);
            settings.part.cell = offer("cells", cell).map_or(settings.part.cell, |cell| [cell; 3]);
        }
        return;
    }
    ui.scope(|ui| {
        if estimate.current().is_none() {
            ui.multiply_opacity(widgets::OUT_OF_DATE);
        }
        fact(
            ui,
            "Size",
            estimate.latest().map_or("…".into(), |&count| format!("about {}", format.size(count))),
        );
    });
    hint(ui, "One watertight mesh of the wall, the lattice, the holes and the labels.");
}

fn exposure(ui: &mut Ui, layers: &mut LayerSettings) {
    heading(ui, "Exposure");
    hint(ui, "These depend on your resin: check its maker's figures.");
    EXPOSURE.into_iter().for_each(|setting| number(ui, layers, setting));
    let others = Setting::VARIANTS
        .iter()
        .filter(|&&setting| !EXPOSURE.contains(&setting) && !Settings::is_of_the_resin(setting));
    if others.clone().any(|&setting| layers.applies(setting)) {
        widgets::fold(ui, "Lift and waits", |ui| others.for_each(|&setting| number(ui, layers, setting)));
    }
}

fn number(ui: &mut Ui, layers: &mut LayerSettings, setting: Setting) {
    if !layers.applies(setting) {
        return;
    }
    let (spec, usual, mut value) = (setting.spec(), layers.usual(setting), layers.value(setting));
    let tip = format!("{}. Usually {usual}{}.", meaning(setting), spec.limit.unit);
    let number = Number::within(spec.label, spec.limit, &tip).decimals(if spec.whole { 0 } else { 2 });
    if number.show(ui, &mut value) {
        layers.exposure.insert(setting, if spec.whole { value.round() } else { value });
        layers.exposure.retain(|&other, value| other != setting || *value != usual);
    }
}

fn meaning(setting: Setting) -> &'static str {
    match setting {
        Setting::Exposure => "How long each layer is lit",
        Setting::BottomExposure => "How long the first layers are lit, to hold them to the plate",
        Setting::BottomLayers => "How many layers get the bottom exposure",
        Setting::TransitionLayers => "Over how many layers the exposure falls to normal",
        Setting::Lift => "How far the plate rises to peel a layer off the film",
        Setting::BottomLift => "How far the plate rises after a bottom layer",
        Setting::LiftSpeed => "How fast the plate rises",
        Setting::BottomLiftSpeed => "How fast the plate rises after a bottom layer",
        Setting::RetractSpeed => "How fast the plate comes down again",
        Setting::WaitBefore => "A rest for the resin to settle before the light comes on",
        Setting::WaitAfter => "A rest after the light goes off",
        Setting::WaitLifted => "A rest at the top of the lift",
        Setting::ResinPrice => "In your own currency, for the cost of the print",
        Setting::ResinDensity => "For the weight of the print",
    }
}
