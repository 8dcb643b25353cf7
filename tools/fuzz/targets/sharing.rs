//! The messages by which a fighter is sent, at both ends, and the data that a host sends a referee.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_online::fuzz_sharing(data));
