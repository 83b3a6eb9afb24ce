//! Files and meshes built to have one fault each, or several, against answers known from geometry.

mod archives;
mod cavities;
mod faults;
mod large;
mod objs;
mod placing;
mod properties;
mod repairs;
mod rims;
mod spellings;

use std::collections::HashMap;

use trabec_mesh::{Mesh, Placement, Report, Source, Units};
use trabec_samples::to_stl;

use crate::faults::{Dice, turned};

/// With units given, so that small models get no advice.
fn in_millimetres() -> Placement {
    Placement { units: Some(Units::Mm), ..Placement::default() }
}

fn open(mesh: &Mesh) -> Source {
    Source::from_bytes("part.stl", &to_stl(mesh)).expect("the mesh opens")
}

/// The report, once the repaired mesh is known to be closed.
#[track_caller]
fn report(source: &Source) -> Report {
    let mesh = source.place(&in_millimetres()).unwrap().mesh;
    let mut balance: HashMap<[u32; 2], i32> = HashMap::new();
    for &[a, b, c] in &mesh.triangles {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            *balance.entry([from.min(to), from.max(to)]).or_default() += if from < to { 1 } else { -1 };
        }
    }
    assert!(balance.values().all(|&sum| sum == 0), "the repaired mesh is not closed");
    source.report(&in_millimetres()).unwrap()
}

/// The mesh must give this volume upright and at an angle. Returns the upright report.
#[track_caller]
fn gives(mesh: &Mesh, volume: f64) -> Report {
    assert_volume(&report(&open(&turned(mesh, &mut Dice::new(1)))), volume);
    let upright = report(&open(mesh));
    assert_volume(&upright, volume);
    upright
}

fn repaired(mesh: &Mesh) -> Mesh {
    open(mesh).place(&in_millimetres()).unwrap().mesh
}

#[track_caller]
fn assert_volume(report: &Report, expected: f64) {
    assert!((report.volume_mm3 - expected).abs() <= 1e-3 * expected, "expected {expected} mm³: {report:#?}");
}

#[track_caller]
fn assert_noted(report: &Report, words: &str) {
    assert!(report.notes.iter().any(|note| note.contains(words)), "expected {words:?}: {:#?}", report.notes);
}

#[track_caller]
fn assert_refused(name: &str, bytes: &[u8], words: &str) {
    let message = Source::from_bytes(name, bytes).expect_err(words).to_string();
    assert!(message.starts_with(name) && message.contains(words), "expected {words:?}: {message}");
}
