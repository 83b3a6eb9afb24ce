// The uniforms on a graphics card, where they cost nothing to read.

@group(0) @binding(0) var<uniform> u: Uniforms;

fn load_uniforms() {}
