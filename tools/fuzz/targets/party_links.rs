//! The datagrams of a party's links, and of a pair's route.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_netcode::fuzzing::party(data));
