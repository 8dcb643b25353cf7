//! A host's feed to a spectator, and a spectator's receipts.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_netcode::fuzzing::spectating(data));
