//! The surface in one block: by marching cubes where the field is smooth, and by tetrahedra along its folds.

use std::ops::Range;

use glam::{UVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use trabec_mesh::places;

use super::cubes::{Side, TRIANGLES};
use super::field::Sampler;
use super::grid::Grid;
use super::nodes::Nodes;
use super::roots::crossings;
use super::tetrahedra::Tetrahedra;
use super::{Fineness, Skin};

/// A vertex that another block may have too, and the names of its edge's ends.
pub type Seam = (u32, [u64; 2]);

/// Triangles whose vertices are known only by the edges that they lie on.
#[derive(Default)]
struct Draft {
    numbers: FxHashMap<[u32; 2], u32>,
    edges: Vec<[u32; 2]>,
    triangles: Vec<[u32; 3]>,
}

impl Draft {
    #[inline]
    fn add(&mut self, edges: [[u32; 2]; 3]) {
        self.triangles.push(edges.map(|edge| {
            *self.numbers.entry(edge).or_insert_with(|| {
                self.edges.push(edge);
                self.edges.len() as u32 - 1
            })
        }));
    }

    /// Tetrahedra put a vertex on the diagonal of a side that has no cut, where a whole cube next door has none.
    /// A triangle in that side closes the gap. Returns those vertices, which no other cube shares.
    fn close_sides(&mut self, nodes: &Nodes, tetrahedra: &Tetrahedra, folded: &[u32]) -> FxHashSet<u32> {
        let mut private = FxHashSet::default();
        for (&cube, side) in folded.iter().flat_map(|cube| Side::all().map(move |side| (cube, side))) {
            let (diagonal, step) = (nodes.corners(cube, side.diagonal()), nodes.step(1 << side.axis));
            let mut edges = (0..4).map(|index| nodes.corners(cube, side.edge(index))).chain([diagonal]);
            if let Some(&vertex) = self.numbers.get(&diagonal)
                && folded.binary_search(&if side.is_high { cube + step } else { cube - step }).is_err()
                && !edges.any(|edge| tetrahedra.is_cut(edge))
            {
                for [from, to] in side.segments(nodes.pattern(cube)) {
                    self.add([nodes.corners(cube, from), nodes.corners(cube, to), diagonal]);
                }
                private.insert(vertex);
            }
        }
        private
    }
}

/// `is_wanted` is asked about the lowest corner of each cube that the surface may cross.
pub fn march(
    sampler: &mut Sampler,
    grid: &Grid,
    block: Range<UVec3>,
    fineness: &Fineness,
    is_wanted: impl Fn(Vec3) -> bool,
) -> (Skin, Vec<Seam>) {
    let nodes = Nodes::new(sampler, grid, block);
    let is_wanted = |number: u32| is_wanted(nodes.node(number).position);
    let mut suspects = nodes.suspects(fineness.spacing);
    suspects.retain(|edge| is_wanted(edge[0]));
    let mut tetrahedra = Tetrahedra::new(sampler, &nodes, &suspects, fineness.least());
    let mut has_fold = vec![false; nodes.count() as usize];
    for &edge in suspects.iter().filter(|&&edge| tetrahedra.is_cut(edge)) {
        nodes.cubes_round(edge).for_each(|cube| has_fold[cube as usize] = true);
    }

    let (mut draft, mut folded, table) = (Draft::default(), Vec::new(), &*TRIANGLES);
    places(nodes.cubes()).map(|place| nodes.number(place)).for_each(|cube| {
        let (pattern, has_fold) = (nodes.pattern(cube), has_fold[cube as usize]);
        if (has_fold || pattern != 0 && pattern != u8::MAX) && is_wanted(cube) {
            match table[usize::from(pattern)].as_ref().filter(|_| !has_fold) {
                Some(triangles) => {
                    triangles.iter().for_each(|edges| draft.add(edges.map(|edge| nodes.corners(cube, edge))))
                }
                None => folded.push(cube),
            }
        }
    });
    let smooth = draft.edges.len();
    for corners in tetrahedra.of_cubes(sampler, &folded) {
        tetrahedra.march(corners, |edges| draft.add(edges));
    }
    let private = draft.close_sides(&nodes, &tetrahedra, &folded);

    let brackets: Vec<_> = draft.edges.iter().map(|&edge| tetrahedra.ends(edge)).collect();
    let seams =
        (0..).zip(&draft.edges).filter_map(|(number, &edge)| Some((number, tetrahedra.shared(edge)?)));
    let seams = seams.filter(|(number, _)| !private.contains(number)).collect();
    (Skin { vertices: crossings(sampler, &brackets, smooth, fineness), triangles: draft.triangles }, seams)
}
