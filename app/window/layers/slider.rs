//! The layer slider. Its track is a plot of each layer's area, with the findings marked on it.

use egui::{CursorIcon, Mesh, Painter, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::check::{kinds, tone};
use crate::figures::rounded;
use crate::window::state::State;
use crate::window::theme::{Palette, RADIUS};
use crate::window::widgets::{self, Tone};

/// More marks than this, for one kind of finding, would only overlap.
const MOST_MARKS: usize = 200;

pub fn show(ui: &mut Ui, state: &mut State) {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::click_and_drag());
    let painter = ui.painter();
    painter.rect_filled(rect, RADIUS, palette.control);
    let Some((_, heights)) = state.pipeline.grid() else { return };
    let track = rect.shrink2(vec2(6.0, 0.0));
    let x_of = |layer: usize| egui::lerp(track.x_range(), (layer as f32 + 0.5) / heights.count as f32);
    let layer_at = |x: f32| {
        (((x - track.left()) / track.width() * heights.count as f32) as usize).min(heights.count - 1)
    };
    if let Some(pointer) = response.interact_pointer_pos() {
        state.view.set_layer(layer_at(pointer.x), &heights);
    }
    let current = state.view.layer(&heights);
    response.widget_info(|| WidgetInfo {
        role: Role::Slider,
        ..WidgetInfo::slider(true, current as f64, "Layer slider")
    });

    let findings = state.pipeline.findings();
    if let Some(last) = state.pipeline.last_findings() {
        let opacity = if findings.is_some() { 0.5 } else { 0.5 * widgets::OUT_OF_DATE };
        plot(
            painter,
            track.with_min_y(track.top() + 11.0),
            &last.areas_mm2,
            palette.accent.gamma_multiply(opacity),
        );
    }
    for kind in findings.into_iter().flat_map(kinds) {
        for finding in kind.found.iter().take(MOST_MARKS).filter(|finding| tone(finding) >= Tone::Warning) {
            painter.circle_filled(
                pos2(x_of(finding.layer), rect.top() + 6.0),
                2.5,
                tone(finding).colour(palette),
            );
        }
    }
    let x = x_of(current);
    painter.vline(x, rect.y_range(), Stroke::new(2.0, palette.text));
    painter.circle(pos2(x, rect.bottom() - 1.0), 5.0, palette.text, Stroke::new(2.0, palette.panel));

    let hovered = response.hover_pos().map(|pointer| layer_at(pointer.x));
    let area = hovered.and_then(|layer| Some((layer, *findings?.areas_mm2.get(layer)?)));
    let response = response.on_hover_cursor(CursorIcon::ResizeHorizontal);
    if let Some((layer, area)) = area {
        response.on_hover_text_at_pointer(format!("Layer {layer} has {} mm² lit", rounded(area.into())));
    }
}

/// Each column shows its largest layer, so that no peak is lost between columns.
fn plot(painter: &Painter, rect: Rect, areas: &[f32], colour: egui::Color32) {
    let largest = |areas: &[f32]| areas.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let (most, columns) = (largest(areas), (rect.width() as usize).min(areas.len()));
    let mut mesh = Mesh::default();
    for column in 0..columns {
        let [first, end] = [column, column + 1].map(|column| column * areas.len() / columns);
        let [left, right] =
            [first, end].map(|layer| egui::lerp(rect.x_range(), layer as f32 / areas.len() as f32));
        let top = rect.bottom() - rect.height() * largest(&areas[first..end]) / most;
        mesh.add_colored_rect(Rect::from_x_y_ranges(left..=right, top..=rect.bottom()), colour);
    }
    painter.add(mesh);
}
