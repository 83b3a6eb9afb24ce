//! End-to-end tests of the binary, one module for each command.

mod check;
mod desk;
mod info;
mod render;
mod slice;
