//! Amounts as people type them, in configs and on the command line.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;

const MAX_JOBS: usize = 4096;
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// Reads a time limit such as `500ms`, `2s` or `1h 30m`. A bare number is seconds.
pub fn time(text: &str) -> Result<Duration> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| !time.is_zero() && *time <= LONGEST)
        .with_context(|| format!("expected a time above 0 and up to a year, such as 500ms, 2s or 5m, not `{text}`"))
}

/// Reads a memory limit such as `512MiB` or `2GB`. A bare number is bytes.
pub fn memory(text: &str) -> Result<usize> {
    ensure!(!text.parse::<u64>().is_ok_and(|bytes| bytes < 1 << 20), "{text} needs a unit, as in {text}MiB");
    let bytes = text.parse::<ByteSize>().ok().and_then(|size| usize::try_from(size.as_u64()).ok());
    bytes
        .filter(|bytes| (1 << 10..=1 << 50).contains(&(*bytes as u64)))
        .with_context(|| format!("expected memory from 1KiB to 1PiB, such as 512MiB or 2GiB, not `{text}`"))
}

/// Reads a number of cores.
pub fn jobs(text: &str) -> Result<usize> {
    let jobs = text.parse().ok().filter(|jobs| (1..=MAX_JOBS).contains(jobs));
    jobs.with_context(|| format!("expected a whole number from 1 to {MAX_JOBS}"))
}

/// Reads a time in one of `sbatch`'s forms, where a bare number is minutes, or else as [`time`] does.
pub(crate) fn slurm_time(text: &str) -> Result<Duration> {
    let (days, clock) = text.split_once('-').map_or((None, text), |(days, clock)| (Some(days), clock));
    let numbers: Option<Vec<f64>> = days.into_iter().chain(clock.split(':')).map(|part| part.parse().ok()).collect();
    let units: &[f64] = match (days, numbers.as_ref().map(Vec::len)) {
        (None, Some(1 | 2)) => &[60., 1.],
        (None, Some(3)) => &[3600., 60., 1.],
        (Some(_), Some(2..=4)) => &[86400., 3600., 60., 1.],
        _ => return time(text),
    };
    let seconds: f64 = numbers.iter().flatten().zip(units).map(|(number, unit)| number * unit).sum();
    time(&seconds.to_string()).or_else(|_| time(text))
}

/// Reads memory as `sbatch` does, where `8G` is 8 GiB and a bare number is MiB, or else as [`memory`] does.
pub(crate) fn slurm_memory(text: &str) -> Result<usize> {
    match text.parse::<u64>() {
        // No node has a tebibyte to spare for one shard, so a larger number is bytes.
        Ok(1..0x10_0000) => memory(&format!("{text}MiB")),
        _ if text.to_uppercase().ends_with(['K', 'M', 'G', 'T']) => memory(&format!("{text}iB")),
        _ => memory(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slurm_amounts_mean_what_they_do_to_sbatch() {
        let times = [("120", 7200), ("2:30", 150), ("2:00:00", 7200), ("1-2", 93600), ("1-0:1:1", 86461), ("2h", 7200)];
        for (text, seconds) in times {
            assert_eq!(slurm_time(text).unwrap().as_secs(), seconds, "{text}");
        }
        for text in ["8G", "8192", "8192m", "8GiB", "8589934592"] {
            assert_eq!(slurm_memory(text).unwrap(), 8 << 30, "{text}");
        }
        assert!(slurm_time("1:2:3:4").is_err() && slurm_time("-5").is_err() && slurm_memory("G").is_err());
    }

    #[test]
    fn amounts_are_read_with_their_units() {
        assert_eq!(time("1.5s").unwrap(), time("1.5").unwrap());
        assert_eq!(time("2m").unwrap(), Duration::from_secs(120));
        assert_eq!(memory("2 gib").unwrap(), 2 << 30);
        for wrong in ["0", "-1", "nan", "1e99", "soon", ""] {
            assert!(time(wrong).is_err() && memory(wrong).is_err(), "{wrong}");
        }
    }
}
