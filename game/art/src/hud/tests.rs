//! Where the HUD's words go, through a whole match between two CPUs.

use hindsight_play::replay::Mode;
use hindsight_play::{Cpu, Cue, LocalMatch, MatchSetup, Skill};
use hindsight_sim::Input;

use super::*;
use crate::stage::FLOOR_LINE;

/// Calls `check` with the HUD on every few frames of a round that has combos, call-outs and banners.
fn through_a_round(mut check: impl FnMut(&Hud)) {
    let library = hindsight_data::shipped();
    let fighters = ["ember", "gale"].map(String::from);
    let mut setup = MatchSetup::new(Mode::Cpu, fighters, String::new(), library.rules().options);
    setup.options.rounds = 1;
    let cpus = Side::BOTH.map(|side| Some(Cpu::with_skill(Skill::Normal, side, 1)));
    let mut game = LocalMatch::new(setup.start(&library, None).unwrap(), cpus);
    let data = game.game().match_data().clone();
    let mut hud = Hud::default();
    let mut has_seen = [false; 3];
    while game.game().outcome().is_none() {
        game.tick(|_| Input::NEUTRAL);
        let confirmed = game.render_frame().confirmed;
        for cue in game.cues() {
            if let Cue::Start { id, event, .. } = cue {
                hud.start(id, &event, &data, &confirmed);
            }
        }
        hud.update(&data, &confirmed, 1.0);
        if confirmed.frame.is_multiple_of(5) {
            let shown = hud.readout();
            has_seen[0] |= shown.combo != [0; 2];
            has_seen[1] |= shown.call_outs.iter().any(|words| !words.is_empty());
            has_seen[2] |= shown.banner.is_some();
            check(&hud);
        }
    }
    assert_eq!(has_seen, [true; 3]);
}

#[test]
fn nothing_above_the_floor_line_is_drawn_in_front_of_the_fighters() {
    let mut canvas = Canvas::default();
    through_a_round(|hud| {
        canvas.begin(1280, 720);
        hud.draw_in_front(&mut canvas, &ViewOptions::default(), 0.0);
        let mut corners = canvas.batches().flat_map(|batch| batch.vertices);
        // The outer edge of a glow has no colour.
        assert!(corners.all(|corner| corner.position[1] >= FLOOR_LINE || corner.color == [0; 4]));
    });
}

#[test]
fn call_outs_and_combo_counts_never_overlap() {
    let mut canvas = Canvas::default();
    through_a_round(|hud| {
        canvas.begin(1016, 720);
        canvas.list_text();
        Hud { banner: None, ..hud.clone() }.draw_words(&mut canvas);
        assert_eq!(canvas.text_collisions(), [[""; 2]; 0]);
    });
}
