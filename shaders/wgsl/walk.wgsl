// One thread per ray: hands its batch of crossings to `walk_batch`, and asks for more if it met nothing.

@group(0) @binding(1) var<storage> tiles: Tiles;
@group(0) @binding(2) var<storage> tallies: array<u32>;
@group(0) @binding(3) var<storage> keys: array<u32>;
@group(0) @binding(4) var<storage> crossed: array<u32>;
@group(0) @binding(5) var<storage, read_write> walks: array<Walk>;
// The box round the rays that need another batch, as maxima of !low and high, so that zero is empty.
@group(0) @binding(6) var<storage, read_write> unfinished: array<atomic<u32>, 4>;
@group(0) @binding(7) var surfaces: texture_storage_2d<rgba32uint, write>;

struct Crossing { key: u32, slot: u32, signs: i32 }

// The nearest crossing beyond `passed`. Coincident faces may share its key, so their signs are summed.
fn next_crossing(index: u32, listed: u32, passed: u32) -> Crossing {
    var next = Crossing(NO_KEY, 0u, 0);
    for (var slot = 0u; slot < listed; slot++) {
        let key = keys[slot_of(index, slot)];
        if key > passed && key < next.key { next = Crossing(key, slot, 0); }
        if key == next.key { next.signs += sign_of(key); }
    }
    return next;
}

fn distance_of(ray: Ray, key: u32) -> f32 {
    return select(depth_of(nearness_of(key)), u.eye.near, key == 0u) / dot(ray.direction, u.eye.forward);
}

fn ask_for_another_batch(pixel: vec2i) {
    let p = vec2u(pixel);
    atomicMax(&unfinished[0], ~p.x);
    atomicMax(&unfinished[1], ~p.y);
    atomicMax(&unfinished[2], p.x + 1u);
    atomicMax(&unfinished[3], p.y + 1u);
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    load_uniforms();
    let tile = tiles.list[group.x];
    let index = (tile << 6u) | lane;
    let pixel = pixel_of(tile, lane);
    if any(pixel >= u.band.scissor.zw) { return; }
    let tally = tallies[index];
    let more = count_of(tally) > u.band.batch;
    var walk = NEW_WALK;
    if RESUME {
        walk = walks[index];
        if walk.passed == NO_KEY { return; }
    } else if more {
        // A gathered list that overflowed may lack the nearest crossing, so it is of no use.
        ask_for_another_batch(pixel);
        return;
    }

    let surface = walk_batch(ray_through(pixel), index, tally, &walk);
    if RESUME {
        if more && surface.kind == NOTHING {
            walks[index] = walk;
            ask_for_another_batch(pixel);
            return;
        }
        walks[index].passed = NO_KEY;
    }
    textureStore(surfaces, pixel, pack_surface(surface));
}
