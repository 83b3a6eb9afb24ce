//! Triangles that know their neighbours, and the few edits that keep a surface a surface.
//!
//! Half-edge `3t + i` leaves corner `i` of triangle `t`.

pub const NONE: u32 = u32::MAX;

#[derive(Default)]
pub struct Links {
    /// Where each half-edge starts, or [`NONE`] once its triangle is gone.
    corners: Vec<u32>,
    /// [`NONE`] on a rim.
    twins: Vec<u32>,
    /// One half-edge out of each vertex.
    leaving: Vec<u32>,
}

#[inline]
pub fn next(half: u32) -> u32 {
    if half % 3 == 2 { half - 2 } else { half + 1 }
}

#[inline]
pub fn previous(half: u32) -> u32 {
    if half.is_multiple_of(3) { half + 2 } else { half - 1 }
}

/// An edge's name, whichever way it runs.
#[inline]
pub fn edge(a: u32, b: u32) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

impl Links {
    /// Also returns the half-edges that have a choice of twins, and are left with none.
    pub fn new(triangles: Vec<[u32; 3]>, vertices: usize) -> (Self, Vec<u32>) {
        let corners = triangles.into_flattened();
        let mut links = Self { twins: vec![NONE; corners.len()], corners, leaving: vec![NONE; vertices] };
        let chain = |(half, &from): (u32, &u32)| std::mem::replace(&mut links.leaving[from as usize], half);
        let earlier: Vec<u32> = (0..).zip(&links.corners).map(chain).collect();
        let (mut valences, mut crowded) = (vec![0_u32; vertices], Vec::new());
        links.corners.iter().for_each(|&from| valences[from as usize] += 1);
        for half in 0..links.halves() {
            // Every twin leaves one end and arrives at the other. The end with fewer edges is searched.
            let (from, to) = (links.from(half), links.to(half));
            let is_leaving = valences[to as usize] <= valences[from as usize];
            let (mut spoke, mut found) = (links.leaving[if is_leaving { to } else { from } as usize], 0);
            while spoke != NONE {
                let other = if is_leaving { spoke } else { previous(spoke) };
                if (links.from(other), links.to(other)) == (to, from) {
                    (links.twins[half as usize], found) = (other, found + 1);
                }
                spoke = earlier[spoke as usize];
            }
            if found > 1 {
                links.twins[half as usize] = NONE;
                crowded.push(half);
            }
        }
        (links, crowded)
    }

    /// How many half-edges there are, those of triangles that are gone included.
    #[inline]
    pub fn halves(&self) -> u32 {
        self.corners.len() as u32
    }

    #[inline]
    pub fn from(&self, half: u32) -> u32 {
        self.corners[half as usize]
    }

    #[inline]
    pub fn to(&self, half: u32) -> u32 {
        self.from(next(half))
    }

    #[inline]
    pub fn twin(&self, half: u32) -> u32 {
        self.twins[half as usize]
    }

    /// The corners of a half-edge's triangle, from its own start on.
    #[inline]
    pub fn triangle(&self, half: u32) -> [u32; 3] {
        [self.from(half), self.to(half), self.from(previous(half))]
    }

    /// The two ends of an inner edge, then the far corner on its left and the one on its right.
    #[inline]
    pub fn quad(&self, half: u32) -> [u32; 4] {
        let [a, b, c] = self.triangle(half);
        [a, b, c, self.from(previous(self.twin(half)))]
    }

