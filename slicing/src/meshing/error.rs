//! Why a part was not meshed, and what would help.

use trabec_infill::OutOfRange;
use trabec_mesh::Cancelled;

use super::MOST_TRIANGLES;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum MeshError {
    #[error(transparent)]
    Tolerance(#[from] OutOfRange),
    /// With a tolerance and a cell size that would each fit, where there is one.
    #[error(
        "the mesh would have about {} million triangles, and the limit is {} million. {}",
        triangles / 1_000_000, MOST_TRIANGLES / 1_000_000, remedy(*tolerance, *cell)
    )]
    TooLarge { triangles: u64, tolerance: Option<f32>, cell: Option<f32> },
    /// The grid that would find its thinnest features is too large to search.
    #[error("the part is too large for its finest details to be meshed. {}", remedy(*tolerance, *cell))]
    TooFine { tolerance: Option<f32>, cell: Option<f32> },
    #[error(
        "the model's surfaces cross each other too finely to be joined. Turn or scale it slightly, or unite its bodies in a modelling program"
    )]
    Tangled,
    #[error("nothing of the part is solid, so there is no mesh. Give it a wall, or smaller cells")]
    Empty,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

fn remedy(tolerance: Option<f32>, cell: Option<f32>) -> String {
    match (tolerance, cell) {
        (Some(tolerance), Some(cell)) => {
            format!("A tolerance of {tolerance} mm would fit, and so would cells of {cell} mm")
        }
        (Some(tolerance), None) => format!("A tolerance of {tolerance} mm would fit"),
        (None, Some(cell)) => format!("Cells of {cell} mm would fit"),
        (None, None) => "Scale the model down, or give it a thicker wall".into(),
    }
}
