//! Replaces the process's clock, so that GGRS can run on virtual time, and measures real time and allocations.
#![allow(unsafe_code, reason = "an allocator and a C function can be replaced in no other way")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::LazyLock;
use std::time::Duration;

thread_local! {
    static VIRTUAL_TIME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

/// Sets what `Instant::now` and `SystemTime::now` give.
pub(crate) fn set_virtual_time(now: Duration) {
    VIRTUAL_TIME.set(now + Duration::from_secs(1_000_000));
}

type ClockGettime = unsafe extern "C" fn(libc::clockid_t, *mut libc::timespec) -> libc::c_int;

#[unsafe(no_mangle)]
unsafe extern "C" fn clock_gettime(_: libc::clockid_t, time: *mut libc::timespec) -> libc::c_int {
    let now = VIRTUAL_TIME.get();
    // SAFETY: callers of `clock_gettime` pass a place for the result.
    unsafe {
        time.write(libc::timespec { tv_sec: now.as_secs() as _, tv_nsec: now.subsec_nanos() as _ })
    };
    0
}

fn real_nanos() -> u64 {
    static REAL: LazyLock<ClockGettime> = LazyLock::new(|| {
        // SAFETY: the name ends in a zero, and the C library's function has this signature.
        unsafe { std::mem::transmute(libc::dlsym(libc::RTLD_NEXT, c"clock_gettime".as_ptr())) }
    });
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is a place for the result.
    unsafe { REAL(libc::CLOCK_MONOTONIC, &mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The real time and the allocations of the work given to it. The time includes one clock read a call.
#[derive(Clone, Copy, Default)]
pub(crate) struct Meter {
    pub(crate) nanos: u64,
    pub(crate) allocations: u64,
}

impl Meter {
    pub(crate) fn measure(&mut self, work: impl FnOnce()) {
        let (allocations, began) = (ALLOCATIONS.get(), real_nanos());
        work();
        self.nanos += real_nanos() - began;
        self.allocations += ALLOCATIONS.get() - allocations;
    }
}
