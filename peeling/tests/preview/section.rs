//! The preview's section is the slicer's layer.

use std::sync::Arc;

use glam::{DVec2, UVec3, Vec3};
use strum::VariantArray;
use trabec_infill::{Corrections, Form, Label, Part, Patch, Patches, Pattern, Place, Side, Solid};
use trabec_peeling::{Axis, Projection, Scene, Section, Shell, View};
use trabec_samples::{cube, cuboid, merge, model, sphere, translated};
use trabec_slicing::{Layer, Raster, SOLID_FROM, Slicer};

use crate::{count, covered, draw, filled, is_cut, pierced, scene, unfilled, workable};

const SIDE: u32 = 400;

/// The pixels of a picture from the top.
fn raster(solid: &Solid) -> Raster {
    let radius = solid.model.mesh.vertices.iter().map(|vertex| vertex.length()).fold(0.0, f32::max);
    let pixel = f64::from(2.0 * radius) / f64::from(SIDE);
    Raster {
        width: SIDE,
        height: SIDE,
        pitch: DVec2::new(pixel, -pixel),
        transposed: false,
        centre: DVec2::ZERO,
    }
}

/// Counts only the pixels that are solid in either, so that the background cannot help.
fn agreement(solid: &Solid, z: f32, layer: &Layer) -> f32 {
    let section = Some(Section { axis: Axis::Z, at: z, flip: false });
    let (picture, _) =
        draw(solid, &Scene { section, ..scene(solid, View::Top, Projection::Orthographic, SIDE) });
    let pairs = picture
        .pixels()
        .iter()
        .zip(layer.to_pixels())
        .map(|(&pixel, grey)| (is_cut(pixel), grey >= SOLID_FROM));
    let (both, either) =
        pairs.fold((0, 0), |(both, either), (a, b)| (both + u32::from(a && b), either + u32::from(a || b)));
    assert!(either > 3000);
    both as f32 / either as f32
}

const HOLES: [[Vec3; 2]; 2] = [
    [Vec3::new(-18.0, 0.0, 1.0), Vec3::new(-9.0, 1.0, 2.0)],
    [Vec3::new(-4.0, -16.0, -4.0), Vec3::new(-2.0, -11.0, 6.0)],
];

#[test]
fn every_pattern_agrees_with_the_slicer_with_and_without_a_wall_and_holes() {
    let bodies = model(merge([sphere(15.0, 64), translated(cube(16.0), Vec3::new(12.0, 5.0, 1.0))]));
    for &pattern in Pattern::VARIANTS {
        for (&form, wall) in Form::VARIANTS.iter().flat_map(|form| [(form, 0.0), (form, 2.0)]) {
            let repeats = pattern.default_form().is_none() && form != Form::VARIANTS[0];
            if repeats || (pattern == Pattern::Hollow && wall == 0.0) {
                continue;
            }
            let form = pattern.default_form().and(Some(form));
            let whole = filled(bodies.clone(), &workable(Part { pattern, form, wall, ..Part::default() }));
            let solid = if wall > 0.0 { pierced(&whole, 2.0, &HOLES) } else { whole };
            let slicer = Slicer::new(&solid, raster(&solid), true);
            for z in [-6.3, 1.7] {
                let share = agreement(&solid, z, &slicer.layer(z.into()));
                assert!(share > 0.99, "{pattern} {form:?}, wall {wall}, at {z}: {share}");
            }
        }
    }
}

#[test]
fn labels_agree_with_the_slicer() {
    let label = |side| Label {
        text: "R8&".into(),
        at: Some(Place::Side(side)),
        size: Some(6.0),
        depth: 1.0,
        turn: 20.0,
    };
    let part = Part { labels: vec![label(Side::Front), label(Side::Top)], wall: 2.5, ..Part::default() };
    // Smaller, to leave room for the plaques' borders.
    let labels = part.labels.iter().map(|label| Label { size: Some(4.5), ..label.clone() }).collect();
    let bare = Part { wall: 0.0, labels, ..part.clone() };
    let models = [(cube(20.0), [9.5, 0.7]), (sphere(14.0, 64), [12.6, 0.7])];
    for (part, (mesh, heights)) in [part, bare].iter().flat_map(|part| models.clone().map(|one| (part, one)))
    {
        let solid = filled(model(mesh), part);
        let plain = Solid { labels: Arc::default(), ..solid.clone() };
        for z in heights {
            let [engraved, whole] =
                [&solid, &plain].map(|solid| Slicer::new(solid, raster(solid), true).layer(z.into()));
            let [right, wrong] = [engraved, whole].map(|layer| 1.0 - agreement(&solid, z, &layer));
            assert!(right < 0.005 && right < wrong / 3.0, "at {z}: {right} against {wrong}");
        }
    }
}

