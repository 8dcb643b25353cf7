//! The screen after a match, offline and online.

use hindsight_art::Canvas;
use hindsight_data::MAX_NAME_CHARS;
use hindsight_play::MatchSetup;
use hindsight_sim::{Outcome, Side};

use super::online::{host_with, join_with, run_all_until, run_frames};
use super::*;
use crate::screen::{Answer, Screen};
use crate::screens::{FinishedMatch, ResultCard, ResultsScreen};

/// The part of the page in which the winner stands.
const WINNER: Rect = Rect::new(100.0, 100.0, 550.0, 420.0);

impl Game {
    /// Every line of text on the top screen, with spaces between.
    pub(super) fn words(&mut self) -> String {
        let mut canvas = Canvas::new(1280, 720);
        canvas.list_text();
        self.app.draw_top_screen(&mut canvas);
        let lines: Vec<_> = canvas.listed_text().iter().map(|(line, _)| line.as_str()).collect();
        lines.join(" ")
    }

    fn quote(&mut self) -> String {
        let text = self.words();
        text.split(['“', '”']).nth(1).unwrap_or_else(|| panic!("no quote in {text:?}")).to_owned()
    }
}

/// The result of a match between `fighters`, after `edit` has changed its setup.
fn result(fighters: [&str; 2], outcome: Outcome, edit: impl FnOnce(&mut MatchSetup)) -> Game {
    let mut game = Game::title();
    let context = &game.app.context;
    let stage = context.assets.stories().of(fighters[0]).stage.clone().unwrap();
    let fighters = fighters.map(str::to_owned);
    let mut setup = MatchSetup::new(replay::Mode::Local, fighters, stage, context.options());
    edit(&mut setup);
    let played = setup.start(&shipped(), None).unwrap();
    let finished = FinishedMatch::new(&played, &setup, outcome, [None; 2]);
    let card = ResultCard::new(&finished, Some([12, 9]), context);
    let screen: Box<dyn Screen> =
        Box::new(ResultsScreen::new(card, vec![("LEAVE", Answer::Leave)]));
    game.app = App::new(game.app.context, vec![screen]);
    game
}

#[test]
fn every_fighter_wins_with_a_quote_of_their_own() {
    for fighter in shipped().fighters() {
        let id = &fighter.id;
        let mut game = result([id, "ember"], Outcome::Win(Side::P1), |_| {});
        let quote = game.wait(0.8).check(&format!("wins-{id}")).quote();
        let story = shipped().files().get(&format!("fighters/{id}/story.toml")).unwrap().clone();
        assert!(story.text().contains(&quote), "{id} said {quote:?}");
    }
}

#[test]
fn the_winner_wears_their_own_colours_and_not_the_losers() {
    let winner = |palettes| {
        let mut game =
            result(["gale", "basalt"], Outcome::Win(Side::P2), |setup| setup.palettes = palettes);
        game.wait(1.0).picture().region(WINNER)
    };
    assert!(winner([0, 0]) != winner([0, 2]));
    assert!(winner([0, 0]) == winner([2, 0]));
}

#[test]
fn the_longest_player_names_collide_with_nothing_after_a_win_or_a_draw() {
    for (name, outcome) in [("long-names", Outcome::Win(Side::P2)), ("draw", Outcome::Draw)] {
        let names = ["W", "M"].map(|letter| letter.repeat(MAX_NAME_CHARS));
        result(["basalt", "indigo"], outcome, |setup| setup.names = names).check(name);
    }
}

#[test]
fn both_players_and_a_spectator_see_the_same_quote_and_figures() {
    let (host, address) = host_with(&format!("name = \"Ada\"\n{SHORT_MATCH}"));
    let mut spectator = Game::title();
    spectator.press("Enter Down Down Enter").type_text(&address).press("Enter");
    let mut games = [host, join_with(SHORT_MATCH, &address), spectator];
    run_all_until(games.each_mut(), ["Lobby", "Lobby", "Waiting"]);
    for player in &mut games[..2] {
        player.press("Enter");
    }
    run_all_until(games.each_mut(), ["Online match 1", "Online match 1", "Watching match 1"]);
    run_frames(games.each_mut(), 130);
    games[0].press("T");
    run_all_until(games.each_mut(), ["Results: 1 - 0"; 3]);
    run_frames(games.each_mut(), 60);

    let up_to_the_menu = |game: &mut Game| game.words().split("PARRIES").next().unwrap().to_owned();
    let [host, guest, spectator] = games.each_mut().map(up_to_the_menu);
    assert_eq!([&guest, &spectator], [&host; 2]);
    assert!(host.contains("EMBER WINS Ada") && !host.contains("DAMAGE 0"), "{host}");
    assert!(!games[0].quote().is_empty());

    games[1].press("Enter");
    run_frames(games.each_mut(), 30);
    games[0].check_now("online-result");
    games[2].check_now("spectator-result");
}

#[test]
fn an_edit_to_a_story_shows_at_the_next_result_and_a_bad_one_is_reported() {
    const STORY: &str = "fighters/ember/story.toml";
    let mut game = Game::versus().with_data_folder();
    game.save(STORY, "quotes.mirror = 'Snap.'", |game| game.has_notice("story.toml"));
    game.save(STORY, "quotes.miror = 'Crackle.'", |game| game.data_error().contains("`mirror`"));
    assert_eq!(game.wait(2.5).press("T").until("Results").wait(1.0).quote(), "Snap.");
}
