//! From a flawed file to layers: the flaws and the angle make no difference to the volume sliced.

use glam::{Quat, Vec3, vec3};
use proptest::prelude::*;
use trabec_mesh::{Mesh, Placement, Source};
use trabec_samples::{cuboid, cup, merge, reversed, rotated, to_stl, torus};

use crate::{seeded, sliced_volume, unfilled};

/// A mesh, its volume, and whether it has one shell within another.
fn solid(kind: usize) -> (Mesh, f64, bool) {
    let cube = cuboid(Vec3::ZERO, Vec3::splat(20.0));
    let single = |mesh: Mesh| (mesh.clone(), mesh.signed_volume(), false);
    match kind {
        0 => single(torus(10.0, 4.0, 16)),
        1 => single(cup(10.0, 7.0, 20.0, 12)),
        2 => (merge([cube, cuboid(vec3(10.0, 5.0, 5.0), vec3(30.0, 25.0, 25.0))]), 13750.0, false),
        3 => (merge([cube, cuboid(Vec3::Z * 20.0, vec3(20.0, 20.0, 40.0))]), 16000.0, false),
        4 => (merge([cube, cuboid(Vec3::splat(5.0), Vec3::splat(15.0))]), 8000.0, true),
        _ => (merge([cube, reversed(cuboid(Vec3::splat(5.0), Vec3::splat(15.0)))]), 7000.0, true),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn rotating_shuffling_doubling_and_reversing_keep_the_sliced_volume(
        kind in 0..6_usize,
        in_the_file in prop::array::uniform3(-3.0..3.0_f32),
        rotate in prop::array::uniform3(-180.0..180.0),
        // For each face: its new place, whether it is doubled, and whether it is reversed.
        fates in prop::collection::vec(any::<(u16, bool, bool)>(), 256),
    ) {
        let (mut mesh, volume, nested) = solid(kind);
        let mut faces: Vec<_> = mesh.triangles.iter().zip(fates.iter().cycle()).collect();
        faces.sort_by_key(|(_, fate)| fate.0);
        let spoil = |(&[a, b, c], &(_, doubled, reversed)): (&[u32; 3], &(u16, bool, bool))| {
            let reversed = if nested { fates[0].2 } else { reversed };
            vec![if reversed { [a, c, b] } else { [a, b, c] }; 1 + usize::from(doubled)]
        };
        mesh.triangles = faces.into_iter().flat_map(spoil).collect();

        let file = to_stl(&rotated(mesh, Quat::from_scaled_axis(in_the_file.into())));
        let model = Source::from_bytes("part.stl", &file).unwrap().place(&Placement { rotate, ..Placement::default() }).unwrap();
        let sliced = sliced_volume(&unfilled(model.mesh), 0.1, 0.1, true);
        prop_assert!((sliced / volume - 1.0).abs() < 1e-3, "{sliced} mm³ instead of {volume}");
    }
}
