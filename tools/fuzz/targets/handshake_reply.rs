//! A host's replies to a guest.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_netcode::fuzzing::handshake_reply(data));
