// Pairs a ray's crossings into spans by winding number, and marches each in turn until one is hit.

// The distances between which the section plane keeps the ray.
fn kept_range(ray: Ray) -> vec2f {
    let towards = dot(u.part.section.xyz, ray.direction);
    let ahead = u.part.section.w - dot(u.part.section.xyz, ray.origin);
    if abs(towards) < 1e-9 { return vec2f(select(1e30, -1e30, ahead >= 0.0), 1e30); }
    return select(vec2f(ahead / towards, 1e30), vec2f(-1e30, ahead / towards), towards > 0.0);
}

// A stretch of a ray within the model. `entry` is `NOTHING` where it goes on from the last.
struct Span { start: f32, end: f32, entry: u32, triangle: u32 }
const NO_SPAN = Span(1e30, 0.0, NOTHING, 0u);

// The first of the skin that the ray crosses in this batch, which is where it may see the ghost.
var<private> first_skin = NO_SPAN;

// Passes crossings until they enclose something that may be drawn.
fn next_span(ray: Ray, index: u32, listed: u32, winding: ptr<function, i32>, walk: ptr<function, Walk>) -> Span {
    let kept = kept_range(ray);
    var span = NO_SPAN;
    loop {
        let next = next_crossing(index, listed, (*walk).passed);
        if next.key == NO_KEY { break; }
        let before = *walk;
        let ends = vec2f(distance_of(ray, before.passed), distance_of(ray, next.key));
        // Faces that coincide land a rounding error apart, in either order.
        let rounding = 4e-6 * (ends.y + u.part.radius);
        let is_cut = before.passed == 0u || ends.x < kept.x;
        let entry = select(select(NOTHING, SKIN, ends.x - before.left_at > 4.0 * rounding), CUT, is_cut);
        var found = Span(max(ends.x, kept.x), min(ends.y, kept.y), entry, before.triangle);
        var is_wanted = (*winding & u.band.winding_mask) != 0 && found.end - found.start > rounding;
        *winding += next.signs;
        (*walk).passed = next.key;
        (*walk).triangle = slot_of(index, next.slot);
        if is_wanted { (*walk).left_at = ends.y; }
        if !SHELL && !XRAY && is_wanted {
            if first_skin.entry == NOTHING && ends.y <= kept.y { first_skin = Span(ends.y, 0.0, SKIN, (*walk).triangle); }
            if entry == SKIN && found.start < first_skin.start { first_skin = found; }
            // Nothing is drawn within a wall of the skin, and many spans hold no more than that. One that
            // goes on from the last starts early, to make up what that left out.
            if entry == NOTHING { found.start = max(ends.x - u.part.wall, kept.x); }
            if entry != CUT { found.end = min(ends.y - u.part.wall, kept.y); }
            is_wanted = found.start + select(0.0, u.part.wall, entry == SKIN) < found.end;
        }
        if is_wanted {
            span = found;
            break;
        }
    }
    return span;
}

fn pass_ghost(ray: Ray, hit: Hit, walk: ptr<function, Walk>) {
    if met_cut_wall { (*walk).flags |= THROUGH_CUT; }
    if ((*walk).flags & THROUGH_GHOST) != 0u || first_skin.start >= hit.surface.distance { return; }
    let point = along(ray, first_skin.start);
    (*walk).ghost = triangle_at(first_skin.triangle);
    (*walk).flags |= THROUGH_GHOST | select(0u, THROUGH_HOLE, hole_at(point) != NO_HOLE);
    (*walk).flags |= select(0u, THROUGH_LETTER, to_labels(point) < 0.0);
}

fn walk_batch(ray: Ray, index: u32, tally: u32, walk: ptr<function, Walk>) -> Surface {
    let listed = min(count_of(tally), u.band.batch);
    var winding = winding_before(tally);
    var hit = MISS;
    var entered = 0u;
    loop {
        // Rays side by side first all find their next span, and then all march together.
        let span = next_span(ray, index, listed, &winding, walk);
        if span.start == NO_SPAN.start { break; }
        if XRAY {
            // There is no ghost in this view, so its field holds the length so far.
            (*walk).ghost = bitcast<u32>(bitcast<f32>((*walk).ghost) + thickness(ray, span.start, span.end));
            continue;
        }
        hit = march_round_holes(ray, span.start, span.end, span.entry);
        entered = span.triangle;
        if hit.surface.kind != NOTHING { break; }
    }
    if !SHELL && u.part.ghost != 0u && !XRAY { pass_ghost(ray, hit, walk); }
    if RESUME { (*walk).triangle = triangle_at((*walk).triangle) | NAMED; }
    if XRAY {
        let total = bitcast<f32>((*walk).ghost);
        if count_of(tally) > listed || total == 0.0 { return NO_SURFACE; }
        return Surface(CUT, min((*walk).left_at, kept_range(ray).y), -ray.direction, 0u, 0u, tone_of(total));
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
