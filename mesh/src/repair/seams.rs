//! Closes cracks and T-junctions, by joining open edges that nearly coincide.
//!
//! No one tolerance suits every file: rounding leaves gaps of a nanometre, and a bad export leaves
//! gaps as wide as another model's walls. So the tolerance climbs a ladder, and each rung sees only
//! the edges that are still open.

use super::Repairs;
use super::bridges::bridge;
use super::cracks::{Corners, Weld};
use super::edges::{Edges, ends};
use super::rim::Rim;
use super::stitch::{finds_stops, stitch};
use super::surface::Surface;
use crate::Mesh;

/// Tolerances, as shares of the model's [`span`]. The first is mere rounding.
const RUNGS: [f32; 8] = [5e-7, 2e-6, 8e-6, 3e-5, 1.2e-4, 5e-4, 2e-3, 8e-3];
/// The last rung that is within the rounding of a text file.
const FINE_RUNG: usize = 4;

/// `grain` is the rounding error of a coordinate.
pub fn close(surface: &mut Surface, mut edges: Edges, grain: f32, repairs: &mut Repairs) -> Edges {
    let mut rim = Rim::new(&surface.mesh, edges.open());
    repairs.was_closed = is_closed(surface, &edges);
    if rim.halves.is_empty() {
        return edges;
    }
    let span = span(&surface.mesh);
    // The top rung could fuse a thin wall, so it is only for surfaces that lie in separate faces.
    let in_pieces = |rim: &Rim, surface: &Surface| 2 * rim.halves.len() > 3 * surface.faces();
    let rungs = &RUNGS[..RUNGS.len() - usize::from(!in_pieces(&rim, surface))];
    let corners = Corners::new(&surface.mesh, &rim, rungs[rungs.len() - 1] * span);
    let was_on_rim: Vec<bool> = rim.longest.iter().map(|&length| length > 0.0).collect();
    let mut earlier = rim.longest.clone();

    for (rung, share) in rungs.iter().enumerate() {
        // Before the wide rungs, which would close such a gap in some places only.
        if rung == FINE_RUNG + 1 && !in_pieces(&rim, surface) {
            repairs.gaps = bridge(surface, &edges);
            if repairs.gaps > 0 {
                edges = tidy(surface, repairs);
                rim = Rim::new(&surface.mesh, edges.open());
                earlier.clone_from(&rim.longest);
            }
        }
        let tolerance = if rung == 0 { share * span } else { (share * span).max(2.0 * grain) };
        // A vertex stays in play for one rung after its edges close: where four faces meet, two may
        // have found each other before the other two.
        let longest: Vec<f32> = rim.longest.iter().zip(&earlier).map(|(now, then)| now.max(*then)).collect();
        earlier.clone_from(&rim.longest);
        let Weld { taken, has_twin } = corners.weld(&mut surface.mesh, &rim, &longest, tolerance);
        if !taken.is_empty() {
            taken.iter().for_each(|&vertex| earlier[vertex as usize] = 0.0);
            edges = tidy(surface, repairs);
            rim = Rim::new(&surface.mesh, edges.open());
            if rung == 0 {
                repairs.was_closed = is_closed(surface, &edges);
            } else {
                repairs.cracked_corners += taken.len();
                repairs.crack_width = tolerance;
            }
        }
        // Among loose faces, something always lies near an edge by chance. They are also slow to
        // search, and a few T-junctions among them can wait for a later rung.
        if in_pieces(&rim, surface)
            && (rung > FINE_RUNG || !finds_stops(&surface.mesh, &rim, &corners.tree, tolerance))
        {
            continue;
        }
        // Stitching a vertex before it is welded would stitch its twins as well.
        let stitched = stitch(surface, &rim, &corners.tree, tolerance, |vertex| !has_twin[vertex as usize]);
        if stitched > 0 {
            repairs.t_junctions += stitched;
            edges = tidy(surface, repairs);
            rim = Rim::new(&surface.mesh, edges.open());
        }
    }

    // Where bodies touch, an edge of one may have closed against an edge of the other, leaving its
    // true neighbour, cut finer, beside them both.
    if repairs.t_junctions > 0 {
        let mesh = &surface.mesh;
        let is_seam = |&half: &u32| {
            edges.partner(half).is_none_or(|other| ends(mesh, other) == ends(mesh, half))
                || ends(mesh, half).iter().all(|&end| was_on_rim[end as usize])
        };
        let seams = Rim::new(mesh, edges.all().filter(is_seam).collect());
        let tree = seams.tree(mesh);
        if stitch(surface, &seams, &tree, repairs.crack_width.max(RUNGS[1] * span), |_| true) > 0 {
            edges = tidy(surface, repairs);
        }
    }
    edges
}

/// The model's diagonal, or less if its area is too small for that: a stray triangle far away, or the
/// space between the parts on a plate, must not make a wall pass for a crack.
fn span(mesh: &Mesh) -> f32 {
    let area: f64 = (0..mesh.triangles.len()).map(|face| mesh.area_vector(face).length() / 2.0).sum();
    mesh.bounds().size().length().min(2.0 * area.sqrt() as f32)
}

/// Drops collapsed and doubled faces, and finds the edges of the rest.
pub fn tidy(surface: &mut Surface, repairs: &mut Repairs) -> Edges {
    surface.drop_collapsed();
    let edges = Edges::new(&surface.mesh);
    super::without_doubles(surface, edges, repairs)
}

/// Whether, counting the file's doubles, an even number of faces meets at every edge.
fn is_closed(surface: &Surface, edges: &Edges) -> bool {
    let is_even = |half| edges.ring(half).fold(0, |odd, half| odd ^ surface.vote_at(half) & 1) == 0;
    edges.all().all(|half| !edges.is_open(half)) && edges.all().filter(|&half| edges.leads(half)).all(is_even)
}
