//! `trabec render`. These need a graphics adapter, and fail with the remedy if there is none.

use crate::desk::{Desk, TRABEC, errors};

const SMALL: &str = "render cube.stl -o out.png --size 173x173 --cell 4";

fn pixels(desk: &Desk) -> Vec<[u8; 4]> {
    desk.pixels("out.png").as_chunks().0.to_vec()
}

#[test]
fn alpha_is_the_parts_coverage_and_the_orbit_is_timed() {
    let desk = Desk::new();
    let result = desk.json(&format!("{SMALL} --pattern solid --view front --ortho --frames 3"));
    assert!(result["frame_ms"].as_f64().unwrap() > 0.0 && !result["adapter"].as_str().unwrap().is_empty());
    assert_eq!([&result["width"], &result["height"], &result["peel_layers"]], [173, 173, 2]);
    // The cube's diagonal fills the height.
    let side = 173.0 / 3_f64.sqrt();
    let coverage: f64 = pixels(&desk).iter().map(|pixel| f64::from(pixel[3]) / 255.0).sum();
    assert!((coverage / (side * side) - 1.0).abs() < 0.003, "{coverage}");
}

#[test]
fn a_section_is_measured_from_the_low_corner() {
    let desk = Desk::new();
    let is_cut_through_the_middle = |height: f32| {
        desk.json(&format!(
            "{SMALL} --pattern hollow --drain none --view top --samples 0 --section z={height}"
        ));
        let [red, _, blue, _] = pixels(&desk)[86 * 173 + 86];
        red > blue
    };
    assert_eq!([1.9, 2.1].map(is_cut_through_the_middle), [true, false]);
}

#[test]
fn the_users_holes_are_shown() {
    let desk = Desk::new();
    let holes = "--hole 0,0,5 --hole 0,0,-5 --hole-size 3";
    desk.json(&format!("{SMALL} --pattern hollow --drain none --view top --samples 0 {holes}"));
    assert_eq!([pixels(&desk)[86 * 173 + 86][3], pixels(&desk)[86 * 173 + 120][3]], [0, 255]);
}

#[test]
fn wrong_options_get_one_message_and_no_picture() {
    let desk = Desk::new();
    let cases = [
        ("-o out.jpg", 2, ".png"),
        ("-o out.png --size 0x10", 2, "from 1 to 8192"),
        ("-o out.png --size 100000x100000", 2, "from 1 to 8192"),
        ("-o out.png --section w=3", 2, "z=12.5"),
        ("-o out.png --section z=nan", 2, "not a number"),
        ("-o out.png --show tiles", 2, "--map spherical"),
        ("-o out.png --batch 0", 2, "1..=16"),
        ("-o out.png --material wood", 2, "bone"),
        ("-o out.png --gloss 101", 2, "from 0% to 100%"),
        ("-o out.png --frames 0", 2, "--frames"),
        ("-o out.png --section z=11", 1, "from 0 to 10 mm"),
        ("-o missing/out.png --size 8x8 --pattern solid", 1, "missing/out.png"),
    ];
    for (options, status, words) in cases {
        let message = desk.refusal(&format!("render cube.stl {options}"), status);
        assert!(message.contains(words), "{options}: {message}");
    }
    assert!(desk.names("").iter().all(|name| !name.contains("out")));
}

#[test]
fn without_an_adapter_the_message_has_the_remedy() {
    let desk = Desk::new();
    let output = desk.command(TRABEC).args(SMALL.split(' ')).env("WGPU_BACKEND", "none").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(errors(&output).contains("mesa-vulkan-drivers"), "{}", errors(&output));
}

#[test]
fn colours_given_beside_a_material_replace_its_own() {
    let desk = Desk::new();
    let cut = |options: &str| {
        desk.json(&format!("{SMALL} --pattern solid --view top --samples 0 --section z=5 {options}"));
        pixels(&desk)[86 * 173 + 86]
    };
    assert_eq!(cut("--material bone --brightness 300 --light-from -90"), [186, 84, 66, 255]);
    assert_eq!(cut("--material bone --cut-colour 2080c0"), [0x20, 0x80, 0xc0, 255]);
}
