// The depth below the model's surface: the twin of `DepthField::sample`, on the same arrays.

@group(0) @binding(9) var depth_values: texture_2d<f32>;
@group(0) @binding(10) var depth_links: texture_2d<u32>;

struct Below { value: f32, slope: vec3f }

// The depths at the corners of a cell's face across X.
fn depths_on_face(node: u32, strides: vec2u) -> vec4f {
    return vec4f(
        textureLoad(depth_values, place_of(node), 0).x,
        textureLoad(depth_values, place_of(node + strides.x), 0).x,
        textureLoad(depth_values, place_of(node + strides.y), 0).x,
        textureLoad(depth_values, place_of(node + strides.y + strides.x), 0).x,
    );
}

fn depth_at(point: vec3f) -> Below {
    if !DEPTH { return Below(); }
    var per_millimetre = u.depth.per_millimetre;
    var at = (point - u.depth.origin) * per_millimetre;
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
        per_millimetre *= f32(i32(link & 7u));
    }
    let low = depths_on_face(node, strides);
    let along_x = depths_on_face(node + 1u, strides) - low;
    let face = low + along_x * at.x;
    let along_y = face.yw - face.xz;
    let edge = face.xz + along_y * at.y;
    let across = mix(along_x.xz, along_x.yw, at.y);
    let slope = vec3f(mix(across.x, across.y, at.z), mix(along_y.x, along_y.y, at.z), edge.y - edge.x);
    return Below(edge.x + slope.z * at.z, slope * per_millimetre);
}
