//! A server's answers, lists and news, and an opponent's probes.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_netcode::fuzzing::room_replies(data));
