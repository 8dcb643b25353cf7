//! The query whether a host is that of an invite, and its answer.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_netcode::fuzzing::identity(data));
