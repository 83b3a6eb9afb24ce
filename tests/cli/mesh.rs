//! `trabec mesh`.

use glam::{DVec3, Vec3};
use serde_json::Value;
use trabec_mesh::{Placement, Source};
use trabec_samples::{cube, to_stl, translated};

use crate::desk::{Desk, errors};

const LATTICE: &str = "cube.stl --wall 0 --cell 5 --tolerance 0.05";

fn ratio(one: &Value, other: &Value, key: &str) -> f64 {
    one[key].as_f64().unwrap() / other[key].as_f64().unwrap()
}

#[test]
fn both_formats_hold_the_part_that_is_sliced() {
    let desk = Desk::new();
    let part = "cube.stl --scale 2 --engrave A7";
    let sliced = desk.json(&format!("slice {part} -o layers"));
    assert!(sliced["notes"].to_string().contains("Drain hole"));
    for out in ["a.stl", "a.3MF"] {
        let result = desk.json(&format!("mesh {part} -o {out}"));
        assert_eq!(result["notes"], sliced["notes"]);
        assert_eq!(result["bytes"], desk.read(out).len());
        assert!((ratio(&result, &sliced, "volume_mm3") - 1.0).abs() < 0.01, "{result}");
        let opened = desk.json(&format!("info {out}"));
        assert_eq!([&opened["triangles"], &opened["closed"]], [&result["triangles"], &true.into()]);
        assert_eq!(opened["notes"].to_string(), "[]");
        assert!((ratio(&opened, &result, "volume_mm3") - 1.0).abs() < 1e-3, "{opened}");
    }
}

#[test]
fn the_tolerance_sets_the_size_which_is_known_beforehand() {
    let desk = Desk::new();
    let fine = "mesh cube.stl --scale 2 --wall 0 --cell 5 -o a.3mf";
    let expected = desk.json(&format!("{fine} --estimate"));
    assert_eq!(desk.names("."), ["cube.stl"]);
    let [result, coarse] = [fine.into(), format!("{fine} --tolerance 0.08")].map(|line| desk.json(&line));
    assert_eq!(result["estimate"], expected["estimate"]);
    for key in ["triangles", "bytes"] {
        assert!((0.7..1.4).contains(&ratio(&result, &result["estimate"], key)), "{result}");
        assert!(ratio(&result, &coarse, key) > 1.5, "{result} {coarse}");
    }
    assert!(errors(&desk.run(fine)).starts_with("Expecting about"));
}

#[test]
fn an_estimate_needs_no_output_and_then_is_for_both_formats() {
    let desk = Desk::new();
    let both = desk.json(&format!("mesh {LATTICE} --estimate"));
    for (key, out) in [("estimate", "a.stl"), ("estimate_3mf", "a.3mf")] {
        assert_eq!(both[key], desk.json(&format!("mesh {LATTICE} --estimate -o {out}"))["estimate"]);
    }
    assert!(desk.refusal(&format!("mesh {LATTICE}"), 2).contains("--output"));
    assert_eq!(desk.names("."), ["cube.stl"]);
}

#[test]
fn it_lies_where_the_model_does_unless_that_would_lose_detail() {
    let desk = Desk::new();
    let centre_of_mesh = |offset: Vec3, options: &str| {
        desk.write("far.stl", to_stl(&translated(cube(10.0), offset)));
        let result = desk.json(&format!("mesh far.stl -o a.stl --pattern solid{options}"));
        let model = Source::open(&desk.path("a.stl")).unwrap().into_model(&Placement::default()).unwrap();
        assert_eq!(result["triangles"], 12);
        (model.centre, result["notes"].to_string().contains("moved"))
    };
    let offset = Vec3::new(100.0, -20.0, 5.0);
    assert_eq!(centre_of_mesh(offset, ""), (offset.as_dvec3(), false));
    assert_eq!(centre_of_mesh(offset, " --scale 2 --rotate 0,0,90"), (DVec3::new(40.0, 200.0, 10.0), false));
    let (centre, told) = centre_of_mesh(Vec3::X * 100_000.0, "");
    assert!(told && centre.length() < 10.0, "{centre}");
}

#[test]
fn no_printer_or_image_limits_the_size_of_a_mesh() {
    let desk = Desk::new();
    desk.json("save cube.stl -o a.trabec --pattern solid --printer mars-4");
    for scale in [30.0, 500.0] {
        let volume = desk.json(&format!("mesh a.trabec --scale {scale} -o a.stl"))["volume_mm3"].as_f64();
        assert!((volume.unwrap().cbrt() - 10.0 * scale).abs() < 1e-6, "{volume:?}");
    }
}

#[test]
fn a_mistake_gets_one_message_and_writes_nothing() {
    let desk = Desk::new();
    let before = desk.read("cube.stl");
    for (options, status, expected) in [
        ("-o a.obj", 2, ".stl or .3mf"),
        ("-o a.stl --tolerance 0", 2, "0.001"),
        ("-o cube.stl", 2, "cube.stl"),
        ("-o missing/a.stl --pattern solid", 1, "make its folder first"),
        ("-o a.stl --scale 20 --cell 2 --wall 0 --tolerance 0.005", 1, "mm would fit"),
        ("-o a.stl --scale 0.2 --cell 50 --wall 0 --pattern schwarz-p", 1, "nothing of the part is solid"),
    ] {
        let message = desk.refusal(&format!("mesh cube.stl {options}"), status);
        assert!(
            message.contains(expected) && message.matches("error: ").count() == 1,
            "{options}: {message}"
        );
        assert!(desk.names(".") == ["cube.stl"] && desk.read("cube.stl") == before, "{options}");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_keeps_the_old_file_and_leaves_nothing_else() {
    for out in ["a.stl", "a.3mf"] {
        let desk = Desk::new();
        desk.write(out, "old");
        let limited = format!("ulimit -f 8; exec \"$0\" mesh {LATTICE} -o {out}");
        let output = desk.command("sh").args(["-c", &limited, crate::desk::TRABEC]).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{}", errors(&output));
        assert_eq!(errors(&output).matches("make room").count(), 1, "{}", errors(&output));
        assert!(desk.names(".") == [out, "cube.stl"] && desk.read(out) == b"old");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_old_file_and_leaves_nothing_else() {
    let desk = Desk::new();
    desk.write("a.stl", "old");
    let long = "mesh cube.stl --scale 8 --cell 4 --wall 0 --drain none -o a.stl";
    assert_eq!(desk.interrupt(long, |_| desk.names(".").len() > 2).status.code(), Some(1));
    assert!(desk.names(".") == ["a.stl", "cube.stl"] && desk.read("a.stl") == b"old");
}
