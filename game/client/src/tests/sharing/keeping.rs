//! What is left of a received fighter once its connection has ended.

use super::*;

/// Bo goes back from the lobby, and confirms that he is leaving.
fn leave(games: &mut [Game; 2]) {
    games[1].press("Escape").assert_on("Leave the game?").press("Down Enter");
    run_all_until(games.each_mut(), ["Connection closed", ""]);
    settle(games);
}

fn has_frost(game: &Game) -> bool {
    game.app.context.assets.fighter_in_match("frost").id == "frost"
}

#[test]
fn a_fighter_that_is_not_kept_cannot_be_picked_and_leaves_nothing_behind() {
    let (mut games, _) = accepted();
    assert!(has_frost(&games[1]) && games[1].app.context.assets.roster_index("frost").is_none());
    leave(&mut games);
    let guest = games[1].assert_on("Keep a fighter?").check_now("share-last-chance");
    assert!(guest.shows_tunic());
    guest.press("Enter").wait(1.0).assert_on("Join");
    assert!(!has_frost(guest) && guest.app.context.received.is_empty());
    assert_eq!(guest.installed_files(), 0);
}

#[test]
fn a_fighter_is_kept_from_the_question_from_the_lobby_or_on_leaving() {
    for place in ["question", "lobby", "leaving"] {
        let (mut games, _) = if place == "question" { offered() } else { accepted() };
        match place {
            "question" => _ = games[1].press("Right Right Enter"),
            "lobby" => _ = games[1].press("F4 Enter").check("share-kept").press("Escape"),
            _ => {
                leave(&mut games);
                games[1].press("Up Enter Down Enter");
            }
        }
        run_until(&mut games, |games| games[1].has_notice("Installed Frost as `frost`"));
        if place != "leaving" {
            leave(&mut games);
        }
        let guest = games[1].step().assert_on("Join");
        assert_eq!(guest.installed_files(), 1);
        assert!(guest.app.context.assets.roster_index("frost").is_some(), "from the {place}");
    }
}

#[test]
fn a_host_is_asked_before_the_next_guest_and_keeps_their_own_version_too() {
    let (host, address) = start_hosting(Game::new(&settings("Ada", "gale"), Start::Title));
    let mut guest =
        Game::with_library(with_frost_as("gale", "Gale"), &settings("Bo", "gale"), Start::Title);
    guest.press("Enter Down Enter").type_text(&address).press("Enter");
    let mut games = [host, guest];
    run_all_until(games.each_mut(), ["Lobby"; 2]);
    games[1].press("Enter");
    wait_for_screen(&mut games, 0, "Another version");
    games[0].press("Left Enter");
    run_until(&mut games, |games| games[0].has_notice("You have Bo's Gale"));
    games[1].press("Escape");
    leave(&mut games);

    let host = games[0].press("Enter").wait(1.0).assert_on("Keep a fighter?").press("Up Enter");
    assert!(host.has_notice("Installed Gale 2 as `gale-2`"));
    host.press("Escape").wait(1.0).assert_on("Hosting on port");
    let assets = &host.app.context.assets;
    assert!(assets.received_fighter("gale-2").is_none());
    assert!(assets.fighter_in_match("gale").moves.iter().any(|it| it.name == "Tempest"));
}
