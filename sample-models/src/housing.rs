//! A flanged valve housing as one shell: a block with a through bore, four ports and four bolt pads.

use glam::{Vec2, Vec3, vec2};
use trabec_mesh::Mesh;

use crate::surface::{Ring, Surface, backwards, circle, direction, quads};

const FLANGE_HEIGHT: f32 = 9.0;
const BLOCK_HEIGHT: f32 = 45.0;
const PORT_HEIGHT: f32 = 26.5;
/// The flange and the block are squares with round corners, centred this far from each axis.
const FLANGE_CORNER: f32 = 25.5;
const BLOCK_CORNER: f32 = 13.0;
const BLOCK_RADIUS: f32 = 9.0;
const CORNER_SEGMENTS: usize = 12;

/// Profiles of (radius, height above the face that the feature stands on), from that face onwards.
const BOLT_PAD: [(f32, f32); 6] =
    [(5.4, 0.0), (5.0, 1.5), (3.2, 1.5), (2.75, 1.05), (2.75, -8.5), (3.25, -FLANGE_HEIGHT)];
const NECK: [(f32, f32); 8] = [
    (13.5, 8.0),
    (12.5, 9.0),
    (9.3, 9.0),
    (8.5, 8.2),
    (8.5, 3.0),
    (4.5, 1.0),
    (4.5, 1.0 - BLOCK_HEIGHT),
    (5.5, -BLOCK_HEIGHT),
];
const PORT: [(f32, f32); 6] = [(9.5, 6.2), (8.7, 7.0), (5.7, 7.0), (5.0, 6.3), (5.0, 0.0), (0.0, -2.5)];
/// Feet hold the bores clear of the build plate, where they would be suction cups.
const FOOT: [(f32, f32); 3] = [(5.5, 0.0), (4.5, 2.0), (0.0, 2.0)];

pub fn housing() -> Mesh {
    let mut surface = Surface::default();
    let flange_side = [(6.7, 0.0), (7.5, 0.8), (7.5, FLANGE_HEIGHT - 0.8), (6.7, FLANGE_HEIGHT)];
    let flange = flange_side.map(|at| rounded_square(&mut surface, FLANGE_CORNER, at.into()));
    surface.loft(&flange);

    let foot = fillet(vec2(BLOCK_RADIUS, FLANGE_HEIGHT), 2.0);
    let foot: Vec<_> = foot.map(|at| rounded_square(&mut surface, BLOCK_CORNER, at)).collect();
    let shoulder = quarter(6).map(|spoke| vec2(BLOCK_RADIUS, BLOCK_HEIGHT) + 3.0 * (spoke - 1.0));
    let shoulder: Vec<_> = shoulder.map(|at| rounded_square(&mut surface, BLOCK_CORNER, at)).collect();
    surface.loft(&foot);
    surface.loft(&shoulder);
    sides_with_ports(&mut surface, &foot[foot.len() - 1], &shoulder[0]);

    let profile: Vec<_> = fillet(vec2(NECK[0].0, 0.0), 2.0).chain(NECK.map(Vec2::from)).collect();
    let [neck, bore] = feature(&mut surface, &profile, 64, |point| point + Vec3::Z * BLOCK_HEIGHT);
    surface.face(Vec3::Z, &[shoulder[shoulder.len() - 1].clone(), neck]);

    let mut flange_top = vec![flange[3].clone(), backwards(&foot[0])];
    let mut underside = vec![backwards(&flange[0]), bore];
    for side in circle(4) {
        let centre = ((side + side.perp()) * FLANGE_CORNER).extend(FLANGE_HEIGHT);
        let [pad, hole] = feature(&mut surface, &BOLT_PAD.map(Vec2::from), 32, |point| point + centre);
        flange_top.push(pad);
        let place = |p: Vec3| (side * FLANGE_CORNER + vec2(p.x, -p.y)).extend(-p.z);
        let [foot, _] = feature(&mut surface, &FOOT.map(Vec2::from), 32, place);
        underside.extend([hole, foot]);
    }
    surface.face(Vec3::Z, &flange_top);
    surface.face(Vec3::NEG_Z, &underside);
    surface.mesh
}

fn sides_with_ports(surface: &mut Surface, bottom: &Ring, top: &Ring) {
    let profile: Vec<_> = fillet(vec2(PORT[0].0, 0.0), 1.5).chain(PORT.map(Vec2::from)).collect();
    for (i, quad) in quads(bottom, top).enumerate() {
        let (corner, along) = (i / (CORNER_SEGMENTS + 1), i % (CORNER_SEGMENTS + 1));
        if along < CORNER_SEGMENTS {
            surface.quad(quad);
            continue;
        }
        let out = direction((corner + 1) as f32 / 4.0);
        let place = |p: Vec3| {
            (out.perp() * p.x + out * (BLOCK_CORNER + BLOCK_RADIUS + p.z)).extend(PORT_HEIGHT + p.y)
        };
        let [port, _] = feature(surface, &profile, 48, place);
        surface.face(out.extend(0.0), &[quad.to_vec(), port]);
    }
}

/// Turns a boss or a bore, and returns the holes that it needs in the faces at its two ends.
fn feature(
    surface: &mut Surface,
    profile: &[Vec2],
    segments: usize,
    place: impl Fn(Vec3) -> Vec3,
) -> [Ring; 2] {
    let rings = surface.turn(profile, segments, place);
    surface.loft(&rings);
    [backwards(&rings[0]), rings[rings.len() - 1].clone()]
}

/// `at` is the radius of the corners and the ring's height.
fn rounded_square(surface: &mut Surface, corner: f32, at: Vec2) -> Ring {
    let arc = |side: Vec2| {
        quarter(CORNER_SEGMENTS).map(move |spoke| side.rotate(corner + spoke * at.x).extend(at.y))
    };
    surface.ring(circle(4).flat_map(arc))
}

/// The profile that rounds the inner corner between a floor and the wall that rises from it.
fn fillet(corner: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    quarter(4).rev().map(move |spoke| corner + radius * (1.0 - spoke))
}

/// Unit vectors from +X to +Y inclusive.
fn quarter(segments: usize) -> impl DoubleEndedIterator<Item = Vec2> {
    (0..=segments).map(move |i| direction(i as f32 / segments as f32 / 4.0))
}
