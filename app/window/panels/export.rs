//! What to export, and the settings that depend on the resin.

use egui::{Button, Ui};
use strum::VariantArray;
use trabec_slicing::{Findings, Format, LayerSettings, Setting};

use super::printer;
use crate::window::state::{Output, State};
use crate::window::widgets::{self, Number, Tone, callout, duration, fact, grouped, heading, hint, row};

const EXPOSURE: [Setting; 4] =
    [Setting::Exposure, Setting::BottomExposure, Setting::BottomLayers, Setting::TransitionLayers];
const RESIN: [Setting; 2] = [Setting::ResinPrice, Setting::ResinDensity];

pub fn show(ui: &mut Ui, state: &mut State) {
    heading(ui, "Output");
    row(ui, "Printer", "Its screen decides the pixels", |ui| printer::list(ui, state));
    row(ui, "Save as", "What to write", |ui| outputs(ui, state));
    let output = state.output();
    let layers = &mut state.settings.layers;
    if let Some((raster, heights)) = state.pipeline.grid() {
        let count = if output == Output::Layer { 1 } else { heights.count };
        fact(ui, "Layers", format!("{} of {} × {} px", grouped(count), raster.width, raster.height));
        if let Some(seconds) = layers.print_seconds(heights.count) {
            fact(ui, "Print time", format!("about {}", duration(seconds)));
        }
    }
    if state.pipeline.findings().is_some_and(Findings::spoils) {
        callout(ui, Tone::Warning, "The print check found something that could spoil the print.");
    }
    match (&layers.printer, output) {
        (None, _) => callout(ui, Tone::Note, "Choose a printer to export a file that it can print."),
        (Some(printer), Output::PrinterFile(format)) => {
            if format != printer.format {
                callout(
                    ui,
                    Tone::Warning,
                    &format!("This printer takes .{} files.", printer.format.extension()),
                );
            }
            exposure(ui, layers);
        }
        _ => {}
    }
    heading(ui, "Resin");
    RESIN.into_iter().for_each(|setting| number(ui, layers, setting));
}

fn outputs(ui: &mut Ui, state: &mut State) {
    let current = state.output();
    let files = Format::VARIANTS.iter().map(|&format| Output::PrinterFile(format));
    widgets::drop_down(ui, "Save as", &current.name(), |ui| {
        for output in files.chain([Output::Stack, Output::Layer]) {
            let possible =
                state.settings.layers.printer.is_some() || !matches!(output, Output::PrinterFile(_));
            let entry = ui.add_enabled(possible, Button::selectable(output == current, output.name()));
            if entry.on_disabled_hover_text("Choose a printer first").clicked() {
                state.export.output = Some(output);
            }
        }
    });
}

fn exposure(ui: &mut Ui, layers: &mut LayerSettings) {
    heading(ui, "Exposure");
    hint(ui, "These depend on your resin: check its maker's figures.");
    EXPOSURE.into_iter().for_each(|setting| number(ui, layers, setting));
    let others =
        Setting::VARIANTS.iter().filter(|setting| !EXPOSURE.contains(setting) && !RESIN.contains(setting));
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
