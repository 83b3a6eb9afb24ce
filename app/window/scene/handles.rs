//! What is pinned to the part: a numbered handle on each hole, and a ring on the marked finding.

use egui::{CursorIcon, Painter, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};

use super::Viewport;
use crate::window::state::{Aim, State, Step};
use crate::window::theme::Palette;
use crate::window::widgets;

const RING_RADIUS: f32 = 9.0;
/// The number stands beside the ring, to leave the hole itself in sight.
const TO_BADGE: Vec2 = Vec2::new(12.0, -12.0);

pub fn show(ui: &Ui, painter: &Painter, state: &mut State, viewport: Viewport) {
    let palette = Palette::of(ui);
    if let Some(mark) = state.view.marked
        && let Some(at) = viewport.project(mark.finding.at)
    {
        widgets::marker(painter, at, mark.name, palette);
    }
    if state.view.step != Step::Drainage || state.export.is_waiting() {
        return;
    }

    for (index, hole) in state.holes().into_iter().enumerate() {
        let Some(at) = viewport.project(hole.at) else { continue };
        let place = Rect::from_center_size(at, 2.0 * (TO_BADGE.abs() + Vec2::splat(widgets::BADGE_RADIUS)))
            .intersect(viewport.rect);
        let handle = ui.interact(place, ui.scope_id().with(("hole", index)), Sense::click_and_drag());
        handle
            .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Handle of hole {}", index + 1)));
        if handle.clicked() || handle.drag_started() {
            state.view.selected_hole = Some(index);
        }

        // The hole keeps its distance from the pointer, wherever on the handle it was taken.
        if let Some(origin) = ui.input(|input| input.pointer.press_origin()).filter(|_| handle.drag_started())
        {
            ui.data_mut(|data| data.insert_temp(handle.id, at - origin));
        }
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.drag_delta() != Vec2::ZERO) {
            let pointer = pointer + ui.data(|data| data.get_temp::<Vec2>(handle.id)).unwrap_or_default();
            state.picking.cast(Aim::MoveHole(index), viewport.ray(pointer));
        }

        // A hole on the far side is drawn as an outline.
        let facing = hole.outward.dot(viewport.ray(at).direction) <= 0.0;
        let (fill, ink) =
            if facing { (palette.accent, palette.on_accent) } else { (palette.panel, palette.accent) };
        let selected = state.view.selected_hole == Some(index);
        let rim = if selected || handle.hovered() { palette.text } else { palette.accent };
        painter.circle_stroke(at, RING_RADIUS, Stroke::new(if facing { 2.0 } else { 1.0 }, rim));
        painter.circle_stroke(at + TO_BADGE, widgets::BADGE_RADIUS, Stroke::new(1.0, rim));
        widgets::badge(painter, at + TO_BADGE, index + 1, fill, ink);
        handle.on_hover_cursor(CursorIcon::Grab);
    }
}
