//! Exports, and cancelling them.

use std::fs;
use std::io::BufReader;
use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Key, Modifiers};
use glam::{Vec3, vec3};
use trabec_infill::Part;
use trabec_mesh::{Placement, Source};
use trabec_samples::cuboid;
use trabec_slicing::Setting;

use crate::printers::choose_mars;
use crate::user::{User, bare, solid};

fn lit_pixels(path: &Path) -> usize {
    let mut reader = png::Decoder::new(BufReader::new(fs::File::open(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels.iter().filter(|&&grey| grey >= 128).count()
}

fn cancel(user: &mut User, earlier: &Path) {
    user.click("Cancel");
    user.wait_for("Export cancelled");
    assert_eq!(fs::read(earlier).unwrap(), b"earlier");
    assert_eq!(fs::read_dir(user.folder.path()).unwrap().count(), 2, "only the model is beside it");
}

#[test]
fn the_stack_and_one_layer_are_written_as_images() {
    let mut user = User::with_cube(Part::default());
    let (stack, single) = (user.folder.path().join("stack"), user.folder.path().join("single"));
    user.click("Printer");
    user.enter("Layer height", "0,2");
    user.click("Export…");
    assert!(!user.is_enabled("Choose a printer first"));
    user.click("Images");
    user.will_choose(&stack);
    user.click("Save all layers…");
    user.wait_for("Exported stack");
    assert!(stack.join("00079.png").exists() && !stack.join("00080.png").exists());

    user.enter("Layer number", "50");
    user.click("This layer");
    user.will_choose(&single);
    user.click("Save this layer…");
    user.wait_for("Exported single.png");
    let lit = lit_pixels(&single.with_extension("png"));
    assert_eq!(lit, lit_pixels(&stack.join("00050.png")));
    assert!((40_000..80_000).contains(&lit), "a wall and some lattice, not {lit} pixels");
}

#[test]
fn a_printer_file_takes_the_exposure_that_was_shown() {
    let mut user = User::with_cube(solid());
    user.click("Export…");
    choose_mars(&mut user);
    user.enter("Exposure", "3,25");
    assert_eq!(user.settings().layers.value(Setting::Exposure), 3.25);
    let path = user.write("cube.goo", b"earlier");

    // The dialog was not given the name that would be written, so it cannot have asked.
    user.will_choose(&path.with_extension(""));
    user.click("Save .goo file…");
    user.wait_for("exists already");
    user.window.run_steps(3);
    assert_eq!(fs::read(&path).unwrap(), b"earlier");
    user.click("Replace");
    user.wait_for("Exported cube.goo");
    let file = fs::read(&path).unwrap();
    assert!(file.starts_with(b"V3.0"));
    assert!(file.windows(4).filter(|bytes| *bytes == 3.25f32.to_be_bytes()).count() > 300);
}

#[test]
fn a_cancelled_export_leaves_the_earlier_file_and_nothing_else() {
    let mut user = User::with_cube(bare());
    user.click("Printer");
    choose_mars(&mut user);
    user.enter("Layer height", "0.001");

    user.click("Export…");
    let path = user.write("cube.goo", b"earlier");
    user.will_choose(&path);
    user.click("Save .goo file…");
    user.wait_until_writing();
    cancel(&mut user, &path);
}

#[test]
fn a_mesh_is_estimated_and_then_written_as_the_part_on_show() {
    let mut user = User::with_cube(bare());
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    user.click("STL");
    user.enter("Tolerance", "0,05");
    user.wait_until_ready();
    assert!(user.sees("triangles") && user.settings().tolerance == 0.05);

    let model = user.folder.path().join("model.stl");
    let original = fs::read(&model).unwrap();
    user.will_choose(&model);
    user.click("Save .stl mesh…");
    user.wait_for("is the model itself");
    assert_eq!(fs::read(&model).unwrap(), original);

    let path = user.folder.path().join("filled.stl");
    user.will_choose(&path);
    user.click("Save .stl mesh…");
    user.wait_for("Exported filled.stl");
    let report = Source::open(&path).unwrap().report(&Placement::default()).unwrap();
    assert!(report.closed && (report.volume_mm3 / 16f64.powi(3) - 0.2).abs() < 0.01, "{report:?}");
}

#[test]
fn a_mesh_past_the_limit_offers_a_tolerance_that_fits_and_can_be_cancelled() {
    let fine = Part { cell: [1.0; 3], ..bare() };
    let mut user = User::with(&trabec_samples::cube(30.0), fine);
    user.click("Export…");
    user.click("Mesh");
    user.enter("Tolerance", "0.001");
    user.wait_for("Use a tolerance");
    assert!(!user.is_enabled("Save .3mf mesh…"));
    user.click_starting("Use a tolerance");
    user.wait_until_ready();

    let path = user.write("filled.3mf", b"earlier");
    user.will_choose(&path);
    user.click("Save .3mf mesh…");
    user.wait_until_writing();
    assert!(!user.close() && user.sees("has not finished"));
    user.press(Modifiers::NONE, Key::Escape);
    cancel(&mut user, &path);
}

#[test]
fn a_meshs_size_does_not_wait_for_the_drains() {
    let mut user = User::with_cube(solid());
    user.click("Printer");
    // Planning 16,000 layers takes hundreds of times as long as the estimate.
    choose_mars(&mut user);
    user.enter("Layer height", "0.001");
    user.click("Infill");
    user.click("Gyroid");
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    user.wait_for("triangles");
    assert!(user.sees("Finding the drains"));
}

#[test]
fn a_failed_export_says_where() {
    let mut user = User::with_cube(solid());
    user.click("Export…");
    user.click("Images");
    user.will_choose(&user.folder.path().join("model.stl").join("layers"));
    user.click("Save all layers…");
    user.wait_for("The export failed");
    assert!(user.sees("model.stl"));
}

#[test]
fn a_mesh_need_not_fit_the_printer_or_any_image() {
    for (length, has_printer) in [(300.0, true), (4000.0, false)] {
        let mut user = User::with(&cuboid(Vec3::ZERO, vec3(length, 8.0, 4.0)), solid());
        user.click("Export");
        if has_printer {
            choose_mars(&mut user);
        }
        user.wait_for("Export a mesh instead");
        user.click("Export a mesh instead");
        user.click("STL");
        user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
        user.wait_until_ready();
        assert!(user.sees("Only as a mesh") && !user.sees("Ready to print"));
        let path = user.folder.path().join("beam.stl");
        user.will_choose(&path);
        user.click("Save .stl mesh…");
        user.wait_for("Exported beam.stl");
        let report = Source::open(&path).unwrap().report(&Placement::default()).unwrap();
        assert!((report.volume_mm3 / f64::from(32.0 * length) - 1.0).abs() < 0.01, "{report:?}");

        user.click("Printer");
        assert_eq!(user.settings().layers.printer.is_some(), has_printer);
        assert!(user.sees("Only a mesh can be exported") && !user.sees("Export a mesh instead"));
    }
}

#[test]
fn an_export_is_what_was_asked_for_whatever_happens_while_its_name_is_chosen() {
    // A mesh of so long a beam would be planned on layers of 0.1 mm.
    let mut user = User::with(&cuboid(Vec3::ZERO, vec3(800.0, 2.0, 1.0)), solid());
    user.click("Export…");
    user.click("Images");
    let stack = user.folder.path().join("stack");
    user.will_choose(&stack);
    let choosing = user.answer.clone();
    let choosing = choosing.lock().unwrap();
    user.click("Save all layers…");
    user.click("Mesh");
    user.let_go_of(user.write("other.stl", &trabec_samples::to_stl(&trabec_samples::cube(5.0))));
    let start = Instant::now();
    user.wait("the other model to be read", |_| start.elapsed() > Duration::from_secs(2));
    drop(choosing);
    user.wait_for("Exported stack");
    assert!(stack.join("00019.png").exists() && !stack.join("00020.png").exists());
    user.wait_for("other.stl");
}
