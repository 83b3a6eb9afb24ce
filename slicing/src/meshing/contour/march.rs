//! The surface in one block: by marching cubes where the field is smooth, and by tetrahedra along its folds.

use std::ops::Range;

use glam::{UVec3, Vec3};
use rustc_hash::FxHashMap;
use trabec_mesh::places;

use super::cubes::{Edge, Side, TRIANGLES, offset};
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
    let (cubes, is_wanted) = (nodes.cubes(), |number: u32| is_wanted(nodes.node(number).position));
    let mut suspects = nodes.suspects(fineness.spacing);
    suspects.retain(|edge| is_wanted(edge[0]));
    let mut tetrahedra = Tetrahedra::new(sampler, &nodes, &suspects, fineness.least());
    let mut is_folded = vec![false; nodes.count() as usize];
    for &[low, high] in suspects.iter().filter(|&&edge| tetrahedra.is_cut(edge)) {
        let span = nodes.place(high) - nodes.place(low);
        let holders = (0..8).filter(|&corner| offset(corner).dot(span) == 0);
        holders.for_each(|corner| is_folded[(low - nodes.step(corner)) as usize] = true);
    }

    let steps: [u32; 8] = std::array::from_fn(|corner| nodes.step(corner as u8));
    let (marks, table): (Vec<u8>, _) =
        (nodes.values().iter().map(|&value| u8::from(value < 0.0)).collect(), &*TRIANGLES);
    let pattern =
        |cube: u32| (0..8).fold(0, |bits, corner| bits | marks[(cube + steps[corner]) as usize] << corner);
    let in_cube = |cube: u32, edge: Edge| edge.map(|corner| cube + steps[usize::from(corner)]);
    let (mut draft, mut folded) = (Draft::default(), Vec::new());
    places(cubes).map(|place| nodes.number(place)).for_each(|cube| {
        let (pattern, has_fold) = (pattern(cube), is_folded[cube as usize]);
        if (has_fold || pattern != 0 && pattern != u8::MAX) && is_wanted(cube) {
            match table[usize::from(pattern)].as_ref().filter(|_| !has_fold) {
                Some(triangles) => {
                    triangles.iter().for_each(|edges| draft.add(edges.map(|edge| in_cube(cube, edge))))
                }
                None => folded.push(cube),
            }
        }
    });
    let smooth = draft.edges.len();
    for corners in tetrahedra.of_cubes(sampler, &folded) {
        tetrahedra.march(corners, |edges| draft.add(edges));
    }

    // Tetrahedra put a vertex on the diagonal of a plain side, where a whole cube next door has none.
    let mut private = Vec::new();
    for (&cube, side) in folded.iter().flat_map(|cube| Side::all().map(move |side| (cube, side))) {
        let [low, high] = side.diagonal();
        let (solid, step, diagonal) = (pattern(cube), steps[1 << side.axis], in_cube(cube, [low, high]));
        let mut edges = (0..4).map(|index| in_cube(cube, side.edge(index))).chain([diagonal]);
        if (solid >> low ^ solid >> high) & 1 == 1
            && folded.binary_search(&if side.is_high { cube + step } else { cube - step }).is_err()
            && !edges.any(|edge| tetrahedra.is_cut(edge))
        {
            side.segments(solid)
                .for_each(|[from, to]| draft.add([in_cube(cube, from), in_cube(cube, to), diagonal]));
            private.push(draft.numbers[&diagonal]);
        }
    }
    private.sort_unstable();

    let brackets: Vec<_> = draft.edges.iter().map(|&edge| tetrahedra.ends(edge)).collect();
    let seams =
        (0..).zip(&draft.edges).filter_map(|(number, &edge)| Some((number, tetrahedra.shared(edge)?)));
    let seams = seams.filter(|(number, _)| private.binary_search(number).is_err()).collect();
    (Skin { vertices: crossings(sampler, &brackets, smooth, fineness), triangles: draft.triangles }, seams)
}
