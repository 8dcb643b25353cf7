//! The question, the transfer and the match, for two players.

use hindsight_data::MAX_NAME_CHARS;

use super::*;

fn edited(base: &Library, path: &str, edit: impl Fn(&str) -> String) -> Arc<Library> {
    let text = edit(base.files().get(path).unwrap().text());
    let files = base.files().overlaid(&Files::from_texts([(path, text.as_str())]));
    Arc::new(Library::load(files).unwrap())
}

#[test]
fn an_accepted_fighter_has_its_own_look_moves_and_quote_from_the_lobby_to_the_review() {
    let (mut games, _) = offered();
    assert!(games[0].check_now("share-waiting").shows("Bo is being asked"));
    let guest = games[1].check_now("share-offer");
    assert!(["Frost", "Ada", " kB", "s to answer"].iter().all(|words| guest.shows(words)));
    assert!(!guest.shows_tunic());
    assert!(guest.press("Left Enter").check_now("share-receiving").shows("RECEIVING"));
    run_until(&mut games, |games| games[0].shows("SENDING") || games[0].shows("SENT"));
    games[0].check_now("share-sending");
    run_until(&mut games, |games| games[1].has_notice("You have Ada's Frost"));
    games[1].text();
    settle(&mut games);
    assert!(games[1].check_now("share-lobby").shows("FROST") && games[1].shows_tunic());

    games[1].press("Enter");
    run_all_until(games.each_mut(), ["Online match 1"; 2]);
    run_frames(games.each_mut(), 30);
    assert!(games[1].shows_tunic());
    games[1].press("Escape Down Enter Tab").assert_on("Move list");
    run_frames(games.each_mut(), 12);
    assert!(games[1].shows_tunic());
    run_frames(games.each_mut(), 88);
    assert!(games[1].check_now("share-moves").shows("Icicle"));
    // Back and Special is her projectile.
    games[0].send(RawEvent::KeyDown(Key::A, Modifiers::default())).press("T");
    games[0].send(RawEvent::KeyUp(Key::A));
    run_all_until(games.each_mut(), ["Results: 1 - 0"; 2]);
    settle(&mut games);
    let guest = games[1].check_now("share-result");
    assert!(guest.shows("FROST WINS") && guest.shows(QUOTE) && guest.shows_tunic());

    // The review outlasts the connection.
    games[0].press("Up Enter");
    wait_for_screen(&mut games, 1, "Connection closed");
    games[1].press("Tab");
    wait_for_screen(&mut games[1..], 0, "Review");
    assert!(games[1].press("Down Enter").wait(1.0).assert_on("Turning point").shows_tunic());
}

#[test]
fn no_mashing_answers_the_question_and_nor_does_confirming_alone() {
    let (mut games, _) = hosted_by_ada(with_frost(), "frost");
    run_all_until(games.each_mut(), ["Lobby"; 2]);
    games[0].press("Enter");
    run_until(&mut games, |games| games[1].screen() == "A new fighter");
    for _ in 0..20 {
        games[1].press("D F G A H");
        run_frames(games.each_mut(), 15);
    }
    settle(&mut games);
    games[1].press("Enter F Enter").assert_on("A new fighter");
    games[1].press("Escape").assert_on("A new fighter");
    games[1].plug(0).press_pad(0, &[PadButton::Left, PadButton::Left, PadButton::South]);
    run_until(&mut games, |games| games[1].has_notice("You have Ada's Frost"));
}

#[test]
fn the_question_waits_for_someone_who_is_typing() {
    let (mut games, _) = hosted_by_ada(with_frost(), "frost");
    run_all_until(games.each_mut(), ["Lobby"; 2]);
    settle(&mut games);
    assert!(games[0].check_now("share-browsing-own").shows("IT WILL BE SENT TO THEM"));
    games[1].check_now("share-browsing").press("F3").type_text("who is");
    games[0].press("Enter");
    run_until(&mut games, |games| games[1].shows("You will be asked about Ada's Frost"));
    games[1].type_text(" that?").press("Enter");
    settle(&mut games);
    assert!(games[0].shows("who is that?"));
    games[1]
        .check_now("share-typing")
        .assert_on("Lobby")
        .press("Escape")
        .assert_on("A new fighter");
}

#[test]
fn a_decline_is_told_to_the_sender_and_can_be_taken_back() {
    let (mut games, _) = offered();
    games[1].press("Escape Enter").assert_on("Lobby");
    settle(&mut games);
    assert!(games[0].check_now("share-declined-own").has_notice("Bo did not take your fighter"));
    assert!(games[1].check_now("share-declined").shows("See the offer again"));
    games[1].press("F4").assert_on("A new fighter").press("Left Enter");
    run_until(&mut games, |games| games[1].has_notice("You have Ada's Frost"));
    settle(&mut games);
    games.iter_mut().for_each(|game| _ = game.press("Enter"));
    run_all_until(games.each_mut(), ["Online match 1"; 2]);
}

#[test]
fn the_question_closes_when_it_is_withdrawn_or_its_time_is_up() {
    let (mut games, _) = offered();
    games[0].press("Escape Right");
    settle(&mut games);
    games[1].assert_on("Lobby");
    games[0].press("Left Enter");
    wait_for_screen(&mut games, 1, "A new fighter");
    run_frames(games.each_mut(), 30 * 60);
    assert!(games[1].assert_on("Lobby").shows("You did not take Ada's Frost"));
}

