//! Tells whether this process was paused, as by Ctrl-Z or a scheduler.

use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// A silence that may have been a pause.
const SUSPECT: Duration = Duration::from_millis(30);
/// A silence that counts as one even without a signal, which a frozen container does not get.
const CERTAIN: Duration = Duration::from_secs(2);

static CONTINUED: AtomicUsize = AtomicUsize::new(0);

/// Watches a loop that comes round every few milliseconds.
pub struct PauseDetector {
    continued: usize,
    last_beat: Instant,
    longest_silence: Duration,
}

impl PauseDetector {
    pub fn start() -> Self {
        static LISTEN: Once = Once::new();
        LISTEN.call_once(|| {
            let count = || _ = CONTINUED.fetch_add(1, Relaxed);
            // SAFETY: the handler only adds to an atomic, which is safe at any moment.
            unsafe { signal_hook::low_level::register(libc::SIGCONT, count) }.expect("SIGCONT can be caught");
        });
        Self { continued: CONTINUED.load(Relaxed), last_beat: Instant::now(), longest_silence: Duration::ZERO }
    }

    /// Whether there has been a pause since the start.
    pub fn beat(&mut self) -> bool {
        let silence = self.last_beat.elapsed();
        if silence > SUSPECT {
            // The signal may be on its way to another thread.
            sleep(SUSPECT / 6);
        }
        (self.last_beat, self.longest_silence) = (Instant::now(), self.longest_silence.max(silence));
        self.longest_silence > CERTAIN || CONTINUED.load(Relaxed) != self.continued
    }
}
