//! Puts patches together into closed shells, and leaves out those that enclose nothing.
//!
//! What is already closed is taken first, as the outsides of its cells, which sheds flaps and the
//! walls between touching bodies. What remains is capped, if it then makes a believable solid.

use glam::DVec3;

use super::Repairs;
use super::caps::Cap;
use super::cells::{Junctions, Side};
use super::edges::ends;
use super::groups::Groups;
use super::measures::Measures;
use super::patches::Patches;
use super::shells::Shells;
use super::surface::Surface;
use crate::polygon::{loops, uncancelled};
use crate::sets::Sets;

/// A surface is a solid with holes, not a bent sheet, if their caps are at most this share of it.
const MOST_CAP_AREA: f64 = 0.75;

struct Assembly<'a> {
    surface: &'a Surface,
    faces: Groups,
    borders: Vec<Vec<u32>>,
    /// Of each patch, about `centre`.
    measures: Vec<Measures>,
    centre: DVec3,
    junctions: Junctions,
    unused: Vec<bool>,
    /// Each shell's sides and caps.
    shells: Vec<(Vec<Side>, Vec<Cap>)>,
}

pub fn assemble(surface: Surface, patches: Patches, repairs: &mut Repairs) -> Shells {
    let centre = surface.mesh.bounds().centre().as_dvec3();
    let mut borders = vec![Vec::new(); patches.count];
    patches.borders.iter().for_each(|&half| borders[patches.of_face[half as usize / 3] as usize].push(half));
    let mut assembly = Assembly {
        surface: &surface,
        faces: Groups::new(&patches.of_face, patches.count),
        borders,
        measures: Measures::of_groups(&surface, &patches.of_face, patches.count, centre),
        centre,
        junctions: Junctions::new(&surface.mesh, &patches),
        unused: vec![true; patches.count],
        shells: Vec::new(),
    };
    repairs.shared_faces = assembly.take_closed();
    let left_over = assembly.unused.clone();
    for cell in assembly.junctions.cells(patches.count, false) {
        if cell.iter().any(|side| left_over[side.patch()]) {
            assembly.take_open(cell.into_iter().map(Side::other).collect());
        }
    }
    // Faces that cross near a junction, or a one-sided surface, can hide a solid from the cells.
    for patch in 0..patches.count {
        for back in [false, true] {
            if assembly.unused[patch] {
                assembly.take_open(vec![Side::new(patch, back)]);
            }
        }
    }

    let Assembly { faces, unused, shells, measures, .. } = assembly;
    let area: f64 = measures.iter().map(|patch| patch.area).sum();
    for patch in (0..patches.count).filter(|&patch| unused[patch]) {
        repairs.stray_faces += faces.of(patch).len();
        repairs.stray_share += measures[patch].area / area;
    }
    let mut result = Shells { count: shells.len(), ..Shells::default() };
    for (shell, (sides, caps)) in (0..).zip(shells) {
        for side in sides {
            for &face in faces.of(side.patch()) {
                result.surface.push(surface.mesh.triangles[face as usize], surface.votes[face as usize]);
                if side.is_back() {
                    result.surface.flip(result.surface.faces() - 1);
                }
            }
        }
        result.of_face.resize(result.surface.faces(), shell);
        result.caps.extend(caps.into_iter().map(|cap| (shell, cap)));
    }
    result.surface.mesh.vertices = surface.mesh.vertices;
    result
}

