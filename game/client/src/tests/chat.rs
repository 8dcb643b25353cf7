//! The chat between two whole games: typing, a pad's menu, and a match that starts in mid-word.

use hindsight_art::Canvas;
use hindsight_data::MAX_NAME_CHARS;
use hindsight_online::MAX_CHAT_CHARS;
use hindsight_sim::Input;

use super::online::{host_with, join_with, run_all_until, run_frames};
use super::*;
use crate::input::PadButton::{Down, East, Left, Right, Select, South, Up};

fn named(name: &str) -> String {
    format!("name = \"{name}\"\n{SHORT_MATCH}")
}

fn lobby_with(settings: [&str; 2]) -> [Game; 2] {
    let (mut host, address) = host_with(settings[0]);
    let mut guest = join_with(settings[1], &address);
    run_all_until([&mut host, &mut guest], ["Lobby"; 2]);
    run_frames([&mut host, &mut guest], 40);
    [host, guest]
}

fn ada_and_bo() -> [Game; 2] {
    lobby_with([&named("Ada"), &named("Bo")])
}

/// Long enough for a line to arrive, and its band to slide in.
fn settle(games: [&mut Game; 2]) {
    run_frames(games, 20);
}

impl Game {
    /// Types as a keyboard does: each key goes down, sends its letter, and comes up a frame later.
    fn tap_letters(&mut self, text: &str) -> &mut Game {
        for letter in text.chars() {
            let name =
                if letter == ' ' { "Space".into() } else { letter.to_uppercase().to_string() };
            let key = Key::named(&name).unwrap();
            self.send(RawEvent::KeyDown(key, Modifiers::default())).send(RawEvent::Typed(letter));
            self.step().send(RawEvent::KeyUp(key));
        }
        self
    }

    fn say(&mut self, text: &str) -> &mut Game {
        self.press("F3").type_text(text).press("Enter Escape")
    }

    fn displays(&mut self, line: &str) -> bool {
        self.text().iter().any(|shown| shown == line)
    }

    /// What an online match would read for its next tick.
    fn next_online_input(&self) -> Input {
        self.app.context.devices.stamped().sample_online(self.app.context.now)
    }
}

#[test]
fn a_typed_line_reaches_the_opponent_and_its_keys_work_no_menu() {
    let [mut ada, mut bo] = ada_and_bo();
    let lobby = bo.text();
    // The first C opens the box. D would change the fighter, F ready up, G leave and H open a screen.
    ada.tap_letters("ccdfgh ws").press("Enter").tap_letters("ff").press("Enter");
    ada.send(RawEvent::Pasted("pasted\n".into())).press("Enter Enter");
    settle([&mut ada, &mut bo]);
    ada.assert_on("Lobby");
    let mut new: Vec<String> = bo.text().into_iter().filter(|line| !lobby.contains(line)).collect();
    new.retain(|line| !line.ends_with(" ms") && line.parse::<u32>().is_err());
    assert_eq!(new, ["pasted", "ff", "cdfgh ws"]);
}

#[test]
fn the_key_that_opens_the_box_is_never_a_fighters() {
    let rebound = format!("{}[controls.left_keys]\nlight = [\"C\"]\n", named("Ada"));
    let [mut ada, mut bo] = lobby_with([&rebound, SHORT_MATCH]);
    assert!(ada.displays("F3") && !bo.displays("F3") && bo.displays("C"));
    ada.say("hello");
    settle([&mut ada, &mut bo]);
    assert!(bo.displays("hello"));
}

#[test]
fn a_line_that_is_one_too_many_is_kept_and_the_player_is_told() {
    let [mut ada, mut bo] = ada_and_bo();
    ada.press("F3");
    for number in 1..=6 {
        ada.type_text(&format!("line {number}")).press("Enter");
    }
    settle([&mut ada, &mut bo]);
    assert!(ada.check_now("chat-too-fast").text().iter().any(|line| line.starts_with("Too fast")));
    assert!(bo.displays("line 5") && !bo.displays("line 6"));
    run_frames([&mut ada, &mut bo], 90);
    ada.press("Enter");
    settle([&mut ada, &mut bo]);
    assert!(bo.displays("line 6"));
}

