//! Reading the field at many scattered points, sixteen at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, f32x16, u32x16};

use super::DepthField;
use super::block::SIDE_BITS;

impl DepthField {
    /// Sets `out[i]` to the depth at the point with the `i`th of each coordinate. Lengths are multiples of 16.
    pub fn sample_points(&self, coordinates: [&[f32]; 3], out: &mut [f32]) {
        dispatch!(Level::new(), simd => {
            for (index, out) in out.chunks_exact_mut(16).enumerate() {
                let point = coordinates.map(#[inline(always)] |axis| f32x16::from_slice(simd, &axis[16 * index..][..16]));
                self.sample_vector(simd, point).store_slice(out);
            }
        });
    }

    #[inline(always)]
    fn sample_vector<S: Simd>(&self, simd: S, mut at: [f32x16<S>; 3]) -> f32x16<S> {
        let (mut cells, mut first) = (at, u32x16::splat(simd, 0));
        for axis in 0..3 {
            at[axis] = (at[axis] - self.grid.origin[axis]) / self.grid.spacing;
            cells[axis] = f32x16::splat(simd, self.grid.cells[axis] as f32);
        }
        loop {
            let (mut within, mut offset, mut strides) =
                (at, f32x16::splat(simd, 0.0), [f32x16::splat(simd, 1.0); 4]);
            for axis in 0..3 {
                let clamped = at[axis].max(0.0).min(cells[axis]);
                let cell = clamped.floor().min(cells[axis] - 1.0);
                (within[axis], offset) = (clamped - cell, offset + cell * strides[axis]);
                strides[axis + 1] = strides[axis] * (cells[axis] + 1.0);
            }
            let node = first + offset.to_int::<u32x16<S>>();
            let links = u32x16::from_fn(
                simd,
                #[inline(always)]
                |lane| self.links.get(node[lane] as usize).copied().unwrap_or(0),
            );
            let is_last = links.simd_eq(0);
            if is_last.all_true() {
                let [row, slab] = [strides[1].to_int::<u32x16<S>>(), strides[2].to_int()];
                let near = mix(
                    self.along(simd, node, within[0]),
                    self.along(simd, node + row, within[0]),
                    within[1],
                );
                let node = node + slab;
                let far = mix(
                    self.along(simd, node, within[0]),
                    self.along(simd, node + row, within[0]),
                    within[1],
                );
                return mix(near, far, within[2]);
            }
            let side: f32x16<S> = (links & ((1 << SIDE_BITS) - 1)).to_float();
            for axis in 0..3 {
                (at[axis], cells[axis]) =
                    (is_last.select(at[axis], within[axis] * side), is_last.select(cells[axis], side));
            }
            first = is_last.select(first, links >> SIDE_BITS);
        }
    }

    /// Between each node and the next along X.
    #[inline(always)]
    fn along<S: Simd>(&self, simd: S, nodes: u32x16<S>, share: f32x16<S>) -> f32x16<S> {
        let (mut low, mut high) = ([0.0; 16], [0.0; 16]);
        for lane in 0..16 {
            let pair = &self.values[nodes[lane] as usize..][..2];
            (low[lane], high[lane]) = (pair[0], pair[1]);
        }
        mix(f32x16::from_slice(simd, &low), f32x16::from_slice(simd, &high), share)
    }
}

#[inline(always)]
fn mix<S: Simd>(from: f32x16<S>, to: f32x16<S>, share: f32x16<S>) -> f32x16<S> {
    from + (to - from) * share
}
