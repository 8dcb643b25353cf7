//! Counts a match's figures, one frame at a time.

use hindsight_sim::data::MatchData;
use hindsight_sim::{
    Action, CounterState, Event, EventDetail, EventKind, Outcome, RoundPhase, Side, State,
};

use super::{Figures, HealthPoint, Opening, OpeningKind, RoundFigures, SideFigures};

pub(super) struct Counter<'a> {
    data: &'a MatchData,
    rounds: Vec<RoundFigures>,
    sides: [SideFigures; 2],
    /// The jump that each side is in. A move that rises by itself, such as an uppercut, is no jump.
    jumps: [Option<Jump>; 2],
    /// Each side's meter when it was last not stunned. What the last combo gave it came too late.
    usable_meter: [i32; 2],
}

#[derive(Clone, Copy)]
struct Jump {
    /// Whether the opponent's `jumps_faced` has it yet.
    is_counted: bool,
}

impl<'a> Counter<'a> {
    pub(super) fn new(data: &'a MatchData, start: &State) -> Counter<'a> {
        let sides = Side::BOTH.map(|side| SideFigures {
            full_health: data.fighters[side].health,
            ..SideFigures::default()
        });
        let usable_meter = Side::BOTH.map(|side| start.fighter(side).meter);
        let mut counter =
            Counter { data, rounds: Vec::new(), sides, jumps: [None; 2], usable_meter };
        if is_fighting(start) {
            counter.begin_round(start);
        }
        counter
    }

    /// Counts the frame that led from `before` to `after`.
    pub(super) fn count(&mut self, before: &State, after: &State, events: &[Event]) {
        if !is_fighting(before) {
            if !is_fighting(after) {
                return;
            }
            self.begin_round(after);
        }
        for side in Side::BOTH {
            self.count_damage(side, before, after, events);
            self.count_meter(side, before, after);
        }
        for event in events {
            self.count_event(event);
        }
        for side in Side::BOTH {
            self.follow_jump(side, after);
        }
        self.follow_round(after);
    }

    pub(super) fn finish(mut self) -> Figures {
        for side in &mut self.sides {
            let damage = side.damage - side.chip_damage;
            side.damage_per_opening = damage.checked_div(side.openings.len() as i32).unwrap_or(0);
        }
        let stock = match self.data.system.stock {
            0 => self.data.rules.meter.max,
            stock => stock,
        };
        let [p1, p2] = self.sides;
        Figures { rounds: self.rounds, stock, p1, p2 }
    }

    fn begin_round(&mut self, state: &State) {
        self.jumps = [None; 2];
        self.rounds.push(RoundFigures {
            number: state.round().number,
            first_frame: state.frame(),
            last_frame: state.frame(),
            winner: None,
            health: vec![health_point(state)],
        });
    }

    fn follow_round(&mut self, state: &State) {
        let Some(round) = self.rounds.last_mut() else { return };
        round.last_frame = state.frame();
        let point = health_point(state);
        if round.health.last().is_none_or(|last| last.health != point.health) {
            round.health.push(point);
        }
        if let RoundPhase::Settle(result) | RoundPhase::Result(result) = state.round().phase {
            round.winner = Some(result.outcome);
            if let Outcome::Win(winner) = result.outcome {
                let loser = winner.other();
                self.sides[loser].meter_unspent.push(self.usable_meter[loser]);
            }
        }
    }

    /// Damage is read from health and not from events, because a last hit may be worth more than
    /// the victim has left.
    fn count_damage(&mut self, side: Side, before: &State, after: &State, events: &[Event]) {
        let victim = after.fighter(side.other());
        let damage = (before.fighter(side.other()).health - victim.health).max(0);
        self.sides[side].damage = self.sides[side].damage.saturating_add(damage);

        let is_hit = |event: &&Event| {
            event.by == Some(side)
                && matches!(event.kind, EventKind::Hit { .. } | EventKind::Slam { .. })
        };
        let Some(first) = events.iter().find(is_hit) else {
            self.sides[side].chip_damage = self.sides[side].chip_damage.saturating_add(damage);
            return;
        };
        let hits = events.iter().filter(is_hit).count() as u32;
        let goes_on = u32::from(victim.combo.hits) > hits;
        if let Some(opening) = self.sides[side].openings.last_mut().filter(|_| goes_on) {
            opening.hits += hits;
            opening.damage += damage;
            return;
        }
        let kind = self.opening_kind(side, first, before);
        if kind == OpeningKind::AntiAir {
            self.sides[side].anti_airs += 1;
            self.count_jump(side.other());
        }
        self.sides[side].openings.push(Opening { frame: after.frame(), kind, hits, damage });
    }

    fn opening_kind(&self, side: Side, hit: &Event, before: &State) -> OpeningKind {
        let EventKind::Hit { timing, .. } = hit.kind else { return OpeningKind::Throw };
        // A projectile may land while its owner jumps after it.
        let is_current_move = hit.action.map(Action::Move) == Some(before.fighter(side).action);
        let has_jumped = self.jumps[side].is_some() && is_current_move;
        match (has_jumped, self.jumps[side.other()].is_some(), timing) {
            (false, true, _) => OpeningKind::AntiAir,
            (true, false, _) => OpeningKind::JumpIn,
            (_, _, CounterState::Punish) => OpeningKind::Punish,
            (_, _, CounterState::Counter) => OpeningKind::CounterHit,
            (_, _, CounterState::Plain) => OpeningKind::Other,
        }
    }

    fn count_meter(&mut self, side: Side, before: &State, after: &State) {
        let fighter = after.fighter(side);
        let change = fighter.meter - before.fighter(side).meter;
        let figures = &mut self.sides[side];
        figures.meter_gained = figures.meter_gained.saturating_add(change.max(0));
        figures.meter_spent = figures.meter_spent.saturating_add((-change).max(0));
        if !fighter.action.is_stunned() && fighter.health > 0 {
            self.usable_meter[side] = fighter.meter;
        }
    }

    fn count_event(&mut self, event: &Event) {
        let Some(by) = event.by else {
            // Two throws have met, and each has broken the other.
            if event.kind == EventKind::ThrowBreak {
                for side in &mut self.sides {
                    side.throws_broken += 1;
                }
            }
            return;
        };
        match (event.kind, event.detail()) {
            (_, Some(EventDetail::Parried)) => self.sides[by].parries += 1,
            (EventKind::Block { .. }, _) => self.sides[by.other()].blocks += 1,
            (EventKind::Slam { .. }, _) => self.sides[by].throws_landed += 1,
            (EventKind::ThrowBreak, _) => self.sides[by.other()].throws_broken += 1,
            (EventKind::Jump, _) => self.jumps[by] = Some(Jump { is_counted: false }),
            _ => {}
        }
    }

    /// A jump is *at* the opponent once it comes within their own height of them, unless it is
    /// going away or they are in a combo.
    fn follow_jump(&mut self, side: Side, state: &State) {
        let (jumper, opponent) = (state.fighter(side), state.fighter(side.other()));
        if !jumper.is_airborne() || jumper.action.is_stunned() {
            self.jumps[side] = None;
            return;
        }
        let is_near = state.distance() <= self.data.fighters[side.other()].body.height();
        let is_leaving = jumper.facing.apply(jumper.velocity.x) < 0;
        if is_near && !is_leaving && opponent.combo.hits == 0 {
            self.count_jump(side);
        }
    }

    fn count_jump(&mut self, jumper: Side) {
        if let Some(jump) = &mut self.jumps[jumper]
            && !jump.is_counted
        {
            jump.is_counted = true;
            self.sides[jumper.other()].jumps_faced += 1;
        }
    }
}

fn is_fighting(state: &State) -> bool {
    state.round().phase == RoundPhase::Fight
}

fn health_point(state: &State) -> HealthPoint {
    HealthPoint { frame: state.frame(), health: Side::BOTH.map(|side| state.fighter(side).health) }
}
