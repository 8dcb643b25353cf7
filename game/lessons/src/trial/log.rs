//! Watches the sim, and lists what the player does: each move, jump, dash and walk, and its hit.

use hindsight_sim::data::{BranchOn, EffectKind, MatchData, MoveId, MoveTable};
use hindsight_sim::{Action, Event, EventKind, Facing, Frame, Fx, Input, Numpad, State};

use super::{DUMMY, PLAYER, StepAction, StepTiming};

/// A shorter walk is the forward of a motion, and not something that the player means to do.
const WALK_FRAMES: u16 = 12;

/// The first hit of a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct FirstHit {
    pub(super) frame: Frame,
    /// Whether it went on with a combo, rather than beginning one.
    pub(super) continues_combo: bool,
}

/// One thing that the player did.
#[derive(Clone, Copy, Debug)]
pub(super) struct Performed {
    pub(super) action: StepAction,
    /// The frame on which it began.
    pub(super) frame: Frame,
    /// Which way was forward as it began, and how far away the dummy was.
    pub(super) facing: Facing,
    pub(super) distance: Fx,
    pub(super) timing: StepTiming,
    /// Whether it went on because its button or direction was kept held.
    pub(super) is_held: bool,
    /// The attack that holding or letting go turned it into.
    pub(super) variant: Option<MoveId>,
    pub(super) hit: Option<FirstHit>,
    pub(super) was_blocked: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    pub(super) performed: Vec<Performed>,
    /// Whether the last entry may still be replaced. Fingers rarely land together, so the first
    /// button of a chord starts a move of its own for a frame or two.
    is_last_provisional: bool,
}

impl Log {
    /// The entries that can no longer be replaced.
    pub(super) fn settled(&self) -> &[Performed] {
        &self.performed[..self.performed.len() - usize::from(self.is_last_provisional)]
    }

    /// Runs one frame, and notes what the player did on it.
    pub(super) fn step(&mut self, data: &MatchData, state: &mut State, inputs: [Input; 2]) {
        let before = state.clone();
        let events = data.step(state, inputs);
        if !before.is_frozen() && before.fighter(PLAYER).hitstop == 0 {
            self.note_action(data, &before, state);
        }
        for event in events.iter().filter(|event| event.by == Some(PLAYER)) {
            self.note_contact(data, &before, state, event);
        }
        if let Some(last) = self.performed.last() {
            let is_chord_over =
                state.frame() - last.frame >= Frame::from(data.rules.input.throw_gap);
            if is_chord_over || last.hit.is_some() || last.was_blocked || state.is_frozen() {
                self.is_last_provisional = false;
            }
        }
    }

    fn note_action(&mut self, data: &MatchData, before: &State, after: &State) {
        let (was, now) = (before.fighter(PLAYER), after.fighter(PLAYER));
        // Until take-off, a jump can still be aimed, or turn out to be part of a motion. A move in
        // the air may begin on that same frame.
        if was.action == Action::JumpSquat && was.frame >= was.length && now.is_airborne() {
            let digit = 8 + was.facing.apply(was.velocity.x).signum().to_num::<i32>();
            let direction = Numpad::new(digit as u8).unwrap_or(Numpad::NEUTRAL);
            self.add(StepAction::Jump(direction), was.frame, before);
        }
        let begun = match now.action {
            Action::Move(id) if now.frame == 1 => Some(id),
            // A throw may catch on its very first frame.
            Action::Throwing(id) if move_of(was.action) != Some(id) => Some(id),
            _ => None,
        };
        if let Some(id) = begun
            && !self.note_branch(data, was.action, id)
        {
            self.add(StepAction::Move(id), 0, before);
        }
        match (now.action, now.frame) {
            (Action::DashForward, 1) => self.add(StepAction::DashForward, 0, before),
            (Action::DashBack, 1) => self.add(StepAction::DashBack, 0, before),
            (Action::WalkForward, WALK_FRAMES) => {
                self.add(StepAction::WalkForward, WALK_FRAMES - 1, before);
            }
            _ => {}
        }
    }

