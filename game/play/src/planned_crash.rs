//! Lets a tester see what a crash does: with `HINDSIGHT_CRASH_AT=N`, a match panics on its frame N.

use std::sync::LazyLock;

use hindsight_sim::Frame;

const VARIABLE: &str = "HINDSIGHT_CRASH_AT";

static FRAME: LazyLock<Option<Frame>> =
    LazyLock::new(|| std::env::var(VARIABLE).ok()?.parse().ok());

pub(crate) fn panic_if_due(frame: Frame) {
    assert!(*FRAME != Some(frame), "{VARIABLE} asked for a crash on frame {frame}");
}
