// One thread per triangle: scans it if it is small, and queues it if not.

const SMALL_ROWS = 8;
const SMALL_RUN = 6.0;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    load_uniforms();
    let id = item_of(thread, groups);
    if id >= u.band.triangles { return; }
    let corners = corners_of(id);
    let t = sorted(corners[0], corners[1], corners[2], id);
    if min(t.top.z, min(t.middle.z, t.bottom.z)) <= 0.0 || !may_cover_a_pixel(t) { return; }
    let rows = rows_of(t);
    if rows.y - rows.x <= SMALL_ROWS && widest_run(t) <= SMALL_RUN {
        scan(t, rows, 1, 0, 1);
    } else {
        enqueue(t);
    }
}
