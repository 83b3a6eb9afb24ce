//! Refuses a part that is too large to mesh, and finds a tolerance and a cell size that would fit.
//!
//! Triangles go as the inverse of the tolerance, and of the square of the cell.

use trabec_infill::{Part, Solid};

use super::sizing::Sizing;
use super::{MOST_TRIANGLES, MeshError, TOLERANCE};

/// The most cubes that a grid may have: some minutes' work even where they are all empty.
const MOST_CUBES: f64 = 3e10;
/// And along one side, so that single precision tells its planes apart.
const MOST_PLANES: f32 = 1e5;
/// A suggestion aims this far under a limit, since the estimate is only that.
const HEADROOM: f64 = 1.3;

/// Whether a grid can be laid over the model at all.
pub fn has_grid(solid: &Solid, spacing: f32) -> bool {
    solid.model.bounds.size().max_element() < MOST_PLANES * spacing
}

/// `is_searched` if the whole of the grid is to be sampled.
pub fn check(
    solid: &Solid,
    part: &Part,
    tolerance: f32,
    triangles: u64,
    is_searched: bool,
) -> Result<(), MeshError> {
    let (sizing, own) = (Sizing::new(solid, part, tolerance), solid.model.mesh.triangles.len() as f64);
    // Each is over one by the factor that the tolerance would have to grow.
    let too_fine = |sizing: &Sizing| {
        let cubes = (solid.model.bounds.size() / sizing.fineness.spacing).as_dvec3();
        let excess =
            (cubes.element_product() / MOST_CUBES).cbrt().max(cubes.max_element() / f64::from(MOST_PLANES));
        if is_searched { excess * excess } else { 0.0 }
    };
    let too_many = (triangles as f64 - own) / (MOST_TRIANGLES as f64 - own).max(1.0);
    if triangles <= MOST_TRIANGLES && too_fine(&sizing) <= 1.0 {
        return Ok(());
    }
    let looser = rounded_up(f64::from(tolerance) * too_many.max(too_fine(&sizing)).max(1.0) * HEADROOM);
    let fits = looser <= sizing.loosest.min(TOLERANCE.max as f32)
        && too_fine(&Sizing::new(solid, part, looser)) <= 1.0;
    let growth = (too_many * HEADROOM).sqrt().max(too_fine(&sizing) * HEADROOM);
    let cell = solid.infill.measures().map(|lattice| rounded_up(f64::from(lattice.cell) * growth));
    let helps = own < MOST_TRIANGLES as f64;
    let (tolerance, cell) =
        ((helps && fits).then_some(looser), cell.filter(|&cell| helps && Part::CELL.check(cell).is_ok()));
    Err(match triangles > MOST_TRIANGLES {
        true => MeshError::TooLarge { triangles, tolerance, cell },
        false => MeshError::TooFine { tolerance, cell },
    })
}

/// To two significant figures.
fn rounded_up(value: f64) -> f32 {
    let unit = 10_f64.powf(value.log10().floor() - 1.0);
    ((value / unit).ceil() * unit) as f32
}
