//! How well a state must score to be kept apart from the others.

/// The moves by which a union must trail the pace. These figures decide only the speed: too little lag makes a pass
/// fail, and half a move more about doubles its nodes.
#[derive(Clone, Copy)]
pub struct Lag {
    /// With no move left.
    pub last: f64,
    /// The more moves are left, the more time a union has to catch up.
    per_move: f64,
}

impl Lag {
    /// With more colors a move does less, and a score says less.
    pub fn new(colors: usize) -> Self {
        let colors = colors.clamp(5, 18) as f64;
        Self { last: 0.13 * colors - 0.2, per_move: (0.03 + 0.005 * colors).min(0.1) }
    }
}

/// The best score that a beam had in each layer, on its way to a solution.
#[derive(Default)]
pub struct Pace(pub Vec<u32>);

impl Pace {
    /// The score of a state that trails by `lag` after `depth` paid moves, if the pace were one move over `allowance`.
    pub fn threshold(&self, depth: usize, allowance: usize, lag: Lag) -> u32 {
        let on_pace = (depth * (self.0.len() + 1)) as f64 / (allowance + 1) as f64;
        let place = (on_pace - lag.last - lag.per_move * (allowance + 1 - depth) as f64).max(1.0);
        // The first score is that after one move.
        let score = |depth: usize| f64::from(self.0.get(depth - 1).copied().unwrap_or(0));
        let (before, after) = (score(place as usize), score(place as usize + 1));
        (before + (after - before) * place.fract()) as u32
    }
}
