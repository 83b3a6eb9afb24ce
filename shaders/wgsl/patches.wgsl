// Pockets that are filled and fragments that are removed: the twin of `Patches::at`.

// The index of bricks, and then their words.
@group(0) @binding(11) var patches: texture_2d<u32>;

const FILLED = 1u;
const REMOVED = 2u;

fn voxel_at(point: vec3f) -> vec3f {
    return floor((point - u.patches.origin) / u.patches.voxel);
}

fn patch_at(point: vec3f) -> u32 {
    let voxel = vec3u(vec3i(voxel_at(point)));
    let brick = voxel >> vec3u(3u);
    let bricks = u.patches.bricks;
    let number = textureLoad(patches, place_of(brick.x + bricks.x * (brick.y + bricks.y * brick.z)), 0).x;
    let within = (voxel.x & 7u) | ((voxel.y & 7u) << 3u) | ((voxel.z & 7u) << 6u);
    let word = textureLoad(patches, place_of(u.patches.first_word + 32u * number + (within >> 4u)), 0).x;
    return select(0u, (word >> (2u * (within & 15u))) & 3u, all(brick < bricks) && number != 0xffffffffu);
}

// The value in a filled voxel where there would be no material otherwise.
fn in_plug() -> f32 {
    return -0.01 * u.patches.voxel;
}

// The normal and the distance at which a step went into filled voxels. The distance is negative if it did
// not. The march cannot see them coming, so it may land anywhere within.
fn plug_face(ray: Ray, before: f32, after: f32) -> vec4f {
    if !PATCHES || !SHELL || patch_at(along(ray, after)) != FILLED { return vec4f(-1.0); }
    var ends = vec2f(before, after);
    for (var halved = 0; halved < 12; halved++) {
        let middle = 0.5 * (ends.x + ends.y);
        if patch_at(along(ray, middle)) == FILLED { ends.y = middle; } else { ends.x = middle; }
    }
    let within = along(ray, ends.y);
    let back = voxel_at(along(ray, ends.x)) - voxel_at(within);
    // At an edge between voxels the ray crosses two faces at once, and one of them may be buried.
    var outwards = 0.01 * back - 1e-6 * ray.direction;
    for (var axis = 0; axis < 3; axis++) {
        // By a mask, since DirectX's built-in compiler cannot assign to a vector by a variable index.
        let is_axis = vec3i(axis) == vec3i(0, 1, 2);
        let beside = select(within, within + back * u.patches.voxel, is_axis);
        if patch_at(beside) != FILLED { outwards = select(outwards, back, is_axis); }
    }
    return vec4f(normalize(outwards), select(-1.0, ends.y, any(back != vec3f(0.0))));
}

// The lattice's or the infill's `value` once corrected. `to_wall` is negative in a wall that must stay.
fn patched(value: f32, point: vec3f, to_wall: f32) -> f32 {
    if !PATCHES { return value; }
    let state = patch_at(point);
    // A filled pocket is more wall, and is hidden with it.
    if SHELL && state == FILLED { return min(value, in_plug()); }
    if state == REMOVED { return max(value, min(to_wall, 0.5 * u.patches.voxel)); }
    return value;
}
