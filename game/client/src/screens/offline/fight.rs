//! An offline match, with its pauses and its rematches.

use hindsight_art::Canvas;
use hindsight_play::LocalMatch;
use hindsight_sim::{Input, Outcome, Side};

use super::{LocalSetup, Player};
use crate::input::{Device, Event, Mode, Seat};
use crate::screen::{Answer, Go, Screen};
use crate::screens::{Arena, Pause, Results};
use crate::shell::Shell;
use crate::ui::Hint;

pub(crate) struct Fight {
    setup: LocalSetup,
    game: LocalMatch,
    arena: Arena,
    score: [u32; 2],
    is_on_ladder: bool,
    /// Whether this match's result has been announced.
    is_over: bool,
}

impl Fight {
    pub(crate) fn new(setup: LocalSetup, shell: &mut Shell) -> Fight {
        shell.save_settings();
        let (game, arena) = setup.start(true, shell);
        Fight { setup, game, arena, score: [0; 2], is_on_ladder: false, is_over: false }
    }

    /// As one rung: it closes with [`Answer::Next`] after a win, and [`Answer::Again`] to continue.
    pub(super) fn on_ladder(self) -> Fight {
        Fight { is_on_ladder: true, ..self }
    }

    fn pause(&self, device: Option<Device>) -> Pause {
        let seats = self.setup.players.map(Player::seat);
        let side = seats
            .iter()
            .position(|seat| seat.zip(device).is_some_and(|(seat, device)| seat.takes(device)));
        Pause::new(self.arena.fighters(), side.unwrap_or(0), !self.is_on_ladder)
    }

    /// Gives a player whose pad has gone a device that nobody has: a pad if there is one.
    fn reseat(&mut self, shell: &mut Shell) {
        for side in Side::BOTH {
            let Player::Human(Seat::Only(device)) = self.setup.players[side] else { continue };
            let is_free =
                |&other: &Device| !self.setup.players.contains(&Player::Human(Seat::Only(other)));
            let free = shell.devices.all().into_iter().rfind(is_free);
            if let Some(free) = free.filter(|_| !shell.devices.is_connected(device)) {
                self.setup.players[side] = Player::Human(Seat::Only(free));
                shell.ui.notices.tell(format!(
                    "Player {} now has \"{}\".",
                    side.index() + 1,
                    shell.devices.name(free)
                ));
            }
        }
        self.arena.seats = self.setup.players.map(Player::seat);
    }

    fn announce(&mut self, outcome: Outcome) -> Go {
        if let Outcome::Win(side) = outcome {
            self.score[side] += 1;
        }
        self.is_over = true;
        let choices = match (self.is_on_ladder, outcome) {
            (true, Outcome::Win(Side::P1)) => vec![("ONWARD", Answer::Next)],
            (true, _) => vec![("CONTINUE", Answer::Again), ("GIVE UP", Answer::Leave)],
            _ => vec![
                ("REMATCH", Answer::Again),
                ("CHANGE FIGHTERS", Answer::ChangeFighters),
                ("LEAVE", Answer::Leave),
            ],
        };
        let verdict = self.arena.verdict(outcome, Some(self.score).filter(|_| !self.is_on_ladder));
        Go::push(Results::new(verdict, choices))
    }

    fn play(&mut self, shell: &mut Shell) {
        let seats = self.setup.players.map(Player::seat);
        self.game.update(shell.elapsed, |side| {
            seats[side].map_or(Input::NEUTRAL, |seat| shell.devices.sample(seat))
        });
        self.game.take_notice().into_iter().for_each(|problem| shell.ui.notices.warn(problem));
        self.arena.update(&self.game.render_frame(), &self.game.cues(), shell);
    }
}

impl Screen for Fight {
    fn name(&self) -> String {
        "Match".into()
    }

    fn handle(&mut self, event: &Event, _shell: &mut Shell) -> Go {
        match *event {
            Event::Pause(device) => Go::push(self.pause(Some(device))),
            Event::FocusLost => Go::push(self.pause(None)),
            Event::PadFound(_) => Go::push(self.pause(None).because("A pad was plugged in.")),
            Event::PadLost(id) => Go::push(
                self.pause(Some(Device::Pad(id)))
                    .because("A pad was unplugged. Plug one in, or resume on the keyboard."),
            ),
            _ => Go::Stay,
        }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        self.play(shell);
        self.game.game().outcome().map_or(Go::Stay, |outcome| self.announce(outcome))
    }

    fn update_covered(&mut self, shell: &mut Shell) -> Go {
        // The winner goes on celebrating behind the results.
        if self.is_over {
            self.play(shell);
        }
        Go::Stay
    }

    fn resume(&mut self, answer: Answer, shell: &mut Shell) -> Go {
        match answer {
            Answer::None => {}
            Answer::Again if !self.is_on_ladder => {
                (self.game, self.arena) = self.setup.start(true, shell);
                self.is_over = false;
            }
            _ => return Go::Back(answer),
        }
        self.reseat(shell);
        Go::Stay
    }

    fn reload(&mut self, shell: &mut Shell) {
        self.game.reload(self.setup.data(shell));
        self.arena.reload(self.game.game().data(), shell);
    }

    fn close(&mut self, shell: &mut Shell) {
        shell.mixer.stop_effects();
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        if self.is_over {
            return self.arena.draw_bare(canvas, shell);
        }
        self.arena.draw(canvas, shell);
        self.arena.draw_hints(canvas, &[shell.pause_hint("Pause and move list")], shell);
    }

    fn hints(&self, _shell: &Shell) -> Vec<Hint> {
        Vec::new()
    }

    fn mode(&self) -> Mode {
        Mode::Play
    }
}
