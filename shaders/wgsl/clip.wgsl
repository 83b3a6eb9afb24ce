// One thread per triangle: queues what lies beyond the near plane of each one that crosses it.

// Where an edge meets the near plane. Both of its triangles name the ends in this order, and so agree.
fn on_near_plane(front: vec3f, behind: vec3f) -> vec3f {
    let depth = settled(1.0 / front.z);
    let point = (front.xy - u.eye.centre) * (depth / u.eye.scale);
    let beyond = max(depth - u.eye.near, 1e-20);
    return to_screen(u.eye, vec3f(mix(point, behind.xy, beyond / (beyond - behind.z)), u.eye.near));
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    load_uniforms();
    let id = item_of(thread, groups);
    if id >= u.band.triangles { return; }
    var corners = corners_of(id);
    let in_front = vec3f(corners[0].z, corners[1].z, corners[2].z) > vec3f(0.0);
    if all(in_front) || !any(in_front) { return; }

    var polygon: array<vec3f, 4>;
    var count = 0u;
    for (var edge = 0u; edge < 3u; edge++) {
        let start = corners[edge];
        let end = corners[(edge + 1u) % 3u];
        let starts_in_front = start.z > 0.0;
        if starts_in_front {
            polygon[count] = start;
            count++;
        }
        if starts_in_front != (end.z > 0.0) {
            let front = select(end, start, starts_in_front);
            polygon[count] = on_near_plane(front, select(start, end, starts_in_front));
            count++;
        }
    }
    for (var last = 2u; last < count; last++) {
        let t = sorted(polygon[0], polygon[last - 1u], polygon[last], id);
        if may_cover_a_pixel(t) { enqueue(t); }
    }
}
