//! What a player with no window prints of the chat.

use std::time::Instant;

use hindsight_online::{Activity, Address, Destination, Peer, PeerSettings, Talk};
use hindsight_sim::Input;

use crate::game::{Game, wait_for};

/// Joins the host, says `line`, and leaves. Gives what the host printed to standard error.
fn messages_after_saying(line: &str) -> String {
    let (mut host, address) = Game::host("--bind 127.0.0.1");
    let mut settings = PeerSettings::default();
    settings.name = "Bo".into();
    let destination = Destination::Host(Address::Numeric(address));
    let mut guest = Peer::join(hindsight_data::shipped(), settings, destination).unwrap();
    let began = Instant::now();
    let run_until = |guest: &mut Peer, activity| {
        wait_for(|| {
            guest.update(began.elapsed(), || Input::NEUTRAL);
            (guest.activity() == activity).then_some(()).ok_or(format!("{:?}", guest.activity()))
        });
    };
    run_until(&mut guest, Activity::Lobby);
    guest.say(line).unwrap();
    guest.leave();
    run_until(&mut guest, Activity::Ended);
    host.end().messages
}

#[test]
fn a_line_is_printed_once_under_its_speakers_name_with_nothing_for_a_terminal_to_obey() {
    let messages = messages_after_saying("\u{1b}[2Jlast\r\none");
    let lines: Vec<&str> = messages.lines().filter(|line| line.contains("last")).collect();
    assert_eq!(lines, ["<Bo> [2Jlast one"]);
}
