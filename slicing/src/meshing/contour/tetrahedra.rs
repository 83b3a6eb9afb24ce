//! Cuts cubes into tetrahedra, and those along the field's folds until it is nearly linear in each.
//!
//! A tetrahedron is always cut at the longest of its folded edges. A face is therefore cut in the same way
//! from both of its sides, and neighbours fit without ever being asked.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::UVec3;
use rustc_hash::FxHashMap;

use super::field::Sampler;
use super::folds::{Node, along, folds};
use super::nodes::Nodes;
use crate::meshing::links::{NONE, edge};

/// The six round the diagonal from a cube's lowest corner, each right-handed.
const OF_CUBE: [[u8; 4]; 6] =
    [[0, 1, 3, 7], [0, 3, 2, 7], [0, 2, 6, 7], [0, 6, 4, 7], [0, 4, 5, 7], [0, 5, 1, 7]];
const EDGES: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
/// A node on an edge of the grid is of the first generation. After this many, each needs a fold that is larger by this
/// factor, up to this limit. Slight cuts then cannot use up the generations that a deep one may need.
const EAGER_GENERATIONS: u8 = 4;
const HARDENING: f32 = 1.5;
const HARDEST: f32 = 16.0;
/// A field that is folded all over stops here.
const MOST_GENERATIONS: u8 = 20;

/// Where a node comes from. Positions cannot tell, since rounding may bring two nodes together.
#[derive(Clone, Copy)]
struct Descent {
    /// The same in every block that has the node.
    name: u64,
    /// A bit for each side of the block that it lies in.
    sides: u32,
    generation: u8,
}

/// The nodes of a block, and after them those that lie on folds.
pub struct Tetrahedra<'a> {
    nodes: &'a Nodes<'a>,
    added: Vec<(Node, Descent)>,
    /// The node on each edge that has been searched, or [`NONE`]. The lower number comes first.
    cuts: FxHashMap<[u32; 2], u32>,
    least: f32,
}

impl<'a> Tetrahedra<'a> {
    /// Of the grid's own edges, only the `suspects` may be cut. Folds of under `least` millimetres are let be.
    pub fn new(sampler: &mut Sampler, nodes: &'a Nodes, suspects: &[[u32; 2]], least: f32) -> Self {
        let mut tetrahedra = Self { nodes, added: Vec::new(), cuts: FxHashMap::default(), least };
        tetrahedra.search(sampler, suspects);
        tetrahedra
    }

    #[inline]
    pub fn node(&self, number: u32) -> Node {
        self.added(number).map_or_else(|| self.nodes.node(number), |added| added.0)
    }

    #[inline]
    fn added(&self, number: u32) -> Option<&(Node, Descent)> {
        self.added.get(number.wrapping_sub(self.nodes.count()) as usize)
    }

    #[inline]
    fn descent(&self, number: u32) -> Descent {
        let of_grid = || {
            let (nodes, place) = (self.nodes, self.nodes.place(number));
            let sides = place.cmpeq(UVec3::ZERO).bitmask() | place.cmpeq(nodes.cubes()).bitmask() << 3;
            Descent { name: nodes.grid.name(nodes.block.start + place), sides, generation: 0 }
        };
        self.added(number).map_or_else(of_grid, |added| added.1)
    }

    /// That of its later end.
    #[inline]
    fn generation(&self, edge: [u32; 2]) -> u8 {
        edge.into_iter()
            .filter_map(|end| self.added(end))
            .fold(0, |latest, added| added.1.generation.max(latest))
    }

    /// What every block calls an edge.
    #[inline]
    fn names(&self, edge: [u32; 2]) -> [u64; 2] {
        let [a, b] = edge.map(|end| self.descent(end).name);
        [a.min(b), a.max(b)]
    }

    /// Its names, if it lies in a side of the block.
    #[inline]
    pub fn shared(&self, edge @ [a, b]: [u32; 2]) -> Option<[u64; 2]> {
        (self.descent(a).sides & self.descent(b).sides != 0).then(|| self.names(edge))
    }

    #[inline]
    pub fn is_cut(&self, edge: [u32; 2]) -> bool {
        self.cuts.get(&edge).is_some_and(|&node| node != NONE)
    }

