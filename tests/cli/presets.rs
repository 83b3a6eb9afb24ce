//! `trabec presets` and `--preset`.

use crate::format::{PROJECT, desk_with_project};

#[cfg(unix)]
#[test]
fn a_preset_is_saved_listed_applied_and_removed() {
    use serde_json::json;
    let (desk, options) =
        (crate::desk::Desk::new(), "--pattern octet --cell 4 --density 30 --wall 1 --layer 1 --pixel 0.2");
    assert_eq!(desk.json("presets")["presets"], json!([]));
    desk.json("presets save Лёгкий --wall 3");
    desk.json(&format!("presets save лёгкий {options}"));
    desk.json("presets save heavy --preset ЛЁГКИЙ --density 50");
    assert_eq!(desk.json("presets")["presets"], json!(["heavy", "Лёгкий"]));
    assert_eq!(desk.json("presets show heavy")["infill"]["cell"], 4.0);

    let light = desk.layers(&format!("cube.stl {options}"));
    assert!(
        desk.layers("cube.stl --preset лёгкий") == light && desk.layers("cube.stl --preset heavy") != light
    );
    assert!(desk.layers("cube.stl --density 30 --preset heavy") == light);

    desk.json("presets remove heavy");
    assert!(desk.refusal("info cube.stl --preset heavy", 2).contains("choose one of: Лёгкий"));
    for name in ["../up", ".hidden", "a:b", ""] {
        desk.refusal(&format!("presets save {name}"), 2);
    }
}

#[test]
fn what_belongs_to_one_model_does_not_reach_another() {
    let desk = desk_with_project();
    let saved = desk.json("presets save a.toml --scale 2 --hole 1,2,3 --engrave A --auto-holes off");
    assert!(saved["notes"][0].as_str().unwrap().contains("leaves them out"));
    for preset in ["a.toml", "job.trabec"] {
        desk.json(&format!("save cube.stl -o other.trabec --preset {preset}"));
        let other = desk.text("other.trabec");
        assert!(!other.contains("[[") && !other.contains("units"), "{other}");
        assert!(
            ["scale = 1.0", "position = [0.0, 0.0]", "auto-holes = true"]
                .iter()
                .all(|line| other.contains(line))
        );
    }
    assert!(desk.text("other.trabec").contains("wall = 1.7"));
}

#[test]
fn a_preset_changes_only_the_tables_that_it_has() {
    let desk = desk_with_project();
    desk.write("holes.toml", "version = 1\n[drainage]\nhole-size = 5\n[exposure]\nresin-price = 9");
    desk.json("save job.trabec -o changed.trabec --preset holes.toml");
    let expected = PROJECT.replace("\"none\"", "\"auto\"").replace("= 3.1", "= 5.0").replace("24.99", "9.0");
    assert_eq!(desk.text("changed.trabec"), expected);

    desk.json("presets save plain.toml --pattern hollow");
    desk.json("save job.trabec -o changed.trabec --preset plain.toml");
    assert!(desk.text("changed.trabec").contains("printer = \"workshop\"\npixel = 0.07\nlayer = 0.7"));

    desk.json("presets save prusa.toml --printer sl1");
    desk.json("save job.trabec -o changed.trabec --preset prusa.toml");
    let changed = desk.text("changed.trabec");
    assert!(
        changed.contains("sl1")
            && changed.contains("[exposure]\nresin-price = 24.99\nresin-density = 1.15\n\n")
    );
}

#[test]
fn a_preset_that_makes_no_part_is_saved_with_a_note() {
    let desk = desk_with_project();
    let notes = |options| desk.json(&format!("presets save a.toml {options}"))["notes"].to_string();
    assert!(notes("--formula sin(x").contains("never closed"));
    assert!(notes("--map spherical --pattern gyroid").contains("symmetry"));
    assert_eq!(notes("--map spherical"), "[]");
}
