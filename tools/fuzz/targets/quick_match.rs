//! Players who come and go in a server's queue for Quick match.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_netcode::fuzzing::quick_match(data));
