//! `--engrave` and its options.

use crate::desk::Desk;

const SLICE: &str = "slice cube.stl -o out.png --at 9.8 --pattern solid";

#[test]
fn the_options_reach_the_layer() {
    let desk = Desk::new();
    let layer = |options: &str| {
        desk.json(format!("{SLICE} {options}").trim());
        desk.read("out.png")
    };
    let (plain, on_top) = (layer(""), layer("--engrave A --engrave-at top"));
    assert!(on_top != plain);
    assert!(
        layer("--engrave A") == plain && layer("--engrave A --engrave-at top --engrave-depth 0.1") == plain
    );
    assert!(layer("--engrave B --engrave A --engrave-at left --engrave-at top") == on_top);
    assert!(layer("--engrave A --engrave-at 0,0,9") == on_top);
    assert!(layer("--engrave A --engrave-at top --engrave-turn -90") != on_top);
}

#[test]
fn wrong_labels_get_one_message() {
    let desk = Desk::new();
    let cases = [
        ("--engrave 漢", 1, "U+6F22"),
        ("--engrave ABC --engrave-size 9", 1, "it does at"),
        ("--engrave=", 2, "needs some text"),
        ("--engrave A --engrave-at inside", 2, "front, back"),
        ("--engrave-size 4", 2, "--engrave"),
        ("--engrave A --engrave-depth 0", 2, "from 0.05 mm"),
    ];
    for (options, status, words) in cases {
        let message = desk.refusal(&format!("{SLICE} {options}"), status);
        assert!(message.contains(words), "{options}: {message}");
    }
}
