// One thread per pixel: colours what its ray met, and averages that with the frames before.

@group(0) @binding(1) var surfaces: texture_2d<u32>;
@group(0) @binding(2) var picture: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(7) var average_so_far: texture_2d<f32>;
@group(0) @binding(8) var average: texture_storage_2d<rgba16float, write>;

const LATTICE_COLOUR = vec3f(0.93, 0.62, 0.26);
// Faces cut by the section plane are not lit, so this is what is seen.
const CUT_COLOUR = vec3f(0.86, 0.16, 0.07);
const BORE_COLOUR = vec3f(0.02, 0.52, 0.48);
const SELECTED_COLOUR = vec3f(1.0, 0.1, 0.5);

fn part_colour(pixel: vec2i, ray: Ray, surface: Surface, skin: Skin) -> vec4f {
    var albedo = u.look.skin;
    switch surface.kind {
        case CUT: { albedo = CUT_COLOUR; }
        case LATTICE: { albedo = LATTICE_COLOUR; }
        case TRIMMED: { albedo = mix(LATTICE_COLOUR, vec3f(1.0), 0.3); }
        case BORE: { albedo = BORE_COLOUR; }
        case SELECTED_BORE: { albedo = SELECTED_COLOUR; }
        default: {}
    }
    let is_buried = surface.kind == LATTICE || surface.kind == INNER_WALL;
    let faded = mix(LATTICE_COLOUR * 0.55, albedo, u.part.density);
    albedo = mix(albedo, faded, select(surface.tone, 0.0, is_buried));
    if PAINTED { albedo = scale_colour(surface.tone); }
    if surface.kind == CUT { return vec4f(albedo, 1.0); }

    let normal = select(surface.normal, skin.normal, surface.kind == SKIN);
    // Until there is time for real occlusion, depth among the cells stands in for it.
    let open = 1.0 - select(0.0, surface.tone, is_buried && !PAINTED) * select(0.72, 0.25, REFINE);
    var exposure = Exposure(1.0, 1.0);
    if REFINE { exposure = exposure_at(pixel, ray, surface.distance, normal); }
    return vec4f(lit(albedo, normal, ray, Exposure(exposure.sky * open, exposure.key * open)), 1.0);
}

// Like glass, the ghost shows most where it is seen edge on.
fn ghost_colour(ray: Ray, flags: u32, normal: vec3f) -> vec4f {
    let edge_on = 1.0 - saturate(-dot(normal, ray.direction));
    let rim = edge_on * edge_on * edge_on;
    // Its outline takes on the ink, so as to stand out from a light backdrop or a dark one.
    let tint = mix(lit(u.look.skin, normal, ray, Exposure(0.8, 0.6)), u.look.ink, 0.15 + 0.6 * rim);
    let glass = vec4f(tint, 1.0) * (0.17 + 0.55 * rim);
    let face = select(glass, vec4f(BORE_COLOUR, 1.0) * 0.6, (flags & THROUGH_HOLE) != 0u);
    let cut = vec4f(CUT_COLOUR, 1.0) * select(0.0, 0.35, (flags & THROUGH_CUT) != 0u);
    return over(cut, face * f32(flags & THROUGH_GHOST));
}

// From blue through green and yellow to red.
fn heat(share: f32) -> vec3f {
    let colour = saturate(1.5 - abs(4.0 * mix(0.1, 0.9, saturate(share)) - vec3f(3.0, 2.0, 1.0)));
    return colour * colour;
}

fn colour_at(pixel: vec2i) -> vec4f {
    let ray = ray_through(pixel);
    let surface = unpack_surface(textureLoad(surfaces, pixel, 0));
    var colour = vec4f(0.0);
    if LAYERS && u.band.layer == COUNT_LAYERS {
        if surface.kind != NOTHING { colour = vec4f(heat(f32(surface.triangle) / f32(u.look.layers)), 1.0); }
        return colour;
    }
    var skin = Skin(surface.normal, false);
    if surface.kind == SKIN || (surface.flags & THROUGH_GHOST) != 0u {
        skin = skin_at(surface.triangle, ray);
    }
    if LAYERS {
        let albedo = select(u.look.skin, CUT_COLOUR, skin.from_behind);
        if surface.kind != NOTHING { colour = vec4f(lit(albedo, skin.normal, ray, Exposure(1.0, 1.0)), 1.0); }
    } else if surface.kind != NOTHING {
        colour = part_colour(pixel, ray, surface, skin);
    }
    if PLATE { colour = over(plate_colour(pixel, ray, surface.distance), colour); }
    if GHOST { colour = over(ghost_colour(ray, surface.flags, skin.normal), colour); }
    if PLATE { colour = over(volume_colour(ray, surface.distance), colour); }
    return colour;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    load_uniforms();
    let pixel = u.look.region.xy + vec2i(thread.xy);
    if any(pixel >= u.look.region.zw) { return; }
    var colour = colour_at(pixel);
    if REFINE {
        if u.look.sample > 1u {
            colour = mix(textureLoad(average_so_far, pixel, 0), colour, 1.0 / f32(u.look.sample));
        }
        textureStore(average, pixel, colour);
    }
    textureStore(picture, pixel, encoded(colour));
}
