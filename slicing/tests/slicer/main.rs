//! The slicer against known answers and brute force.

mod design;
mod formulas;
mod labels;
mod lattice;
mod outline;
mod overlay;
mod repaired;
mod wall;
mod waves;

use std::sync::Arc;

use glam::{DVec2, Vec3};
use proptest::test_runner::{Config, RngSeed};
use trabec_infill::{Part, Pattern, Solid};
use trabec_mesh::{Mesh, Progress};
use trabec_slicing::{Heights, Layer, Raster, SOLID_FROM, Slicer};

fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(cases) }
}

fn filled(mesh: Mesh, part: &Part) -> Solid {
    Solid::new(Arc::new(trabec_samples::model(mesh)), part, &Progress::default()).unwrap()
}

fn unfilled(mesh: Mesh) -> Solid {
    filled(mesh, &Part { pattern: Pattern::Solid, ..Part::default() })
}

fn sliced_volume(solid: &Solid, pixel: f64, layer: f64, antialias: bool) -> f64 {
    let (raster, heights) =
        (Raster::around(solid.model.bounds, pixel), Heights::through(solid.model.bounds, layer));
    let slicer = Slicer::new(solid, raster, antialias);
    (0..heights.count).map(|k| slicer.layer(heights.z(k)).coverage()).sum::<f64>()
        * raster.pixel_area()
        * layer
}

/// Each pixel's grey, with the place of its centre in the image.
fn pixels(layer: &Layer) -> impl Iterator<Item = (DVec2, u8)> {
    let width = layer.width();
    (0..)
        .map(move |index: u32| DVec2::new((index % width).into(), (index / width).into()) + 0.5)
        .zip(layer.to_pixels())
}

fn point(raster: &Raster, image: DVec2, z: f64) -> Vec3 {
    raster.to_model(image).extend(z).as_vec3()
}

/// A layer is well formed exactly when it is what its own pixels give.
#[track_caller]
fn assert_well_formed(layer: &Layer) {
    assert!(
        *layer == Layer::from_pixels(layer.width(), &layer.to_pixels()),
        "the steps are not in normal form"
    );
}

#[track_caller]
fn assert_same_solid(grey: &Layer, hard: &Layer) {
    let threshold = |grey: u8| if grey >= SOLID_FROM { u8::MAX } else { 0 };
    assert!(
        grey.to_pixels().into_iter().map(threshold).eq(hard.to_pixels()),
        "anti-aliasing changed what is solid"
    );
}
