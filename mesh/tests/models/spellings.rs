//! One cube as exporters write it in STL, and files that must be refused.

use glam::Vec3;
use trabec_mesh::{Mesh, Source, Unreadable};
use trabec_samples::to_stl;

use crate::faults::{cube, faces, subdivided};
use crate::{assert_noted, assert_refused, assert_volume, report};

pub fn text(mesh: &Mesh) -> String {
    let facet = |corners: [Vec3; 3]| {
        let vertices = corners.map(|at| format!("vertex {} {} {}\n", at.x, at.y, at.z)).concat();
        format!("facet normal 0 0 1\nouter loop\n{vertices}endloop\nendfacet\n")
    };
    format!("solid cube\n{}endsolid cube\n", faces(mesh).map(facet).collect::<String>())
}

#[track_caller]
fn assert_cube(spelling: &str, bytes: &[u8]) {
    let report = report(&Source::from_bytes(spelling, bytes).unwrap());
    assert_eq!((report.triangles, report.size_mm, report.closed), (12, [20.0; 3], true), "{spelling}");
    assert_volume(&report, 8000.0);
}

fn edited(bytes: &[u8], at: usize, with: &[u8]) -> Vec<u8> {
    [&bytes[..at], with, &bytes[at + with.len()..]].concat()
}

#[test]
fn text_in_any_spelling() {
    let plain = text(&cube());
    let replacements = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " "),
        ("\n", "\n\n\t "),
        (" ", "\t"),
        (" cube", ""),
        (" cube", " facet vertex 1 2 3 endsolid"),
        (" cube", " 立方体\0\0"),
        ("endsolid cube\n", ""),
        ("endsolid cube\n", "endsolidcube\x1a\0\0"),
        ("end", "end "),
        ("endfacet\n", "endfacet\nendsolid a\nsolid b\ncolor 1 0 0\n"),
        (" normal 0 0 1", ""),
        ("normal 0 0 1", "normal nan -1.#IND00 weird"),
        ("20", "+2.E+001"),
        ("20", "2.0D+01"),
        ("20", "20,00"),
        (" 0 ", " -.0 "),
    ];
    for (from, to) in replacements {
        assert_cube(&format!("{from:?} as {to:?}"), plain.replace(from, to).as_bytes());
    }
    assert_cube("upper case", plain.to_uppercase().as_bytes());
    assert_cube("Latin-1", &edited(plain.as_bytes(), 7, b"\xfc"));
    let marked = format!("\u{feff}{plain}");
    assert_cube("UTF-8 mark", marked.as_bytes());
    assert_cube("UTF-16", &marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
}

#[test]
fn long_files_are_read_across_buffers() {
    let fine = subdivided(&cube(), 4);
    for bytes in [text(&fine).replace('\n', "\r\n").into_bytes(), to_stl(&fine)] {
        let report = report(&Source::from_bytes("fine.stl", &bytes).unwrap());
        assert_eq!((report.triangles, report.closed, report.notes.len()), (3072, true, 0));
    }
    let spoiled = text(&fine).replace("endsolid", "facet\nvertex x 0 0\n").replace('\n', "\r\n");
    assert_refused("fine.stl", spoiled.as_bytes(), &format!("line {}:", 3072 * 7 + 3));
}

#[test]
fn text_keeps_its_precision_far_from_the_origin() {
    let far = text(&cube()).replace("vertex 0", "vertex 5000000.1").replace("vertex 20", "vertex 5000020.1");
    let source = Source::from_bytes("site.stl", far.as_bytes()).unwrap();
    assert!((report(&source).size_mm[0] - 20.0).abs() < 1e-5);
    assert!((source.place(&crate::in_millimetres()).unwrap().centre.x - 5000010.1).abs() < 1e-5);
}

