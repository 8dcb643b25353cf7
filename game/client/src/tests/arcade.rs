//! Arcade, from the first fight to the ending and the records.

use hindsight_data::story::Line;
use hindsight_play::Skill;
use hindsight_settings::{Category, PlayerFile, Record, Records};

use super::layout::with_roster_of;
use super::*;

/// Moves with which one press of Light wins a round, however the real fighters are tuned.
const SMITE: &str = "[moves.smite]\nname = 'Smite'\ninput = '5L'\nstartup = 1\nactive = 60\n\
    recovery = 1\ndamage = 30000\nhitbox = [-600, 600, 0, 500]";

/// The game's data, in which the fighter `id` has only that move, and is called `name`.
fn with_winner(id: &str, name: &str, story: Option<&str>) -> Arc<Library> {
    let (moves_path, story_path) = (Library::moves_path(id), format!("fighters/{id}/story.toml"));
    let moves = format!("name = '{name}'\n{SMITE}");
    let texts = [(&*moves_path, &*moves)].into_iter().chain(story.map(|text| (&*story_path, text)));
    Arc::new(Library::load_all(shipped().files().overlaid(&Files::from_texts(texts))).unwrap())
}

/// A game that is at the foot of the ladder, as the fighter `id`.
fn arcade(library: Arc<Library>, id: &str) -> Game {
    let mut game = Game::with_library(library, &SHORT_MATCH.replace("ember", id), Start::Title);
    game.open(ARCADE).press("Enter Enter").until("Arcade, stage 1");
    game
}

fn as_ember() -> Game {
    arcade(with_winner("ember", "Ember", None), "ember")
}

impl Game {
    /// Presses Light until the match ends, and continues until it is won.
    fn win(&mut self) -> &mut Game {
        for _ in 0..MAX_FRAMES {
            match self.screen().as_str() {
                "Match" => self.press("F"),
                "Results: Player 1 wins" => return self,
                _ => self.assert_on("Results").wait(0.6).press("Enter"),
            };
        }
        panic!("the match was never won");
    }

    /// From the ladder, past any conversation and through the match, to the screen after its result.
    fn win_next_fight(&mut self) -> &mut Game {
        if self.assert_on("Arcade, stage").press("Enter").screen().starts_with("Conversation") {
            self.press("Escape");
        }
        self.assert_on("Match").win().wait(0.6).press("Enter")
    }

    /// The words of each line of a conversation or an ending, which it reads to the end.
    fn read_story(&mut self, picture_name: &str) -> Vec<String> {
        let kind = self.screen().split(',').next().unwrap().to_owned();
        let mut lines = Vec::new();
        while self.screen().starts_with(&kind) {
            lines.push(
                self.press("Enter").check(&format!("{picture_name}-{}", lines.len())).words(),
            );
            self.press("Enter");
        }
        lines
    }

    fn records_path(&self) -> std::path::PathBuf {
        Records::path(&self.app.context.home)
    }

    fn record(&self, fighter: &str, difficulty: Skill) -> Option<Record> {
        let category = Category::new(fighter, difficulty, self.app.context.options());
        Records::read(&self.records_path()).unwrap().get(&category)
    }
}

#[track_caller]
fn assert_says(screens: &[String], lines: impl IntoIterator<Item = String>) {
    let lines: Vec<_> = lines.into_iter().collect();
    assert_eq!(screens.len(), lines.len());
    for (screen, line) in screens.iter().zip(lines) {
        assert!(screen.contains(&line), "{line:?} is not in {screen:?}");
    }
}

#[test]
fn a_whole_run_meets_each_fighter_at_home_tells_the_story_and_keeps_a_record() {
    let mut game = as_ember();
    let stories = game.app.context.assets.stories().clone();
    let story = &stories.of("ember").arcade;
    let mut met = Vec::new();
    for number in 1..=6 {
        // Each fight's replay gets a folder of its own, so that it cannot be taken for another's.
        game.app.context.home.replays = game.home.path().join(format!("replays-{number}"));
        game.assert_on(&format!("Arcade, stage {number}")).wait(0.4);
        game.check(&format!("ladder-{number}")).press("Enter");
        if number >= 5 {
            let written = if number == 5 { &story.before_rival } else { &story.before_final };
            let written = written.iter().map(|speech| speech.line().to_string());
            assert_says(&game.read_story(&format!("conversation-{number}")), written);
        }
        game.assert_on("Match").win().wait(2.0).check(&format!("tally-{number}"));
        let header = game.replay().header().clone();
        met.push((header.players[1].fighter.clone(), header.stage));
        game.press("Enter");
    }
    for (opponent, stage) in &met {
        assert_eq!(stories.of(opponent).stage.as_ref(), Some(stage));
    }
    assert_eq!([&met[4].0, &met[5].0], ["volt", "ember"]);

    // The record is safe before the ending has been read.
    let record = game.assert_on("Ending").record("ember", Skill::Beginner).unwrap();
    assert!(record.clears == 1 && record.score > 60_000, "{record:?}");
    assert_says(&game.read_story("ending"), story.ending.iter().map(|line| line.to_string()));
    let score = crate::screens::with_commas(record.score);
    let champion = game.assert_on("Arcade champion").wait(2.0).check("champion").words();
    assert!(champion.contains(&score) && champion.contains("NEW HIGH SCORE"), "{champion}");
    assert!(game.press("Enter").assert_on("Records").check("records").words().contains(&score));
    game.press("Escape Down Enter").assert_on("Title");
    assert_eq!(game.record("ember", Skill::Beginner), Some(record));
}

