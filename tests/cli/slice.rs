//! `trabec slice`.

#[cfg(target_os = "linux")]
use std::fs;

use serde_json::json;

use crate::desk::{Desk, errors};

#[test]
fn a_folder_has_numbered_layers_and_the_result_describes_them() {
    let desk = Desk::new();
    let result = desk.json("slice cube.stl -o out/layers --pattern solid --layer 4 --pixel 0.1");
    assert_eq!(desk.names("out/layers"), ["00000.png", "00001.png"]);
    let described = ["layers", "width", "height", "pixel_mm", "notes"].map(|key| result[key].clone());
    assert_eq!(described, [json!(2), json!(102), json!(102), json!([0.1, 0.1]), json!([])]);
    assert!((result["volume_mm3"].as_f64().unwrap() - 800.0).abs() < 1e-6);
}

#[test]
fn a_cross_section_is_the_layer_at_that_height() {
    let desk = Desk::new();
    let part = "slice cube.stl --wall 0 --drain none --cell 4 --layer 1";
    desk.json(&format!("{part} -o layers"));
    assert_eq!(desk.json(&format!("{part} -o cut.png --at 3.5"))["layers"], 1);
    let pixels = |name| desk.pixels(name);
    assert!(
        pixels("cut.png") == pixels("layers/00003.png") && pixels("cut.png") != pixels("layers/00004.png")
    );
}

#[test]
fn the_lowest_and_highest_cross_sections_are_not_empty() {
    let desk = Desk::new();
    for at in [0, 10] {
        let result = desk.json(&format!("slice cube.stl --pattern solid --layer 1 -o cut.png --at {at}"));
        assert!((result["volume_mm3"].as_f64().unwrap() - 100.0).abs() < 1e-6, "{result}");
    }
}

#[test]
fn a_printers_file_comes_with_its_exposure_and_holes() {
    let desk = Desk::new();
    let output = desk.run("slice cube.stl --scale 2 --pattern hollow --printer sl1s --exposure 1.8 -o a.goo");
    for expected in ["exposure 1.8 s", "bottom-exposure 25 s", "takes .sl1s", "hole"] {
        assert!(errors(&output).contains(expected), "{}", errors(&output));
    }
    assert!(output.status.success() && desk.read("a.goo").starts_with(b"V3.0"));
}

#[test]
fn a_mistake_gets_one_message_and_writes_nothing() {
    let desk = Desk::new();
    for (options, status, expected) in [
        ("-o a.goo", 2, "saturn-3-ultra"),
        ("-o a.goo --printer saturn-9", 2, "saturn-3-ultra"),
        ("-o a.ctb --printer sl1", 2, ".nanodlp"),
        ("-o a.png", 2, "--at"),
        ("-o a --at 1", 2, ".png"),
        ("-o a --pixel 0", 2, "0.001"),
        ("-o a --scale 0", 2, "0.000001"),
        ("-o a --layer nan", 2, "not a number"),
        ("-o a --layer 0,1", 2, "decimal point"),
        ("-o a --exposure 2", 2, "--printer"),
        ("-o a --pixel 0.1 --printer sl1", 2, "--pixel"),
        ("-o a.sl1 --printer sl1 --bottom-layers 1.5", 2, "whole"),
        ("-o a.png --at 11", 1, "0 to 10 mm"),
        ("-o a.sl1 --printer sl1 --scale 7", 1, "70 × 70 × 70 mm"),
        ("-o a.sl1 --printer sl1 --position 0,-29", 1, "±54.00, ±28.00"),
        ("-o a.sl1 --printer lost.toml", 1, "lost.toml"),
        ("-o lost/a.sl1 --printer sl1", 1, "lost/a.sl1"),
        ("-o a --pixel 0.001 --scale 7", 1, "65535"),
        ("-o a --layer 0.001 --scale 11", 1, "100000"),
    ] {
        let message = desk.refusal(&format!("slice cube.stl --pattern solid {options}"), status);
        assert!(message.contains(expected) && message.matches("error:").count() == 1, "{options}: {message}");
        assert_eq!(desk.names("."), ["cube.stl"]);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_keeps_the_old_output_and_leaves_nothing_else() {
    let desk = Desk::new();
    for (out, kept) in
        [("a.goo", "a.goo"), ("a.sl1", "a.sl1"), ("a.nanodlp", "a.nanodlp"), ("a", "a/00001.png")]
    {
        let line = format!("slice cube.stl --wall 0 --drain none --printer saturn-3 --layer 1 -o {out}");
        desk.json(&line);
        let before = (desk.names("."), desk.read(kept));
        let limited = format!("ulimit -f 40; exec \"$0\" {line} --cell 3");
        let output = desk.command("sh").args(["-c", &limited, crate::desk::TRABEC]).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{}", errors(&output));
        assert!(errors(&output).contains(&format!("{out}: ")) && errors(&output).contains("make room"));
        assert!(errors(&output).starts_with("error: ") && errors(&output).lines().count() == 1, "{out}");
        assert!((desk.names("."), desk.read(kept)) == before, "{out}");
    }
    assert_eq!(desk.names("a").len(), 10);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_old_file_and_leaves_nothing_else() {
    let desk = Desk::new();
    desk.write("a.goo", "old");
    let long =
        "slice cube.stl --scale 9 --cell 2 --wall 0 --drain none --printer saturn-3 --layer 0.001 -o a.goo";
    assert_eq!(desk.interrupt(long, |_| desk.names(".").len() > 2).status.code(), Some(1));
    assert_eq!(desk.names("."), ["a.goo", "cube.stl"]);
    assert_eq!(desk.read("a.goo"), b"old");
}

#[test]
fn the_next_export_clears_up_after_a_killed_one_but_not_a_running_one() {
    let part = "slice cube.stl --wall 0 --drain none --printer saturn-3";
    for (output, temporaries) in [("out/a.goo", 1), ("out", 2)] {
        let desk = Desk::new();
        desk.write("out/.trabec-backup", "the user's");
        let hidden = || desk.names("out").into_iter().filter(|name| name.starts_with('.')).count();
        let long = format!("{part} --scale 9 --cell 2 --layer 0.001 -o {output}");
        let mut child = desk.start(&long, |_| hidden() > temporaries);
        let quick = || desk.run(&format!("{part} --layer 5 -o out/b.goo")).status.success();
        let beside_it = (quick(), hidden());
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_eq!(beside_it, (true, 1 + temporaries));
        assert!(quick());
        assert_eq!(desk.names("out"), [".trabec-backup", "b.goo"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_does_not_wait_for_a_huge_file_to_be_read() {
    let desk = Desk::new();
    // It takes no room on the disk. Read to its end, it would be refused for having no triangles.
    fs::File::create(desk.path("huge.obj")).unwrap().set_len(15 << 30).unwrap();
    let is_reading = |child: &std::process::Child| {
        let open = fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten();
        open.filter_map(|file| file.path().read_link().ok()).any(|path| path.ends_with("huge.obj"))
    };
    assert_eq!(errors(&desk.interrupt("slice huge.obj -o a", is_reading)), "error: cancelled\n");
}
