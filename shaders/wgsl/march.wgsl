// Sphere-traces the infill along one span of a ray.

fn parameter(index: u32) -> f32 {
    return u.part.parameters[index >> 2u][index & 3u];
}

// Negative in what is drawn. `growth` thickens the lattice, and never the wall that trims it.
fn material(point: vec3f, depth: f32, growth: f32) -> f32 {
    if SHELL {
        let to_wall = select(1e30, depth - u.part.wall, u.part.wall > 0.0);
        return patched(min(infill(point, depth) - growth, to_plaques(point)), point, to_wall);
    }
    return max(patched(lattice(point, depth) - growth, point, 1e30), u.part.wall - depth);
}

// A surface that is `LATTICE` here still needs `resolved`, which takes the rest.
struct Hit { surface: Surface, depth: Below, fade: f32 }
const MISS = Hit(NO_SURFACE, Below(), 0.0);

// Cells that would only shimmer grow until they are solid, while their faces take on the average colour.
fn growth_of(fade: f32) -> f32 {
    return u.part.cell * fade * (0.15 + 0.85 * fade * fade * fade * fade);
}

// It is reached in 2,000 steps. That ends a march even if a formula gives NaN, of which WGSL promises nothing.
const MOST_IMPATIENCE = 4e8;

// Whether a march began where the section cuts the wall. Asking afterwards would cost a sample of depth.
var<private> met_cut_wall = false;

// The first material from `start` to `end`. A ray that starts in it shows the face `entry`, with `normal`.
fn march(ray: Ray, start: f32, end: f32, entry: u32, normal: vec3f) -> Hit {
    let fade = 1.0 - smoothstep(u.part.fading.x, u.part.fading.y, u.part.cell / footprint(start));
    let growth = growth_of(fade);

    var distance = select(start, min(start + u.part.wall, end), !SHELL && entry == SKIN);
    var value = 0.0;
    var before = vec2f(start, u.part.wall);
    var depth: Below;
    var impatience = 1.0;
    var stopped = false;
    loop {
        // A sample of depth costs several of the lattice, so one serves for as far as the wall cannot be.
        let sampled_at = distance;
        depth = depth_at(along(ray, distance));
        if distance == start && entry == SKIN { depth.value = 0.0; }
        if distance == start && entry == CUT && depth.value < u.part.wall { met_cut_wall = true; }
        let rate = dot(depth.slope, ray.direction);
        let wall_from = sampled_at + depth.value - u.part.wall;
        let trusted = select(end, sampled_at + min(depth.value - u.part.fillet_end, u.part.cell), DEPTH);
        loop {
            value = material(along(ray, distance), depth.value, growth);
            stopped = !(value >= 0.0 && distance < end && impatience < MOST_IMPATIENCE);
            if stopped { break; }

            let empty = select(value, min(value, wall_from - distance), DEPTH && distance > sampled_at);
            // Each step goes a little past what is known to be empty, but never by a feature's thickness.
            var overstep = min(footprint(distance) * u.eye.stride, u.part.thinnest * 0.6 + growth);
            let to_wall = depth.value - u.part.wall;
            if !SHELL && to_wall * rate < 0.0 {
                // A wall that is not drawn trims the lattice to slivers, so stop just inside its inner face.
                let to_face = -to_wall / rate + 0.25 * footprint(distance) * sign(rate);
                overstep = min(overstep, max(to_face - empty, 0.5 * footprint(distance)));
            }
            // Impatience bounds the steps of a ray that skims a surface or runs down a straight channel.
            impatience *= 1.01;
            overstep = max(overstep, 1e-6 * distance) * max(0.5 * impatience, 1.0);
            before = vec2f(distance, value);
            distance = min(distance + empty + overstep, end);
            depth.value += rate * (distance - before.x);
            if !(distance <= trusted) { break; }
        }
        if stopped { break; }
    }
    if !(value < 0.0) { return MISS; }
    if distance == start {
        let tone = select(fade, 0.0, depth.value < u.part.wall);
        return Hit(Surface(select(entry, CUT, entry == NOTHING), start, normal, 0u, 0u, tone), depth, fade);
    }

    let buried = 1.0 - exp2((start - distance) / u.part.cell);
    let plug = plug_face(ray, before.x, distance);
    if plug.w >= 0.0 && (value == in_plug() || plug.w < before.x + before.y) {
        return Hit(Surface(INNER_WALL, plug.w, plug.xyz, 0u, 0u, buried), depth, fade);
    }

    let back = (before.x - distance) * value / (value - before.y);
    depth.value += back * dot(depth.slope, ray.direction);
    return Hit(Surface(LATTICE, distance + back, normal, 0u, 0u, buried), depth, fade);
}

// Finds the normal where the march stopped, and whether that is on the lattice or on the wall.
fn resolved(ray: Ray, hit: Hit) -> Surface {
    if hit.surface.kind != LATTICE { return hit.surface; }
    let distance = hit.surface.distance;
    let depth = hit.depth;
    let growth = growth_of(hit.fade);
    let point = along(ray, distance);
    let here = material(point, depth.value, growth);
    let nudge = max(footprint(distance) * 0.25, 1e-4 * u.part.radius);
    let depths = depth.value + depth.slope * nudge;
    let slope = vec3f(
        material(point + vec3f(nudge, 0.0, 0.0), depths.x, growth),
        material(point + vec3f(0.0, nudge, 0.0), depths.y, growth),
        material(point + vec3f(0.0, 0.0, nudge), depths.z, growth),
    ) - here;
    let to_wall = select(u.part.wall - depth.value, depth.value - u.part.wall - growth, SHELL);
    let is_wall = u.part.wall > 0.0 && abs(to_wall - here) < 0.1 * nudge + 1e-3 * u.part.wall;
    let kind = select(LATTICE, select(TRIMMED, INNER_WALL, SHELL), is_wall);
    let tone = select(hit.surface.tone, hit.fade, kind == TRIMMED);
    return Surface(kind, distance, normalize(slope - ray.direction * (1e-4 * nudge)), 0u, 0u, tone);
}
