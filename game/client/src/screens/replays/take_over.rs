//! Playing one side of a replay against the recorded opponent, as often as the player likes.

use std::time::Duration;

use hindsight_art::{Align, Canvas, vec2};
use hindsight_play::replay::TakeOver;
use hindsight_sim::Side;

use crate::input::{Event, Key, Mode, Seat};
use crate::screen::{Answer, Go, Screen};
use crate::screens::{Arena, Dialog};
use crate::shell::Shell;
use crate::ui::shapes::tag;
use crate::ui::theme::*;
use crate::ui::{Hint, footer};

/// Time to find the buttons before the moment comes.
const COUNT_IN_SECONDS: f32 = 1.5;
const RETRY_KEY: Key = Key::Backspace;

pub(super) struct TakeOverScreen {
    game: TakeOver,
    side: Side,
    arena: Arena,
    count_in: f32,
}

impl TakeOverScreen {
    pub(super) fn new(game: TakeOver, side: Side, arena: Arena) -> TakeOverScreen {
        TakeOverScreen {
            game,
            side,
            arena: arena.seated(side.pair(Some(Seat::Any), None)),
            count_in: COUNT_IN_SECONDS,
        }
    }

    fn retry(&mut self, shell: &mut Shell) {
        self.game.retry();
        self.arena.cut(shell);
        self.count_in = COUNT_IN_SECONDS;
    }
}

fn ask_again(is_sudden: bool) -> Go {
    let question = "Try that moment again?";
    let dialog = Dialog::question("Take over", question, "Try again", "Back to the replay");
    Go::push(dialog.interrupting(is_sudden))
}

impl Screen for TakeOverScreen {
    fn name(&self) -> String {
        "Taking over".into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        match event {
            Event::Pause(_) | Event::PadLost(_) => return ask_again(false),
            Event::Key(RETRY_KEY, _) => self.retry(shell),
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        self.count_in -= shell.seconds();
        let elapsed = if self.count_in > 0.0 { Duration::ZERO } else { shell.elapsed };
        if self.count_in > 0.0 {
            shell.devices.flush();
        }
        self.game.update(elapsed, || shell.devices.sample(Seat::Any));
        self.arena.update(&self.game.render_frame(), &self.game.cues(), shell);
        if self.game.is_over() { ask_again(true) } else { Go::Stay }
    }

    fn resume(&mut self, answer: Answer, shell: &mut Shell) -> Go {
        self.retry(shell);
        if answer == Answer::Yes { Go::BACK } else { Go::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let (middle, index) = (canvas.width() / 2.0, self.side.index());
        self.arena.draw_above(canvas, footer::TOP, shell);
        tag(
            canvas,
            &format!("YOU ARE P{}", index + 1),
            vec2(middle, 140.0),
            18.0,
            SIDES[index].mix(PAPER, 0.3),
        );
        if self.count_in > 0.0 {
            let beats = self.count_in / COUNT_IN_SECONDS * 3.0;
            canvas.text(
                &beats.ceil().to_string(),
                vec2(middle, 300.0),
                DISPLAY.size(110.0 + 50.0 * beats.fract()).align(Align::Center),
            );
        }
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        vec![shell.key_hint(RETRY_KEY, "Try again"), shell.pause_hint("Try again or go back")]
    }

    fn mode(&self) -> Mode {
        Mode::Play
    }
}
