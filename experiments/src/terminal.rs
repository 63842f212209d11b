//! Results go to standard output; progress and messages go to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use floodlab_core::parallel::lock;
use floodlab_core::text::counted;
use floodlab_runner::Running;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The least time between two lines of progress in a log.
const LOG_INTERVAL: Duration = Duration::from_secs(3);

/// Prints a message. Unlike `eprintln!`, it does not panic on a closed pipe.
pub fn say(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Standard output, which ends the program quietly once nobody reads it.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).inspect_err(quit_if_closed)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().inspect_err(quit_if_closed)
    }
}

/// Standard output for many short results. A write for each would take a tenth of the time on small boards, so
/// unless they go to a terminal they wait until they are [sent](Self::send).
pub struct Outbox {
    waiting: Mutex<BufWriter<Stdout>>,
    is_terminal: bool,
}

impl Outbox {
    pub fn new() -> Self {
        Self { waiting: Mutex::new(BufWriter::new(Stdout)), is_terminal: io::stdout().is_terminal() }
    }

    pub fn send(&self) -> io::Result<()> {
        lock(&self.waiting).flush()
    }
}

impl Write for &Outbox {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal { Stdout.write(bytes) } else { lock(&self.waiting).write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn quit_if_closed(error: &io::Error) {
    if error.kind() == ErrorKind::BrokenPipe {
        std::process::exit(0);
    }
}

/// A bar that shows only on a terminal, and leaves no trace.
pub fn progress(length: usize, unit: &str) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let template = format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{elapsed}} {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is valid");
    let bar = ProgressBar::new(length as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

/// A bar for a command that prints its results as it goes. On a terminal, those show the progress themselves.
pub fn progress_beside_output(length: usize, unit: &str) -> ProgressBar {
    if io::stdout().is_terminal() { ProgressBar::hidden() } else { progress(length, unit) }
}

/// Whether standard output is a terminal that has color, and its user has not set `NO_COLOR`.
pub fn is_colorful() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// How far a batch of boards has come. Nothing shows until a board has taken a while.
pub struct Progress {
    bar: ProgressBar,
    /// The bar for a slow board, where results go to the same terminal; or else when a line was last logged.
    slow: Mutex<(Option<ProgressBar>, Instant)>,
}

impl Progress {
    pub fn of_boards(boards: usize) -> Self {
        Self { bar: progress_beside_output(boards, "boards"), slow: Mutex::new((None, Instant::now())) }
    }

    pub fn show(&self, Running { board, elapsed, budget }: Running) {
        crate::interrupt::exit_if_ignored();
        if elapsed < Duration::from_secs(1) {
            return;
        }
        let (best, bound) = budget.reported();
        let known = best.map_or_default(|best| format!("best {best}, lower bound {bound}, "));
        let message = format!("{}: {known}{} (Ctrl-C stops)", board.id, counted(budget.nodes() as usize, "node"));
        let (own_bar, logged) = &mut *lock(&self.slow);
        if !self.bar.is_hidden() {
            self.bar.set_message(message);
        } else if io::stderr().is_terminal() {
            let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
            let bar = own_bar.get_or_insert_with(|| ProgressBar::no_length().with_style(style));
            bar.set_message(format!("{} s, {message}", elapsed.as_secs()));
        } else if logged.elapsed() > LOG_INTERVAL.max(elapsed / 4) {
            *logged = Instant::now();
            say(format!("{} s, {message}", elapsed.as_secs()));
        }
    }

    /// Counts a board as done, and clears the way for `print`.
    pub fn finish_one<R>(&self, print: impl FnOnce() -> R) -> R {
        let (own_bar, _) = &mut *lock(&self.slow);
        own_bar.take().inspect(ProgressBar::finish_and_clear);
        if !self.bar.is_hidden() {
            self.bar.set_message("");
            self.bar.inc(1);
        }
        print()
    }
}
