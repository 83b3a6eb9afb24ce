//! The left side: one panel for each step of the work, over a footer that is always in sight.

mod design;
mod drainage;
mod export;
mod footer;
mod formula;
mod infill;
mod labels;
mod model;
mod printer;
mod thumbnails;

use egui::{Align2, Frame, Margin, Panel, Rect, ScrollArea, Ui, Vec2, vec2};

use super::state::{State, Step, Tool};
use super::theme::{self, Palette};
use super::widgets::{self, Icon, Tone};

const STEPS: [(Step, &str, Icon); 6] = [
    (Step::Model, "Model", Icon::MODEL),
    (Step::Infill, "Infill", Icon::INFILL),
    (Step::Labels, "Labels", Icon::LABEL),
    (Step::Drainage, "Drainage", Icon::DROP),
    (Step::Printer, "Printer", Icon::PRINTER),
    (Step::Export, "Export", Icon::EXPORT),
];

pub fn show(ui: &mut Ui, state: &mut State) {
    // A step that is left is drawn once more, to take in a number that was being typed.
    let step = state.view.step;
    Panel::top("steps").frame(Frame::new().inner_margin(8)).show(ui, |ui| tabs(ui, state));
    let padded = Frame::new().inner_margin(Margin::symmetric(16, 12));
    Panel::bottom("footer").frame(padded).show(ui, |ui| footer::show(ui, state));
    ScrollArea::vertical().id_salt(step).auto_shrink(false).show(ui, |ui| {
        if state.export.is_waiting() {
            ui.disable();
        }
        Frame::new().inner_margin(Margin { top: 4, ..padded.inner_margin }).show(ui, |ui| match step {
            Step::Model => model::show(ui, state),
            Step::Infill => infill::show(ui, &mut state.settings.part, &state.pipeline),
            Step::Labels => labels::show(ui, state),
            Step::Drainage => drainage::show(ui, state),
            Step::Printer => printer::show(ui, state),
            Step::Export => export::show(ui, state),
        });
    });
}

fn tabs(ui: &mut Ui, state: &mut State) {
    let palette = Palette::of(ui);
    let refusal = state.refusal();
    let size = vec2(ui.available_width() / STEPS.len() as f32, 48.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (step, name, icon) in STEPS {
            let selected = state.view.step == step;
            let tab = widgets::choice(ui, size, name, selected);
            let (ink, text) =
                if selected { (palette.accent, palette.text) } else { (palette.muted, palette.muted) };
            let place = Rect::from_center_size(tab.rect.center() - vec2(0.0, 8.0), Vec2::splat(18.0));
            icon.paint(ui.painter(), place, ink);
            let baseline = tab.rect.center() + vec2(0.0, 12.0);
            ui.painter().text(baseline, Align2::CENTER_CENTER, name, theme::regular(11.5), text);
            let warned =
                (step == Step::Infill && !state.pipeline.warnings().is_empty()).then_some(Tone::Warning);
            if let Some(tone) =
                refusal.as_ref().filter(|refusal| refusal.step == step).map(|refusal| refusal.tone).or(warned)
            {
                ui.painter().circle_filled(place.right_top() + vec2(5.0, 1.0), 3.5, tone.colour(palette));
            }
            if tab.clicked() {
                state.view.go_to(step);
            }
        }
    });
}

/// A button that arms a tool for the next click on the model.
fn tool_button(ui: &mut Ui, state: &mut State, tool: Tool, icon: Icon, name: &str, tip: &str) {
    let button = widgets::with_icon(ui, icon, name).selected(state.view.tool == Some(tool));
    if ui.add(button).on_hover_text(tip).clicked() {
        state.view.toggle(tool);
    }
}
