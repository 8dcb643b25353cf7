//! A desync log.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_online::lab::fuzzing::log(data));
