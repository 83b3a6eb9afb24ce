//! Formulas as data, so that one definition gives the shader, the vector code and the bounds.
//!
//! An [`Expr`] is written with ordinary operators. A [`Graph`] flattens it, and every other form
//! is a fold over that graph: WGSL, an [`Interval`] round its value, or a [`Tape`] for the CPU.

mod expr;
mod graph;
mod grid;
mod interval;
mod machine;
mod op;
mod row;
mod spectrum;
mod tape;
mod vector;
mod wgsl;

pub use expr::{Expr, Point};
pub use graph::Graph;
pub use grid::GridTapes;
pub use interval::Interval;
pub use machine::Registers;
pub use row::{Lanes, Row, Values};
pub use tape::Tape;
