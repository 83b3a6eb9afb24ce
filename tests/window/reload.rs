//! A model that changes on disk while it is open.

use std::fs;

use crate::open::brick;
use crate::user::{User, solid};

#[test]
fn a_changed_model_is_reloaded_and_a_half_written_one_costs_nothing() {
    let mut user = User::with_cube(solid());
    user.click("Labels");
    user.click("Add a label");
    user.click("Model");
    user.enter("Scale", "200");
    let settings = user.settings().clone();

    let path = user.write("model.stl", &brick()[..300]);
    user.wait_for("Could not reload model.stl");
    user.wait_until_ready();
    assert!(user.sees("32 × 32 × 32 mm") && user.is_enabled("Export…"));

    fs::remove_file(path).unwrap();
    user.write("model.stl", &brick());
    user.wait_for("20 × 40 × 60 mm");
    assert!(user.sees("Reloaded model.stl") && user.is_enabled("Undo"));
    assert_eq!(*user.settings(), settings);
}
