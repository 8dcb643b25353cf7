//! What a player pastes as an invite.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_online::fuzz_invite(data));
