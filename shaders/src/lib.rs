//! The preview's WGSL, composed round a part's formula.
