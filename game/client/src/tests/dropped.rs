//! Replays, invites and other things are dropped on the window. Packs are in `installed`.

use std::net::Ipv4Addr;
use std::path::Path;

use hindsight_online::{Peer, PeerSettings};

use super::online::run_all_until;
use super::*;
use crate::dropped::Dropped;

const REPLAY: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/releases/0.1.0/match.hsreplay");

impl Game {
    fn drop_file(&mut self, path: impl AsRef<Path>) -> &mut Game {
        self.app.open_dropped(Dropped::File(path.as_ref().into()));
        self.step()
    }

    fn drop_text(&mut self, text: &str) -> &mut Game {
        self.app.open_dropped(Dropped::Text(text.into()));
        self.step()
    }
}

/// A game that is hosting on loopback, and its invite.
fn host() -> (Game, String) {
    let loopback = Some(Ipv4Addr::LOCALHOST.into());
    let peer = Peer::host(shipped(), PeerSettings::default(), loopback, 0).unwrap();
    let mut host = Game::new(SHORT_MATCH, Start::Online { peer: Box::new(peer), report: None });
    let invite = host.until("Hosting").press("Enter").app.context.ui.copied.take().unwrap();
    (host, invite)
}

#[test]
fn a_dropped_replay_plays_in_place_of_the_last() {
    let mut game = Game::title();
    game.drop_file(REPLAY).assert_on("Replay").drop_file(REPLAY).assert_on("Replay");
    game.press("Escape").assert_on("Title");
}

#[test]
fn a_dropped_invite_joins_its_game() {
    let (mut host, invite) = host();
    let mut guest = Game::title();
    guest.drop_text(&format!("come and play: {invite}"));
    run_all_until([&mut host, &mut guest], ["Lobby"; 2]);
}

#[test]
fn nothing_that_is_dropped_ends_a_match_or_a_hosted_game() {
    let (host, invite) = host();
    for mut game in [Game::versus(), host] {
        let screen = game.wait(1.0).screen();
        assert!(game.drop_file(REPLAY).assert_on(&screen).has_notice("To watch a replay"));
        assert!(game.drop_text(&invite).assert_on(&screen).has_notice("To join a game"));
    }
}

#[test]
fn text_that_is_dropped_on_a_text_box_goes_into_it() {
    let mut game = Game::title();
    assert!(!game.app.is_typing());
    assert!(game.press("Enter Down Enter").assert_on("Join").app.is_typing());
    assert!(game.drop_text("192.0.2.7").wait(1.0).shows("192.0.2.7"));
}

#[test]
fn anything_else_that_is_dropped_is_refused_with_the_reason() {
    let folder = TempDir::new().unwrap();
    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "remember to block low").unwrap();
    let mut game = Game::title();
    assert!(game.drop_file(folder.path()).has_notice("is a folder"));
    assert!(game.drop_file(&notes).has_notice("notes.txt is not a replay or a fighter's pack"));
    assert!(game.drop_file(folder.path().join("gone")).has_notice("gone cannot be played"));
    assert!(game.drop_text("hello").has_notice("no invite"));
    game.assert_on("Title");
}
