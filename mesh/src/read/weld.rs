//! Gives equal positions one index, as the triangles arrive.
//!
//! This is most of the cost of opening a model, and nearly all of it is cache misses in the hash
//! table. Triangles are therefore taken in batches, whose slots are fetched together.

use std::hint::black_box;

use glam::{DVec3, Vec3};

use super::{Contents, MAX_TRIANGLES, Unreadable};
use crate::Mesh;

const BATCH: usize = 256;
/// Not zero: zeroed memory would fault twice, when a slot is first read and when it is written.
const VACANT: u64 = u64::MAX;
/// Coordinates beyond this would lose microns in `f32`, so they are measured from nearby.
const FAR: f64 = 4096.0;
/// Past this, areas and volumes overflow.
const LARGEST: f32 = 1e12;

pub struct Welder {
    mesh: Mesh,
    /// Open addressing. A slot is a vertex's hash above its index.
    slots: Vec<u64>,
    waiting: Vec<[Vec3; 3]>,
    origin: Option<DVec3>,
}

impl Welder {
    /// `triangles` is a hint, and must come from bytes that exist rather than from a header.
    pub fn new(triangles: usize) -> Self {
        // The cap keeps a large file of rubbish from costing anything before it is found out.
        let triangles = triangles.min(1 << 24);
        let mesh = Mesh {
            vertices: Vec::with_capacity(triangles / 2 + 8),
            triangles: Vec::with_capacity(triangles),
        };
        Self {
            mesh,
            slots: vec![VACANT; triangles.max(8 * BATCH)],
            waiting: Vec::with_capacity(BATCH),
            origin: None,
        }
    }

    pub fn count(&self) -> usize {
        self.mesh.triangles.len() + self.waiting.len()
    }

    #[inline]
    pub fn add(&mut self, corners: [Vec3; 3]) -> Result<(), Unreadable> {
        // Adding zero turns -0 into 0.
        self.waiting.push(corners.map(|corner| corner + 0.0));
        if self.waiting.len() == BATCH { self.flush() } else { Ok(()) }
    }

    /// Keeps the precision of a model that was drawn far from the origin.
    pub fn add_precise(&mut self, corners: [DVec3; 3]) -> Result<(), Unreadable> {
        let nearby = || corners[0].map(|x| if x.abs() > FAR { x.round() } else { 0.0 });
        let origin = *self.origin.get_or_insert_with(nearby);
        self.add(corners.map(|corner| (corner - origin).as_vec3()))
    }

    pub fn finish(mut self) -> Result<Contents, Unreadable> {
        self.flush()?;
        Ok(Contents { mesh: self.mesh, origin: self.origin.unwrap_or_default(), ..Contents::default() })
    }

    fn flush(&mut self) -> Result<(), Unreadable> {
        if self.count() > MAX_TRIANGLES {
            return Err(Unreadable::TooManyTriangles);
        }
        if (self.mesh.vertices.len() + 3 * BATCH) * 10 > self.slots.len() * 7 {
            self.grow();
        }
        let Self { mesh, slots, waiting, .. } = self;
        let positions = waiting.as_flattened();
        let mut hashes = [0; 3 * BATCH];
        for (hashed, &position) in hashes.iter_mut().zip(positions) {
            *hashed = hash(position);
        }
        let hashes = &hashes[..positions.len()];
        black_box(hashes.iter().fold(0, |touched, &hash| touched ^ slots[home(hash, slots)]));

        let mut triangles = [[0; 3]; BATCH];
        for (corner, (&position, &hash)) in positions.iter().zip(hashes).enumerate() {
            let mut at = home(hash, slots);
            triangles.as_flattened_mut()[corner] = loop {
                let slot = slots[at];
                if slot == VACANT {
                    if !position.abs().cmple(Vec3::splat(LARGEST)).all() {
                        return Err(Unreadable::NotFinite(mesh.triangles.len() + corner / 3 + 1));
                    }
                    slots[at] = u64::from(hash) << 32 | mesh.vertices.len() as u64;
                    mesh.vertices.push(position);
                    break mesh.vertices.len() as u32 - 1;
                }
                let vertex = slot as u32;
                if (slot >> 32) as u32 == hash && mesh.vertices[vertex as usize] == position {
                    break vertex;
                }
                at = next(at, slots);
            };
        }
        mesh.triangles.extend_from_slice(&triangles[..waiting.len()]);
        waiting.clear();
        Ok(())
    }

    fn grow(&mut self) {
        let mut slots = vec![VACANT; self.slots.len() * 2];
        for &slot in self.slots.iter().filter(|&&slot| slot != VACANT) {
            let mut at = home((slot >> 32) as u32, &slots);
            while slots[at] != VACANT {
                at = next(at, &slots);
            }
            slots[at] = slot;
        }
        self.slots = slots;
    }
}

#[inline]
fn hash(position: Vec3) -> u32 {
    let [x, y, z] = position.to_array().map(|coordinate| u64::from(coordinate.to_bits()));
    let product = u128::from((x << 32 | y) ^ 0x9e37_79b9_7f4a_7c15) * u128::from(z ^ 0xd6e8_feb8_6659_fd93);
    ((product as u64 ^ (product >> 64) as u64).wrapping_mul(0x2545_f491_4f6c_dd1d) >> 32) as u32
}

#[inline]
fn home(hash: u32, slots: &[u64]) -> usize {
    ((u64::from(hash) * slots.len() as u64) >> 32) as usize
}

#[inline]
fn next(at: usize, slots: &[u64]) -> usize {
    if at + 1 == slots.len() { 0 } else { at + 1 }
}
