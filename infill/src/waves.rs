//! An infill's formula cut in two at its pattern, so that the pattern can be sampled and interpolated.

use crate::formula::{Expr, Graph};

/// A pattern that is a sum of waves, as it lies in the model.
#[derive(Clone, Debug)]
pub struct Waves {
    /// Of x, y and z: the pattern's f, and then a number that changes wherever the cell map has a crease.
    pub pattern: Graph,
    /// The whole infill, of x, y, z, depth and f.
    pub rest: Graph,
    /// In millimetres. No wave is shorter than this where it shapes the part.
    pub shortest: f32,
}

/// What a lattice knows of its [`Waves`].
pub(crate) struct PatternWaves {
    pub value: Expr,
    pub piece: Expr,
    pub shortest: f32,
}

impl PatternWaves {
    pub fn within(self, infill: &Expr) -> Waves {
        let rest = Graph::replacing(infill, &self.value, &Expr::input(4));
        Waves { pattern: Graph::new(&[self.value, self.piece]), rest, shortest: self.shortest }
    }
}
