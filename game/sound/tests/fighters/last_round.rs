//! A track's music for the round that decides a match.

use hindsight_play::RenderFrame;
use hindsight_sim::{Events, Outcome, RoundPhase};

use super::*;

/// Silence, except in the last round.
const TRACK: &str = "
format = 2
tempo = 120
loop = ['rest']
last_round.loop = ['tone']
parts.organ = { instrument = 'flute', db = -10 }
sections.rest.chords = 'C'
sections.tone = { chords = 'C', play.organ = 'a4:16' }
";

/// Whether the last round's music plays after each of these scores and phases in turn.
fn plays(rounds: u8, steps: &[([u8; 2], RoundPhase)]) -> Vec<bool> {
    let library = shipped();
    let mut data = library.match_data(["ember", "basalt"], library.rules().options).unwrap();
    data.options.rounds = rounds;
    let files = Files::from_texts([("sounds/music/mine.toml", TRACK)]);
    let (mut mixer, mut renderer) = Mixer::offline(&files, FULL);
    let mut scene = data.scene(&data.start(0), Events::new());
    let mut heard = Vec::new();
    for &(wins, phase) in steps {
        scene.round.wins = wins;
        scene.round.phase = phase;
        mixer.music(Some("mine"));
        mixer.follow(&data, &RenderFrame::still(scene.clone()), &[], 0.0);
        // The track before has this long to fade.
        renderer.render(0.6);
        heard.push(level(&renderer.render(0.1)) > LOUD);
    }
    heard
}

#[test]
fn it_starts_with_the_deciding_round_and_lasts_until_the_next_match() {
    use RoundPhase::*;
    let over = Over(Outcome::Win(Side::P1));
    let steps =
        [([1, 0], Fight), ([1, 1], Intro), ([1, 1], Fight), ([2, 1], over), ([0, 0], Intro)];
    assert_eq!(plays(2, &steps), [false, true, true, true, false]);
}

#[test]
fn a_match_of_one_round_keeps_the_usual_music() {
    assert_eq!(plays(1, &[([0, 0], RoundPhase::Fight)]), [false]);
}
