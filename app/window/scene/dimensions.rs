//! The model's size along each axis, drawn on edges of its bounding box that the camera can see.

use egui::{Align2, Painter, Stroke};
use glam::Vec3;
use trabec_mesh::Bounds;

use super::Viewport;
use crate::figures::length;
use crate::window::theme::Palette;
use crate::window::widgets;

/// An edge that is shorter than this on the screen is seen end on, and gets no figure.
const SHORTEST: f32 = 30.0;

pub fn paint(painter: &Painter, palette: &Palette, viewport: Viewport, bounds: Bounds) {
    let view = viewport.camera.axes();
    let corner_towards = |direction: Vec3| Vec3::select(direction.cmpgt(Vec3::ZERO), bounds.max, bounds.min);
    // Width and depth lie on the plate in front of the model, and the height stands to its left.
    let corners = [view.z_axis.with_z(0.0), view.z_axis.with_z(0.0), -view.x_axis].map(corner_towards);
    for (axis, corner) in corners.into_iter().enumerate() {
        let ends = [bounds.min, bounds.max].map(|end| {
            let mut point = corner;
            point[axis] = end[axis];
            viewport.project(point)
        });
        let [Some(from), Some(to)] = ends else { continue };
        if from.distance(to) < SHORTEST {
            continue;
        }
        let stroke = Stroke::new(1.5, palette.axes[axis]);
        let tick = (to - from).normalized().rot90() * 4.0;
        for line in [[from, to], [from - tick, from + tick], [to - tick, to + tick]] {
            painter.line_segment(line, stroke);
        }
        let text = format!("{} mm", length(bounds.size()[axis].into()));
        widgets::tag(painter, from.lerp(to, 0.5), Align2::CENTER_CENTER, &text, palette.raised, stroke.color);
    }
}
