//! Every crossing is found and paired, at any depth, from anywhere, in any size of batch.

use glam::{Quat, UVec2, Vec2, Vec3};
use strum::VariantArray;
use trabec_mesh::{FillRule, Mesh, Model};
use trabec_peeling::{Axis, MAX_BATCH, Projection, Scene, Section, Show, View};
use trabec_samples::{
    cube, cuboid, cylinder, merge, model, reversed, rotated, sphere, torus_knot, translated,
};

use crate::{bare, count, covered, differences, draw, filled, is_cut, scene, unfilled};

/// Forty plates along X, each taller than the one before it as seen from the right.
fn comb() -> Model {
    let plate = |index: u8| {
        let x = f32::from(index);
        cuboid(Vec3::new(x, 0.0, 0.0), Vec3::new(x + 0.5, 20.0, 40.0 - x))
    };
    model(merge((0..40).map(plate)))
}

#[test]
fn all_eighty_surfaces_of_a_comb_are_found() {
    let solid = unfilled(comb());
    let scene = scene(&solid, View::Right, Projection::Orthographic, 240);
    let layer = |layer| draw(&solid, &Scene { show: Show::Layer(layer), ..scene.clone() });
    let (first, frame) = layer(0);
    assert_eq!(frame.layers, 80);
    // Only rays through the shortest plate, a fortieth of the height, cross them all.
    for (deep, plates) in [(41, 20), (78, 1), (79, 1), (80, 0)] {
        let share = covered(&layer(deep).0) as f32 / covered(&first) as f32;
        assert!((share * 40.0 - plates as f32).abs() < 0.2, "layer {deep}: {share}");
    }
}

#[test]
fn the_last_plate_of_a_comb_is_cut_behind_seventy_nine_surfaces() {
    let solid = unfilled(comb());
    let whole = scene(&solid, View::Right, Projection::Orthographic, 240);
    let section = Some(Section { axis: Axis::X, at: solid.model.bounds.min.x + 0.25, flip: false });
    let (cut, _) = draw(&solid, &Scene { section, ..whole.clone() });
    assert_eq!(count(&cut, is_cut), covered(&draw(&solid, &whole).0));
}

#[test]
fn batches_of_any_size_give_the_picture_of_classic_peeling() {
    let twice = merge([sphere(10.0, 24), sphere(10.0, 24), translated(cube(12.0), Vec3::splat(6.0))]);
    for model in [comb(), model(torus_knot(40.0, 3000)), model(twice)] {
        let solid = filled(model, &bare());
        let mut scene = scene(&solid, View::Right, Projection::Perspective, 160);
        scene.camera.orbit(Vec2::new(0.2, 0.1));
        for show in [Show::Part, Show::Layer(3), Show::LayerCount] {
            let (classic, frame) = draw(&solid, &Scene { batch: 1, show, ..scene.clone() });
            assert!(covered(&classic) > 300 && frame.passes > 1);
            for batch in [2, 5, MAX_BATCH] {
                let (batched, _) = draw(&solid, &Scene { batch, show, ..scene.clone() });
                assert_eq!(differences(&classic, &batched), 0, "{show:?} in batches of {batch}");
            }
        }
    }
}

/// A ray that misses a crossing or counts one twice has an odd number, so layers 0 and 1 would differ.
#[test]
fn convex_bodies_have_exactly_two_layers_on_every_ray() {
    let tilt = Quat::from_euler(glam::EulerRot::XYZ, 0.3, 0.5, 0.1);
    for mesh in
        [cube(20.0), sphere(10.0, 700), cylinder(10.0, 15.0, 5000), rotated(cylinder(0.5, 40.0, 64), tilt)]
    {
        let solid = unfilled(model(mesh));
        for (view, projection) in
            [(View::Top, Projection::Orthographic), (View::Iso, Projection::Perspective)]
        {
            // An odd size puts rays exactly through the poles and along the edges.
            let scene = scene(&solid, view, projection, 301);
            let layer =
                |layer| covered(&draw(&solid, &Scene { show: Show::Layer(layer), ..scene.clone() }).0);
            assert!(layer(0) > 500);
            assert_eq!((layer(0), layer(2)), (layer(1), layer(3)));
            assert!(layer(2) < 3, "only a sliver on the outline may fold over");
        }
    }
}

#[test]
fn from_inside_a_body_every_pixel_is_cut_and_from_its_cavity_none_is() {
    let hollow = |outer: Mesh| merge([outer, reversed(sphere(5.0, 32))]);
    let bodies = [
        (cube(20.0), true),
        (sphere(10.0, 200), true),
        (hollow(cube(20.0)), false),
        (hollow(sphere(10.0, 200)), false),
    ];
    for (mesh, is_in_material) in bodies {
        let solid = unfilled(model(mesh));
        for &view in View::VARIANTS {
            let mut scene =
                Scene { size: UVec2::new(400, 100), ..scene(&solid, view, Projection::Perspective, 0) };
            scene.camera.zoom(20.0, scene.size.as_vec2() / 2.0, scene.size.as_vec2());
            let (picture, _) = draw(&solid, &scene);
            assert_eq!(covered(&picture), 40_000);
            assert_eq!(count(&picture, is_cut), if is_in_material { 40_000 } else { 0 }, "{view}");
        }
    }
}

#[test]
fn the_fill_rule_decides_whether_an_overlap_is_solid() {
    let cut_area = |fill| {
        let boxes = merge([cube(20.0), translated(cube(20.0), Vec3::new(10.0, 10.0, 0.0))]);
        let solid = unfilled(Model::new(boxes, fill));
        let section = Some(Section { axis: Axis::Z, at: 0.0, flip: false });
        let (picture, _) =
            draw(&solid, &Scene { section, ..scene(&solid, View::Top, Projection::Orthographic, 469) });
        assert_eq!(count(&picture, is_cut), covered(&picture));
        covered(&picture) as f32 * (2200.0 / (469.0 * 469.0))
    };
    assert!((cut_area(FillRule::Nonzero) - 700.0).abs() < 7.0);
    assert!((cut_area(FillRule::EvenOdd) - 600.0).abs() < 7.0);
}

#[test]
fn a_picture_too_large_for_one_band_has_no_seam() {
    let solid = unfilled(model(cuboid(Vec3::ZERO, Vec3::new(100.0, 100.0, 1.0))));
    let mut scene =
        Scene { size: UVec2::new(7680, 600), ..scene(&solid, View::Top, Projection::Orthographic, 0) };
    scene.camera.zoom(20.0, scene.size.as_vec2() / 2.0, scene.size.as_vec2());
    let (picture, frame) = draw(&solid, &scene);
    assert_eq!((frame.passes, covered(&picture)), (3, 7680 * 600));
}

#[test]
fn more_large_triangles_than_the_queue_first_holds_are_all_drawn() {
    let solid = unfilled(model(cylinder(10.0, 1.0, 30_000)));
    let scene = scene(&solid, View::Top, Projection::Orthographic, 800);
    let share = covered(&draw(&solid, &scene).0) as f32 / (std::f32::consts::PI * 400.0 * 400.0);
    assert!((share - 100.0 / 100.25).abs() < 0.001, "{share}");
}
