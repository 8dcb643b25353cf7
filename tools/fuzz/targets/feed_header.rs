//! The description of a match that a spectator or the referee is sent.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_online::fuzz_feed_header(data));
