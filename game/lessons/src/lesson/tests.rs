//! The built-in lessons are played as a player plays them: well, badly, and not at all.

use hindsight_data::lesson::{Lesson, MistakeKind, TextPiece};
use hindsight_data::{Files, Library, Problems, parse_inputs, shipped};
use hindsight_play::{Cpu, Skill};
use hindsight_sim::{FRAMES_PER_SECOND, Input, Outcome};

use super::*;

const MINUTE: u32 = 60 * FRAMES_PER_SECOND;

/// A run at each step of each built-in lesson, with a name for messages.
fn every_step() -> Vec<(String, LessonRun)> {
    let mut steps = Vec::new();
    for CourseEntry { lesson, playable } in course(&shipped()) {
        let run = LessonRun::new(&playable.unwrap_or_else(|problem| panic!("{problem}")));
        for index in 0..lesson.file.steps.len() {
            steps.push((format!("{} {}", lesson.id, index + 1), run.clone().starting_at(index)));
        }
    }
    steps
}

fn run_of(library: &Library, id: &str) -> LessonRun {
    let entry = course(library).into_iter().find(|entry| entry.lesson.id == id).unwrap();
    LessonRun::new(&entry.playable.unwrap_or_else(|problem| panic!("{problem}")))
}

/// Takes control, and holds `inputs` until that try is over.
fn play_try(run: &mut LessonRun, inputs: &[Input]) {
    run.take_over();
    let facing = run.state().fighter(PLAYER).facing;
    for frame in 0..MINUTE as usize {
        let held = inputs.get(frame).copied().unwrap_or_default().facing(facing);
        if run.tick(held) == LessonTick::Restarted || run.is_passed() {
            return;
        }
    }
    panic!("the try never ended");
}

/// Whether a minute of `held` on each frame gets the player past the step.
fn passes(mut run: LessonRun, mut held: impl FnMut(u32) -> Input) -> bool {
    let index = run.step_index();
    run.take_over();
    for frame in 0..MINUTE {
        run.tick(held(frame));
    }
    run.is_passed() || run.step_index() != index
}

fn with_files<'a>(texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Library {
    // Files that are made from texts count as built in.
    let shipped = shipped();
    let built_in =
        Files::from_texts(shipped.files().iter().map(|(path, file)| (path, file.text())));
    Library::load(built_in.overlaid(&Files::from_texts(texts))).unwrap()
}

#[test]
fn every_lesson_is_passed_by_its_own_demonstration() {
    let mut problems = Problems::default();
    let lessons = Lesson::load_all(shipped().files(), &mut problems);
    assert!(problems.is_empty(), "{problems}");
    assert!(lessons.len() >= 16);
    for lesson in lessons {
        let mut run = run_of(&shipped(), &lesson.id);
        for step in lesson.file.steps.iter() {
            for successes in 0..step.times() {
                assert_eq!((run.is_passed(), run.successes()), (false, successes), "{}", lesson.id);
                play_try(&mut run, &step.demonstration);
            }
        }
        assert!(run.is_passed(), "{}", lesson.id);
    }
}

#[test]
fn no_step_is_passed_by_watching_or_by_doing_nothing() {
    for (name, mut run) in every_step() {
        assert!(!passes(run.clone(), |_| Input::NEUTRAL), "{name}");
        for _ in 0..MINUTE {
            run.tick(Input::NEUTRAL);
        }
        assert!(run.is_watching() && run.successes() == 0 && run.remark().is_none(), "{name}");
    }
}

#[test]
fn no_step_is_passed_by_mashing() {
    /// Six presses a second, which anyone can keep up.
    const PERIOD: u32 = 10;
    let mut random = fastrand::Rng::with_seed(1);
    for (name, run) in every_step() {
        // In slow motion, the same hand presses on more of the frames.
        let period = (PERIOD * u32::from(run.step().speed()) / 100).max(3);
        for (button, _) in Input::BUTTONS {
            let tap = |frame| if frame % period == 0 { button } else { Input::NEUTRAL };
            assert!(!passes(run.clone(), tap), "{name}, on {button}");
        }
        let mut held = Input::NEUTRAL;
        let anything = |frame| {
            if frame % period == 0 {
                held = Input::from_bits(random.u8(16..));
            }
            if frame % period < 2 { held } else { held.directions() }
        };
        assert!(!passes(run, anything), "{name}");
    }
}

