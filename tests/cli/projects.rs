//! Commands on projects, and `trabec save`.

use std::fs;

use crate::desk::{Desk, errors};
use crate::format::{PROJECT, desk_with_project};

const OPTIONS: &str = "--scale 2.1 --rotate 0,0,12.5 --pattern diamond --form sheet --cell 6.1,6.2,7.3 \
    --density 25.5:35 --grade x --cell-rotate 10,0,3 --cell-offset 0.1,0.2,0.3 --wall 1.7 --fillet 0.3 \
    --hole 0,0,30 --hole-size 3.1 --engrave A7 --engrave-at 0,-30,0 --layer 0.7 --pixel 0.2 --aa off";

fn saved(options: &str) -> Desk {
    let desk = Desk::new();
    desk.json(&format!("save cube.stl -o job.trabec {options}"));
    desk
}

#[test]
fn a_project_gives_the_layers_and_the_findings_of_its_options() {
    let desk = saved(OPTIONS);
    let layers = desk.layers("job.trabec");
    assert!(layers.len() == 30 && layers == desk.layers(&format!("cube.stl {OPTIONS}")));
    assert_eq!(desk.run("check job.trabec --json"), desk.run(&format!("check cube.stl {OPTIONS} --json")));
    assert_eq!(desk.json("info job.trabec"), desk.json("info cube.stl --scale 2.1 --rotate 0,0,12.5"));
}

#[test]
fn a_project_gives_the_picture_of_its_options() {
    let (desk, picture) = (saved(OPTIONS), "--size 64x48 --samples 0 --section y=9");
    desk.json(&format!("render job.trabec -o a.png {picture}"));
    desk.json(&format!("render cube.stl -o b.png {picture} {OPTIONS}"));
    assert!(desk.read("a.png") == desk.read("b.png"));
}

#[test]
fn a_project_gives_the_mesh_of_its_options() {
    let options = "--cell 5 --wall 1 --density 30 --hole 5,5,10 --hole-size 2 --tolerance 0.15";
    let desk = saved(options);
    desk.json("mesh job.trabec -o a.stl");
    desk.json(&format!("mesh cube.stl -o b.stl {options}"));
    assert!(desk.read("a.stl") == desk.read("b.stl"));
    assert!(desk.refusal("mesh job.trabec -o cube.stl", 2).contains("being read"));
}

#[test]
fn an_option_that_the_projects_pattern_cannot_use_gets_a_note() {
    let desk = saved("--pattern hollow");
    let notes =
        |options| desk.json(&format!("info job.trabec --form sheet --density 30{options}"))["notes"].take();
    assert_eq!(notes("")[0], "The hollow pattern has no use for --form, --density.");
    assert_eq!(notes(" --pattern octet")[0], "The octet pattern has no use for --form.");
    assert!(notes(" --pattern gyroid")[0].is_null());
}

#[test]
fn an_option_changes_its_own_setting_and_no_other() {
    let desk = desk_with_project();
    let grade = "[infill.grade]\nalong = \"z\"\ndensity = 40.1\n\n";
    let changes: &[(&str, &[(&str, &str)])] = &[
        ("--wall 2", &[("wall = 1.7", "wall = 2.0")]),
        ("--cell 8", &[("[6.1, 6.2, 7.3]", "8.0")]),
        ("--pattern gyroid", &[("\"formula\"", "\"gyroid\"")]),
        ("--map cartesian", &[("cylindrical", "cartesian")]),
        ("--grade x", &[("\"z\"", "\"x\"")]),
        ("--density 31:41", &[("30.5", "31.0"), ("40.1", "41.0")]),
        ("--density 31", &[("30.5", "31.0"), (grade, "")]),
        ("--thickness 2", &[("density = 30.5", "thickness = 2.0"), (grade, "")]),
        ("--set a=1", &[("a = 0.9", "a = 1.0")]),
        ("--drain auto --auto-holes on", &[("\"none\"", "\"auto\""), ("holes = false", "holes = true")]),
        ("--engrave A8", &[("É7", "A8")]),
        ("--fill nonzero --position 0,0", &[("even-odd", "nonzero"), ("[3.3, -1.1]", "[0.0, 0.0]")]),
        ("--layer 0.05 --aa on", &[("layer = 0.7", "layer = 0.05"), ("aa = false", "aa = true")]),
        ("--lift 7 --tolerance 0.02", &[("lift = 6.1", "lift = 7.0"), ("0.035", "0.02")]),
    ];
    for (options, edits) in changes {
        desk.json(&format!("save job.trabec -o changed.trabec {options}"));
        let expected = edits.iter().fold(PROJECT.to_owned(), |text, (old, new)| text.replace(old, new));
        assert_eq!(desk.text("changed.trabec"), expected, "{options}");
    }
}

#[test]
fn a_saved_pattern_is_not_traded_for_the_maps_usual_one() {
    let desk = saved("--scale 3 --map spherical");
    desk.json("save job.trabec -o job.trabec --map cartesian");
    assert!(desk.text("job.trabec").contains("pattern = \"schwarz-p\""));
}

