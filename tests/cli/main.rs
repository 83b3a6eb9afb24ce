//! End-to-end tests of the binary, one module for each command.

mod check;
mod desk;
mod info;
mod labels;
mod render;
mod slice;
