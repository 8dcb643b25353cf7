//! What happened in a recorded match, in a form that is quick to look through.

use hindsight_sim::data::{MatchData, MoveId};
use hindsight_sim::{
    Action, ContactResult, Event, EventDetail, EventKind, Fighter, Frame, Fx, Outcome, RoundPhase,
    Side, State,
};

use crate::MatchRecord;

/// The little of a fighter's state that is kept for every frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Activity {
    pub(crate) action: Action,
    /// Which frame of the action this is, from 1.
    pub(crate) frame: u16,
    pub(crate) length: u16,
    pub(crate) contact: ContactResult,
    pub(crate) is_airborne: bool,
    pub(crate) health: i32,
    /// The hits of the combo that it is being hit by.
    pub(crate) hits_taken: u16,
}

impl Activity {
    pub(crate) fn of(fighter: &Fighter) -> Activity {
        Activity {
            action: fighter.action,
            frame: fighter.frame,
            length: fighter.length,
            contact: fighter.contact_result(),
            is_airborne: fighter.is_airborne(),
            health: fighter.health,
            hits_taken: fighter.combo.hits,
        }
    }

    /// The move that `side` began on the step from `before` to this. A move that another turns into
    /// by itself does not count: to the player it is the same one.
    pub(crate) fn started(self, before: Activity, data: &MatchData, side: Side) -> Option<MoveId> {
        let Action::Move(id) = self.action else { return None };
        // A freeze or hitstop holds a move on its first frame.
        if self.frame != 1 || (before.action == self.action && before.frame == 1) {
            return None;
        }
        let is_branch = match before.action {
            Action::Move(from) => {
                data.move_tables[side][from].branches.iter().any(|branch| branch.to == id)
            }
            _ => false,
        };
        (!is_branch).then_some(id)
    }

    /// Whether `side` is still in the move that it was in `before`, or falling or landing from it.
    pub(crate) fn is_still_in_move(self, before: Activity, data: &MatchData, side: Side) -> bool {
        match self.action {
            Action::Move(_) => self.started(before, data, side).is_none(),
            Action::Fall | Action::Land { can_block: false } => true,
            _ => false,
        }
    }

    /// Whether the combo that it is being hit by can go on.
    pub(crate) fn is_in_combo(self) -> bool {
        matches!(self.action, Action::Hitstun(_) | Action::AirHit { .. } | Action::Thrown)
    }
}

/// The match after one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Snapshot {
    pub(crate) fighters: [Activity; 2],
    pub(crate) distance: Fx,
    pub(crate) is_in_play: bool,
}

impl Snapshot {
    fn of(state: &State) -> Snapshot {
        Snapshot {
            fighters: Side::BOTH.map(|side| Activity::of(state.fighter(side))),
            distance: state.distance(),
            is_in_play: state.round().phase == RoundPhase::Fight,
        }
    }
}

/// One or more hits with no chance to block between them.
#[derive(Clone, Debug)]
pub(crate) struct Combo {
    /// Never empty. A throw is there as its slam.
    pub(crate) hits: Vec<Event>,
    /// The health that it took, which a K.O. may cut short.
    pub(crate) damage: i32,
    pub(crate) is_ko: bool,
}

impl Combo {
    pub(crate) fn first_frame(&self) -> Frame {
        self.hits[0].frame
    }

    pub(crate) fn last_frame(&self) -> Frame {
        self.hits[self.hits.len() - 1].frame
    }
}

/// A whole record, run once.
pub(crate) struct Timeline {
    first_frame: Frame,
    snapshots: Vec<Snapshot>,
    /// Each side's attacks that touched the other, in order: hit, blocked, absorbed or caught.
    pub(crate) contacts: [Vec<Event>; 2],
    /// The frames on which each side parried.
    pub(crate) parries: [Vec<Frame>; 2],
    /// The frames on which each side's jumps left the floor.
    pub(crate) jumps: [Vec<Frame>; 2],
    /// How many throws each side broke.
    pub(crate) throw_breaks: [usize; 2],
    /// The combos that each side did, in order.
    pub(crate) combos: [Vec<Combo>; 2],
    /// The number and the result of each round that was played to its end.
    results: Vec<(u8, Outcome)>,
}