#[test]
fn another_version_can_be_compared_first_and_then_plays_against_the_players_own() {
    let (mut games, _) = hosted_by_ada(with_frost_as("gale", "Gale"), "gale");
    run_all_until(games.each_mut(), ["Lobby"; 2]);
    settle(&mut games);
    assert!(games[1].check_now("share-browsing-version").shows("THEIR VERSION"));
    games[0].press("Enter");
    wait_for_screen(&mut games, 1, "Another version");
    games[1].check_now("share-version").press("Right Right Right Enter").assert_on("Lobby");
    wait_for_screen(&mut games, 1, "Another version");
    run_until(&mut games, |games| games[1].shows("9600 → 9700"));
    assert!(games[1].check_now("share-compared").app.context.received.is_empty());
    games[1].press("Left Enter");
    settle(&mut games);
    // To Ada, the built-in Gale is another version too.
    games[1].press("Enter");
    wait_for_screen(&mut games, 0, "Another version");
    games[0].press("Left Enter");
    wait_for_screen(&mut games, 1, "Online match 1");
    assert!(games[1].shows_tunic());
    games[1].press("Escape Down Enter").assert_on("Move list");
    run_frames(games.each_mut(), 40);
    assert!(games[1].shows("Tempest") && !games[1].shows("Icicle"));
    assert!(games[1].press("Tab").shows("Icicle"));
}

#[test]
fn the_hosts_rules_are_shown_as_differences_that_scroll() {
    let rules =
        edited(&shipped(), "shared-moves.toml", |text| text.replace("recovery = ", "recovery = 1"));
    let rules = edited(&rules, "rules.toml", |text| {
        text.replace(" = 20", " = 21").replace(" = 40", " = 41").replace(" = 10", " = 11")
    });
    for accepts in [true, false] {
        let (mut games, _) = hosted_by_ada(rules.clone(), "ember");
        wait_for_screen(&mut games, 1, "Other rules");
        run_until(&mut games, |games| games[1].shows(" differences"));
        assert!(games[0].check_now("share-rules-own").shows("whether to take your rules"));
        let before = games[1].check_now("share-rules").text();
        assert!(games[1].shows("Every fighter: Parry: recovery 26 → 126"));
        assert!(games[1].press("Down Down").text() != before);
        if accepts {
            assert!(games[1].press("Left Enter Enter").has_notice("You have the host's rules"));
            games[0].press("Enter");
            run_all_until(games.each_mut(), ["Online match 1"; 2]);
        } else {
            games[1].press("Escape Enter");
            run_all_until(games.each_mut(), ["Cannot play"; 2]);
        }
    }
}

#[test]
fn both_are_told_why_a_pack_is_refused() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: String = std::iter::repeat_with(|| random.alphanumeric()).take(200_000).collect();
    let library = edited(&shipped(), "fighters/gale/moves.toml", |text| {
        format!("# {noise}\n{}", text.replace("health = 9600", "health = 9000"))
    });
    let (mut games, _) = hosted_by_ada(library, "gale");
    run_all_until(games.each_mut(), ["Lobby"; 2]);
    games[0].press("Enter");
    wait_for_screen(&mut games, 1, "Fighter refused");
    assert!(games[0].check_now("share-refused-own").has_notice("128 KiB"));
    assert!(games[1].check_now("share-refused").shows("128 KiB"));
    games[1].press("Escape Enter");
    settle(&mut games);
    games[1]
        .assert_on("Lobby")
        .check_now("share-refused-lobby")
        .press("F4")
        .assert_on("Fighter refused");
}

#[test]
fn the_widest_names_run_into_nothing() {
    let name = "W".repeat(MAX_NAME_CHARS);
    let library = with_frost_as("frost", &"W".repeat(40));
    let host = Game::with_library(library, &settings(&name, "frost"), Start::Title);
    let (host, address) = start_hosting(host);
    let mut games = [host, join_with(&settings(&name, "gale"), &address)];
    run_all_until(games.each_mut(), ["Lobby"; 2]);
    games[0].press("Enter");
    wait_for_screen(&mut games, 1, "A new fighter");
    games[0].check_now("share-wide-0");
    games[1].check_now("share-wide-1").press("Left Enter").check_now("share-wide-2");
    run_until(&mut games, |games| games[1].has_notice("for this connection"));
    settle(&mut games);
    games[1].check_now("share-wide-3").press("F4");
    settle(&mut games);
    games[1].assert_on("Keep a fighter?").check_now("share-wide-4");
}

#[test]
fn under_a_blind_pick_the_question_comes_at_the_reveal_and_a_decline_lets_both_choose_again() {
    let blind = format!("{}blind_pick = true\n", settings("Ada", "frost"));
    let (host, address) = start_hosting(Game::with_library(with_frost(), &blind, Start::Title));
    let mut games = [host, join_with(&settings("Bo", "gale"), &address)];
    run_all_until(games.each_mut(), ["Lobby"; 2]);
    games[0].press("Enter");
    settle(&mut games);
    assert!(games[1].assert_on("Lobby").shows("HIDDEN"));
    games[1].press("Enter");
    wait_for_screen(&mut games, 1, "A new fighter");
    games[1].press("Escape Enter");
    settle(&mut games);
    assert!(games[0].check_now("share-blind-own").has_notice("Bo did not take your fighter"));
    games[1].check_now("share-blind").press("Enter");
    games[0].press("Left Enter");
    run_all_until(games.each_mut(), ["Online match 1"; 2]);
}
