//! What the two views really put on the screen. These tests need a graphics adapter.

use egui::{Event, Key, Modifiers, Rect, vec2};
use trabec_infill::{Drain, Part, Pattern};
use trabec_samples::{cube, to_stl};

use crate::user::{User, screen, solid};

/// The colours in a rectangle of the screen, row by row.
pub fn look(user: &mut User, rect: Rect) -> Vec<[u8; 4]> {
    let image = user.window.render().expect("install a graphics driver, such as mesa-vulkan-drivers");
    let columns = rect.left() as u32..rect.right() as u32;
    let rows = rect.top() as u32..rect.bottom() as u32;
    rows.flat_map(|y| columns.clone().map(move |x| (x, y))).map(|(x, y)| image.get_pixel(x, y).0).collect()
}

pub fn share(pixels: &[[u8; 4]], of: impl Fn(&[u8; 4]) -> bool) -> f64 {
    pixels.iter().filter(|pixel| of(pixel)).count() as f64 / pixels.len() as f64
}

#[test]
fn both_views_show_the_part_and_then_the_window_rests() {
    let part = Part { pattern: Pattern::Hollow, drain: Drain::None, ..Part::default() };
    let mut user = User::start(screen().wgpu(), Some(to_stl(&cube(16.0))), part);
    user.wait_until_ready();

    // The model spans 86% of the view's shorter side, and its wall is 7/16 of its section.
    let view = user.rect("Layer view");
    let square = Rect::from_center_size(view.center(), vec2(0.86, 0.86) * view.size().min_elem());
    let white = |pixel: &[u8; 4]| pixel[0] > 128;
    assert!((share(&look(&mut user, square), white) - 7.0 / 16.0).abs() < 0.02);

    // Zooming holds the place under the pointer, which is in the wall.
    let in_wall = square.left_center() + vec2(square.width() / 16.0, 0.0);
    user.window.hover_at(in_wall);
    user.window.event(Event::Zoom(1000.0));
    user.window.run_steps(2);
    assert_eq!(share(&look(&mut user, square.shrink(30.0)), white), 1.0);

    // From the front, the section's cut faces are the only strong colour in the 3D view.
    user.press(Modifiers::NONE, Key::Num3);
    user.wait_until_ready();
    let middle = Rect::from_center_size(user.rect("3D view").center(), vec2(400.0, 400.0));
    let coloured = |pixel: &[u8; 4]| pixel[0].abs_diff(pixel[2]) > 70;
    assert!(share(&look(&mut user, middle), coloured) > 0.15);
    user.click("Off");
    user.window.remove_cursor();
    user.wait_until_ready();
    assert!(share(&look(&mut user, middle), coloured) < 0.01);
    assert!(user.rests(), "an idle window asks for no frames");
}

#[test]
fn the_view_menu_lists_the_sides_in_the_order_of_their_keys() {
    let mut user = User::with_cube(solid());
    user.click("View");
    let entries = ["Isometric 0", "Top 1", "Bottom 2", "Front 3", "Back 4", "Left 5", "Right 6"];
    assert!(entries.map(|entry| user.rect(entry).top()).is_sorted());
}
