//! Drain holes, and the findings of the check.

use egui::{Key, Modifiers, vec2};
use glam::{DVec3, Vec3};
use trabec_infill::{Drain, Part, Pattern, UserHole};
use trabec_samples::cuboid;

use crate::user::User;

/// A hollow cube from 0 to 20 mm on each axis.
fn hollow(drain: Drain) -> User {
    let part = Part { pattern: Pattern::Hollow, drain, ..Part::default() };
    let mut user = User::with(&cuboid(Vec3::ZERO, Vec3::splat(20.0)), part);
    user.click("Drainage");
    user
}

#[test]
fn a_hole_is_added_resized_moved_carried_and_removed() {
    let mut user = hollow(Drain::None);
    assert!(user.sees("Sealed voids: 1"));
    user.click("Front view");
    user.click("Add holes");
    user.click("3D view");
    user.click("Done");
    user.wait_until_ready();
    let at = |user: &User| DVec3::from(user.part().holes[0].at);
    assert!(at(&user).distance(DVec3::new(10.0, 0.0, 10.0)) < 0.1);
    assert!(user.sees("Sealed voids: None"));

    user.click("Hole 1");
    user.enter("Diameter", "2,5");
    assert_eq!(user.part().holes[0].size, Some(2.5));

    let handle = user.rect("Handle of hole 1").center();
    user.drag(&[handle, handle + vec2(20.0, 0.0), handle + vec2(60.0, 0.0)]);
    user.wait_until_ready();
    let moved = at(&user);
    assert!(moved.x > 12.0 && moved.y.abs() < 0.01 && (moved.z - 10.0).abs() < 0.1, "{moved}");

    user.click("Model");
    user.enter("Rotate Z", "90");
    assert!(at(&user).distance(DVec3::new(0.0, moved.x, moved.z)) < 0.01, "it turns with the model");
    user.wait_until_ready();

    user.click("Drainage");
    user.click("Hole 1");
    user.press(Modifiers::NONE, Key::Delete);
    assert!(user.part().holes.is_empty());
    user.wait_for("Sealed voids: 1");
}

#[test]
fn an_automatic_hole_that_is_removed_stays_removed() {
    let mut user = hollow(Drain::Auto);
    let count = |user: &User| (1..).take_while(|number| user.sees(&format!("Remove hole {number}"))).count();
    let planned = count(&user);
    assert!(planned >= 2 && user.sees("Sealed voids: None"));

    user.click("Remove hole 1");
    user.wait_until_ready();
    assert_eq!((count(&user), user.part().holes.len()), (planned - 1, planned - 1));

    user.click("Place automatically");
    user.wait_until_ready();
    assert_eq!((count(&user), user.part().holes.len()), (planned, 0));
}

#[test]
fn a_hole_that_is_chosen_in_the_list_turns_to_the_user() {
    let holes = vec![UserHole { at: [10.0, 20.0, 10.0], size: None }];
    let part = Part { pattern: Pattern::Hollow, drain: Drain::None, holes, ..Part::default() };
    let mut user = User::with(&cuboid(Vec3::ZERO, Vec3::splat(20.0)), part);
    user.click("Drainage");
    let off_centre =
        |user: &User| user.rect("Handle of hole 1").center().distance(user.rect("3D view").center());
    assert!(off_centre(&user) > 50.0);
    user.click("Hole 1");
    assert!(off_centre(&user) < 2.0);
}

#[test]
fn a_finding_goes_to_its_layer() {
    let mut user = hollow(Drain::None);
    assert!(user.sees("Needs attention"));
    user.enter("Layer number", "3");
    user.click("Sealed voids: 1");
    let layer = user.number("Layer number");
    assert!((40.0..360.0).contains(&layer), "layer {layer} cuts the cavity");
    assert!(user.sees("Sealed void 1: 4.") && user.sees(&format!("layer {layer}")));
    assert!((user.number("Section at") - (layer + 0.5) * 0.05).abs() < 0.01, "the 3D view is cut there");
    user.click("Sealed voids: 1");
    assert!(user.number("Layer number") == 3.0 && !user.sees("Section at"), "the earlier view is back");
}

#[test]
fn a_void_with_a_pinhole_is_named_as_one() {
    let holes = vec![UserHole { at: [6.0, 6.0, 12.0], size: Some(0.2) }];
    let part = Part { pattern: Pattern::Hollow, drain: Drain::None, holes, ..Part::default() };
    let mut user = User::with(&cuboid(Vec3::ZERO, Vec3::splat(12.0)), part);
    user.click("Sealed voids: 1");
    assert!(user.sees("Pinhole only 1"));
}

#[test]
fn a_warning_does_not_push_a_serious_finding_out_of_sight() {
    let user = User::with(&trabec_samples::tube(12.0, 10.5, 20.0, 32), Part::default());
    assert!(user.sees("too thin") && user.sees("Needs attention"));
    assert!(user.rect("Suction cups: 1").bottom() < 690.0, "it is above the status bar");
}
