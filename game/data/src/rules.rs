//! `rules.toml`. The doc comments here are the help that editors show.

use hindsight_sim::Fx;
use hindsight_sim::data::{
    ComboRules, InputRules, MeterRules, Options, RoundRules, Rules, StageRules, StunRules,
    ThrowRules,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::number::{Int, Length, Num, Pair, Speed, vec2};
use crate::{Problems, Source, parse};

/// The newest format of the file that can be read.
const FORMAT: u32 = 1;
const MIN_GRAVITY: Fx = Fx::lit("0.1");

/// The numbers that apply to every fighter.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RulesFile {
    /// A match in which the players change nothing.
    #[serde(rename = "match")]
    options: OptionsFile,
    /// Walls and distances.
    stage: StageFile,
    /// How inputs are read, in frames.
    input: InputFile,
    /// Damage, in percent.
    damage: DamageFile,
    /// Reactions to being hit.
    stun: StunFile,
    /// Throws and their breaks.
    throw: ThrowFile,
    /// The super meter.
    meter: MeterFile,
    /// The timing of a round's start and end, in frames.
    round: RoundFile,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OptionsFile {
    /// Rounds needed to win.
    rounds: Int<1, { Options::MAX_ROUNDS as i32 }>,
    /// The length of a round, in seconds.
    round_seconds: Int<1, { Options::MAX_ROUND_SECONDS as i32 }>,
    /// Whether a direction + S gives a special without its motion.
    shortcuts: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StageFile {
    /// From mid-stage to each wall.
    wall: Num<400, 2000>,
    /// How near a fighter's origin comes to a wall.
    wall_gap: Num<0, 100>,
    /// A fighter this near to the end of the stage cannot be crossed.
    corner: Num<0, 100>,
    /// Between the origins when a round starts.
    start_distance: Num<200, 400>,
    /// The furthest that the origins can be apart.
    max_distance: Num<400, 600>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct InputFile {
    /// For how many frames a press is buffered, until the fighter can act on it.
    buffer: Int<0, 30>,
    /// How long a step of a motion may take.
    motion_step: Int<1, 60>,
    /// How long a step of a dash may take.
    dash_step: Int<1, 60>,
    /// How long a direction is held to charge.
    charge: Int<1, 240>,
    /// How long a charge lasts once let go.
    charge_kept: Int<1, 60>,
    /// How far apart L and M may be and still throw.
    throw_gap: Int<0, 10>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct DamageFile {
    /// For the first, second, … move of a combo. The last applies to the rest.
    scaling: Vec<Int<1, 100>>,
    /// For a counter hit.
    counter: Int<100, 300>,
    /// For a move done by its shortcut.
    shortcut: Int<0, 100>,
    /// For a blocked special or super.
    chip: Int<0, 100>,
    /// For a hit taken on armour.
    armor: Int<0, 100>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StunFile {
    /// Extra frames of stun from a counter hit.
    counter: Int<0, 30>,
    /// The fraction of the remaining pushback that is covered on each frame.
    slide: Num<0, 1>,
    /// The gravity on a fighter who was hit into the air; at least 0.1.
    gravity: Num<0, 5>,
    /// The speed, away and up, of an airborne fighter after a hit that does not launch.
    air_hit: Pair<Speed>,
    /// The least speed, away and up, of a fighter who is knocked out.
    ko_launch: Pair<Speed>,
    /// Frames on the floor after a knockdown.
    knockdown: Int<1, 120>,
    /// Frames to get up.
    wake_up: Int<1, 120>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ThrowFile {
    /// For how many frames after the catch a throw can be broken.
    break_window: Int<0, 30>,
    /// Frames for which both stagger after a break.
    break_stun: Int<1, 120>,
    /// How far a break pushes each.
    break_push: Length,
    /// Frames for which throws miss after stun or wake-up.
    immunity: Int<0, 30>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MeterFile {
    /// A full meter.
    max: Int<1, 100_000>,
    /// The percentage of a hit's damage that the attacker gains.
    on_hit: Int<0, 100>,
    /// The same when it is blocked.
    on_block: Int<0, 100>,
    /// The percentage of the damage taken that the victim gains.
    on_hurt: Int<0, 100>,
    /// Gained by starting a special.
    on_special: Int<0, 100_000>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RoundFile {
    /// From the round's announcement to play.
    intro: Int<1, 600>,
    /// How long everything pauses on a K.O.
    ko_freeze: Int<0, 120>,
    /// How long the slow motion after it lasts.
    ko_slow: Int<0, 300>,
    /// In slow motion the fighters move once in this many frames.
    ko_slowdown: Int<1, 8>,
    /// The least time from the end of play to the result.
    settle: Int<1, 600>,
    /// How long the result is shown.
    result: Int<1, 600>,
}

pub(crate) fn load(source: &Source, problems: &mut Problems) -> Option<Rules> {
    let rules = parse::<RulesFile>(source, FORMAT, problems)?.build();
    let stun = &rules.stun;
    let mut report = |table: &str, key: &str, message: &str| {
        problems.push(source.problem(&[table, key], format!("`{key}` {message}")));
    };
    if rules.combo.scaling.is_empty() {
        report("damage", "scaling", "needs at least one number");
    }
    // Only landing ends a launch, so a launched fighter must leave the floor and come down again.
    if stun.gravity < MIN_GRAVITY {
        report("stun", "gravity", "must be at least 0.1");
    }
    for (key, speed) in [("air_hit", stun.air_hit), ("ko_launch", stun.ko_launch)] {
        if speed.y < 1 {
            report("stun", key, "needs an upward speed of at least 1");
        }
    }
    Some(rules)
}

impl RulesFile {
    fn build(self) -> Rules {
        let RulesFile { options, stage, input, damage, stun, throw, meter, round } = self;
        Rules {
            options: Options {
                rounds: options.rounds.u8(),
                round_seconds: options.round_seconds.u16(),
                shortcuts: options.shortcuts,
                practice: false,
            },
            stage: StageRules {
                wall: stage.wall.fx(),
                wall_gap: stage.wall_gap.fx(),
                corner: stage.corner.fx(),
                start_distance: stage.start_distance.fx(),
                max_distance: stage.max_distance.fx(),
            },
            input: InputRules {
                buffer: input.buffer.u8(),
                motion_step: input.motion_step.u8(),
                dash_step: input.dash_step.u8(),
                charge: input.charge.u8(),
                charge_kept: input.charge_kept.u8(),
                throw_gap: input.throw_gap.u8(),
            },
            combo: ComboRules {
                scaling: damage.scaling.into_iter().map(Int::u16).collect(),
                counter: damage.counter.u16(),
                shortcut: damage.shortcut.u16(),
                chip: damage.chip.u16(),
                armor: damage.armor.u16(),
            },
            stun: StunRules {
                counter: stun.counter.u16(),
                slide: stun.slide.fx(),
                gravity: stun.gravity.fx(),
                air_hit: vec2(stun.air_hit),
                ko_launch: vec2(stun.ko_launch),
                knockdown: stun.knockdown.u16(),
                wake_up: stun.wake_up.u16(),
            },
            throw: ThrowRules {
                break_window: throw.break_window.u16(),
                break_stun: throw.break_stun.u16(),
                break_push: throw.break_push.fx(),
                immunity: throw.immunity.u8(),
            },
            meter: MeterRules {
                max: meter.max.0,
                on_hit: meter.on_hit.u16(),
                on_block: meter.on_block.u16(),
                on_hurt: meter.on_hurt.u16(),
                on_special: meter.on_special.0,
            },
            round: RoundRules {
                intro: round.intro.u16(),
                ko_freeze: round.ko_freeze.u16(),
                ko_slow: round.ko_slow.u16(),
                ko_slowdown: round.ko_slowdown.u16(),
                settle: round.settle.u16(),
                result: round.result.u16(),
            },
        }
    }
}
