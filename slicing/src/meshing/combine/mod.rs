//! Cuts the model, the lattice, the plugs and the holes by each other, and keeps the faces of the part.
//!
//! Every face is split where others cross it. The winding numbers in front of each piece then say
//! whether the part is solid on just one side of it. Bodies may overlap each other and themselves.

mod crossing;
mod cuts;
mod exact;
mod feathers;
mod plane;
mod search;
mod shards;
mod tree;
mod winding;

use std::ops::Range;

use glam::{IVec4, Vec3};
use trabec_mesh::{Cancelled, FillRule, Mesh, Progress};

use self::cuts::Cuts;
use self::exact::Exact;
use self::shards::Shards;
use self::tree::Tree;
use self::winding::Windings;
use super::MeshError;

/// Each attempt has a jitter of its own, under which a tie is very unlikely.
const ATTEMPTS: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Solid behind it, within the model. It may be open away from the others, and is not cut by itself.
    Lattice,
    Model,
    /// Solid within the model, whatever the lattice.
    Filler,
    Cutter,
}

impl Role {
    /// What passing through a face from its front adds to the four winding numbers.
    fn step(self) -> IVec4 {
        IVec4::AXES[self as usize]
    }
}

/// Two things lay too nearly together to tell apart, which another jitter will cure.
struct Tie;

enum Setback {
    Tie,
    Cancelled,
}

impl From<Tie> for Setback {
    fn from(Tie: Tie) -> Self {
        Self::Tie
    }
}

impl From<Cancelled> for Setback {
    fn from(Cancelled: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// The model, the fillers and the cutters, in one list. Each edge has two faces.
pub struct Bodies {
    mesh: Mesh,
    /// Where each role's vertices end, and where its triangles do.
    ends: [[u32; 2]; 3],
    tree: Tree,
    /// Bodies grow by between this and twice this while they are cut, so that those which touch unite.
    growth: f32,
}

impl Bodies {
    pub fn new(surfaces: [Mesh; 3], growth: f32, progress: &Progress) -> Result<Self, Cancelled> {
        let mut mesh = Mesh::default();
        let ends = surfaces.map(|surface| {
            mesh.append(surface);
            [mesh.vertices.len() as u32, mesh.triangles.len() as u32]
        });
        Ok(Self { tree: Tree::new(&mesh, 3.0 * growth, progress)?, mesh, ends, growth })
    }

    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }
}

/// The lattice and then the [`Bodies`], in one list. The tree numbers faces from the bodies' first.
pub struct Scene {
    mesh: Mesh,
    ends: [[u32; 2]; 4],
    tree: Tree,
    growth: f32,
    fill: FillRule,
}

/// Closed, though an edge may have more than two faces where the part only touches itself.
pub struct Combined {
    pub mesh: Mesh,
    /// Marks at least one end of every such edge, and all that is not of the model or the lattice.
    pub suspects: Vec<bool>,
    pub model_vertices: Range<u32>,
}

impl Scene {
    pub fn new(mut lattice: Mesh, bodies: Bodies, fill: FillRule) -> Self {
        let Bodies { mesh, ends: [model, fillers, cutters], tree, growth } = bodies;
        let [vertices, faces] = [lattice.vertices.len() as u32, lattice.triangles.len() as u32];
        let ends = [[0; 2], model, fillers, cutters].map(|ends| [vertices + ends[0], faces + ends[1]]);
        lattice.append(mesh);
        Self { mesh: lattice, ends, tree, growth, fill }
    }

    fn role(&self, face: u32) -> Role {
        let passed = self.ends.iter().take_while(|ends| ends[1] <= face).count();
        [Role::Lattice, Role::Model, Role::Filler, Role::Cutter][passed]
    }

    /// The vertices and the faces of all but the lattice.
    fn bodies(&self) -> [Range<u32>; 2] {
        [0, 1].map(|kind| self.ends[0][kind]..self.ends[3][kind])
    }

    fn model_vertices(&self) -> Range<u32> {
        self.ends[0][0]..self.ends[1][0]
    }

    fn triangle(&self, face: u32) -> [u32; 3] {
        self.mesh.triangles[face as usize]
    }

    /// `field` gives the lattice's values, which place the bodies that it does not cross.
    pub fn combine(
        self,
        field: impl Fn(&[Vec3]) -> Vec<f32>,
        progress: &Progress,
    ) -> Result<Combined, MeshError> {
        for seed in 0..ATTEMPTS {
            let exact = Exact::new(&self, seed);
            let attempt = || -> Result<_, Setback> {
                let cuts = Cuts::new(&self, search::segments(&exact, progress)?);
                let shards = Shards::new(&self, &cuts, progress)?;
                let windings = Windings::new(&exact, &shards, &field)?;
                Ok((cuts, shards, windings))
            };
            match attempt() {
                Ok((cuts, shards, windings)) => return Ok(self.kept(cuts, &shards, &windings)),
                Err(Setback::Cancelled) => return Err(Cancelled.into()),
                Err(Setback::Tie) => {}
            }
        }
        Err(MeshError::Tangled)
    }

    /// It counts the lattice as often as it winds, so that the result is closed even if that crosses itself.
    fn solidity(&self, winding: IVec4) -> i32 {
        let [lattice, model, filler, cutter] = winding.to_array();
        i32::from(self.fill.is_inside(model) && cutter <= 0) * if filler > 0 { 1 } else { lattice }
    }

    fn kept(mut self, cuts: Cuts, shards: &Shards, windings: &Windings) -> Combined {
        let mut suspects = shards.pinched.clone();
        suspects[self.ends[1][0] as usize..].fill(true);
        suspects.resize(self.mesh.vertices.len() + cuts.points.len(), true);
        // Where the lattice crosses itself, two of its faces may each join a junction to a corner that they share.
        cuts.junction_faces()
            .flat_map(|face| self.triangle(face))
            .for_each(|corner| suspects[corner as usize] = true);
        let (mut triangles, mut others) = (std::mem::take(&mut self.mesh.triangles), Vec::new());
        let mut is_kept_once = |face: u32, [a, b, c]: [u32; 3], front: IVec4| {
            let copies = self.solidity(front + self.role(face).step()) - self.solidity(front);
            if copies != 0 && copies != 1 {
                [a, b, c].into_iter().for_each(|corner| suspects[corner as usize] = true);
                others.extend((0..copies.abs()).map(|_| if copies > 0 { [a, b, c] } else { [a, c, b] }));
            }
            copies == 1
        };
        let mut faces = 0..;
        triangles.retain(|&triangle| {
            let face = faces.next().expect("the range has no end");
            !shards.is_cut[face as usize] && is_kept_once(face, triangle, windings.at_vertex(triangle[0]))
        });
        for shard in &shards.all {
            if is_kept_once(shard.face, shard.corners, windings.in_region(shard.region)) {
                triangles.push(shard.corners);
            }
        }
        triangles.extend(others);
        let model_vertices = self.model_vertices();
        self.mesh.vertices.extend(cuts.points);
        Combined { mesh: Mesh { vertices: self.mesh.vertices, triangles }, suspects, model_vertices }
    }
}
