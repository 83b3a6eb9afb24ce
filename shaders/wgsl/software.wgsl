// The uniforms on a software rasteriser. Lavapipe compiles a shader afresh for each new value in a
// uniform buffer, and reads a storage buffer quickly only before the first branch.

@group(0) @binding(0) var<storage> given: Uniforms;

var<private> u: Uniforms;

fn load_uniforms() {
    u = given;
}
