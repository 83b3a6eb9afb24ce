// One thread per pixel: the plate and the build volume, for the tiles in which there is nothing else.

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    load_uniforms();
    let pixel = vec2i(thread.xy);
    let ray = ray_through(pixel);
    var exposure = OPEN;
    if REFINE { exposure = exposure_at(pixel, to_plate(ray), UP); }
    develop(pixel, over(volume_colour(ray, NO_SURFACE.distance), plate_colour(ray, exposure)));
}
