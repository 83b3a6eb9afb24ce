// The mesh's own normal under a pixel, blended from the normals at its triangle's corners.

@group(0) @binding(3) var<storage> vertices: array<f32>;
@group(0) @binding(4) var<storage> triangles: array<u32>;
@group(0) @binding(5) var<storage> normals: array<u32>;

fn corner_at(corner: u32) -> vec3f {
    let first = 3u * triangles[corner];
    return vec3f(vertices[first], vertices[first + 1u], vertices[first + 2u]);
}

struct Skin { normal: vec3f, from_behind: bool }

// The normal is turned to face the ray.
fn skin_at(triangle: u32, ray: Ray) -> Skin {
    let first = 3u * triangle;
    let a = corner_at(first);
    let ab = corner_at(first + 1u) - a;
    let ac = corner_at(first + 2u) - a;
    let facing = dot(cross(ab, ac), ray.direction);
    let moment = cross(ray.origin - a, ray.direction);
    let weights = saturate(vec2f(-dot(ac, moment), dot(ab, moment)) / select(facing, 1.0, facing == 0.0));
    let blend = unpack_normal(normals[first]) * max(1.0 - weights.x - weights.y, 1e-4)
        + unpack_normal(normals[first + 1u]) * weights.x
        + unpack_normal(normals[first + 2u]) * weights.y;
    return Skin(normalize(blend) * select(1.0, -1.0, facing > 0.0), facing > 0.0);
}
