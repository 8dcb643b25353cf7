//! `inspect A B`: where two logs or replays first differ.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::bail;
use hindsight_online::lab::inspect::{Finding, Trace, tables};
use hindsight_sim::Frame;

use super::print_result;

/// Prints the first difference and each of `frames` in full. It fails unless the two agree.
pub fn inspect(paths: [&Path; 2], frames: &[RangeInclusive<Frame>]) -> anyhow::Result<()> {
    let (a, b) = (Trace::open(paths[0])?, Trace::open(paths[1])?);
    print_result(format_args!("A: {a}\nB: {b}\n"));
    let finding = Finding::of(&a, &b);
    print_result(&finding);
    if let Some(frame) = finding.frame() {
        for table in tables(&a, &b, frame..=frame) {
            print_result(format_args!("\n{}", table.differences()));
        }
    }
    for frames in frames {
        let mut shown = tables(&a, &b, frames.clone()).peekable();
        if shown.peek().is_none() {
            bail!("Neither file holds frame {}.", frames.start());
        }
        for table in shown {
            print_result(format_args!("\n{table}"));
        }
    }
    match finding {
        Finding::Agree(_) => Ok(()),
        Finding::NoOverlap => bail!("The two files cannot be compared."),
        _ => bail!("The two files differ."),
    }
}
