//! Keeping a new window within its screen.
//!
//! eframe holds a window's contents to the screen's size, which leaves no room for a title bar and a task bar.

use egui::{Context, ViewportCommand};

/// What those two bars may take, in points.
const BARS: f32 = 96.0;
/// A window that is too tall, and has this share of the screen's width, may as well fill it.
const WIDE: f32 = 0.8;

/// Returns whether the screen was known, so that the user's own sizes are left alone from then on.
pub fn fit(context: &Context) -> bool {
    let window = context.input(|input| input.viewport().clone());
    // The first frame is drawn while the window is hidden, when X11 ignores a request to maximise it.
    let Some(screen) = window.monitor_size.filter(|_| context.cumulative_frame_nr() > 0) else {
        return false;
    };
    let (size, room) = (context.viewport_rect().size(), screen.y - BARS);
    if size.y > room && room > 0.0 && window.maximized != Some(true) && window.fullscreen != Some(true) {
        context.send_viewport_cmd(match size.x >= WIDE * screen.x {
            true => ViewportCommand::Maximized(true),
            false => ViewportCommand::InnerSize(egui::vec2(size.x, room)),
        });
    }
    true
}
