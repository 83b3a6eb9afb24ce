//! Only the outside of a union grows a wall.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use trabec_mesh::{FillRule, Mesh, Model};
use trabec_samples::*;

use crate::reference::{box_faces, depth_in_boxes};
use crate::{assert_wall, inner_face, points, refined, tolerance};

fn tilt() -> Quat {
    Quat::from_rotation_y(0.4) * Quat::from_rotation_x(1.1)
}

fn boxes(corners: &[(Vec3, Vec3)]) -> Mesh {
    merge(corners.iter().map(|&(min, max)| cuboid(min, max)))
}

#[test]
fn wall_in_two_overlapping_boxes() {
    let plain =
        boxes(&[(Vec3::ZERO, vec3(30.0, 20.0, 20.0)), (vec3(15.0, 8.0, 0.0), vec3(45.0, 35.0, 20.0))]);
    let fine = subdivided(&plain, 7);
    // The two notches are the empty quadrants beside the overlap.
    let notch =
        |p: Vec3, corner: Vec2, outwards: Vec2| ((corner - p.xy()) * outwards).max(Vec2::ZERO).length();
    let distances = |p: Vec3| {
        let [a, b, c, d, e, f] = box_faces(Vec3::ZERO, vec3(45.0, 35.0, 20.0), p);
        [
            a,
            b,
            c,
            d,
            e,
            f,
            notch(p, vec2(30.0, 8.0), vec2(1.0, -1.0)),
            notch(p, vec2(15.0, 20.0), vec2(-1.0, 1.0)),
        ]
    };
    for (mesh, turn) in [(plain.clone(), Quat::IDENTITY), (plain, tilt()), (fine, tilt())] {
        assert_wall(&model(rotated(mesh, turn)), 2.0, |point| distances(turn.inverse() * point));
    }
}

#[test]
fn touching_faces_grow_no_wall() {
    let block = |i: u32| {
        let min = vec3((i & 1) as f32, (i >> 1 & 1) as f32, (i >> 2) as f32) * 20.0;
        cuboid(min, min + 20.0)
    };
    let plain = merge((0..8).map(block));
    let fine = subdivided(&plain, 6);
    let apart = merge((0..8).map(|i| translated(block(i), block(i).bounds().min * 2e-5)));
    for (mesh, turn) in
        [(plain.clone(), Quat::IDENTITY), (apart, Quat::IDENTITY), (plain, tilt()), (fine, tilt())]
    {
        for fill in [FillRule::Nonzero, FillRule::EvenOdd] {
            let model = Model::new(rotated(mesh.clone(), turn), fill);
            assert_wall(&model, 2.0, |point| {
                box_faces(Vec3::ZERO, Vec3::splat(40.0), turn.inverse() * point)
            });
        }
    }
}

#[test]
fn a_body_within_another_counts_only_by_the_even_odd_rule() {
    let mesh = merge([sphere(20.0, 300), sphere(6.0, 200)]);
    assert_wall(&model(mesh.clone()), 2.0, |point| [20.0 - point.length()]);
    assert_wall(&Model::new(mesh, FillRule::EvenOdd), 2.0, |point| {
        [20.0 - point.length(), point.length() - 6.0]
    });
}

#[test]
fn wall_in_two_overlapping_spheres() {
    let (radius, offset) = (15.0_f32, 9.0_f32);
    let mesh =
        merge([-offset, offset].map(|x| translated(rotated(sphere(radius, 400), tilt()), Vec3::X * x)));
    let waist = (radius * radius - offset * offset).sqrt();
    assert_wall(&model(mesh), 2.0, |point| {
        let at = vec2(point.x.abs(), point.yz().length());
        let from_centre = at - vec2(offset, 0.0);
        let faces_the_waist =
            vec2(-offset, waist).perp_dot(from_centre) > 0.0 && from_centre.length() < radius;
        [if faces_the_waist { at.distance(vec2(0.0, waist)) } else { radius - from_centre.length() }]
    });
}

#[test]
fn a_shell_that_overlaps_itself_has_one_cavity() {
    // A rod bent through a turn and a quarter, so that its ends lie within each other.
    let (ring, radius, steps) = (20.0, 8.0, 301);
    let side = (0..=steps).map(|i| vec2(radius, 2.5 * std::f32::consts::PI * i as f32 / steps as f32));
    let mut profile: Vec<_> = [Vec2::ZERO].into_iter().chain(side).collect();
    profile.push(profile[steps + 1].with_x(0.0));
    let mut rod = revolve(&profile, 128);
    rod.vertices.iter_mut().for_each(|at| *at = (Vec2::from_angle(-at.z) * (ring + at.x)).extend(at.y));
    assert_wall(&model(rod), 2.0, |point| [radius - vec2(point.xy().length() - ring, point.z).length()]);
}