impl Assembly<'_> {
    fn total(&self, sides: &[Side], measure: impl Fn(&Measures) -> f64) -> f64 {
        sides.iter().map(|side| side.sign() * measure(&self.measures[side.patch()])).sum()
    }

    fn volume(&self, sides: &[Side]) -> f64 {
        self.total(sides, |patch| patch.volume)
    }

    fn area(&self, sides: &[Side]) -> f64 {
        sides.iter().map(|side| self.measures[side.patch()].area).sum()
    }

    /// Returns how many faces were left out for lying between two bodies.
    fn take_closed(&mut self) -> usize {
        let count = self.unused.len();
        let mut sets = Sets::new(count);
        for pair in self.junctions.iter().flat_map(|junction| junction.windows(2)) {
            sets.join(pair[0].patch() as u32, pair[1].patch() as u32);
        }
        let (cluster_of, clusters) = sets.label();
        let mut cells = vec![Vec::new(); clusters];
        for cell in self.junctions.cells(count, true) {
            cells[cluster_of[cell[0].patch()] as usize].push(cell);
        }
        let copies: Vec<Option<i8>> = self.faces.iter().map(|faces| self.unanimous_vote(faces)).collect();
        let mut balanced = vec![true; clusters];
        for junction in self.junctions.iter() {
            let flow = junction.iter().map(|side| Some(f64::from(copies[side.patch()]?) * side.sign()));
            balanced[cluster_of[junction[0].patch()] as usize] &= flow.sum::<Option<f64>>() == Some(0.0);
        }

        let (mut on_a_shell, mut buried) = (vec![false; count], 0);
        for ((members, cells), balanced) in Groups::new(&cluster_of, clusters).iter().zip(cells).zip(balanced)
        {
            cells.iter().flatten().for_each(|side| self.unused[side.patch()] = false);
            let mut shells = self.outsides(cells, &mut on_a_shell);
            if balanced && members.len() > 1 {
                // Bodies that pass through each other where they meet make nonsense of the cells.
                let as_filed = as_filed(members, &copies);
                let outside: f64 = shells.iter().map(|shell| self.volume(shell).max(0.0)).sum();
                if self.volume(&as_filed).abs() > 1.001 * outside {
                    members.iter().for_each(|&patch| self.unused[patch as usize] = false);
                    as_filed.iter().for_each(|side| on_a_shell[side.patch()] = true);
                    shells = vec![as_filed];
                }
            }
            let walls = members
                .iter()
                .map(|&patch| patch as usize)
                .filter(|&patch| !self.unused[patch] && !on_a_shell[patch]);
            buried += walls.map(|patch| self.faces.of(patch).len()).sum::<usize>();
            self.shells.extend(shells.into_iter().map(|shell| (shell, Vec::new())));
        }
        buried
    }

    fn unanimous_vote(&self, faces: &[u32]) -> Option<i8> {
        let vote = |face: &u32| self.surface.votes[*face as usize];
        faces.iter().map(vote).all(|it| it == vote(&faces[0])).then(|| vote(&faces[0]))
    }

    /// Of one cluster's cells: the space round it, and any that the file has as a cavity.
    fn outsides(&self, cells: Vec<Vec<Side>>, on_a_shell: &mut [bool]) -> Vec<Vec<Side>> {
        // Between coincident faces lies a cell of no volume and either sign.
        let least = 1e-3 * cells.iter().map(|cell| self.volume(cell)).fold(0.0, f64::max);
        let (mut shells, inner): (Vec<_>, Vec<_>) =
            cells.into_iter().partition(|cell| self.volume(cell) > least);
        shells.iter().flatten().for_each(|side| on_a_shell[side.patch()] = true);
        let outward =
            shells.iter().map(|shell| self.total(shell, |patch| patch.agreement)).sum::<f64>().signum();
        for cell in inner {
            let faces_inward = outward * self.total(&cell, |patch| patch.agreement) > 0.9 * self.area(&cell);
            if faces_inward
                && self.volume(&cell) < -least
                && cell.iter().all(|side| !on_a_shell[side.patch()])
            {
                cell.iter().for_each(|side| on_a_shell[side.patch()] = true);
                shells.push(cell);
            }
        }
        shells
    }

    /// Caps these sides and makes a shell of them, if they are the outside of a solid.
    fn take_open(&mut self, sides: Vec<Side>) {
        let faces: usize = sides.iter().map(|side| self.faces.of(side.patch()).len()).sum();
        if faces < 3 {
            return;
        }
        let mesh = &self.surface.mesh;
        // A cap runs against the edges that it closes.
        let rim_side = |side: &Side, half: u32| {
            let ([from, to], beyond) = (ends(mesh, half), mesh.area_vector(half as usize / 3));
            (if side.is_back() { [from, to] } else { [to, from] }, beyond.normalize_or_zero() * side.sign())
        };
        let rim = sides
            .iter()
            .flat_map(|side| self.borders[side.patch()].iter().map(move |&half| rim_side(side, half)));
        let caps: Vec<Cap> = loops(uncancelled(rim.collect(), |edge| (0, edge.0)), |edge| edge.0)
            .into_iter()
            .map(|rim| Cap::new(rim.into_iter().map(|([from, _], beyond)| (from, beyond)), &mesh.vertices))
            .collect();

        let mut added = Measures::NOTHING;
        caps.iter()
            .flat_map(|cap| &cap.triangles)
            .for_each(|&triangle| added.add(mesh, triangle, 0, self.centre));
        let (area, volume) = (self.area(&sides), self.volume(&sides) + added.volume);
        let cap_faces: usize = caps.iter().map(|cap| cap.triangles.len()).sum();
        let mostly_there = added.area < MOST_CAP_AREA * area && cap_faces < faces;
        // A relief is hardly larger than its base, but stands well clear of the plane of its rim.
        let warp = caps.iter().map(|cap| cap.warp).fold(0.0, f64::max);
        let stands_clear = volume > added.area * (3.0 * warp + 1e-3 * area.sqrt());
        if volume > 0.0 && (mostly_there || stands_clear) {
            sides.iter().for_each(|side| self.unused[side.patch()] = false);
            self.shells.push((sides, caps));
        }
    }
}

/// A cluster's patches as often as the file has them, and facing as it has them. If the whole cluster
/// is doubled, that is undone.
fn as_filed(patches: &[u32], copies: &[Option<i8>]) -> Vec<Side> {
    let copies = |patch: u32| copies[patch as usize].unwrap_or(0);
    let counts = || patches.iter().map(|&patch| copies(patch).unsigned_abs()).filter(|&count| count > 0);
    let repeats = counts().min().filter(|least| counts().all(|count| count % least == 0)).unwrap_or(1);
    let sides = |&patch: &u32| {
        std::iter::repeat_n(
            Side::new(patch as usize, copies(patch) < 0),
            usize::from(copies(patch).unsigned_abs() / repeats),
        )
    };
    patches.iter().flat_map(sides).collect()
}
