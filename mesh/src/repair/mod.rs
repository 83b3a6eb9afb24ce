//! Any triangles in, a closed and oriented mesh out.
//!
//! Closed means that every directed edge is matched by its reverse, so the crossings along any ray
//! balance and the slicer and the preview see the same solid. The steps, in order:
//!
//! 1. `surface` drops collapsed and doubled faces.
//! 2. `seams` closes cracks, T-junctions and gaps, and `fringes` clears what would mislead the rest.
//! 3. `patches` makes neighbouring faces agree in direction, except across the `folds` where two rims meet.
//! 4. `assemble` joins patches into shells, caps their holes and drops flaps.
//! 5. `shells` tells bodies from cavities, and turns each the right way out. `cavities` carves those
//!    that overlap each other or span several bodies.
//!
//! A sound mesh needs only the third and the last, which change nothing unless it has such a cavity.

mod assemble;
mod boxes;
mod bridges;
mod caps;
mod carve;
mod cavities;
mod cells;
mod cracks;
mod drape;
mod edges;
mod folds;
mod fringes;
mod groups;
mod measures;
mod nesting;
mod notes;
mod patches;
mod probes;
mod rim;
mod seams;
mod shells;
mod stitch;
mod surface;

use edges::Edges;
pub use notes::Repairs;
use patches::Patches;
use shells::Shells;
use surface::Surface;

use crate::Mesh;

/// A mesh that encloses nothing keeps its vertices, and so its size, and loses its triangles.
pub fn repair(mesh: Mesh) -> (Mesh, Repairs) {
    let grain = mesh.bounds().grain();
    let mut surface = Surface::new(mesh);
    let mut repairs =
        Repairs { was_closed: true, collapsed_faces: surface.drop_collapsed(), ..Repairs::default() };

    let mut edges = Edges::new(&surface.mesh);
    let sound = edges.is_manifold();
    if !sound {
        edges = without_doubles(&mut surface, edges, &mut repairs);
        edges = seams::close(&mut surface, edges, grain, &mut repairs);
        edges = fringes::plug_shared(&mut surface, edges, &mut repairs);
        edges = fringes::trim(&mut surface, edges, &mut repairs);
        edges = fringes::plug(&mut surface, edges, &mut repairs);
    }
    let double_rims = if sound { Default::default() } else { folds::along_rims(&surface, &edges) };
    let patches = Patches::orient(&mut surface, edges, double_rims);
    let shells = if patches.borders.is_empty() {
        Shells { surface, of_face: patches.of_face, count: patches.count, caps: Vec::new() }
    } else {
        assemble::assemble(surface, patches, &mut repairs)
    };
    let faces = shells.surface.faces();
    let surface = shells.finish(grain, &mut repairs);

    let all_used =
        sound && repairs.collapsed_faces == 0 && repairs.stray_faces == 0 && surface.faces() == faces;
    (if all_used || surface.faces() == 0 { surface.mesh } else { surface.into_compact_mesh() }, repairs)
}

fn without_doubles(surface: &mut Surface, edges: Edges, repairs: &mut Repairs) -> Edges {
    let doubles = surface.merge_doubles(&edges);
    repairs.doubled_faces += doubles;
    if doubles == 0 { edges } else { Edges::new(&surface.mesh) }
}
