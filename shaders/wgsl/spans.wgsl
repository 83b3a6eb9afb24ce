// Pairs a ray's crossings into spans by winding number, and marches each in turn until one is hit.

// The distances between which the section plane keeps the ray.
fn kept_range(ray: Ray) -> vec2f {
    let towards = dot(u.part.section.xyz, ray.direction);
    let ahead = u.part.section.w - dot(u.part.section.xyz, ray.origin);
    if abs(towards) < 1e-9 { return vec2f(select(1e30, -1e30, ahead >= 0.0), 1e30); }
    return select(vec2f(ahead / towards, 1e30), vec2f(-1e30, ahead / towards), towards > 0.0);
}

fn pass_ghost(walk: ptr<function, Walk>, triangle: u32, point: vec3f) {
    if ((*walk).flags & THROUGH_GHOST) != 0u { return; }
    (*walk).ghost = triangle;
    (*walk).flags |= THROUGH_GHOST | select(0u, THROUGH_HOLE, hole_at(point) != NO_HOLE);
}

fn walk_batch(ray: Ray, index: u32, tally: u32, walk: ptr<function, Walk>) -> Surface {
    let listed = min(count_of(tally), u.band.batch);
    let kept = kept_range(ray);
    var winding = winding_before(tally);
    var hit = MISS;
    var entered = 0u;
    loop {
        // Rays side by side first all find their next span, and then all march together.
        var before = *walk;
        var span = vec2f(0.0);
        var found = false;
        var rounding = 0.0;
        loop {
            let next = next_crossing(index, listed, (*walk).passed);
            if next.key == NO_KEY { break; }
            before = *walk;
            span = vec2f(distance_of(ray, before.passed), distance_of(ray, next.key));
            // Faces that coincide land a rounding error apart, in either order.
            rounding = 4e-6 * (span.y + u.part.radius);
            let is_inside = (winding & u.band.winding_mask) != 0;
            found = is_inside && min(span.y, kept.y) - max(span.x, kept.x) > rounding;
            winding += next.signs;
            (*walk).passed = next.key;
            (*walk).triangle = slot_of(index, next.slot);
            if found { break; }
        }
        if !found { break; }

        let is_cut = before.passed == 0u || span.x < kept.x;
        let entry = select(select(NOTHING, SKIN, span.x - before.left_at > 4.0 * rounding), CUT, is_cut);
        (*walk).left_at = span.y;
        let start = max(span.x, kept.x);
        if XRAY {
            // There is no ghost in this view, so its field holds the length so far.
            let so_far = bitcast<f32>((*walk).ghost) + thickness(ray, start, min(span.y, kept.y));
            (*walk).ghost = bitcast<u32>(so_far);
            continue;
        }
        if !SHELL && u.part.ghost != 0u {
            if entry == SKIN { pass_ghost(walk, triangle_at(before.triangle), along(ray, start)); }
            let is_wall = entry == CUT && depth_at(along(ray, start)).value < u.part.wall;
            if is_wall { (*walk).flags |= THROUGH_CUT; }
        }
        hit = march_round_holes(ray, start, min(span.y, kept.y), entry);
        entered = before.triangle;
        if hit.surface.kind != NOTHING { break; }
        if !SHELL && u.part.ghost != 0u && span.y <= kept.y {
            pass_ghost(walk, triangle_at((*walk).triangle), along(ray, span.y));
        }
    }
    if RESUME { (*walk).triangle = triangle_at((*walk).triangle) | NAMED; }
    if XRAY {
        let total = bitcast<f32>((*walk).ghost);
        if count_of(tally) > listed || total == 0.0 { return NO_SURFACE; }
        return Surface(CUT, min((*walk).left_at, kept.y), -ray.direction, 0u, 0u, tone_of(total));
    }
    var surface = resolved(ray, hit);
    if PAINTED {
        // Just behind the surface, since a section through the centre lies exactly between tiles.
        surface.tone = painted(surface, along(ray, surface.distance + 1e-3 * u.part.radius), hit.depth.value);
    }
    surface.triangle = select((*walk).ghost, triangle_at(entered), SHELL);
    surface.flags = (*walk).flags;
    return surface;
}

// A walk names its last triangle by list slot, to save a load, until the list is about to be replaced.
const NAMED = 0x80000000u;

fn triangle_at(reference: u32) -> u32 {
    if RESUME && reference >= NAMED { return reference - NAMED; }
    return crossed[reference];
}
