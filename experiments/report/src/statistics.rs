//! Estimates from a sample of boards.

use polars::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::frame::Numbers;
use crate::optima::Interval;

const RESAMPLES: usize = 2000;
/// Above this many values, the bootstrap gives way to the normal interval that it converges to.
const MOST_RESAMPLED: usize = 500;
/// The shift of the geometric mean, which keeps the shortest times from ruling it.
pub const SHIFT_SECONDS: f64 = 0.01;

/// A share that remembers how many it is out of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub part: usize,
    pub whole: usize,
}

impl Share {
    pub fn fraction(self) -> Option<f64> {
        (self.whole > 0).then(|| self.part as f64 / self.whole as f64)
    }

    pub fn is_all(self) -> bool {
        self.part == self.whole
    }
}

/// What is told of some numbers, one for each board that has one.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub size: usize,
    pub negative: usize,
    pub positive: usize,
    pub mean: Option<f64>,
    /// Of the mean.
    pub confidence: Option<Interval>,
}

impl Sample {
    pub fn of(values: &Numbers) -> Self {
        Self {
            size: values.len() - values.null_count(),
            negative: values.lt(0.0).num_trues(),
            positive: values.gt(0.0).num_trues(),
            mean: values.mean(),
            confidence: confidence_interval(values),
        }
    }
}

/// Linear interpolation between ranks. An unfinished run is an infinite value, and so is any quantile that touches one.
pub fn quantile(values: &Numbers, fraction: f64) -> Option<f64> {
    values.quantile(fraction, QuantileMethod::Linear).expect("a fraction from 0 to 1")
}

/// `None` if a value is missing, since the others would then be no fair sample.
pub fn quartiles(values: &Numbers) -> Option<[f64; 3]> {
    let values = Some(values).filter(|values| !values.has_nulls())?;
    Some([quantile(values, 0.25)?, quantile(values, 0.5)?, quantile(values, 0.75)?])
}

pub fn shifted_geometric_mean(seconds: &Numbers) -> Option<f64> {
    let mean_log = seconds.apply_values(|value| (value + SHIFT_SECONDS).ln()).mean()?;
    Some((mean_log.exp() - SHIFT_SECONDS).max(0.0))
}

/// A 95% percentile bootstrap interval for the mean, whatever the order of `values`. One value gives none.
pub fn confidence_interval(values: &Numbers) -> Option<Interval> {
    let mut sample: Vec<f64> = values.iter().flatten().collect();
    let size = sample.len();
    let (Some(mean), Some(deviation), 2..) = (values.mean(), values.std(1), size) else { return None };
    if !mean.is_finite() || deviation == 0.0 {
        return Some(Interval { low: mean, high: mean });
    }
    if size > MOST_RESAMPLED {
        let margin = 1.959_964 * deviation / (size as f64).sqrt();
        return Some(Interval { low: mean - margin, high: mean + margin });
    }
    // By hand, since polars would take 2,000 calls to resample.
    sample.sort_by(f64::total_cmp);
    let sample = sample.as_slice();
    let mut random = ChaCha8Rng::from_seed([0; 32]);
    let mut draw = || sample[((random.next_u32() as u64 * size as u64) >> 32) as usize];
    let means = (0..RESAMPLES).map(|_| (0..size).map(|_| draw()).sum::<f64>() / size as f64);
    let means = Numbers::from_vec("mean".into(), means.collect());
    Some(Interval { low: quantile(&means, 0.025)?, high: quantile(&means, 0.975)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNFINISHED: f64 = f64::INFINITY;

    fn column(values: &[f64]) -> Numbers {
        Numbers::from_slice("values".into(), values)
    }

    fn coin_flips(heads: usize, flips: usize) -> Vec<f64> {
        (0..flips).map(|flip| f64::from(flip < heads)).collect()
    }

    #[test]
    fn quartiles_interpolate_between_ranks() {
        let values = column(&[8.0, 1.0, 4.0, 2.0]);
        assert_eq!([0.25, 0.5, 0.75].map(|at| quantile(&values, at).unwrap()), [1.75, 3.0, 5.0]);
    }

    #[test]
    fn there_is_a_median_only_if_more_than_half_finished() {
        for runs in 1..10 {
            for finished in 0..=runs {
                let times: Vec<_> = (0..runs).map(|run| if run < finished { 1.0 } else { UNFINISHED }).rev().collect();
                let expected = if 2 * finished > runs { 1.0 } else { UNFINISHED };
                assert_eq!(quantile(&column(&times), 0.5), Some(expected), "{finished} of {runs}");
            }
        }
    }

    #[test]
    fn the_shifted_geometric_mean_of_two_times() {
        // The square root of 0.1 * 10 is 1.
        assert!((shifted_geometric_mean(&column(&[0.09, 9.99])).unwrap() - 0.99).abs() < 1e-12);
    }

    #[test]
    fn the_bootstrap_matches_the_binomial_distribution() {
        // A resampled sum is Binomial(100, 0.3), whose 2.5% and 97.5% points are 21 and 39.
        let mut flips = coin_flips(30, 100);
        let interval = confidence_interval(&column(&flips)).unwrap();
        assert!((interval.low - 0.21).abs() < 0.011 && (interval.high - 0.39).abs() < 0.011, "{interval:?}");
        flips.reverse();
        assert_eq!(confidence_interval(&column(&flips)), Some(interval));
    }

    #[test]
    fn a_large_sample_gets_the_normal_interval() {
        // 1.96 * sqrt(0.25 / 9999) = 0.0098
        let interval = confidence_interval(&column(&coin_flips(5000, 10_000))).unwrap();
        assert!((interval.low - 0.4902).abs() < 1e-5 && (interval.high - 0.5098).abs() < 1e-5, "{interval:?}");
    }

    #[test]
    fn one_board_gives_no_interval() {
        assert_eq!(confidence_interval(&column(&[3.0])), None);
    }
}
