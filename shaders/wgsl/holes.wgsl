// Drain holes. They are convex, so a ray that hits inside one skips straight to its far side, and
// the march itself never pays for them.

struct Hole { outer: vec3f, radius: f32, axis: vec3f, reach: f32 }

@group(0) @binding(8) var<storage> holes: array<Hole>;

const NO_HOLE = 0xffffffffu;

fn from_axis(hole: Hole, point: vec3f) -> vec3f {
    let offset = point - hole.outer;
    return offset - hole.axis * clamp(dot(offset, hole.axis), 0.0, hole.reach);
}

fn hole_at(point: vec3f) -> u32 {
    if !HOLES { return NO_HOLE; }
    var found = NO_HOLE;
    for (var index = 0u; index < u.part.holes; index++) {
        let offset = from_axis(holes[index], point);
        if dot(offset, offset) < holes[index].radius * holes[index].radius { found = index; }
    }
    return found;
}

// The larger t at which |offset + t direction| = radius, or a negative number if there is none.
fn far_root(offset: vec3f, direction: vec3f, radius: f32) -> f32 {
    let a = dot(direction, direction);
    let b = dot(offset, direction);
    let discriminant = b * b - a * (dot(offset, offset) - radius * radius);
    return select(-1.0, (sqrt(discriminant) - b) / a, discriminant > 0.0 && a > 1e-12);
}

// How far a ray from `point`, inside the hole, goes before it leaves by the tube or by a rounded end.
fn way_out(hole: Hole, point: vec3f, direction: vec3f) -> f32 {
    let offset = point - hole.outer;
    let axis = hole.axis;
    let inner_end = far_root(offset - axis * hole.reach, direction, hole.radius);
    let ends = max(far_root(offset, direction, hole.radius), inner_end);
    let sideways = direction - axis * dot(direction, axis);
    let tube = far_root(offset - axis * dot(offset, axis), sideways, hole.radius);
    let height = dot(offset + direction * tube, axis);
    return max(max(ends, 0.0), select(0.0, tube, height > 0.0 && height < hole.reach));
}

fn march_round_holes(ray: Ray, start: f32, end: f32, entry: u32) -> Hit {
    if !HOLES && !LABELS { return march(ray, start, end, entry, -ray.direction); }
    var resume = Surface(entry, start, -ray.direction, 0u, 0u, 0.0);
    // A ray passes each convex hole once at most, and a letter seldom more than once beside each.
    let most = select(u.part.holes, 2u * u.part.holes + 2u, LABELS);
    for (var passed = 0u; passed <= most && resume.distance < end; passed++) {
        var hit = march(ray, resume.distance, end, resume.kind, resume.normal);
        let surface = hit.surface;
        if surface.kind == NOTHING { break; }
        let point = along(ray, surface.distance);
        let index = hole_at(point);
        if LABELS && index == NO_HOLE && to_labels(point) < 0.0 {
            resume = through_label(ray, surface.distance, end);
            continue;
        }
        if LABELS && surface.kind == INNER_WALL { hit.surface.tone = ENGRAVED_TONE; }
        if index == NO_HOLE { return hit; }
        let hole = holes[index];
        resume.distance = surface.distance + way_out(hole, point, ray.direction) + 1e-3 * hole.radius;
        resume.normal = -normalize(from_axis(hole, along(ray, resume.distance)));
        resume.kind = select(BORE, SELECTED_BORE, index == u.part.selected_hole);
    }
    return MISS;
}
