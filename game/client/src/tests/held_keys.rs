//! A key that is held acts once, unless it edits, scrolls or steps.

use std::collections::BTreeSet;
use std::sync::Mutex;

use hindsight_art::Canvas;

use super::*;
use crate::input::{InputMode, UiEvent};
use crate::screen::{Screen, Transition};

impl Game {
    /// Presses `key` and has the system repeat it, an even number of times in all: a toggle that
    /// heeded the repeats would end where it began.
    fn hold_key(&mut self, key: Key, modifiers: Modifiers) -> &mut Game {
        for _ in 0..24 {
            self.send(RawEvent::KeyDown(key, modifiers)).step();
        }
        self.send(RawEvent::KeyUp(key))
    }

    fn is_full_screen(&self) -> bool {
        self.app.context.settings.video.full_screen
    }
}

#[test]
fn holding_f11_or_alt_enter_changes_full_screen_once() {
    let alt = Modifiers { alt: true, ..Modifiers::default() };
    for mut game in [Game::title(), Game::versus()] {
        let screen = game.screen();
        assert!(game.hold_key(Key::F11, Modifiers::default()).is_full_screen());
        assert!(!game.hold_key(Key::Enter, alt).is_full_screen());
        assert!(game.hold_key(Key::Enter, alt).is_full_screen());
        assert_eq!(game.screen(), screen);
    }
}

#[test]
fn letting_go_of_alt_before_enter_chooses_nothing() {
    let mut game = Game::title();
    game.send(RawEvent::KeyDown(Key::Enter, Modifiers { alt: true, ..Modifiers::default() }));
    game.hold_key(Key::Enter, Modifiers::default()).assert_on("Title");
}

#[test]
fn a_key_is_still_held_if_going_full_screen_takes_the_focus_for_a_moment() {
    let mut game = Game::title();
    let f11 = || RawEvent::KeyDown(Key::F11, Modifiers::default());
    game.send(f11()).send(RawEvent::FocusLost).wait(0.6);
    assert!(game.send(f11()).is_full_screen());
    // Its release went to another window.
    game.send(RawEvent::FocusLost).wait(2.0);
    assert!(!game.send(f11()).is_full_screen());
}

#[test]
fn only_keys_that_edit_or_scroll_reach_a_screen_again() {
    struct Listener(Arc<Mutex<Vec<Key>>>, InputMode);
    impl Screen for Listener {
        fn name(&self) -> String {
            "Listener".into()
        }
        fn handle(&mut self, event: &UiEvent, _: &mut Context) -> Transition {
            if let UiEvent::Key(key, _) = *event {
                self.0.lock().unwrap().push(key);
            }
            Transition::Stay
        }
        fn draw(&mut self, _: &mut Canvas, _: &Context) {}
        fn input_mode(&self) -> InputMode {
            self.1
        }
    }
    let keys =
        "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F12 Space Tab Enter Home C R Z Backspace Left PageDown";
    let repeated = |mode| {
        let heard = Arc::default();
        let mut game = Game::title();
        game.app = App::new(game.app.context, vec![Box::new(Listener(Arc::clone(&heard), mode))]);
        for key in keys.split(' ').map(|name| Key::named(name).unwrap()) {
            let down = || RawEvent::KeyDown(key, Modifiers::default());
            game.send(down()).send(down()).send(RawEvent::KeyUp(key));
        }
        let heard = heard.lock().unwrap();
        let twice = heard.windows(2).filter(|pair| pair[0] == pair[1]);
        twice.map(|pair| pair[0]).collect::<BTreeSet<Key>>()
    };
    assert_eq!(repeated(InputMode::Menu), [Key::PageDown].into());
    assert_eq!(repeated(InputMode::Play), [Key::PageDown].into());
    assert_eq!(repeated(InputMode::Typing), [Key::PageDown, Key::Left, Key::Backspace].into());
}
