//! The four winding numbers in front of every part of every face.
//!
//! They are the same throughout a patch that no cut divides, and change by one across a cut. So one
//! ray for each shell settles all of it.

use glam::{DVec2, DVec3, IVec4, Vec3};
use rustc_hash::FxHashMap;
use trabec_mesh::Sets;

use super::exact::Exact;
use super::shards::Shards;
use super::{Role, Tie};
use crate::meshing::links::NONE;
use crate::meshing::probing::for_faces_above;

pub struct Windings {
    /// For each vertex of the scene, and then for each region.
    patches: Vec<u32>,
    vertices: u32,
    by_patch: Vec<IVec4>,
}

/// The place on a shell from which its ray starts.
#[derive(Clone, Copy, Default)]
struct Start {
    /// Its shard's area as seen from above.
    room: f64,
    face: u32,
    weights: DVec2,
    patch: u32,
}

impl Windings {
    pub fn new(exact: &Exact, shards: &Shards, field: impl Fn(&[Vec3]) -> Vec<f32>) -> Result<Self, Tie> {
        let (patches, count) = patches(exact, shards);
        let vertices = shards.pinched.len() as u32;
        let mut windings = Self { patches, vertices, by_patch: vec![IVec4::ZERO; count] };
        let (shell_of, shells) = windings.relate(shards)?;
        let mut shifts = windings.by_rays(exact, shards, &shell_of, shells);
        for (shift, lattice) in
            shifts.iter_mut().zip(windings.in_lattice(exact, shards, &shell_of, shells, field))
        {
            shift[Role::Lattice as usize] = lattice;
        }
        windings
            .by_patch
            .iter_mut()
            .zip(shell_of)
            .for_each(|(winding, shell)| *winding += shifts[shell as usize]);
        Ok(windings)
    }

    #[inline]
    pub fn at_vertex(&self, vertex: u32) -> IVec4 {
        self.by_patch[self.patches[vertex as usize] as usize]
    }

    pub fn in_region(&self, region: u32) -> IVec4 {
        self.by_patch[self.patch_of(region) as usize]
    }

    fn patch_of(&self, region: u32) -> u32 {
        self.patches[(self.vertices + region) as usize]
    }

    /// Sets the windings of each patch less those of its shell's first. Returns each one's shell, and their number.
    fn relate(&mut self, shards: &Shards) -> Result<(Vec<u32>, usize), Tie> {
        let mut steps = Vec::with_capacity(2 * shards.borders.len());
        for &(behind, front, role) in &shards.borders {
            let (behind, front) = (self.patch_of(behind), self.patch_of(front));
            steps.extend([(front, behind, role as u8, 1), (behind, front, role as u8, -1_i8)]);
        }
        steps.sort_unstable();
        steps.dedup();
        let (mut shell_of, mut shells) = (vec![NONE; self.by_patch.len()], 0);
        for first in 0..shell_of.len() as u32 {
            if shell_of[first as usize] != NONE {
                continue;
            }
            let mut front = vec![(first, IVec4::ZERO)];
            while let Some((patch, winding)) = front.pop() {
                if shell_of[patch as usize] == NONE {
                    (shell_of[patch as usize], self.by_patch[patch as usize]) = (shells, winding);
                    let own = steps[steps.partition_point(|step| step.0 < patch)..]
                        .iter()
                        .take_while(|step| step.0 == patch);
                    front.extend(own.map(|&(_, to, role, by)| {
                        (to, winding + IVec4::AXES[usize::from(role)] * i32::from(by))
                    }));
                } else if self.by_patch[patch as usize] != winding {
                    return Err(Tie);
                }
            }
            shells += 1;
        }
        Ok((shell_of, shells as usize))
    }

