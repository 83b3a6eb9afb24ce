//! Choosing printers, fitting them, and keeping the user's own.

use std::fs;

use egui::vec2;
use glam::{Vec3, vec3};
use trabec_samples::cuboid;
use trabec_slicing::Setting;

use crate::user::{User, solid};

pub fn choose_mars(user: &mut User) {
    user.click("Choose a printer");
    user.click("Elegoo Mars 4 Ultra");
}

fn chosen(user: &User) -> Option<&str> {
    user.settings().layers.printer.as_ref().map(|printer| printer.name.as_str())
}

fn at_the_printers() -> User {
    let mut user = User::with_cube(solid());
    user.click("Printer");
    user
}

#[test]
fn a_model_that_does_not_fit_is_refused_until_it_is_turned_or_centred() {
    let mut user = User::with(&cuboid(Vec3::ZERO, vec3(20.0, 100.0, 2.0)), solid());
    user.click("Printer");
    choose_mars(&mut user);
    assert!(user.sees("20 × 100 × 2 mm") && !user.is_enabled("Export…"));
    user.click("Turn it by 90°");
    user.wait_until_ready();
    assert!(user.is_enabled("Export…"));

    let plate = user.rect("Plate");
    user.drag(&[plate.center(), plate.center() + vec2(20.0, -20.0), plate.right_top()]);
    assert_eq!(user.settings().layers.position, [26.0, 28.0], "a drag stops at the plate's edge");
    user.enter("Position X", "60");
    assert!(user.sees("overhangs") && !user.is_enabled("Export…"));
    user.click("Centre it on the plate");
    assert_eq!(user.settings().layers.position, [0.0; 2]);
}

#[test]
fn a_model_that_is_too_large_either_way_is_offered_the_largest_scale_that_fits() {
    let mut user = User::with(&cuboid(Vec3::ZERO, vec3(200.0, 100.0, 2.0)), solid());
    user.click("Printer");
    choose_mars(&mut user);
    // The plate is 153.36 mm wide.
    user.click("Scale it to 76.6%");
    user.wait_until_ready();
    assert!(user.is_enabled("Export…") && (user.part().placement.scale - 0.766).abs() < 1e-9);
}

#[test]
fn an_impossible_printer_is_not_saved() {
    let mut user = at_the_printers();
    user.click("Add your own printer");
    user.enter("Volume X", "0");
    user.click("Save printer");
    assert!(user.sees("pixel size must be"));
    user.enter("Name", "?");
    user.click("Save printer");
    assert!(user.sees("a name with a letter"));
    user.click("Cancel");
    assert!(!user.sees("Save printer") && chosen(&user).is_none());
}

#[test]
fn an_own_printer_is_added_remembered_and_removed() {
    let mut user = at_the_printers();
    choose_mars(&mut user);
    assert!(!user.sees("Remove this printer"), "it is built in");
    user.click("Add your own printer");
    user.enter("Name", "Bench 2");
    user.click("Save printer");
    let profile = user.home.path().join("printers/bench-2.toml");
    assert!(profile.exists());

    user.come_back("model.stl");
    assert_eq!(chosen(&user), Some("Bench 2"));
    user.click("Printer");
    user.click("Remove this printer");
    user.click("Cancel");
    assert!(profile.exists());
    user.click("Remove this printer");
    user.click("Remove");
    assert!(!profile.exists() && chosen(&user).is_none());
    user.click("Choose a printer");
    assert!(user.sees("Elegoo Mars 4 Ultra") && !user.sees("Bench 2"));
}

#[test]
fn a_replaced_printer_is_warned_of_and_comes_back() {
    let mut user = at_the_printers();
    user.click("Add your own printer");
    user.enter("Name", "SL1");
    assert!(user.sees("This replaces Prusa SL1"));
    user.click("Replace");
    assert_eq!(chosen(&user), Some("SL1"));
    user.click("Remove this printer");
    user.click("Remove");
    assert_eq!(chosen(&user), Some("Prusa SL1"));
}

#[test]
fn a_broken_profile_is_named_and_can_be_removed() {
    let mut user = at_the_printers();
    let folder = user.home.path().join("printers");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("old.TOML"), "version = 0").unwrap();
    user.come_back("model.stl");
    user.click("Printer");
    assert!(user.sees("old.TOML"));
    user.click("Remove old…");
    user.click("Remove");
    assert!(!user.sees("old.TOML") && fs::read_dir(folder).unwrap().count() == 0);
}

#[test]
fn another_printer_takes_its_own_exposure_and_keeps_the_resins_price() {
    let mut user = User::with_cube(solid());
    user.click("Export");
    choose_mars(&mut user);
    user.click("Presets");
    user.click("Save as a preset…");
    user.enter("Preset name", "Mars");
    user.click("Resin price and weight");
    user.enter("Resin price", "55");
    for [list, entry] in [["Choose a printer", "Elegoo Saturn 3"], ["Presets", "Mars"]] {
        user.enter("Exposure", "9");
        user.click(list);
        user.click(entry);
        assert_eq!(user.settings().layers.exposure, [(Setting::ResinPrice, 55.0)].into(), "{entry}");
    }
}
