//! A saved run of the lab.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_online::lab::fuzzing::saved_run(data));
