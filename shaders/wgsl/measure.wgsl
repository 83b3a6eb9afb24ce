// The views that show a number as a colour: the local density, the base tile, and the X-ray.

// A tone of zero is left for what has no number.
fn tone_of(value: f32) -> f32 {
    return mix(1.0 / 255.0, 1.0, saturate((value - u.part.scale.x) / (u.part.scale.y - u.part.scale.x)));
}

// The skin takes the colour of the lattice beneath it. Where the wall is cut, there is none.
fn painted(surface: Surface, point: vec3f, depth: f32) -> f32 {
    if surface.kind == CUT && depth < u.part.wall { return 0.0; }
    return tone_of(select(100.0 * local_density(point, depth), base_tile(point, depth), TILES));
}

// Negative in a hole or a letter.
fn to_removed(point: vec3f) -> f32 {
    var nearest = to_labels(point);
    if HOLES {
        for (var index = 0u; index < u.part.holes; index++) {
            nearest = min(nearest, length(from_axis(holes[index], point)) - holes[index].radius);
        }
    }
    return nearest;
}

// The length of material from `start` to `end`. Steps leap through solid and void alike.
fn thickness(ray: Ray, start: f32, end: f32) -> f32 {
    let finest = min(2.0 * footprint(start) * u.eye.stride, 0.5 * u.part.thinnest);
    let least = max(finest, max(1e-3 * (end - start), 1e-6 * end));
    var total = 0.0;
    var reached = start;
    var before = vec2f(start, 1.0);
    var clear_until = start;
    // A thousand of the least steps are enough. Counting them ends the walk even if a formula gives NaN.
    for (var steps = 0; steps < 1100; steps++) {
        let point = along(ray, reached);
        var value = material(point, max(depth_at(point).value, 0.0), 0.0);
        if reached + least >= clear_until { clear_until = reached + to_removed(point); }
        value = max(value, reached - clear_until);
        let solid = max(-value, 0.0) + max(-before.y, 0.0);
        total += (reached - before.x) * solid / max(abs(value) + abs(before.y), 1e-20);
        if !(reached < end) { break; }
        before = vec2f(reached, value);
        reached = min(reached + max(abs(value), least), end);
    }
    return total;
}
