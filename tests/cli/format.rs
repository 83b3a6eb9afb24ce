//! The file format of projects and presets.
//!
//! Users have files like those in `fixtures/`, so the fixtures never change: a new version gets new ones.

use trabec::project::{Origin, Preset, Project, Settings};
use trabec_infill::{
    Amount, CellMap, Drain, Form, Grade, GradeAlong, Label, Part, Pattern, Place, Side, Star, UserHole,
};
use trabec_mesh::{FillRule, Placement, Units};
use trabec_samples::Sample;
use trabec_slicing::{Format, LayerSettings, Printer, Setting};

use crate::desk::Desk;

pub const PROJECT: &str = include_str!("fixtures/version-1.trabec");
const SAMPLE: &str = include_str!("fixtures/version-1-sample.trabec");
const PRESET: &str = include_str!("fixtures/version-1-preset.toml");

/// A desk with the fixture as `job.trabec`, and its model.
pub fn desk_with_project() -> Desk {
    let desk = Desk::new();
    desk.write("models/cube.stl", desk.read("cube.stl"));
    desk.write("job.trabec", PROJECT);
    desk
}

fn load(desk: &Desk, name: &str) -> Project {
    let loaded = Project::load(&desk.path(name)).unwrap();
    assert!(loaded.missing_model.is_none() && loaded.remarks.missing_printer.is_none(), "{loaded:?}");
    loaded.project
}

fn the_fixtures_settings() -> Settings {
    use Setting::*;
    let part = Part {
        placement: Placement {
            units: Some(Units::Cm),
            scale: 0.21,
            rotate: [0.0, 0.0, 12.5],
            fill: FillRule::EvenOdd,
        },
        pattern: Pattern::Formula,
        form: Some(Form::Skeletal),
        cell: [6.1, 6.2, 7.3],
        amount: Amount::Density(30.5),
        grade: Some(Grade { along: GradeAlong::Z, density: 40.1 }),
        map: CellMap::Cylindrical,
        cell_offset: [0.1, 0.2, 0.3],
        cell_rotation: [10.0, 0.0, -5.5],
        star: Star { points: 7, ratio: 0.6 },
        formula: "sin(x)*cos(y) + sin(y)*cos(z) + a*sin(z)*cos(x)".into(),
        variables: [("a".into(), 0.9)].into(),
        wall: 1.7,
        fillet: Some(0.3),
        drain: Drain::None,
        auto_holes: false,
        holes: vec![
            UserHole { at: [0.1, 0.2, -30.3], size: Some(2.2) },
            UserHole { at: [30.0, 0.0, 0.0], size: None },
        ],
        hole_size: 3.1,
        labels: vec![
            Label {
                text: "É7".into(),
                at: Some(Place::Side(Side::Top)),
                size: Some(3.3),
                depth: 0.4,
                turn: 15.0,
            },
            Label { text: "B".into(), at: Some(Place::Spot([0.0, -30.0, 0.5])), ..Label::default() },
        ],
    };
    let printer = Printer {
        id: "workshop".into(),
        name: "The workshop's".into(),
        format: Format::Goo,
        pixels: [600, 450],
        screen: [60.0, 45.0],
        usable: Some([58.0, 44.0]),
        height: 100.0,
        portrait: true,
        mirror_x: false,
        mirror_y: true,
        rgb_columns: true,
        tilt_seconds: Some(4.5),
        note: Some("Level it first.".into()),
        exposure: [(Exposure, 3.0)].into(),
    };
    #[rustfmt::skip]
    let exposure = [
        (Exposure, 2.1), (BottomExposure, 28.5), (BottomLayers, 4.0), (TransitionLayers, 3.0), (Lift, 6.1),
        (BottomLift, 6.2), (LiftSpeed, 61.0), (BottomLiftSpeed, 62.0), (RetractSpeed, 180.0), (WaitBefore, 0.7),
        (WaitAfter, 0.1), (WaitLifted, 0.2), (ResinPrice, 24.99), (ResinDensity, 1.15),
    ].into();
    let layers = LayerSettings {
        pixel: 0.07,
        layer: 0.7,
        antialias: false,
        position: [3.3, -1.1],
        printer: Some(printer),
        exposure,
    };
    Settings { part, layers, tolerance: 0.035 }
}

