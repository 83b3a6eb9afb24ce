//! Profiles, and where they put a model.

use std::fs;

use glam::{DVec2, Vec3};
use trabec_mesh::Bounds;
use trabec_slicing::{Catalogue, LayerSettings, Printer, Setting, SettingsError};

use crate::{on, on_small, printer};

fn sized(x: f32, y: f32, z: f32) -> Bounds {
    Bounds { min: -Vec3::new(x, y, z) / 2.0, max: Vec3::new(x, y, z) / 2.0 }
}

#[test]
fn every_built_in_profile_is_valid_documented_and_survives_saving() {
    let (folder, manual) = (tempfile::tempdir().unwrap(), include_str!("../../../docs/printers.md"));
    for printer in Catalogue::built_in().printers {
        assert_eq!(Printer::read(&printer.save_in(folder.path()).unwrap()).unwrap(), printer);
        let row = manual.lines().find(|line| line.starts_with(&format!("| `{}` |", printer.id))).unwrap();
        let ([x, y], size) = (printer.pixels, printer.build_size());
        assert!(row.contains(&format!("| {x} × {y}")), "{row}");
        assert!(row.contains(&format!(
            "| {} × {} × {} | .{} |",
            size.x,
            size.y,
            size.z,
            printer.format.extension()
        )));
    }
}

#[test]
fn a_faulty_profile_is_refused_with_its_file_and_fault() {
    let path = tempfile::tempdir().unwrap();
    let path = path.path().join("mine.toml");
    let sound = printer("mars-4").to_toml();
    for (from, to, fault) in [
        ("version = 1", "version = 2", "version = 1"),
        ("mirror_x = true", "", "mirror_x"),
        ("mirror_x", "mirorr_x", "mirorr_x"),
        ("8520", "0", "screen"),
        ("8520", "70000", "65535"),
        ("153.36", "nan", "pixel size"),
        ("\"goo\"", "\"ctb\"", "nanodlp"),
        ("lift = 5.0", "lift = -5.0", "lift"),
        ("lift = 5.0", "bottom-layers = 2.5", "whole"),
        ("name =", "name", "line 2"),
    ] {
        fs::write(&path, sound.replacen(from, to, 1)).unwrap();
        let message = Printer::read(&path).unwrap_err().to_string();
        assert!(message.contains("mine.toml") && message.contains(fault), "{message}");
    }
    assert!(Printer { id: "../up".into(), ..printer("sl1") }.save_in(path.parent().unwrap()).is_err());
}

#[test]
fn each_orientation_puts_a_point_where_prusaslicer_does() {
    // The point is in pixel (150, 40) from the plate's front left, on a screen of 240 × 96.
    for (portrait, mirror_x, mirror_y, expected) in [
        (false, false, false, [150, 55]),
        (false, true, false, [89, 55]),
        (false, false, true, [150, 40]),
        (false, true, true, [89, 40]),
        (true, false, false, [55, 89]),
        (true, true, false, [40, 89]),
        (true, false, true, [55, 150]),
        (true, true, true, [40, 150]),
    ] {
        let printer = on_small("sl1").printer.map(|small| Printer { portrait, mirror_x, mirror_y, ..small });
        let settings = LayerSettings { printer, position: [7.0, -4.0], ..LayerSettings::default() };
        let (raster, _) = settings.grid(sized(10.0, 10.0, 1.0)).unwrap();
        assert_eq!(raster.to_image(DVec2::new(0.6, 0.2)).as_uvec2().to_array(), expected);
    }
}

#[test]
fn a_model_fits_exactly_or_is_refused_with_the_sizes() {
    let refusal = |settings: &LayerSettings, model| settings.grid(model).unwrap_err().to_string();
    let centred = on("sl1s");
    assert!(centred.grid(sized(127.0, 80.0, 150.0)).is_ok());
    for model in [sized(127.1, 80.0, 150.0), sized(127.0, 80.1, 150.0), sized(127.0, 80.0, 150.1)] {
        let message = refusal(&centred, model);
        assert!(message.contains(".1 ") && message.contains("127 × 80 × 150 mm"), "{message}");
    }
    assert!(refusal(&centred, sized(60.0, 100.0, 10.0)).contains("90°"));

    let moved = LayerSettings { position: [-13.5, 10.0], ..centred };
    assert!(moved.grid(sized(100.0, 60.0, 10.0)).is_ok());
    assert!(refusal(&moved, sized(101.0, 60.0, 10.0)).contains("±13.00, ±10.00"));
    let volume = moved.build_volume(sized(100.0, 60.0, 10.0)).unwrap();
    assert_eq!((volume.min, volume.max), (Vec3::new(-50.0, -50.0, -5.0), Vec3::new(77.0, 30.0, 145.0)));
}

#[test]
fn absurd_settings_are_refused() {
    let usual = LayerSettings::default;
    let refusal = |settings: LayerSettings, side| settings.grid(sized(side, side, side)).unwrap_err();
    for value in [0.0, -1.0, 1e9, f64::NAN, f64::INFINITY] {
        let exposure = [(Setting::Exposure, value)].into();
        for settings in [
            LayerSettings { pixel: value, ..usual() },
            LayerSettings { layer: value, ..usual() },
            LayerSettings { exposure, ..usual() },
        ] {
            assert!(matches!(refusal(settings, 10.0), SettingsError::OutOfRange(_)));
        }
    }
    assert!(matches!(refusal(usual(), 1e30), SettingsError::ImageTooLarge { .. }));
    assert!(matches!(
        refusal(LayerSettings { pixel: 0.001, ..usual() }, 66.0),
        SettingsError::ImageTooLarge { .. }
    ));
    assert!(matches!(
        refusal(LayerSettings { layer: 0.001, ..usual() }, 101.0),
        SettingsError::TooManyLayers { .. }
    ));
}
