//! Patterns, formulas and their calibration, against known answers.

mod calibration;
mod design;
mod formula;
mod healpix;
mod typed;

use glam::Vec3;
use proptest::test_runner::{Config, RngSeed};
use trabec_infill::Extent;
use trabec_mesh::{Bounds, scattered};

/// A 40 mm cube.
fn model() -> Extent {
    Extent::of_box(Bounds { min: Vec3::splat(-20.0), max: Vec3::splat(20.0) })
}

/// Points spread evenly through [`model`].
fn points(count: usize) -> impl Iterator<Item = Vec3> + Clone {
    (1..=count).map(|index| (scattered(index) - 0.5) * 40.0)
}

fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(cases) }
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