    /// Adds what began `frames_ago` frames before the frame that follows `before`.
    fn add(&mut self, action: StepAction, frames_ago: u16, before: &State) {
        let is_move = matches!(action, StepAction::Move(_));
        let replaced = self.performed.pop_if(|_| is_move && self.is_last_provisional);
        let timing = replaced.map_or_else(|| self.timing(before), |replaced| replaced.timing);
        let player = before.fighter(PLAYER);
        self.is_last_provisional = is_move;
        self.performed.push(Performed {
            action,
            frame: before.frame().saturating_sub(frames_ago.into()) + 1,
            // A fighter does not turn round in the air.
            facing: if player.is_airborne() { player.facing } else { player.toward },
            distance: before.distance(),
            timing: if is_move { timing } else { StepTiming::Free },
            is_held: false,
            variant: None,
            hit: None,
            was_blocked: false,
        });
    }

    fn timing(&self, before: &State) -> StepTiming {
        let player = before.fighter(PLAYER);
        let is_in_move = move_of(player.action).is_some() && player.frame < player.length;
        let has_hit = self.performed.last().is_some_and(|last| last.hit.is_some());
        match is_in_move {
            true if has_hit => StepTiming::Cancel,
            true => StepTiming::FollowUp,
            false if before.fighter(DUMMY).combo.hits == 0 => StepTiming::Free,
            false if before.fighter(DUMMY).is_airborne() => StepTiming::Juggle,
            false => StepTiming::Link,
        }
    }

    /// To the player, a branch is the same move going on. Returns whether this is one.
    fn note_branch(&mut self, data: &MatchData, from: Action, to: MoveId) -> bool {
        let Action::Move(from) = from else { return false };
        let branches = &data.move_tables[PLAYER][from].branches;
        let Some(branch) = branches.iter().find(|branch| branch.to == to) else { return false };
        if let Some(last) = self.performed.last_mut() {
            last.is_held |= branch.on == BranchOn::Hold;
            let is_attack = data.fighters[PLAYER][to].attacks().next().is_some();
            if matches!(branch.on, BranchOn::Hold | BranchOn::Release) && is_attack {
                last.variant = Some(to);
            }
        }
        self.is_last_provisional = false;
        true
    }

    fn note_contact(&mut self, data: &MatchData, before: &State, after: &State, event: &Event) {
        let is_hit = matches!(event.kind, EventKind::Hit { .. } | EventKind::Slam { .. });
        if !is_hit && !matches!(event.kind, EventKind::Block { .. }) {
            return;
        }
        let Some(source) = self.source_of(&data.move_tables[PLAYER], event) else { return };
        let performed = &mut self.performed[source];
        if is_hit {
            let [earlier, now] = [before, after].map(|state| state.fighter(DUMMY).combo.hits);
            let continues_combo = earlier > 0 && now > earlier;
            performed.hit.get_or_insert(FirstHit { frame: after.frame(), continues_combo });
        } else {
            performed.was_blocked = true;
        }
    }

    /// The entry that caused `event`. A projectile or a trap may hit long after its move is over.
    fn source_of(&self, table: &MoveTable, event: &Event) -> Option<usize> {
        let moves = self.performed.iter().enumerate().filter_map(|(index, performed)| {
            let StepAction::Move(id) = performed.action else { return None };
            Some((index, id))
        });
        let mut earlier = moves.filter(|&(index, _)| self.performed[index].frame <= event.began);
        let leads_to_it = |&(_, id): &(usize, MoveId)| {
            event.action.is_some_and(|part| parts_of(table, id).contains(&part))
        };
        earlier.clone().rfind(leads_to_it).or(earlier.next_back()).map(|(index, _)| index)
    }
}

pub(super) fn move_of(action: Action) -> Option<MoveId> {
    match action {
        Action::Move(id) | Action::Throwing(id) => Some(id),
        _ => None,
    }
}

/// A move, and all that it can branch into or fire.
fn parts_of(table: &MoveTable, id: MoveId) -> Vec<MoveId> {
    let mut parts = vec![id];
    let mut index = 0;
    while let Some(&part) = parts.get(index) {
        let rules = &table[part];
        let fired = rules.effects.iter().filter_map(|effect| match effect.kind {
            EffectKind::Fire(fired) => Some(fired),
            _ => None,
        });
        let branches = rules.branches.iter().map(|branch| branch.to);
        for next in branches.chain(fired).chain(rules.projectile.then) {
            if !parts.contains(&next) {
                parts.push(next);
            }
        }
        index += 1;
    }
    parts
}
