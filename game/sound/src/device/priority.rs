//! Gets the threads that feed the device run promptly on Linux, with no privilege.

/// Asks for short time slices, for the calling thread and those that it starts from now on.
///
/// A sound server's request passes through its library's thread, cpal's, and the library's again.
/// On a busy machine each may wait for other programs' slices to end, and together those waits outlast
/// the buffer. Since Linux 6.12, a thread with a shorter slice than the others goes first when it
/// wakes, and gets no larger a share of the processor. Older kernels ignore the request.
pub(super) fn request_short_slices() {
    const SLICE_NANOSECONDS: u64 = 500_000;
    const THIS_THREAD: libc::pid_t = 0;
    const NO_FLAGS: libc::c_uint = 0;
    let size = size_of::<libc::sched_attr>() as libc::c_uint;

    // SAFETY: the struct is all integers, and the kernel touches only its `size` bytes.
    #[expect(unsafe_code, reason = "neither the standard library nor libc wraps these calls")]
    unsafe {
        // The policy and niceness that the player started us with are kept.
        let mut attributes: libc::sched_attr = std::mem::zeroed();
        if libc::syscall(libc::SYS_sched_getattr, THIS_THREAD, &raw mut attributes, size, NO_FLAGS)
            == 0
        {
            attributes.sched_runtime = SLICE_NANOSECONDS;
            libc::syscall(libc::SYS_sched_setattr, THIS_THREAD, &raw const attributes, NO_FLAGS);
        }
    }
}
