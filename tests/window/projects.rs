//! Projects and presets, and the question before work is lost.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use egui::{Key, Modifiers};
use trabec::project::{Origin, Project};
use trabec_infill::{Amount, Part, Pattern};
use trabec_samples::{cube, to_stl};

use crate::open::brick;
use crate::printers::choose_mars;
use crate::user::{User, solid};

const MARK: &str = "not saved";
const QUESTION: &str = "Save your changes?";

fn save_as(user: &mut User, name: &str) -> PathBuf {
    let path = user.folder.path().join(name);
    user.will_choose(&path);
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    user.wait_until_ready();
    path.with_extension(Project::EXTENSION)
}

fn layers(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let images = files.filter(|path| path.extension().is_some_and(|extension| extension == "png"));
    images.map(|path| (path.strip_prefix(folder).unwrap().into(), fs::read(&path).unwrap())).collect()
}

fn scale(user: &mut User, per_cent: &str) {
    user.click("Model");
    user.enter("Scale", per_cent);
}

#[test]
fn a_tuned_project_reopens_as_it_was_and_gives_the_same_layers_as_the_command_line() {
    let mut user = User::with_cube(Part::default());
    assert!(!user.sees(MARK));
    user.click("Diamond");
    user.enter("Density", "27,5");
    user.enter("Wall", "1.3");
    user.enter("Cell size", "3");
    user.click("Undo");
    user.click("Labels");
    user.click("Add a label");
    user.click("Model");
    user.enter("Rotate Z", "20");
    user.click("Printer");
    choose_mars(&mut user);
    user.enter("Layer height", "0.2");
    user.enter("Position X", "-12.5");
    assert!(user.sees(MARK));
    let project = save_as(&mut user, "立方体 مكعب");
    assert!(user.sees("立方体 مكعب.trabec") && !user.sees(MARK));
    let Part { pattern, amount, wall, cell, .. } = *user.part();
    assert_eq!((pattern, amount, wall, cell), (Pattern::Diamond, Amount::Density(27.5), 1.3, [8.0; 3]));

    let mut later = user.another(Some(project.clone()));
    later.wait_until_ready();
    assert_eq!(later.settings(), user.settings());
    assert!(!later.sees(MARK) && later.close());

    let [ours, its] = ["window", "command"].map(|name| user.folder.path().join(name));
    later.click("Export…");
    later.click("Images");
    later.will_choose(&ours);
    later.click("Save all layers…");
    later.wait_for("Exported window");
    assert_cmd::cargo::cargo_bin_cmd!("trabec")
        .arg("slice")
        .arg(&project)
        .arg("-o")
        .arg(&its)
        .assert()
        .success();
    assert_eq!(layers(&ours).len(), 80);
    assert!(layers(&ours) == layers(&its));
}

#[test]
fn saving_takes_in_a_number_that_is_still_being_typed_and_undo_clears_the_mark() {
    let mut user = User::with_cube(solid());
    let project = save_as(&mut user, "cube.trabec");
    scale(&mut user, "50");
    assert!(user.sees(MARK));
    user.press(Modifiers::COMMAND, Key::Z);
    assert!(!user.sees(MARK));

    user.retype("Scale", "150");
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(Project::load(&project).unwrap().project.settings.part.placement.scale, 1.5);
    assert!(!user.sees(MARK));
}

#[test]
fn nothing_replaces_unsaved_work_without_a_question() {
    let mut user = User::with_cube(solid());
    scale(&mut user, "50");
    let other = user.write("brick.stl", &brick());
    let ways: [&dyn Fn(&mut User); 4] = [
        &|user| assert!(!user.close()),
        &|user| user.drop_file(other.clone()),
        &|user| {
            user.will_choose(&other);
            user.press(Modifiers::COMMAND, Key::O);
        },
        &|user| {
            user.click("Samples");
            user.click("Sphere");
        },
    ];
    for way in ways {
        way(&mut user);
        user.wait_for(QUESTION);
        user.click("Cancel");
        assert!(!user.sees(QUESTION) && user.sees("8 × 8 × 8 mm") && user.sees(MARK));
    }

    // With no name for the project the question comes back, and a failure to save loses nothing.
    user.drop_file(other.clone());
    user.click("Save");
    user.wait_for("No file dialog");
    user.click("Cancel");
    user.will_choose(&other.join("cube.trabec"));
    user.click("Save");
    user.wait_for("could not be saved");
    assert!(user.sees("8 × 8 × 8 mm") && user.sees(MARK));

    let project = user.folder.path().join("cube.trabec");
    user.drop_file(other);
    user.will_choose(&project);
    user.click("Save");
    user.wait_for("10 × 20 × 30 mm");
    assert_eq!(Project::load(&project).unwrap().project.settings.part.placement.scale, 0.5);
    assert!(!user.sees(MARK) && user.close());
}

