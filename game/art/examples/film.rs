//! Films the end of a round that a CPU wins with a super, as the window would draw it. The README's
//! animation is
//!
//! ```sh
//! cargo run -p hindsight-art --example film -- briar basalt temple frames
//! convert -delay 7 frames/*.png +dither -colors 96 gif:- | gifsicle -O3 --lossy=80 > docs/pictures/play.gif
//! ```

use std::collections::VecDeque;
use std::error::Error;
use std::path::Path;

use hindsight_art::{ArtAssets, Canvas, MatchView, Picture, ViewOptions};
use hindsight_data::{shipped, write_atomically};
use hindsight_play::{Cpu, Level, LocalMatch, Match};
use hindsight_sim::data::{Class, MatchData};
use hindsight_sim::{Action, Input, RoundPhase, Side};

const SIZE: [u32; 2] = [480, 270];
const TICKS_PER_PICTURE: u32 = 4;
const PICTURES: usize = 66;
/// How long the camera runs on after the knock-out.
const TICKS_AFTER_END: u32 = 50;
const SEEDS_TRIED: u64 = 500;
/// The least hits in the combo that ends the round.
const MIN_HITS: u16 = 9;

fn cpu_match(data: &MatchData, seed: u64) -> LocalMatch {
    let cpus = Side::BOTH.map(|side| Some(Cpu::new(Level::Hard, side, seed)));
    LocalMatch::new(Match::with_data(data.clone(), data.start(seed)), cpus)
}

/// Whether player 1 wins the first round with a long combo that ends in a super.
fn ends_with_super(data: &MatchData, seed: u64) -> bool {
    let mut local = cpu_match(data, seed);
    while matches!(local.game().state().round().phase, RoundPhase::Intro | RoundPhase::Fight) {
        local.tick(|_| Input::NEUTRAL);
    }
    let [winner, loser] = Side::BOTH.map(|side| local.game().state().fighter(side));
    let Action::Move(id) = winner.action else { return false };
    let last_move = &data.fighters[Side::P1][id];
    let is_last_hit = last_move.hits.last().is_some_and(|hit| hit.window.contains(winner.frame));
    loser.health == 0
        && loser.combo.hits >= MIN_HITS
        && last_move.class == Class::Super
        && is_last_hit
}

fn main() -> Result<(), Box<dyn Error>> {
    let [first, second, stage, folder] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: film FIGHTER FIGHTER STAGE FOLDER".into());
    };
    let library = shipped();
    let assets = ArtAssets::load(library.files())?;
    let data = library.match_data([first, second], library.rules().options)?;
    let seed = (0..SEEDS_TRIED).find(|&seed| ends_with_super(&data, seed));
    let mut local = cpu_match(&data, seed.ok_or("no round ended with a super")?);
    let mut view = MatchView::new(stage);
    // Only the last pictures are kept.
    let mut film = VecDeque::new();
    let mut ticks_after_end = 0;

    while ticks_after_end < TICKS_AFTER_END {
        local.tick(|_| Input::NEUTRAL);
        let render_frame = local.render_frame();
        view.show(&assets, &data, &render_frame, &local.cues(), 1.0 / 60.0);
        if !matches!(render_frame.scene.round.phase, RoundPhase::Intro | RoundPhase::Fight) {
            ticks_after_end += 1;
        }
        if render_frame.scene.frame.is_multiple_of(TICKS_PER_PICTURE) {
            let mut canvas = Canvas::new(SIZE[0], SIZE[1]);
            view.draw(&mut canvas, &ViewOptions::default());
            film.push_back(canvas);
            if film.len() > PICTURES {
                film.pop_front();
            }
        }
    }
    for (number, canvas) in film.iter().enumerate() {
        let path = Path::new(folder).join(format!("{number:03}.png"));
        write_atomically(&path, &Picture::of(canvas).png())?;
    }
    Ok(())
}
