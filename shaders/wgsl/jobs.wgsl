// Eight threads per job, each on its own rows, so that no thread has long to run.

struct Queue { groups: u32, one: array<u32, 2>, count: u32, list: array<Job> }

@group(0) @binding(5) var<storage> queue: Queue;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    load_uniforms();
    // The host enlarges a queue that overflowed, and starts again.
    let count = select(0u, queue.count, queue.count <= arrayLength(&queue.list));
    for (var next = thread.x >> 3u; next < count; next += MOST_GROUPS * JOBS_PER_GROUP) {
        let job = queue.list[next];
        let t = Triangle(job.top, job.middle, job.bottom, (job.row_and_reversed & 1u) != 0u, job.id);
        let row = i32(job.row_and_reversed >> 1u);
        let rows = vec2i(row + i32(thread.x & 7u), min(row + JOB_ROWS, rows_of(t).y));
        scan(t, rows, 8, i32(job.part_and_parts >> 16u), i32(job.part_and_parts & 0xffffu));
    }
}
