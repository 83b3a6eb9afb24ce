//! End-to-end tests of the binary, one module for each command.

mod info;
mod slice;
