//! Match packets from a peer that has the key.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_netcode::fuzzing::match_packets(data));
