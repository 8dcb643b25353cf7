//! Looks for the best route that takes an opportunity, by trying moves in the sim.
//!
//! It is a beam search. From each route so far it lets the match run on, notes the frames on which
//! each move could start, and tries the move there. The few best that hit are extended in turn.

use hindsight_sim::data::{MatchData, Phase};
use hindsight_sim::{Frame, Input, Numpad, Side};

use crate::MatchRecord;
use crate::opportunity::Situation;
use crate::play_out::{PlayOut, Progress};
use crate::repertoire::{Repertoire, can_start, hits_later, is_normal};
use crate::route::{BACK, DOWN_BACK, FORWARD, Gesture, Opponent, Press, Route};

/// The longest route that is suggested, and the longest if it wins the round.
const MAX_MOVES: usize = 3;
const MAX_MOVES_FOR_KO: usize = 4;
/// How many routes that end in a normal are extended, and how many others. Normals do the least
/// damage but lead to the most, so they would lose their places in one list.
const NORMALS_EXTENDED: usize = 3;
const OTHERS_EXTENDED: usize = 1;
/// How many routes of one length may prove unreliable before the rest are given up.
const MAX_UNRELIABLE: usize = 8;
/// A button is pressed this long before its move can start, in the middle of the input buffer.
const PRESS_AHEAD_FRAMES: Frame = 2;
/// Where waiting may help, a move is tried this often. Two hits in a row make a window of three.
const RETRY_FRAMES: Frame = 2;
/// The frames that the tries for one opportunity may run, which bounds the time for any fighter.
const MAX_FRAMES_TRIED: u32 = 40_000;

// What a route must gain to be worth its trouble, in thousandths of the opponent's full health.
const PRICE_OF_MOVE: i64 = 15;
const PRICE_OF_MOTION_FRAME: i64 = 2;
const PRICE_OF_FULL_METER: i64 = 150;

/// A route that works, and where it leads.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub(crate) route: Route,
    pub(crate) end: PlayOut,
}

/// The search for one opportunity.
pub(crate) struct Search<'a> {
    record: &'a MatchRecord,
    data: &'a MatchData,
    repertoire: &'a Repertoire,
    /// Just before the opportunity's first frame.
    start: &'a PlayOut,
    by: Side,
    wants_ko: bool,
    frames_left: u32,
}

