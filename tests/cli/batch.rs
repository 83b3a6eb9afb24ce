//! Many files in one run.

use serde_json::{Value, json};
use trabec_samples::{cube, to_stl};

use crate::desk::{Desk, errors};

const QUICK: &str = "--pattern solid --layer 1 --printer mars-4-dlp";

/// Each cube is as many millimetres, and so as many layers, tall as its place in the list.
fn desk(names: &[&str]) -> Desk {
    let desk = Desk::new();
    (2..).zip(names).for_each(|(side, name)| desk.write(name, to_stl(&cube(side as f32))));
    desk
}

fn column(results: &Value, key: &str) -> Value {
    results["results"].as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

#[test]
fn one_failure_does_not_stop_the_rest() {
    let desk = desk(&["a.stl", "b.v2.stl"]);
    desk.write("bad.stl", "nothing");
    desk.write("bad.v2.trabec", "version = 9");
    let output = desk
        .run(&format!("slice a.stl bad.stl bad.v2.trabec b.v2.stl -o out/{{name}}/part.goo {QUICK} --json"));
    let results: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &results["failed"]), (Some(1), &json!(2)));
    assert_eq!(column(&results, "status"), json!([0, 1, 1, 0]));
    assert_eq!(column(&results, "layers"), json!([2, null, null, 3]));
    assert_eq!(column(&results, "output"), json!(["out/a/part.goo", null, null, "out/b.v2/part.goo"]));
    assert!(results["results"][2]["error"].as_str().unwrap().contains("newer"));
    assert!(errors(&output).ends_with("2 of 4 failed: bad.stl, bad.v2.trabec\n"));
    assert_eq!(desk.names("out"), ["a", "b.v2"]);
}

#[test]
fn each_output_is_what_a_run_of_its_own_writes() {
    let (desk, options) = (desk(&["a.stl"]), "--wall 0 --cell 3 --layer 1 --drain none");
    desk.json(&format!("slice a.stl cube.stl -o {{name}}/ {options}"));
    let together: Vec<_> = desk.names("cube").iter().map(|name| desk.read(format!("cube/{name}"))).collect();
    assert!(together.len() == 10 && together == desk.layers(&format!("cube.stl {options}")));
}

#[test]
fn files_of_one_name_get_outputs_of_their_own() {
    let names = ["left/arm.stl", "right/ARM.stl", "left/leg.stl", "left/leg.dat"];
    let desk = desk(&names);
    let results = desk.json(&format!("slice {} -o out/{{name}}.goo {QUICK}", names.join(" ")));
    assert_eq!(column(&results, "layers"), json!([2, 3, 4, 5]));
    assert_eq!(desk.names("out"), ["left-arm.goo", "leg-dat.goo", "leg-stl.goo", "right-ARM.goo"]);
}

#[test]
fn nothing_is_written_over_another_output_or_an_input() {
    let desk = desk(&["a.stl", "model.goo"]);
    let before = (desk.names("."), desk.read("model.goo"));
    for (line, expected) in [
        ("a.stl cube.stl -o out/all.goo", "-o \"out/{name}.goo\""),
        ("a.stl cube.stl -o out", "-o \"out/{name}\""),
        ("a.stl ./a.stl -o {name}.goo", "the same output"),
        ("model.goo -o ./model.goo", "being read"),
    ] {
        let message = desk.refusal(&format!("slice {line} {QUICK}"), 2);
        assert!(message.contains(expected), "{message}");
    }
    desk.write("job.trabec", "version = 1\nmodel = 'model.goo'");
    assert!(desk.refusal(&format!("slice job.trabec -o model.goo {QUICK}"), 2).contains("being read"));
    assert!(desk.names(".").len() == before.0.len() + 1 && desk.read("model.goo") == before.1);
}

#[test]
fn the_status_is_the_worst_of_the_files() {
    let desk = desk(&["small.stl"]);
    let check = "check small.stl cube.stl --pattern hollow --wall 1.2 --drain none --layer 0.2 --pixel 0.2";
    let output = desk.run(check);
    let text = String::from_utf8_lossy(&output.stdout);
    assert_eq!(output.status.code(), Some(3));
    assert!(text.starts_with("small.stl\nResin") && text.contains("\n\ncube.stl\nResin"), "{text}");
    desk.refusal(&format!("{check} lost.stl"), 1);
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_the_whole_run() {
    let desk = desk(&["a.stl"]);
    let long = "slice cube.stl a.stl --scale 9 --cell 2 --wall 0 --drain none --printer saturn-3 --layer 0.001 \
                -o {name}.goo --json";
    let output = desk.interrupt(long, |_| desk.names(".").len() > 2);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(
        column(&serde_json::from_slice(&output.stdout).unwrap(), "error"),
        json!(["cancelled", "cancelled"])
    );
    assert_eq!(desk.names("."), ["a.stl", "cube.stl"]);
}

#[test]
fn a_run_that_writes_nothing_leaves_no_folder() {
    let desk = desk(&["a.stl"]);
    desk.json("mesh a.stl cube.stl --pattern solid --estimate -o out/{name}/part.stl");
    assert_eq!(desk.names("."), ["a.stl", "cube.stl"]);
}
