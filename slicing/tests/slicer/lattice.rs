//! Lattices and holes, against their formulas evaluated at every pixel.

use std::sync::Arc;

use glam::{DVec2, Vec3};
use proptest::prelude::*;
use trabec_infill::{Amount, Corrections, Extent, Form, Hole, Infill, Part, Pattern, Purpose, Solid};
use trabec_samples::{cube, cuboid, torus};
use trabec_slicing::{Raster, SOLID_FROM, Slicer};

use crate::{assert_same_solid, assert_well_formed, filled, pixels, point, seeded, sliced_volume, unfilled};

pub const LATTICES: [(Pattern, Form); 7] = [
    (Pattern::Gyroid, Form::Sheet),
    (Pattern::Gyroid, Form::Skeletal),
    (Pattern::SchwarzP, Form::Sheet),
    (Pattern::SchwarzP, Form::Skeletal),
    (Pattern::Diamond, Form::Sheet),
    (Pattern::Diamond, Form::Skeletal),
    (Pattern::Octet, Form::Skeletal),
];

pub fn bare((pattern, form): (Pattern, Form), cell: [f32; 3], density: f32) -> Part {
    Part { pattern, form: Some(form), cell, amount: Amount::Density(density), wall: 0.0, ..Part::default() }
}

#[test]
fn sliced_density_is_the_setting() {
    for lattice in LATTICES {
        let sparsest = if lattice == (Pattern::SchwarzP, Form::Skeletal) { 22.0 } else { 10.0 };
        for (cell, density) in [(8.0, sparsest), (8.0, 30.0), (4.0, 25.0), (4.0, 50.0)] {
            let solid = filled(cube(8.0), &bare(lattice, [cell; 3], density));
            for antialias in [true, false] {
                let found = sliced_volume(&solid, 0.05, 0.05, antialias) / 512.0 * 100.0;
                assert!(
                    (found - f64::from(density)).abs() < 0.5,
                    "{lattice:?}, {cell} mm: {found}% for {density}%"
                );
            }
        }
    }
}

/// Any of the eight ways to lay a screen down, with oblong pixels.
pub fn rasters() -> impl Strategy<Value = Raster> {
    (prop::array::uniform2((0.02..0.08f64, any::<bool>())), any::<bool>()).prop_map(
        |(pitches, transposed)| {
            let pitch = DVec2::from(pitches.map(|(size, mirrored)| if mirrored { -size } else { size }));
            Raster { width: 203, height: 151, pitch, transposed, centre: DVec2::new(3.3, -1.7) }
        },
    )
}

fn quarter_pixel_from(image: DVec2) -> impl Iterator<Item = DVec2> {
    (0..16).map(move |turn| image + DVec2::from_angle(f64::from(turn) * std::f64::consts::FRAC_PI_8) * 0.25)
}

pub fn assert_matches_brute_force(solid: &Solid, raster: Raster, z: f64) {
    let [grey, hard] = [true, false].map(|antialias| Slicer::new(solid, raster, antialias).layer(z));
    assert_well_formed(&grey);
    assert_well_formed(&hard);
    assert_same_solid(&grey, &hard);

    let inside = |image: DVec2| solid.infill.value(point(&raster, image, z), 0.0) < 0.0;
    for (centre, grey) in pixels(&grey) {
        if (grey >= SOLID_FROM) != inside(centre) {
            let near_edge = quarter_pixel_from(centre).any(|near| inside(near) != inside(centre));
            assert!(near_edge, "{centre} is far from any edge");
        }
    }
}

/// On a `smooth` surface, no grey is further off than moving the true edge by a quarter of a pixel would make it.
pub fn assert_greys_follow_coverage(solid: &Solid, raster: Raster, z: f64, smooth: bool) {
    let layer = Slicer::new(solid, raster, true).layer(z);
    let inside = |image: DVec2| solid.infill.value(point(&raster, image, z), 0.0) < 0.0;
    let (mut errors, mut edge_pixels) = (0.0, 0.0);
    for (centre, grey) in pixels(&layer).step_by(7) {
        let corners = [DVec2::ONE, DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::new(-1.0, 1.0)];
        if corners.iter().any(|corner| inside(centre + corner * 0.5) != inside(centre))
            || !matches!(grey, 0 | 255)
        {
            let sample = |i: u32| centre + (DVec2::new((i % 12).into(), (i / 12).into()) - 5.5) / 12.0;
            let share = |inside: &dyn Fn(DVec2) -> bool| {
                (0..144).filter(|&i| inside(sample(i))).count() as f64 / 144.0
            };
            let (found, coverage) = (f64::from(grey) / 255.0, share(&inside));
            let error = (found - coverage).abs();
            if error > 0.1 && smooth {
                let least = share(&|image| quarter_pixel_from(image).all(inside));
                let most = share(&|image| quarter_pixel_from(image).any(inside));
                assert!(
                    (least..=most).contains(&found),
                    "{centre}: grey {grey} for a coverage of {coverage}"
                );
            }
            (errors, edge_pixels) = (errors + error, edge_pixels + 1.0);
        }
    }
    assert!(errors <= 0.04 * edge_pixels, "the mean error is {}", errors / edge_pixels);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn pixels_differ_from_brute_force_only_at_the_true_edge(
        lattice in prop::sample::select(&LATTICES[..]),
        cell in prop::array::uniform3(1.0..12f32),
        density in 2.0..56f32,
        z in -20.0..20f64,
        raster in rasters(),
    ) {
        let part = bare(lattice, cell, density);
        prop_assume!(Infill::new(&part, &Extent::of_box(cube(50.0).bounds())).is_ok());
        assert_matches_brute_force(&filled(cube(50.0), &part), raster, z);
    }

    /// Edges that run along the row must get their greys as surely as those that cross it.
    #[test]
    fn greys_follow_coverage(lattice in prop::sample::select(&LATTICES[..]), z in -20.0..20f64, raster in rasters()) {
        let solid = filled(cube(50.0), &bare(lattice, [6.0; 3], 30.0));
        // A slope says little on the creases where an octet's struts meet, so only its mean is held.
        assert_greys_follow_coverage(&solid, raster, z, lattice.0 != Pattern::Octet);
    }
}

#[test]
fn the_lattice_is_the_same_whatever_outline_it_fills() {
    let part = bare(LATTICES[0], [5.0; 3], 20.0);
    let (ring, block) = (filled(torus(12.0, 4.0, 48), &part), filled(cube(40.0), &part));
    let raster = Raster::around(ring.model.bounds, 0.05);
    for z in [-3.9, -1.3, 0.0, 2.6] {
        let [ring, block] = [&ring, &block].map(|solid| Slicer::new(solid, raster, false));
        assert!(ring.layer(z) == block.layer(z).intersect(&ring.outline(z)), "at {z}");
    }
}

#[test]
fn a_hole_removes_its_own_volume() {
    let mut solid = unfilled(cuboid(Vec3::ZERO, Vec3::new(20.0, 20.0, 10.0)));
    let (outer, inner) = (Vec3::new(-3.0, 1.0, -1.0), Vec3::new(3.0, -2.0, 1.0));
    let hole = Hole { outer, inner, radius: 2.0, purpose: Purpose::Drain };
    solid.corrections = Arc::new(Corrections { holes: vec![hole, hole], ..Corrections::default() });
    let capsule = std::f64::consts::PI * 4.0 * (7.0 + 4.0 / 3.0 * 2.0);
    let removed = 4000.0 - sliced_volume(&solid, 0.05, 0.05, true);
    assert!((removed / capsule - 1.0).abs() < 0.002, "{removed} of {capsule}");
}
