//! End-to-end tests of the binary, one module for each command or topic.

mod batch;
mod check;
mod desk;
mod format;
mod info;
mod install;
mod labels;
mod manual;
mod mesh;
mod presets;
mod printers;
mod projects;
mod render;
mod slice;