#[test]
fn a_timed_press_has_at_least_a_third_of_a_second() {
    for (name, run) in every_step().into_iter().filter(|(_, run)| run.step().timed) {
        let window = run.timing().expect(&name).window;
        let frames_on_screen = window.clone().count() * 100 / usize::from(run.step().speed());
        assert!(frames_on_screen >= 20, "{name}: {window:?}");
    }
}

#[test]
fn the_shot_can_be_jumped_by_someone_who_takes_half_a_second_to_react() {
    /// The frame on which Gale starts the move.
    const SHOT: u32 = 51;
    let mut run = run_of(&shipped(), "jumping-in").starting_at(1);
    let wait = SHOT + FRAMES_PER_SECOND / 2 * u32::from(run.speed()) / 100;
    play_try(&mut run, &parse_inputs(&format!("5*{wait} 9*6 5*20 5H")).unwrap());
    assert_eq!(run.remark(), Some(LessonRemark::Success));
}

#[test]
fn the_first_combo_works_at_full_speed_at_four_to_eight_presses_a_second() {
    for frames in 7..=15 {
        let mut run = run_of(&shipped(), "first-combo").starting_at(1);
        let wait = frames - 1;
        play_try(&mut run, &parse_inputs(&format!("6*45 5L 5*{wait} 5M 5*{wait} 5H")).unwrap());
        assert!(run.is_passed(), "a press every {frames} frames");
    }
}

#[test]
fn a_player_is_struggling_after_three_mistakes_in_a_row() {
    let mut run = run_of(&shipped(), "attacking");
    for (button, is_struggling) in
        [(Input::HEAVY, false), (Input::HEAVY, false), (Input::HEAVY, true), (Input::LIGHT, false)]
    {
        play_try(&mut run, &[button]);
        assert_eq!(run.is_struggling(), is_struggling);
    }
}

/// The plan that the first chapter ends on, with no blocking, and a third of a second to react.
#[test]
fn the_first_chapters_plan_beats_the_beginner_cpu() {
    let library = shipped();
    let data = library.match_data(["ember", "gale"], library.rules().options).unwrap();
    let [shoot, walk, combo] = ["5S*4 5*50", "6*20", "5*8 5L*4 5*8 5M*4 5*8 5H*4 5*40"]
        .map(|text| parse_inputs(text).unwrap());
    for seed in 0..5 {
        let mut cpu = Cpu::with_skill(Skill::Beginner, OPPONENT, seed);
        let mut state = data.start(seed);
        while state.outcome().is_none() {
            let plan = match state.distance().to_num::<i32>() {
                ..110 => &combo,
                110..300 => &walk,
                300.. => &shoot,
            };
            let toward = state.fighter(PLAYER).toward;
            for held in plan {
                let inputs = [held.facing(toward), cpu.next_input(&data, &state)];
                data.step(&mut state, inputs);
            }
        }
        assert_eq!(state.outcome(), Some(Outcome::Win(PLAYER)), "seed {seed}");
    }
}

#[test]
fn each_mistake_is_told_for_what_it_is() {
    use MistakeKind::*;
    for (id, step, inputs, expected) in [
        ("blocking", 0, "5", GotHit),
        ("lows", 0, "4*200", GotHitLow),
        ("overheads", 0, "1*200", GotHitHigh),
        ("throw-breaks", 0, "4*200", GotThrown),
        ("attacking", 0, "5H", WrongMove),
        ("motions", 0, "5S", UsedShortcut),
        ("attacking", 2, "5H", Missed),
        ("jumping-in", 0, "9*6 5*2 5H", Missed),
        ("punishing", 0, "4*105 5M", TooLate),
        ("first-combo", 0, "5L 5*24 5M", WrongHit),
        ("first-combo", 0, "5L", Unfinished),
        ("parrying", 1, "5*10 5MH", TooEarly),
        ("throw-breaks", 0, "5*72 5LM", TooLate),
        ("anti-airs", 0, "5*10 6S", TooEarly),
        ("attacking", 0, "5L 5*5 5L 5*5 5L 5*5 5L 5*5 5L", Mashed),
    ] {
        let mut run = run_of(&shipped(), id).starting_at(step);
        play_try(&mut run, &parse_inputs(inputs).unwrap());
        let Some(LessonRemark::Mistake(kind, _)) = run.remark() else { panic!("{id}: {inputs}") };
        assert_eq!((kind, run.successes()), (expected, 0), "{id}: {inputs}");
    }
}