#[test]
fn an_infill_tried_on_a_sample_passes_to_a_model_unasked() {
    let mut user = User::with_cube(solid());
    user.click("Samples");
    user.click("Test cube");
    user.wait_until_ready();
    user.click("Hollow");
    user.drop_file(user.write("brick.stl", &brick()));
    assert!(!user.sees(QUESTION) && user.sees("brick.stl") && user.sees(MARK));
    assert_eq!(user.part().pattern, Pattern::Hollow);
}

#[test]
fn a_moved_model_is_found_again_and_a_bad_project_changes_nothing() {
    let mut user = User::with_cube(solid());
    scale(&mut user, "50");
    let project = save_as(&mut user, "cube.trabec");
    let moved = user.folder.path().join("moved.stl");
    fs::rename(user.folder.path().join("model.stl"), &moved).unwrap();

    let mut later = user.another(Some(project.clone()));
    later.wait_until_ready();
    assert!(later.sees("is not at") && later.sees("Valve housing"));
    later.will_choose(&moved);
    later.click("Find the model…");
    later.click("Model");
    later.wait_for("8 × 8 × 8 mm");
    assert!(later.sees(MARK), "the new place is not in the file yet");
    later.press(Modifiers::COMMAND, Key::S);
    assert_eq!(Project::load(&project).unwrap().project.model, Origin::File(moved));

    for (text, cause) in [("version = 99", "newer Trabec"), ("version = 1\ncolour = 3", "unknown key")] {
        later.drop_file(later.write("bad.trabec", text.as_bytes()));
        assert!(later.sees(cause) && later.sees("8 × 8 × 8 mm"), "{text}");
    }
}

#[test]
fn work_that_a_window_left_unsaved_is_offered_by_the_next() {
    let mut user = User::with_cube(solid());
    let project = save_as(&mut user, "cube.trabec");
    scale(&mut user, "50");
    let folder = user.home.path().join("unsaved");
    let copies =
        || fs::read_dir(&folder).unwrap().flatten().filter(|file| Project::is_named_by(&file.path())).count();
    user.wait("a copy, while the window is still open", |_| copies() == 1);
    let beside = user.another(Some(project.clone()));
    assert!(!beside.sees("unsaved work"), "its window is still open");

    let lost = user.settings().clone();
    drop(user);
    let mut next = beside.another(Some(project.clone()));
    next.wait_until_ready();
    assert!(next.sees("your work on cube.trabec"));
    next.click("Restore it");
    next.wait_for(MARK);
    assert_eq!(*next.settings(), lost);
    next.press(Modifiers::COMMAND, Key::S);
    assert_eq!(Project::load(&project).unwrap().project.settings, lost);

    scale(&mut next, "25");
    assert!(!next.close());
    next.click("Don't save");
    assert!(next.close());
    drop(next);
    assert_eq!(copies(), 0);
}

#[test]
fn a_preset_carries_the_infill_to_another_model_and_is_undone_in_one_step() {
    let mut user = User::with_cube(Part { pattern: Pattern::Hollow, wall: 1.5, ..Part::default() });
    scale(&mut user, "50");
    user.click("Presets");
    user.click("Save as a preset…");
    user.enter("Preset name", "thin/shell");
    assert!(user.sees("a preset's name has"));
    user.enter("Preset name", "Thin shell");
    assert!(user.sees("Saved the preset Thin shell"));

    let mut later = user.another(Some(user.write("other.stl", &to_stl(&cube(12.0)))));
    later.wait_until_ready();
    later.click("Presets");
    later.click("Thin shell");
    assert_eq!(*later.part(), Part { placement: Default::default(), ..user.part().clone() });
    later.click("Undo");
    assert_eq!(*later.part(), Part::default());

    later.click("Presets");
    later.click_starting("Remove");
    later.click("Thin shell");
    later.click("Remove");
    later.click("Presets");
    assert!(later.sees("No presets yet"));
}