    /// What to add to each shell's windings round the bodies.
    fn by_rays(&self, exact: &Exact, shards: &Shards, shell_of: &[u32], shells: usize) -> Vec<IVec4> {
        let corners = |face: u32| exact.corners(face).map(|corner| corner.as_dvec3());
        let rise = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).z;
        let mut starts = vec![Start::default(); shells];
        let mut offer = |face: u32, weights: DVec2, share: f64, patch: u32| {
            let best = &mut starts[shell_of[patch as usize] as usize];
            // Rays do not meet the lattice, so any whole face of it will do.
            let is_enough = share == 1.0 && exact.scene.role(face) == Role::Lattice;
            if best.room < f64::MAX {
                let room = if is_enough { f64::MAX } else { share * rise(corners(face)).abs() };
                if room > best.room {
                    *best = Start { room, face, weights, patch };
                }
            }
        };
        for ((triangle, _), face) in
            exact.scene.mesh.triangles.iter().zip(&shards.is_cut).zip(0..).filter(|((_, cut), _)| !**cut)
        {
            offer(face, DVec2::new(0.31, 0.37), 1.0, self.patches[triangle[0] as usize]);
        }
        for (sample, region) in shards.samples.iter().zip(0..) {
            offer(sample.face, sample.weights, sample.share, self.patch_of(region));
        }

        let place = |start: &Start| {
            let [a, b, c] = corners(start.face);
            a + (b - a) * start.weights.x + (c - a) * start.weights.y
        };
        let real: Vec<usize> = (0..shells).filter(|&shell| starts[shell].room > 0.0).collect();
        let mut shifts = vec![IVec4::ZERO; shells];
        for &shell in &real {
            let Start { face, patch, .. } = starts[shell];
            // From in front of a face that looks down, the ray passes through that face too.
            let own = exact.scene.role(face).step() * i32::from(rise(corners(face)) < 0.0);
            shifts[shell] = -own - self.by_patch[patch as usize];
        }
        let points: Vec<_> = real.iter().map(|&shell| place(&starts[shell])).collect();
        let [_, bodies] = exact.scene.bodies();
        for_faces_above(&points, bodies, corners, |point, face, sign| {
            if face != starts[real[point]].face {
                shifts[real[point]] += exact.scene.role(face).step() * sign;
            }
        });
        shifts
    }

    /// What to add to each shell's winding round the lattice, which is open and so takes no rays.
    fn in_lattice(
        &self,
        exact: &Exact,
        shards: &Shards,
        shell_of: &[u32],
        shells: usize,
        field: impl Fn(&[Vec3]) -> Vec<f32>,
    ) -> Vec<i32> {
        // Where the lattice cuts a shell, it is empty in front, unless it crosses itself just there.
        let mut votes = FxHashMap::<(u32, i32), u32>::default();
        for &(_, front, _) in shards.borders.iter().filter(|border| border.2 == Role::Lattice) {
            let shell = shell_of[self.patch_of(front) as usize];
            *votes.entry((shell, -self.in_region(front)[Role::Lattice as usize])).or_default() += 1;
        }
        // A shell that it does not cut is judged by its vertex that is farthest from it.
        let [vertices, _] = exact.scene.bodies();
        let values = field(&exact.scene.mesh.vertices[vertices.start as usize..]);
        let by_field = vertices.zip(values).map(|(vertex, value)| {
            (
                shell_of[self.patches[vertex as usize] as usize],
                (0, value.abs().to_bits(), i32::from(value < 0.0)),
            )
        });
        let mut best = vec![(0, 0, 0); shells];
        for (shell, claim) in
            by_field.chain(votes.into_iter().map(|((shell, shift), count)| (shell, (count, 0, shift))))
        {
            best[shell as usize] = best[shell as usize].max(claim);
        }
        best.into_iter().map(|(_, _, shift)| shift).collect()
    }
}

/// The patch of each vertex and then of each region, and how many patches there are.
fn patches(exact: &Exact, shards: &Shards) -> (Vec<u32>, usize) {
    let vertices = shards.pinched.len() as u32;
    let mut sets = Sets::new(shards.pinched.len() + shards.samples.len());
    for (&[a, b, c], _) in exact.scene.mesh.triangles.iter().zip(&shards.is_cut).filter(|(_, cut)| !**cut) {
        sets.join(a, b);
        sets.join(a, c);
    }
    let mut waiting = FxHashMap::default();
    for &(edge, region) in &shards.edges {
        let mut ends =
            edge.into_iter().filter(|&end| shards.pinched.get(end as usize) == Some(&false)).peekable();
        if ends.peek().is_none() {
            sets.join(*waiting.entry(edge).or_insert(vertices + region), vertices + region);
        }
        ends.for_each(|end| sets.join(end, vertices + region));
    }
    sets.label()
}
