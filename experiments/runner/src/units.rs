//! Amounts as people type them, in configs and on the command line.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;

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

#[cfg(test)]
mod tests {
    use super::*;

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
