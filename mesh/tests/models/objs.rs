//! Wavefront OBJ.

use trabec_mesh::Source;

use crate::faults::area;
use crate::{assert_refused, assert_volume, in_millimetres, report};

/// A prism 10 high on an L of area 300. Its ends are concave, so a fan would not do for them.
const PRISM: &str = "\
mtllib missing.mtl
o Würfel
v 20 10 0\nv 10 10 0\nv 10 20 0\nv 0 20 0\nv 0 0 0\nv 20 0 0 0.5 0.5 0.5
v 20 10 10\nv 10 10 10\nv 10 20 10\nv 0 20 10\nv 0 0 10\nv 20 0 10 # a comment
vt 0\nvn 0 0 1\nusemtl resin
f 6/1/1 5/1/1 4/1/1 3/1/1 2/1/1 1/1/1
f -6//1 -5//1 -4//1 \\\n -3//1 -2//1 -1//1
g sides
l 1 2 3
f 1 2 8 7\nf 2 3 9 8\nf 3 4 10 9\nf 4 5 11 10\nf 5 6 12 11\nf 6 1 7\nf 6 7 12";

#[test]
fn polygons_groups_and_relative_indices() {
    let latin: Vec<u8> = PRISM.chars().map(|letter| letter as u8).collect();
    let windows = format!("\u{feff}{}", PRISM.replace('\n', "\r\n"));
    for bytes in [PRISM.as_bytes(), &latin, windows.as_bytes()] {
        let source = Source::from_bytes("prism.OBJ", bytes).unwrap();
        let report = report(&source);
        assert_volume(&report, 3000.0);
        assert_eq!((report.triangles, report.closed, report.notes.len()), (20, true, 0));
        assert_eq!(area(&source.place(&in_millimetres()).unwrap().mesh), 2.0 * 300.0 + 80.0 * 10.0);
    }
}

#[test]
fn a_face_may_repeat_a_corner() {
    let repeated = PRISM.replace("f 1 2 8 7", "f 1 2 2 8 7 1");
    assert_volume(&report(&Source::from_bytes("prism.obj", repeated.as_bytes()).unwrap()), 3000.0);
}

#[test]
fn faults_are_refused_with_their_line() {
    for (from, to, words) in [
        ("v 0 0 0", "v 0 nan 0", "line 7: a value is not a finite number"),
        ("v 0 0 0", "v 0 0", "line 7: a vertex does not have three numbers"),
        ("f 6 7 12", "f 6 7", "line 29: a face has fewer than three corners"),
        ("f 6 7 12", "f 6 7 x", "line 29: a face's corners"),
        ("f 6 7 12", "f 6 7 13", "a vertex that is not in the file"),
        ("f 6 7 12", "f 6 7 0", "a vertex that is not in the file"),
        ("f 6 7 12", "f 6 7 -99", "a vertex that is not in the file"),
        ("f 6 7 12", "f 6 7 9000000000000000000", "a vertex that is not in the file"),
        ("\nf", "\n#", "no triangles"),
    ] {
        assert_refused("prism.obj", PRISM.replace(from, to).as_bytes(), words);
    }
}

#[test]
fn a_file_cut_among_its_faces_is_truncated_but_an_open_model_is_not() {
    let vertices = PRISM.split("vt").next().unwrap();
    let cut = format!("{vertices}f 6 5 4 3 2 1\nf 1 2 8 7\nf 2 3 9");
    assert_refused("prism.obj", cut.as_bytes(), "truncated");
    let holed = PRISM.strip_suffix("\nf 6 7 12").unwrap();
    assert_volume(&report(&Source::from_bytes("prism.obj", holed.as_bytes()).unwrap()), 3000.0);
}
