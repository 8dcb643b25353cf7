//! Chooses a plan by playing each against a few guesses at what the opponent is up to.

use hindsight_sim::data::{GameData, Trigger};
use hindsight_sim::{Action, Connection, EventKind, Fx, Input, RoundPhase, Side, State, step};

use super::dice::Dice;
use super::habits::Habits;
use super::level::Temper;
use super::plan::{self, BACK, FORWARD, Plan};

/// It starts on a motion this many frames before it can act, which is time for the longest.
const LEAD: usize = 6;
/// A plan is followed for at least this many frames, and at most that many.
const HORIZON: (usize, usize) = (18, 70);
/// What a frame of advantage is worth, in points of health, and how many frames count.
const FRAME_WORTH: i32 = 3;
const MOST_FRAMES: i32 = 16;
/// What it is worth to make the opponent block, or to have a projectile on its way.
const PRESSURE_WORTH: i32 = 70;

/// What the opponent may have been doing since they were last seen, and may go on to do.
enum Guess {
    /// Holding the same direction.
    Steady(Input),
    /// Blocking correctly.
    Guarding,
    /// These inputs, counted from when they were seen, and then blocking.
    Attacking(Plan),
}

/// The present, if a guess is right.
struct World {
    guess: Guess,
    /// In parts of a thousand.
    likelihood: i32,
    now: State,
}

pub(super) struct Foresight<'a> {
    pub(super) data: &'a GameData,
    pub(super) side: Side,
    pub(super) seen: &'a State,
    /// Its own inputs since `seen`.
    pub(super) pressed: &'a [Input],
    pub(super) temper: &'a Temper,
    pub(super) opponent_caution: u32,
    pub(super) habits: &'a mut Habits,
    pub(super) dice: &'a mut Dice,
}