#[test]
fn a_wrong_move_is_named_and_a_chord_may_be_pressed_unevenly() {
    let mut run = run_of(&shipped(), "throws");
    play_try(&mut run, &parse_inputs("6*45 5L").unwrap());
    let Some(LessonRemark::Mistake(_, text)) = run.remark() else { panic!() };
    assert_eq!(text[0], TextPiece::Words("That was Jab. ".into()));
    play_try(&mut run, &parse_inputs("6*45 5L*2 5LM").unwrap());
    assert_eq!(run.remark(), Some(LessonRemark::Success));
}

#[test]
fn the_press_that_ends_a_demonstration_attacks_only_if_the_step_begins_with_it() {
    for (id, button, frames, remark) in [
        ("attacking", Input::HEAVY, 40, None),
        ("attacking", Input::LIGHT, 1, Some(LessonRemark::Success)),
        // Here it would be too early.
        ("parrying", Input::MEDIUM | Input::HEAVY, 40, None),
    ] {
        let mut run = run_of(&shipped(), id);
        for (held, frames) in [(Input::NEUTRAL, 40), (button, frames), (Input::NEUTRAL, 20)] {
            for _ in 0..frames {
                run.tick(held);
            }
        }
        assert!(!run.is_watching());
        assert_eq!(run.remark(), remark, "{id}: {button}");
    }
}

#[test]
fn beginning_with_a_later_move_ends_the_try_and_gives_the_meter_back() {
    let mut run = run_of(&shipped(), "supers").starting_at(1);
    play_try(&mut run, &parse_inputs("2*5 2S").unwrap());
    let words = ["That was Inferno. ", "It comes later in this step."];
    let words = words.map(|words| TextPiece::Words(words.into())).to_vec();
    assert_eq!(run.remark(), Some(LessonRemark::Mistake(MistakeKind::WrongMove, words)));
    assert_eq!(run.state().fighter(PLAYER).meter, 1000);
}

#[test]
fn slow_motion_lasts_the_lesson_and_presses_in_it_are_counted_in_real_seconds() {
    let mut run = run_of(&shipped(), "attacking");
    run.set_slowed(true);
    // Two presses a second, at 40%.
    for _ in 0..2 {
        play_try(&mut run, &parse_inputs(&"5L 5*11 ".repeat(5)).unwrap());
    }
    assert_eq!((run.step_index(), run.speed()), (1, 40));
}

const OWN_LESSON: &str = r#"
    title = "Mine"
    chapter = "Defence"
    about = "A lesson in a fighter's folder."

    [[steps]]
    explain = "Jab."
    task = "Press {Light}."
    goals = [{ do = "hit", with = ["jab"] }]
    demonstration = "5L"
    distance = 0
    opponent.blocks = "standing"
    opponent.inputs = "5*10"
"#;

#[test]
fn a_fighters_own_lesson_is_played_by_that_fighter_and_joins_its_chapter() {
    let library = with_files([("fighters/volt/lessons/jab.toml", OWN_LESSON)]);
    assert_eq!(run_of(&library, "volt/jab").match_data().fighters[PLAYER].id, "volt");
    let ids: Vec<String> = course(&library).into_iter().map(|entry| entry.lesson.id).collect();
    assert!(ids.windows(3).any(|ids| ids == ["throw-breaks", "volt/jab", "jumping-in"]), "{ids:?}");
    assert_eq!(library.rules_digest(), shipped().rules_digest());
    assert!(library.roster_digests().eq(shipped().roster_digests()));
}

