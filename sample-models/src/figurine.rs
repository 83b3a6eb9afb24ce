//! A figurine as it is sold ready to print: tilted, on supports that simply overlap it and each other.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use trabec_mesh::{Bounds, Mesh};

use crate::{creature, cuboid, cylinder, merge, revolve, rotated, scaled, translated};

const RAFT: f32 = 1.0;
/// The height of the body's lowest point.
const LIFT: f32 = 7.0;
const SPACING: f32 = 5.0;
const PILLAR_RADIUS: f32 = 0.6;
const TIP_RADIUS: f32 = 0.3;
/// How far a pillar reaches into the body and the raft.
const BITE: f32 = 0.5;

pub fn figurine() -> Mesh {
    let body = rotated(scaled(creature(6000), 0.5), Quat::from_rotation_y(-45_f32.to_radians()));
    let lowest = *body.vertices.iter().min_by(|a, b| a.z.total_cmp(&b.z)).expect("the body has vertices");
    let body = translated(body, Vec3::Z * LIFT - lowest);

    let places = (-8..=8).flat_map(|y| (-8..=8).map(move |x| vec2(x as f32, y as f32) * SPACING));
    let tips: Vec<Vec3> = places.filter_map(|at| Some(at.extend(underside(&body, at)?))).collect();
    let feet = Bounds::around(tips.iter().copied());
    let raft = cuboid((feet.min - 3.0).with_z(0.0), (feet.max + 3.0).with_z(RAFT));
    let neighbours = tips.windows(2).filter(|pair| pair[0].xy().distance(pair[1].xy()) <= SPACING);
    let braces = neighbours.map(|pair| brace(pair[0], pair[1]));
    merge([body, raft].into_iter().chain(tips.iter().copied().map(pillar)).chain(braces))
}

/// The height at which a vertical line first meets the body.
fn underside(body: &Mesh, at: Vec2) -> Option<f32> {
    let height = |triangle| {
        let [a, b, c] = body.corners(triangle);
        let weights = Vec3::from([(b, c), (c, a), (a, b)].map(|(p, q)| (q.xy() - at).perp_dot(p.xy() - at)));
        (weights.min_element() >= 0.0).then(|| weights.dot(vec3(a.z, b.z, c.z)) / weights.element_sum())
    };
    (0..body.triangles.len()).filter_map(height).min_by(f32::total_cmp)
}

fn pillar(tip: Vec3) -> Mesh {
    let (foot, top) = (RAFT - BITE, tip.z + BITE);
    let profile = [
        (0.0, foot),
        (2.0 * PILLAR_RADIUS, foot),
        (PILLAR_RADIUS, RAFT + 1.0),
        (PILLAR_RADIUS, tip.z - 2.0),
        (TIP_RADIUS, top),
        (0.0, top),
    ];
    translated(revolve(&profile.map(Vec2::from), 8), tip.with_z(0.0))
}

/// A diagonal from the foot of one pillar to the shaft of the next.
fn brace(from: Vec3, to: Vec3) -> Mesh {
    let foot = from.with_z(RAFT);
    let span = to.with_z(from.z.min(to.z) - 2.0) - foot;
    let rod = cylinder(TIP_RADIUS, span.length(), 6);
    translated(rotated(rod, Quat::from_rotation_arc(Vec3::Z, span.normalize())), foot)
}