impl Foresight<'_> {
    /// What to press next, in screen directions. Never empty.
    pub(super) fn decide(&mut self) -> Vec<Input> {
        let opponent = self.seen.fighter(self.side.other());
        let held = opponent.held().directions().facing(opponent.toward);
        let caution = self.opponent_caution as i32;
        let steady = self.imagine(Guess::Steady(held), 300);
        let me = steady.now.fighter(self.side);
        let forward = if me.action == Action::Jump { me.facing } else { me.toward };
        let mut plans = self.plans(&steady.now);

        if plans.len() > 1 {
            let mut worlds = vec![steady];
            // While the opponent is seen to be held fast, there is nothing to guess.
            let held_for = plan::frames_until_free(self.data, opponent).unwrap_or(0);
            worlds.push(self.imagine(Guess::Guarding, 150 + caution * 3 / 10));
            if held_for < self.pressed.len() + HORIZON.0 {
                let attack = self.opponents_attack();
                worlds.push(self.imagine(attack, 400 - caution * 2 / 10));
            }
            let total: i32 = worlds.iter().map(|world| world.likelihood).sum();
            let whims: Vec<_> =
                plans.iter().map(|_| self.dice.below(self.temper.whim) as i32).collect();
            // In a combo, the best move is the best however often it has been used.
            let is_guessing =
                !matches!(worlds[0].now.fighter(self.side.other()).action, Action::Hitstun(_));
            let own = &self.data.fighters[self.side];
            let worth = |index: &usize| {
                let plan = &plans[*index];
                let opener = plan.starts.filter(|_| is_guessing);
                let staleness = opener.map_or(0, |id| self.habits.staleness(own, id));
                let outcomes =
                    worlds.iter().map(|world| self.play_out(world, plan) * world.likelihood);
                outcomes.sum::<i32>() / total + plan.appeal + whims[*index] - staleness
            };
            let best = (0..plans.len()).max_by_key(worth).unwrap_or(0);
            plans.swap(0, best);
            if is_guessing && let Some(opener) = plans[0].starts {
                self.habits.note(opener);
            }
        }
        plans[0].inputs.iter().map(|input| input.facing(forward)).collect()
    }

    /// What is worth thinking about in the state that it believes in.
    fn plans(&mut self, now: &State) -> Vec<Plan> {
        let (data, temper) = (self.data, self.temper);
        let (me, own) = (now.fighter(self.side), &*data.fighters[self.side]);
        let opponent = now.fighter(self.side.other());
        let is_guarding = self.dice.chance(temper.guard);
        let idle = if is_guarding { plan::guard(data, now, self.side) } else { Input::NEUTRAL };
        let cancelling = plan::can_cancel(me, own);
        let busy_for = plan::frames_until_free(data, me).filter(|_| !now.is_frozen());
        let wait = match busy_for {
            // Putting off a cancel to the end of hitstop lets it see more before it commits.
            _ if cancelling && usize::from(me.hitstop) <= LEAD => usize::from(me.hitstop),
            Some(frames) if frames <= LEAD && !cancelling => frames,
            _ => return vec![Plan::hold(idle, temper.patience.0 / 2)],
        };

        let pause = self.dice.between(temper.patience.0, temper.patience.1);
        let is_open =
            matches!(opponent.action, Action::Hitstun(_) | Action::Move(_) | Action::Fall)
                || opponent.is_airborne();
        let is_alert = is_open && self.dice.chance(temper.alertness);
        let mut plans =
            vec![Plan::hold(idle, if is_alert || cancelling { wait + 3 } else { pause })];
        let mut attacks = plan::attacks(data, now, self.side);
        self.dice.keep(&mut attacks, if is_alert { temper.ideas * 2 } else { temper.ideas });
        let attack = |binding| Plan::attack(own, binding, (wait, idle), temper.step_frames);
        plans.extend(attacks.into_iter().map(attack));

        if !cancelling && !me.is_airborne() {
            // The further away, the more it wants to come in.
            let urge = (plan::distance(now) / 6).min(Fx::lit("55")).to_num::<i32>();
            plans.push(Plan::hold(FORWARD, pause + wait).liked(urge + 10));
            let buttons = [Trigger::Medium, Trigger::Heavy];
            let (frames, button) = (self.dice.between(26, 34), buttons[self.dice.below(2)]);
            match self.dice.below(8) {
                0 | 1 => plans.push(Plan::hold(BACK, pause + wait)),
                2 if wait == 0 => plans.push(Plan::dash(FORWARD).liked(urge)),
                3 if wait == 0 => plans.push(Plan::dash(BACK).liked(-20)),
                // No guess has the opponent react to a jump, so the risk is charged here.
                4 if wait == 0 => plans.push(Plan::jump(FORWARD, frames, button).liked(-170)),
                5 | 6 if wait == 0 => {
                    let gap =
                        plan::distance(now) - data.fighters[self.side.other()].body.half_width();
                    let throws = own
                        .bindings
                        .iter()
                        .filter(|binding| binding.command.trigger == Trigger::Throw);
                    plans.extend(
                        throws.filter_map(|throw| Plan::walk_up_and_throw(own, gap, throw)),
                    );
                }
                _ => {}
            }
        }
        plans
    }

    /// One of the opponent's attacks that could reach, begun at a time that it could not have seen.
    fn opponents_attack(&mut self) -> Guess {
        let side = self.side.other();
        let attacks = plan::attacks(self.data, self.seen, side);
        let Some(binding) = attacks.get(self.dice.below(attacks.len())) else {
            return Guess::Steady(FORWARD);
        };
        let free_in = plan::frames_until_free(self.data, self.seen.fighter(side)).unwrap_or(0);
        let wait = self.dice.between(self.pressed.len() / 2, self.pressed.len() + 6).max(free_in);
        Guess::Attacking(Plan::attack(&self.data.fighters[side], binding, (wait, BACK), 1))
    }

    fn imagine(&self, guess: Guess, likelihood: i32) -> World {
        let mut now = self.seen.clone();
        for (since_seen, &own) in self.pressed.iter().enumerate() {
            let theirs = self.opponents_input(&guess, &now, since_seen);
            step(self.data, &mut now, self.side.pair(own, theirs));
        }
        World { guess, likelihood, now }
    }

    fn opponents_input(&self, guess: &Guess, state: &State, since_seen: usize) -> Input {
        let side = self.side.other();
        let planned = match guess {
            Guess::Steady(held) => Some(*held),
            Guess::Guarding => None,
            Guess::Attacking(plan) => plan.inputs.get(since_seen).copied(),
        };
        let input = planned.unwrap_or_else(|| plan::guard(self.data, state, side));
        input.facing(state.fighter(side).toward)
    }

    /// Follows `plan`, and then blocks, until the exchange is over. Returns what it gained.
    fn play_out(&self, world: &World, plan: &Plan) -> i32 {
        let (data, side) = (self.data, self.side);
        let mut state = world.now.clone();
        let (mut gain, mut follow_up) = (0, plan.follow_up);
        for frame in 0..HORIZON.1 {
            let own = plan.inputs.get(frame).copied();
            let own = own.unwrap_or_else(|| plan::guard(data, &state, side));
            let theirs = self.opponents_input(&world.guess, &state, self.pressed.len() + frame);
            let inputs = side.pair(own.facing(state.fighter(side).toward), theirs);
            for event in step(data, &mut state, inputs) {
                let is_mine = event.by == Some(side);
                let worth = match event.kind {
                    EventKind::Hit { damage, .. } if is_mine => {
                        damage + std::mem::take(&mut follow_up)
                    }
                    // Their hit, too, is the start of a combo.
                    EventKind::Hit { damage, .. } => damage * 3 / 2,
                    EventKind::Block { damage } if event.hit == 0 => damage + PRESSURE_WORTH / 2,
                    EventKind::Projectile => PRESSURE_WORTH,
                    EventKind::Ko => 5000,
                    kind => kind.damage().unwrap_or(0),
                };
                gain += if is_mine { worth } else { -worth };
            }
            if let Some(worth) = self.verdict(&state, frame + 1 >= plan.inputs.len().max(HORIZON.0))
            {
                return (gain + worth).clamp(-100_000, 100_000);
            }
        }
        (gain + self.advantage(&state)).clamp(-100_000, 100_000)
    }

    /// What the position is worth, if there is no need to look further.
    fn verdict(&self, state: &State, plan_is_done: bool) -> Option<i32> {
        for (side, sign) in [(self.side, 1), (self.side.other(), -1)] {
            if let Action::Throwing(id) = state.fighter(side).action
                && state.fighter(side.other()).action == Action::Thrown
            {
                return Some(sign * self.data.fighters[side][id].attacks().last()?.damage);
            }
        }
        let is_threat = |side: Side| {
            let fighter = state.fighter(side);
            fighter.current_move(&self.data.fighters[side]).is_some_and(|current| {
                fighter.frame < current.startup + current.active
                    && (fighter.connection() == Connection::None || current.hits.len() > 1)
            })
        };
        let is_calm = !Side::BOTH.into_iter().any(is_threat)
            && state.fighter(self.side.other()).action != Action::Jump
            && state
                .projectile(self.side)
                .is_none_or(|_| !state.fighter(self.side.other()).action.is_stunned())
            && !state.is_frozen();
        let is_over = state.round().phase != RoundPhase::Fight;
        (is_over || plan_is_done && is_calm).then(|| self.advantage(state))
    }

    /// What it is worth to be the first who can act; and whoever is far behind, close up, is punished.
    fn advantage(&self, state: &State) -> i32 {
        let [mine, theirs] = [self.side, self.side.other()].map(|side| state.fighter(side));
        let busy = |fighter| plan::frames_until_free(self.data, fighter).unwrap_or(40) as i32;
        let lead = busy(theirs) - busy(mine);
        let behind = if lead > 0 { theirs } else { mine };
        let is_exposed =
            matches!(behind.action, Action::Move(_) | Action::Fall | Action::Hitstun(_));
        let punish = match (plan::distance(state).to_num::<i32>(), lead.abs()) {
            _ if !is_exposed => 0,
            (..=130, 20..) => 1100,
            (..=130, 6..) => 450,
            (..=200, 22..) => 300,
            _ => 0,
        };
        lead.clamp(-MOST_FRAMES, MOST_FRAMES) * FRAME_WORTH + lead.signum() * punish
    }
}
