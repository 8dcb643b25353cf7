//! Builds a fighter's gauges.

use hindsight_sim::data::{Gauge, GaugeReset};

use super::format::{GaugeFile, ResetFile};
use super::{ID_HINT, MAX_NAME_LENGTH};
use crate::number::Int;
use crate::{Problems, Source, is_valid_id, printable};

pub(super) fn build(id: &str, file: &GaugeFile) -> Gauge {
    let mut gauge = Gauge::default();
    gauge.id = id.to_owned();
    gauge.name = printable(file.name.trim());
    gauge.max = file.max.map_or(1, Int::u16);
    gauge.start = file.start.map_or(0, Int::u16);
    gauge.per_frame = file.per_frame.map_or(0, |amount| amount.0 as i16);
    gauge.resets = match file.resets {
        Some(ResetFile::Match) => GaugeReset::Match,
        Some(ResetFile::Round) | None => GaugeReset::Round,
        Some(ResetFile::Landing) => GaugeReset::Landing,
    };
    gauge
}

pub(super) fn check(gauge: &Gauge, source: &Source, problems: &mut Problems) {
    let id = &gauge.id;
    let mut report = |key: &str, message: String| {
        problems.push(source.problem_with_hint(&["gauges", id, key], &message));
    };
    if !is_valid_id(id) {
        report("", format!("`{id}` cannot be a gauge's id; {ID_HINT}"));
    }
    if gauge.name.chars().count() > MAX_NAME_LENGTH {
        report("name", format!("`name` must be at most {MAX_NAME_LENGTH} characters"));
    }
    if gauge.start > gauge.max {
        report("start", format!("`start` is more than `max`; use {} or less", gauge.max));
    }
}
