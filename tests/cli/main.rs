//! End-to-end tests of the binary, one module for each command or topic.

mod batch;
mod check;
mod desk;
mod format;
mod info;
mod labels;
mod manual;
mod mesh;
mod presets;
mod projects;
mod render;
mod slice;
