//! Parsers for the values that several commands take.

use clap::builder::RangedI64ValueParser;
use clap::value_parser;
use hindsight_sim::data::Options;

pub(super) fn rounds() -> RangedI64ValueParser<u8> {
    let (least, most) = Options::ROUNDS.into_inner();
    value_parser!(u8).range(i64::from(least)..=i64::from(most))
}

pub(super) fn round_seconds() -> RangedI64ValueParser<u16> {
    let (least, most) = Options::ROUND_SECONDS.into_inner();
    value_parser!(u16).range(i64::from(least)..=i64::from(most))
}
