// Projects each vertex once, so that all triangles round it agree to the bit on where it is.

@group(0) @binding(1) var vertices: texture_2d<f32>;
@group(0) @binding(2) var projected: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    load_uniforms();
    let vertex = item_of(thread, groups);
    if vertex >= u.band.vertices { return; }
    let point = to_eye_space(u.eye, textureLoad(vertices, place_of(vertex), 0).xyz);
    // A vertex behind the near plane stays in eye space, for clipping, and is known by its z ≤ 0.
    let behind = vec3f(point.xy, point.z - u.eye.near);
    let seen = select(to_screen(u.eye, point), behind, behind.z <= 0.0);
    textureStore(projected, place_of(vertex), vec4f(seen, 0.0));
}
