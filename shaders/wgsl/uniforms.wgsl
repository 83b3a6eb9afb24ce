// What the host tells every kernel. `uniforms.rs` holds the same structs, and documents their fields.

struct Eye {
    position: vec3f, perspective: u32,
    right: vec3f, scale: f32,
    down: vec3f, near: f32,
    forward: vec3f, far: f32,
    centre: vec2f, stamp: u32, stride: f32,
}

struct Band {
    scissor: vec4i,
    corner: vec2i, tiles_across: u32, pixels: u32,
    batch: u32, winding_mask: i32, round: u32, layer: u32,
    vertices: u32, triangles: u32, padding: vec2u,
}

struct Part {
    parameters: array<vec4f, 16>,
    section: vec4f,
    wall: f32, cell: f32, thinnest: f32, density: f32,
    radius: f32, holes: u32, selected_hole: u32, ghost: u32,
    scale: vec2f, labels: u32, fillet_end: f32,
    fading: vec2f, padding: vec2u,
}

struct Depth { origin: vec3f, per_millimetre: f32, cells: vec3u, links: u32 }

struct Patches { origin: vec3f, voxel: f32, bricks: vec3u, first_word: u32 }

struct Look {
    light: Eye,
    region: vec4i,
    size: vec2u, wander: vec2f,
    skin: vec3f, sample: u32,
    lattice: vec3f, gloss: f32,
    cut: vec3f, pitch: u32,
    brightness: f32, contrast: f32, spread: f32, padding: u32,
    ink: vec3f, grid: f32,
    plate_low: vec3f, layers: u32,
    plate_high: vec3f, fits: u32,
}

struct Uniforms { eye: Eye, band: Band, part: Part, depth: Depth, patches: Patches, look: Look }
