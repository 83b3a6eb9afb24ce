// The build plate's grid and the outline of the printer's build volume, found along each ray.

// Coverage by lines one pixel wide every `spacing`, which fade before they crowd into moiré.
fn grid_lines(point: vec2f, width: vec2f, spacing: f32) -> f32 {
    let pixels_away = abs(point / spacing - round(point / spacing)) * spacing / width;
    let lines = saturate(1.0 - pixels_away) * saturate(spacing / width / 8.0 - 0.5);
    return max(lines.x, lines.y);
}

// How far the ray goes to the plate's plane.
fn to_plate(ray: Ray) -> f32 {
    let distance = (u.look.plate_low.z - ray.origin.z) / select(ray.direction.z, 1.0, ray.direction.z == 0.0);
    let behind_eye = u.eye.perspective != 0u && distance < 0.0;
    return select(distance, NO_SURFACE.distance, !PLATE || abs(ray.direction.z) < 1e-4 || behind_eye);
}

// How far it goes to what the lights fall on: the part, or else the plate.
fn lit_distance(ray: Ray, surface: Surface) -> f32 {
    return select(surface.distance, to_plate(ray), surface.kind == NOTHING);
}

fn plate_colour(ray: Ray, exposure: Exposure) -> vec4f {
    let low = u.look.plate_low;
    let distance = to_plate(ray);
    if distance == NO_SURFACE.distance { return vec4f(0.0); }

    let half = (u.look.plate_high.xy - low.xy) / 2.0;
    let point = along(ray, distance).xy - low.xy - half;
    let per_column = u.eye.right.xy - ray.direction.xy * (u.eye.right.z / ray.direction.z);
    let per_row = u.eye.down.xy - ray.direction.xy * (u.eye.down.z / ray.direction.z);
    let width = sqrt(per_column * per_column + per_row * per_row) * footprint(distance);
    let margin = (half - abs(point)) / width;
    let from_edge = min(margin.x, margin.y);
    // Towards the horizon a pixel is so long that any point is within one of the plate.
    if from_edge < -1.0 || any(abs(point) > 1.2 * half) { return vec4f(0.0); }

    let bold = grid_lines(point, width, u.look.grid);
    let lines = max(0.3 * bold, 0.09 * grid_lines(point, width, u.look.grid / 10.0));
    let ink = max(lines + 0.07, 0.6 * saturate(1.5 - from_edge)) * saturate(from_edge + 1.0);
    let hidden = 1.0 - mix(exposure.x, exposure.y, u.look.contrast);
    let shade = select(0.0, 0.62 * hidden * saturate(from_edge + 1.0), ray.direction.z < 0.0);
    return vec4f(vec3f(0.0), shade) + vec4f(u.look.ink, 1.0) * (ink * (1.0 - shade));
}

// The upright and top edges of the build volume, where nearer than `limit`. Red if the model sticks out.
fn volume_colour(ray: Ray, limit: f32) -> vec4f {
    if !VOLUME { return vec4f(0.0); }
    let size = u.look.plate_high - u.look.plate_low;
    var coverage = 0.0;
    for (var edge = 0u; edge < 8u; edge++) {
        let side = vec2f(f32(edge & 1u), f32((edge >> 1u) & 1u));
        let top_axis = vec3f(side.y, 1.0 - side.y, 0.0);
        let axis = select(vec3f(0.0, 0.0, 1.0), top_axis, edge >= 4u);
        let corner = select(vec3f(side, 0.0), vec3f(top_axis.yx * side.x, 1.0), edge >= 4u);
        let offset = ray.origin - u.look.plate_low - size * corner;
        let along_ray = dot(axis, ray.direction);
        let nearest = dot(offset, axis - along_ray * ray.direction) / max(1.0 - along_ray * along_ray, 1e-6);
        let to_edge = axis * clamp(nearest, 0.0, dot(axis, size)) - offset;
        let distance = dot(to_edge, ray.direction);
        let pixels_away = length(to_edge - ray.direction * distance) / footprint(distance);
        if pixels_away >= 0.0 && distance < limit { coverage = max(coverage, 1.1 - pixels_away); }
    }
    let ink = select(vec4f(0.8, 0.03, 0.02, 1.0) * 0.9, vec4f(u.look.ink, 1.0) * 0.45, u.look.fits != 0u);
    return ink * saturate(coverage);
}
