//! The shape of `rules.toml`. The doc comments here are the help that editors show.

use hindsight_sim::data::{
    ComboRules, InputRules, MeterRules, Options, RoundRules, Rules, StageRules, StunRules,
    SystemRules, ThrowRules,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::number::{Int, Length, Num, Pair, Speed, vec2};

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
    /// What a parry does.
    #[serde(default)]
    parry: ParryFile,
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
    /// How fast bodies that find themselves overlapping slide apart. With 0, it is at once.
    slide_out: Option<Num<0, 40>>,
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
    /// How far apart the buttons of a throw, or of any other chord, may be.
    throw_gap: Int<0, 10>,
    /// Presses wait for the end of a super freeze only in this many of its last frames.
    freeze_buffer: Option<Int<0, 120>>,
    /// Whether the shortcut of a charge move still needs the charge.
    shortcut_charge: Option<bool>,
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
    /// For how many frames on the floor a fighter may choose how to get up.
    wake_up_choice: Option<Int<0, 120>>,
    /// The speed, onward and up, of a fighter who bounces off the floor.
    ground_bounce: Option<Pair<Speed>>,
    /// The speed, back and up, of a fighter who bounces off a wall.
    wall_bounce: Option<Pair<Speed>>,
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
    /// The meter of one stock, for showing it. With 0, the meter is one bar.
    stock: Option<Int<0, 100_000>>,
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

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ParryFile {
    /// Frames for which both pause.
    hitstop: Option<Int<0, 60>>,
    /// More frames for which the fighter whose strike was parried does.
    stun: Option<Int<0, 60>>,
}

impl RulesFile {
    /// The keys that format 1 did not have. One that is left out plays as format 1 did.
    pub(super) fn system(&self, is_format_1: bool) -> SystemRules {
        let RulesFile { stage, input, stun, meter, parry, .. } = self;
        let mut system = SystemRules::default();
        system.is_format_1 = is_format_1;
        system.stock = meter.stock.map_or(system.stock, |stock| stock.0);
        system.freeze_buffer = input.freeze_buffer.map_or(system.freeze_buffer, Int::u16);
        system.shortcut_charge = input.shortcut_charge.unwrap_or(system.shortcut_charge);
        system.slide_out = stage.slide_out.map_or(system.slide_out, Num::fx);
        system.wake_up_choice = stun.wake_up_choice.map_or(system.wake_up_choice, Int::u16);
        system.ground_bounce = stun.ground_bounce.map_or(system.ground_bounce, vec2);
        system.wall_bounce = stun.wall_bounce.map_or(system.wall_bounce, vec2);
        system.parry_hitstop = parry.hitstop.map_or(system.parry_hitstop, Int::u8);
        system.parry_stun = parry.stun.map_or(system.parry_stun, Int::u8);
        system
    }

    pub(super) fn rules(self) -> Rules {
        let RulesFile { options, stage, input, damage, stun, throw, meter, round, .. } = self;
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
