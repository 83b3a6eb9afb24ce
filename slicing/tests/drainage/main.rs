//! Drainage and the print check, on shapes whose voids, cups and islands are known.

mod findings;
mod holes;
mod pieces;

use std::sync::Arc;

use glam::Vec3;
use trabec_infill::{Drain, Hole, Part, Pattern, Purpose, Solid};
use trabec_mesh::{Mesh, Progress};
use trabec_slicing::{Findings, Heights, Layer, Print, Raster, SOLID_FROM, check};

const PIXEL: f64 = 0.1;

fn print_with(mesh: Mesh, part: &Part, pixel: f64, antialias: bool) -> Print {
    let (model, progress) = (Arc::new(trabec_samples::model(mesh)), Progress::default());
    let (raster, heights) = (Raster::around(model.bounds, pixel), Heights::through(model.bounds, pixel));
    let solid = Solid::new(model, part, &progress).unwrap();
    Print::plan(solid, part, raster, heights, antialias, &progress).unwrap()
}

fn print(mesh: Mesh, part: &Part) -> Print {
    print_with(mesh, part, PIXEL, true)
}

fn findings(print: &Print) -> Findings {
    check(print, &Progress::default()).unwrap()
}

fn part(pattern: Pattern) -> Part {
    Part { pattern, ..Part::default() }
}

fn undrained(pattern: Pattern) -> Part {
    Part { drain: Drain::None, ..part(pattern) }
}

fn holes(print: &Print, purpose: Purpose) -> Vec<Hole> {
    print.solid().corrections.holes.iter().filter(|hole| hole.purpose == purpose).copied().collect()
}

fn says(print: &Print, words: &str) -> bool {
    print.notes().iter().any(|note| note.contains(words))
}

/// Nothing sealed, nothing loose, and no suction cup over 0.1 ml.
#[track_caller]
fn assert_clean(print: &Print) {
    let Findings { sealed_voids, loose_pieces, suction_cups, .. } = findings(print);
    assert_eq!((sealed_voids, loose_pieces), (vec![], vec![]), "{:?}", print.notes());
    assert!(suction_cups.iter().all(|cup| cup.volume_mm3 <= 100.0), "{suction_cups:?} {:?}", print.notes());
}

/// Calls `each` with the place and both greys of every pixel in which two images of one layer differ.
fn differences(print: &Print, layer: usize, [a, b]: [&Layer; 2], mut each: impl FnMut(Vec3, u8, u8)) {
    for (index, (a_grey, b_grey)) in (0..).zip(a.to_pixels().into_iter().zip(b.to_pixels())) {
        if a_grey != b_grey {
            let pixel = glam::uvec2(index % a.width(), index / a.width()).as_dvec2() + 0.5;
            each(print.raster().to_model(pixel).extend(print.heights().z(layer)).as_vec3(), a_grey, b_grey);
        }
    }
}

fn is_solid_at(print: &Print, point: Vec3) -> bool {
    let pixel = print.raster().to_image(point.truncate().as_dvec2()).as_uvec2();
    print.layer(print.heights().layer_at(point.z.into())).grey_at(pixel.x, pixel.y) >= SOLID_FROM
}
