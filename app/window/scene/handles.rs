//! What is pinned to the part: a numbered handle on each hole, and a ring on the marked finding.

use egui::{CursorIcon, Painter, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};

use super::Viewport;
use crate::window::state::{Aim, State, Step};
use crate::window::theme::Palette;
use crate::window::widgets;

pub fn show(ui: &Ui, painter: &Painter, state: &mut State, viewport: Viewport) {
    state.view.moving_hole = false;
    let palette = Palette::of(ui);
    if let Some((finding, name)) = &state.view.marked
        && let Some(at) = viewport.project(finding.at)
    {
        widgets::marker(painter, at, name, palette);
    }
    if state.view.step != Step::Drainage || state.export.is_waiting() {
        return;
    }

    for (index, hole) in state.holes().into_iter().enumerate() {
        let Some(at) = viewport.project(hole.at) else { continue };
        let place = Rect::from_center_size(at, Vec2::splat(22.0)).intersect(viewport.rect);
        let handle = ui.interact(place, ui.scope_id().with(("hole", index)), Sense::click_and_drag());
        handle
            .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Handle of hole {}", index + 1)));
        if handle.clicked() || handle.drag_started() {
            state.view.selected_hole = Some(index);
        }
        state.view.moving_hole |= handle.dragged();
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.drag_delta() != Vec2::ZERO) {
            state.picking.cast(Aim::MoveHole(index), viewport.ray(pointer));
        }

        // A hole on the far side is drawn as an outline.
        let facing = hole.outward.dot(viewport.ray(at).direction) <= 0.0;
        let (fill, ink) =
            if facing { (palette.accent, palette.on_accent) } else { (palette.panel, palette.accent) };
        let selected = state.view.selected_hole == Some(index);
        let rim =
            if selected || handle.hovered() { Stroke::new(2.5, palette.text) } else { Stroke::new(1.5, ink) };
        painter.circle_stroke(at, widgets::BADGE_RADIUS, rim);
        widgets::badge(painter, at, index + 1, fill, ink);
        handle.on_hover_cursor(CursorIcon::Grab);
    }
}
