//! A stranger's request to a host.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_netcode::fuzzing::handshake(data));