impl Timeline {
    pub(crate) fn of(record: &MatchRecord) -> Timeline {
        let mut state = record.start.clone();
        let mut timeline = Timeline {
            first_frame: state.frame(),
            snapshots: vec![Snapshot::of(&state)],
            contacts: Default::default(),
            parries: Default::default(),
            jumps: Default::default(),
            throw_breaks: [0; 2],
            combos: Default::default(),
            results: Vec::new(),
        };
        for &inputs in &record.inputs {
            if state.outcome().is_some() {
                break;
            }
            let was_in_play = state.round().phase == RoundPhase::Fight;
            let events = record.data.step(&mut state, inputs);
            for event in &events {
                timeline.add(event, &state);
            }
            if let (true, RoundPhase::Settle(result)) = (was_in_play, state.round().phase) {
                timeline.results.push((state.round().number, result.outcome));
            }
            timeline.snapshots.push(Snapshot::of(&state));
        }
        timeline
    }

    fn add(&mut self, event: &Event, state: &State) {
        let Some(by) = event.by else { return };
        match event.kind {
            EventKind::Jump => self.jumps[by].push(event.frame),
            EventKind::ThrowBreak => self.throw_breaks[by] += 1,
            EventKind::Clash if event.detail() == Some(EventDetail::Parried) => {
                self.parries[by].push(event.frame);
            }
            EventKind::Block { .. } | EventKind::Armor { .. } | EventKind::Throw => {
                self.contacts[by].push(*event);
            }
            EventKind::Hit { .. } => {
                self.contacts[by].push(*event);
                self.add_to_combo(by, event, state);
            }
            EventKind::Slam { .. } => self.add_to_combo(by, event, state),
            _ => {}
        }
    }

    fn add_to_combo(&mut self, by: Side, event: &Event, state: &State) {
        let victim = state.fighter(by.other());
        let before = self.at(event.frame - 1).fighters[by.other()];
        let damage = before.health - victim.health;
        let is_ko = victim.health == 0;
        match self.combos[by].last_mut() {
            // A strike and a projectile have hit together, and the frame's damage has been counted.
            Some(combo) if combo.last_frame() == event.frame => combo.hits.push(*event),
            // The count starts again when the victim recovers, even on the frame of the next hit.
            Some(combo) if before.hits_taken > 0 && victim.combo.hits > before.hits_taken => {
                combo.hits.push(*event);
                combo.damage += damage;
                combo.is_ko = is_ko;
            }
            _ => self.combos[by].push(Combo { hits: vec![*event], damage, is_ko }),
        }
    }

    pub(crate) fn first_frame(&self) -> Frame {
        self.first_frame
    }

    pub(crate) fn last_frame(&self) -> Frame {
        self.first_frame + self.snapshots.len() as Frame - 1
    }

    /// The match after `frame`, or after the nearest frame that there is.
    pub(crate) fn at(&self, frame: Frame) -> &Snapshot {
        let index = frame.saturating_sub(self.first_frame) as usize;
        &self.snapshots[index.min(self.snapshots.len() - 1)]
    }

    /// The first frame after `frame` on which play has stopped or `has_come` holds. It is given
    /// `side`'s activity on the frame before, and on that one.
    pub(crate) fn next(
        &self,
        side: Side,
        frame: Frame,
        has_come: impl Fn(Activity, Activity) -> bool,
    ) -> Frame {
        let is_found = |&later: &Frame| {
            let now = self.at(later);
            !now.is_in_play || has_come(self.at(later - 1).fighters[side], now.fighters[side])
        };
        (frame + 1..=self.last_frame()).find(is_found).unwrap_or(self.last_frame())
    }

    /// `side`'s first combo that begins after `after`, and no later than `until`.
    pub(crate) fn combo_between(&self, side: Side, after: Frame, until: Frame) -> Option<&Combo> {
        let combos = &self.combos[side];
        let next = combos.partition_point(|combo| combo.first_frame() <= after);
        combos.get(next).filter(|combo| combo.first_frame() <= until)
    }

    /// `side`'s first contact after `after`, and no later than `until`.
    pub(crate) fn contact_between(&self, side: Side, after: Frame, until: Frame) -> Option<&Event> {
        let contacts = &self.contacts[side];
        let next = contacts.partition_point(|contact| contact.frame <= after);
        contacts.get(next).filter(|contact| contact.frame <= until)
    }

    /// Whether round `number` was played to its end, and `side` did not win it.
    pub(crate) fn failed_to_win(&self, side: Side, number: u8) -> bool {
        self.results.iter().any(|&(round, result)| round == number && result != Outcome::Win(side))
    }
}
