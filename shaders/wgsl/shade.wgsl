// Colours the tiles that the mesh has touched, one thread to each pixel of a few tiles in turn.

struct Cover { groups: u32, one: array<u32, 2>, count: u32, list: array<u32> }

@group(0) @binding(10) var<storage> covered: Cover;

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) within: vec3u) {
    load_uniforms();
    let count = covered.count;
    // Tiles that are listed together mostly lie together, in the picture and in memory.
    let share = (count + covered.groups - 1u) / covered.groups;
    for (var place = group.x * share; place < min(count, (group.x + 1u) * share); place++) {
        let corner = covered.list[place];
        let pixel = vec2i(vec2u(corner & 0xffffu, corner >> 16u) + within.xy);
        develop(pixel, colour_at(pixel));
    }
}
