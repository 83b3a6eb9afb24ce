//! Gives equal positions one index, as the triangles arrive.
//!
//! Triangles that are near in a file share most of their corners. So each run of them is first welded
//! into a *piece*, within the cache and on any thread, and only the piece's vertices are looked up in the
//! whole model's table. Pieces are joined in order, so the mesh is the same however they were made.

use std::collections::BTreeMap;
use std::sync::Mutex;

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::positions::{Positions, hash, same};
use super::{Contents, MAX_TRIANGLES, Unreadable};
use crate::Mesh;

/// The most triangles in a piece, whose corners must be few enough for a `u16`.
pub const PIECE: usize = 8192;
const HASH_BITS: u32 = 15;
/// Coordinates beyond this would lose microns in `f32`, so they are measured from nearby.
const FAR: f64 = 4096.0;
/// Past this, areas and volumes overflow.
const LARGEST: f32 = 1e12;

/// Its vertices may repeat, since only the latest is remembered for each hash.
pub struct Piece(Mesh);

impl Piece {
    /// Three corners to a triangle.
    pub fn new(mut corners: Vec<Vec3>) -> Self {
        let mut latest = vec![u16::MAX; 1 << HASH_BITS];
        let mut triangles = vec![[0; 3]; corners.len() / 3];
        // The vertices gather at the front, over corners that are done with.
        let mut count = 0;
        for (index, number) in triangles.as_flattened_mut().iter_mut().enumerate() {
            let position = corners[index];
            let latest = &mut latest[(hash(position) >> (64 - HASH_BITS)) as usize];
            if !corners.get(usize::from(*latest)).is_some_and(|&known| same(known, position)) {
                (*latest, corners[count]) = (count as u16, position);
                count += 1;
            }
            *number = u32::from(*latest);
        }
        corners.truncate(count);
        Self(Mesh { vertices: corners, triangles })
    }
}

pub struct Welder {
    positions: Positions,
    triangles: Vec<[u32; 3]>,
    /// The corners of the next piece.
    waiting: Vec<Vec3>,
    origin: Option<DVec3>,
}

impl Welder {
    /// `triangles` is a hint, and must come from bytes that exist rather than from a header.
    pub fn new(triangles: usize) -> Self {
        // The cap keeps a large file of rubbish from costing much before it is found out.
        let triangles = triangles.min(1 << 25);
        Self {
            positions: Positions::with_room(triangles / 2 + PIECE),
            triangles: Vec::with_capacity(triangles),
            waiting: Vec::new(),
            origin: None,
        }
    }

    pub fn count(&self) -> usize {
        self.triangles.len() + self.waiting.len() / 3
    }

    pub fn add(&mut self, corners: [DVec3; 3]) -> Result<(), Unreadable> {
        let origin = self.origin(corners[0]);
        self.waiting.extend(corners.map(|corner| (corner - origin).as_vec3()));
        if self.waiting.len() == 3 * PIECE { self.flush() } else { Ok(()) }
    }

    /// Adds triangles that are already in memory, on all threads if they are many.
    pub fn add_all<T: Sync>(
        &mut self,
        triangles: &[T],
        corners: impl Fn(&T) -> [DVec3; 3] + Sync,
    ) -> Result<(), Unreadable> {
        if triangles.len() <= PIECE {
            return triangles.iter().try_for_each(|triangle| self.add(corners(triangle)));
        }
        let origin = self.origin(corners(&triangles[0])[0]);
        self.flush()?;
        self.add_parts(triangles.chunks(PIECE), |part| {
            let near =
                part.iter().map(|triangle| corners(triangle).map(|corner| (corner - origin).as_vec3()));
            Ok(Piece::new(near.collect::<Vec<_>>().into_flattened()))
        })
    }

    /// Makes a piece of each part of a file, on all threads. The error is that of the first bad part.
    pub fn add_parts<T: Send>(
        &mut self,
        parts: impl Iterator<Item = T> + Send,
        make: impl Fn(T) -> Result<Piece, Unreadable> + Sync,
    ) -> Result<(), Unreadable> {
        let queue = Mutex::new((self, 0, BTreeMap::new()));
        parts.enumerate().par_bridge().try_for_each(|(index, part)| {
            let piece = make(part);
            let (welder, next, early) = &mut *queue.lock().expect("nothing panics while holding the lock");
            early.insert(index, piece);
            while let Some(piece) = early.remove(next) {
                welder.join(piece?)?;
                *next += 1;
            }
            Ok(())
        })
    }

    pub fn finish(mut self) -> Result<Contents, Unreadable> {
        self.flush()?;
        let mesh = Mesh { vertices: self.positions.into_list(), triangles: self.triangles };
        Ok(Contents { mesh, origin: self.origin.unwrap_or_default(), ..Contents::default() })
    }

    /// The first point of all decides it. It keeps the precision of a model that was drawn far away.
    fn origin(&mut self, point: DVec3) -> DVec3 {
        *self.origin.get_or_insert_with(|| point.map(|x| if x.abs() > FAR { x.round() } else { 0.0 }))
    }

    fn flush(&mut self) -> Result<(), Unreadable> {
        let corners = std::mem::replace(&mut self.waiting, Vec::with_capacity(3 * PIECE));
        self.join(Piece::new(corners))
    }

    fn join(&mut self, piece: Piece) -> Result<(), Unreadable> {
        let Mesh { vertices: mut positions, triangles } = piece.0;
        if self.triangles.len() + triangles.len() > MAX_TRIANGLES {
            return Err(Unreadable::TooManyTriangles);
        }
        if let Some(wild) = positions.iter().position(|at| !at.abs().cmple(Vec3::splat(LARGEST)).all()) {
            let before = triangles.iter().take_while(|corners| !corners.contains(&(wild as u32))).count();
            return Err(Unreadable::NotFinite(self.triangles.len() + before + 1));
        }
        // Adding zero turns -0 into 0.
        positions.iter_mut().for_each(|position| *position += 0.0);
        let mut numbers = Vec::with_capacity(positions.len());
        self.positions.number_all(&positions, |number| numbers.push(number));
        self.triangles.extend(triangles.iter().map(|corners| corners.map(|corner| numbers[corner as usize])));
        Ok(())
    }
}