#[test]
fn version_1_projects_mean_what_they_always_did_and_save_unchanged() {
    let desk = desk_with_project();
    desk.write("sample.trabec", SAMPLE);
    let (job, sample) = (load(&desk, "job.trabec"), load(&desk, "sample.trabec"));
    assert_eq!(
        job,
        Project { model: Origin::File(desk.path("models/cube.stl")), settings: the_fixtures_settings() }
    );
    let Part { pattern, cell, amount, .. } = sample.settings.part;
    assert_eq!((pattern, cell, amount), (Pattern::Octet, [6.5; 3], Amount::Thickness(1.1)));
    assert_eq!(sample.model, Origin::Sample(Sample::TorusKnot));
    assert_eq!(sample.settings.layers.printer.as_ref().unwrap().pixels, [11520, 5120]);
    for (project, text) in [(job, PROJECT), (sample, SAMPLE)] {
        project.save(&desk.path("again.trabec")).unwrap();
        assert_eq!(desk.text("again.trabec"), text);
    }
}

#[test]
fn a_version_1_preset_has_all_that_suits_any_model() {
    let desk = Desk::new();
    Preset::write(&desk.path("preset.toml"), &the_fixtures_settings()).unwrap();
    assert_eq!(desk.text("preset.toml"), PRESET);

    let (mut settings, mut expected) = (Settings::default(), the_fixtures_settings());
    Preset::read(&desk.path("preset.toml")).unwrap().apply(&mut settings).unwrap();
    expected.forget_the_model();
    assert_eq!(settings, expected);
}

#[test]
fn awkward_numbers_and_text_come_back_exactly() {
    let desk = desk_with_project();
    let mut project = load(&desk, "job.trabec");
    for step in 1..100 {
        let awkward = (f64::from(step) * 0.618_033_988_749_895).fract();
        let Settings { part, layers, tolerance } = &mut project.settings;
        part.cell = [0.1 + awkward as f32, 1000.0, 0.1];
        part.cell_offset = [(awkward * 1e-9) as f32, -2000.0, 0.0];
        part.placement.rotate = [awkward * 360.0, -awkward * 1e-300, 1e9];
        part.holes[0].at = [awkward * 1e9, awkward / 3.0, -awkward];
        part.labels[0].text = format!("\"{step}\"\n'''\\n\t# [[label]] 部{}", char::from(step as u8));
        (layers.layer, *tolerance) = (0.001 + awkward, 0.01 + awkward as f32 / 7.0);
        project.save(&desk.path("job.trabec")).unwrap();
        assert_eq!(load(&desk, "job.trabec"), project);
    }
}

#[test]
fn a_file_edited_on_windows_means_the_same() {
    let desk = desk_with_project();
    let expected = load(&desk, "job.trabec");
    let crlf = format!("\u{feff}{}", PROJECT.replace('\n', "\r\n"));
    let utf16: Vec<u8> = crlf.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let backslash = PROJECT.replace("\"models/cube.stl\"", r"'models\cube.stl'");
    let whole_numbers = PROJECT.replace(".0\n", "\n").replace(".0,", ",");
    for bytes in [crlf.as_bytes(), &utf16, backslash.as_bytes(), whole_numbers.as_bytes()] {
        desk.write("JOB.TOML", bytes);
        assert_eq!(load(&desk, "JOB.TOML"), expected);
    }
}

#[test]
fn a_pattern_that_is_left_out_is_the_one_that_the_options_would_give() {
    let desk = Desk::new();
    for (line, pattern) in [
        ("wall = 1", Pattern::Gyroid),
        ("formula = 'neovius'", Pattern::Formula),
        ("map = 'spherical'", Pattern::SchwarzP),
        ("formula = 'neovius'\npattern = 'octet'", Pattern::Octet),
    ] {
        desk.write("job.trabec", format!("version = 1\nmodel = 'cube.stl'\n[infill]\n{line}"));
        assert_eq!(load(&desk, "job.trabec").settings.part.pattern, pattern, "{line}");
    }
}