#[test]
fn binary_with_any_header_or_tail() {
    let plain = to_stl(&cube());
    let like_text = edited(&plain, 0, b"solid cube\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n");
    assert_cube("header like text", &like_text);
    assert_cube("header like a zip", &edited(&plain, 0, b"PK\x03\x04"));
    assert_cube("useless normal", &edited(&plain, 84, &[0xff; 12]));
    assert_cube("last attribute missing", &like_text[..plain.len() - 2]);
    for tail in [&b"\n"[..], &[0; 100], &[0xff; 150], &b"Written by an exporter of some kind. ".repeat(10)] {
        assert_cube("trailing bytes", &[&like_text, tail].concat());
    }
    for count in [0_u32, 10, 14, u32::MAX] {
        let bytes = edited(&like_text, 80, &count.to_le_bytes());
        assert_cube("wrong count", &bytes);
        assert_noted(&report(&Source::from_bytes("count.stl", &bytes).unwrap()), "count is wrong");
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let (binary, text) = (to_stl(&cube()), text(&cube()));
    for length in 84..binary.len() - 2 {
        assert_refused("cut.stl", &binary[..length], if length < 132 { "" } else { "truncated" });
    }
    for length in text.find("normal").unwrap()..text.rfind("endloop").unwrap() {
        assert_refused("cut.stl", &text.as_bytes()[..length], "truncated");
    }
}

#[test]
fn bad_numbers_are_refused_by_line_or_triangle() {
    for number in ["nan", "-inf", "1e99", "twenty", "1.2.3"] {
        let spoiled = text(&cube()).replacen("vertex 0", &format!("vertex {number}"), 1).replace('\n', "\r");
        assert_refused("bad.stl", spoiled.as_bytes(), &format!("line 4: the coordinate \"{number}\""));
    }
    let two_vertices = text(&cube()).replacen("vertex 0 0 0\n", "", 1);
    assert_refused("bad.stl", two_vertices.as_bytes(), "line 6: a facet has 2 of its 3 vertices");
    for number in [f32::NAN, f32::INFINITY] {
        assert_refused(
            "bad.stl",
            &edited(&to_stl(&cube()), 84 + 2 * 50 + 16, &number.to_le_bytes()),
            "triangle 3 ",
        );
    }
}

#[test]
fn empty_and_foreign_files_are_refused() {
    assert_refused("a.stl", b"", "empty");
    assert_refused("a.stl", b"solid a\nendsolid a\n", "no triangles");
    assert_refused("a.stl", &to_stl(&Mesh::default()), "no triangles");
    assert_refused("a.stl", b"\n<!DOCTYPE html><title>solid</title>", "web page");
    assert_refused("a.stl", &b"G1 X10 Y10\n".repeat(50), "not an STL");
    assert_refused("a.stl", b"ply\nformat ascii 1.0\nelement vertex 8\nend_header\n", "not an STL");
    for length in [10, 84 + 50 * 20, 5000] {
        let noise: Vec<u8> =
            (0..length).map(|i: u32| (i.wrapping_mul(i).wrapping_mul(2_654_435_761) >> 13) as u8).collect();
        assert_refused("a.stl", &noise, "not an STL");
    }
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(Source::open(folder.path()).unwrap_err().cause, Unreadable::NotAFile));
    assert!(Source::open(&folder.path().join("lost.stl")).unwrap_err().to_string().contains("lost.stl"));
}

/// The files are sparse, so they take no room.
#[cfg(unix)]
#[test]
fn files_past_the_limits_are_refused() {
    use std::fs::File;
    use std::io::Write;

    use trabec_mesh::{MAX_FILE_BYTES, MAX_TRIANGLES};

    let count = MAX_TRIANGLES as u64 + 1;
    for (length, words) in [(84 + 50 * count, "100 million triangles"), (MAX_FILE_BYTES + 1, "16 GiB")] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("huge.stl");
        let mut file = File::create(&path).unwrap();
        file.write_all(&edited(&to_stl(&cube()), 80, &(count as u32).to_le_bytes())).unwrap();
        file.set_len(length).unwrap();
        assert!(Source::open(&path).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn a_download_that_stopped_in_reserved_space_is_truncated() {
    let whole = to_stl(&subdivided(&cube(), 2));
    let mut half = whole.clone();
    half[whole.len() / 2..].fill(0);
    assert_refused("half.stl", &half, "triangles are blank");

    let mut padded = [whole, vec![0; 50 * 20]].concat();
    padded[80..84].copy_from_slice(&212_u32.to_le_bytes());
    assert_volume(&report(&Source::from_bytes("padded.stl", &padded).unwrap()), 8000.0);
}
