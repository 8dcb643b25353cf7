//! Training and fighting the CPU while a connection waits, and the challenger who interrupts.

use hindsight_sim::Input;
use hindsight_sound::Volumes;

use super::online::{host_with, join_with, run_all_until, run_frames};
use super::*;

/// Both fighters and their colours, on character select.
pub(super) const PICK_BOTH: &str = "Enter Enter Enter Enter";

fn training_host() -> (Game, String) {
    let (mut host, address) = host_with(SHORT_MATCH);
    host.press("Tab").assert_on("While you wait").press("Enter").press(PICK_BOTH);
    host.until("Training room");
    (host, address)
}

fn named_guest(address: &str) -> Game {
    join_with(&format!("name = \"Bo\"\n{SHORT_MATCH}"), address)
}

#[test]
fn a_host_who_trains_is_told_what_is_awaited_and_leaves_training_for_the_host_screen() {
    let (mut host, _) = training_host();
    assert!(host.check("waiting-training").shows("Waiting for a challenger"));
    host.press("Escape Up Enter").assert_on("Hosting on port");
    assert!(!host.step().shows("HOSTING"));
    host.press("Tab").check("while-you-wait");
}

#[test]
fn a_challenger_is_announced_and_mashing_readies_nobody_up() {
    let (mut host, address) = training_host();
    let mut guest = named_guest(&address);
    run_all_until([&mut host, &mut guest], ["Challenger", "Lobby"]);
    guest.press("Enter");
    for _ in 0..12 {
        host.press("F Enter");
        run_frames([&mut host, &mut guest], 8);
    }
    assert!(host.assert_on("Challenger").check_now("challenger").shows("Bo"));
    assert!(host.shows("PING"));
    run_frames([&mut host, &mut guest], 120);
    host.assert_on("Lobby");
}

#[test]
fn a_challenger_is_heard_over_the_training_that_closes() {
    let (mut host, address) = training_host();
    let volumes = Volumes { music: 0.0, ..Volumes::default() };
    let (mixer, mut speaker) = Mixer::offline(shipped().files(), volumes);
    host.app.context.mixer = mixer;
    let mut peak = || {
        let sound = speaker.render(0.5);
        sound.iter().flatten().fold(0.0, |peak: f32, sample| peak.max(sample.abs()))
    };
    assert!(peak() < 0.01);
    run_all_until([&mut host, &mut named_guest(&address)], ["Challenger", "Lobby"]);
    host.step();
    peak();
    assert!(peak() > 0.01, "it still rings after half a second");
}

#[test]
fn an_interrupted_fight_leaves_a_replay_that_opens_and_no_key_held() {
    let (mut host, address) = host_with(SHORT_MATCH);
    host.press("Tab Down Enter Right").press(PICK_BOTH).until("Stage select").press("Enter");
    let fighter = host.app.context.favourite().to_owned();
    host.send(RawEvent::KeyDown(Key::D, Modifiers::default())).wait(2.0).check_now("waiting-cpu");
    let mut guest = named_guest(&address);
    run_all_until([&mut host, &mut guest], ["Challenger", "Lobby"]);
    host.send(RawEvent::KeyUp(Key::D));
    let fight = replay::list(&host.app.context.home.replays).unwrap().remove(0);
    assert!(Replay::open(&fight.path).unwrap().inputs().len() > 100);

    run_all_until([&mut host, &mut guest], ["Lobby"; 2]);
    host.press("Enter");
    guest.press("Enter");
    run_all_until([&mut host, &mut guest], ["Results"; 2]);
    let online = guest.replay();
    assert!(online.inputs().iter().all(|inputs| inputs[0] == Input::NEUTRAL));
    assert_eq!(online.header().setup().fighters[0], fighter, "the fighter last chosen plays");
}
