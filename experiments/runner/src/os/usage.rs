//! The CPU time and memory that processes use.

use std::fs::{self, read_to_string};
use std::time::Duration;

use rustix::param::clock_ticks_per_second;
use rustix::time::{ClockId, clock_gettime};

use super::field;

pub fn thread_cpu_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

pub fn process_cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

/// The CPU time of a process's own threads. `/proc` has it only to a hundredth of a second.
pub fn cpu_time_of(pid: u32) -> Duration {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    #[cfg(target_os = "linux")]
    // SAFETY: both pointers are to live values, which a failed call leaves as they are.
    unsafe {
        if libc::clock_getcpuclockid(pid as libc::pid_t, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// A process and its descendants.
pub fn family(pid: u32) -> Vec<u32> {
    let (mut family, mut next) = (vec![pid], 0);
    while let Some(parent) = family.get(next) {
        next += 1;
        for thread in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
            let children = read_to_string(thread.path().join("children")).unwrap_or_default();
            family.extend(children.split_whitespace().filter_map(|child| child.parse::<u32>().ok()));
        }
    }
    family
}

/// What a process and its descendants use together.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Since the process began.
    pub cpu: Duration,
    pub resident_bytes: usize,
    /// The most that was seen to be resident since the last sample.
    pub peak_bytes: usize,
}

impl Usage {
    pub(super) fn sample(pid: u32) -> Self {
        let mut usage = Self::default();
        for member in family(pid) {
            let status = read_to_string(format!("/proc/{member}/status")).unwrap_or_default();
            let bytes = |key| Some(field(&status, key)?.strip_suffix(" kB")?.parse::<usize>().ok()? << 10);
            let resident = bytes("VmRSS").unwrap_or(0);
            // Writing 5 resets the high-water mark. Where that fails, the mark may be an earlier run's.
            let reset = fs::write(format!("/proc/{member}/clear_refs"), "5").is_ok();
            usage.peak_bytes += bytes("VmHWM").filter(|_| reset).unwrap_or(resident);
            usage.resident_bytes += resident;
            usage.cpu += cpu_time_of(member) + reaped_cpu_time(member).unwrap_or_default();
        }
        usage
    }
}

/// The time of the children that a process has waited for: `cutime` and `cstime`, fields 16 and 17 of `stat`.
fn reaped_cpu_time(pid: u32) -> Option<Duration> {
    let stat = read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let from_third = stat.rsplit_once(')')?.1.split_whitespace();
    let ticks: u64 = from_third.skip(13).take(2).filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
    Duration::from_secs(ticks).checked_div(clock_ticks_per_second() as u32)
}
