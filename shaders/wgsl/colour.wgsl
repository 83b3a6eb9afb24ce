// The colour of what one pixel's ray met: the part, the ghost of its shell, and the plate.

@group(0) @binding(1) var surfaces: texture_2d<u32>;

const BORE_COLOUR = vec3f(0.02, 0.52, 0.48);
const SELECTED_COLOUR = vec3f(1.0, 0.1, 0.5);

fn albedo_of(surface: Surface) -> vec3f {
    if PAINTED { return scale_colour(surface.tone); }
    var albedo = u.look.skin;
    switch surface.kind {
        case CUT: { albedo = u.look.cut; }
        case LATTICE: { albedo = u.look.lattice; }
        case TRIMMED: { albedo = mix(u.look.lattice, vec3f(1.0), 0.3); }
        case BORE: { albedo = BORE_COLOUR; }
        case SELECTED_BORE: { albedo = SELECTED_COLOUR; }
        default: {}
    }
    let faded = mix(u.look.lattice * 0.55, albedo, u.part.density);
    return mix(albedo, faded, select(surface.tone, 0.0, is_buried(surface)));
}

fn is_buried(surface: Surface) -> bool {
    return surface.kind == LATTICE || surface.kind == INNER_WALL;
}

fn part_colour(ray: Ray, surface: Surface, normal: vec3f, exposure: Exposure) -> vec3f {
    let albedo = albedo_of(surface);
    // Until there is time for real occlusion, depth among the cells stands in for it.
    let open = 1.0 - select(0.0, surface.tone, is_buried(surface) && !PAINTED) * select(0.78, 0.2, REFINE);
    var bumpy = normal;
    if GRAIN { bumpy = grained(normal, along(ray, surface.distance), footprint(surface.distance)); }
    // Cut faces are not lit, so that they read as a drawing's would.
    return select(lit(albedo, bumpy, ray, exposure * open), albedo, surface.kind == CUT);
}

// How much of a line the pixel is: on the near side of a step in depth or at the rim of a cut face (x), and
// on a crease of the skin (y), whose two faces may be lit alike.
fn lines_at(pixel: vec2i, surface: Surface) -> vec2f {
    let width = footprint(surface.distance);
    var lines = vec2f(0.0);
    for (var axis = 0; axis < 2; axis++) {
        let step = vec2i(axis, 1 - axis);
        let one = textureLoad(surfaces, min(pixel + step, vec2i(u.look.size) - 1), 0);
        let other = textureLoad(surfaces, max(pixel - step, vec2i(0)), 0);
        let rises = vec2f(distance_in(one, u.eye.stamp), distance_in(other, u.eye.stamp)) - surface.distance;
        let slopes = min(rises, vec2f(1e6 * width)) / width;
        // On a plane, however steep, the two sides cancel.
        let bend = slopes.x + slopes.y;
        let is_rim = surface.kind == CUT && (kind_in(one) != CUT || kind_in(other) != CUT);
        let is_skin = surface.kind == SKIN && kind_in(one) == SKIN && kind_in(other) == SKIN;
        // The tangent of the angle between the two sides, less what rounding could give.
        let turn = (abs(bend) - 4e-6 * surface.distance / width) / max(1.0 - slopes.x * slopes.y, 0.1);
        lines = max(lines, vec2f(f32(is_rim || bend > 8.0), f32(is_skin) * smoothstep(0.3, 1.2, turn)));
    }
    return lines;
}

// Like glass, the ghost shows most where it is seen edge on.
fn ghost_colour(ray: Ray, flags: u32, normal: vec3f) -> vec4f {
    let edge_on = 1.0 - saturate(-dot(normal, ray.direction));
    let rim = edge_on * edge_on * edge_on;
    let daylight = 0.45 + 0.4 * dot(normal, -u.look.light.forward);
    // Its outline takes on the ink, so as to stand out from a light backdrop or a dark one.
    let tint = mix(u.look.skin * daylight, u.look.ink, 0.15 + 0.6 * rim);
    let glass = vec4f(tint, 1.0) * (0.17 + 0.55 * rim);
    let marked = select(glass, vec4f(u.look.ink, 1.0) * 0.6, (flags & THROUGH_LETTER) != 0u);
    let face = select(marked, vec4f(BORE_COLOUR, 1.0) * 0.6, (flags & THROUGH_HOLE) != 0u);
    let cut = vec4f(u.look.cut, 1.0) * select(0.0, 0.35, (flags & THROUGH_CUT) != 0u);
    return over(cut, face * f32(flags & THROUGH_GHOST));
}

// One layer of the peel, or the count of layers from blue through green and yellow to red.
fn peel_colour(ray: Ray, surface: Surface, skin: Skin) -> vec3f {
    let share = saturate(f32(surface.triangle) / f32(max(u.look.layers, 1u)));
    let heat = saturate(1.5 - abs(4.0 * mix(0.1, 0.9, share) - vec3f(3.0, 2.0, 1.0)));
    let layer = lit(select(u.look.skin, u.look.cut, skin.from_behind), skin.normal, ray, OPEN);
    return select(layer, heat * heat, u.band.layer == COUNT_LAYERS);
}

fn colour_at(pixel: vec2i) -> vec4f {
    let ray = ray_through(pixel);
    let surface = unpack_surface(textureLoad(surfaces, pixel, 0));
    var skin = Skin(surface.normal, false);
    if surface.kind == SKIN || (surface.flags & THROUGH_GHOST) != 0u {
        skin = skin_at(surface.triangle, ray);
    }
    let normal = select(surface.normal, skin.normal, surface.kind == SKIN);
    var exposure = OPEN;
    if REFINE { exposure = exposure_at(pixel, lit_distance(ray, surface), normal); }

    var colour = vec4f(0.0);
    if surface.kind != NOTHING {
        colour = vec4f(part_colour(ray, surface, normal, exposure), 1.0);
        if REFINE && !PAINTED {
            // Lines would crowd out fine cells.
            let room = smoothstep(10.0, 40.0, u.part.cell / footprint(surface.distance));
            let lines = lines_at(pixel, surface);
            colour = vec4f(colour.rgb * (1.0 - 0.55 * max(lines.x * room, lines.y)), 1.0);
        }
        if LAYERS { colour = vec4f(peel_colour(ray, surface, skin), 1.0); }
    }
    // Lines are smooth already, and must match those of the backdrop, so their ray does not wander.
    let steady = ray_at(vec2f(pixel) - u.look.wander);
    // A face that lies on the plate shows from either side.
    if PLATE && to_plate(ray) < surface.distance - 1e-4 * u.part.radius {
        colour = over(plate_colour(steady, exposure), colour);
    }
    if GHOST { colour = over(ghost_colour(ray, surface.flags, skin.normal), colour); }
    if VOLUME { colour = over(volume_colour(steady, surface.distance), colour); }
    return colour;
}
