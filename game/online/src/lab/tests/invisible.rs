//! Over a 150 ms link with loss, rollback is neither heard nor seen.

use std::collections::HashMap;

use hindsight_sim::{Action, EventKind, RoundPhase};

use super::*;

/// For each kind of event, how many cues played out and how many were cancelled.
fn tally(deferral: bool) -> HashMap<&'static str, [u32; 2]> {
    let mut tally = HashMap::<_, [u32; 2]>::new();
    for seed in 0..12 {
        let bots = [[Some(Level::Masher), None, None][seed as usize % 3], None];
        let mut lab = lab(LabSettings {
            deferral,
            delays: [Delay::Frames(0); 2],
            ..settings(seed, bots, 60)
        });
        let mut kinds = HashMap::new();
        for cue in finish(&mut lab) {
            match cue {
                Cue::Start { id, event, .. } => {
                    kinds.insert(id, event.name());
                    tally.entry(event.name()).or_default()[0] += 1;
                }
                Cue::Cancel(id) => {
                    let [played, cancelled] = tally.get_mut(kinds[&id]).unwrap();
                    (*played, *cancelled) = (*played - 1, *cancelled + 1);
                }
            }
        }
    }
    tally
}

/// `finish` holds only if the lab's own check has paired every confirmed event with exactly one cue.
#[test]
fn at_150_ms_with_loss_each_contact_has_one_cue_and_no_result_is_taken_back() {
    let (deferred, immediate) = (tally(true), tally(false));
    for (kind, at_least) in
        [("hit", 100), ("block", 10), ("throw", 20), ("ko", 3), ("match_end", 12)]
    {
        assert!(deferred[kind][0] >= at_least, "too few to judge by: {deferred:?}");
        assert_eq!(deferred[kind][0], immediate[kind][0]);
    }
    for kind in ["ko", "round_end", "match_end"] {
        assert_eq!(deferred[kind][1], 0);
    }
    let contacts = |tally: &HashMap<_, [u32; 2]>, column: usize| {
        ["hit", "block", "throw"].map(|kind| tally[kind][column]).iter().sum::<u32>()
    };
    let (real, faded, faded_without_deferral) =
        (contacts(&deferred, 0), contacts(&deferred, 1), contacts(&immediate, 1));
    println!(
        "{real} real contacts; {faded} false ones began with deferral, and {faded_without_deferral} without"
    );
    assert!(faded < faded_without_deferral);
}

/// Both sides close in, attack, and press for every mechanic. Gives the name of each of player 1's
/// cues, and whether it was cancelled.
fn cues_of_mechanics(seed: u64) -> Vec<(&'static str, bool)> {
    const PLANS: [&str; 8] = [
        "6*20",
        "6*8 5M*3 5*12 5H*3 5*12",
        "6*8 5H*3 5*12",
        "5MH*3 5*8",
        "5M*3 5*5 5LMH*3 5*3",
        "4*10 4MH*3 4*10",
        "4S*3 5*20",
        "4SH*3 5*20",
    ];
    let mut settings =
        LabSettings { delays: [Delay::Frames(0); 2], ..settings(seed, [None; 2], 60) };
    settings.options = settings.options.map(|options| Options { rounds: 2, ..options });
    let mut lab = lab(settings);
    let mut brawlers = Brawlers::new(seed);
    let mut cues = HashMap::new();
    while !lab.is_over() {
        // They make up a plan of their own only when they have none left.
        for plan in brawlers.plans.iter_mut().filter(|plan| plan.len() < 2) {
            let text = PLANS[brawlers.random.next_u32() as usize % PLANS.len()];
            *plan = parse_inputs(text).unwrap().into_iter();
        }
        brawlers.play(&mut lab);
        for cue in lab.cues(Side::P1) {
            match cue {
                Cue::Start { id, event, .. } => _ = cues.insert(id, (event.name(), false)),
                Cue::Cancel(id) => cues.get_mut(&id).unwrap().1 = true,
            }
        }
    }
    // Any other reason would mean that the lab's own check found an event with no cue, or with two.
    assert_eq!(lab.disconnect_reason(), Some(DisconnectReason::finished()));
    cues.into_values().collect()
}

#[test]
fn at_150_ms_with_loss_each_mechanic_has_one_cue() {
    let cues: Vec<_> = (0..6).flat_map(cues_of_mechanics).collect();
    for name in ["parry", "parried", "rewind", "burst", "enhanced"] {
        let [played, cancelled] = [false, true]
            .map(|is_cancelled| cues.iter().filter(|&&cue| cue == (name, is_cancelled)).count());
        println!("{name}: {played} played, and {cancelled} false ones faded");
        assert!(played >= 3, "too few of {name} to judge by");
    }
}

#[test]
fn a_result_is_shown_only_once_it_is_certain() {
    for seed in 0..4 {
        let mut lab = lab(settings(seed, [Some(Level::Masher), Some(Level::Hard)], 60));
        while !lab.is_over() {
            run(&mut lab, 1);
            for cue in lab.cues(Side::P1) {
                if let Cue::Start { event, .. } = cue
                    && matches!(
                        event.kind,
                        EventKind::Ko | EventKind::RoundEnd { .. } | EventKind::MatchEnd { .. }
                    )
                {
                    assert!(event.frame <= lab.peer(Side::P1).session_stats().confirmed);
                }
            }
        }
    }
}

/// How far each fighter is drawn from where the frame before had it heading, in world units, largest first.
fn jumps_on_screen(link: Conditions, smoothing: bool) -> Vec<f32> {
    let mut jumps = Vec::new();
    for seed in 0..6 {
        let mut settings = settings(seed, [None; 2], 60);
        (settings.trouble.link, settings.smoothing) = (link, smoothing);
        settings.fighters = [seed, seed / 2]
            .map(|pick| Some(["ember", "basalt", "gale"][pick as usize % 3].into()));
        let (mut lab, mut brawlers, mut before) =
            (lab(settings), Brawlers::new(seed), None::<RenderFrame>);
        while !lab.is_over() {
            brawlers.play(&mut lab);
            // A throw is staged, and is meant to be seen as it is.
            let now = lab.render_frame(Side::P2).filter(|RenderFrame { scene, .. }| {
                scene.round.phase == RoundPhase::Fight
                    && scene.fighters.iter().all(|fighter| fighter.action != Action::Thrown)
            });
            if let (Some(before), Some(now)) = (before, now.clone())
                && let frames @ (0 | 1) = now.scene.frame - before.scene.frame
            {
                let (mut heading, mut found) = (before, now);
                heading.blend = frames as f32;
                found.blend = 0.0;
                let moved = Side::BOTH.map(|side| (heading.position(side), found.position(side)));
                jumps.extend(moved.map(|(from, to)| (to[0] - from[0]).hypot(to[1] - from[1])));
            }
            before = now;
        }
    }
    jumps.sort_by(|a, b| b.total_cmp(a));
    jumps
}

#[test]
fn smoothing_shrinks_the_largest_jump_on_screen() {
    let bad = Conditions::new(150.0, 20.0, 10.0);
    let cases = [
        ("perfect link", Conditions::default(), false),
        ("not smoothed", bad, false),
        ("smoothed", bad, true),
    ];
    let [_, raw, smoothed] = cases.map(|(name, link, smoothing)| {
        let jumps = jumps_on_screen(link, smoothing);
        let visible = jumps.iter().filter(|&&jump| jump > 20.0).count();
        println!("{name}: largest {:.0}; {visible} of {} are over 20", jumps[0], jumps.len());
        jumps[0]
    });
    assert!(smoothed < raw * 0.75);
}
