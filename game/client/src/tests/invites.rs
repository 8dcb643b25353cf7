//! Copying an invite from the Host screen, and pasting it into Join or Watch.

use std::net::Ipv4Addr;

use hindsight_online::{Invite, Peer, PeerSettings};

use super::online::run_all_until;
use super::*;

/// A game that is hosting on loopback, and the invite that its first row copies.
fn host(password: &str) -> (Game, String) {
    let mut settings = PeerSettings::default();
    settings.password = password.into();
    let peer = Peer::host(shipped(), settings, Some(Ipv4Addr::LOCALHOST.into()), 0).unwrap();
    let mut host = Game::new(SHORT_MATCH, Start::Online { peer: Box::new(peer), report: None });
    let invite = host.until("Hosting").press("Enter").app.context.ui.copied.take().unwrap();
    (host, invite)
}

fn on_join_screen() -> Game {
    let mut guest = Game::title();
    guest.press("Enter Down Enter").assert_on("Join");
    guest
}

fn shows(game: &mut Game, words: &str) -> bool {
    game.text().join(" ").contains(words)
}

#[test]
fn a_whole_chat_message_replaces_what_was_typed_and_leads_to_the_lobby() {
    let (mut host, invite) = host("");
    assert!(shows(host.check("invite-host"), "Works on this computer only"));
    let (front, back) = invite.split_at(9);
    let message = format!("Ada, 20:15\ncome and play: “{front}\n{back}”.\nbring a pad");
    let mut guest = on_join_screen();
    guest.type_text("192.").send(RawEvent::Pasted(message.to_lowercase()));
    assert!(shows(guest.check("invite-pasted"), &invite));
    run_all_until([&mut host, guest.press("Enter")], ["Lobby"; 2]);
}

#[test]
fn a_pad_pastes_with_one_button_and_connects_with_the_next() {
    let (mut host, invite) = host("");
    let mut guest = on_join_screen();
    guest.plug(0).press_pad(0, &[PadButton::North]);
    assert!(guest.app.context.ui.wants_paste);
    guest.send(RawEvent::Pasted(invite)).check("invite-pad").press_pad(0, &[PadButton::South]);
    run_all_until([&mut host, &mut guest], ["Lobby"; 2]);
}

#[test]
fn an_invite_from_the_command_line_asks_for_its_password_and_joins() {
    let (mut host, invite) = host("sesame");
    assert!(shows(host.check("invite-password"), "Send the password too"));
    let invite = Invite::find_in(&invite).unwrap().unwrap();
    let mut guest = Game::new(SHORT_MATCH, Start::Invite(invite));
    guest.until("This game's password").type_text("sesame").press("Enter");
    run_all_until([&mut host, &mut guest], ["Lobby"; 2]);
}

#[test]
fn a_spectator_can_use_the_invite() {
    let (mut host, invite) = host("");
    let mut spectator = Game::title();
    spectator.press("Enter Down Down Enter").assert_on("Watch");
    spectator.send(RawEvent::Pasted(invite)).press("Enter");
    run_all_until([&mut host, &mut spectator], ["Hosting", "Waiting for a match"]);
}

#[test]
fn a_damaged_invite_and_a_silent_host_each_get_a_message() {
    // The host is never updated, so it never answers.
    let (_host, invite) = host("");
    let mut guest = on_join_screen();
    guest.send(RawEvent::Pasted(invite[..invite.len() - 1].into()));
    assert!(shows(guest.check("invite-damaged"), "cut short"));
    guest.press("Enter").assert_on("Cannot join").press("Enter");

    guest.send(RawEvent::Pasted(invite)).press("Enter").check("invite-search");
    guest.assert_on("Finding the host").press("Escape").assert_on("Join");
    guest.press("Enter").until("Cannot join").check("invite-no-answer");
    assert!(shows(&mut guest, "Nobody answered at 127.0.0.1"));
    guest.press("Enter").assert_on("Join");
}
