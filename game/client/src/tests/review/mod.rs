//! The review on screen: its first page here, and its turning points and connections beside it.

mod frame_times;
mod kinds;
mod moments;
mod online;

use hindsight_data::MAX_NAME_CHARS;
use hindsight_play::{Cpu, Level, LocalMatch, MatchSetup, Skill};
use hindsight_review::{Figures, Finding, MatchRecord, findings, turning_points};
use hindsight_sim::{Input, Outcome, Side};

use super::*;
use crate::input::InputSource;
use crate::screen::{Answer, Screen};
use crate::screens::{FinishedMatch, ResultCard, ResultsScreen, ReviewScreen};

/// A match between two weak CPUs, who miss chances of many kinds.
struct Played {
    setup: MatchSetup,
    game: LocalMatch,
}

impl Played {
    fn new(fighters: [&str; 2], seed: u64) -> Played {
        Played::up_to(MAX_FRAMES, fighters, seed)
    }

    fn up_to(frames: usize, fighters: [&str; 2], seed: u64) -> Played {
        let context = Game::new("", Start::Title).app.context;
        let (fighters, stage) = (fighters.map(str::to_owned), context.assets.random_stage());
        let mut setup = MatchSetup::new(replay::Mode::Local, fighters, stage, context.options());
        setup.names = ["Ada".into(), "Bo".into()];
        let cpus = Side::BOTH.map(|side| Some(Cpu::with_skill(Skill::Easy, side, seed)));
        let mut game = LocalMatch::new(setup.start(&shipped(), None).unwrap(), cpus);
        for _ in 0..frames {
            game.tick(|_| Input::NEUTRAL);
        }
        Played { setup, game }
    }

    fn record(&self) -> MatchRecord {
        let (start, inputs) = self.game.game().confirmed_inputs();
        MatchRecord::new(self.game.game().match_data().clone(), start.clone(), inputs.to_vec())
    }

    fn turning_points(&self, side: Side) -> Vec<Finding> {
        turning_points(&findings(&self.record(), &|| true), Some(side))
    }

    /// In its review, opened from its result.
    fn review(&self, is_played_here: [bool; 2], is_mirrored: bool) -> Game {
        let mut game = self.result(is_played_here, is_mirrored);
        game.press("Tab").studied().assert_on("Review");
        game
    }

    fn result(&self, is_played_here: [bool; 2], is_mirrored: bool) -> Game {
        let outcome = self.game.game().outcome().unwrap_or(Outcome::Draw);
        let sources = is_played_here.map(|is_here| is_here.then_some(InputSource::Any));
        let mut finished = FinishedMatch::new(self.game.game(), &self.setup, outcome, sources);
        if is_mirrored {
            finished.mirror();
        }
        let mut game = Game::title();
        let card = ResultCard::new(&finished, None, &game.app.context);
        let screen = ResultsScreen::new(card, vec![("LEAVE", Answer::Leave)]);
        game.app = App::new(game.app.context, vec![Box::new(screen)]);
        game.wait(0.6);
        game
    }
}

impl Game {
    /// Waits for the review's thread. The game's clock stands still, so no connection times out.
    pub(super) fn studied(&mut self) -> &mut Game {
        let deadline = Instant::now() + THREAD_TIMEOUT;
        while self.screen() == "Studying the match" {
            assert!(Instant::now() < deadline, "the review never came");
            std::thread::sleep(Duration::from_millis(2));
            self.app.update(self.app.context.now);
        }
        self
    }

    /// Opens the review of the replay at `path`.
    fn review_replay(mut self, path: &std::path::Path) -> Game {
        let review: Box<dyn Screen> = Box::new(ReviewScreen::of_replay(path, &self.app.context));
        let title = crate::first_screens::first_screens(Start::Title, None, &mut self.app.context);
        let screens = title.unwrap().into_iter().chain([review]).collect();
        self.app = App::new(self.app.context, screens);
        self.studied();
        self
    }

    fn click_on(&mut self, words: &str) -> &mut Game {
        let mut canvas = hindsight_art::Canvas::new(1280, 720);
        canvas.list_text();
        self.app.draw(&mut canvas);
        let (_, area) = canvas.listed_text().iter().find(|(line, _)| line == words).unwrap();
        self.click(area.center().x, area.center().y)
    }
}

fn against_the_cpu() -> Game {
    let fighters = [Some("ember".into()), None];
    let (cpu, round_seconds) = (Some(Level::Normal), Some(10));
    let mut game =
        Game::new(SHORT_MATCH, Start::Versus { fighters, cpu, rounds: None, round_seconds });
    game.until("Results").wait(1.0);
    game
}

#[test]
fn a_key_a_button_and_a_row_each_open_the_review_and_it_leads_back_to_the_result() {
    let mut game = against_the_cpu();
    game.check("result-with-review");
    assert!(game.press("Tab").studied().assert_on("Review").wait(0.8).shows("You lost to CPU"));
    game.press("Escape").assert_on("Results").plug(0).press_pad(0, &[PadButton::North]);
    game.studied().assert_on("Review").press_pad(0, &[PadButton::East]).assert_on("Results");
    game.press("Down Down Enter").studied().assert_on("Review").press("Escape");
    game.press("Up Up Enter").assert_on("Match");
}

#[test]
fn the_review_can_be_left_before_it_is_ready() {
    let mut game = against_the_cpu();
    let [tab, escape] =
        [Key::Tab, Key::Escape].map(|key| RawEvent::KeyDown(key, Modifiers::default()));
    game.send(tab).assert_on("Studying the match").send(escape).assert_on("Results");
}

