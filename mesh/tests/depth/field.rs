//! What the slicer and the preview rely on, whatever the shape.

use glam::{Vec3, vec3};
use trabec_mesh::{Cancelled, DepthField, Mesh, Progress};
use trabec_samples::*;

use crate::{coarse, inner_face, points, refined};

#[test]
fn a_line_reads_the_same_as_its_points() {
    let model = model(Sample::Housing.mesh());
    let field = refined(&model, 0.8);
    let directions = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::ZERO, vec3(1.0, 0.5, 0.0)];
    for (i, point) in points(&model, 3000).enumerate() {
        let (start, step) = (point * 1.2, directions[i % 7] * [0.013, 0.1, 0.37, 1.0, 4.3][i % 5]);
        let mut line = vec![f32::NAN; i % 601];
        field.sample_line(start, step, &mut line);
        for (k, read) in line.into_iter().enumerate() {
            let expected = field.sample(start + step * k as f32);
            assert!(
                (read - expected).abs() < 1e-3,
                "{read} for {expected}: sample {k} from {start} by {step}"
            );
        }
    }
}

#[test]
fn many_points_at_once_read_as_they_do_one_by_one() {
    let model = model(Sample::Housing.mesh());
    let field = refined(&model, 0.8);
    assert!(field.is_refined());
    let points: Vec<Vec3> = points(&model, 16_000).map(|point| point * 1.2).collect();
    let [x, y, z] = [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).collect::<Vec<_>>());
    let mut depths = vec![f32::NAN; points.len()];
    field.sample_points([&x, &y, &z], &mut depths);
    for (&point, read) in points.iter().zip(depths) {
        assert!((read - field.sample(point)).abs() < 1e-4, "{read} at {point}");
    }
}

#[test]
fn the_field_has_no_jumps() {
    let model = model(Sample::Housing.mesh());
    let field = refined(&model, 0.8);
    let mut line = vec![0.0; 7000];
    for (point, axis) in points(&model, 600).zip(Vec3::AXES.into_iter().cycle()) {
        field.sample_line(point - axis * (point.dot(axis) + 35.0), axis * 0.01, &mut line);
        let steepest = line.windows(2).map(|pair| (pair[1] - pair[0]).abs() / 0.01).fold(0.0, f32::max);
        assert!(steepest < 2.0, "a slope of {steepest} through {point}");
    }
}

#[test]
fn ten_times_the_size_gives_ten_times_the_depth() {
    let [small, large] = [1.0, 10.0].map(|scale| model(scaled(Sample::TorusKnot.mesh(), scale)));
    let fields = [refined(&small, 2.0), refined(&large, 20.0)];
    assert_eq!(fields[0].grid().cells, fields[1].grid().cells);
    let differences = (inner_face(&small, &fields[0], 2.0, 10_000).into_iter())
        .map(|point| (fields[1].sample(point * 10.0) / 10.0 - fields[0].sample(point)).abs());
    assert!(differences.filter(|&difference| difference > 1e-3).count() < 10);
}

#[test]
fn refining_twice_is_refining_once() {
    let model = model(Sample::Cone.mesh());
    let again = refined(&model, 0.7).refined(&model, 2.0..2.5, &Progress::default()).unwrap();
    let once = refined(&model, 2.0);
    assert!(again.values() == once.values() && again.links() == once.links());
}

#[test]
fn cancelling_stops_both_stages() {
    let (model, progress) = (model(cube(50.0)), Progress::default());
    progress.cancel();
    assert_eq!(DepthField::coarse(&model, &progress).unwrap_err(), Cancelled);
    assert_eq!(coarse(&model).refined(&model, 1.0..2.0, &progress).unwrap_err(), Cancelled);
}

#[test]
fn a_model_that_encloses_nothing_has_no_depth() {
    let flat = cuboid(Vec3::ZERO, vec3(10.0, 10.0, 0.0));
    for mesh in [Mesh::default(), cube(0.0), flat] {
        let field = refined(&model(mesh), 1.0);
        assert!(field.values().iter().all(|&depth| depth <= 0.0));
        assert!(field.sample(Vec3::ZERO) <= 0.0);
    }
}

#[test]
fn absurd_walls_stay_within_a_gpu_binding() {
    let model = model(cube(400.0));
    let coarse = coarse(&model);
    for depths in [0.0..0.0, 1e-9..1e9, 1e9..1e9, f32::NAN..f32::NAN, 5.0..1.0] {
        let field = coarse.refined(&model, depths, &Progress::default()).unwrap();
        assert!(size_of_val(field.values()).max(size_of_val(field.links())) <= 128 << 20);
        assert!((field.sample(Vec3::X * 100.0) - 100.0).abs() < 0.1);
    }
}
