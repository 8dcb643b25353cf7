//! Lists a match's opportunities. They are only candidates, read from what happened: the search
//! decides which are real.

use hindsight_sim::data::{MoveId, Phase, StartStates};
use hindsight_sim::{
    Action, ContactResult, CounterState, Event, EventKind, Frame, Fx, Input, Side,
};

use crate::MatchRecord;
use crate::opportunity::{Lapse, Opportunity, REACTION_FRAMES, Situation};
use crate::timeline::{Combo, Timeline};

/// A player must have this many frames to spare, after their reaction, to be told that they had time.
const SPARE_FRAMES: Frame = 3;
/// The longest that a press is taken to wait in the buffer, through hitstop, before its move starts.
const MAX_BUFFERED_FRAMES: Frame = 20;
/// The advice on a throw begins this long before the catch, so that it covers a press that is early.
const BEFORE_THROW_FRAMES: Frame = 8;
/// A longer pause between two attacks is no longer a gap in one string.
const MAX_GAP_FRAMES: Frame = 20;
/// A jump that ends further away than this was not a jump at the player.
const JUMP_IN_DISTANCE: Fx = Fx::lit("200");
/// Nobody need start to block earlier than this before the hit, however slow the attack.
const MAX_BLOCK_AHEAD_FRAMES: Frame = 30;
/// The longest that a throw is taken to hold its victim before the damage.
const MAX_THROW_FRAMES: Frame = 90;

/// Both sides' opportunities, in the order in which they arose.
pub(crate) fn opportunities(record: &MatchRecord, timeline: &Timeline) -> Vec<Opportunity> {
    let mut found = Vec::new();
    for by in Side::BOTH {
        let scan = Scan { record, timeline, by, opponent: by.other() };
        for block in scan.last_blocks() {
            found.extend(scan.blocked_move(block));
            found.extend(scan.gap_after(block));
        }
        let frames = timeline.first_frame() + 1..=timeline.last_frame();
        found.extend(frames.filter_map(|frame| scan.whiff_on(frame)));
        found.extend(timeline.jumps[by.other()].iter().filter_map(|&frame| scan.jump_on(frame)));
        found.extend(timeline.combos[by].iter().flat_map(|combo| scan.moves_of(combo)));
        found.extend(timeline.parries[by].iter().filter_map(|&frame| scan.parry_on(frame)));
        for combo in &timeline.combos[by.other()] {
            found.extend(scan.slow_attack(combo));
            found.extend(scan.open_guard(combo));
            found.extend(scan.throw(combo));
        }
    }
    found.retain(|found| found.frame < found.ended && timeline.at(found.frame).is_in_play);
    found.sort_by_key(|found| found.arose);
    found
}

/// Looks through the match for one side.
struct Scan<'a> {
    record: &'a MatchRecord,
    timeline: &'a Timeline,
    by: Side,
    opponent: Side,
}

