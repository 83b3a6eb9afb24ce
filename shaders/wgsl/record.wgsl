// Records a triangle's crossings in the lists of the pixels that it covers.
//
// GATHER appends them in any order, which is all that a pixel needs if they fit. For a pixel with
// more, SELECT sorts in the nearest batch beyond its ray's last, and COLLECT then names their triangles.

@group(0) @binding(1) var<storage, read_write> tallies: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read_write> keys: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read_write> crossed: array<atomic<u32>>;
@group(0) @binding(4) var<storage> walks: array<Walk>;

fn record(index: u32, key: u32, triangle: u32) {
    if GATHER {
        let slot = count_of(atomicAdd(&tallies[index], tally_of(key)));
        if slot < u.band.batch {
            atomicStore(&keys[slot_of(index, slot)], key);
            atomicStore(&crossed[slot_of(index, slot)], triangle);
        }
        return;
    }
    if key <= walks[index].passed { return; }
    if SELECT {
        atomicAdd(&tallies[index], tally_of(key));
        var carried = key;
        for (var slot = 0u; slot < u.band.batch && carried != NO_KEY; slot++) {
            carried = max(carried, atomicMin(&keys[slot_of(index, slot)], carried));
        }
    } else {
        for (var slot = 0u; slot < u.band.batch; slot++) {
            let listed = atomicLoad(&keys[slot_of(index, slot)]);
            if listed > key { break; }
            if listed == key { atomicStore(&crossed[slot_of(index, slot)], triangle); }
        }
    }
}

// Records piece `part` of `parts` of the runs on every `step`th row.
fn scan(t: Triangle, rows: vec2i, step: i32, part: i32, parts: i32) {
    for (var y = rows.x; y < rows.y; y += step) {
        let ends = on_row(t, f32(y));
        let columns = columns_from(ends.xz);
        let positive = (columns.x < columns.y) != t.reversed;
        let left = min(columns.x, columns.y);
        let piece = (abs(columns.y - columns.x) + parts - 1) / parts;
        let end = min(left + piece * (part + 1), max(columns.x, columns.y));
        let per_pixel = settled(1.0 / (ends.z - ends.x));
        for (var x = left + piece * part; x < end; x++) {
            let nearness = ends.y + settled((ends.w - ends.y) * saturate((f32(x) - ends.x) * per_pixel));
            record(index_of(vec2i(x, y)), key_of(nearness, positive), t.id);
        }
    }
}
