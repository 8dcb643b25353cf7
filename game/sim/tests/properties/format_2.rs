//! Random fighters that draw on every key of format 2.

use super::{TestRng, fill};

const FIGHTER_KEYS: &str = "
chain = 'LMH'
gauges.ammo = { name = 'Ammo', max = <3 60000>, start = <0 3>, resets = 'match' }
gauges.timer = { max = 600, start = <0 600>, per_frame = <-1000 1000> }
gauges.air = { start = 1, resets = 'landing' }
";

/// How each added move starts. The first three are always there, since other keys name them.
const STARTS: [&str; 20] = [
    "input = '214L'",
    "input = '214M'",
    "input = '22L/M/H'",
    "input = '236LM/LH/MH'\nshortcut = '5SH'\nclass = 'special'\ncost = <1 1000>",
    "input = '360H'",
    "input = '720L'",
    "input = '421S'",
    "input = '632146M'",
    "input = '66L'",
    "input = 'j.66'\nspend = { air = 1 }",
    "input = 'j.8'\nspend = { air = 1 }",
    "input = 'j.LM'\nthrow = { range = <1 400>, release = <11 240>, height = <1 1000> }",
    "input = 'LH'\nthrow = { range = <1 400>, combos = true, catches = ['ground', 'air'] }",
    "input = '5M'\nwhen = { closer_than = <101 1000>, further_than = <0 100>, health_at_most = <1 100> }",
    "input = 'j.H'\nwhen = { higher_than = <0 200>, wall_within = <0 1000>, moving = 'forward' }",
    "input = '5L'\nspend = { ammo = 1 }\nwhen = { at_least = { timer = <0 9> }, at_most = { timer = <9 600> } }",
    "input = '5S'\nwhen = { projectile = ['n0', 'n1'] }",
    "input = 'H'\nafter = ['m0', 'm1', 'n2']\nafter_on = ['hit', 'miss']\nafter_during = 'all'",
    "input = '2S'\nwhile = ['move', 'dash', 'blockstun', 'hitstun', 'knockdown']",
    "input = '3'\nwhile = ['knockdown']",
];

/// A move has each of these one time in five. Where there is a choice, it has one of them.
const PARTS: [&[&str]; 19] = [
    &["bounce = 'wall'", "bounce = 'ground'\nlaunch = [<-40 40>, <-40 40>]"],
    &["knockdown = 'hard'", "knockdown = 'soft'"],
    &["crumple = true"],
    &["force_stand = true", "pushback = <-400 0>"],
    &["juggle = <0 10>"],
    &["on_air = { launch = [<-40 40>, <-40 40>], bounce = 'ground', juggle = <0 10> }"],
    &["on_counter = { hitstun = <1 240>, damage = <0 100000>, crumple = true }"],
    &["on_punish = { bounce = 'wall', hitstop = <0 60>, pushback = <0 400> }"],
    &["hurtbox = [{ during = <during>, box = [<-1000 0>, <1 1000>, <-1000 0>, <1 1000>] }]"],
    &[
        "cancel = ['jump', 'dash', 'special']\ncancel_on = ['hit', 'miss']\ncancel_during = <during>",
    ],
    &["miss_recovery = <0 240>\nchains = false"],
    &["free_in_air = true", "airborne = true", "committed = true", "mechanic = 'power_up'"],
    &["motion = [{ during = <during>, speed = [<-40 40>, <-40 40>] }]"],
    &["hitbox = [<-1000 0>, <1 1000>, <-1000 0>, <1 1000>]", "passes = <during>"],
    &["freeze = <0 120>"],
    &[
        "parry = { during = 'all', reflects = true }",
        "parry = { during = 'active', then = 'n1', against = ['strike'], guards = ['mid', 'low'] }",
    ],
    &[
        "branch = [{ on = 'hit', to = 'm0' }, { on = 'block', to = 'n2' }, { on = 'miss', to = 'm6' }]",
        "branch = [{ on = 'hold', during = 'active', to = 'n0' }, { on = 'landing', to = 'm1' }]",
        "branch = [{ on = 'release', during = 'active', to = 'm4' }, { on = 'contact', to = 'm2' }]",
    ],
    &[
        "effects = [{ gain = { ammo = <-60000 60000>, timer = <0 600> }, meter = <-100000 100000>, on = ['hit', 'block'] }]",
        "effects = [{ teleport = [<-1000 1000>, <-1000 1000>], turn = true }]",
        "effects = [{ teleport = [<-100 100>, <0 100>], origin = 'opponent', at = 'all' }]",
        "effects = [{ teleport = [0, 0], origin = 'move_start' }]",
        "effects = [{ fire = 'n0' }, { fire = 'n1', at = 'all' }, { detonate = ['n0', 'n1'] }]",
    ],
    &["like = 'm1'"],
];

/// The first two added moves have these.
const PROJECTILES: [&str; 2] = [
    "projectile = { from = [<-100 200>, <0 200>], speed = [<-40 40>, <-9 9>], life = <1 600>, hits = <1 20>, \
        limit = <1 4>, acceleration = <-5 5>, delay = <0 600>, then = 'n1' }",
    "projectile = { from = [<-1000 1000>, <-1000 1000>], speed = [<-40 40>, <-40 40>], size = [<2 400>, <2 400>], \
        limit = <1 4>, group = 'trap', origin = 'opponent', harmless = HARMLESS, stun_includes_hitstop = true }",
];

pub(crate) fn random_fighter(rng: &mut TestRng) -> String {
    let mut text = fill(rng, FIGHTER_KEYS);
    text += rng.pick(&["", "without = ['parry', 'late_rise']\n"]);
    text += &super::random_fighter(rng);
    for (number, start) in STARTS.into_iter().enumerate() {
        if number > 2 && rng.below(4) == 0 {
            continue;
        }
        let mut keys = vec![start, "startup = <2 60>\nactive = <3 40>\nrecovery = <0 60>"];
        keys.extend(PROJECTILES.get(number));
        for choices in PARTS {
            if rng.below(5) == 0 {
                keys.push(rng.pick(choices));
            }
        }
        let keys = keys.join("\n").replace("HARMLESS", rng.pick(&["true", "false"]));
        text += &format!("[moves.n{number}]\n{}\n", fill(rng, &keys));
    }
    text
}