#[test]
fn a_fault_is_named_with_its_file_and_its_remedy() {
    let desk = desk_with_project();
    for (old, new, expected) in [
        ("wall =", "wal =", "line 18, `wal = 1.7`: unknown key `wal`, expected one of `pattern`"),
        ("[mesh]", "[meshes]", "unknown key `meshes`"),
        ("lift =", "lyft =", "`lyft`, expected one of `exposure`"),
        ("height =", "hight =", "unknown key `hight`"),
        ("version = 1", "version = 2\nlasers = true", "a newer Trabec saved it, as version 2"),
        ("version = 1", "", "begins with `version = 1`"),
        ("wall = 1.7", "wall = 1,7", "with a decimal point"),
        ("wall = 1.7", "wall = \"1.7 mm\"", "expected a number"),
        ("wall = 1.7", "wall = nan", "from 0.1 mm to 500 mm"),
        ("wall = 1.7", "thickness = 1", "both `density` and `thickness`"),
        ("cell = [6.1, 6.2, 7.3]", "cell = [6, 6]", "three as [x, y, z]"),
        ("\"cylindrical\"", "\"round\"", "unknown name `round`, expected one of `cartesian`"),
        ("scale = 0.21", "scale = 0", "the scale must be"),
        ("12.5", "inf", "the rotation must be"),
        ("0.035", "-1", "the tolerance must be"),
        ("[600, 450]", "[0, 450]", "the screen must be"),
        ("bottom-layers = 4.0", "bottom-layers = 4.5", "whole number"),
        ("models/cube.stl", r"C:\Users\cube.stl", "'single quotes'"),
        ("model = \"models/cube.stl\"", "", "names no model"),
        ("models/cube.stl", r"models\new.stl", "'single quotes'"),
        ("\"formula\"", "“formula”", "straight quotes"),
        ("models/cube.stl", "", "names no model"),
        ("12.5", "12,5", "too many numbers in `placement.rotate`"),
        ("[3.3, -1.1]", "[3,3, -1,1]", "too many numbers in `placement.position`"),
        ("[60.0, 45.0]", "[60,5, 45,5]", "too many numbers in `printers.workshop.screen`"),
        ("-30.0, 0.5]", "-30.0, 0,5]", "a point as [x, y, z]"),
        ("[mesh]", "[mesh]\nhole-size = 3", "Move it under [drainage]"),
        ("[exposure]", "[exposure]\nfillet = 1", "Move it under [infill]"),
        ("aa = false", "aa = \"off\"", "expected true or false"),
        ("# A Trabec", "```toml\n#", "a block of code"),
        ("model =", "sample =", "no sample called"),
    ] {
        desk.write("bad.trabec", PROJECT.replacen(old, new, 1));
        let message = desk.refusal("info bad.trabec", 1);
        assert!(message.starts_with("error: bad.trabec: ") && message.contains(expected), "{new}: {message}");
        assert_eq!(message.lines().count(), 1, "{message}");
    }
    for (bytes, expected) in
        [(vec![0xe9; 9], "UTF-8"), (vec![b'#'; 4_000_001], "4 MB"), (Vec::new(), "not a Trabec")]
    {
        desk.write("bad.trabec", bytes);
        assert!(desk.refusal("info bad.trabec", 1).contains(expected));
    }
}

#[test]
fn saving_never_leaves_a_file_that_would_not_open_or_destroys_another_kind() {
    let desk = desk_with_project();
    let mut project = load(&desk, "job.trabec");
    desk.write("printer.toml", desk.run("printers sl1").stdout);
    let before = ["job.trabec", "printer.toml", "cube.stl"].map(|name| (name, desk.read(name)));
    assert!(
        project.save(&desk.path("printer.toml")).is_err() && project.save(&desk.path("cube.stl")).is_err()
    );
    assert!(Preset::write(&desk.path("job.trabec"), &project.settings).is_err());
    project.settings.part.wall = f32::NAN;
    assert!(project.save(&desk.path("job.trabec")).is_err());
    assert!(before.iter().all(|(name, bytes)| desk.read(name) == *bytes));
}

#[cfg(unix)]
#[test]
fn the_models_path_is_relative_and_right_through_links() {
    use std::os::unix::fs::symlink;
    let desk = desk_with_project();
    std::fs::create_dir_all(desk.path("deep/er")).unwrap();
    symlink("deep/er", desk.path("short")).unwrap();
    symlink("../models", desk.path("deep/library")).unwrap();
    for (model, project, written) in [
        ("./models/cube.stl", "a.trabec", "models/cube.stl"),
        ("deep/../cube.stl", "a.trabec", "cube.stl"),
        ("models/cube.stl", "short/a.trabec", "../../models/cube.stl"),
        ("deep/library/cube.stl", "deep/a.trabec", "library/cube.stl"),
    ] {
        desk.json(&format!("save {model} --pattern solid -o {project}"));
        assert!(desk.text(project).contains(&format!("model = \"{written}\"")), "{}", desk.text(project));
        assert_eq!(desk.json(&format!("info {project}"))["notes"], serde_json::json!([]));
    }
    symlink("deep/a.trabec", desk.path("link.trabec")).unwrap();
    assert_eq!(desk.json("info link.trabec")["notes"], serde_json::json!([]));
}
