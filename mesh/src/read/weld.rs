//! Gives equal positions one index, as the triangles arrive.
//!
//! Triangles that are near in a file share most of their corners. So each run of them is first welded
//! into a *piece*, within the cache and on any thread, and only the piece's vertices are looked up in the
//! whole model's table. Pieces are joined in order, so the mesh is the same however they were made.

use std::collections::BTreeMap;
use std::sync::Mutex;

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::positions::{Positions, hash};
use super::{Contents, MAX_TRIANGLES, Unreadable};
use crate::Mesh;

/// The most triangles in a piece, whose corners must be few enough for a `u16`.
pub const PIECE: usize = 8192;
const RECENT_BITS: u32 = 15;
/// Coordinates beyond this would lose microns in `f32`, so they are measured from nearby.
const FAR: f64 = 4096.0;
/// Past this, areas and volumes overflow.
const LARGEST: f32 = 1e12;

/// Its vertices may repeat, since it remembers only one for each hash.
pub struct Piece {
    mesh: Mesh,
    recent: Box<[u16; 1 << RECENT_BITS]>,
}

impl Piece {
    pub fn new() -> Self {
        let mesh = Mesh { vertices: Vec::with_capacity(PIECE), triangles: Vec::with_capacity(PIECE) };
        Self { mesh, recent: Box::new([0; _]) }
    }

    #[inline(always)]
    pub fn add(&mut self, [a, b, c]: [Vec3; 3]) {
        let triangle = [self.number(a), self.number(b), self.number(c)];
        self.mesh.triangles.push(triangle);
    }

    #[inline(always)]
    fn number(&mut self, position: Vec3) -> u32 {
        let recent = &mut self.recent[(hash(position) >> (64 - RECENT_BITS)) as usize];
        if self.mesh.vertices.get(usize::from(*recent)) != Some(&position) {
            *recent = self.mesh.vertices.len() as u16;
            self.mesh.vertices.push(position);
        }
        u32::from(*recent)
    }
}

pub struct Welder {
    positions: Positions,
    triangles: Vec<[u32; 3]>,
    waiting: Piece,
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
            waiting: Piece::new(),
            origin: None,
        }
    }

    pub fn count(&self) -> usize {
        self.triangles.len() + self.waiting.mesh.triangles.len()
    }

    /// Keeps the precision of a model that was drawn far from the origin.
    pub fn add(&mut self, corners: [DVec3; 3]) -> Result<(), Unreadable> {
        let nearby = || corners[0].map(|x| if x.abs() > FAR { x.round() } else { 0.0 });
        let origin = *self.origin.get_or_insert_with(nearby);
        self.waiting.add(corners.map(|corner| (corner - origin).as_vec3()));
        if self.waiting.mesh.triangles.len() == PIECE { self.flush() } else { Ok(()) }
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

    fn flush(&mut self) -> Result<(), Unreadable> {
        let piece = std::mem::replace(&mut self.waiting, Piece::new());
        self.join(piece)
    }

    fn join(&mut self, piece: Piece) -> Result<(), Unreadable> {
        let Mesh { vertices: mut positions, triangles } = piece.mesh;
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
