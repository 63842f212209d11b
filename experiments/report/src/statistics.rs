//! Estimates from a sample of boards.

use polars::prelude::*;

use crate::frame::Numbers;
use crate::optima::Interval;

/// Student's interval is too short for a skewed sample, by a share that falls as 1 / size. This over the size makes up
/// for a skewness of about 2.
const SKEW_ALLOWANCE: f64 = 7.0;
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

    /// For boards that may share their `origins`. Variants of one start are not independent, so together they are one
    /// unit of the interval, which weighs as much as they do in the mean.
    pub fn of_starts(values: &Numbers, origins: &IdxCa) -> Self {
        let sample = Self::of(values);
        let (mean, mut excess) = (sample.mean.unwrap_or(0.0), vec![None; origins.len()]);
        for (value, origin) in values.iter().zip(origins.into_no_null_iter()) {
            if let Some(value) = value {
                *excess[origin as usize].get_or_insert(0.0) += value - mean;
            }
        }
        let weight = excess.iter().flatten().count() as f64 / sample.size as f64;
        let units = excess.into_iter().flatten().map(|excess| mean + weight * excess);
        Self { confidence: confidence_interval(&Numbers::from_vec("starts".into(), units.collect())), ..sample }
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

/// A 95% interval for the mean: Student's, widened for skew. Fewer than three values, or values that all agree, say too
/// little about their spread to give one.
pub fn confidence_interval(values: &Numbers) -> Option<Interval> {
    let size = values.len() - values.null_count();
    let (Some(mean), Some(deviation), 3..) = (values.mean(), values.std(1), size) else { return None };
    if !mean.is_finite() {
        return Some(Interval { low: mean, high: mean });
    }
    let margin = student_quantile(size - 1) * (1.0 + SKEW_ALLOWANCE / size as f64) * deviation / (size as f64).sqrt();
    // Rounding leaves a trace of deviation among equal values.
    (deviation > 1e-9 * mean.abs()).then_some(Interval { low: mean - margin, high: mean + margin })
}

/// The 97.5% point of Student's t, by its series in 1 / `freedom`: within 1% from 2 degrees of freedom, and 0.02% from 5.
fn student_quantile(freedom: usize) -> f64 {
    [1.589_5, 2.555_8, 2.822_5, 2.372_3, 1.959_964].iter().fold(0.0, |sum, term| sum / freedom as f64 + term)
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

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
    fn intervals_cover_the_mean_of_skewed_gaps() {
        // Each turns a uniform number into a gap, and has this mean.
        type Population = (&'static str, fn(f64) -> f64, f64);
        let populations: [Population; 4] = [
            ("exponential", |u| -u.ln(), 1.0),
            ("whole moves, half of them 0", |u| (-u.log2()).floor(), 1.0),
            ("one miss in five", |u| f64::from(u < 0.2), 0.2),
            ("uniform", |u| u, 0.5),
        ];
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (name, gap, mean) in populations {
            for size in (3..=13).chain([20, 50]) {
                let mut draw = || gap((f64::from(random.next_u32()) + 0.5) / 2_f64.powi(32));
                let samples = (0..5000).map(|_| column(&Vec::from_iter((0..size).map(|_| draw()))));
                let intervals = Vec::from_iter(samples.filter_map(|sample| confidence_interval(&sample)));
                let hits = intervals.iter().filter(|interval| (interval.low..=interval.high).contains(&mean)).count();
                let coverage = hits as f64 / intervals.len() as f64;
                println!("{name}, {size} boards: {coverage:.3}");
                // With more boards the coverage nears 95%, and swings around it if gaps take few values.
                assert!(coverage > if size < 20 { 0.95 } else { 0.93 }, "{name}, {size} boards: {coverage}");
            }
        }
    }

    #[test]
    fn student_quantiles_match_the_tables() {
        for (freedom, expected, error) in [(2, 4.3027, 0.01), (5, 2.5706, 2e-4), (30, 2.0423, 2e-4)] {
            assert!((student_quantile(freedom) / expected - 1.0).abs() < error, "{freedom}");
        }
    }

    #[test]
    fn a_large_sample_gets_the_normal_interval() {
        // 1.96 * sqrt(0.25 / 9999) = 0.0098
        let interval = confidence_interval(&column(&coin_flips(5000, 10_000))).unwrap();
        assert!((interval.low - 0.4902).abs() < 1e-5 && (interval.high - 0.5098).abs() < 1e-5, "{interval:?}");
    }

    #[test]
    fn two_boards_or_boards_that_agree_give_no_interval() {
        assert_eq!(confidence_interval(&column(&[0.1; 7])), None);
        assert_eq!(confidence_interval(&column(&[3.0, 4.0])), None);
    }
}
