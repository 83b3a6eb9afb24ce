//! The window and the command line. Both are thin: the geometry is in the other crates.

pub mod cli;
mod figures;
pub mod project;
pub mod window;
