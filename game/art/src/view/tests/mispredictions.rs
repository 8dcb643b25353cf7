//! What is shown of a parry or a rewind that a rollback repeats, reveals or takes back.

use hindsight_data::parse_inputs;
use hindsight_play::Match;
use hindsight_sim::Side::{P1, P2};
use hindsight_sim::State;
use hindsight_sim::data::MatchData;

use super::mechanics::REWOUND_DASH;
use super::{FRAME_SECONDS, assets, game, live_with_meter};
use crate::{ArtAssets, MatchView};

/// Runs every unconfirmed frame again for each frame that it shows.
struct Screen {
    assets: ArtAssets,
    data: MatchData,
    start: State,
    game: Match,
    view: MatchView,
    newest: usize,
    confirmed: usize,
}

impl Screen {
    fn new(fighters: [&str; 2], distance: i32) -> Self {
        let data = game(fighters);
        let start = live_with_meter(&data, distance);
        let game = Match::with_data(data.clone(), start.clone());
        let view = MatchView::new("temple");
        Self { assets: assets(), data, start, game, view, newest: 0, confirmed: 0 }
    }

    /// Shows `frames` more frames, as if the match had had these inputs from its start.
    fn show(&mut self, inputs: [&str; 2], frames: usize, is_confirmed: bool) {
        let inputs = inputs.map(|text| parse_inputs(text).unwrap());
        for _ in 0..frames {
            self.newest += 1;
            let mut state = self.game.confirmed_state().clone();
            for frame in self.confirmed..self.newest {
                let pair = [P1, P2].map(|side| {
                    let input = inputs[side].get(frame).copied().unwrap_or_default();
                    input.facing(side.starting_facing())
                });
                self.game.simulate(&mut state, pair);
                if is_confirmed {
                    self.game.confirm(pair, &state);
                    self.confirmed = frame + 1;
                }
            }
            let frame = self.game.render_frame(0.0);
            self.view.show(&self.assets, &self.data, &frame, &self.game.cues(), FRAME_SECONDS);
        }
    }

    fn effects(&self, name: &str) -> usize {
        self.view.effects.shown().filter(|(_, event)| event.name() == name).count()
    }
}

#[test]
fn a_mispredicted_parry_fades_and_is_never_called() {
    let mut screen = Screen::new(["basalt", "ember"], 110);
    screen.show(["5M", "5*4 5MH"], 13, false);
    assert_eq!(screen.effects("parried"), 1);
    screen.show(["5", "5*4 5MH"], 4, true);
    assert_eq!(screen.effects("parried"), 0);
    screen.show(["5", "5*4 5MH"], 10, true);
    assert!(screen.view.hud.readout().call_outs[P2].is_empty());
}

#[test]
fn a_mispredicted_rewind_fades_and_spends_no_stock() {
    let mut screen = Screen::new(["gale", "ember"], 400);
    screen.show([REWOUND_DASH, "5"], 26, false);
    assert!(screen.view.rewinds[P1].is_some());
    assert_eq!(screen.view.hud.readout().stocks[P1], 3);
    screen.show(["6S", "5"], 4, true);
    assert!(screen.view.rewinds[P1].is_none());
    screen.show(["6S", "5"], 10, true);
    assert!(screen.view.hud.readout().call_outs[P1].is_empty());
}

#[test]
fn a_rewind_that_arrives_late_runs_back_from_what_was_shown() {
    let mut screen = Screen::new(["gale", "ember"], 400);
    let origin = screen.start.fighter(P1).position.x.to_num::<f32>();
    screen.show(["6S", "5"], 26, false);
    let predicted = screen.view.fighters[P1].placement.position.x;
    screen.show([REWOUND_DASH, "5"], 1, true);
    assert_eq!(screen.view.fighters[P1].placement.position.x, origin);
    assert_eq!(screen.view.rewinds[P1].as_ref().unwrap().after_image(0).position.x, predicted);
}

#[test]
fn the_burst_gauge_empties_only_once_the_burst_is_confirmed() {
    const INPUTS: [&str; 2] = ["5M", "5*12 5LMH"];
    let mut screen = Screen::new(["basalt", "ember"], 110);
    screen.show(INPUTS, 26, false);
    assert_eq!((screen.effects("burst"), screen.view.hud.readout().gauges[P2][0]), (1, 1));
    screen.show(INPUTS, 1, true);
    assert_eq!((screen.effects("burst"), screen.view.hud.readout().gauges[P2][0]), (1, 0));
}
