//! A fighter's pack.
#![no_main]

use hindsight_data::Pack;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(pack) = Pack::from_bytes(data) else { return };
    pack.name();
    if let Ok(renamed) = pack.renamed("other") {
        Pack::from_bytes(&renamed.to_bytes()).expect("what is written can be read");
    }
});
