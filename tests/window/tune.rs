//! Changing the infill, being refused, and undoing.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use trabec_infill::{Amount, Form, Label, Part, Pattern};

use crate::user::{User, bare};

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
fn a_field_that_is_only_visited_keeps_its_value() {
    let mut user = User::with_cube(Part { cell: [2.504; 3], ..bare() });
    let before = user.settings().clone();
    user.click("Thickness");
    user.click("Cell size");
    (0..6).for_each(|_| user.press(Modifiers::NONE, Key::Tab));
    user.click("3D view");
    assert_eq!(user.settings(), &before);
    user.enter("Cell size", "2.5");
    assert_eq!(user.part().cell, [2.5; 3], "the text that was on show counts once it is typed");
}

#[test]
fn a_typed_number_is_kept_when_a_click_takes_its_field_away() {
    let mut user = User::with_cube(bare());
    let write = |user: &mut User, name, text: &str| {
        user.retype(name, text);
        user.window.run_steps(2);
    };
    // A tap on a touchpad comes and goes within one frame.
    write(&mut user, "Density", "35");
    let (pos, button, modifiers) = (user.rect("Export").center(), PointerButton::Primary, Modifiers::NONE);
    user.window.hover_at(pos);
    user.window.step();
    let tap = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    user.window.input_mut().events.extend(tap);
    user.window.run_steps(8);
    assert_eq!(user.part().amount, Amount::Density(35.0));

    user.click("Mesh");
    write(&mut user, "Tolerance", "0.1");
    user.click("Images");
    assert_eq!(user.settings().tolerance, 0.1);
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

#[test]
fn the_infill_is_reset_and_what_belongs_to_the_model_stays() {
    let labels = vec![Label { text: "A".into(), ..Label::default() }];
    let mut user = User::with_cube(Part { pattern: Pattern::Octet, labels: labels.clone(), ..bare() });
    user.click("Presets");
    user.click_starting("Reset the infill");
    assert_eq!(*user.part(), Part { labels, ..Part::default() });
}
