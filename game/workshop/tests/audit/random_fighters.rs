//! Seeded fighters with numbers that a designer might try, and most of the format's mechanics.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn new(seed: u64) -> Dice {
        Dice(Pcg32::seed_from_u64(seed))
    }

    /// Both ends are included.
    pub(crate) fn between(&mut self, min: usize, max: usize) -> usize {
        min + self.0.next_u32() as usize % (max - min + 1)
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.between(1, count) == 1
    }

    pub(crate) fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.between(0, options.len() - 1)]
    }
}

/// A strike's keys, with an advantage on hit from -6 to `best`.
fn strike(dice: &mut Dice, best: usize) -> String {
    let (startup, active, recovery) =
        (dice.between(4, 14), dice.between(1, 5), dice.between(8, 22));
    let hitstun = active + recovery + dice.between(0, best + 6) - 6;
    let blockstun = hitstun.saturating_sub(dice.between(0, 6)).max(2);
    let (pushback, front, bottom) =
        (dice.between(4, 40), dice.between(70, 150), dice.between(0, 100));
    let mut keys = format!(
        "startup = {startup}, active = {active}, recovery = {recovery}, hitstun = {hitstun}, \
        blockstun = {blockstun}, pushback = {pushback}, damage = {}, juggle = {}, \
        hitbox = [10, {front}, {bottom}, {}]",
        dice.between(2, 9) * 100,
        dice.between(0, 3),
        bottom + 50,
    );
    if dice.one_in(6) {
        keys += &format!(", launch = [{}, {}]", dice.between(0, 4), dice.between(9, 15));
    }
    keys
}

pub(crate) fn moves_file(seed: u64) -> String {
    let dice = &mut Dice::new(seed);
    let mut lines = vec![format!("walk.forward = {}", dice.between(2, 5))];
    lines.push(format!("dash.forward = {{ frames = {}, distance = 100 }}", dice.between(12, 20)));
    if dice.one_in(3) {
        lines.push("chain = 'LMH'".to_owned());
    }
    let mut add = |id: &str, input: &str, keys: String| {
        lines.push(format!("moves.{id} = {{ input = '{input}', {keys} }}"));
    };
    let cancels = ["", "", "'special'", "'special', 'super'", "'jump'", "'dash', 'special'"];
    for (id, input) in [("light", "5L"), ("medium", "5M"), ("heavy", "5H"), ("low", "2M")] {
        add(id, input, format!("{}, cancel = [{}]", strike(dice, 9), dice.pick(&cancels)));
    }
    let air = format!(
        "startup = {}, active = 5, recovery = 8, hitstun = {}",
        dice.between(5, 12),
        dice.between(10, 24)
    );
    add("air", "j.M", format!("{air}, juggle = 2, hitbox = [0, 90, {}, 110]", dice.between(0, 70)));

    let speed = dice.between(0, 5);
    let input = *dice.pick(&["236M", "623M", "[4]6M"]);
    add(
        "rush",
        input,
        format!("{}, motion = [{{ during = 'startup', speed = [{speed}, 0] }}]", strike(dice, 5)),
    );
    if dice.one_in(3) {
        add("rekka", "6H", format!("{}, after = ['rush']", strike(dice, 7)));
    }
    if dice.one_in(2) {
        let (startup, recovery, speed) =
            (dice.between(9, 16), dice.between(20, 34), dice.between(4, 10));
        let shot = format!("projectile = {{ from = [50, 100], speed = [{speed}, 0] }}");
        add(
            "shot",
            "236L",
            format!(
                "startup = {startup}, recovery = {recovery}, hitstun = {}, {shot}",
                dice.between(12, 22)
            ),
        );
    }
    if dice.one_in(3) {
        add("feint", "214L", format!("startup = 1, recovery = {}, hits = []", dice.between(6, 24)));
    }
    if dice.one_in(4) {
        let motion = "motion = [{ during = 'all', speed = [8, 0] }]";
        add(
            "air_dash",
            "j.66",
            format!(
                "startup = 2, recovery = 9, hits = [], {motion}, free_in_air = true, spend.air = 1"
            ),
        );
        lines.push("gauges.air = { start = 1, resets = 'landing' }".to_owned());
    }
    let refund = dice.pick(&[1, 1, 400, 1000]);
    let keys = format!(
        "{}, cost = 1000, effects = [{{ meter = {refund}, on = ['hit'] }}]",
        strike(dice, 10)
    );
    lines.push(format!("moves.finisher = {{ input = '236236H', {keys} }}"));
    lines.join("\n")
}
