//! What a host tells its spectators about its guest.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_online::fuzz_departure(data));
