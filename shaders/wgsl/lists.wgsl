// How each pixel's list of crossings is stored: in tiles of 8×8 pixels, one whole band per slot.

// A key sorts crossings from near to far. Its low bit says which way the surface is crossed.
const NO_KEY = 0xffffffffu;

fn key_of(nearness: f32, positive: bool) -> u32 {
    return (~bitcast<u32>(max(nearness, 1e-30)) << 1u) | u32(positive);
}

fn nearness_of(key: u32) -> f32 {
    return bitcast<f32>(~key >> 1u);
}

fn sign_of(key: u32) -> i32 {
    return i32(key & 1u) * 2 - 1;
}

// A tally counts crossings in its low 20 bits and sums their signs above, so one atomic does both.
fn tally_of(key: u32) -> u32 {
    return 1u + (bitcast<u32>(sign_of(key)) << 20u);
}

fn count_of(tally: u32) -> u32 {
    return tally & 0xfffffu;
}

// The winding number in front of the tallied crossings. It is zero behind them all, wherever the eye is.
fn winding_before(tally: u32) -> i32 {
    return -(bitcast<i32>(tally) >> 20u);
}

// Within a tile, each run of eight rays is a block of 4×2, since close rays take similar steps.
fn index_of(pixel: vec2i) -> u32 {
    let p = vec2u(pixel - u.band.corner);
    let tile = (p.y >> 3u) * u.band.tiles_across + (p.x >> 3u);
    return (tile << 6u) | ((p.x & 4u) << 3u) | ((p.y & 7u) << 2u) | (p.x & 3u);
}

fn pixel_of(tile: u32, lane: u32) -> vec2i {
    let corner = vec2u(tile % u.band.tiles_across, tile / u.band.tiles_across) << vec2u(3u);
    return u.band.corner + vec2i(corner + vec2u(((lane >> 3u) & 4u) | (lane & 3u), (lane >> 2u) & 7u));
}

fn slot_of(index: u32, slot: u32) -> u32 {
    return slot * u.band.pixels + index;
}

// The tiles that the mesh touches. The first three words are the dispatch that covers them.
struct Tiles { count: u32, one: array<u32, 2>, layers: u32, list: array<u32> }

// The most workgroups in one dimension of a dispatch.
const MOST_GROUPS = 65535u;

// Where a ray with more crossings than a batch stopped. `passed` is `NO_KEY` once it needs no more.
struct Walk { passed: u32, triangle: u32, left_at: f32, ghost: u32, flags: u32 }
const NEW_WALK = Walk(0u, 0u, -1e30, 0u, 0u);
