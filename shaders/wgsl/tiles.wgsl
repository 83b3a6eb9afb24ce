// One thread per tile: lists those that the mesh touches, so that no ray is marched in the others.

struct NewTiles { count: atomic<u32>, one: array<u32, 2>, layers: atomic<u32>, list: array<u32> }

@group(0) @binding(1) var<storage> tallies: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> tiles: NewTiles;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    load_uniforms();
    let tile = thread.x;
    if tile >= u.band.pixels >> 6u { return; }
    var layers = 0u;
    for (var quad = 0u; quad < 16u; quad++) {
        let four = tallies[tile * 16u + quad];
        let two = vec2u(max(count_of(four.x), count_of(four.y)), max(count_of(four.z), count_of(four.w)));
        layers = max(layers, max(two.x, two.y));
    }
    if layers > 0u {
        tiles.list[atomicAdd(&tiles.count, 1u)] = tile;
        atomicMax(&tiles.layers, layers);
    }
}
