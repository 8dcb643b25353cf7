//! Plays one match for an hour of the lab's time, and prints what a frame costs in each ten minutes.

use std::time::{Duration, Instant};

use hindsight_online::Conditions;
use hindsight_online::lab::{Lab, LabError, LabSettings};
use hindsight_sim::data::Options;
use hindsight_sim::{Input, Side};

fn main() -> Result<(), LabError> {
    let library = hindsight_data::shipped();
    let mut settings = LabSettings::default();
    settings.options = Some(Options { rounds: 1, round_seconds: 3600, ..library.rules().options });
    settings.trouble.link = Conditions::new(150.0, 20.0, 10.0);
    let mut lab = Lab::new(library, settings)?;
    let mut ticks = [0u32; 2];
    // Moving about and never attacking, so that the round lasts.
    let mut wander = |side: Side| {
        ticks[side] += 1;
        Input::from_bits(
            ((ticks[side] / 10 + side as u32 * 99).wrapping_mul(0x9e37_79b9) >> 28) as u8,
        )
    };
    for minutes in (10..=60).step_by(10) {
        // The median second, because the system's interruptions say nothing about the game.
        let mut seconds: Vec<Duration> = (0..600)
            .map(|_| {
                let began = Instant::now();
                (0..60).for_each(|_| lab.step(&mut wander));
                began.elapsed()
            })
            .collect();
        seconds.sort();
        let (peer, cost) = (lab.peer(Side::P1), seconds[seconds.len() / 2] / 60);
        assert!(
            peer.disconnect_reason().is_none() && peer.match_number() == 1,
            "the match ended early"
        );
        println!(
            "{minutes} minutes, frame {}: {cost:.1?} a frame for both peers",
            peer.session_stats().confirmed
        );
    }
    Ok(())
}
