// Sphere-traces the infill along one span of a ray.

fn parameter(index: u32) -> f32 {
    return u.part.parameters[index >> 2u][index & 3u];
}

// Negative in what is drawn. `growth` thickens the lattice, and never the wall that trims it.
fn material(point: vec3f, depth: f32, growth: f32) -> f32 {
    if SHELL { return patched(infill(point, depth) - growth, point, select(1e30, depth - u.part.wall, u.part.wall > 0.0)); }
    return max(patched(lattice(point, depth) - growth, point, 1e30), u.part.wall - depth);
}

fn material_at(point: vec3f, growth: f32) -> f32 {
    return material(point, depth_at(point), growth);
}

// From 0 while cells are wide enough to draw, to 1 where they would only shimmer.
fn fading(pixel: f32) -> f32 {
    return 1.0 - smoothstep(2.0, 5.0, u.part.cell / pixel);
}

// The first material from `start` to `end`. A ray that starts in it shows the face `entry`, with `normal`.
fn march(ray: Ray, start: f32, end: f32, entry: u32, normal: vec3f) -> Surface {
    // Fading lattice grows until it is solid, while its faces take on the average colour.
    let fade = fading(footprint(start));
    let growth = u.part.cell * fade * (0.15 + 0.85 * fade * fade * fade * fade);
    let first = along(ray, start);
    let first_depth = select(depth_at(first), 0.0, entry == SKIN);
    var value = material(first, first_depth, growth);
    if value < 0.0 {
        let tone = select(fade, 0.0, first_depth < u.part.wall);
        return Surface(select(entry, CUT, entry == NOTHING), start, normal, 0u, 0u, tone);
    }

    // Each step goes a little past what the field promises is empty, but never by a feature's thickness.
    var distance = start;
    var last = vec2f(start, value);
    var impatience = 1.0;
    loop {
        last = vec2f(distance, value);
        let overstep = min(footprint(distance) * u.eye.stride, u.part.thinnest * 0.6 + growth);
        distance = min(distance + value + max(overstep, 1e-6 * distance) * max(impatience, 2.0) * 0.5, end);
        value = material_at(along(ray, distance), growth);
        if !(value >= 0.0 && distance < end) { break; }
        // Bounds the steps of a ray that skims a surface or runs down a straight channel.
        impatience *= 1.01;
    }
    if !(value < 0.0) { return NO_SURFACE; }

    distance = mix(last.x, distance, last.y / (last.y - value));
    let point = along(ray, distance);
    let depth = depth_at(point);
    let here = material(point, depth, growth);
    let nudge = max(footprint(distance) * 0.25, 1e-4 * u.part.radius);
    let slope = vec3f(
        material_at(point + vec3f(nudge, 0.0, 0.0), growth),
        material_at(point + vec3f(0.0, nudge, 0.0), growth),
        material_at(point + vec3f(0.0, 0.0, nudge), growth),
    ) - here;
    let facing = normalize(slope - ray.direction * (1e-4 * nudge));
    let buried = 1.0 - exp2((start - distance) / u.part.cell);
    if u.part.wall > 0.0 && abs(select(u.part.wall - depth, depth - u.part.wall - growth, SHELL) - here) < nudge * 0.1 {
        return Surface(select(TRIMMED, INNER_WALL, SHELL), distance, facing, 0u, 0u, select(fade, buried, SHELL));
    }
    return Surface(LATTICE, distance, facing, 0u, 0u, buried);
}
