//! Control messages, and the lobby state inside them.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_online::fuzz_lobby(data));
