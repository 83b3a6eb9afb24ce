//! Makes a closed mesh a manifold, so that every reader sees the same surface.
//!
//! Where a solid only touches itself, at an edge or a point, each side gets vertices of its own.

use glam::Vec3;
use rustc_hash::FxHashMap;
use trabec_mesh::Mesh;

use super::links::{Links, NONE, edge, previous};

/// In radians. Faces that lie back to back are taken to have a gap between them.
const GAP: f32 = 1e-4;

/// The triangles of a mesh that touch some of its vertices, taken out to be worked on.
pub struct Mending<'a> {
    mesh: &'a mut Mesh,
    pub(super) links: Links,
    /// The mesh's number for each vertex here.
    pub(super) numbers: Vec<u32>,
    pub(super) rim: Vec<bool>,
    /// Shorter edges and narrower triangles than this are slivers.
    pub(super) least: f32,
}

impl<'a> Mending<'a> {
    /// Parts whatever only touches, among the triangles that are `chosen`.
    pub fn parted(mesh: &'a mut Mesh, chosen: impl Fn(&[u32; 3]) -> bool, least: f32) -> Self {
        let (mut numbers, mut local) = (Vec::new(), vec![NONE; mesh.vertices.len()]);
        let mut number = |corner: u32| {
            if local[corner as usize] == NONE {
                local[corner as usize] = numbers.len() as u32;
                numbers.push(corner);
            }
            local[corner as usize]
        };
        let triangles = mesh.triangles.extract_if(.., |triangle| chosen(triangle));
        let triangles = triangles.map(|triangle| triangle.map(&mut number)).collect();
        let (links, crowded) = Links::new(triangles, numbers.len());
        let mut mending = Self { mesh, links, numbers, rim: Vec::new(), least };
        let mut edges = FxHashMap::<_, Vec<u32>>::default();
        for &half in &crowded {
            let (from, to) = (mending.links.from(half), mending.links.to(half));
            edges.entry(edge(from, to)).or_default().push(half);
        }
        edges.into_iter().for_each(|(edge, halves)| mending.pair(edge, halves));
        mending.rim = mending.links.rim();
        mending.part_fans();
        let ends: Vec<u32> = crowded.iter().map(|&half| mending.links.from(half)).collect();
        ends.into_iter().for_each(|vertex| mending.part_edges(vertex));
        mending
    }

    pub fn finish(self) {
        let number = |corner: u32| self.numbers[corner as usize];
        self.mesh.triangles.extend(self.links.triangles().map(|triangle| triangle.map(number)));
    }

    pub(super) fn position(&self, vertex: u32) -> Vec3 {
        self.mesh.vertices[self.numbers[vertex as usize] as usize]
    }

    fn add_vertex(&mut self, position: Vec3) -> u32 {
        self.numbers.push(self.mesh.vertices.len() as u32);
        self.mesh.vertices.push(position);
        self.rim.push(false);
        self.numbers.len() as u32 - 1
    }

    /// Joins each face round an edge to the next one through the solid, as brackets are matched.
    fn pair(&mut self, [low, high]: [u32; 2], mut halves: Vec<u32>) {
        let (u, v) = (self.position(high) - self.position(low)).normalize_or(Vec3::Z).any_orthonormal_pair();
        let angle = |&half: &u32| {
            let wing = self.position(self.links.from(previous(half))) - self.position(low);
            wing.dot(v).atan2(wing.dot(u)) + if self.links.from(half) == high { GAP } else { -GAP }
        };
        halves.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        let mut open = Vec::new();
        for (index, &half) in halves.iter().chain(&halves).enumerate() {
            if self.links.from(half) == high {
                open.extend((index < halves.len()).then_some(half));
            } else if self.links.twin(half) == NONE {
                self.links.join(half, open.pop().unwrap_or(NONE));
            }
        }
    }

    /// Each fan round a vertex but the first gets a copy of it, drawn a little into that fan.
    fn part_fans(&mut self) {
        let (mut seen, mut is_taken) = (vec![false; self.links.halves() as usize], self.rim.clone());
        for start in 0..self.links.halves() {
            let vertex = self.links.from(start);
            if seen[start as usize] || self.rim[vertex as usize] {
                continue;
            }
            self.links.fan(start).for_each(|half| seen[half as usize] = true);
            let mut own = vertex;
            if std::mem::replace(&mut is_taken[vertex as usize], true) {
                let ends = self.links.fan(start).map(|half| self.links.to(half));
                own = self.add_vertex(self.drawn_towards(self.position(vertex), ends));
            }
            self.links.rename(start, own);
        }
    }

    /// Two edges may still join the same two vertices. A vertex on one of them tells them apart.
    fn part_edges(&mut self, vertex: u32) {
        let doubled = |links: &Links| {
            links.around(vertex).find(|&half| links.between(vertex, links.to(half)) != Some(half))
        };
        while let Some(half) = doubled(&self.links).filter(|_| !self.rim[vertex as usize]) {
            let [a, b, c, d] = self.links.quad(half);
            let middle = self.drawn_towards(self.position(a).midpoint(self.position(b)), [c, d].into_iter());
            let middle = self.add_vertex(middle);
            self.links.split_edge(half, middle);
        }
    }

    fn drawn_towards(&self, point: Vec3, others: impl Iterator<Item = u32>) -> Vec3 {
        let pull: Vec3 = others.map(|other| (self.position(other) - point).normalize_or_zero()).sum();
        point + pull.normalize_or_zero() * (self.least / 4.0)
    }
}
