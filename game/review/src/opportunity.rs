//! The moments of a match at which a player may have had something better to do.
//!
//! These are only candidates, read from what happened. The search decides which are real.

use hindsight_sim::data::{MoveId, Phase};
use hindsight_sim::{Action, ContactResult, Event, EventKind, Frame, Fx, Input, Side};

use crate::MatchRecord;
use crate::timeline::{Combo, Timeline};

/// A player who sees something is given 300 ms before their first input in answer to it.
pub const REACTION_FRAMES: Frame = 18;
/// The fewest frames that a player is ever asked to fit an input into.
pub(crate) const MIN_WINDOW_FRAMES: Frame = 3;
/// A longer pause between two attacks is no longer a gap in one string.
const MAX_GAP_FRAMES: Frame = 20;
/// A jump that ends further away than this was not a jump at the player.
const JUMP_IN_DISTANCE: Fx = Fx::lit("200");
/// Nobody need start to block earlier than this before the hit, however slow the attack.
const MAX_BLOCK_AHEAD_FRAMES: Frame = 30;
/// The longest that a throw is taken to hold its victim before the damage.
const MAX_THROW_FRAMES: Frame = 90;

/// What the player saw. The moves are the opponent's, except in `Hit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Situation {
    /// The player blocked this move, and the opponent has yet to recover from it.
    Blocked(MoveId),
    /// This move missed.
    Whiffed(MoveId),
    /// The player blocked one move, and was free for a moment before the next.
    Gap { after: MoveId, before: MoveId },
    /// The opponent jumped at the player.
    Jump,
    /// The player hit with this move of their own.
    Hit(MoveId),
    /// This move was on its way, and went on to hit.
    Incoming(MoveId),
}

/// One candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opportunity {
    pub(crate) situation: Situation,
    pub(crate) by: Side,
    /// The frame on which the situation arose.
    pub(crate) arose: Frame,
    /// The first frame on which the player could have been answering it. It is after `arose`.
    pub(crate) frame: Frame,
    /// The frame on which it was over, with whatever combo came of it.
    pub(crate) ended: Frame,
    /// The damage of the combo that the player really did.
    pub(crate) dealt: i32,
    /// The damage of the combo that they really took.
    pub(crate) taken: i32,
    /// Whether the player did take the chance, so that only a missed K.O. is worth a word.
    pub(crate) was_taken: bool,
}

impl Opportunity {
    fn new(
        situation: Situation,
        by: Side,
        arose: Frame,
        frame: Frame,
        ended: Frame,
    ) -> Opportunity {
        let frame = frame.max(arose + 1);
        Opportunity { situation, by, arose, frame, ended, dealt: 0, taken: 0, was_taken: false }
    }

    fn with_combo_dealt(mut self, combo: Option<&Combo>) -> Opportunity {
        if let Some(combo) = combo {
            self.dealt = combo.damage;
            self.ended = self.ended.max(combo.last_frame());
            self.was_taken = true;
        }
        self
    }

    fn with_combo_taken(mut self, combo: Option<&Combo>) -> Opportunity {
        if let Some(combo) = combo {
            self.taken = combo.damage;
            self.ended = self.ended.max(combo.last_frame());
        }
        self
    }
}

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
        found.extend(timeline.combos[by.other()].iter().filter_map(|combo| scan.incoming(combo)));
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

    /// A strike or a throw whose recovery begins on `frame`, and which has touched nothing.
    fn whiff_on(&self, frame: Frame) -> Option<Opportunity> {
        let timeline = self.timeline;
        let [before, now] = [frame - 1, frame].map(|at| timeline.at(at).fighters[self.opponent]);
        let Action::Move(id) = now.action else { return None };
        let missed = &self.record.data.fighters[self.opponent][id];
        let has_just_missed = before.action == now.action
            && missed.phase(before.frame) == Phase::Active
            && missed.phase(now.frame) == Phase::Recovery
            && now.contact == ContactResult::None;
        let is_close_attack = !missed.hits.is_empty() || missed.throw.is_some();
        if !has_just_missed || !is_close_attack || missed.projectile.is_some() {
            return None;
        }
        let is_this_move = |&parry: &Frame| parry < frame && self.end_of_move(parry) > frame;
        let parries = &timeline.parries[self.by];
        if parries[..parries.partition_point(|&parry| parry < frame)]
            .last()
            .is_some_and(is_this_move)
        {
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
        if timeline.at(last).fighters[self.opponent].health == 0 {
            return Vec::new();
        }
        let ended = timeline.next(self.opponent, last, |before, now| {
            !now.is_in_combo() || now.hits_taken < before.hits_taken
        });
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
        let [before, now] = [frame - 1, frame].map(|at| self.record.inputs_on(at)[self.by]);
        now.buttons().without(before) != Input::NEUTRAL
    }

    /// The attack that began one of the opponent's combos, if it could be seen coming.
    fn incoming(&self, combo: &Combo) -> Option<Opportunity> {
        let hit = combo.hits.first().filter(|hit| matches!(hit.kind, EventKind::Hit { .. }))?;
        let jumps = &self.timeline.jumps[self.opponent];
        let last_jump = jumps[..jumps.partition_point(|&jump| jump <= hit.began)].last();
        let seen = last_jump.copied().filter(|&jump| self.end_of_jump(jump) > hit.began);
        let frame = seen.unwrap_or(hit.began) + REACTION_FRAMES;
        let frame = frame.max(hit.frame.saturating_sub(MAX_BLOCK_AHEAD_FRAMES));
        let arose = frame - REACTION_FRAMES;
        if frame + MIN_WINDOW_FRAMES > hit.frame || arose < self.timeline.first_frame() {
            return None;
        }
        let situation = Situation::Incoming(hit.action?);
        let found = Opportunity::new(situation, self.by, arose, frame, hit.frame);
        Some(found.with_combo_taken(Some(combo)))
    }
}
