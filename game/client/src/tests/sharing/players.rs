//! The question, the transfer and the match, for two players.

use hindsight_data::MAX_NAME_CHARS;

use super::*;

fn edited(path: &str, edit: impl Fn(&str) -> String) -> Arc<Library> {
    let text = edit(shipped().files().get(path).unwrap().text());
    let files = shipped().files().overlaid(&Files::from_texts([(path, text.as_str())]));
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
    run_frames(games.each_mut(), 30);
    assert!(games[1].check_now("share-moves").shows("Icicle") && games[1].shows_tunic());
    run_frames(games.each_mut(), 70);
    games[0].press("T");
    run_all_until(games.each_mut(), ["Results: 1 - 0"; 2]);
    settle(&mut games);
    let guest = games[1].check_now("share-result");
    assert!(guest.shows("FROST WINS") && guest.shows(QUOTE) && guest.shows_tunic());

    // The review outlasts the connection.
    games[0].press("Up Enter");
    wait_for_screen(&mut games, 1, "Connection closed");
    games[1].press("Tab");
    wait_for_screen(&mut games[1..], 0, "Review");
    assert!(games[1].press("Enter").wait(1.0).assert_on("Turning point").shows_tunic());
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
    assert!(games[0].check_now("share-browsing-own").shows("READY UP TO SEND IT"));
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
    assert!(games[0].check_now("share-declined-own").shows("Bo did not take your Frost"));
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
    games[1].press("Down Right");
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
    games[1].press("Enter");
    run_all_until(games.each_mut(), ["Online match 1"; 2]);
    run_frames(games.each_mut(), 30);
    assert!(games[1].shows_tunic());
    games[1].press("Escape Down Enter").assert_on("Move list");
    assert!(games[1].shows("Tempest") && !games[1].shows("Icicle"));
    assert!(games[1].press("Tab").shows("Icicle"));
}

#[test]
fn the_hosts_rules_are_shown_as_differences_that_scroll() {
    let rules = edited("shared-moves.toml", |text| text.replace("recovery = ", "recovery = 1"));
    for accepts in [true, false] {
        let (mut games, _) = hosted_by_ada(rules.clone(), "ember");
        wait_for_screen(&mut games, 1, "Other rules");
        run_until(&mut games, |games| games[1].shows(" differences"));
        assert!(games[0].check_now("share-rules-own").shows("whether to take your rules"));
        let before = games[1].check_now("share-rules").text();
        assert!(games[1].shows("recovery 26 → 126"));
        assert!(games[1].press("Down Down").text() != before);
        if accepts {
            games[1].press("Left Enter Enter");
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
    let library = edited("fighters/gale/moves.toml", |text| {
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

impl Game {
    /// As [`Game::check_now`], but a line may end in an ellipsis.
    #[track_caller]
    fn check_cut_short(&mut self) -> &mut Game {
        let mut canvas = hindsight_art::Canvas::new(960, 720);
        canvas.list_text();
        self.app.draw_top_screen(&mut canvas);
        let mut overlaps = canvas.text_collisions();
        overlaps.retain(|[_, other]| !other.is_empty());
        assert!(overlaps.is_empty(), "{overlaps:?}");
        self
    }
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
    games[0].check_cut_short();
    games[1].check_cut_short().press("Left Enter").check_cut_short();
    run_until(&mut games, |games| games[1].has_notice("for this connection"));
    settle(&mut games);
    games[1].check_cut_short().press("F4");
    settle(&mut games);
    games[1].assert_on("Keep a fighter?").check_cut_short();
}
