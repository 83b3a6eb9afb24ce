//! The section plane's outline, and the grip at its corner by which it is dragged.

use egui::{Align2, CursorIcon, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};
use glam::Vec3;
use trabec_mesh::Bounds;
use trabec_peeling::Section;

use super::Viewport;
use crate::figures::length;
use crate::window::state::View;
use crate::window::theme::Palette;
use crate::window::widgets;

const GRIP_RADIUS: f32 = 11.0;
/// How far the plane reaches beyond the model, as a share of its diagonal.
const MARGIN: f32 = 0.03;
/// The grip stays this far inside the view, clear of the toolbars, however close the camera is.
const CLEARANCE: Vec2 = vec2(24.0, 110.0);
/// An axis that is foreshortened to less than this points too nearly at the eye to be dragged along.
const END_ON: f32 = 0.25;

pub fn show(
    ui: &Ui,
    painter: &Painter,
    view: &mut View,
    viewport: Viewport,
    bounds: Bounds,
    section: Section,
) {
    let (axis, palette) = (section.axis as usize, Palette::of(ui));
    let corners = corners(viewport, bounds, section);
    let [Some(corner), others @ ..] = corners.map(|corner| viewport.project(corner)) else { return };
    let Some(per_mm) = points_per_mm(viewport, corners[0], axis, bounds) else { return };
    let at = viewport.rect.shrink2(CLEARANCE.min(viewport.rect.size() / 2.0)).clamp(corner);

    let place = Rect::from_center_size(at, Vec2::splat(2.0 * GRIP_RADIUS + 6.0));
    let grip = ui.interact(place, ui.scope_id().with("section plane"), Sense::drag());
    grip.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Section plane"));
    let (extent, cut) = (f64::from(bounds.size()[axis]), &mut view.cut.at[axis]);
    if grip.dragged() && extent > 0.0 {
        *cut =
            (*cut + f64::from(grip.drag_delta().dot(per_mm) / per_mm.length_sq()) / extent).clamp(0.0, 1.0);
        ui.request_repaint();
    }

    let colour = palette.axes[axis];
    if let [Some(next), Some(far), Some(last)] = others {
        if grip.hovered() || grip.dragged() {
            let outline = vec![corner, next, far, last];
            painter.add(Shape::convex_polygon(outline, colour.gamma_multiply(0.1), Stroke::new(1.5, colour)));
        } else {
            // Only its corner, which hides nothing of the part.
            let bracket = vec![corner.lerp(next, 0.16), corner, corner.lerp(last, 0.16)];
            painter.add(Shape::line(bracket, Stroke::new(1.5, colour)));
        }
    }
    painter.circle(at, GRIP_RADIUS, palette.raised, Stroke::new(1.5, colour));
    arrows(painter, at, per_mm.normalized(), Stroke::new(1.5, palette.text));
    if grip.hovered() || grip.dragged() {
        let (above, text) = (at - vec2(0.0, GRIP_RADIUS + 4.0), format!("{} mm", length(*cut * extent)));
        widgets::tag(painter, above, Align2::CENTER_BOTTOM, &text, palette.raised, colour);
        ui.set_cursor_icon(if grip.dragged() { CursorIcon::Grabbing } else { CursorIcon::Grab });
    }
}

/// In order round the plane, from the one that is highest and furthest left.
fn corners(viewport: Viewport, bounds: Bounds, section: Section) -> [Vec3; 4] {
    let (axis, seen) = (section.axis as usize, viewport.camera.axes());
    let up_left = seen.y_axis * 0.5 - seen.x_axis;
    let half = (bounds.size() / 2.0 + MARGIN * bounds.size().length()).copysign(up_left);
    [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(|signs| {
        let mut corner = bounds.min.midpoint(bounds.max);
        for (other, sign) in [(axis + 1) % 3, (axis + 2) % 3].into_iter().zip(signs) {
            corner[other] += sign * half[other];
        }
        corner[axis] = section.at;
        corner
    })
}

/// How the pointer moves to move the plane by a millimetre. Seen face on, a drag upwards pushes it away.
fn points_per_mm(viewport: Viewport, corner: Vec3, axis: usize, bounds: Bounds) -> Option<Vec2> {
    let (step, seen) = (0.01 * bounds.size().length(), viewport.camera.axes());
    let towards = seen.z_axis[axis];
    let direction = if 1.0 - towards * towards < END_ON * END_ON {
        -seen.y_axis * towards.signum()
    } else {
        Vec3::AXES[axis]
    };
    let moved = viewport.project(corner + direction * step)? - viewport.project(corner)?;
    (moved != Vec2::ZERO).then(|| moved / step)
}

fn arrows(painter: &Painter, at: Pos2, direction: Vec2, stroke: Stroke) {
    painter.line_segment([at - 6.0 * direction, at + 6.0 * direction], stroke);
    for way in [direction, -direction] {
        let (tip, back, side) = (at + 6.5 * way, -3.2 * way, 3.2 * way.rot90());
        painter.add(Shape::line(vec![tip + back + side, tip, tip + back - side], stroke));
    }
}