#[test]
fn the_first_page_has_both_sides_numbers_and_each_sides_turning_points() {
    let played = Played::new(["ember", "basalt"], 1);
    let mut game = played.review([false, true], false);
    let figures = Figures::of(&played.record());
    let words = game.check("review").words();
    let damage = format!("health taken from them {} {}", figures.p1.damage, figures.p2.damage);
    assert!(words.split_whitespace().collect::<Vec<_>>().join(" ").contains(&damage), "{words}");

    assert!(words.contains(&format!("Basalt starts a round with {}.", figures.p2.full_health)));

    for (side, subject) in [(Side::P2, "You"), (Side::P1, "Ada")] {
        let points = played.turning_points(side);
        assert!(!points.is_empty());
        for (index, finding) in points.iter().enumerate() {
            let words = game.press("Down").check(&format!("review-{subject}-{index}")).words();
            assert!(words.contains(&finding.text(subject)), "{words}");
            assert!(words.contains(finding.kind.explanation()), "{words}");
        }
        game.press("Down Right Down");
    }
}

#[test]
fn the_longest_names_collide_with_nothing_and_the_loser_is_advised_first() {
    let mut played = Played::new(["indigo", "briar"], 2);
    played.setup.names = ["W", "M"].map(|letter| letter.repeat(MAX_NAME_CHARS));
    let Some(Outcome::Win(winner)) = played.game.game().outcome() else { panic!("a draw") };
    let mut game = played.review([true; 2], false);
    let words = game.check("review-long-names").press("Enter").check("review-long-card").words();
    let first = &played.turning_points(winner.other())[0];
    assert!(words.contains(&first.text(&played.setup.names[winner.other()])), "{words}");
    game.press("Right Enter").check("review-long-moment");
}

#[test]
fn a_match_with_little_in_it_says_so() {
    let review = |frames| Played::up_to(frames, ["ember", "gale"], 1).review([true, false], false);
    let mut empty = review(0);
    assert!(empty.check("review-empty").words().contains("before the fighting began"));
    empty.press("Enter Down Enter Up Tab").assert_on("Review");
    let words = review(600).check("review-unfinished").words();
    assert!(words.contains("This match was not finished. It stops at 0:10."), "{words}");

    let mut idle = Game::versus();
    idle.until("Results").wait(0.6).press("Tab").studied();
    assert!(idle.check("review-idle").words().contains("Nobody landed a hit"));
}

#[test]
fn a_replay_has_the_same_review_as_its_match_and_a_damaged_one_a_message() {
    let mut game = against_the_cpu();
    let of_match = game.press("Tab").studied().wait(1.0).words();
    game.replay();
    let path = replay::list(&game.app.context.home.replays).unwrap().remove(0).path;
    assert_eq!(Game::title().review_replay(&path).wait(1.0).words(), of_match);

    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() - 300]).unwrap();
    assert!(Game::title().review_replay(&path).wait(1.0).words().contains("cut short after"));
    fs::write(&path, "junk").unwrap();
    let mut junk = Game::title().review_replay(&path);
    assert!(junk.assert_on("Cannot review").wait(1.0).words().contains("not a Hindsight replay"));
}

#[test]
fn a_replay_that_cannot_all_be_simulated_says_how_much_is_reviewed() {
    let game = Game::title();
    let folder = game.app.context.home.replays.clone();
    let mut played =
        Played::up_to(0, ["ember", "gale"], 1).setup.start(&shipped(), Some(&folder)).unwrap();
    let mut state = played.state().clone();
    while played.outcome().is_none() {
        // From the sixth second, player 1 crouches though the recorded inputs say nothing of it.
        let held = if state.frame() < 330 { Input::NEUTRAL } else { Input::DOWN };
        played.simulate(&mut state, [held, Input::NEUTRAL]);
        played.confirm([Input::NEUTRAL; 2], &state);
    }
    drop(played);
    game.replay();
    let path = replay::list(&folder).unwrap().remove(0).path;
    let words = game.review_replay(&path).check("review-partial").words();
    assert!(words.contains("Only the first 0:05 is reviewed, because its inputs"), "{words}");
}

#[test]
fn every_kept_replay_of_a_release_is_reviewed() {
    let folder =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/releases/0.1.0");
    let kept = replay::list(&folder).unwrap();
    assert!(!kept.is_empty());
    for entry in kept {
        Game::title().review_replay(&entry.path).assert_on("Review").check("review-old");
    }
}

#[test]
fn an_arcade_fight_that_was_lost_can_be_reviewed_before_continuing() {
    let mut game = Game::title();
    game.open(ARCADE).press("Enter Enter").until("Arcade, stage 1").press("Enter");
    if game.screen().starts_with("Conversation") {
        game.press("Escape");
    }
    game.until("Results").check("arcade-loss").press("Tab").studied().assert_on("Review");
    game.press("Escape Enter").assert_on("Match");
}

#[test]
fn a_match_whose_data_was_edited_is_reviewed_from_the_edit_and_keeps_its_whole_score() {
    let mut played = Played::up_to(0, ["ember", "basalt"], 1);
    while played.game.game().state().round().number < 2 {
        played.game.tick(|_| Input::NEUTRAL);
    }
    played.game.reload_data(played.game.game().match_data().clone());
    while played.game.game().outcome().is_none() {
        played.game.tick(|_| Input::NEUTRAL);
    }
    let mut wins = played.game.game().state().round().wins;
    wins.sort();
    let words = played.review([true; 2], false).check("review-edited").words();
    assert!(words.contains("data was edited at") && !words.contains("Round 1"), "{words}");
    assert!(words.contains(&format!(", {} - {}", wins[1], wins[0])), "{words}");
}
