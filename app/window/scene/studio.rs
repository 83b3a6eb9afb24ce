//! The card of materials, lights and quality, which floats beside the part so that it shows each change.

use egui::{Align2, Color32, Rect, Stroke, Ui, vec2};
use trabec_infill::Limit;
use trabec_peeling::{Lights, Material};

use crate::window::state::{Appearance, Quality, View};
use crate::window::theme::{Palette, ROW_HEIGHT};
use crate::window::widgets::{self, Icon, Number, row};

const WIDTH: f32 = 284.0;
/// What the gizmo takes of the corner.
const BELOW_GIZMO: f32 = 92.0;

pub fn show(ui: &Ui, view: &mut View, over: Rect) {
    // It covers the layer view, if that is there, rather than the part.
    let over = over.with_min_y(over.top() + BELOW_GIZMO).with_max_x(ui.content_rect().right());
    widgets::floating(ui, "Studio", over, Align2::RIGHT_TOP, |ui| {
        egui::Frame::new().inner_margin(5).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 3.0;
            header(ui, view);
            let Appearance { material, lights, plate, quality } = &mut view.appearance;
            material_rows(ui, material);
            row(ui, "Show", "", |ui| {
                widgets::checkbox(ui, &mut material.grain, "Grain")
                    .on_hover_text("A fine texture in the picture. It is not printed.");
                widgets::checkbox(ui, plate, "Build plate")
                    .on_hover_text("The plate, and the part's shadow on it");
            });
            ui.separator();
            light_rows(ui, lights);
            ui.separator();
            let qualities = [
                (Quality::Fast, "Fast", "Fewer pixels and rougher edges, for a slow computer"),
                (Quality::Balanced, "Good", "Shadows stay during a drag if the computer is fast enough"),
                (Quality::Best, "Best", "The smoothest edges, and shadows even during a drag"),
            ];
            widgets::options_row(ui, "Quality", "Of the preview only", quality, &qualities);
        });
    });
}

fn header(ui: &mut Ui, view: &mut View) {
    ui.horizontal(|ui| {
        widgets::title(ui, "Material and lights");
        widgets::from_right(ui, |ui| {
            view.studio &= !widgets::icon_button(ui, Icon::CLOSE, "Close the card").clicked();
            if widgets::icon_button(ui, Icon::UNDO, "Back to the usual look").clicked() {
                view.appearance = Appearance { quality: view.appearance.quality, ..Appearance::default() };
            }
        });
    });
}

fn material_rows(ui: &mut Ui, material: &mut Material) {
    row(ui, "Material", "Sets the colours, the gloss and the grain", |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let size = vec2(ui.available_width() / Material::PRESETS.len() as f32, ROW_HEIGHT + 2.0);
        for (name, preset) in Material::PRESETS {
            let name = widgets::capitalised(name);
            let swatch = widgets::choice(ui, size, &name, *material == preset);
            let [surface, lattice] =
                [preset.surface, preset.lattice].map(|[r, g, b]| Color32::from_rgb(r, g, b));
            ui.painter().circle(swatch.rect.center(), 10.0, surface, Stroke::new(1.0, Palette::of(ui).line));
            ui.painter().circle(
                swatch.rect.center(),
                5.5,
                lattice,
                Stroke::new(1.0, Color32::from_black_alpha(70)),
            );
            if swatch.on_hover_text(name).clicked() {
                *material = preset;
            }
        }
    });
    row(ui, "Colours", "Of the surface, the lattice and the cut faces", |ui| {
        ui.spacing_mut().interact_size =
            vec2((ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0, 20.0);
        let Material { surface, lattice, cut, .. } = material;
        for (colour, name) in [(surface, "Surface colour"), (lattice, "Lattice colour"), (cut, "Cut colour")]
        {
            ui.color_edit_button_srgb(colour).accessible_name(name).on_hover_text(name);
        }
    });
    slider(ui, "Gloss", Material::GLOSS, "From matt to polished", &mut material.gloss);
}

fn light_rows(ui: &mut Ui, lights: &mut Lights) {
    slider(ui, "Light from", Lights::TURN, "To the left or right of where you stand", &mut lights.turn);
    slider(ui, "Light height", Lights::HEIGHT, "Above where you stand", &mut lights.height);
    slider(
        ui,
        "Brightness",
        Lights::BRIGHTNESS,
        "Highlights roll off, and never clip",
        &mut lights.brightness,
    );
    slider(ui, "Contrast", Lights::CONTRAST, "The main light's share of all the light", &mut lights.contrast);
    slider(ui, "Softness", Lights::SOFTNESS, "Of the edges of shadows", &mut lights.softness);
}

fn slider(ui: &mut Ui, name: &str, limit: Limit, tip: &str, value: &mut f32) {
    Number::within(name, limit, tip).slider(limit.range()).decimals(0).show(ui, value);
}
