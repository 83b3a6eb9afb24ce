//! Filled pockets and removed fragments as a sparse mask of voxels, in arrays that a GPU can read.
//!
//! Layers are patched pixel by pixel. This is the same to within a voxel, for whatever has no pixels.

use glam::{UVec3, Vec3};
use trabec_mesh::places;

const BRICK: u32 = 8;
const BRICK_WORDS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patch {
    Kept = 0,
    /// Solid, whatever the lattice says.
    Filled = 1,
    /// Without lattice.
    Removed = 2,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patches {
    pub origin: Vec3,
    pub voxel: f32,
    /// How many bricks of 8³ voxels lie along each axis. Zero if nothing is patched.
    pub bricks: UVec3,
    /// Each brick's number, X fastest, or `u32::MAX` if none of it is patched.
    pub index: Vec<u32>,
    /// 32 for each numbered brick: two bits a voxel, X fastest, from the lowest bits up.
    pub words: Vec<u32>,
}

impl Patches {
    /// A mask of `size` voxels, from the ones that are patched.
    pub fn new(
        origin: Vec3,
        voxel: f32,
        size: UVec3,
        patched: impl IntoIterator<Item = (UVec3, Patch)>,
    ) -> Self {
        let mut patched = patched.into_iter().peekable();
        if patched.peek().is_none() {
            return Self::default();
        }
        let bricks = (size + (BRICK - 1)) / BRICK;
        let index = vec![u32::MAX; bricks.element_product() as usize];
        let mut mask = Self { origin, voxel, bricks, index, words: Vec::new() };
        patched.for_each(|(voxel, patch)| {
            let (brick, word, shift) = mask.address(voxel);
            if mask.index[brick] == u32::MAX {
                mask.index[brick] = (mask.words.len() / BRICK_WORDS) as u32;
                mask.words.extend([0; BRICK_WORDS]);
            }
            let word = &mut mask.words[mask.index[brick] as usize * BRICK_WORDS + word];
            *word = *word & !(3 << shift) | (patch as u32) << shift;
        });
        mask
    }

    pub fn at(&self, point: Vec3) -> Patch {
        self.of(((point - self.origin) / self.voxel).floor().as_ivec3().as_uvec3())
    }

    /// The voxels that are [`Patch::Filled`], brick by brick.
    pub fn filled(&self) -> impl Iterator<Item = UVec3> {
        let patched = places(self.bricks).zip(&self.index).filter(|&(_, &number)| number != u32::MAX);
        let voxels = patched
            .flat_map(|(brick, _)| places(UVec3::splat(BRICK)).map(move |within| brick * BRICK + within));
        voxels.filter(|&voxel| self.of(voxel) == Patch::Filled)
    }

    fn of(&self, voxel: UVec3) -> Patch {
        if voxel.cmpge(self.bricks * BRICK).any() {
            return Patch::Kept;
        }
        let (brick, word, shift) = self.address(voxel);
        match self.words.get(self.index[brick] as usize * BRICK_WORDS + word).map(|word| word >> shift & 3) {
            Some(1) => Patch::Filled,
            Some(2) => Patch::Removed,
            _ => Patch::Kept,
        }
    }

    /// A voxel's place in `index`, the word within its brick, and the bit within that.
    #[inline]
    fn address(&self, voxel: UVec3) -> (usize, usize, u32) {
        let (brick, within) = (voxel / BRICK, voxel % BRICK);
        let number = within.x + BRICK * (within.y + BRICK * within.z);
        let brick = brick.x + self.bricks.x * (brick.y + self.bricks.y * brick.z);
        (brick as usize, number as usize / 16, number % 16 * 2)
    }
}
