//! Films the end of a round between CPUs, as the window would draw it. The README's animation is
//!
//! ```sh
//! cargo run -p hindsight-art --example film -- 1 frames
//! convert -delay 5 frames/*.png +dither gif:- | gifsicle -O3 --lossy=70 > docs/pictures/play.gif
//! ```

use std::collections::VecDeque;
use std::error::Error;
use std::path::Path;

use hindsight_art::{ArtAssets, Canvas, MatchView, Picture, ViewOptions};
use hindsight_data::{shipped, write_atomically};
use hindsight_play::{Cpu, Level, LocalMatch, Match};
use hindsight_sim::{Input, RoundPhase, Side};

const SIZE: [u32; 2] = [560, 315];
const TICKS_PER_PICTURE: u32 = 3;
const PICTURES: usize = 120;
/// How long the camera runs on after the knock-out.
const TICKS_AFTER_END: u32 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let [seed, folder] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: film SEED FOLDER".into());
    };
    let seed = seed.parse()?;
    let library = shipped();
    let assets = ArtAssets::load(library.files())?;
    let data = library.match_data(["ember", "gale"], library.rules().options)?;
    let cpus = Side::BOTH.map(|side| Some(Cpu::new(Level::Hard, side, seed)));
    let mut local = LocalMatch::new(Match::with_data(data.clone(), data.start(seed)), cpus);
    let mut view = MatchView::new("temple");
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
