//! What is removed as loose, and what is kept.

use glam::vec3;
use trabec_infill::{CellMap, Form};
use trabec_samples::{cube, cuboid, merge, reversed, sphere, translated};

use super::*;

#[test]
fn a_bare_lattice_loses_only_its_crumbs() {
    let bare = Part { wall: 0.0, form: Some(Form::Sheet), ..part(Pattern::SchwarzP) };
    let slab = || cuboid(Vec3::ZERO, vec3(21.0, 13.0, 11.0));
    let crumb = 8.0_f64.powi(3) * 0.2 / 10.0;
    let mut removed = 0;
    for (mesh, part) in
        [(slab(), bare.clone()), (sphere(11.0, 32), Part { pattern: Pattern::Gyroid, form: None, ..bare })]
    {
        let before =
            findings(&print(mesh.clone(), &Part { drain: Drain::None, ..part.clone() })).loose_pieces;
        let print = print(mesh, &part);
        let (large, small): (Vec<_>, Vec<_>) =
            before.into_iter().partition(|piece| piece.volume_mm3 >= crumb);
        assert_eq!(findings(&print).loose_pieces, large);
        assert_eq!(says(&print, "loose piece"), !large.is_empty());
        removed += small.len();
    }
    assert!(removed > 0);
}

#[test]
fn a_thin_slice_of_bare_lattice_is_reported_as_in_pieces() {
    let print =
        print(cuboid(Vec3::ZERO, vec3(40.0, 40.0, 3.0)), &Part { wall: 0.0, ..part(Pattern::Gyroid) });
    assert!(findings(&print).loose_pieces.len() > 1 && says(&print, "loose pieces"));
}

#[test]
fn separate_bodies_are_kept_however_small() {
    // The lattice has a node at the origin, and so at every whole cell from it.
    let specks = [-16.0, 16.0].map(|x| translated(cube(0.6), Vec3::X * x));
    for wall in [2.0, 0.0] {
        let print = print(
            merge(specks.clone().into_iter().chain([cube(17.0)])),
            &Part { wall, ..part(Pattern::Octet) },
        );
        assert!(is_solid_at(&print, Vec3::X * 16.0) && is_solid_at(&print, Vec3::X * -16.0));
        assert_eq!(findings(&print).loose_pieces, []);
    }
}

#[test]
fn a_shell_that_would_rattle_in_the_hollow_is_removed() {
    let mesh = || merge([cube(24.0), reversed(cube(3.0))]);
    let loose = findings(&print(mesh(), &undrained(Pattern::Hollow))).loose_pieces;
    assert_eq!(loose.len(), 1);
    let print = print(mesh(), &part(Pattern::Hollow));
    assert!(!is_solid_at(&print, loose[0].at) && !is_solid_at(&print, Vec3::ZERO));
    assert_clean(&print);
}

/// A bare lattice has no wall to hold it together. Only the model's surface may cut crumbs from it.
#[test]
fn a_mapped_lattice_is_in_one_piece() {
    let (radius, cell) = (14.0, 5.0);
    let patterns = [Pattern::SchwarzP, Pattern::Diamond, Pattern::Octet];
    let on = |map| patterns.map(|pattern| (pattern, map));
    let mapped = [on(CellMap::Spherical), on(CellMap::Cylindrical)].concat();
    for (pattern, map) in mapped.into_iter().chain([(Pattern::Gyroid, CellMap::Cylindrical)]) {
        let part = Part { map, cell: [cell; 3], wall: 0.0, ..undrained(pattern) };
        let found = findings(&print(sphere(radius, 48), &part));
        let loose: f64 = found.loose_pieces.iter().map(|piece| piece.volume_mm3).sum();
        assert!(loose < 0.03 * found.volume_mm3, "{pattern} {map}: {loose} of {}", found.volume_mm3);
        for piece in found.loose_pieces {
            assert!(piece.at.length() > radius - cell / 2.0, "{pattern} {map}: a piece at {}", piece.at);
        }
    }
}
