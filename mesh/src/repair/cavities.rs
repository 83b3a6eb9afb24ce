//! Cavities that winding numbers alone would get wrong.
//!
//! A cavity takes one from the winding number, and only zero is empty. That would leave a partition where it
//! runs through the overlap of two bodies, and a lump where it overlaps another cavity. Both are carved away.

use std::collections::BTreeMap;
use std::iter::successors;

use super::carve::carve;
use super::nesting::Nesting;
use super::notes::Repairs;
use crate::Mesh;

/// Each costs a pass over the shells that it meets. Any more than this stay plain reversed shells.
const MOST_CARVED: usize = 1024;

pub struct Carving {
    /// Each cavity, with the shells that it is to be taken out of.
    cuts: Vec<(usize, Vec<usize>)>,
    /// The cavities whose faces will be wholly replaced by those of the cuts.
    spent: Vec<usize>,
    /// The faces of every shell named above.
    faces: BTreeMap<usize, Vec<u32>>,
    /// How many cavities are past the limit.
    spared: usize,
}

impl Carving {
    /// `spanning` are the cavities that run through several bodies. All cavities are negative in `signs`.
    pub fn plan(nesting: &Nesting, parents: &[Option<usize>], signs: &[f64], spanning: &[usize]) -> Self {
        let mut is_plain: Vec<bool> = signs.iter().map(|&sign| sign < 0.0).collect();
        spanning.iter().for_each(|&shell| is_plain[shell] = false);
        let mut within: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (shell, parent) in parents.iter().enumerate().filter(|&(shell, _)| is_plain[shell]) {
            parent.iter().for_each(|&parent| within.entry(parent).or_default().push(shell));
        }
        let meet = |a: usize, b: usize| nesting.shells[a].bounds.overlaps(nesting.shells[b].bounds);
        let spent = spanning[..spanning.len().min(MOST_CARVED)].to_vec();

        let (mut cuts, mut spared) = (Vec::<(usize, Vec<usize>)>::new(), spanning.len() - spent.len());
        for mut siblings in within.into_values().filter(|siblings| siblings.len() > 1) {
            let (overlapping, room) =
                (nesting.overlapping(&siblings), MOST_CARVED - spent.len() - cuts.len());
            spared += overlapping.len().saturating_sub(room);
            for cavity in overlapping.into_iter().take(room) {
                siblings.retain(|&other| other != cavity);
                cuts.push((cavity, siblings.iter().copied().filter(|&other| meet(cavity, other)).collect()));
            }
        }
        for &cavity in &spent {
            let is_island = |shell| successors(Some(shell), |&shell| parents[shell]).any(|it| it == cavity);
            let is_cut = |&shell: &usize| {
                (signs[shell] > 0.0 || is_plain[shell]) && meet(cavity, shell) && !is_island(shell)
            };
            cuts.push((cavity, (0..signs.len()).filter(is_cut).collect()));
        }
        let mut faces = BTreeMap::new();
        for &shell in cuts.iter().flat_map(|(cavity, shells)| shells.iter().chain([cavity])) {
            faces.entry(shell).or_insert_with(|| nesting.faces_of(shell).to_vec());
        }
        Self { cuts, spent, faces, spared }
    }

    /// The new faces of each shell that changes. Every shell must by now face the right way.
    pub fn apply(self, mesh: &mut Mesh, repairs: &mut Repairs) -> BTreeMap<usize, Vec<[u32; 3]>> {
        let Mesh { vertices, triangles } = mesh;
        let original = |shell| self.faces[&shell].iter().map(|&face| triangles[face as usize]).collect();
        let mut changed: BTreeMap<_, Vec<_>> = self.spent.iter().map(|&shell| (shell, Vec::new())).collect();
        repairs.uncarved_cavities = self.spared;
        for (cavity, shells) in self.cuts {
            let (cutter, mut is_whole): (Vec<_>, _) = (original(cavity), true);
            for shell in shells {
                let faces = changed.entry(shell).or_insert_with(|| original(shell));
                match carve(vertices, faces, &cutter) {
                    Some(carved) => *faces = carved,
                    None => is_whole = false,
                }
            }
            repairs.spanning_cavities += usize::from(is_whole && self.spent.contains(&cavity));
            repairs.uncarved_cavities += usize::from(!is_whole);
        }
        changed
    }
}
