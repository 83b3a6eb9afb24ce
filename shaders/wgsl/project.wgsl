// Projects each vertex once, so that all triangles round it agree to the bit on where it is.

@group(0) @binding(1) var<storage> vertices: array<f32>;
@group(0) @binding(2) var<storage, read_write> projected: array<vec3f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let vertex = item_of(thread, groups);
    if vertex >= arrayLength(&projected) { return; }
    let first = 3u * vertex;
    let point = to_eye_space(u.eye, vec3f(vertices[first], vertices[first + 1u], vertices[first + 2u]));
    // A vertex behind the near plane stays in eye space, for clipping, and is known by its z ≤ 0.
    let behind = vec3f(point.xy, point.z - u.eye.near);
    projected[vertex] = select(to_screen(u.eye, point), behind, behind.z <= 0.0);
}
