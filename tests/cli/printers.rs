//! `trabec printers`, and the user's own profiles.
#![cfg(target_os = "linux")]

use serde_json::json;

use crate::desk::{Desk, errors};

#[test]
fn the_users_own_printers_join_the_list() {
    let desk = Desk::new();
    let profile = String::from_utf8(desk.run("printers mars-4").stdout).unwrap().replace("8520", "852");
    desk.write(".config/trabec/printers/mine.toml", &profile);
    desk.write(".config/trabec/printers/Mars-5.toml", &profile);
    desk.write(".config/trabec/printers/sl1.toml", "version = 1");
    desk.write("loose.toml", &profile);

    let listed = desk.run("printers");
    let table = String::from_utf8_lossy(&listed.stdout);
    assert!(table.contains("\nmine ") && table.contains("\nsl1s ") && errors(&listed).contains("sl1.toml"));
    let slice = "slice cube.stl --pattern solid --layer 5 -o a.goo --printer";
    for printer in ["mine", "loose.toml", "Mars-5", "mars-5"] {
        assert_eq!(desk.json(&format!("{slice} {printer}"))["pixel_mm"], json!([0.18, 0.018]));
    }
    // A broken profile is never passed over for the built-in printer of its name.
    assert!(errors(&desk.run(&format!("{slice} sl1"))).contains("sl1.toml"));
}

#[test]
fn a_profile_can_be_started_with_the_shell() {
    let (desk, mine) = (Desk::new(), ".config/trabec/printers/sl1.toml");
    let profile = String::from_utf8(desk.run("printers sl1").stdout).unwrap();
    desk.write(mine, "");
    assert_eq!(desk.run("printers sl1").stdout, profile.as_bytes());

    let edited = format!("\u{feff}{}", profile.replace("2560", "1280"));
    desk.write(mine, edited.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(desk.json("printers sl1")["pixels"][0], 1280);
}

#[test]
fn a_profile_with_a_blank_name_goes_by_its_id() {
    let desk = Desk::new();
    let profile = String::from_utf8(desk.run("printers sl1").stdout).unwrap();
    desk.write("bench.toml", profile.replace("Prusa SL1", " "));
    assert_eq!(desk.json("printers bench.toml")["name"], "bench");
}
