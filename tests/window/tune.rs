//! Changing the infill, being refused, and undoing.

use egui::{Key, Modifiers, vec2};
use trabec_infill::{Amount, Drain, Form, Part, Pattern};

use crate::user::User;

fn bare() -> Part {
    Part { wall: 0.0, drain: Drain::None, ..Part::default() }
}

#[test]
fn the_resin_follows_the_density_and_the_wall() {
    // The cube is two whole cells across, so it has exactly the lattice's density.
    let mut user = User::with_cube(bare());
    assert!(user.sees("80% saved") && user.sees("Solid: 4.1 ml"));
    user.enter("Density", "35");
    user.wait_until_ready();
    assert!(user.sees("65% saved") && !user.sees("≈"));
    user.click("Hollow");
    user.wait_for("nothing left to print");
    user.window.run_steps(3);
    user.click("Use a wall of 2 mm");
    // A cavity of 12 mm in a cube of 16 mm.
    user.wait_until_ready();
    assert!(user.sees("42% saved"));
}

#[test]
fn density_and_thickness_each_show_the_other() {
    let mut user = User::with_cube(bare());
    user.click("Octet");
    user.wait_until_ready();
    assert!((user.number("Thickness") - 0.1369 * 8.0).abs() < 0.02);
    user.enter("Thickness", "1,39 mm");
    user.wait_until_ready();
    assert_eq!(user.part().amount, Amount::Thickness(1.39));
    assert!((user.number("Density") - 30.0).abs() < 0.5);
}

#[test]
fn a_refused_density_offers_the_nearest_that_works() {
    let mut user = User::with_cube(bare());
    user.click("Schwarz P");
    user.click("Skeletal");
    user.wait_until_ready();
    assert!(user.sees("falls into pieces") && !user.is_enabled("Export…"));
    user.click_starting("Use a density");
    user.wait_until_ready();
    assert_eq!((user.part().pattern, user.part().form), (Pattern::SchwarzP, Some(Form::Skeletal)));
    assert!((21.3..25.0).contains(&user.number("Density")));
    assert!(!user.sees("falls into pieces") && user.is_enabled("Export…"));
}

#[test]
fn absurd_numbers_are_held_to_the_range_or_ignored() {
    let mut user = User::with_cube(bare());
    user.enter("Cell size", "1e30");
    assert_eq!(user.part().cell, [Part::CELL.max as f32; 3]);
    for nonsense in ["NaN", "eight"] {
        user.enter("Density", nonsense);
        assert_eq!(user.part().amount, Part::default().amount);
    }
}

#[test]
fn a_whole_drag_is_undone_and_redone_in_one_step() {
    let mut user = User::with_cube(bare());
    assert!(!user.is_enabled("Undo"));
    user.click("Diamond");
    let before = user.settings().clone();
    let start = user.rect("Density slider").center();
    user.drag(&[start, start + vec2(10.0, 0.0), start + vec2(20.0, 0.0)]);
    let after = user.settings().clone();
    assert_ne!(before, after);

    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(*user.settings(), before);
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(*user.settings(), after);
    user.click("Undo");
    user.click("Undo");
    assert_eq!(*user.part(), bare());
    user.click("Octet");
    assert!(!user.is_enabled("Redo"));
}

#[test]
fn a_model_too_thin_to_hollow_is_not_called_ready() {
    let plate = trabec_samples::cuboid(glam::Vec3::ZERO, glam::vec3(20.0, 20.0, 3.0));
    let mut user = User::with(&plate, Part::default());
    assert!(user.sees("too thin to hollow") && !user.sees("Ready to print"));
    user.click("Solid");
    user.wait_until_ready();
    assert!(!user.sees("too thin to hollow") && user.sees("Ready to print"));
}
