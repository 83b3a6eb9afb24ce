//! Why settings do not make a part.

use trabec_mesh::Cancelled;

use crate::{Amount, OutOfRange};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PartError {
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("the {lattice} lattice falls into pieces at {asked}; the nearest that works is {nearest}")]
    FallsApart { lattice: String, asked: Amount, nearest: Amount },
    #[error(
        "the {lattice} lattice closes into bubbles that cannot drain at {asked}; the nearest that works is {nearest}"
    )]
    ClosesUp { lattice: String, asked: Amount, nearest: Amount },
    #[error("a hollow part without a wall has nothing left to print; give it a wall, or choose a lattice")]
    HollowWithoutWall,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl PartError {
    /// The amount to offer in place of a refused one.
    pub fn nearest_amount(&self) -> Option<Amount> {
        match self {
            Self::FallsApart { nearest, .. } | Self::ClosesUp { nearest, .. } => Some(*nearest),
            _ => None,
        }
    }
}
