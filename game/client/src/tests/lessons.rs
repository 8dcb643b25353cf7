//! The lessons as a player meets them: the offer at a first launch, the list, and playing one.

use hindsight_data::lesson::Lesson;
use hindsight_settings::{PlayerFile, Progress};
use hindsight_sim::Input;

use super::*;
use crate::screens::WelcomeScreen;

fn lessons() -> Vec<Lesson> {
    Lesson::load_all(shipped().files(), &mut Default::default())
}

impl Game {
    /// Opens the lesson `id` from the title, with nothing passed so far.
    fn open_lesson(&mut self, id: &str) -> &mut Game {
        self.open(LEARN).press("Enter").assert_on("Lessons");
        for lesson in lessons().iter().take_while(|lesson| lesson.id != id) {
            self.press(if lesson.file.then_fight.is_some() { "S S" } else { "S" });
        }
        self.press("Enter").assert_on("Lesson: ")
    }

    /// Holds each of `inputs` on the keyboard for a frame, and then lets go.
    fn hold(&mut self, inputs: &[Input]) -> &mut Game {
        let mut held = Input::NEUTRAL;
        for &input in inputs.iter().chain(&[Input::NEUTRAL]) {
            for (bit, key) in LEFT_KEYS {
                match (held.holds(bit), input.holds(bit)) {
                    (false, true) => self.send(RawEvent::KeyDown(key, Modifiers::default())),
                    (true, false) => self.send(RawEvent::KeyUp(key)),
                    _ => self,
                };
            }
            held = input;
            self.step();
        }
        self
    }

    /// Starts afresh on the title, in the same home folder.
    fn launch_again(&mut self) -> &mut Game {
        let mut context = Game::title().app.context;
        context.home = self.app.context.home.clone();
        let mut screens = first_screens(Start::Title, None, &mut context).unwrap();
        if let Some(welcome) = WelcomeScreen::at_first_launch(&mut context) {
            screens.push(Box::new(welcome));
        }
        self.app = App::new(context, screens);
        self
    }
}

#[test]
fn a_first_launch_offers_the_lessons_once_and_the_first_can_be_played_from_there() {
    let mut game = Game::title();
    game.launch_again().assert_on("Title");
    fs::remove_file(&game.app.context.home.settings).unwrap();
    game.launch_again().assert_on("Welcome").check("welcome");
    game.press("Enter").until("Lesson: Moving");
    for step in lessons()[0].file.steps.iter() {
        assert!(game.wait(1.0).shows("WATCH"));
        game.press("Enter").hold(&step.demonstration).wait(2.0);
    }
    game.assert_on("Lesson passed: Moving").check("lesson-passed");
    game.press("Enter").assert_on("Lesson: Attacking");
    game.press("Escape").check("lesson-menu").press("Up Enter").assert_on("Lessons");
    assert!(game.check("lessons").shows("1 of 20 passed"));
    game.press("Enter").assert_on("Lesson: Attacking");

    let saved = Progress::read(&Progress::path(&game.app.context.home)).unwrap();
    assert!(saved.has_passed_lesson("moving") && !saved.has_passed_lesson("attacking"));
    game.launch_again().assert_on("Title");
}

#[test]
fn no_text_collides_in_any_lesson_and_a_mistake_is_explained() {
    let mut game = Game::title();
    game.open_lesson("moving");
    for lesson in lessons() {
        game.assert_on(&format!("Lesson: {}", &*lesson.file.title));
        game.wait(1.2).check_now(&format!("lesson-{}", lesson.id)).press("Escape Up Up Enter");
    }
    let mut game = Game::title();
    game.open_lesson("attacking").wait(1.0).press("G").wait(0.2);
    assert!(game.shows("YOUR TURN") && !game.shows("That was"));
    assert!(game.press("H").check("lesson-mistake").shows("That was Roundhouse."));
    assert!(game.press("Tab").shows("WATCH"));
}

#[test]
fn a_lesson_names_the_players_own_controls_and_works_on_a_pad() {
    let mut game = Game::new("[controls.left_keys]\nlight = ['Z']\nthrow = []", Start::Title);
    let task = |game: &mut Game, start: &str| -> Vec<String> {
        game.text().into_iter().skip_while(|line| !line.starts_with(start)).take(6).collect()
    };
    game.open_lesson("throws").wait(0.1);
    assert_eq!(task(&mut game, "Walk right up")[1..], ["D", ", and press ", "Z", "+", "G"]);
    // Attacking with the other half of the keyboard leaves the directions as they were.
    assert_eq!(task(game.press("J").wait(0.1), "Walk right up")[1..4], ["D", ", and press ", "U"]);
    assert_eq!(task(game.press("A").wait(0.1), "Walk right up")[1..4], ["D", ", and press ", "U"]);

    let mut game = Game::title();
    game.open_lesson("attacking").plug(0).wait(1.0).press_pad(0, &[PadButton::West]);
    assert!(game.check("lesson-pad").shows("Good! Once more."));
    assert!(game.press_pad(0, &[PadButton::Select]).shows("WATCH"));
    game.press_pad(0, &[PadButton::Start]).assert_on("Lesson menu");
}

#[test]
fn the_last_lesson_of_the_first_chapter_leads_to_a_match_and_back_to_the_list() {
    let mut game = Game::title();
    game.open_lesson("first-combo");
    for step in lessons()[4].file.steps.iter() {
        let slowed =
            step.demonstration.iter().flat_map(|&held| vec![held; 100 / step.speed() as usize]);
        let slowed: Vec<Input> = slowed.collect();
        for _ in 0..step.times() {
            game.press("Tab Enter").hold(&slowed).wait(2.0);
        }
    }
    game.assert_on("Lesson passed").wait(1.0).press("Enter").assert_on("Match");
    assert!(game.wait(1.0).text().iter().any(|line| line.to_lowercase().contains("beginner")));
    game.until("Results");
    for key in ["F", "G", "H"].repeat(4) {
        game.press(key).wait(0.2).assert_on("Results");
    }
    game.wait(0.5).press("Escape Enter").assert_on("Lessons");
}

#[test]
fn the_arrows_in_a_menu_do_not_change_the_keys_that_are_named() {
    let names = |game: &mut Game| game.app.hints()[1].glyphs.clone();
    let mut game = Game::title();
    let left = names(game.open_lesson("moving"));
    game.press("Escape Up Enter").assert_on("Lessons").press("Down Enter");
    assert_eq!(names(game.assert_on("Lesson: Attacking")), left);
    let right = names(game.press("K").wait(0.1));
    assert_ne!(right, left);
    game.press("Escape Up Enter").assert_on("Lessons").press("Down Enter");
    assert_eq!(names(game.assert_on("Lesson: Blocking")), right);
}

#[test]
fn an_edit_shows_at_once_and_a_lesson_that_it_breaks_is_reported() {
    const PATH: &str = "lessons/attacking.toml";
    let text = shipped().files().get(PATH).unwrap().text().replace("to hit Gale", "to poke Gale");
    let mut game = Game::title().with_data_folder();
    game.open_lesson("attacking").save(PATH, &text, |game| game.has_notice("Reloaded"));
    assert!(game.wait(0.1).shows("to poke Gale"));

    let broken = text.replace("distance = 0", "distance = 400");
    game.save(PATH, &broken, |game| game.has_notice("its attack misses"));
    game.press("Escape Up Enter").assert_on("Lessons").press("Up Enter").assert_on("Lessons");
    assert!(game.check("lessons-broken").shows("It does not work with this data."));
}
