// Reads the projected mesh, and splits large triangles into jobs of about equal size.

// The first three words are the dispatch that does the jobs. `count` goes on past a full list, so
// that the host learns how much room they need.
struct Queue { groups: atomic<u32>, one: array<u32, 2>, count: atomic<u32>, list: array<Job> }

@group(0) @binding(5) var<storage, read_write> queue: Queue;
@group(0) @binding(6) var triangles: texture_2d<u32>;
@group(0) @binding(7) var projected: texture_2d<f32>;

fn corners_of(triangle: u32) -> array<vec3f, 3> {
    let vertices = textureLoad(triangles, place_of(triangle), 0);
    return array(
        textureLoad(projected, place_of(vertices.x), 0).xyz,
        textureLoad(projected, place_of(vertices.y), 0).xyz,
        textureLoad(projected, place_of(vertices.z), 0).xyz,
    );
}

fn enqueue(t: Triangle) {
    let rows = rows_of(t);
    let parts = u32(widest_run(t) / JOB_RUN) + 1u;
    let jobs = u32((rows.y - rows.x + JOB_ROWS - 1) / JOB_ROWS) * parts;
    let first = atomicAdd(&queue.count, jobs);
    if first + jobs > arrayLength(&queue.list) { return; }
    // Only the triangle that starts a group counts it, since all threads contend for this word.
    let groups = (vec2u(first, first + jobs) + JOBS_PER_GROUP - 1u) / JOBS_PER_GROUP;
    if groups.y > groups.x { atomicMax(&queue.groups, min(groups.y, MOST_GROUPS)); }
    var row = u32(rows.x);
    var part = 0u;
    for (var job = first; job < first + jobs; job++) {
        let row_and_reversed = (row << 1u) | u32(t.reversed);
        queue.list[job] = Job(t.top, t.id, t.middle, row_and_reversed, t.bottom, (part << 16u) | parts);
        part++;
        if part == parts {
            part = 0u;
            row += u32(JOB_ROWS);
        }
    }
}

fn may_cover_a_pixel(t: Triangle) -> bool {
    let rows = rows_of(t);
    let columns = columns_of(t);
    return rows.x < rows.y && columns.x < columns.y;
}
