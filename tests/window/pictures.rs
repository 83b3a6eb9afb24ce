//! The 3D view's own controls: the section's grip, materials and lights, the turntable and saved pictures.

use std::process::Command;
use std::time::Duration;

use egui::{Key, Modifiers, Rect, TextureId, vec2};
use glam::{Vec3, vec3};
use trabec_samples::{cube, cuboid, to_stl};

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

#[test]
fn the_grip_follows_the_pointer_and_the_section_follows_the_grip() {
    let mut user = User::with_cube(solid());
    // From the right, Y runs across the view.
    user.press(Modifiers::NONE, Key::Num6);
    user.press(Modifiers::NONE, Key::O);
    let start = user.rect("Section plane").center();
    user.drag(&[start, start + vec2(20.0, 0.0), start + vec2(60.0, 25.0)]);
    assert!(user.rect("Section plane").center().distance(start + vec2(60.0, 0.0)) < 1.0);
    // The cube's diagonal fills 88% of the view's shorter side.
    let mm_per_point = 16.0 * 3_f64.sqrt() / 0.88 / f64::from(user.rect("3D view").size().min_elem());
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
fn a_model_opens_cut_along_its_length_and_is_whole_where_its_surface_is_worked_on() {
    for (size, side) in [(vec3(30.0, 10.0, 6.0), "Front view"), (vec3(10.0, 30.0, 6.0), "Right view")] {
        let mut user = User::with(&cuboid(Vec3::ZERO, size), solid());
        assert_eq!(user.number("Section at"), 5.0);
        // The end of the axis that is nearer to the eye is nearer to the middle of the gizmo.
        let off_centre = |name| (user.rect(name).center().x - user.rect("Top view").center().x).abs();
        assert_eq!(off_centre(side), off_centre("Front view").min(off_centre("Right view")));
        for step in ["Model", "Labels", "Drainage"] {
            user.click(step);
            assert!(!user.sees("Section at"), "{step}");
        }
        user.click("Z");
        assert_eq!(user.number("Section at"), 3.0);
        user.click("Infill");
        assert_eq!(user.number("Section at"), 5.0);
    }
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
    assert!(user.rests());
}

#[test]
fn the_lights_outlast_the_model_and_the_run() {
    let mut user = User::with_cube(solid());
    user.press(Modifiers::NONE, Key::M);
    user.enter("Brightness", "140");
    user.drop_file(user.write("other.stl", &to_stl(&cube(12.0))));
    user.come_back("other.stl");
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
    assert!(user.rests());
}
