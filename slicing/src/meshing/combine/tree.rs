//! The faces of the bodies, sorted by halving space until few of them share a box.

use glam::Vec3;
use trabec_mesh::{Bounds, Cancelled, Mesh, Progress};

use crate::meshing::probing::touches;

const FEW: usize = 24;
/// A split may add to the pairs to be tested this many times on the way down, as it must for long faces.
const PATIENCE: u32 = 3;

enum Node {
    Leaf(Vec<u32>),
    Split { axis: usize, at: f32, halves: Box<[Node; 2]> },
}

/// One way to halve a box, and the pairs of faces that it leaves to be tested.
struct Split {
    pairs: usize,
    axis: usize,
    at: f32,
    halves: [(Bounds, Vec<u32>); 2],
}

pub struct Tree {
    root: Node,
    /// Of each face, grown by the margin.
    pub bounds: Vec<Bounds>,
    margin: f32,
}

impl Tree {
    pub fn new(mesh: &Mesh, margin: f32, progress: &Progress) -> Result<Self, Cancelled> {
        let faces = 0..mesh.triangles.len() as u32;
        let bounds = faces.clone().map(|face| Bounds::around(mesh.corners(face as usize)).grown(margin));
        let mut tree = Self { root: Node::Leaf(Vec::new()), bounds: bounds.collect(), margin };
        let whole = tree.bounds.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        tree.root = tree.node(mesh, whole, faces.collect(), PATIENCE, progress)?;
        Ok(tree)
    }

    fn node(
        &self,
        mesh: &Mesh,
        room: Bounds,
        faces: Vec<u32>,
        patience: u32,
        progress: &Progress,
    ) -> Result<Node, Cancelled> {
        progress.check()?;
        if faces.len() <= FEW {
            return Ok(Node::Leaf(faces));
        }
        let used = faces.iter().map(|&face| self.bounds[face as usize]).fold(Bounds::EMPTY, Bounds::union);
        let room = Bounds { min: room.min.max(used.min), max: room.max.min(used.max) };
        let (longest, pairs) = (room.size().max_position(), faces.len().pow(2) * 9 / 10);
        let mut best = self.split(mesh, room, &faces, longest);
        for axis in [1, 2].map(|step| (longest + step) % 3) {
            if best.pairs >= pairs {
                best = std::cmp::min_by_key(best, self.split(mesh, room, &faces, axis), |split| split.pairs);
            }
        }
        let (is_loss, Split { axis, at, halves: [low, high], .. }) = (best.pairs >= pairs, best);
        if is_loss && (patience == 0 || faces.len() < 4 * FEW) {
            return Ok(Node::Leaf(faces));
        }
        let half = |(room, faces)| self.node(mesh, room, faces, patience - u32::from(is_loss), progress);
        let (low, high) = rayon::join(|| half(low), || half(high));
        Ok(Node::Split { axis, at, halves: Box::new([low?, high?]) })
    }

    fn split(&self, mesh: &Mesh, room: Bounds, faces: &[u32], axis: usize) -> Split {
        // Off the middle, where a symmetrical model has vertices.
        let at = room.min[axis] + 0.487 * room.size()[axis];
        let mut rooms = [room; 2];
        (rooms[0].max[axis], rooms[1].min[axis]) = (at, at);
        let halves = rooms.map(|room| {
            let is_within = |&face: &u32| {
                let bounds = self.bounds[face as usize];
                let is_clear = bounds.min[axis] > at || bounds.max[axis] < at;
                bounds.overlaps(room)
                    && (is_clear || touches(mesh.corners(face as usize), room.grown(self.margin)))
            };
            (room, faces.iter().copied().filter(is_within).collect::<Vec<_>>())
        });
        Split { pairs: halves.iter().map(|(_, faces)| faces.len().pow(2)).sum(), axis, at, halves }
    }

    /// The faces of each box. Any two that cross are together in at least one.
    pub fn leaves(&self) -> Vec<&[u32]> {
        let mut leaves = Vec::new();
        self.root.any(Bounds { min: Vec3::MIN, max: Vec3::MAX }, &mut |faces| {
            leaves.push(faces);
            false
        });
        leaves
    }

    /// Whether any face comes within the margin of a box.
    pub fn meets(&self, bounds: Bounds, corners: impl Fn(u32) -> [Vec3; 3]) -> bool {
        let is_near = |&face: &u32| {
            bounds.overlaps(self.bounds[face as usize]) && touches(corners(face), bounds.grown(self.margin))
        };
        self.root.any(bounds, &mut |faces| faces.iter().any(is_near))
    }

    /// Sets `near` to the faces whose own boxes overlap one.
    pub fn find(&self, bounds: Bounds, near: &mut Vec<u32>) {
        near.clear();
        self.root.any(bounds, &mut |faces| {
            near.extend(faces.iter().filter(|&&face| bounds.overlaps(self.bounds[face as usize])));
            false
        });
        near.sort_unstable();
        near.dedup();
    }
}

impl Node {
    /// Tries the leaves that a box reaches, until one passes.
    fn any<'a>(&'a self, bounds: Bounds, passes: &mut impl FnMut(&'a [u32]) -> bool) -> bool {
        match self {
            Self::Leaf(faces) => passes(faces),
            Self::Split { axis, at, halves } => {
                bounds.min[*axis] <= *at && halves[0].any(bounds, passes)
                    || bounds.max[*axis] >= *at && halves[1].any(bounds, passes)
            }
        }
    }
}
