//! Opening models, good and bad, and placing them.

use egui::{Key, Modifiers};
use glam::{Vec3, vec3};
use trabec_infill::Part;
use trabec_mesh::Units;
use trabec_samples::{cube, cuboid, to_stl};

use crate::user::{User, screen, solid};

pub fn brick() -> Vec<u8> {
    to_stl(&cuboid(Vec3::ZERO, vec3(10.0, 20.0, 30.0)))
}

#[test]
fn it_starts_on_a_filled_sample_and_offers_the_others() {
    let mut user = User::start(screen(), None, Part::default());
    user.wait_for("Section at");
    assert!(user.number("Thickness") > 1.0, "the lattice is calibrated");
    user.click("Model");
    user.wait_for("66 × 66 × 56 mm");
    user.click("Samples");
    user.click("Thin plate");
    user.wait_for("60 × 40 × 3 mm");
}

#[test]
fn a_model_opens_by_dialog_and_by_drop_and_is_remembered() {
    let mut user = User::with_cube(solid());
    user.click("Model");
    assert!(user.sees("16 × 16 × 16 mm") && user.sees("4.1 ml") && user.sees("needed no repair"));
    user.enter("Scale", "50");

    user.will_choose(&user.write("brick.stl", &brick()));
    user.click("Open…");
    user.wait_for("Save your changes?");
    user.click("Don't save");
    user.wait_for("10 × 20 × 30 mm");
    assert_eq!(user.part().placement.scale, 1.0, "a placement belongs to one model");

    user.drop_file(user.write("dropped.stl", &to_stl(&cube(12.0))));
    assert!(user.sees("12 × 12 × 12 mm"));

    user.click("File");
    user.click_starting("Open recent");
    user.click("brick.stl");
    user.wait_for("10 × 20 × 30 mm");
}

#[test]
fn a_bad_file_is_named_and_the_open_model_stays_as_it_was() {
    let mut user = User::with_cube(solid());
    user.click("Model");
    user.enter("Height", "32");
    for (name, bytes) in
        [("empty.stl", &b""[..]), ("letter.stl", b"Dear reader"), ("cut.stl", &brick()[..200])]
    {
        user.drop_file(user.write(name, bytes));
        assert!(user.sees("could not be opened") && user.sees(name), "{name}");
        assert!(user.sees("32 × 32 × 32 mm"), "{name}");
    }
    user.click("Dismiss");
    assert!(!user.sees("could not be opened"));
}

#[test]
fn a_bad_argument_is_named_over_the_sample() {
    let mut user = User::start(screen(), Some(b"Dear reader".into()), solid());
    user.click("Model");
    user.wait_for("66 × 66 × 56 mm");
    assert!(user.sees("could not be opened") && user.sees("model.stl"));
}

#[test]
fn without_a_file_dialog_the_path_can_be_typed() {
    let mut user = User::with_cube(solid());
    user.click("Model");
    user.press(Modifiers::COMMAND, Key::O);
    user.wait_for("No file dialog");
    user.window.run_steps(3);
    user.enter("Path", user.write("brick.stl", &brick()).to_str().unwrap());
    user.wait_for("10 × 20 × 30 mm");
}

#[test]
#[cfg(target_os = "linux")]
fn a_dialog_that_appeared_and_was_cancelled_asks_for_nothing_more() {
    let mut user = User::with_cube(solid());
    user.window.key_press_modifiers(Modifiers::COMMAND, Key::O);
    user.window.event(egui::Event::WindowFocused(false));
    user.wait_until_ready();
    assert!(!user.sees("No file dialog"));
}

#[test]
fn a_speck_is_not_exported_until_one_click_gives_its_units() {
    let mut user = User::with(&cube(0.02), solid());
    assert!(user.sees("only 0.02 mm across") && !user.is_enabled("Export…"));
    user.click("Use metres");
    user.wait_until_ready();
    assert_eq!(user.part().placement.units, Some(Units::M));
    assert!(user.sees("8 ml") && user.is_enabled("Export…"));
}

#[test]
fn a_model_that_encloses_nothing_says_so() {
    let mut sheet = cube(16.0);
    sheet.triangles.truncate(1);
    let user = User::with(&sheet, Part::default());
    assert!(user.sees("encloses nothing") && !user.is_enabled("Export…"));
}

#[test]
fn a_clicked_face_is_laid_on_the_plate() {
    let mut user = User::start(screen(), Some(brick()), solid());
    user.wait_until_ready();
    user.click("Model");
    user.click("Front view");
    user.click("Lay flat");
    user.click("3D view");
    user.wait_for("10 × 30 × 20 mm");
    assert_eq!(user.part().placement.rotate, [90.0, 0.0, 0.0]);
}
