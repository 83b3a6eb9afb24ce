//! The depth field against closed forms and brute force.

mod field;
mod reference;
mod shapes;
mod unions;

use glam::Vec3;
use trabec_mesh::{DepthField, Model, Progress, scattered};

fn coarse(model: &Model) -> DepthField {
    DepthField::coarse(model, &Progress::default()).unwrap()
}

fn refined(model: &Model, wall: f32) -> DepthField {
    coarse(model).refined(model, wall..1.25 * wall, &Progress::default()).unwrap()
}

/// Points spread evenly through the model's bounding box.
fn points(model: &Model, count: usize) -> impl Iterator<Item = Vec3> {
    (1..=count).map(move |index| model.bounds.min + scattered(index) * model.bounds.size())
}

/// The field's share of what the product promises: 0.03 mm or 2% of the wall.
fn tolerance(wall: f32) -> f32 {
    (0.02 * wall).max(0.03) * 2.0 / 3.0
}

/// Points of the field's own inner face, found by bisection between points on either side of it.
fn inner_face(model: &Model, field: &DepthField, wall: f32, count: usize) -> Vec<Vec3> {
    let (deep, shallow): (Vec<_>, Vec<_>) =
        points(model, 60_000).partition(|&point| field.sample(point) > wall);
    assert!(!deep.is_empty(), "there is no cavity");
    let bisect = |(&deep, &shallow): (&Vec3, &Vec3)| {
        let halve = |(deep, shallow): (Vec3, Vec3), _| {
            let middle = deep.midpoint(shallow);
            if field.sample(middle) > wall { (middle, shallow) } else { (deep, middle) }
        };
        (0..24).fold((deep, shallow), halve).0
    };
    deep.iter().cycle().zip(shallow.iter().cycle().step_by(7)).take(count).map(bisect).collect()
}

/// Checks a wall against the true distances, in the mesh's own coordinates, to each smooth part of the
/// surface. The inner face has a crease where two of them are about equal.
fn assert_wall<const N: usize>(model: &Model, wall: f32, distances: impl Fn(Vec3) -> [f32; N]) {
    let field = refined(model, wall);
    let sorted = |point: Vec3| {
        let mut distances = distances(point + model.centre.as_vec3());
        distances.sort_by(f32::total_cmp);
        distances
    };
    let at_creases = (0.2 * wall).max(0.12);
    let mut smooth_points = 0;
    for point in inner_face(model, &field, wall, 20_000) {
        let distances = sorted(point);
        let smooth = distances.get(1).is_none_or(|second| second - distances[0] > 3.0 * at_creases);
        let allowed = -tolerance(wall)..if smooth { tolerance(wall) } else { at_creases };
        assert!(allowed.contains(&(distances[0] - wall)), "a wall of {wall} is {distances:?} at {point}");
        smooth_points += usize::from(smooth);
    }
    assert!(smooth_points > 2000, "only {smooth_points} points were away from creases");
    for point in points(model, 50_000) {
        let (depth, read) = (sorted(point)[0], field.sample(point));
        let same_side = (depth > wall) == (read > wall);
        assert!(same_side || (depth - wall).abs() < at_creases, "{depth} reads {read} at {point}");
    }
}
