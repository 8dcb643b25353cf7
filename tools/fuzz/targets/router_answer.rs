//! A router's answer, by PCP, NAT-PMP or UPnP.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hindsight_online::fuzz_router_answer(data));
