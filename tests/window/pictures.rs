//! The 3D view's own controls: the section's grip, materials and lights, the turntable and saved pictures.

use std::collections::HashMap;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use eframe::{App, Storage};
use egui::{Key, Modifiers, Rect, TextureId, ViewportId, vec2};
use trabec::window::{Desktop, Window};
use trabec_samples::{cube, to_stl};

use crate::user::{User, screen, solid};
use crate::views::{look, share};

fn watching_a_cube() -> User {
    let mut user = User::start(screen().wgpu(), Some(to_stl(&cube(16.0))), solid());
    user.wait_until_ready();
    user
}

fn middle(user: &mut User) -> Vec<[u8; 4]> {
    let place = Rect::from_center_size(user.rect("3D view").center() - vec2(60.0, 0.0), vec2(30.0, 30.0));
    look(user, place)
}

fn is_orange(&[red, _, blue, _]: &[u8; 4]) -> bool {
    red > blue.saturating_add(100)
}

fn rests(user: &mut User) -> bool {
    user.window.remove_cursor();
    user.window.run_steps(40);
    user.window.output().viewport_output[&ViewportId::ROOT].repaint_delay == Duration::MAX
}

#[test]
fn the_grip_follows_the_pointer_and_the_section_follows_the_grip() {
    let mut user = User::with_cube(solid());
    // From the right, Y runs across the view.
    user.press(Modifiers::NONE, Key::Num6);
    user.press(Modifiers::NONE, Key::O);
    let start = user.rect("Section plane").center();
    user.drag(&[start, start + vec2(20.0, 0.0), start + vec2(60.0, 25.0)]);
    assert!(user.rect("Section plane").center().distance(start + vec2(60.0, 0.0)) < 1.0);
    // The cube's diagonal fills 95% of the view's shorter side.
    let mm_per_point = 16.0 * 3_f64.sqrt() / 0.95 / f64::from(user.rect("3D view").size().min_elem());
    assert!(
        (user.number("Section at") - 8.0 - 60.0 * mm_per_point).abs() < 0.05,
        "{}",
        user.number("Section at")
    );

    // Seen face on, it is pushed away by a drag upwards, and stops at the model's end.
    user.press(Modifiers::NONE, Key::Num3);
    let start = user.rect("Section plane").center();
    user.drag(&[start, start - vec2(0.0, 20.0), start - vec2(0.0, 150.0)]);
    assert_eq!(user.number("Section at"), 16.0);
    user.click("Off");
    assert!(!user.sees("Section plane"));
}

#[test]
fn the_chosen_material_is_on_screen_and_in_the_saved_picture() {
    let mut user = watching_a_cube();
    assert_eq!(share(&middle(&mut user), is_orange), 1.0);
    user.click("Material and lights");
    user.click("Grey");
    user.click("Build plate");
    user.click("Close the card");
    user.wait_until_ready();
    let blue = [64, 150, 240, 255];
    assert_eq!(share(&middle(&mut user), |pixel| *pixel == blue), 1.0);

    user.will_choose(&user.folder.path().join("missing/cube"));
    user.press(Modifiers::COMMAND, Key::P);
    user.wait_for("The picture was not saved");
    user.will_choose(&user.folder.path().join("cube"));
    user.press(Modifiers::COMMAND, Key::P);
    user.wait_for("Picture saved");
    let saved =
        eframe::icon_data::from_png_bytes(&std::fs::read(user.folder.path().join("cube.png")).unwrap());
    let (saved, shape) = (saved.unwrap(), user.rect("3D view").aspect_ratio());
    assert_eq!([saved.width, saved.height], [(1600.0 * shape).round() as u32, 1600]);
    let pixels = saved.rgba.as_chunks().0;
    assert!(share(pixels, |pixel| *pixel == blue) > 0.1 && share(pixels, |pixel| pixel[3] == 0) > 0.5);
}

#[test]
fn the_turntable_turns_the_part_until_it_is_stopped() {
    let mut user = watching_a_cube();
    user.press(Modifiers::NONE, Key::Num3);
    user.press(Modifiers::NONE, Key::T);
    // Within half a turn the cut face has gone out of sight.
    let turned_away = (0..2000).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        user.window.run_steps(10);
        share(&middle(&mut user), is_orange) == 0.0
    });
    assert!(turned_away);
    user.press(Modifiers::NONE, Key::T);
    user.wait_until_ready();
    assert!(rests(&mut user));
}

#[derive(Default)]
struct Memory(HashMap<String, String>);

impl Storage for Memory {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[test]
fn the_lights_outlast_the_model_and_the_run() {
    let mut user = User::with_cube(solid());
    user.press(Modifiers::NONE, Key::M);
    user.enter("Brightness", "140");
    user.drop_file(user.write("other.stl", &to_stl(&cube(12.0))));
    let memory = Box::leak(Box::<Memory>::default());
    user.window.state_mut().save(memory);

    let desktop =
        Desktop { dialog: Arc::new(|_| None), presets: None, unsaved: None, interrupted: Arc::default() };
    let (memory, file) = (&*memory, user.folder.path().join("other.stl"));
    user.window = screen().build_eframe(|creation| {
        creation.storage = Some(memory);
        Window::new(creation, Some(file), Box::new(Ok), desktop)
    });
    user.wait_until_ready();
    user.press(Modifiers::NONE, Key::M);
    assert_eq!(user.number("Brightness"), 140.0);
    user.click("Back to the usual look");
    assert_eq!(user.number("Brightness"), 100.0);
}

/// Where the adapter is a software driver, this runs itself again with that taken for a card.
#[test]
fn on_a_graphics_card_the_picture_stays_on_the_device() {
    if std::env::var_os("TRABEC_AS_CARD").is_none() {
        let mut again = Command::new(std::env::current_exe().unwrap());
        let output = again.arg("on_a_graphics_card_the").env("TRABEC_AS_CARD", "1").output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        return assert!(output.status.success() && said.contains("1 passed"), "{said}");
    }
    let mut user = watching_a_cube();
    assert_eq!(share(&middle(&mut user), is_orange), 1.0);
    let mut textures = user.window.output().shapes.iter().map(|clipped| clipped.shape.texture_id());
    assert!(textures.any(|texture| matches!(texture, TextureId::User(_))));
    assert!(rests(&mut user));
}
