//! Whether a hole fits at a place on the part's skin. Everything here is in voxels.
//!
//! A bundle of rays as wide as the hole comes in square to the surface. The hole fits if they all meet
//! the skin at much the same distance, which no support or thin feature allows, and none leaves again.

use std::f32::consts::TAU;
use std::iter::successors;

use glam::{IVec3, UVec3, Vec2, Vec3, ivec3};
use trabec_mesh::places;

use super::bits::Bits;

/// How far the skin may rise and fall for each voxel from a hole's axis.
const RISE: f32 = 0.25;
const FALL: f32 = 0.35;
/// The roughness that the grid alone gives to a smooth skin.
pub const SMOOTH: f32 = 1.5;
/// Supports stay this far from a hole's rim.
const CLEARANCE: f32 = 2.0;

/// A straight way from a void to the air, square to the skin.
#[derive(Clone, Copy)]
pub struct Site {
    pub surface: Vec3,
    /// Outwards.
    pub normal: Vec3,
    /// From the surface to the void.
    pub length: f32,
}

/// What a hole that fits achieves.
pub struct Fit {
    /// The height down to which it lets air into the void while printing.
    pub sill: f32,
    /// The share of its bore that opens into the void.
    pub opening: f32,
    /// How steeply the skin falls away round it: nothing on a flat face, and most on a limb.
    pub bulge: f32,
}

pub struct Skin {
    /// Everything but the air round the part.
    pub body: Bits,
    wall: f32,
    /// The offsets over which the surface's direction is averaged.
    ball: Vec<IVec3>,
}

/// The offsets no longer than `radius`.
fn ball(radius: f32) -> impl Iterator<Item = IVec3> {
    let reach = radius as u32;
    let offsets = places(UVec3::splat(2 * reach + 1)).map(move |place| place.as_ivec3() - reach as i32);
    offsets.filter(move |offset| offset.length_squared() as f32 <= radius * radius)
}

/// Towards the 26 neighbours of a voxel, the lowest first.
pub fn directions() -> impl Iterator<Item = Vec3> {
    ball(1.8).filter_map(|offset| offset.as_vec3().try_normalize())
}

impl Skin {
    pub fn new(body: Bits, wall: f32, hole_radius: f32) -> Self {
        Self { body, wall, ball: ball((0.8 * hole_radius).clamp(3.0, 6.5)).collect() }
    }

    /// The way out from a point of a void, if the air is within `reach`.
    pub fn site(&self, seed: Vec3, reach: f32, void: &Bits) -> Option<Site> {
        let air = |direction: Vec3, reach: f32, stride: f32| {
            let points = (1..=(reach / stride) as u32).map(|step| seed + direction * (step as f32 * stride));
            points.take_while(|point| point.z >= 0.0).find(|&point| !self.body.at(point))
        };
        let (mut surface, mut nearest) = (None, reach);
        for direction in directions() {
            if let Some(point) = air(direction, nearest, 2.0) {
                (surface, nearest) = (Some(point), point.distance(seed) - 1.0);
            }
        }
        let (mut surface, mut normal) = (surface?, Vec3::ZERO);
        for _ in 0..2 {
            normal = self.normal(surface)?;
            surface = air(normal, reach, 0.5)?;
        }
        // The voxels that count as body stand half a voxel proud of it, on average.
        surface -= 0.75 * normal;
        let mut lengths = (0..=(2.0 * reach) as u32).map(|step| step as f32 / 2.0);
        Some(Site { surface, normal, length: lengths.find(|length| void.at(surface - normal * length))? })
    }

    /// From the centroid of the body near a point towards the point.
    fn normal(&self, point: Vec3) -> Option<Vec3> {
        let centre = point.as_ivec3();
        // A face that stands on the plate is taken to go on through it, or it would seem to lean.
        let is_body = |offset: &&IVec3| self.body.get((centre + *offset).max(ivec3(-1, -1, 0)));
        (-self.ball.iter().filter(is_body).sum::<IVec3>().as_vec3()).try_normalize()
    }

    /// The least height at which a hole there could let air in.
    pub fn lowest_sill(site: &Site, radius: f32) -> f32 {
        site.surface.z - (radius - 1.0) * site.normal.truncate().length()
    }

    /// The skin may be anywhere `roughness` higher or lower than it is on average.
    pub fn fit(&self, site: &Site, radius: f32, roughness: f32, void: &Bits) -> Option<Fit> {
        let Site { surface, normal, length } = *site;
        let rim = surface.z - radius * normal.truncate().length();
        let lowest = if normal.z < 0.0 { rim } else { surface.z - normal.z * length - radius };
        if lowest < (self.wall.min(radius) / 2.0).max(1.0) {
            return None;
        }

        let (across, along) = normal.any_orthonormal_pair();
        // Rays start on the plane that touches the surface, and are measured inwards from it.
        let starts = |ring: u32| {
            let count = (6 * ring).max(1);
            let turn = Vec2::from_angle(TAU / count as f32);
            let spokes = successors(Some(Vec2::X * ring as f32), move |spoke| Some(turn.rotate(*spoke)));
            spokes.take(count as usize).map(move |spoke| surface + across * spoke.x + along * spoke.y)
        };
        let ray = |start: Vec3, from: f32, to: f32| {
            (0..(to - from + 1.0) as u32).map(move |step| start - normal * (from + step as f32))
        };
        let is_air = |point: &Vec3| point.z >= 0.0 && !self.body.at(*point);

        let widest = (radius + CLEARANCE) as u32;
        let (mut sill, mut rays, mut open_rays) = (f32::INFINITY, 0, 0);
        // The rim first, since that is where most places fail.
        for ring in (0..=widest).rev() {
            let offset = ring as f32;
            let dome = |radius: f32| length + (radius * radius - offset * offset).max(0.0).sqrt();
            let (spared, bored) = (dome(radius + 0.6 * self.wall), dome(radius - 0.5));
            for start in starts(ring) {
                let mut approach =
                    ray(start, SMOOTH - roughness - radius - CLEARANCE, -roughness - RISE * offset);
                let mut within = ray(start, roughness + FALL * offset, spared);
                if approach.any(|point| self.body.at(point))
                    || offset <= radius + 1.0 && within.any(|point| is_air(&point))
                {
                    return None;
                }
                if offset < radius {
                    let inside = ray(start, length - 2.0, bored).filter(|&point| void.at(point));
                    let low = inside.map(|point| point.z).fold(f32::INFINITY, f32::min);
                    sill = sill.min(low);
                    (rays, open_rays) = (rays + 1, open_rays + u32::from(low.is_finite()));
                }
            }
        }
        let fall = starts(widest).flat_map(|start| ray(start, 0.5, radius)).filter(is_air).count();
        let (opening, bulge) = (open_rays as f32 / rays as f32, fall as f32 / (6 * widest * widest) as f32);
        (opening > 0.15).then(|| Fit { sill: sill.max(Self::lowest_sill(site, radius)), opening, bulge })
    }
}
