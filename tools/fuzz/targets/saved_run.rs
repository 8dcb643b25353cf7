//! A saved run of the lab.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_versus::lab::fuzzing::saved_run(data));
