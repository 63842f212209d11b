//! Ctrl-C, for the commands that solve boards in this process.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

use crate::terminal::say;

/// How long solvers get to hand in their results.
const PATIENCE: Duration = Duration::from_secs(10);
/// The status that shells expect after Ctrl-C.
const STATUS: u8 = 130;

static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C does not end the process, and only sets this flag.
pub fn catch() -> Arc<AtomicBool> {
    signal_hook::flag::register(signal_hook::consts::SIGINT, PRESSED.clone()).expect("SIGINT can be caught");
    PRESSED.clone()
}

/// A solver that never looks at its budget must not make Ctrl-C useless.
pub fn exit_if_ignored() {
    static SEEN: OnceLock<Instant> = OnceLock::new();
    if PRESSED.load(Relaxed) && SEEN.get_or_init(Instant::now).elapsed() > PATIENCE {
        std::process::exit(STATUS.into());
    }
}

/// If Ctrl-C was pressed, says so and returns the status to exit with.
pub fn ending() -> Option<ExitCode> {
    PRESSED.load(Relaxed).then(|| {
        say("Interrupted. Boards in progress count as `timeout`, and later ones were not begun.");
        ExitCode::from(STATUS)
    })
}
