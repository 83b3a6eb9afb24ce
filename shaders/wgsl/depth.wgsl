// The depth below the model's surface: the twin of `DepthField::sample`, on the same arrays.

@group(0) @binding(9) var depth_values: texture_2d<f32>;
@group(0) @binding(10) var depth_links: texture_2d<u32>;

fn depth_on_edge(node: u32, share: f32) -> f32 {
    return mix(textureLoad(depth_values, place_of(node), 0).x, textureLoad(depth_values, place_of(node + 1u), 0).x, share);
}

fn depth_at(point: vec3f) -> f32 {
    if !DEPTH { return 0.0; }
    var at = (point - u.depth.origin) * u.depth.per_millimetre;
    var cells = u.depth.cells;
    var node = 0u;
    var strides: vec2u;
    loop {
        at = clamp(at, vec3f(0.0), vec3f(cells));
        let cell = min(vec3u(vec3i(at)), cells - 1u);
        at -= vec3f(vec3i(cell));
        strides = (cells.x + 1u) * vec2u(1u, cells.y + 1u);
        node += cell.x + cell.y * strides.x + cell.z * strides.y;
        let link = select(0u, textureLoad(depth_links, place_of(node), 0).x, node < u.depth.links);
        if link == 0u { break; }
        cells = vec3u(link & 7u);
        node = link >> 3u;
        at *= f32(i32(link & 7u));
    }
    let below = mix(depth_on_edge(node, at.x), depth_on_edge(node + strides.x, at.x), at.y);
    let above = mix(depth_on_edge(node + strides.y, at.x), depth_on_edge(node + strides.y + strides.x, at.x), at.y);
    return mix(below, above, at.z);
}
