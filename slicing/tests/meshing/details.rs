//! What is narrower than the grid: wedges, needles, feather edges and necks.

use std::f64::consts::PI;

use glam::{Quat, Vec3, vec3};
use trabec_infill::{Amount, Part, Pattern, Star};
use trabec_samples::{cube, cuboid, model, rotated};

use crate::{bare, export, export_within, undrained};

#[test]
fn a_cavity_that_narrows_to_a_wedge_reaches_its_edge() {
    // The faces close in by 1 in 12 each, and are two walls apart at Y = 0.
    let mut wedge = cuboid(vec3(-6.0, -12.0, -1.0), vec3(6.0, 12.0, 1.0));
    wedge.vertices.iter_mut().for_each(|vertex| vertex.z *= 2.0 + vertex.y / 12.0);
    let turn = Quat::from_rotation_x(0.3) * Quat::from_rotation_y(0.5);
    let export =
        export(rotated(wedge, turn), &undrained(Part { pattern: Pattern::Hollow, ..Part::default() }));
    export.assert_true();
    export.assert_same_layers(1);
}

#[test]
fn a_star_keeps_the_tips_of_its_needles() {
    let (star, density) = (Star { points: 8, ratio: 0.25 }, 10.0);
    let part = Part { star, amount: Amount::Density(density), ..bare(Pattern::Star) };
    // One pillar stands in the middle, so that this is one cell.
    let export = export(cube(8.0), &part);
    let area = 64.0 * f64::from(density) / 100.0;
    export.assert_volume(8.0 * area, 0.005);
    let radius = (area / (8.0 * 0.25 * (PI / 8.0).sin())).sqrt() as f32;
    let reach = export.mesh.bounds().size().truncate() / 2.0;
    assert!((reach - radius).abs().max_element() < 0.02, "tips at {reach}, not {radius}");
}

#[test]
fn a_face_that_just_grazes_a_strut_is_left_its_lens() {
    // Along X, a slab of these faces dips into the struts by about the tolerance, and then by a few times it.
    let part = undrained(Part { amount: Amount::Thickness(2.0), ..bare(Pattern::Octet) });
    for dip in [0.03, 0.08] {
        let part = Part { cell_offset: [0.0, 0.0, 1.3 - dip], ..part.clone() };
        export_within(model(cuboid(Vec3::ZERO, vec3(12.0, 12.0, 0.6))), &part, 0.05).assert_same_layers(1);
    }
}

/// Struts just meet within a thin plate at one offset, so that pixels and mesh disagree on which are joined.
#[test]
fn necks_of_about_a_pixel_are_settled_as_the_layers_settle_them() {
    for step in 0..12 {
        let height = 1.45 + 0.02 * step as f32;
        let part = Part { cell_offset: [0.3, 0.5, height], cell: [6.0; 3], ..bare(Pattern::Gyroid) };
        let plate = rotated(cuboid(Vec3::ZERO, vec3(16.0, 16.0, 1.2)), Quat::from_rotation_x(0.05));
        let export = export_within(model(plate), &part, 0.05);
        export.assert_same_layers(1);
        let loose = export
            .print
            .notes()
            .iter()
            .find_map(|note| note.strip_prefix("The print has ")?.split(' ').next()?.parse().ok());
        assert_eq!(export.topology.pieces, 1 + loose.unwrap_or(0), "at {height}");
    }
}

#[test]
fn a_cavity_that_lies_between_two_layers_is_neither_left_nor_opened() {
    for (thickness, wall) in [(0.9, 0.43), (3.0, 1.48)] {
        let plate = cuboid(Vec3::ZERO, vec3(18.0, 12.0, thickness));
        let export = export(plate, &Part { pattern: Pattern::Hollow, wall, ..Part::default() });
        assert_eq!(export.mesh.triangles.len(), 12, "with a wall of {wall}");
    }
}