#[test]
fn each_axis_is_cut_from_either_side() {
    let size = Vec3::new(30.0, 20.0, 10.0);
    let solid = unfilled(model(cuboid(Vec3::ZERO, size)));
    let pixel = size.length() / 300.0;
    let sides = [
        (Axis::X, View::Right, View::Left),
        (Axis::Y, View::Front, View::Back),
        (Axis::Z, View::Top, View::Bottom),
    ];
    for (axis, near, far) in sides {
        let area = |view, flip| {
            let section = Some(Section { axis, at: 2.0, flip });
            let (picture, _) =
                draw(&solid, &Scene { section, ..scene(&solid, view, Projection::Orthographic, 300) });
            count(&picture, is_cut) as f32 * pixel * pixel
        };
        let face = size.element_product() / size[axis as usize];
        assert!((area(near, false) / face - 1.0).abs() < 0.02 && (area(far, true) / face - 1.0).abs() < 0.02);
        assert_eq!((area(near, true), area(far, false)), (0.0, 0.0));
    }
}

#[test]
fn filled_pockets_are_solid_and_removed_fragments_leave_the_wall() {
    let plain = filled(model(cube(24.0)), &Part::default());
    // The left half of the cube is filled, and the right half is removed.
    let voxels = (0..48 * 48 * 48).map(|index| UVec3::new(index % 48, index / 48 % 48, index / (48 * 48)));
    let patched = voxels.map(|voxel| (voxel, if voxel.x < 24 { Patch::Filled } else { Patch::Removed }));
    let patches = Patches::new(Vec3::splat(-12.0), 0.5, UVec3::splat(48), patched);
    let solid = Solid { corrections: Arc::new(Corrections { patches, ..Corrections::default() }), ..plain };
    let raster = raster(&solid);
    let pixels: Vec<_> = (0..SIDE * SIDE)
        .map(|index| raster.to_model(DVec2::new((index % SIDE).into(), (index / SIDE).into()) + 0.5))
        .map(|point| (point.abs().max_element(), point.x))
        .map(|(outwards, x)| if outwards < 12.0 && (x < 0.0 || outwards > 10.0) { 255 } else { 0 })
        .collect();
    let share = agreement(&solid, 1.7, &Layer::from_pixels(SIDE, &pixels));
    assert!(share > 0.995, "{share}");
}

#[test]
fn the_top_of_a_filled_cup_is_drawn_flat_and_where_it_is() {
    let plain = filled(model(cube(24.0)), &Part { pattern: Pattern::Hollow, ..Part::default() });
    let voxels = (0..48 * 48 * 24).map(|i| (UVec3::new(i % 48, i / 48 % 48, i / 48 / 48), Patch::Filled));
    let patches = Patches::new(Vec3::splat(-12.0), 0.5, UVec3::splat(48), voxels);
    let solid = Solid { corrections: Arc::new(Corrections { patches, ..Corrections::default() }), ..plain };
    let section = Some(Section { axis: Axis::Z, at: 1.0, flip: false });
    let scene = Scene { section, ..scene(&solid, View::Iso, Projection::Orthographic, 200) };
    let (picture, _) = draw(&solid, &scene);
    let colour = |point| {
        let pixel = scene.camera.project(point, scene.size.as_vec2()).unwrap().as_uvec2();
        picture.pixels()[(pixel.y * 200 + pixel.x) as usize]
    };
    let usual = colour(Vec3::ZERO);
    for point in (0..17 * 17).map(|i| Vec3::new((i % 17) as f32 - 8.0, (i / 17) as f32 - 8.0, 0.0)) {
        assert!(colour(point).iter().zip(usual).all(|(a, b)| a.abs_diff(b) <= 2), "{point}");
    }
    assert!(usual[3] == 255 && !is_cut(usual));
    assert_eq!(covered(&draw(&solid, &Scene { shell: Shell::Hidden, ..scene }).0), 0);
}
