//! A stranger's requests and members' visits to a server, with what they tell its referee.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_netcode::fuzzing::server(data));
