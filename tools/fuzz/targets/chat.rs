//! An opponent's reliable message, and the line of chat inside it.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_online::fuzz_chat(data));
