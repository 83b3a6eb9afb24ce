// Turns a triangle into runs of pixels, watertight without integer arithmetic.
//
// On each row a triangle adds a signed run between two of its edges. The triangle across an edge
// computes the very same x for it, so round a closed mesh the runs cancel exactly, however they round.

// Corners as (x, y, nearness) from top to bottom, and whether sorting them reversed their order.
struct Triangle { top: vec3f, middle: vec3f, bottom: vec3f, reversed: bool, id: u32 }

fn sorted(a: vec3f, b: vec3f, c: vec3f, id: u32) -> Triangle {
    var t = Triangle(a, b, c, false, id);
    if t.middle.y < t.top.y { t = Triangle(t.middle, t.top, t.bottom, !t.reversed, id); }
    if t.bottom.y < t.middle.y { t = Triangle(t.top, t.bottom, t.middle, !t.reversed, id); }
    if t.middle.y < t.top.y { t = Triangle(t.middle, t.top, t.bottom, !t.reversed, id); }
    return t;
}

// Drops the last bit, which stops a compiler from fusing or reordering the operations on either side.
fn settled(value: f32) -> f32 {
    return bitcast<f32>(bitcast<u32>(value) & ~1u);
}

// The first pixel at or after each coordinate, within the scissor.
fn columns_from(x: vec2f) -> vec2i {
    return vec2i(ceil(clamp(x, vec2f(f32(u.band.scissor.x)), vec2f(f32(u.band.scissor.z)))));
}

fn rows_of(t: Triangle) -> vec2i {
    let y = vec2f(t.top.y, t.bottom.y);
    return vec2i(ceil(clamp(y, vec2f(f32(u.band.scissor.y)), vec2f(f32(u.band.scissor.w)))));
}

fn columns_of(t: Triangle) -> vec2i {
    let extent = vec2f(min(t.top.x, min(t.middle.x, t.bottom.x)), max(t.top.x, max(t.middle.x, t.bottom.x)));
    return columns_from(extent);
}

// The x and the nearness where an edge meets a row. Clamping keeps it within `columns_of`.
fn on_edge(upper: vec3f, lower: vec3f, y: f32) -> vec2f {
    let share = settled((y - upper.y) / (lower.y - upper.y));
    let x = upper.x + settled(share * (lower.x - upper.x));
    let nearness = upper.z + settled(share * (lower.z - upper.z));
    return vec2f(clamp(x, min(upper.x, lower.x), max(upper.x, lower.x)), nearness);
}

// Where a row meets the long edge (xy) and one of the short ones (zw).
fn on_row(t: Triangle, y: f32) -> vec4f {
    let upper_half = y < t.middle.y;
    let upper = select(t.middle, t.top, upper_half);
    let lower = select(t.bottom, t.middle, upper_half);
    return vec4f(on_edge(t.top, t.bottom, y), on_edge(upper, lower, y));
}

// The length of the longest run, which is at the middle corner.
fn widest_run(t: Triangle) -> f32 {
    let columns = columns_of(t);
    return min(abs(on_edge(t.top, t.bottom, t.middle.y).x - t.middle.x), f32(columns.y - columns.x));
}

// A share of a large triangle for eight threads: a strip of rows, and one of `parts` pieces of each run.
struct Job { top: vec3f, id: u32, middle: vec3f, row_and_reversed: u32, bottom: vec3f, part_and_parts: u32 }
const JOB_ROWS = 16;
const JOB_RUN = 16.0;
const JOBS_PER_GROUP = 8u;
