//! The open edges of a surface, or others that may be seams, indexed by vertex and by place.

use super::boxes::BoxTree;
use super::edges::ends;
use super::groups::Groups;
use crate::{Bounds, Mesh};

pub struct Rim {
    pub halves: Vec<u32>,
    /// Both ends of each.
    ends: Vec<u32>,
    /// Indices into `ends`, by vertex.
    at_vertex: Groups,
    /// The length of the longest at each vertex, or zero off the rim.
    pub longest: Vec<f32>,
}

impl Rim {
    pub fn new(mesh: &Mesh, halves: Vec<u32>) -> Self {
        let ends: Vec<u32> = halves.iter().flat_map(|&half| ends(mesh, half)).collect();
        let mut longest = vec![0.0_f32; mesh.vertices.len()];
        for pair in ends.as_chunks::<2>().0 {
            let length = mesh.vertices[pair[0] as usize].distance(mesh.vertices[pair[1] as usize]);
            pair.iter().for_each(|&end| longest[end as usize] = longest[end as usize].max(length));
        }
        Self { halves, at_vertex: Groups::new(&ends, mesh.vertices.len()), ends, longest }
    }

    pub fn tree(&self, mesh: &Mesh) -> BoxTree {
        let on_rim = (0..).zip(&mesh.vertices).filter(|&(vertex, _)| self.longest[vertex as usize] > 0.0);
        BoxTree::new(on_rim.map(|(vertex, &at)| (Bounds::around([at]), vertex)))
    }

    /// Whether each vertex is on an edge that would coincide with another, were all to join their leaders.
    pub fn paired(&self, leaders: &[u32]) -> Vec<bool> {
        let joined = |edge: &[u32; 2]| {
            let [a, b] = edge.map(|end| leaders[end as usize]);
            (a.min(b), a.max(b))
        };
        let mut edges = self.ends.as_chunks::<2>().0.to_vec();
        edges.sort_by_cached_key(joined);
        let mut paired = vec![false; leaders.len()];
        for together in edges.chunk_by(|a, b| joined(a) == joined(b)).filter(|together| together.len() > 1) {
            together.as_flattened().iter().for_each(|&end| paired[end as usize] = true);
        }
        paired
    }

    pub fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        // Only a few are needed, and the hub of a fan of loose triangles has thousands.
        self.at_vertex.of(vertex as usize).iter().take(64).map(|&end| self.ends[end as usize ^ 1])
    }
}
