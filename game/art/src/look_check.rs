//! Finds where a fighter's look and its moves disagree, by posing every frame of every move.

use glam::{Vec2, vec2};
use hindsight_sim::data::{FighterData, Immunity, Mechanic, Move, MoveTable, Stance};

use crate::ArtAssets;
use crate::convert::{float, rect};
use crate::figure::{Figure, Hold, ShownMove, Skeleton, throw_time};
use crate::model::boxes;

/// A limb may stretch by this share of its length before it looks wrong.
pub(crate) const NATURAL_STRETCH: f32 = 0.1;
/// The head and the hips may be this far outside the hurt boxes, which are a little kinder than the picture.
const HURT_BOX_ALLOWANCE: f32 = 20.0;
/// The hurt boxes may reach this far over the highest part of the body.
const MAX_HEADROOM: f32 = 48.0;
/// Boxes change in steps and poses do not, so they may disagree for this many frames of a move.
const ALLOWED_FRAMES: usize = 5;
/// How far a victim's gripped point may be from the hand that holds it.
const MAX_GRIP_GAP: f32 = 24.0;

/// A sentence for each place where `fighter` is not drawn as it plays. Throws are tried on each of
/// `opponents`.
pub fn check_look(
    assets: &ArtAssets,
    fighter: &FighterData,
    table: &MoveTable,
    opponents: &[&FighterData],
) -> Vec<String> {
    let figure = assets.figure(&fighter.id);
    let mut warnings = unknown_names(&figure, fighter, table);
    for (id, action) in fighter.each_move() {
        let shown = ShownMove::new(action, table, id);
        // A burst is shared by fighters of every size, and may start on the floor or in the air.
        if shown.mechanic() == Some(Mechanic::Burst) || table.is_only_fired(id) {
            continue;
        }
        let mut found = frame_faults(&figure, fighter, shown);
        for opponent in opponents {
            found.extend(loose_grip(
                &figure,
                fighter,
                action,
                &assets.figure(&opponent.id),
                opponent,
            ));
        }
        warnings.extend(found.into_iter().map(|fault| format!("{}: {fault}", action.id)));
    }
    warnings
}

fn unknown_names(figure: &Figure, fighter: &FighterData, table: &MoveTable) -> Vec<String> {
    let is_move = |name: &str| {
        fighter.each_move().any(|(id, action)| ShownMove::new(action, table, id).is_called(name))
    };
    let is_gauge = |name: &str| table.gauges().iter().any(|gauge| gauge.id == name);
    let moves = figure.move_names().filter(|name| !is_move(name));
    let gauges = figure.aura_gauges.iter().filter(|name| !is_gauge(name));
    let mut warnings: Vec<String> = moves
        .map(|name| format!("the look draws `{name}`, which is not a move"))
        .chain(gauges.map(|name| format!("`aura_gauges` has `{name}`, which is not a gauge")))
        .collect();
    warnings.sort();
    warnings
}

fn frame_faults(figure: &Figure, fighter: &FighterData, shown: ShownMove) -> Vec<String> {
    let action = shown.action;
    let leaps = action.motion.iter().any(|motion| motion.value.y > 0);
    let (mut stretched, mut outside, mut under) = (Vec::new(), Vec::new(), Vec::new());
    for frame in 1..=action.total() {
        let pose = figure.sample_move(shown, frame.into()).pose;
        if pose.stretch() > NATURAL_STRETCH {
            stretched.push(frame);
        }
        let is_invulnerable = action
            .immunity
            .iter()
            .any(|timed| timed.window.contains(frame) && timed.value.covers(Immunity::STRIKE));
        // When a leap lands, and so which boxes it has, is not known outside a match.
        let may_have_landed = leaps && frame >= action.startup + action.active;
        if is_invulnerable || may_have_landed || pose.sink > 0.0 {
            continue;
        }

        let hurt: Vec<_> = boxes(fighter, shown, frame).hurt.iter().copied().map(rect).collect();
        let skeleton = Skeleton::new(&figure.proportions, &pose);
        let place = |joint: Vec2| skeleton.body.transform_point2(joint);
        let is_held =
            |joint| hurt.iter().any(|area| area.inset(-HURT_BOX_ALLOWANCE).contains(joint));
        if !is_held(skeleton.face()) || !is_held(place(pose.hip)) {
            outside.push(frame);
        }
        let limbs = skeleton.arms.iter().chain(&skeleton.legs).map(|limb| place(limb.end).y);
        let body_top = limbs.fold(skeleton.face().y.max(place(pose.hip).y), f32::max);
        if hurt
            .first()
            .is_some_and(|body| body.max().y > body_top + MAX_HEADROOM * figure.proportions.size)
        {
            under.push(frame);
        }
    }

    let faults = [
        (stretched, 0, "a limb stretches to reach the hitbox"),
        (outside, ALLOWED_FRAMES, "the head or the hips are outside the hurt boxes"),
        (under, ALLOWED_FRAMES, "the hurt box is far over the body"),
    ];
    let describe = |(frames, allowed, fault): (Vec<u16>, usize, &str)| {
        let (first, last) = (frames.first()?, frames.last()?);
        (frames.len() > allowed)
            .then(|| format!("{fault}, on {} of frames {first} to {last}", frames.len()))
    };
    faults.into_iter().filter_map(describe).collect()
}

fn loose_grip(
    figure: &Figure,
    fighter: &FighterData,
    action: &Move,
    victim: &Figure,
    opponent: &FighterData,
) -> Option<String> {
    /// An air throw is tried at this height.
    const AIR_HEIGHT: f32 = 120.0;
    let throw = action.throw.as_ref()?;
    let touching = float(fighter.body.half_width() + opponent.body.half_width());
    let height = if action.stance == Stance::Air { AIR_HEIGHT } else { 0.0 };
    // A victim who is carried goes with the hands, so where the simulation has it does not matter.
    let hold = Hold { thrower: figure, victim, action, victim_at: vec2(touching, 0.0), height };
    let gaps = (1..=throw.release).filter_map(|frame| {
        let time = throw_time(throw, 0, frame.into());
        Some((hold.gap(time)?, time))
    });
    let (gap, time) = gaps.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (gap > MAX_GRIP_GAP).then(|| {
        format!("the floor keeps {} {gap:.0} units from the grip, at {time:.2}", opponent.id)
    })
}
