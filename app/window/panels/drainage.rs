//! Drainage: whether it is planned, and the list of holes.

use egui::{Align2, Button, Ui, vec2};
use trabec_infill::{Drain, Part, Pattern};
use trabec_peeling::Camera;

use super::tool_button;
use crate::figures::trimmed;
use crate::window::state::{ListedHole, State, Tool};
use crate::window::theme::{self, Palette, ROW_HEIGHT};
use crate::window::widgets::{self, Icon, Number, Tone, callout, heading, hint};

/// The cosine of the most oblique angle from which a hole is plainly seen.
const IN_SIGHT: f32 = 0.35;

pub fn show(ui: &mut Ui, state: &mut State) {
    heading(ui, "Trapped resin");
    let part = &mut state.settings.part;
    let modes = [
        (Drain::Auto, "Automatic", "Drain every void, fill tiny pockets and remove loose pieces"),
        (Drain::None, "Off", "Change nothing but your own holes"),
    ];
    let tip = "Resin that is sealed in cracks the print weeks later";
    widgets::options_row(ui, "Draining", tip, &mut part.drain, &modes);
    let size = Number::within("Hole size", Part::HOLE_SIZE, "The diameter of new holes, where there is room");
    size.decimals(1).slider(1.0..=12.0).show(ui, &mut part.hole_size);

    if part.drain == Drain::None && part.wall > 0.0 && part.pattern != Pattern::Solid {
        callout(ui, Tone::Warning, "Resin stays sealed inside unless your own holes let it out.");
    }

    heading(ui, "Holes");
    ui.horizontal(|ui| {
        tool_button(
            ui,
            state,
            Tool::AddHole,
            Icon::PLUS,
            "Add holes",
            "Click on the model to drill a hole there",
        );
        let part = &state.settings.part;
        let edited = !part.auto_holes || !part.holes.is_empty();
        let reset = ui.add_enabled(edited && part.drain == Drain::Auto, Button::new("Place automatically"));
        if reset.on_hover_text("Forget your holes, and plan them all again").clicked() {
            state.reset_holes();
        }
    });
    let holes = state.holes();
    for (index, hole) in holes.iter().enumerate() {
        ui.push_id(index, |ui| hole_row(ui, state, index, hole));
    }
    let Some(print) = state.pipeline.print() else {
        if !state.is_refused() {
            hint(ui, "Finding the drains…");
        }
        return;
    };
    hint(ui, if holes.is_empty() { "There are no holes." } else { "Drag a hole on the model to move it." });
    if !print.notes().is_empty() {
        widgets::fold(ui, "What was planned", |ui| {
            print.notes().iter().for_each(|note| callout(ui, Tone::Note, note))
        });
    }
}

fn hole_row(ui: &mut Ui, state: &mut State, index: usize, hole: &ListedHole) {
    let palette = Palette::of(ui);
    let (number, selected) = (index + 1, state.view.selected_hole == Some(index));
    ui.horizontal(|ui| {
        let size = vec2(ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x, ROW_HEIGHT);
        let row = widgets::choice(ui, size, &format!("Hole {number}"), selected);
        let (painter, left) = (ui.painter(), row.rect.left_center());
        widgets::badge(painter, left + vec2(14.0, 0.0), number, palette.accent, palette.on_accent);
        painter.text(
            left + vec2(32.0, 0.0),
            Align2::LEFT_CENTER,
            hole.kind,
            theme::regular(13.0),
            palette.text,
        );
        let height = state.pipeline.model().map_or(0.0, |model| hole.at.z - model.bounds.min.z);
        let facts = format!("Ø {} mm, {} mm up", trimmed(hole.size.into(), 1), trimmed(height.into(), 1));
        let right = row.rect.right_center() - vec2(8.0, 0.0);
        painter.text(right, Align2::RIGHT_CENTER, facts, theme::regular(12.0), palette.muted);
        if row.clicked() {
            state.view.selected_hole = (!selected).then_some(index);
            // Drains are put where they do not show, so the model turns to show this one.
            let is_hidden =
                |camera: &&mut Camera| camera.axes().z_axis.dot(hole.outward.normalize_or_zero()) < IN_SIGHT;
            state
                .view
                .camera
                .iter_mut()
                .filter(|_| !selected)
                .filter(is_hidden)
                .for_each(|camera| camera.face(hole.outward));
        }
        if widgets::icon_button(ui, Icon::CLOSE, &format!("Remove hole {number}")).clicked() {
            state.remove_hole(index);
        }
    });
    let mut size = hole.size;
    let diameter = Number::within("Diameter", Part::HOLE_SIZE, "The diameter of this hole");
    if selected
        && diameter.decimals(1).slider(1.0..=12.0).show(ui, &mut size)
        && let Some(hole) = state.own_hole(index)
    {
        hole.size = Some(size);
    }
}
