//! The CPU time and memory that processes use.

use std::fs::{self, read_to_string};
use std::time::{Duration, Instant};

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

/// Measures one family of processes, again and again.
#[derive(Default)]
pub struct Sampler {
    /// The family's latest proportional size, and until when that must do.
    proportional: Option<(usize, Instant)>,
}

impl Sampler {
    pub fn sample(&mut self, pid: u32) -> Usage {
        let (mut usage, members, mut largest_peak) = (Usage::default(), family(pid), 0);
        for &member in &members {
            let status = read_to_string(format!("/proc/{member}/status")).unwrap_or_default();
            let resident = bytes(&status, "VmRSS").unwrap_or(0);
            // Writing 5 resets the high-water mark. Where that fails, the mark may be an earlier run's.
            let reset = fs::write(format!("/proc/{member}/clear_refs"), "5").is_ok();
            largest_peak = largest_peak.max(bytes(&status, "VmHWM").filter(|_| reset).unwrap_or(resident));
            usage.resident_bytes += resident;
            usage.cpu += cpu_time_of(member) + reaped_cpu_time(member).unwrap_or_default();
        }
        if members.len() > 1 {
            usage.resident_bytes = usage.resident_bytes.min(self.proportional_bytes(&members));
        }
        Usage { peak_bytes: largest_peak.max(usage.resident_bytes), ..usage }
    }

    /// The sum of PSS, in which a shared page counts once. The kernel walks every page for it, so it is asked at most
    /// a tenth of the time.
    fn proportional_bytes(&mut self, members: &[u32]) -> usize {
        let (now, last) = (Instant::now(), self.proportional.map_or(0, |(bytes, _)| bytes));
        if self.proportional.is_some_and(|(_, until)| now < until) {
            return last;
        }
        let read = |member: u32, file, key| bytes(&read_to_string(format!("/proc/{member}/{file}")).ok()?, key);
        let resident = |member| read(member, "status", "VmRSS");
        let share = |&member: &u32| Some((member, read(member, "smaps_rollup", "Pss").or_else(|| resident(member))?));
        let shares = Vec::from_iter(members.iter().filter_map(share));
        // The pages of a process that has ended meanwhile may be in the others' shares as well.
        let total = shares.iter().filter(|&&(member, _)| resident(member).is_some()).map(|(_, bytes)| bytes).sum();
        self.proportional = Some((total, now + 10 * now.elapsed()));
        total
    }
}

fn bytes(text: &str, key: &str) -> Option<usize> {
    Some(field(text, key)?.strip_suffix(" kB")?.parse::<usize>().ok()? << 10)
}

/// The time of the children that a process has waited for: `cutime` and `cstime`, fields 16 and 17 of `stat`.
fn reaped_cpu_time(pid: u32) -> Option<Duration> {
    let stat = read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let from_third = stat.rsplit_once(')')?.1.split_whitespace();
    let ticks: u64 = from_third.skip(13).take(2).filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
    Duration::from_secs(ticks).checked_div(clock_ticks_per_second() as u32)
}
