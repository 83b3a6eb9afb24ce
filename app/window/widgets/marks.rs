//! What is painted behind or over a picture. The marks must be read on any colour.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use crate::window::theme::{self, Palette, RADIUS};

pub const BADGE_RADIUS: f32 = 9.0;

/// Text on a coloured pill.
pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str, fill: Color32, ink: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), theme::semibold(11.0), ink);
    let mut rect = anchor.anchor_size(at, galley.size() + vec2(12.0, 6.0));
    let view = painter.clip_rect();
    if view.intersects(rect) {
        // A figure with its first digits cut off would read as another.
        rect = rect.translate((view.min - rect.min).max(Vec2::ZERO) + (view.max - rect.max).min(Vec2::ZERO));
    }
    painter.rect_filled(rect, RADIUS, fill);
    painter.galley(rect.min + vec2(6.0, 3.0), galley, ink);
}

/// A number on a disc.
pub fn badge(painter: &Painter, at: Pos2, number: usize, fill: Color32, ink: Color32) {
    painter.circle_filled(at, BADGE_RADIUS, fill);
    painter.text(at, Align2::CENTER_CENTER, number, theme::semibold(10.5), ink);
}

/// A named ring round a place.
pub fn marker(painter: &Painter, at: Pos2, name: &str, palette: &Palette) {
    painter.circle_stroke(at, 12.0, Stroke::new(5.0, palette.panel));
    painter.circle_stroke(at, 13.25, Stroke::new(2.5, palette.error));
    tag(painter, at - vec2(0.0, 21.0), Align2::CENTER_BOTTOM, name, palette.error, palette.panel);
}

/// Blends the colours of the corners: the top two from the left, and then the bottom two.
pub fn gradient(painter: &Painter, rect: Rect, corners: [Color32; 4]) {
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(rect, Color32::PLACEHOLDER);
    mesh.vertices.iter_mut().zip(corners).for_each(|(vertex, colour)| vertex.color = colour);
    painter.add(mesh);
}
