//! What the pointer does in the 3D view, and the turntable.

use egui::{CursorIcon, PointerButton, Response, Ui};
use glam::Vec2;
use trabec_peeling::Camera;

use super::{Viewport, to_glam};
use crate::window::state::{Aim, State};
use crate::window::widgets;

const RADIANS_PER_POINT: f32 = 0.008;
const RADIANS_PER_SECOND: f32 = 0.4;
/// After a pause, such as while the window was minimised, the turntable does not leap.
const LONGEST_STEP: f32 = 0.25;

/// Returns whether the camera moved.
pub fn steer(ui: &Ui, response: &Response, camera: &mut Camera) -> bool {
    let (before, size, drag) = (*camera, to_glam(response.rect.size()), to_glam(response.drag_delta()));
    if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
        camera.orbit(drag * RADIANS_PER_POINT);
    } else if response.dragged() {
        camera.pan(drag, size);
    }
    let zoom = widgets::wheel_zoom(ui);
    if let Some(pointer) = ui.pointer_hover_pos().filter(|_| zoom != 1.0 && response.contains_pointer()) {
        camera.zoom(zoom, to_glam(pointer - response.rect.min), size);
    }
    let moved = *camera != before;
    if moved {
        // The picture is refined in the first frame that the camera rests.
        ui.request_repaint();
    }
    moved
}

/// It asks for no frame: each finished picture wakes the window, so it turns as smoothly as the adapter allows.
pub fn turn_the_table(ui: &Ui, camera: &mut Camera) {
    camera.orbit(Vec2::X * RADIANS_PER_SECOND * ui.input(|input| input.unstable_dt).min(LONGEST_STEP));
}

pub fn follow_clicks(ui: &Ui, response: &Response, state: &mut State, viewport: Viewport) {
    let click = response.interact_pointer_pos().filter(|_| response.clicked());
    match (state.view.tool.filter(|_| !state.export.is_waiting()), click) {
        (Some(tool), Some(pointer)) => state.picking.cast(Aim::Use(tool), viewport.ray(pointer)),
        (Some(_), None) if response.hovered() => ui.set_cursor_icon(CursorIcon::Crosshair),
        (None, Some(_)) => {
            state.view.selected_hole = None;
            state.view.refit = response.double_clicked();
            ui.request_repaint();
        }
        _ => {}
    }
}
