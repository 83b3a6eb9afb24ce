//! The right side: the current layer as it will be exported, its slider, and the checks.

mod canvas;
mod check;
mod slider;

use egui::{Align2, Frame, Margin, Panel, Ui, vec2};

use self::canvas::{Canvas, Lens};
pub use self::check::serious;
use super::state::State;
use super::theme::{self, DARK, Palette};
use super::widgets::{self, Icon, Number, hint};
use crate::figures::trimmed;

/// In points.
pub const LEAST_WIDTH: f32 = 280.0;

#[derive(Default)]
pub struct LayerView {
    canvas: Canvas,
}

impl LayerView {
    pub fn show(&mut self, ui: &mut Ui, state: &mut State) {
        let padded = Frame::new().inner_margin(Margin::symmetric(14, 8));
        let height = (0.34 * ui.available_height()).clamp(190.0, 300.0);
        Panel::bottom("check")
            .exact_size(height)
            .resizable(false)
            .frame(padded)
            .show(ui, |ui| check::show(ui, state));
        Panel::bottom("slider").frame(padded).show(ui, |ui| slider::show(ui, state));
        Panel::top("layer").frame(padded).show(ui, |ui| ui.horizontal(|ui| header(ui, state)));
        self.picture(ui, state);
    }

    fn picture(&mut self, ui: &mut Ui, state: &mut State) {
        let (response, painter) = Canvas::allocate(ui);
        let (rect, view) = (response.rect, &mut state.view);
        let (Some(layer), Some(model)) = (state.pipeline.layer(), state.pipeline.model()) else {
            if state.is_refused() {
                painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    "No layers to show",
                    theme::regular(13.0),
                    DARK.muted,
                );
            }
            return;
        };
        if response.double_clicked() {
            view.framing = None;
        }
        let framing = view.framing.unwrap_or_else(|| Lens::fitting(model.bounds, &layer.raster, rect));
        let mut lens = Lens { raster: layer.raster, rect, framing };
        if lens.steer(ui, &response) {
            view.framing = Some(lens.framing);
        }
        self.canvas.paint(&painter, &lens, &layer.pixels, response.hover_pos());
        let current = state.pipeline.grid().map(|(_, heights)| view.layer(&heights));
        if let Some(mark) = view.marked.filter(|mark| Some(mark.finding.layer) == current) {
            let at = lens.to_screen(lens.raster.to_image(mark.finding.at.truncate().as_dvec2()));
            widgets::marker(&painter, at, mark.name, Palette::of(ui));
        }
        let printer = state.settings.layers.printer.as_ref().filter(|_| state.misfit().is_none());
        if printer.is_some_and(|printer| printer.mirror_x != printer.mirror_y) {
            let corner = rect.right_top() + vec2(-8.0, 8.0);
            widgets::tag(
                &painter,
                corner,
                Align2::RIGHT_TOP,
                "Mirrored for the printer",
                DARK.raised,
                DARK.muted,
            );
        }
        if !state.pipeline.layer_is_final() {
            let corner = rect.left_top() + vec2(8.0, 8.0);
            widgets::tag(&painter, corner, Align2::LEFT_TOP, "Draft", DARK.warning, DARK.panel);
        }
    }
}

fn header(ui: &mut Ui, state: &mut State) {
    widgets::title(ui, "Layer");
    if let Some((_, heights)) = state.pipeline.grid() {
        let mut layer = state.view.layer(&heights);
        let number = Number::new(
            "Layer number",
            "",
            0..=heights.count - 1,
            "Counted from 0, as the exported images are",
        );
        if number.field(ui, &mut layer, "Layer number", 56.0).changed() {
            state.view.set_layer(layer, &heights);
        }
        hint(ui, format!("at {} mm", trimmed(heights.z(layer) - heights.bottom, 4)));
    }
    widgets::from_right(ui, |ui| {
        if widgets::icon_button(ui, Icon::FIT, "Fit the layer").clicked() {
            state.view.framing = None;
        }
    });
}
