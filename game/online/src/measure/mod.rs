//! What a tester can ask to have measured: a row for each tick, a recording of the link, and the
//! figures that a run must meet.

mod histogram;
mod link_file;
mod requirement;
mod totals;
mod trace;

pub use self::link_file::LinkRecorder;
pub(crate) use self::link_file::check_recording;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) use self::link_file::parse_link;
pub use self::link_file::read_link;
pub use self::requirement::Requirement;
pub(crate) use self::totals::SetTotals;
pub use self::trace::Trace;
pub(crate) use self::trace::Tracer;
