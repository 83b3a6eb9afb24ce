//! The HEALPix projection against the cdshealpix crate.

use std::f64::consts::TAU;

use trabec_infill::formula::{Expr, Graph};
use trabec_infill::healpix::Projected;

use crate::{assert_near, points};

#[test]
fn the_projection_and_its_tiles_agree_with_an_independent_library() {
    let point = Expr::inputs();
    let projected = Projected::new(&point, &Expr::length(&point));
    let graph = Graph::new(&[projected.base_tile(), projected.north_east, projected.north_west]);
    for point in points(5000) {
        let direction = point.as_dvec3().normalize();
        let (longitude, latitude) = (direction.y.atan2(direction.x).rem_euclid(TAU), direction.z.asin());
        let [tile, north_east, north_west] = graph.values(&point.to_array())[..] else { unreachable!() };
        assert_eq!(tile as u64, cdshealpix::nested::hash(0, longitude, latitude), "at {point}");

        // The library's plane is 8 wide and 4 tall, so a tile's diagonal is 2.
        let (x, y) = cdshealpix::proj(longitude, latitude);
        assert_near((north_east - north_west).rem_euclid(8.0), x as f32, 2e-4);
        assert_near(north_east + north_west + 1.0, y as f32, 2e-4);
    }
}
