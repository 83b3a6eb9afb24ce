//! `trabec info`.

use serde_json::{Value, json};
use trabec_samples::{cube, to_stl};

use crate::desk::Desk;

/// The exit status, standard output and standard error.
fn info(bytes: &[u8], options: &[&str]) -> (i32, String, String) {
    let desk = Desk::new();
    desk.write("part.stl", bytes);
    let output = desk.run(&[&["info part.stl"], options].concat().join(" "));
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn json_describes_the_file_and_the_solid_that_it_gives() {
    let mut holed = cube(2.0);
    holed.triangles.pop();
    let (status, out, notes) = info(&to_stl(&holed), &["--json", "--units", "cm", "--scale", "2"]);
    let mut report: Value = serde_json::from_str(&out).unwrap();
    assert!((report["volume_mm3"].take().as_f64().unwrap() - 64000.0).abs() < 1e-6);
    let note = "Capped 1 hole in the surface.";
    let expected = json!({"triangles": 11, "size_mm": [40.0, 40.0, 40.0], "closed": false, "volume_mm3": null, "notes": [note]});
    assert_eq!((status, report, notes), (0, expected, format!("note: {note}\n")));
}

#[test]
fn the_table_is_for_people() {
    let table = "Triangles  12\nSize       20.00 × 20.00 × 20.00 mm\nVolume     8000.00 mm³ (8.00 ml)\nSurface    closed\n";
    assert_eq!(info(&to_stl(&cube(20.0)), &[]), (0, table.into(), String::new()));
}

#[test]
fn a_speck_or_a_sheet_gets_a_note_and_no_error() {
    let mut sheet = cube(20.0);
    sheet.triangles.truncate(2);
    for (mesh, words) in [(cube(0.02), "--units m"), (sheet, "encloses nothing")] {
        let (status, _, notes) = info(&to_stl(&mesh), &[]);
        assert!(status == 0 && notes.contains(words), "{notes}");
    }
}

#[test]
fn a_bad_file_gets_one_message_that_names_it() {
    let (status, out, message) = info(&to_stl(&cube(20.0))[..400], &["--json"]);
    assert_eq!((status, out.as_str(), message.lines().count()), (1, "", 1));
    assert!(message.starts_with("error: part.stl: the file is truncated"), "{message}");
}
