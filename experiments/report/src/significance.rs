//! Tests of significance. They agree with SciPy's at its defaults.

use statrs::distribution::{ChiSquared, Continuous, ContinuousCDF, Normal};

/// A p-value below this is called significant.
pub const LEVEL: f64 = 0.05;

/// Up to this many differences, Wilcoxon's test counts all the ways to sign them, as it does in SciPy.
const MOST_EXACT: usize = 50;
const MOST_EXACT_WITH_TIES: usize = 13;

/// Each run of equal items, with the mean of their ranks from 1.
fn ranked<T>(sorted: &[T], key: fn(&T) -> f64) -> impl Iterator<Item = (&[T], f64)> {
    sorted.chunk_by(move |a, b| key(a) == key(b)).scan(0, |before, tied| {
        *before += tied.len();
        Some((tied, *before as f64 - (tied.len() - 1) as f64 / 2.0))
    })
}

/// The two-sided p-value of Wilcoxon's signed-rank test, with zeros dropped. It is 1 if all are zero.
pub fn wilcoxon(mut differences: Vec<f64>) -> Option<f64> {
    let size = Some(differences.len()).filter(|&size| size > 0)?;
    differences.retain(|&difference| difference != 0.0);
    differences.sort_unstable_by(|a, b| a.abs().total_cmp(&b.abs()));
    let ranks = || ranked(&differences, |difference| difference.abs());
    let (mut positive, mut total, mut squares) = (0.0, 0.0, 0.0);
    for (tied, rank) in ranks() {
        positive += rank * tied.iter().filter(|&&difference| difference > 0.0).count() as f64;
        total += rank * tied.len() as f64;
        squares += rank * rank * tied.len() as f64;
    }
    let lesser = positive.min(total - positive);
    let is_exact = size <= if ranks().count() == size { MOST_EXACT } else { MOST_EXACT_WITH_TIES };
    let tail = if is_exact || total == 0.0 {
        // The chance of each sum of ranks up to the one seen, in halves.
        let mut chances = vec![0.0; (2.0 * lesser) as usize + 1];
        chances[0] = 1.0;
        for rank in ranks().flat_map(|(tied, rank)| tied.iter().map(move |_| (2.0 * rank) as usize)) {
            for sum in (0..chances.len()).rev() {
                chances[sum] = (chances[sum] + sum.checked_sub(rank).map_or(0.0, |rest| chances[rest])) / 2.0;
            }
        }
        chances.iter().sum()
    } else {
        Normal::standard().cdf((2.0 * lesser - total) / squares.sqrt())
    };
    Some((2.0 * tail).min(1.0))
}

/// Holm's correction of p-values, in their order.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order = Vec::from_iter(0..p_values.len());
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut corrected, mut highest) = (p_values.to_vec(), 0.0);
    for (before, test) in order.into_iter().enumerate() {
        highest = (p_values[test] * (p_values.len() - before) as f64).clamp(highest, 1.0);
        corrected[test] = highest;
    }
    corrected
}

/// The mean rank of each column within the rows, and the p-value of Friedman's test, corrected for ties. It is 1 if all
/// are tied.
pub fn friedman(columns: &[Vec<f64>]) -> Option<(Vec<f64>, f64)> {
    let rows = Some(columns.first()?.len()).filter(|&rows| rows > 0 && columns.len() > 1)?;
    let (freedom, middle) = ((columns.len() - 1) as f64, (columns.len() + 1) as f64 / 2.0);
    let (mut sums, mut variation, mut sorted) = (vec![0.0; columns.len()], 0.0, Vec::new());
    for row in 0..rows {
        sorted.clear();
        sorted.extend(columns.iter().map(|column| column[row]).enumerate());
        sorted.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        for (tied, rank) in ranked(&sorted, |&(_, value)| value) {
            tied.iter().for_each(|&(column, _)| sums[column] += rank);
            variation += tied.len() as f64 * (rank - middle).powi(2);
        }
    }
    let between: f64 = sums.iter().map(|sum| (sum - rows as f64 * middle).powi(2)).sum();
    let p_value = if between == 0.0 { 1.0 } else { ChiSquared::new(freedom).ok()?.sf(freedom * between / variation) };
    Some((sums.into_iter().map(|sum| sum / rows as f64).collect(), p_value))
}

