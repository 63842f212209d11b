//! What this machine has.

use std::fs::read_to_string;
use std::path::Path;
use std::sync::LazyLock;

use rustix::param::page_size;
use rustix::process::{Resource, getrlimit};

use super::field;

/// The cores that this process may use.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

pub fn cpu_name() -> String {
    let info = read_to_string("/proc/cpuinfo").unwrap_or_default();
    field(&info, "model name").unwrap_or(std::env::consts::ARCH).into()
}

/// The bytes that this process may use: the least of the machine's, its cgroups', its Slurm job's and its own limit.
pub fn memory() -> usize {
    // SAFETY: the call takes no pointers.
    let pages = usize::try_from(unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) }).unwrap_or(0);
    let address_space = getrlimit(Resource::As).current.and_then(|bytes| bytes.try_into().ok());
    [cgroup_limit(), allocated_memory(), address_space]
        .into_iter()
        .flatten()
        .fold(pages.saturating_mul(page_size()), usize::min)
}

/// The default memory limit for each of `jobs` runs at once.
pub fn memory_share(jobs: usize) -> usize {
    // Reading the cgroups takes longer than solving a small board.
    static MEMORY: LazyLock<usize> = LazyLock::new(memory);
    share_of(*MEMORY, jobs)
}

/// Half of the memory is left for everything else.
pub fn share_of(bytes: usize, jobs: usize) -> usize {
    bytes / 2 / jobs
}

/// The bytes that Slurm has given the job that this process is part of. Not every cluster puts them in a cgroup.
pub fn allocated_memory() -> Option<usize> {
    // 0 stands for all of the node's memory.
    let number = |name| std::env::var(name).ok()?.parse::<usize>().ok().filter(|&number| number > 0);
    let by_cpu = || number("SLURM_MEM_PER_CPU")?.checked_mul(number("SLURM_CPUS_ON_NODE")?);
    number("SLURM_MEM_PER_NODE").or_else(by_cpu)?.checked_mul(1 << 20)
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
