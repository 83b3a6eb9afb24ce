//! Points through a box: all those of a grid, or any number evenly spread.

use glam::{DVec3, UVec3, Vec3, uvec3};

/// Every place in a box, X fastest.
#[inline]
pub fn places(size: UVec3) -> impl Iterator<Item = UVec3> {
    let mut next = UVec3::ZERO;
    (0..size.element_product()).map(move |_| {
        let place = next;
        next = match <[bool; 3]>::from((place + 1).cmplt(size)) {
            [true, _, _] => place + UVec3::X,
            [_, true, _] => uvec3(0, place.y + 1, place.z),
            _ => uvec3(0, 0, place.z + 1),
        };
        place
    })
}

/// Points in the unit cube, from its origin on. Any run of them is evenly spread.
#[inline]
pub fn scattered(index: usize) -> Vec3 {
    // Multiples of these powers of the root of x⁴ = x + 1 fill a periodic cube very evenly.
    const STRIDE: DVec3 =
        DVec3::new(0.819_172_513_396_164_4, 0.671_043_606_703_789_2, 0.549_700_477_901_970_2);
    let turns = (STRIDE * 2f64.powi(32)).as_uvec3().wrapping_mul(UVec3::splat(index as u32));
    turns.as_vec3() * 2f32.powi(-32)
}
