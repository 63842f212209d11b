//! Ctrl-C as a flag.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C does not end the process, and only sets [`is_interrupted`].
pub fn catch_interrupt() {
    signal_hook::flag::register(signal_hook::consts::SIGINT, PRESSED.clone()).expect("SIGINT can be caught");
}

pub fn is_interrupted() -> bool {
    PRESSED.load(Relaxed)
}