#[test]
fn supports_stay_solid() {
    let model = model(Sample::Figurine.mesh());
    let field = refined(&model, 1.0);
    // The pillars are 1.2 mm across, their feet are sunk in a raft of 1 mm, and the body starts 7 mm up.
    let ground = model.bounds.min.z;
    for point in points(&model, 200_000) {
        let low = point.with_z(ground + (point.z - ground) / model.bounds.size().z * 7.0);
        assert!(field.sample(low) < 0.9, "{} at {low}", field.sample(low));
    }
}

#[test]
fn the_tips_of_supports_grow_no_wall() {
    let (min, max) = (vec3(-9.0, -9.0, 10.0), Vec3::splat(30.0));
    let pillar = |i| translated(cylinder(0.4, 15.0, 8), vec3((i % 10) as f32, (i / 10) as f32, 0.0) * 2.0);
    let model = model(merge((0..100).map(pillar).chain([cuboid(min, max)])));
    for point in inner_face(&model, &refined(&model, 2.0), 2.0, 5000) {
        let faces = box_faces(min, max, point + model.centre.as_vec3());
        assert!(faces.into_iter().fold(f32::MAX, f32::min) < 2.3, "a tip grew a wall at {point}");
    }
}

#[test]
fn a_heap_of_bodies_has_one_wall_outside_and_one_round_its_cavity() {
    // The turned cubes are all within the cross, and the steps stand out of it.
    let turn = |i: u32| Quat::from_scaled_axis(vec3(0.7, 1.3, 2.9) * i as f32 + Vec3::X * (i * i) as f32);
    let cross = [
        (vec3(-30.0, -20.0, -20.0), vec3(30.0, 20.0, 20.0)),
        (vec3(-20.0, -30.0, -20.0), vec3(20.0, 30.0, 20.0)),
    ];
    let apart = [(vec3(40.0, 0.0, 0.0), vec3(60.0, 20.0, 20.0))];
    let cavity = reversed(translated(cube(4.0), vec3(50.0, 10.0, 10.0)));
    let steps: Vec<_> = (0..12).map(|i| Vec3::splat(i as f32)).map(|by| (by - 14.0, by + 12.0)).collect();
    let corners = [&cross[..], &apart, &steps].concat();
    let model = model(merge((0..200).map(|i| rotated(cube(22.0), turn(i))).chain([boxes(&corners), cavity])));
    let in_boxes = depth_in_boxes(&corners);
    for point in inner_face(&model, &refined(&model, 2.0), 2.0, 3000) {
        let point = point + model.centre.as_vec3();
        let to_cavity = ((point - vec3(50.0, 10.0, 10.0)).abs() - 2.0).max(Vec3::ZERO).length();
        let excess = in_boxes(point).min(to_cavity) - 2.0;
        assert!(excess >= -tolerance(2.0) && excess < 0.4, "{excess} at {point}");
    }
}

/// Boxes on a coarse grid, so that they often touch, share faces and coincide.
fn any_boxes() -> impl Strategy<Value = Vec<(Vec3, Vec3)>> {
    let corners = |(min, size): ([u8; 3], [u8; 3])| {
        let [min, size] = [min, size].map(|steps| Vec3::from(steps.map(f32::from)) * 7.0);
        (min, min + size)
    };
    prop::collection::vec(([0..3_u8, 0..3, 0..3], [1..4_u8, 1..4, 1..4]).prop_map(corners), 2..7)
}

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_union_of_boxes_has_the_right_wall(corners in any_boxes(), turned: bool, wall in 1.0..3.0_f32) {
        let turn = if turned { tilt() } else { Quat::IDENTITY };
        let model = model(rotated(boxes(&corners), turn));
        let (field, depth) = (refined(&model, wall), depth_in_boxes(&corners));
        let depth = |point: Vec3| depth(turn.inverse() * (point + model.centre.as_vec3()));
        for point in inner_face(&model, &field, wall, 3000) {
            let excess = depth(point) - wall;
            prop_assert!(excess >= -tolerance(wall) && excess < 0.2 * wall, "{excess} at {point}");
        }
        for point in points(&model, 3000) {
            let error = field.sample(point).max(0.0) - depth(point);
            prop_assert!(error.abs() < field.grid().spacing, "{error} at {point}");
        }
    }
}
