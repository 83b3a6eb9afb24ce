//! Any bytes are refused, or open as a mesh in which every edge is matched by its reverse.

#![no_main]

use trabec_mesh::{Placement, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::from_bytes("fuzz.stl", bytes) else { return };
    let mesh = source.place(&Placement::default()).expect("the default placement is valid").mesh;
    assert!(mesh.vertices.iter().all(|vertex| vertex.is_finite()));

    let mut edges: Vec<_> = mesh.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    let mut reversed: Vec<_> = edges.iter().map(|&(from, to)| (to, from)).collect();
    edges.sort_unstable();
    reversed.sort_unstable();
    assert!(edges == reversed, "the repaired mesh is not closed");

    // Measuring is slow beside the rest, so only some inputs pay for it.
    if bytes.len().is_multiple_of(8) {
        assert!(source.report(&Placement::default()).is_ok_and(|report| report.volume_mm3.is_finite()));
    }
});
