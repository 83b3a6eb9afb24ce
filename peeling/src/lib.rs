//! The preview: depth peeling and raymarching on wgpu.
