// The mesh's own normal under a pixel, blended from the normals at its triangle's corners.

@group(0) @binding(3) var vertices: texture_2d<f32>;
@group(0) @binding(4) var triangles: texture_2d<u32>;
@group(0) @binding(5) var normals: texture_2d<u32>;

struct Skin { normal: vec3f, from_behind: bool }

// The normal is turned to face the ray.
fn skin_at(triangle: u32, ray: Ray) -> Skin {
    let corners = textureLoad(triangles, place_of(triangle), 0);
    let packed = textureLoad(normals, place_of(triangle), 0);
    let a = textureLoad(vertices, place_of(corners.x), 0).xyz;
    let ab = textureLoad(vertices, place_of(corners.y), 0).xyz - a;
    let ac = textureLoad(vertices, place_of(corners.z), 0).xyz - a;
    let facing = dot(cross(ab, ac), ray.direction);
    let moment = cross(ray.origin - a, ray.direction);
    let weights = saturate(vec2f(-dot(ac, moment), dot(ab, moment)) / select(facing, 1.0, facing == 0.0));
    let blend = unpack_normal(packed.x) * max(1.0 - weights.x - weights.y, 1e-4)
        + unpack_normal(packed.y) * weights.x
        + unpack_normal(packed.z) * weights.y;
    return Skin(normalize(blend) * select(1.0, -1.0, facing > 0.0), facing > 0.0);
}