#[test]
fn a_move_that_has_no_button_can_be_asked_for_by_name() {
    let text = OWN_LESSON.replace(r#""hit", with = ["jab"]"#, "'start', with = ['run']");
    let text = text.replace("5L", "6 5 6*10");
    let mut run = run_of(&with_files([("fighters/volt/lessons/run.toml", &*text)]), "volt/run");
    play_try(&mut run, &parse_inputs("6*3 5*3 6*20").unwrap());
    assert_eq!(run.remark(), Some(LessonRemark::Success));
}

#[test]
fn a_lesson_that_cannot_be_played_says_where_and_why() {
    for (from, to, expected) in [
        ("\"jab\"", "\"jabb\"", "toml:9: Ember has no move `jabb` (did you mean `jab`?)"),
        (
            "distance = 0",
            "distance = 400",
            "toml:10: the demonstration does not pass step 1 (its attack misses)",
        ),
        ("\"5L\"", "\"5H\"", "it does Roundhouse, which no goal asks for"),
        ("\"5L\"", "\"5*12 5L\"\ncorner = 'opponent'", "its attack is blocked"),
        (
            "distance = 0",
            "distance = 0\ntimed = true",
            "toml:12: step 1 is timed, but has no press",
        ),
        ("distance = 0", "gauges.bust = 1", "did you mean `burst`?"),
        ("title", "opponent = 'gail'\ntitle", "toml:2: there is no fighter `gail`"),
    ] {
        let library = with_files([("lessons/mine.toml", &*OWN_LESSON.replace(from, to))]);
        let entry = course(&library).into_iter().find(|entry| entry.lesson.id == "mine").unwrap();
        let summary = entry.playable.unwrap_err().summary();
        assert!(summary.contains(expected), "{summary}");
    }
    let idle = OWN_LESSON.replace(r#""hit", with = ["jab"]"#, "'get_hit'").replace("5*10", "5H");
    let library = with_files([("lessons/mine.toml", &*idle.replace("5L", "5"))]);
    let problems: Vec<_> =
        course(&library).into_iter().flat_map(|entry| entry.playable.err()).collect();
    assert!(problems[0].summary().contains("passed by doing nothing"));
}

#[test]
fn a_mistake_in_a_file_is_an_error_that_points_at_its_line() {
    for (from, to, expected) in [
        (
            "{Light}",
            "{lihgt}",
            "toml:8: `task`: there is no control `lihgt` (did you mean `light`?)",
        ),
        ("{Light}", "{light", "is not closed"),
        ("\"hit\"", "\"hti\"", "toml:9: unknown value `hti` (did you mean `hit`?)"),
        ("\"5L\"", "\"5*9999\"", "the limit in a lesson is 1200"),
        ("Jab.", "\\u001b[2J", "invisible character"),
        ("title", "format = 2\ntitle", "from a newer Hindsight"),
    ] {
        let files = Files::from_texts([("lessons/mine.toml", &*OWN_LESSON.replace(from, to))]);
        let mut problems = Problems::default();
        assert!(Lesson::load_all(&files, &mut problems).is_empty());
        assert!(problems.summary().contains(expected), "{problems}");
        assert_eq!(problems.error_count(), 1, "{problems}");
    }
}

#[test]
fn changed_moves_switch_off_only_the_lessons_that_they_break() {
    let path = Library::moves_path("ember");
    let moves = shipped().files().get(&path).unwrap().text().replace("cost = 1000", "cost = 1500");
    let mut problems = Problems::default();
    assert_eq!(check_lessons(&with_files([(&*path, &*moves)]), &mut problems), ["supers"]);
    assert!(problems.is_empty());
}

#[test]
fn a_damaged_file_gives_either_a_lesson_or_an_error() {
    const CHARACTERS: &[char] = &['{', '}', '"', '*', '9', '-', '[', '\n', ' ', 'é', '\0'];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut text: Vec<char> = OWN_LESSON.chars().collect();
        let at = random.usize(..text.len());
        text[at] = CHARACTERS[random.usize(..CHARACTERS.len())];
        let text = String::from_iter(text);
        let mut problems = Problems::default();
        let files = Files::from_texts([("lessons/mine.toml", &*text)]);
        assert_eq!(
            Lesson::load_all(&files, &mut problems).is_empty(),
            !problems.is_empty(),
            "{text}"
        );
    }
}

#[test]
fn the_manuals_example_can_be_played() {
    let manual = include_str!("../../../../docs/lessons.md").replace('\r', "");
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let mut run = run_of(&with_files([("lessons/example.toml", example)]), "example");
    play_try(&mut run, &parse_inputs("6M").unwrap());
    assert_eq!(run.remark(), Some(LessonRemark::Success));
}