#[test]
fn a_pad_alone_says_a_quick_line_types_one_and_mutes() {
    let [mut ada, mut bo] = ada_and_bo();
    bo.say("spam");
    settle([&mut ada, &mut bo]);
    ada.plug(0).press_pad(0, &[Select, Down, Down]);
    settle([&mut ada, &mut bo]);
    ada.check_now("chat-menu").press_pad(0, &[South]);
    // The last four cells are typing, reading, mute and off.
    ada.press_pad(0, &[Select, Up, Up, Up, Up, South, Down, South, Right, South]);
    assert!(ada.displays("Erase"));
    ada.press_pad(0, &[Up, Up, Left, South]);
    settle([&mut ada, &mut bo]);
    assert!(bo.displays("Last one.") && bo.displays("qw"));

    assert!(ada.displays("spam"));
    ada.press_pad(0, &[Select, Up, Up, South]);
    bo.say("more spam");
    settle([&mut ada, &mut bo]);
    assert!(ada.displays("qw") && !ada.displays("spam") && !ada.displays("more spam"));
    assert!(ada.press_pad(0, &[Select]).displays("Unmute Bo"));
    ada.press_pad(0, &[East]).assert_on("Lobby");
}

#[test]
fn with_chat_off_nothing_is_shown_until_it_is_turned_on() {
    let [mut ada, mut bo] = lobby_with([&format!("{SHORT_MATCH}chat = false\n"), &named("Bo")]);
    bo.say("hello");
    settle([&mut ada, &mut bo]);
    assert!(!ada.displays("hello"));
    assert!(ada.press("C").wait(0.3).displays("Turn chat on"));
    assert!(ada.press("Enter").wait(0.3).displays("hello"));
}

#[test]
fn a_match_that_starts_in_mid_word_gets_no_keys_and_the_line_is_kept() {
    let [mut ada, mut bo] = ada_and_bo();
    ada.press("Enter").tap_letters("cgood");
    bo.press("Enter");
    run_all_until([&mut ada, &mut bo], ["Online match 1"; 2]);
    // F, G, H and T attack, and D walks.
    for letter in [" ", "f", "i", "g", "h", "t", "d"] {
        assert_eq!(ada.tap_letters(letter).next_online_input(), Input::NEUTRAL);
        bo.step();
    }
    for _ in 0..40 {
        bo.step();
        assert_eq!(ada.step().next_online_input(), Input::NEUTRAL);
    }
    assert!(!ada.displays("good fightd"), "nothing covers a match");
    ada.send(RawEvent::KeyDown(Key::F, Modifiers::default())).step();
    assert_ne!(ada.next_online_input(), Input::NEUTRAL, "after a pause the keys are the fighter's");
    ada.send(RawEvent::KeyUp(Key::F));

    run_all_until([&mut ada, &mut bo], ["Results"; 2]);
    ada.press("C Backspace Enter");
    run_frames([&mut ada, &mut bo], 60);
    assert!(bo.check_now("chat-results").displays("good fight"));
}

#[test]
fn the_longest_lines_wrap_and_earlier_ones_can_be_scrolled_to() {
    let [mut ada, mut bo] = lobby_with([&named(&"W".repeat(MAX_NAME_CHARS)), &named("Bo")]);
    bo.say("first");
    settle([&mut ada, &mut bo]);
    ada.say(&"W".repeat(MAX_CHAT_CHARS));
    ada.say("That parry was read a mile off, and I still walked into it three times in a row. One more, then I have to go and eat.");
    settle([&mut ada, &mut bo]);
    bo.say("Sure, last one").press("F3").type_text("half a li");
    settle([&mut ada, &mut bo]);
    assert!(!bo.check_now("chat-long").displays("first"));
    assert!(bo.press(&["PageUp"; 12].join(" ")).displays("first"));
    ada.say("new");
    settle([&mut ada, &mut bo]);
    assert!(bo.displays("first") && !bo.displays("new"), "a reader keeps their place");
    assert!(bo.press("Escape").displays("new"));
}

#[test]
fn the_mouse_follows_a_lobby_that_has_shrunk_over_the_chat() {
    let [mut ada, mut bo] = ada_and_bo();
    bo.say("hello");
    settle([&mut ada, &mut bo]);
    let mut click_on = |words: &str| {
        let mut canvas = Canvas::new(1280, 720);
        canvas.list_text();
        ada.app.draw(&mut canvas);
        let (_, place) = canvas.listed_text().iter().find(|(line, _)| line == words).unwrap();
        ada.click(place.center().x, place.center().y).wait(0.1);
    };
    for words in ["hello", "Quick lines and mute", "Good luck!", "READY!"] {
        click_on(words);
    }
    bo.press("Enter");
    assert!(bo.displays("Good luck!"));
    run_all_until([&mut ada, &mut bo], ["Online match 1"; 2]);
}