#[test]
fn every_fighter_talks_to_their_rival_and_reaches_their_own_ending() {
    for fighter in shipped().fighters() {
        let id = &fighter.id;
        let mut game = arcade(with_winner(id, &fighter.name, None), id);
        for _ in 0..4 {
            game.win_next_fight();
        }
        game.check(&format!("{id}-ladder")).press("Enter").assert_on("Conversation");
        game.press("Enter").check(&format!("{id}-rival")).press("Escape").win().wait(0.6);
        let ending = game.press("Enter").win_next_fight().read_story(&format!("{id}-ending"));
        let story = &game.app.context.assets.stories().of(id).arcade;
        assert_says(&ending, story.ending.iter().map(|line| line.to_string()));
    }
}

#[test]
fn a_fight_that_is_not_won_can_be_continued_and_is_counted() {
    let mut game = as_ember();
    game.press("Enter").until("Results").check("arcade-lost");
    assert!(game.words().contains("CONTINUE"));
    game.press("Enter").assert_on("Match").win().wait(0.6).press("Enter");
    let ladder = game.assert_on("Arcade, stage 2").wait(1.0).words();
    assert!(ladder.contains("CONTINUES") && !ladder.contains("CONTINUES 0"), "{ladder}");
}

#[test]
fn stray_presses_after_a_loss_do_not_throw_the_run_away() {
    let mut game = as_ember();
    game.win_next_fight().press("Enter").until("Results").wait(0.6);
    game.press("G F").assert_on("Arcade, stage 2").press("G F").assert_on("Arcade, stage 2");
}

#[test]
fn a_run_that_is_given_up_keeps_its_score_under_its_difficulty() {
    let mut game = as_ember();
    game.press("Down Right Up").win_next_fight();
    game.press("Down Right Escape").assert_on("Give up?").press("Down Enter").assert_on("Title");
    let record = game.record("ember", Skill::Easy).unwrap();
    assert!(record.score > 0 && record == Record::unfinished(record.score), "{record:?}");
    assert!(game.has_notice("New high score"));
    assert_eq!(game.record("ember", Skill::Beginner), None);
}

#[test]
fn a_fighter_with_no_story_still_has_a_last_fight_and_an_ending() {
    let mut game = arcade(with_winner("stranger", "Stranger", None), "stranger");
    for _ in 0..4 {
        game.win_next_fight();
    }
    game.press("Enter").assert_on("Match").win().check("stranger-wins").press("Enter");
    assert!(game.wait(1.0).words().contains("It saw you use Smite"));
    game.press("Enter").assert_on("Conversation").press("Escape").win().wait(0.6).press("Enter");
    assert!(game.assert_on("Ending").read_story("stranger-ending")[0].contains("Stranger"));
    game.assert_on("Arcade champion");
}

#[test]
fn damaged_records_are_reported_before_a_run_and_survive_it() {
    const DAMAGED: &str = "format = 1\n[[arcade";
    let mut game =
        Game::with_library(with_winner("ember", "Ember", None), SHORT_MATCH, Start::Title);
    fs::write(game.records_path(), DAMAGED).unwrap();
    game.open(ARCADE).press("Enter Enter").until("Arcade, stage 1");
    assert!(game.has_notice("records.toml:2"));
    assert!(game.press("Up Up Enter").check("records-damaged").words().contains("left as it is"));
    game.press("Escape Up Up").win_next_fight().app.close();
    assert_eq!(fs::read_to_string(game.records_path()).unwrap(), DAMAGED);
}

#[test]
fn the_records_scroll_to_every_fighter_and_hold_the_largest_figures() {
    let mut game = arcade(with_roster_of(9), "ember");
    let last = &game.app.context.assets.roster()[8].id;
    let category = Category::new(last, Skill::Hard, game.app.context.options());
    Records::add(&game.records_path(), &category, Record::cleared(u32::MAX, u32::MAX, 0)).unwrap();
    assert!(!game.press("Up Up Enter").check("records-top").words().contains("4,294"));
    assert!(
        game.press("Down Down Down Down").check("records-end").words().contains("4,294,967,295")
    );
}

#[test]
fn the_longest_names_and_lines_collide_with_nothing() {
    let line: String = "Wow, Mmm WWW ".chars().cycle().take(Line::MAX_CHARS).collect();
    let story = format!(
        "rival = 'gale'\nquotes.general = ['{line}']\n[arcade]\nending = ['{line}']\n\
         before_rival = [{{ me = '{line}' }}]"
    );
    let name = "Wilhelmina Marmaduke-Wollstonecraft West";
    let mut game = arcade(with_winner("ember", name, Some(&story)), "ember");
    for _ in 0..4 {
        game.win_next_fight();
    }
    game.check("long-ladder").press("Enter").read_story("long-conversation");
    game.win().wait(2.0).check("long-tally").press("Enter").check("long-double");
    game.win_next_fight().read_story("long-ending");
    game.wait(2.0).check("long-champion").press("Enter").check("long-records");
}

#[test]
fn every_fighters_ending_is_shown_whole() {
    for fighter in shipped().fighters() {
        let mut game = arcade(with_winner(&fighter.id, &fighter.name, None), &fighter.id);
        while !game.screen().starts_with("Ending") {
            game.win_next_fight();
        }
        let ending = game.app.context.assets.stories().of(&fighter.id).arcade.ending.clone();
        let shown = game.read_story(&format!("ending-{}", fighter.id));
        assert_says(&shown, ending.iter().map(|line| line.to_string()));
    }
}
