// Long arrays are textures, row after row: a kernel may bind only eight buffers of 128 MiB, and a
// software rasteriser fetches texels with vector instructions but reads buffers one lane at a time.

fn place_of(index: u32) -> vec2u {
    return vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH);
}

// One thread per item, for more items than one dimension of a dispatch can hold.
fn item_of(thread: vec3u, groups: vec3u) -> u32 {
    return thread.y * groups.x * 64u + thread.x;
}
