//! The axes as the camera sees them. Clicking the end of one looks along it.

use egui::{Align2, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};
use glam::Vec3;
use trabec_peeling::View as Side;

use super::Viewport;
use crate::window::commands::Command;
use crate::window::state::State;
use crate::window::theme::{self, Palette};

const ARM: f32 = 28.0;
const ENDS: [(usize, f32, Side); 6] = [
    (0, 1.0, Side::Right),
    (0, -1.0, Side::Left),
    (1, 1.0, Side::Back),
    (1, -1.0, Side::Front),
    (2, 1.0, Side::Top),
    (2, -1.0, Side::Bottom),
];

pub fn show(ui: &Ui, state: &mut State, viewport: Viewport) {
    let (palette, painter) = (Palette::of(ui), ui.painter());
    let centre = viewport.rect.right_top() + vec2(-1.0, 1.0) * (ARM + 24.0);
    let to_view = viewport.camera.axes().transpose();
    let mut ends = ENDS.map(|(axis, sign, side)| (to_view * Vec3::AXES[axis] * sign, axis, sign, side));
    ends.sort_by(|a, b| a.0.z.total_cmp(&b.0.z));
    for (seen, axis, sign, side) in ends {
        let (at, colour, look) =
            (centre + vec2(seen.x, -seen.y) * ARM, palette.axes[axis], Command::Look(side));
        let place = Rect::from_center_size(at, Vec2::splat(18.0));
        let end = ui.interact(place, ui.scope_id().with(("axis", side as usize)), Sense::click());
        end.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{} view", look.name())));
        let rim = Stroke::new(1.5, if end.hovered() { palette.text } else { colour });
        if sign > 0.0 {
            painter.line_segment([centre, at], Stroke::new(2.0, colour));
            painter.circle(at, 7.5, colour, rim);
            painter.text(
                at,
                Align2::CENTER_CENTER,
                ["X", "Y", "Z"][axis],
                theme::semibold(10.5),
                palette.panel,
            );
        } else {
            painter.circle(at, 5.0, palette.backdrop[0], rim);
        }
        if end.on_hover_text(look.name()).clicked() {
            look.run(ui, state);
        }
    }
}
