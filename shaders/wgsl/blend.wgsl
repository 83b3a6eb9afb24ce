// One thread per texel of exposure: averages it with its neighbours, each of which looked in other directions.

@group(0) @binding(2) var blended: texture_storage_2d<rg32uint, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    load_uniforms();
    let place = u.look.region.xy + vec2i(thread.xy);
    if any(place >= u.look.region.zw) { return; }
    let spot = spot_in(textureLoad(exposures, place, 0));
    var sum = vec3f(0.0);
    for (var other = 0; other < 9; other++) {
        sum += weighed(spot, place + vec2i(other % 3, other / 3) - 1);
    }
    textureStore(blended, place, pack_exposure(spot, sum.xy / sum.z));
}
