//! Walls in single bodies.

use glam::{Quat, Vec3, Vec3Swizzles, vec2, vec3};
use trabec_samples::*;

use crate::reference::{box_faces, brute_force};
use crate::{assert_wall, coarse, inner_face, points, refined, tolerance};

#[test]
fn wall_in_a_sphere() {
    for (radius, wall) in [(20.0, 2.0), (20.0, 0.5), (2.5, 0.2), (50.0, 20.0)] {
        assert_wall(&model(sphere(radius, 400)), wall, |point| [radius - point.length()]);
    }
}

#[test]
fn wall_in_a_tilted_cube() {
    let tilt = Quat::from_rotation_x(0.5) * Quat::from_rotation_z(0.3);
    for (side, wall) in [(30.0, 2.0), (5.0, 0.2), (230.0, 20.0), (230.0, 0.2)] {
        let half = Vec3::splat(side / 2.0);
        assert_wall(&model(rotated(cube(side), tilt)), wall, |point| {
            box_faces(-half, half, tilt.inverse() * point)
        });
    }
}

#[test]
fn wall_round_a_bore_and_a_speck_of_a_cavity() {
    let pipe = model(tube(30.0, 0.3, 80.0, 256));
    assert_wall(&pipe, 1.5, |p| [p.xy().length() - 0.3, 30.0 - p.xy().length(), p.z, 80.0 - p.z]);

    let speck = vec3(3.1, -7.3, 11.7);
    let block = model(merge([cube(150.0), reversed(translated(sphere(0.02, 16), speck))]));
    for wall in [0.4, 2.0] {
        let field = refined(&block, wall);
        for point in points(&block, 5000) {
            let read = field.sample(speck + point.normalize() * (wall + 0.02));
            assert!((read - wall).abs() <= tolerance(wall), "{read} for {wall}");
        }
    }
}

#[test]
fn a_dent_between_the_coarse_nodes_keeps_its_wall() {
    let profile = [(0.0, -150.0), (100.0, -150.0), (100.0, 0.0), (0.1, 0.0), (0.0, -0.15)];
    let wall = 0.5;
    for shift in [0.0, 1.4, 2.8] {
        // The second body moves the grid relative to the dent.
        let marker = translated(cube(1.0), vec3(101.0 + shift, 101.0 + 2.0 * shift, 1.0 + shift));
        let model = model(merge([revolve(&profile.map(|(r, z)| vec2(r, z)), 12), marker]));
        let read = refined(&model, wall).sample(vec3(0.0, 0.0, -0.15 - wall) - model.centre.as_vec3());
        assert!((read - wall).abs() <= tolerance(wall), "{read}");
    }
}

#[test]
fn walls_match_brute_force() {
    for (mesh, wall) in [(Sample::Housing.mesh(), 2.0), (creature(3000), 1.0), (torus_knot(60.0, 2000), 3.0)]
    {
        let model = model(mesh);
        let errors: Vec<_> = (inner_face(&model, &refined(&model, wall), wall, 1000).into_iter())
            .map(|point| brute_force(&model.mesh, point) - wall)
            .collect();
        assert!(errors.iter().all(|&error| error >= -tolerance(wall) && error < 0.15 * wall), "{errors:?}");
        let close = errors.iter().filter(|&&error| error <= tolerance(wall)).count();
        assert!(close > 800, "only {close} are within the tolerance");
    }
}

#[test]
fn coarse_nodes_match_brute_force() {
    let model = model(Sample::Housing.mesh());
    let field = coarse(&model);
    let grid = field.grid();
    for point in points(&model, 1000) {
        let node = grid.origin + ((point - grid.origin) / grid.spacing).round() * grid.spacing;
        let (depth, read) = (brute_force(&model.mesh, node), field.sample(node));
        if depth > -grid.spacing {
            assert!((read - depth).abs() < 1e-4 + 0.0015 * depth.abs(), "{depth} reads {read} at {node}");
        } else {
            assert!(read < -0.99 * grid.spacing, "{depth} reads {read} at {node}");
        }
    }
}

#[test]
fn a_plate_is_hollow_only_if_it_is_thicker_than_two_walls() {
    for thickness in [3.9, 4.6] {
        let plate = cuboid(Vec3::ZERO, vec3(120.0, 120.0, thickness));
        let tilt = Quat::from_rotation_y(0.7);
        let field = refined(&model(rotated(plate, tilt)), 2.0);
        for i in -400..400 {
            let read = field.sample(tilt * vec3(i as f32 * 0.13, i as f32 * 0.07, 0.0));
            assert!(
                read <= thickness / 2.0 + 0.003 && (read > 2.0) == (thickness > 4.0),
                "{read} in {thickness}"
            );
        }
    }
}
