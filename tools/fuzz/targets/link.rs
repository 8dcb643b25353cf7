//! A recorded link.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_online::lab::fuzzing::link(data));