    /// The first half-edge of each triangle.
    pub fn faces(&self) -> impl Iterator<Item = u32> {
        (0..self.halves()).step_by(3).filter(|&half| self.from(half) != NONE)
    }

    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        self.faces().map(|half| self.triangle(half))
    }

    /// Whether each vertex lies on a rim.
    pub fn rim(&self) -> Vec<bool> {
        let mut rim = vec![false; self.leaving.len()];
        for half in (0..self.halves()).filter(|&half| self.twin(half) == NONE) {
            (rim[self.from(half) as usize], rim[self.to(half) as usize]) = (true, true);
        }
        rim
    }

    /// The half-edges out of a vertex, anticlockwise unless it is on a rim.
    #[inline]
    pub fn around(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.fan(self.leaving[vertex as usize])
    }

    /// A half-edge, and those that share its start and are joined to it.
    #[inline]
    pub fn fan(&self, start: u32) -> impl Iterator<Item = u32> {
        let (mut half, mut backwards) = (start, false);
        let before = |half| if self.twin(half) == NONE { NONE } else { next(self.twin(half)) };
        std::iter::from_fn(move || {
            let current = Some(half).filter(|&half| half != NONE)?;
            half = if backwards { before(current) } else { self.twin(previous(current)) };
            if half == start {
                half = NONE;
            } else if half == NONE && !backwards {
                (half, backwards) = (before(start), true);
            }
            Some(current)
        })
    }

    #[inline]
    pub fn between(&self, from: u32, to: u32) -> Option<u32> {
        self.around(from).find(|&half| self.to(half) == to)
    }

    /// Whether a new edge would be the only one between two vertices. Of two on the rim, nothing is known.
    #[inline]
    pub fn may_join(&self, a: u32, b: u32, rim: &[bool]) -> bool {
        let (inner, other) = if rim[a as usize] { (b, a) } else { (a, b) };
        inner != other && !rim[inner as usize] && self.between(inner, other).is_none()
    }

    /// Whether [`Self::collapse`] would leave a surface of the same genus.
    pub fn may_collapse(&self, half: u32, rim: &[bool]) -> bool {
        let [_, kept, left, right] = self.quad(half);
        let across = self.twin(next(self.twin(previous(half))));
        let is_tetrahedron = self.from(previous(self.twin(previous(half)))) == right
            && (across == NONE || self.from(previous(across)) == kept);
        let mut others = self.fan(half).skip(2).map(|spoke| self.to(spoke));
        left != right && !is_tetrahedron && others.all(|end| end == right || self.may_join(kept, end, rim))
    }

    #[inline]
    pub fn join(&mut self, half: u32, twin: u32) {
        for (one, other) in [(half, twin), (twin, half)] {
            if one != NONE {
                self.twins[one as usize] = other;
            }
        }
    }

    /// Gives the fan round the start of a half-edge to another vertex, which may be new.
    pub fn rename(&mut self, start: u32, vertex: u32) {
        let mut half = start;
        while self.from(half) != vertex {
            self.corners[half as usize] = vertex;
            half = self.twin(previous(half));
        }
        self.leaving.resize(self.leaving.len().max(vertex as usize + 1), NONE);
        self.leaving[vertex as usize] = start;
    }

    /// Merges a half-edge's start, which must not be on a rim, into its end.
    pub fn collapse(&mut self, half: u32) {
        let ([gone, kept, left, right], twin) = (self.quad(half), self.twin(half));
        let (to_left, from_right) = (self.twin(previous(half)), self.twin(next(twin)));
        self.rename(to_left, kept);
        self.join(to_left, self.twin(next(half)));
        self.join(from_right, self.twin(previous(twin)));
        for (vertex, leaving) in [(gone, NONE), (left, next(to_left)), (right, from_right)] {
            self.leaving[vertex as usize] = leaving;
        }
        for first in [half, twin].map(|half| (half - half % 3) as usize) {
            self.corners[first..first + 3].fill(NONE);
        }
    }

    /// Turns an edge to join the far corners of its triangles. Returns the four half-edges round it.
    pub fn flip(&mut self, half: u32) -> [u32; 4] {
        let ([a, b, c, d], twin) = (self.quad(half), self.twin(half));
        let [bc, ca, ad, db] = [next(half), previous(half), next(twin), previous(twin)].map(|h| self.twin(h));
        let first = self.write(half, [c, a, d], [ca, ad, NONE]);
        let second = self.write(twin, [d, b, c], [db, bc, first + 2]);
        [first, first + 1, second, second + 1]
    }

    /// Puts a new vertex on an edge.
    pub fn split_edge(&mut self, half: u32, vertex: u32) {
        let twin = self.twin(half);
        let [first, second] = self.halve(half, vertex);
        if twin != NONE {
            let [third, fourth] = self.halve(twin, vertex);
            self.join(first, fourth);
            self.join(second, third);
        }
    }

    /// Puts a new vertex within a half-edge's triangle.
    pub fn split_face(&mut self, half: u32, vertex: u32) {
        let [a, b, c] = self.triangle(half);
        let [ab, bc, ca] = [half, next(half), previous(half)].map(|half| self.twin(half));
        let first = self.write(half, [a, b, vertex], [ab, NONE, NONE]);
        let second = self.write(self.halves(), [b, c, vertex], [bc, NONE, first + 1]);
        self.write(self.halves(), [c, a, vertex], [ca, first + 2, second + 1]);
    }

    /// Splits one triangle, and returns the two parts of the half-edge, which have no twins yet.
    fn halve(&mut self, half: u32, vertex: u32) -> [u32; 2] {
        let [a, b, c] = self.triangle(half);
        let [bc, ca] = [next(half), previous(half)].map(|half| self.twin(half));
        let first = self.write(half, [a, vertex, c], [NONE, NONE, ca]);
        [first, self.write(self.halves(), [vertex, b, c], [NONE, bc, first + 1])]
    }

    /// Replaces a half-edge's triangle, or appends one, and returns its first half-edge.
    fn write(&mut self, half: u32, corners: [u32; 3], twins: [u32; 3]) -> u32 {
        let first = half - half % 3;
        if first == self.halves() {
            self.corners.extend(corners);
            self.twins.extend(twins);
        }
        for (half, (corner, twin)) in (first..).zip(corners.into_iter().zip(twins)) {
            if corner as usize >= self.leaving.len() {
                self.leaving.resize(corner as usize + 1, NONE);
            }
            (self.corners[half as usize], self.leaving[corner as usize]) = (corner, half);
            self.join(half, twin);
        }
        first
    }
}

/// Drops the vertices that no triangle uses, and numbers the rest in the order of their first use.
pub fn compacted<V: Copy>(vertices: &[V], triangles: &mut [[u32; 3]]) -> Vec<V> {
    let mut numbers = vec![NONE; vertices.len()];
    let mut used = Vec::with_capacity(vertices.len().min(triangles.len()));
    for corner in triangles.as_flattened_mut() {
        let number = &mut numbers[*corner as usize];
        if *number == NONE {
            *number = used.len() as u32;
            used.push(vertices[*corner as usize]);
        }
        *corner = *number;
    }
    used
}
