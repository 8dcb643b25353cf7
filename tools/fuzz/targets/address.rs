//! What a player types into the join screen.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| drop(text.parse::<hindsight_online::Address>()));
