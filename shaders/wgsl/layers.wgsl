// The peel's debug views, in place of the march: one layer of crossings, or how many each ray has.

fn walk_batch(ray: Ray, index: u32, tally: u32, walk: ptr<function, Walk>) -> Surface {
    let listed = min(count_of(tally), u.band.batch);
    // Here `ghost` holds the ray's total, which only its first batch tallies.
    if (*walk).passed == 0u { (*walk).ghost = count_of(tally); }
    var surface = NO_SURFACE;
    if u.band.layer == COUNT_LAYERS {
        surface.kind = select(NOTHING, SKIN, listed > 0u);
        surface.triangle = (*walk).ghost;
        return surface;
    }
    let behind = (*walk).ghost - count_of(tally);
    if u.band.layer < behind {
        // The layer is one of several coincident faces, which the last batch had no room for.
        return Surface(SKIN, distance_of(ray, (*walk).passed), surface.normal, (*walk).triangle, 0u, 0.0);
    }
    loop {
        let next = next_crossing(index, listed, (*walk).passed);
        if next.key == NO_KEY { break; }
        (*walk).passed = next.key;
        (*walk).triangle = crossed[slot_of(index, next.slot)];
        var reached = behind;
        for (var slot = 0u; slot < listed; slot++) {
            reached += u32(keys[slot_of(index, slot)] <= next.key);
        }
        if u.band.layer < reached {
            return Surface(SKIN, distance_of(ray, next.key), surface.normal, (*walk).triangle, 0u, 0.0);
        }
    }
    return surface;
}
