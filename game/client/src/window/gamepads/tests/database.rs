//! Every entry of gilrs's controller database, for every system.

use std::path::PathBuf;
use std::{env, fs};

use super::{DPAD, FakePad, STICK, mapped, wrong_directions};
use crate::input::PadButton;

/// Reads the file from the copy of gilrs that Cargo has downloaded.
fn entries() -> Vec<String> {
    let default_home = || env::home_dir().expect("there is a home folder").join(".cargo");
    let cargo_home = env::var_os("CARGO_HOME").map_or_else(default_home, PathBuf::from);
    let file = "gilrs-0.11.2/SDL_GameControllerDB/gamecontrollerdb.txt";
    let registries = fs::read_dir(cargo_home.join("registry/src")).unwrap().flatten();
    let text = registries
        .filter_map(|registry| fs::read_to_string(registry.path().join(file)).ok())
        .next()
        .unwrap_or_else(|| panic!("{file} is not under {}", cargo_home.display()));
    let is_entry = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let entries: Vec<String> = text.lines().filter(is_entry).map(String::from).collect();
    assert_eq!(entries.len(), 2229);
    entries
}

/// Asserts that `fault` finds nothing in any entry.
#[track_caller]
fn check_every_entry(fault: impl Fn(&str) -> Option<String>) {
    let describe = |line: &String| Some(format!("{}: {line}", fault(line)?));
    let faults: Vec<String> = entries().iter().filter_map(describe).collect();
    assert!(faults.is_empty(), "{} entries fail:\n{}", faults.len(), faults.join("\n"));
}

/// The tests below pass over a direction that an entry lacks, so this says how much they cover.
#[test]
fn nearly_every_entry_has_a_whole_dpad_or_stick() {
    let mut counts = [0; 3];
    for line in entries() {
        let pad = mapped(&line);
        let [dpad, stick] = [DPAD, STICK]
            .map(|controls| controls.iter().all(|control| pad.reading_for(control).is_some()));
        for (count, has) in counts.iter_mut().zip([dpad, stick, dpad || stick]) {
            *count += usize::from(has);
        }
    }
    assert_eq!(counts, [2114, 1933, 2223]);
}

#[test]
fn every_pad_rests_at_neutral() {
    check_every_entry(|line| {
        let mut pad = mapped(line);
        let held = pad.hold(&[]);
        (!held.is_empty() || !pad.down.is_empty()).then(|| format!("{held:?} {:?}", pad.down))
    });
}

#[test]
fn every_dpad_gives_all_eight_directions() {
    check_every_entry(|line| {
        let mut pad = mapped(line);
        wrong_directions(&mut pad, DPAD).filter(|_| !lacks_diagonals(&pad))
    });
}

/// Whether the entry puts a vertical and a horizontal direction on one button, or on one axis of a
/// hat. Nothing could read eight directions from that.
fn lacks_diagonals(pad: &FakePad) -> bool {
    let [up, down, left, right] = DPAD.map(|control| Some(pad.reading_for(control)?.0));
    [up, down].iter().any(|part| part.is_some() && [left, right].contains(part))
}

#[test]
fn the_five_entries_whose_dpad_has_no_diagonals_have_a_stick() {
    let lines: Vec<String> =
        entries().into_iter().filter(|line| lacks_diagonals(&mapped(line))).collect();
    assert_eq!(lines.len(), 5);
    for line in &lines {
        assert!(STICK.iter().all(|control| mapped(line).reading_for(control).is_some()));
    }
}

#[test]
fn every_left_stick_gives_all_eight_directions() {
    check_every_entry(|line| wrong_directions(&mut mapped(line), STICK));
}

#[test]
fn every_button_and_trigger_with_a_source_of_its_own_presses_itself_and_nothing_else() {
    let buttons = [
        ("a", PadButton::South),
        ("b", PadButton::East),
        ("x", PadButton::West),
        ("y", PadButton::North),
        ("leftshoulder", PadButton::LeftBumper),
        ("rightshoulder", PadButton::RightBumper),
        ("lefttrigger", PadButton::LeftTrigger),
        ("righttrigger", PadButton::RightTrigger),
        ("leftstick", PadButton::LeftThumb),
        ("rightstick", PadButton::RightThumb),
        ("back", PadButton::Select),
        ("start", PadButton::Start),
    ];
    check_every_entry(|line| {
        let mut pad = mapped(line);
        buttons.into_iter().find_map(|(control, button)| {
            pad.source(control).filter(|_| !pad.is_shared(control))?;
            pad.hold(&[control]);
            (pad.down != [button].into()).then(|| format!("{control} gives {:?}", pad.down))
        })
    });
}
