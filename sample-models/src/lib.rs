//! Generated models: the samples that ship in the program, and shapes for tests and benchmarks.
//!
//! Every mesh is closed, faces outwards, and is in millimetres with Z up.

mod creature;
mod figurine;
mod housing;
mod sample;
mod shapes;
mod stl;
mod surface;
mod tools;

pub use creature::creature;
pub use sample::Sample;
pub use shapes::{cone, cube, cuboid, cup, cylinder, revolve, sphere, torus, torus_knot, tube};
pub use stl::to_stl;
pub use tools::{merge, model, reversed, rotated, scaled, subdivided, transformed, translated};
