//! Grades, cell maps, stars and typed formulas.

use trabec_infill::{CellMap, Grade, GradeAlong, PRESETS, Pattern};

use crate::user::{User, bare, screen};

/// On a screen that is tall enough for every control.
fn with_bare_cube() -> User {
    let cube = trabec_samples::to_stl(&trabec_samples::cube(16.0));
    let mut user = User::start(screen().with_size([1280.0, 1200.0]), Some(cube), bare());
    user.wait_until_ready();
    user
}

fn retype(user: &mut User, formula: &str) {
    user.retype("Formula text", formula);
    user.wait_until_ready();
}

#[test]
fn a_grade_changes_the_resin_and_the_legend() {
    let mut user = with_bare_cube();
    user.click("Grade");
    user.click("Along Z");
    user.enter("End density", "60");
    user.wait_for("60% saved");
    assert_eq!(user.part().grade, Some(Grade { along: GradeAlong::Z, density: 60.0 }));
    user.click("Heat map");
    assert!(user.sees("Lattice density"));
}

#[test]
fn the_sphere_takes_a_pattern_that_suits_it_and_offers_its_tiles() {
    let mut user = with_bare_cube();
    assert!(!user.sees("Tiles"));
    user.click("Sphere");
    assert_eq!((user.part().map, user.part().pattern), (CellMap::Spherical, Pattern::SchwarzP));
    user.click("Tiles");
    assert!(user.sees("Base tile"));
    user.click("Gyroid");
    user.wait_until_ready();
    user.click("Use schwarz-p");
    assert_eq!(user.part().pattern, Pattern::SchwarzP);
}

#[test]
fn stars_and_cells_are_set() {
    let mut user = with_bare_cube();
    user.click("Star");
    user.enter("Points", "7");
    user.click("Advanced");
    user.enter("Offset Y", "1.5");
    user.enter("Turn Z", "30");
    let part = user.part();
    assert_eq!(
        (part.star.points, part.cell_offset, part.cell_rotation),
        (7, [0.0, 1.5, 0.0], [0.0, 0.0, 30.0])
    );
}

#[test]
fn a_formulas_names_come_and_go_and_a_mistake_keeps_the_last_part() {
    let mut user = with_bare_cube();
    user.click("Formula");
    retype(&mut user, "cos(x) + cos(y) + squash*cos(z)");
    user.enter("squash", "0.8");
    user.wait_until_ready();
    assert!(user.part().variables["squash"] == 0.8 && user.is_enabled("Export…"));
    let thickness = user.number("Thickness");

    retype(&mut user, "cos(x) + sine(y)");
    assert!(user.sees("mistake at character 10") && !user.is_enabled("Export…"));
    assert_eq!(user.number("Thickness"), thickness);

    user.click("Start from");
    user.click("Schoen IWP");
    user.wait_until_ready();
    assert_eq!(user.part().formula, PRESETS[1].formula);
    assert!(user.part().variables.is_empty() && user.is_enabled("Export…"));
}
