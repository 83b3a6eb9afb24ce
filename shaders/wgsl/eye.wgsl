// Points to pixels and pixels to rays. Rays pass through whole pixel coordinates.

struct Ray { origin: vec3f, direction: vec3f }

fn to_eye_space(eye: Eye, point: vec3f) -> vec3f {
    let offset = point - eye.position;
    return vec3f(dot(offset, eye.right), dot(offset, eye.down), dot(offset, eye.forward));
}

// The pixel, and the nearness: positive, falling with depth, and linear across a triangle's image.
fn to_screen(eye: Eye, point: vec3f) -> vec3f {
    if eye.perspective != 0u {
        let nearness = 1.0 / point.z;
        return vec3f(eye.centre + point.xy * (eye.scale * nearness), nearness);
    }
    return vec3f(eye.centre + point.xy * eye.scale, eye.far - point.z);
}

fn depth_of(nearness: f32) -> f32 {
    return select(u.eye.far - nearness, 1.0 / nearness, u.eye.perspective != 0u);
}

fn ray_through(pixel: vec2i) -> Ray {
    return ray_at(vec2f(pixel));
}

fn ray_at(place: vec2f) -> Ray {
    let offset = (place - u.eye.centre) / u.eye.scale;
    let across = offset.x * u.eye.right + offset.y * u.eye.down;
    if u.eye.perspective != 0u {
        return Ray(u.eye.position, normalize(u.eye.forward + across));
    }
    return Ray(u.eye.position + across, u.eye.forward);
}

fn along(ray: Ray, distance: f32) -> vec3f {
    return ray.origin + ray.direction * distance;
}

// The width of a pixel, in millimetres, this far along a ray.
fn footprint(distance: f32) -> f32 {
    return select(1.0, distance, u.eye.perspective != 0u) / u.eye.scale;
}
