//! From layers to the disk.

mod staging;

pub(crate) use staging::replace_file;
