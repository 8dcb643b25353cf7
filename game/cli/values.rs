//! Parsers for the values that several commands take.

use std::ops::RangeInclusive;

use clap::builder::RangedI64ValueParser;
use hindsight_online::MAX_ROLLBACK;
use hindsight_sim::data::Options;

/// A day, which keeps every time within 32 bits of milliseconds.
pub(super) const MAX_SECONDS: f64 = 86_400.0;

pub(super) fn whole_number<T>(range: RangeInclusive<T>) -> RangedI64ValueParser<T>
where
    T: Into<i64> + TryFrom<i64> + Clone + Send + Sync,
{
    let (least, most) = range.into_inner();
    RangedI64ValueParser::new().range(least.into()..=most.into())
}

pub(super) fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

pub(super) fn rounds() -> RangedI64ValueParser<u8> {
    whole_number(Options::ROUNDS)
}

pub(super) fn round_seconds() -> RangedI64ValueParser<u16> {
    whole_number(Options::ROUND_SECONDS)
}

pub(super) fn rollback_limit() -> RangedI64ValueParser<u32> {
    whole_number(0..=MAX_ROLLBACK)
}
