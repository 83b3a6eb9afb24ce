//! From a typed or clicked point to the nearest surface, where a hole or a label goes.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use crate::Solid;

impl Solid {
    /// The nearest point of the model's surface, and its outward direction averaged under a disc of `radius`.
    pub fn snap(&self, point: DVec3, radius: f32) -> Option<(Vec3, Vec3)> {
        let mesh = &self.model.mesh;
        let triangles = || (0..mesh.triangles.len()).into_par_iter().with_min_len(1 << 14);
        let corners = |triangle| mesh.corners(triangle).map(Vec3::as_dvec3);
        // A face inside another body is no surface.
        let buried = |place: DVec3| {
            self.depth.as_ref().is_some_and(|depth| depth.sample(place.as_vec3()) > self.infill.wall() / 2.0)
        };
        let places = triangles().map(|triangle| nearest_point(corners(triangle), point));
        let away = |place: &DVec3| place.distance_squared(point);
        let outer = places.filter(|&place| !buried(place)).min_by(|a, b| away(a).total_cmp(&away(b)))?;

        let reach = f64::from(radius) / 2.0;
        let facing = |triangle| {
            let [a, b, c] = corners(triangle);
            let place = nearest_point([a, b, c], outer);
            (place.distance(outer) < reach && !buried(place))
                .then(|| (b - a).cross(c - a).clamp_length_max(reach * reach))
        };
        let facings: Vec<DVec3> = triangles().filter_map(facing).collect();
        // The two sides of a thin plate cancel out.
        let normal =
            facings.iter().sum::<DVec3>().try_normalize().or_else(|| facings.first()?.try_normalize());
        Some((outer.as_vec3(), normal.unwrap_or(DVec3::Z).as_vec3()))
    }
}

fn nearest_point([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return point - (point - a).project_onto(normal);
    }
    let on_edge = |(from, to): (DVec3, DVec3)| {
        let share = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
        from.lerp(to, share.clamp(0.0, 1.0))
    };
    let nearer =
        |a: DVec3, b: DVec3| if a.distance_squared(point) <= b.distance_squared(point) { a } else { b };
    let [first, second, third] = edges.map(on_edge);
    nearer(nearer(first, second), third)
}
