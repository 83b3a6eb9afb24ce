//! `trabec check`.

use glam::Vec3;
use serde_json::{Value, json};
use trabec_samples::{cuboid, to_stl};

use crate::desk::{Desk, errors};

const CHECK: &str = "check box.stl --pattern hollow --pixel 0.1 --layer 0.1";

/// A 20 mm box away from the origin, so that a place in the wrong coordinates shows.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("box.stl", to_stl(&cuboid(Vec3::splat(100.0), Vec3::splat(120.0))));
    desk
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_drained_box_passes_and_has_the_volume_and_the_holes_of_its_export() {
    let desk = desk();
    let (checked, sliced) = (desk.json(CHECK), desk.json(&(CHECK.replace("check", "slice") + " -o out")));
    for list in ["sealed_voids", "loose_pieces", "islands", "suction_cups"] {
        assert_eq!(checked[list], json!([]));
    }
    assert!((number(&checked["volume_mm3"]) - number(&sliced["volume_mm3"])).abs() < 1e-3);
    assert!((number(&checked["solid_volume_mm3"]) - 8000.0).abs() < 1.0);
    assert!(number(&checked["resin"]["grams"]) < number(&checked["solid_resin"]["grams"]) / 2.0);
    assert_eq!(checked["notes"], sliced["notes"]);
    let holes = checked["drain_holes"].as_array().unwrap();
    assert_eq!(holes.len(), 2);
    assert!(
        holes
            .iter()
            .all(|hole| hole["diameter_mm"] == 4.0 && (102.0..105.0).contains(&number(&hole["at"][2])))
    );
}

#[test]
fn sealed_resin_is_status_3_and_a_hole_at_its_place_lets_it_out() {
    let desk = desk();
    let output = desk.run(&format!("{CHECK} --drain none --json"));
    assert_eq!(output.status.code(), Some(3));
    assert!(errors(&output).contains("resin may be sealed"));
    let void = serde_json::from_slice::<Value>(&output.stdout).unwrap()["sealed_voids"][0].take();
    assert!((number(&void["volume_mm3"]) / 4096.0 - 1.0).abs() < 0.01);

    let at = [0, 1, 2].map(|axis| void["at"][axis].to_string()).join(",");
    let text = String::from_utf8(desk.run(&format!("{CHECK} --drain none --hole {at}")).stdout).unwrap();
    assert!(text.contains("Sealed voids   none"), "{text}");
}
