//! Feeds arbitrary bytes to the lab's file formats, and uses what they accept.
//! The fuzz targets and the property tests share these.

use hindsight_sim::Input;

use super::inspect::{Finding, Trace, tables};
use super::{Lab, LabSettings, SavedRun};
use crate::measure::parse_link;

/// A desync log.
pub fn log(data: &[u8]) {
    let Ok(trace) = Trace::of_log(data) else { return };
    assert!(Finding::of(&trace, &trace).frame().is_none());
    let shown = tables(&trace, &trace, 0..=u32::MAX).take(2).map(|table| table.to_string());
    for text in shown.chain([trace.to_string()]) {
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
    }
}

/// A saved run, of which the first two seconds are played.
pub fn saved_run(data: &[u8]) {
    let lab =
        SavedRun::parse(data).ok().and_then(|run| Lab::repeat(hindsight_data::shipped(), run).ok());
    if let Some(mut lab) = lab {
        (0..120).for_each(|_| lab.step(|_| Input::NEUTRAL));
    }
}

/// A recorded link, over which two seconds are played.
pub fn link(data: &[u8]) {
    let Ok(recording) = parse_link(data) else { return };
    let settings = LabSettings { recorded_link: Some(recording), ..LabSettings::default() };
    let mut lab =
        Lab::new(hindsight_data::shipped(), settings).expect("the defaults can be played");
    (0..120).for_each(|_| lab.step(|_| Input::NEUTRAL));
}
