//! A rising function, known at points and straight between them.

#[derive(Debug)]
pub struct Curve(pub Vec<[f32; 2]>);

impl Curve {
    /// The share of the values that lie below each threshold.
    pub fn cumulative(mut values: Vec<f32>) -> Self {
        const POINTS: usize = 2048;
        values.sort_unstable_by(f32::total_cmp);
        let point =
            |index: usize| [values[index * (values.len() - 1) / POINTS], index as f32 / POINTS as f32];
        Self((0..=POINTS).map(point).collect())
    }

    /// Where the curve jumps, this is the foot of the jump.
    pub fn at(&self, x: f32) -> f32 {
        self.look_up(x, 0, 1)
    }

    pub fn inverse(&self, y: f32) -> f32 {
        self.look_up(y, 1, 0)
    }

    fn look_up(&self, value: f32, from: usize, to: usize) -> f32 {
        let after = self.0.partition_point(|point| point[from] < value).clamp(1, self.0.len() - 1);
        let (a, b) = (self.0[after - 1], self.0[after]);
        let share = (value - a[from]) / (b[from] - a[from]).max(f32::MIN_POSITIVE);
        a[to] + (b[to] - a[to]) * share.clamp(0.0, 1.0)
    }
}