    /// An edge's ends, in an order that does not depend on the block.
    #[inline]
    pub fn ends(&self, [a, b]: [u32; 2]) -> [Node; 2] {
        if self.descent(a).name < self.descent(b).name { [a, b] } else { [b, a] }.map(|end| self.node(end))
    }

    fn search(&mut self, sampler: &mut Sampler, edges: &[[u32; 2]]) {
        let ends: Vec<_> = edges.iter().map(|&edge| self.nodes.grid.wrapped(self.ends(edge))).collect();
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let least = |index: usize| {
            let late = self.generation(edges[index]).saturating_sub(EAGER_GENERATIONS);
            self.least * HARDENING.powi(late.into()).min(HARDEST)
        };
        for (index, share, value) in folds(sampler, &ends, self.least, least) {
            let edge = edges[index];
            let node = Node { position: along(&self.ends(edge), share), value };
            self.cuts.insert(edge, self.nodes.count() + self.added.len() as u32);
            let ([a, b], name) = (edge.map(|end| self.descent(end)), hasher.hash_one(self.names(edge)));
            let generation = self.generation(edge) + 1;
            self.added.push((node, Descent { name, sides: a.sides & b.sides, generation }));
        }
    }

    /// The tetrahedra that some cubes end up as.
    pub fn of_cubes(&mut self, sampler: &mut Sampler, cubes: &[u32]) -> Vec<[u32; 4]> {
        let within = |&cube: &u32| OF_CUBE.map(|corners| self.nodes.corners(cube, corners));
        let (mut due, mut done) = (cubes.iter().flat_map(within).collect::<Vec<_>>(), Vec::new());
        while !due.is_empty() {
            let (mut halves, mut unknown) = (Vec::new(), Vec::new());
            for corners in due {
                let Some((ends, node)) = self.longest_cut(corners) else {
                    done.push(corners);
                    continue;
                };
                for end in ends {
                    let mut half = corners;
                    half[end] = node;
                    halves.push(half);
                }
                for other in (0..4).filter(|corner| !ends.contains(corner)).chain(ends) {
                    let edge = edge(corners[other], node);
                    if self.generation(edge) < MOST_GENERATIONS {
                        self.cuts.entry(edge).or_insert_with(|| {
                            unknown.push(edge);
                            NONE
                        });
                    }
                }
            }
            self.search(sampler, &unknown);
            due = halves;
        }
        done
    }

    /// The two corners that it lies between, and its node.
    fn longest_cut(&self, corners: [u32; 4]) -> Option<([usize; 2], u32)> {
        let cut = |ends @ [a, b]: [usize; 2]| {
            let edge = edge(corners[a], corners[b]);
            let node = *self.cuts.get(&edge).filter(|&&node| node != NONE)?;
            let [from, to] = edge.map(|end| self.node(end).position);
            Some(((from.distance_squared(to).to_bits(), self.names(edge)), (ends, node)))
        };
        EDGES.into_iter().filter_map(cut).max().map(|(_, cut)| cut)
    }

    /// Gives `each` the triangles that part a tetrahedron's solid corners from the others, as three edges.
    pub fn march(&self, corners: [u32; 4], mut each: impl FnMut([[u32; 2]; 3])) {
        let (mut corners, mut is_mirrored) =
            (corners.map(|corner| (self.node(corner).is_solid(), corner)), false);
        for [early, late] in EDGES {
            if corners[late].0 && !corners[early].0 {
                corners.swap(early, late);
                is_mirrored = !is_mirrored;
            }
        }
        let triangles: &[[[usize; 2]; 3]] = match corners.iter().filter(|corner| corner.0).count() {
            1 => &[[[0, 1], [0, 2], [0, 3]]],
            2 => &[[[0, 2], [0, 3], [1, 3]], [[0, 2], [1, 3], [1, 2]]],
            3 => &[[[0, 3], [1, 3], [2, 3]]],
            _ => &[],
        };
        for triangle in triangles {
            let [a, b, c] = triangle.map(|[from, to]| edge(corners[from].1, corners[to].1));
            each(if is_mirrored { [a, c, b] } else { [a, b, c] });
        }
    }
}
