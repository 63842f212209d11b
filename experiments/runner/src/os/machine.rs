//! What this machine has.

use std::fs::read_to_string;
use std::path::Path;

use rustix::param::page_size;
use rustix::process::{Resource, getrlimit};

use super::field;

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn cpu_name() -> String {
    let info = read_to_string("/proc/cpuinfo").unwrap_or_default();
    field(&info, "model name").unwrap_or(std::env::consts::ARCH).into()
}

/// The bytes that this process may use: the least of the machine's, its cgroups' and its own limit.
pub fn memory() -> usize {
    // SAFETY: the call takes no pointers.
    let pages = usize::try_from(unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) }).unwrap_or(0);
    let address_space = getrlimit(Resource::As).current.and_then(|bytes| bytes.try_into().ok());
    [cgroup_limit(), address_space].into_iter().flatten().fold(pages.saturating_mul(page_size()), usize::min)
}

/// The default memory limit for each of `jobs` runs at once. Half of the memory is left for everything else.
pub fn memory_share(jobs: usize) -> usize {
    memory() / 2 / jobs
}

fn cgroup_limit() -> Option<usize> {
    let memberships = read_to_string("/proc/self/cgroup").ok()?;
    let limits = memberships.lines().filter_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit =
            |group: &Path| read_to_string(format!("{root}{}/{file}", group.display())).ok()?.trim().parse().ok();
        Path::new(path).ancestors().filter_map(limit).min()
    });
    limits.min()
}
