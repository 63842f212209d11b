//! All the code that is particular to Unix. The figures that come from `/proc` need Linux, and are 0 elsewhere.

#[cfg(not(unix))]
compile_error!("floodlab's runner needs Unix. On Windows, use WSL.");

mod machine;
mod pause;
mod process;
mod usage;

pub use machine::{allocated_memory, cores, cpu_name, memory, memory_share, share_of};
pub use pause::PauseDetector;
pub use process::{Process, output_files, own_program, take_stdout, write_executable};
pub use usage::{Usage, process_cpu_time, thread_cpu_time};

/// The value in a line such as `VmHWM:   1024 kB`.
fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut pairs = text.lines().filter_map(|line| line.split_once(':'));
    pairs.find(|(name, _)| name.trim() == key).map(|(_, value)| value.trim())
}
