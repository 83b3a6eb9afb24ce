// Empties the lists of the rays that need another batch. The others keep theirs, for reuse.

@group(0) @binding(1) var<storage> tiles: Tiles;
@group(0) @binding(2) var<storage> tallies: array<u32>;
@group(0) @binding(3) var<storage, read_write> keys: array<u32>;
@group(0) @binding(4) var<storage, read_write> walks: array<Walk>;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    load_uniforms();
    let index = (tiles.list[group.x] << 6u) | lane;
    if u.band.round == 1u {
        walks[index] = NEW_WALK;
        if count_of(tallies[index]) <= u.band.batch { walks[index].passed = NO_KEY; }
    }
    if walks[index].passed == NO_KEY { return; }
    for (var slot = 0u; slot < u.band.batch; slot++) {
        keys[slot_of(index, slot)] = NO_KEY;
    }
}