/// By how much two mean ranks must differ to be significant in Nemenyi's test (Demšar, 2006).
pub fn critical_difference(solvers: usize, boards: usize) -> f64 {
    const STEP: f64 = 0.125;
    let (normal, count) = (Normal::standard(), solvers as f64);
    // The chance that so many normal numbers lie within a range, summed over where the highest is.
    let chance = |range: f64| {
        let density = |top| count * normal.pdf(top) * (normal.cdf(top) - normal.cdf(top - range)).powf(count - 1.0);
        (-64..=64).map(|step| STEP * density(f64::from(step) * STEP)).sum::<f64>()
    };
    let (mut low, mut high) = (0.0, 16.0);
    while high - low > 1e-8 {
        let middle = f64::midpoint(low, high);
        if chance(middle) < 1.0 - LEVEL { low = middle } else { high = middle }
    }
    high * (count * (count + 1.0) / (12.0 * boards as f64)).sqrt()
}

/// The expected values are those of SciPy 1.17.1, from the calls in the comments.
#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_close(value: f64, expected: f64) {
        assert!((value / expected - 1.0).abs() < 1e-7, "{value} is not {expected}");
    }

    #[test]
    fn wilcoxon_matches_scipy_on_both_sides_of_each_change_of_method() {
        // scipy.stats.wilcoxon([i * i % modulus - shift for i in range(1, size + 1)]).pvalue
        for (size, modulus, shift, expected) in [
            (1, 7, 0, 1.0),
            (5, 101, 2, 0.125),
            (10, 1009, 30, 0.625),
            (50, 10007, 600, 0.09709384967839618),
            (51, 10007, 600, 0.06346119269748461),
            // With ties, and all but the first with zeros.
            (13, 11, 2, 0.04541015625),
            (13, 7, 1, 0.0234375),
            (14, 7, 1, 0.03128525339234868),
            (40, 11, 3, 0.09865975193444307),
            (2000, 101, 45, 1.4824024009319917e-14),
        ] {
            assert_close(wilcoxon((1..=size).map(|i| f64::from(i * i % modulus - shift)).collect()).unwrap(), expected);
        }
    }

    #[test]
    fn friedman_matches_scipy() {
        // columns = [[(i * i * (j + 1) + i * j * j) % modulus + j // 2 for i in range(rows)] for j in range(count)]
        // scipy.stats.rankdata(columns, axis=0).sum(1), scipy.stats.friedmanchisquare(*columns).pvalue
        for (rows, modulus, sums, expected) in [
            (6, 101, &[6.5, 11.5, 18.0][..], 0.0030806683904541837),
            (12, 3, &[20.0, 16.0, 44.0, 40.0], 1.838423974652676e-7),
            (40, 7, &[78.0, 81.0, 142.0, 151.5, 147.5], 6.0990132309296476e-12),
        ] {
            let column = |j| (0..rows).map(|i| ((i * i * (j + 1) + i * j * j) % modulus + j / 2) as f64).collect();
            let (ranks, p_value) = friedman(&Vec::from_iter((0..sums.len()).map(column))).unwrap();
            assert_eq!(ranks, Vec::from_iter(sums.iter().map(|sum| sum / rows as f64)));
            assert_close(p_value, expected);
        }
    }

    #[test]
    fn the_critical_difference_matches_scipy() {
        // scipy.stats.studentized_range.ppf(0.95, k, inf) * sqrt(k * (k + 1) / 12 / n)
        for (k, n, expected) in [
            (2, 10, 0.6197950323045615),
            (4, 14, 1.253559147117606),
            (10, 30, 2.47316521815095),
            (50, 1000, 2.602689397862399),
        ] {
            assert_close(critical_difference(k, n), expected);
        }
    }

    #[test]
    fn holm_matches_statsmodels() {
        // SciPy lacks it: statsmodels.stats.multitest.multipletests(p_values, method="holm")[1]
        let corrected = holm(&[0.04, 0.001, 0.03, 0.6, 0.01, 0.7]);
        corrected
            .into_iter()
            .zip([0.12, 0.006, 0.12, 1.0, 0.05, 1.0])
            .for_each(|(p, expected)| assert_close(p, expected));
    }

    #[test]
    fn solvers_that_always_tie_do_not_differ() {
        assert_eq!([wilcoxon(vec![0.0; 20]), wilcoxon(Vec::new())], [Some(1.0), None]);
        assert_eq!(friedman(&[vec![3.0, 4.0], vec![3.0, 4.0]]), Some((vec![1.5, 1.5], 1.0)));
    }
}
