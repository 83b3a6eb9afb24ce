// Pockets that are filled and fragments that are removed: the twin of `Patches::at`.

// The index of bricks, and then their words.
@group(0) @binding(11) var patches: texture_2d<u32>;

const FILLED = 1u;
const REMOVED = 2u;

fn patch_at(point: vec3f) -> u32 {
    let voxel = vec3u(vec3i(floor((point - u.patches.origin) / u.patches.voxel)));
    let brick = voxel >> vec3u(3u);
    let bricks = u.patches.bricks;
    let number = textureLoad(patches, place_of(brick.x + bricks.x * (brick.y + bricks.y * brick.z)), 0).x;
    let within = (voxel.x & 7u) | ((voxel.y & 7u) << 3u) | ((voxel.z & 7u) << 6u);
    let word = textureLoad(patches, place_of(u.patches.first_word + 32u * number + (within >> 4u)), 0).x;
    return select(0u, (word >> (2u * (within & 15u))) & 3u, all(brick < bricks) && number != 0xffffffffu);
}

// The lattice's or the infill's `value` once corrected. `to_wall` is negative in a wall that must stay.
fn patched(value: f32, point: vec3f, to_wall: f32) -> f32 {
    if !PATCHES { return value; }
    let state = patch_at(point);
    if state == FILLED { return min(value, -0.01 * u.patches.voxel); }
    if state == REMOVED { return max(value, min(to_wall, 0.5 * u.patches.voxel)); }
    return value;
}