#[test]
fn holes_and_labels_go_with_the_model_but_new_ones_are_where_they_are_put() {
    let part = "--pattern hollow --drain none --layer 1 --pixel 0.2 --engrave A";
    let desk = saved(&format!("{part} --scale 2 --hole 10,2,3 --engrave-at 1,0,10"));
    let moved = desk.layers("job.trabec --scale 4 --rotate 0,0,90 --hole 5,5,-20");
    let direct = format!(
        "cube.stl {part} --scale 4 --rotate 0,0,90 --hole -4,20,6 --hole 5,5,-20 --engrave-at 0,2,20"
    );
    assert!(moved == desk.layers(&direct));
}

#[test]
fn another_screen_can_be_chosen_and_the_old_exposure_is_pointed_out() {
    let desk = saved("--pattern solid --layer 5 --printer sl1 --exposure 7");
    assert_eq!(desk.json("slice job.trabec -o a --pixel 0.5")["width"], 22);
    let notes = errors(&desk.run("slice job.trabec -o a.goo --printer mars-4-dlp"));
    assert!(notes.contains("set for the Prusa SL1, and still apply: exposure"), "{notes}");
    assert!(errors(&desk.run("slice job.trabec -o a.sl1 --exposure 3")).contains("exposure 3 s"));
}

#[test]
fn a_moved_model_is_found_beside_the_project_or_named() {
    let desk = desk_with_project();
    desk.write("job.trabec", PROJECT.replace("\"models/cube.stl\"", r"'C:\Users\me\cube.stl'"));
    assert!(desk.json("info job.trabec")["notes"][0].as_str().unwrap().contains("beside the project"));

    desk.write("job.trabec", PROJECT);
    fs::remove_file(desk.path("cube.stl")).unwrap();
    fs::rename(desk.path("models"), desk.path("moved")).unwrap();
    let message = desk.refusal("slice job.trabec -o a", 1);
    assert!(
        message.contains("job.trabec: its model is not at models/cube.stl") && message.contains("--model")
    );
    desk.json("save job.trabec -o job.trabec --model moved/cube.stl");
    assert_eq!(desk.text("job.trabec"), PROJECT.replace("models/", "moved/"));
    desk.refusal("info moved/cube.stl --model moved/cube.stl", 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_users_own_printer_travels_with_the_project() {
    let desk = Desk::new();
    let (mine, profile) = (".config/trabec/printers/mine.toml", desk.run("printers mars-4").stdout);
    let profile = String::from_utf8(profile).unwrap();
    desk.write(mine, profile.replace("8520", "852"));
    desk.json("save cube.stl -o job.trabec --pattern solid --layer 5 --printer mine");
    let slice = |options: &str| desk.json(&format!("slice job.trabec -o a.goo{options}"));

    desk.write(mine, profile.replace("8520", "426"));
    assert!(slice("")["width"] == 852 && slice("")["notes"][0].as_str().unwrap().contains("differs"));
    assert_eq!(slice(" --printer mine")["width"], 426);
    fs::remove_file(desk.path(mine)).unwrap();
    assert!(slice("")["width"] == 852 && slice("")["notes"] == serde_json::json!([]));
}

#[test]
fn a_missing_printer_stops_only_what_needs_it() {
    let desk = Desk::new();
    let project =
        "version = 1\nmodel = '../cube.stl'\ninfill.pattern = 'solid'\nlayers.layer = 5\nlayers.printer =";
    desk.write("jobs/a.trabec", format!("{project} 'lost'"));
    assert!(desk.refusal("slice jobs/a.trabec -o a", 1).contains("there is no printer `lost`"));
    desk.json("info jobs/a.trabec");
    assert_eq!(desk.json("slice jobs/a.trabec -o a.goo --printer mars-4-dlp")["width"], 2560);

    desk.write("jobs/a.trabec", format!("{project} 'beside.toml'"));
    desk.write("jobs/beside.toml", desk.run("printers mars-5").stdout);
    assert_eq!(desk.json("slice jobs/a.trabec -o a.goo")["width"], 4098);
}

#[test]
fn what_makes_no_part_is_not_saved() {
    let desk = Desk::new();
    desk.refusal("save lost.stl -o a.trabec", 1);
    desk.refusal("save cube.stl -o a.trabec --pattern hollow --wall 0", 1);
    assert!(desk.refusal("save cube.stl -o a.stl", 2).contains(".trabec"));
    assert_eq!(desk.names("."), ["cube.stl"]);
}

#[test]
fn a_project_that_its_printer_cannot_print_is_saved_with_a_note() {
    let notes = |scale| {
        let line = format!("save cube.stl -o a.trabec --pattern solid --printer sl1 --scale {scale}");
        Desk::new().json(&line)["notes"].to_string()
    };
    assert!(notes(7).contains("the Prusa SL1 prints at most") && notes(6) == "[]");
}
