//! A child process that can neither block its parent nor outlive it.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{ioctl_fionbio, ioctl_fionread};
use rustix::process::{Pid, Signal, kill_process};

use super::usage::{Sampler, Usage, cpu_time_of, family};

const KEPT_ERROR_BYTES: usize = 2000;
const PIPE_BYTES: u64 = 64 << 10;

/// This very program, even after a rebuild has replaced its file.
pub fn own_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

pub fn write_executable(path: &Path, content: &[u8]) -> io::Result<()> {
    File::options().write(true).create(true).truncate(true).mode(0o700).open(path)?.write_all(content)
}

/// Takes standard output for the caller alone. Whatever is printed afterwards goes to standard error.
pub fn take_stdout() -> io::Result<File> {
    let taken = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(taken.into())
}

/// Where standard output and standard error lead.
pub fn output_files() -> impl Iterator<Item = PathBuf> {
    ["/proc/self/fd/1", "/proc/self/fd/2"].into_iter().flat_map(std::fs::read_link)
}

/// Marks a worker's environment, and so that of its descendants.
const MARK: &str = "FLOODLAB_WORKER";

/// Waits for its input to close, and then kills the processes that carry the mark `$1`, and its own group.
const GUARD_SCRIPT: &str = r#"trap '' HUP INT TERM
read _
for file in $(grep -lsxzF "$1" /proc/[0-9]*/environ); do
    file=${file%/environ}
    kill -s KILL "${file#/proc/}"
done
kill -s KILL 0"#;

/// Leads a process group, and kills it when its input closes. That happens however this process ends. The mark finds
/// the descendants that have left the group.
struct Guard {
    shell: Child,
    mark: String,
}

impl Guard {
    fn start() -> io::Result<Self> {
        let mark = format!("{}-{:x}", std::process::id(), RandomState::new().hash_one(()));
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", GUARD_SCRIPT, "floodlab-guard", &format!("{MARK}={mark}")]).process_group(0);
        Ok(Self { shell: shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?, mark })
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes its input.
        let _ = self.shell.wait();
    }
}

/// A running program with pipes that never block. Dropping it kills it, with all that it started.
pub struct Process {
    child: Child,
    _guard: Guard,
    sampler: Sampler,
    stdin: PipeWriter,
    /// The child's end of `stdin`, kept to see how much is unread.
    inbox: PipeReader,
    /// Standard output and standard error, each until it ends.
    pipes: [Option<PipeReader>; 2],
    /// What has come from standard output.
    pub output: Vec<u8>,
    /// The end of what has come from standard error.
    pub errors: Vec<u8>,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let guard = Guard::start()?;
        let ((inbox, stdin), (stdout, child_stdout), (stderr, child_stderr)) = (io::pipe()?, io::pipe()?, io::pipe()?);
        for end in [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()] {
            ioctl_fionbio(end, true)?;
        }
        command.process_group(guard.shell.id() as i32).env(MARK, &guard.mark);
        let child = command.stdin(inbox.try_clone()?).stdout(child_stdout).stderr(child_stderr).spawn()?;
        let pipes = [Some(stdout), Some(stderr)];
        Ok(Self {
            child,
            _guard: guard,
            sampler: Sampler::default(),
            stdin,
            inbox,
            pipes,
            output: Vec::new(),
            errors: Vec::new(),
        })
    }

    /// Sends what it can of `unsent`, waits up to `patience` for something to happen, and collects what has come.
    pub fn pump(&mut self, unsent: &mut &[u8], patience: Duration) -> io::Result<()> {
        if !unsent.is_empty() {
            *unsent = &unsent[unless_blocked(self.stdin.write(unsent))?.unwrap_or(0)..];
        }
        let readers = self.pipes.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let writer = (!unsent.is_empty()).then(|| PollFd::new(&self.stdin, PollFlags::OUT));
        let mut watched: Vec<_> = readers.chain(writer).collect();
        unless_blocked(poll(&mut watched, patience.try_into().ok().as_ref()).map_err(io::Error::from))?;

        let mut ready = watched.iter().map(|pipe| !pipe.revents().is_empty()).collect::<Vec<_>>().into_iter();
        for (slot, buffer) in self.pipes.iter_mut().zip([&mut self.output, &mut self.errors]) {
            if let Some(pipe) = slot
                && ready.next() == Some(true)
                && unless_blocked(pipe.take(PIPE_BYTES).read_to_end(buffer))? == Some(0)
            {
                *slot = None;
            }
        }
        self.errors.drain(..self.errors.len().saturating_sub(KEPT_ERROR_BYTES));
        Ok(())
    }

    /// The bytes that were sent and that the program has not read.
    pub fn unread(&self) -> io::Result<usize> {
        Ok(ioctl_fionread(&self.inbox)? as usize)
    }

    pub fn output_ended(&self) -> bool {
        self.pipes[0].is_none()
    }

    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    /// Sends SIGTERM to the program and all that it started, as a script may not pass it on.
    pub fn terminate(&mut self) {
        self.signal(Signal::TERM);
    }

    fn signal(&mut self, signal: Signal) {
        if let Ok(None) = self.child.try_wait() {
            for pid in family(self.child.id()).into_iter().filter_map(|pid| Pid::from_raw(pid as i32)) {
                let _ = kill_process(pid, signal);
            }
        }
    }

    pub fn usage(&mut self) -> Usage {
        self.sampler.sample(self.child.id())
    }

    /// Much cheaper than [`Self::usage`], but without the program's children.
    pub fn own_cpu_time(&self) -> Duration {
        cpu_time_of(self.child.id())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.signal(Signal::KILL);
        let _ = self.child.wait();
    }
}

fn unless_blocked<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(None),
        other => other.map(Some),
    }
}