impl Scan<'_> {
    /// The last hit of each move that the player blocked.
    fn last_blocks(&self) -> impl Iterator<Item = &Event> {
        let moves = self.timeline.contacts[self.opponent].chunk_by(|a, b| a.began == b.began);
        let last_contacts = moves.filter_map(|contacts| contacts.last());
        last_contacts.filter(|contact| matches!(contact.kind, EventKind::Block { .. }))
    }

    /// The first frame after `frame` on which the opponent is out of the move that they are in.
    fn end_of_move(&self, frame: Frame) -> Frame {
        self.timeline.next(self.opponent, frame, |before, now| {
            !now.is_still_in_move(before, &self.record.data, self.opponent)
        })
    }

    /// The combo that `side` began by touching the other between the two frames.
    fn combo_begun(&self, side: Side, after: Frame, until: Frame) -> Option<&Combo> {
        let contact = self.timeline.contact_between(side, after, until)?;
        let is_throw = contact.kind == EventKind::Throw;
        let until = if is_throw { contact.frame + MAX_THROW_FRAMES } else { until };
        let combo = self.timeline.combo_between(side, after, until)?;
        (!is_throw || combo.hits[0].began == contact.began).then_some(combo)
    }

    fn blocked_move(&self, block: &Event) -> Option<Opportunity> {
        let id = block.action?;
        // A projectile may outlast the move that fired it.
        let ended = self.end_of_move(block.began);
        if ended <= block.frame {
            return None;
        }
        let frame = block.began + REACTION_FRAMES;
        let found = Opportunity::new(Situation::Blocked(id), self.by, block.frame, frame, ended);
        Some(found.with_combo_dealt(self.combo_begun(self.by, block.frame, ended)))
    }

    /// The last parry of a strike.
    fn parry_on(&self, frame: Frame) -> Option<Opportunity> {
        let attacker = self.timeline.at(frame).fighters[self.opponent];
        let Action::Move(id) = attacker.action else { return None };
        let strikes = &self.record.data.fighters[self.opponent][id].hits;
        let ended = self.end_of_move(frame);
        let parries = &self.timeline.parries[self.by];
        let next_parry = parries.get(parries.partition_point(|&parry| parry <= frame));
        if !strikes.iter().any(|strike| strike.window.contains(attacker.frame))
            || next_parry.is_some_and(|&next| next < ended)
        {
            return None;
        }
        let situation = Situation::Parried(id);
        let found = Opportunity::new(situation, self.by, frame, frame + REACTION_FRAMES, ended);
        Some(found.with_combo_dealt(self.combo_begun(self.by, frame, ended)))
    }

    fn gap_after(&self, block: &Event) -> Option<Opportunity> {
        let timeline = self.timeline;
        let free = timeline.next(self.by, block.frame, |_, now| !now.action.is_stunned());
        let next = timeline.contact_between(self.opponent, block.frame, free + MAX_GAP_FRAMES)?;
        let has_answered = timeline.contact_between(self.by, block.frame, next.frame).is_some();
        if next.frame <= free || has_answered {
            return None;
        }
        let situation = Situation::Gap { after: block.action?, before: next.action? };
        let frame = block.began + REACTION_FRAMES;
        let found = Opportunity::new(situation, self.by, block.frame, frame, next.frame);
        Some(found.with_combo_taken(self.combo_begun(self.opponent, block.frame, next.frame)))
    }

    /// A strike, a throw or a parry whose recovery begins on `frame`, and which has touched nothing.
    fn whiff_on(&self, frame: Frame) -> Option<Opportunity> {
        let timeline = self.timeline;
        let [before, now] = [frame - 1, frame].map(|at| timeline.at(at).fighters[self.opponent]);
        let Action::Move(id) = now.action else { return None };
        let missed = &self.record.data.fighters[self.opponent][id];
        let has_just_missed = before.action == now.action
            && missed.phase(before.frame) == Phase::Active
            && missed.phase(now.frame) == Phase::Recovery
            && now.contact == ContactResult::None;
        let can_miss = !missed.hits.is_empty()
            || missed.throw.is_some()
            || self.record.data.move_tables[self.opponent][id].parry.is_some();
        if !has_just_missed || !can_miss || missed.projectile.is_some() {
            return None;
        }
        let parries = &timeline.parries[self.by];
        let last_parry = parries[..parries.partition_point(|&parry| parry < frame)].last();
        if last_parry.is_some_and(|&parry| self.end_of_move(parry) > frame) {
            return None;
        }
        let ended = self.end_of_move(frame);
        let situation = Situation::Whiffed(id);
        let found = Opportunity::new(situation, self.by, frame, frame + REACTION_FRAMES, ended);
        Some(found.with_combo_dealt(self.combo_begun(self.by, frame, ended)))
    }

    fn end_of_jump(&self, frame: Frame) -> Frame {
        self.timeline.next(self.opponent, frame, |_, now| !now.is_airborne || now.is_in_combo())
    }

    fn jump_on(&self, frame: Frame) -> Option<Opportunity> {
        let ended = self.end_of_jump(frame);
        if self.timeline.at(ended).distance > JUMP_IN_DISTANCE {
            return None;
        }
        let answer = frame + REACTION_FRAMES;
        let found = Opportunity::new(Situation::Jump, self.by, frame, answer, ended);
        let found = found.with_combo_dealt(self.combo_begun(self.by, frame, ended));
        Some(found.with_combo_taken(self.combo_begun(self.opponent, frame, ended)))
    }

    /// The first hit of each move of one of the player's combos. Only after the last was it dropped.
    fn moves_of(&self, combo: &Combo) -> Vec<Opportunity> {
        let timeline = self.timeline;
        let last = combo.last_frame();
        if combo.is_ko {
            return Vec::new();
        }
        let ended = timeline.next(self.opponent, last, |before, now| {
            !now.is_in_combo() || now.hits_taken < before.hits_taken
        });
        if let Action::Move(id) = timeline.at(ended).fighters[self.opponent].action {
            let starts_in = self.record.data.move_tables[self.opponent][id].conditions.states;
            // The opponent broke out, as with a burst, so nothing was dropped.
            if starts_in.contains(StartStates::HITSTUN) {
                return Vec::new();
            }
        }
        let mut found = Vec::new();
        let mut moves = combo.hits.chunk_by(|a, b| a.began == b.began).peekable();
        while let Some([hit, ..]) = moves.next() {
            let Some(id) = hit.action else { continue };
            // A player who pressed on had no need to see the hit first.
            let has_pressed_on = (hit.frame + 1..=ended).any(|frame| self.presses_on(frame));
            let frame = if has_pressed_on { 0 } else { combo.first_frame() + REACTION_FRAMES };
            let mut next = Opportunity::new(Situation::Hit(id), self.by, hit.frame, frame, ended);
            next.dealt = combo.damage;
            next.was_taken = moves.peek().is_some();
            found.push(next);
        }
        found
    }

    fn presses_on(&self, frame: Frame) -> bool {
        let [before, now] =
            [frame.saturating_sub(1), frame].map(|at| self.record.inputs_on(at)[self.by]);
        now.buttons().without(before) != Input::NEUTRAL
    }

    /// The attack that began one of the opponent's combos, if it could be seen coming.
    fn slow_attack(&self, combo: &Combo) -> Option<Opportunity> {
        let hit = combo.hits.first().filter(|hit| matches!(hit.kind, EventKind::Hit { .. }))?;
        let jumps = &self.timeline.jumps[self.opponent];
        let last_jump = jumps[..jumps.partition_point(|&jump| jump <= hit.began)].last();
        let seen = last_jump.copied().filter(|&jump| self.end_of_jump(jump) > hit.began);
        let frame = seen.unwrap_or(hit.began) + REACTION_FRAMES;
        let frame = frame.max(hit.frame.saturating_sub(MAX_BLOCK_AHEAD_FRAMES));
        let arose = frame - REACTION_FRAMES;
        if frame + SPARE_FRAMES > hit.frame || arose < self.timeline.first_frame() {
            return None;
        }
        let situation = Situation::Incoming(hit.action?, Lapse::TooSlow);
        let found = Opportunity::new(situation, self.by, arose, frame, hit.frame);
        Some(found.with_combo_taken(Some(combo)))
    }

    /// What the player was doing, in place of blocking, when one of the opponent's combos began.
    fn open_guard(&self, combo: &Combo) -> Option<Opportunity> {
        let hit = combo.hits.first()?;
        let EventKind::Hit { timing, .. } = hit.kind else { return None };
        let (lapse, frame) = if timing == CounterState::Plain {
            (Lapse::OffGuard, hit.frame.saturating_sub(REACTION_FRAMES))
        } else {
            let (id, began) = self.last_move(hit.frame)?;
            if timing == CounterState::Counter && !self.was_attacking_before(hit.frame) {
                // What was hit began on that very frame, so no snapshot has it.
                return None;
            }
            let mut buffered = (began.saturating_sub(MAX_BUFFERED_FRAMES)..=began).rev();
            let pressed = buffered.find(|&frame| self.presses_on(frame))?;
            match timing {
                CounterState::Punish => (Lapse::Punished(id), pressed),
                _ => (Lapse::CounterHit(id), pressed),
            }
        };
        let arose = frame.saturating_sub(REACTION_FRAMES).max(self.timeline.first_frame());
        let situation = Situation::Incoming(hit.action?, lapse);
        let found = Opportunity::new(situation, self.by, arose, frame, hit.frame);
        Some(found.with_combo_taken(Some(combo))).filter(|_| frame > arose)
    }

    /// The throw that began one of the opponent's combos.
    fn throw(&self, combo: &Combo) -> Option<Opportunity> {
        let slam = combo.hits.first().filter(|hit| matches!(hit.kind, EventKind::Slam { .. }))?;
        let catch = self.timeline.contact_between(self.opponent, slam.began - 1, slam.frame);
        let caught = catch.filter(|catch| catch.kind == EventKind::Throw)?.frame;
        let frame = caught.saturating_sub(BEFORE_THROW_FRAMES);
        let arose = frame.saturating_sub(REACTION_FRAMES).max(self.timeline.first_frame());
        let situation = Situation::Thrown(slam.action?, caught);
        let found = Opportunity::new(situation, self.by, arose, frame, slam.frame);
        Some(found.with_combo_taken(Some(combo)))
    }

    /// Whether the player was in a move just before `frame` that had more to it than recovery.
    fn was_attacking_before(&self, frame: Frame) -> bool {
        let own = self.timeline.at(frame - 1).fighters[self.by];
        let Action::Move(id) = own.action else { return false };
        let phase = self.record.data.fighters[self.by][id].phase(own.frame);
        phase != Phase::Recovery && own.frame < own.length
    }

    /// The move that the player was in just before `frame`, and when it began.
    fn last_move(&self, frame: Frame) -> Option<(MoveId, Frame)> {
        for earlier in (self.timeline.first_frame() + 1..frame).rev() {
            let [before, now] =
                [earlier - 1, earlier].map(|at| self.timeline.at(at).fighters[self.by]);
            if let Some(id) = now.started(before, &self.record.data, self.by) {
                return Some((id, earlier));
            }
            if !now.is_still_in_move(before, &self.record.data, self.by) {
                break;
            }
        }
        None
    }
}