impl<'a> Search<'a> {
    /// With `wants_ko`, a route that wins the round beats any other, and may be longer.
    pub(crate) fn new(
        record: &'a MatchRecord,
        repertoire: &'a Repertoire,
        start: &'a PlayOut,
        wants_ko: bool,
    ) -> Search<'a> {
        let by = start.opportunity.by;
        let data = &record.data;
        Search { record, data, repertoire, start, by, wants_ko, frames_left: MAX_FRAMES_TRIED }
    }

    pub(crate) fn best(mut self) -> Option<Solution> {
        let resting = if self.repertoire.has_charge_moves() { DOWN_BACK } else { Input::NEUTRAL };
        let waiting = |before| Route { before, between: resting, presses: Vec::new() };
        match self.start.opportunity.situation {
            Situation::Incoming(..) => [BACK, DOWN_BACK].into_iter().find_map(|guard| {
                let route = waiting(guard);
                let end = route.play(self.record, self.start, Opponent::Recorded)?;
                Some(Solution { route, end })
            }),
            Situation::Thrown(_, caught) => self.throw_break(waiting(DOWN_BACK), caught),
            Situation::Blocked(_) => {
                self.best_from(waiting(DOWN_BACK)).or_else(|| self.best_from(waiting(FORWARD)))
            }
            Situation::Parried(_) | Situation::Whiffed(_) => {
                self.best_from(waiting(resting)).or_else(|| self.best_from(waiting(FORWARD)))
            }
            Situation::Gap { .. } => self.best_from(waiting(DOWN_BACK)),
            Situation::Jump | Situation::Hit(_) => self.best_from(waiting(resting)),
        }
    }

    /// A throw is broken with the buttons of the player's own, just as it catches.
    fn throw_break(&self, mut route: Route, caught: Frame) -> Option<Solution> {
        let mut commands = self.data.move_tables[self.by].commands().iter();
        let throw = commands.find(|command| {
            command.buttons == Input::THROW
                && command.motion.is_none()
                && command.airborne != Some(true)
                && command.directions.contains(Numpad::NEUTRAL)
        })?;
        let facing = self.start.state.fighter(self.by).toward;
        route.presses.push(Press { gesture: Gesture::of(throw), frame: caught + 1, facing });
        let end = route.play(self.record, self.start, Opponent::Recorded)?;
        route.is_lenient(self.record, self.start, &end).then_some(Solution { route, end })
    }

    fn best_from(&mut self, waiting: Route) -> Option<Solution> {
        let mut best: Option<Solution> = None;
        let mut beam = vec![waiting];
        for length in 1..=if self.wants_ko { MAX_MOVES_FOR_KO } else { MAX_MOVES } {
            let mut longer = Vec::new();
            for route in &beam {
                self.extend(route, &mut longer);
            }
            longer.retain(|solution| length <= MAX_MOVES || solution.end.is_ko());
            longer.sort_by_cached_key(|solution| std::cmp::Reverse(self.worth(solution)));
            let kept = self.keep_reliable(longer);
            if let Some(first) = kept.first()
                && best.as_ref().is_none_or(|best| self.worth(first) > self.worth(best))
            {
                best = Some(first.clone());
            }
            if best.as_ref().is_some_and(|best| best.end.is_ko()) {
                break;
            }
            beam = kept.into_iter().map(|solution| solution.route).collect();
        }
        best
    }

    /// The first few of `solutions` that can be recommended, in the same order.
    fn keep_reliable(&self, solutions: Vec<Solution>) -> Vec<Solution> {
        let mut kept = Vec::new();
        let mut normals_wanted = NORMALS_EXTENDED;
        let mut others_wanted = OTHERS_EXTENDED;
        let mut unreliable = 0;
        for solution in solutions {
            let Some(last) = solution.route.presses.last() else { continue };
            let ends_in_normal = is_normal(self.data, self.by, last.gesture.command.starts);
            let wanted = if ends_in_normal { &mut normals_wanted } else { &mut others_wanted };
            if *wanted == 0 || unreliable == MAX_UNRELIABLE {
                continue;
            }
            if solution.route.is_reliable(self.record, self.start, &solution.end) {
                *wanted -= 1;
                kept.push(solution);
            } else {
                unreliable += 1;
            }
        }
        kept
    }

    /// What routes are ordered by: a K.O. that is wanted, and then damage less the trouble.
    fn worth(&self, solution: &Solution) -> (bool, i64) {
        let full_meter = i64::from(self.data.rules.meter.max.max(1));
        let mut price = 0;
        for Press { gesture, .. } in &solution.route.presses {
            let meter = i64::from(self.data.fighters[self.by][gesture.command.starts].cost);
            price += PRICE_OF_MOVE
                + PRICE_OF_MOTION_FRAME * i64::from(gesture.lead())
                + PRICE_OF_FULL_METER * meter / full_meter;
        }
        let full_health = i64::from(self.data.fighters[self.by.other()].health);
        let gain = i64::from(solution.end.damage) - price * full_health / 1000;
        (self.wants_ko && solution.end.is_ko(), gain)
    }

    /// Adds to `found` each way to make `route` one move longer.
    fn extend(&mut self, route: &Route, found: &mut Vec<Solution>) {
        // The match on each frame from the route's last input, if the player adds nothing to it.
        let mut waited = Vec::new();
        let mut play_out = self.start.clone();
        let last_input = route.presses.last().map_or(play_out.next_frame(), Press::release);
        while !play_out.is_over() {
            // The frame between two commands lets either be a frame out.
            if play_out.next_frame() > last_input {
                waited.push(play_out.clone());
            }
            route.step(self.record, &mut play_out, Opponent::Recorded);
        }
        // What the player had already pressed hits by itself, and the advice must not claim that.
        let has_gained = play_out.moves_hit > 0 || play_out.damage > play_out.opportunity.dealt;
        if route.presses.is_empty() && has_gained {
            return;
        }
        for gesture in &self.repertoire.gestures {
            if !route.presses.is_empty() || self.can_open_with(gesture) {
                self.try_gesture(route, gesture, &waited, found);
            }
        }
    }

    fn can_open_with(&self, gesture: &Gesture) -> bool {
        match self.start.opportunity.situation {
            // An invulnerable special beats any gap, but as a gamble.
            Situation::Gap { .. } => is_normal(self.data, self.by, gesture.command.starts),
            Situation::Jump => gesture.command.airborne != Some(true),
            _ => true,
        }
    }

    /// Tries one move at the first frame of each stretch in which it can start, and where waiting
    /// may help, at later frames too.
    fn try_gesture(
        &mut self,
        route: &Route,
        gesture: &Gesture,
        waited: &[PlayOut],
        found: &mut Vec<Solution>,
    ) {
        let is_walking = route.presses.is_empty() && route.before == FORWARD;
        let is_anti_air =
            route.presses.is_empty() && self.start.opportunity.situation == Situation::Jump;
        // An anti-air may be invulnerable, and hit later than the opponent's attack would have.
        let startup = self.data.fighters[self.by][gesture.command.starts].startup;
        let frames_needed = if is_anti_air { 1 } else { usize::from(startup).max(1) };
        let Some(last_index) = waited.len().checked_sub(frames_needed) else { return };

        let lead = gesture.lead() as usize;
        let mut stretch_began = None;
        let mut has_just_hit = false;
        for index in lead..=last_index {
            let now = &waited[index];
            if now.moves_hit < route.presses.len()
                || !can_start(self.data, &now.state, self.by, &gesture.command)
            {
                stretch_began = None;
                has_just_hit = false;
                continue;
            }
            let since = index - *stretch_began.get_or_insert(index);
            let is_falling = now.state.fighter(self.by.other()).is_airborne();
            if since == 0 {
                let press = index.saturating_sub(PRESS_AHEAD_FRAMES as usize).max(lead);
                if let Some(solution) = self.try_press(route, gesture, &waited[press - lead]) {
                    found.push(solution);
                    return;
                }
            } else if (is_walking || is_falling) && since.is_multiple_of(RETRY_FRAMES as usize) {
                let hits = self.try_press(route, gesture, &waited[index - lead]).is_some();
                if hits && has_just_hit {
                    found.extend(self.try_press(route, gesture, &waited[index - 1 - lead]));
                    return;
                }
                has_just_hit = hits;
            }
        }
    }

    /// Enters `gesture` from the frame after `from`. Returns the longer route if its move hits.
    fn try_press(&mut self, route: &Route, gesture: &Gesture, from: &PlayOut) -> Option<Solution> {
        let id = gesture.command.starts;
        let press = Press {
            gesture: gesture.clone(),
            frame: from.next_frame() + gesture.lead(),
            facing: from.state.fighter(self.by).toward,
        };
        let pressed = press.frame;
        let mut route = route.clone();
        route.presses.push(press);

        let mut play_out = from.clone();
        while !play_out.is_over() {
            self.frames_left = self.frames_left.checked_sub(1)?;
            route.step(self.record, &mut play_out, Opponent::Recorded);
            let is_hopeless = match play_out.latest.filter(|latest| latest.began >= pressed) {
                None => play_out.state.frame() > pressed + PRESS_AHEAD_FRAMES,
                Some(latest) if latest.id != id => true,
                Some(latest) => !latest.has_hit && self.has_missed(&play_out, gesture),
            };
            if is_hopeless {
                return None;
            }
        }
        let has_hit = play_out.moves_hit == route.presses.len();
        let works = has_hit && play_out.progress == Progress::Succeeded;
        works.then_some(Solution { route, end: play_out })
    }

    fn has_missed(&self, play_out: &PlayOut, gesture: &Gesture) -> bool {
        let phase = play_out.state.fighter(self.by).phase(&self.data.fighters[self.by]);
        phase.is_none_or(|phase| phase == Phase::Recovery)
            && !hits_later(self.data, self.by, gesture.command.starts)
    }
}
