// One thread per tile that the mesh touches in a band: adds it to the tiles of the picture to be shaded.
// A tile stays listed while the picture is refined, since every later frame counts towards its average.

@group(0) @binding(1) var<storage> tiles: Tiles;
@group(0) @binding(2) var<storage, read_write> is_listed: array<u32>;
@group(0) @binding(3) var<storage, read_write> covered: NewCover;

struct NewCover { groups: atomic<u32>, one: array<u32, 2>, count: atomic<u32>, list: array<u32> }

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    load_uniforms();
    if thread.x >= tiles.count { return; }
    let corner = vec2u(pixel_of(tiles.list[thread.x], 0u));
    let tile = (corner.y >> 3u) * ((u.look.size.x + 7u) >> 3u) + (corner.x >> 3u);
    if is_listed[tile] != 0u { return; }
    is_listed[tile] = 1u;
    let place = atomicAdd(&covered.count, 1u);
    covered.list[place] = (corner.y << 16u) | corner.x;
    if place % TILES_PER_GROUP == 0u { atomicMax(&covered.groups, min(place / TILES_PER_GROUP + 1u, MOST_GROUPS)); }
}
