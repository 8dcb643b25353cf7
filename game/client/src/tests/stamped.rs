//! Presses that a device's thread has stamped reach the fighters at their own times, however the
//! frames fall.

use hindsight_sim::Input;
use proptest::prelude::*;

use super::*;

const KEYS: [Key; 5] = [Key::S, Key::D, Key::A, Key::F, Key::H];

/// A change of the keyboard, and how long after the start of the test it happens.
pub(super) type Change = (Duration, RawEvent);

fn down(milliseconds: u64, key: Key) -> Change {
    (Duration::from_millis(milliseconds), RawEvent::KeyDown(key, Modifiers::default()))
}

fn up(milliseconds: u64, key: Key) -> Change {
    (Duration::from_millis(milliseconds), RawEvent::KeyUp(key))
}

/// Each step waits for some milliseconds, and then presses or releases one of [`KEYS`].
fn typing(steps: &[(u64, usize)]) -> Vec<Change> {
    let mut is_down = [false; KEYS.len()];
    let mut time = 0;
    let mut changes = Vec::new();
    for &(wait, index) in steps {
        time += wait;
        is_down[index] ^= true;
        changes.push(if is_down[index] { down(time, KEYS[index]) } else { up(time, KEYS[index]) });
    }
    changes
}

/// The keyboard's thread, on a game's virtual time.
pub(super) struct Keyboard {
    start: Instant,
    /// Those that have not happened yet, the next one last.
    changes: Vec<Change>,
}

impl Keyboard {
    pub(super) fn new(game: &Game, changes: &[Change]) -> Keyboard {
        game.app.context.devices.stamped().set_key_thread(true);
        Keyboard { start: game.app.context.now, changes: changes.iter().rev().cloned().collect() }
    }

    /// Lets `frame` pass. As in a window, each change is first recorded, and then handled with the
    /// next frame.
    pub(super) fn step(&mut self, game: &mut Game, frame: Duration) {
        let now = game.app.context.now + frame;
        let mut events = Vec::new();
        while let Some((time, event)) = self.changes.pop_if(|(time, _)| self.start + *time <= now) {
            game.app.context.devices.stamped().record(self.start + time, &event);
            events.push(event);
        }
        game.app.context.devices.begin_events(now);
        for event in events {
            game.send(event);
        }
        game.app.update(now);
    }
}

/// Player 1's input on each tick of a match whose frames take each of `frames` in turn.
fn offline_inputs(changes: &[Change], frames: &[Duration]) -> Vec<Input> {
    let mut game = Game::versus();
    let mut keyboard = Keyboard::new(&game, changes);
    for &frame in frames.iter().cycle().take(MAX_FRAMES) {
        keyboard.step(&mut game, frame);
        if game.screen().starts_with("Results") {
            break;
        }
    }
    game.replay().inputs().iter().map(|[own, _]| *own).collect()
}

/// Each input but neutral, and the number of ticks for which it was held.
pub(super) fn holds(inputs: &[Input]) -> Vec<(Input, usize)> {
    let runs = inputs.chunk_by(Input::eq).map(|run| (run[0], run.len()));
    runs.filter(|&(input, _)| input != Input::NEUTRAL).collect()
}

/// A quarter circle and a button, all within a tenth of a second.
pub(super) fn quarter_circle() -> [Change; 6] {
    [
        down(1005, Key::S),
        down(1038, Key::D),
        up(1072, Key::S),
        down(1088, Key::F),
        up(1092, Key::F),
        up(1122, Key::D),
    ]
}

fn quarter_circle_holds() -> [(Input, usize); 5] {
    let (down, right) = (Input::DOWN, Input::RIGHT);
    [(down, 2), (down | right, 2), (right, 1), (right | Input::LIGHT, 1), (right, 1)]
}

#[test]
fn a_quarter_circle_within_one_frame_keeps_each_of_its_ticks() {
    for rate in [4, 10, 240] {
        let inputs = offline_inputs(&quarter_circle(), &[Duration::from_secs(1) / rate]);
        assert_eq!(holds(&inputs), quarter_circle_holds(), "{rate}");
    }
}

proptest! {
    #![proptest_config(seeded(16))]
    #[test]
    fn the_same_presses_give_the_same_ticks_at_any_frame_rate(
        steps in prop::collection::vec((0..90_u64, 0..KEYS.len()), 1..80),
        frames in prop::collection::vec((2_000..290_000_u64).prop_map(Duration::from_micros), 1..9),
    ) {
        let changes = typing(&steps);
        let at_240 = offline_inputs(&changes, &[Duration::from_secs(1) / 240]);
        prop_assert!(!holds(&at_240).is_empty());
        prop_assert_eq!(offline_inputs(&changes, &frames), at_240);
    }
}

#[test]
fn after_a_long_gap_a_match_resumes_where_it_was() {
    let mut game = Game::new("", Start::Training([Some("ember".into()), None]));
    game.frame = Duration::from_secs(60);
    game.step().press("F4").assert_on("Training room, frozen on frame 18");
}

#[test]
fn presses_that_follow_a_pause_before_the_menu_is_drawn_do_not_reach_the_fighter() {
    let mut game = Game::versus();
    let input = game.wait(1.0).app.context.devices.stamped().clone();
    input.set_key_thread(true);
    let now = game.app.context.now;
    let changes = [down(1, Key::Escape), up(2, Key::Escape), down(3, Key::F), up(40, Key::F)];
    for (time, event) in &changes {
        input.record(now + *time, event);
    }
    // The window's own events may come a frame later than the thread's.
    game.frame = Duration::from_millis(100);
    game.step();
    for (_, event) in changes {
        game.send(event);
    }
    game.assert_on("Match").until("Results");
    assert!(game.replay().inputs().iter().all(|inputs| inputs[0] == Input::NEUTRAL));
}

#[test]
fn a_press_that_closed_a_menu_does_not_attack_even_if_its_stamp_comes_late() {
    let mut game = Game::versus();
    let input = game.app.context.devices.stamped().clone();
    input.set_key_thread(true);
    let pressed = game.press("Escape").app.context.now;
    game.wait(0.1).press("F").assert_on("Match");
    input.record(pressed, &RawEvent::KeyDown(Key::F, Modifiers::default()));
    game.until("Results");
    assert!(game.replay().inputs().iter().all(|inputs| inputs[0] == Input::NEUTRAL));
}
