//! The segments of a stream of reliable messages.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_netcode::fuzzing::stream(data));
