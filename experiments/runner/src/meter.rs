//! Measures the time and memory of a built-in solver on one board.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::time::Instant;

use floodlab_core::Budget;
use floodlab_game::{AnyBoard, BuiltIn};

use crate::os;
use crate::protocol::{Answer, Cost};

/// A thread tells the others of its allocations only when they add up to this, so threads rarely contend.
const BATCH_BYTES: usize = 16 << 10;

static SHARING: AtomicBool = AtomicBool::new(false);
static SHARED_LIVE: AtomicIsize = AtomicIsize::new(0);
static SHARED_PEAK: AtomicIsize = AtomicIsize::new(0);

/// One thread's bytes since the run began.
struct HeapCount {
    live: Cell<isize>,
    peak: Cell<isize>,
}

thread_local! {
    static HEAP: HeapCount = const { HeapCount { live: Cell::new(0), peak: Cell::new(0) } };
}

#[inline]
fn count(bytes: isize) {
    HEAP.with(|heap| {
        let live = heap.live.get() + bytes;
        if live.unsigned_abs() >= BATCH_BYTES && SHARING.load(Relaxed) {
            SHARED_PEAK.fetch_max(SHARED_LIVE.fetch_add(live, Relaxed) + live, Relaxed);
            heap.live.set(0);
        } else {
            heap.live.set(live);
            heap.peak.set(heap.peak.get().max(live));
        }
    });
}

/// The system's allocator, counted. A program must make it the global allocator for `peak_bytes` to be measured.
pub struct CountingAllocator;

/// Counts an allocation that succeeded.
#[inline]
fn counted(pointer: *mut u8, bytes: isize) -> *mut u8 {
    if !pointer.is_null() {
        count(bytes);
    }
    pointer
}

// SAFETY: every call goes to `System` unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` asks for.
        counted(unsafe { System.alloc(layout) }, layout.size() as isize)
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        counted(unsafe { System.alloc_zeroed(layout) }, layout.size() as isize)
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        counted(unsafe { System.realloc(pointer, layout, size) }, size as isize - layout.size() as isize)
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Whose time and memory count as the run's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The calling thread's, while other threads have runs of their own.
    Thread,
    /// Every thread's. The process must do nothing else meanwhile.
    Process,
}

/// Does `work`, and returns the most heap that it held at once.
pub fn peak_bytes_of<R>(work: impl FnOnce() -> R) -> (R, usize) {
    HEAP.with(|heap| [&heap.live, &heap.peak].map(|count| count.set(0)));
    (work(), HEAP.with(|heap| heap.peak.get()).unsigned_abs())
}

/// Solves one board, on a budget that has just been started, and measures it.
pub fn measure(solver: &BuiltIn, board: &dyn AnyBoard, budget: &Budget, scope: Scope) -> (Answer, Cost) {
    let shared = scope == Scope::Process;
    if shared {
        SHARED_LIVE.store(0, Relaxed);
        SHARED_PEAK.store(0, Relaxed);
        SHARING.store(true, Relaxed);
    }
    let cpu_time = if shared { os::process_cpu_time } else { os::thread_cpu_time };
    let (cpu_before, started) = (cpu_time(), Instant::now());

    let (outcome, mut peak_bytes) = peak_bytes_of(|| (solver.solve)(board, budget));

    let (wall, cpu) = (started.elapsed(), cpu_time().saturating_sub(cpu_before));
    if shared {
        SHARING.store(false, Relaxed);
        peak_bytes = peak_bytes.max(SHARED_PEAK.load(Relaxed).unsigned_abs());
    }
    let answer = Answer {
        moves: outcome.moves,
        status: Some(outcome.status),
        lower_bound: Some(outcome.lower_bound),
        nodes: Some(budget.nodes()),
        ..Answer::default()
    };
    (answer, Cost { cpu, wall, peak_bytes })
}
