//! Holds a finding to its sentence. It shares no code with the search: it reads the words, plays the
//! inputs, and looks at the sim's events.

use hindsight_review::{Finding, FindingKind, MatchRecord, REACTION_FRAMES};
use hindsight_sim::data::Phase;
use hindsight_sim::{Action, CounterState, Event, EventKind, Input, Side, State};

/// An event, and the state before the step that caused it.
struct Seen {
    event: Event,
    before: State,
}

/// Plays the finding's inputs from its frame, and returns what happened and the last state.
fn play(
    record: &MatchRecord,
    start: &State,
    finding: &Finding,
    opponent: impl Fn(&State) -> Input,
) -> (Vec<Seen>, State) {
    let mut state = start.clone();
    let mut seen = Vec::new();
    for held in &finding.inputs {
        let before = state.clone();
        let mut inputs = [opponent(&state); 2];
        inputs[finding.by] = held.facing(finding.facing);
        let events = record.data.step(&mut state, inputs);
        seen.extend(events.into_iter().map(|event| Seen { event, before: before.clone() }));
    }
    (seen, state)
}

fn is_damage(event: &Event) -> bool {
    matches!(event.kind, EventKind::Hit { .. } | EventKind::Slam { .. } | EventKind::Armor { .. })
}

/// The text between two phrases of the sentence.
fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

/// The name of the move that caused an event.
fn name<'a>(record: &'a MatchRecord, event: &Event) -> &'a str {
    &record.data.fighters[event.by.unwrap()][event.action.unwrap()].name
}

/// Panics unless each of `findings` does what it says.
pub(crate) fn check_all(record: &MatchRecord, findings: &[Finding]) {
    let mut in_order: Vec<&Finding> = findings.iter().collect();
    in_order.sort_by_key(|finding| finding.frame);
    let mut state = record.start.clone();
    let mut past = Vec::new();
    for finding in in_order {
        while state.frame() + 1 < finding.frame {
            let inputs = record.inputs_on(state.frame() + 1);
            past.extend(record.data.step(&mut state, inputs));
        }
        let check =
            Check { record, finding, start: &state, past: &past, text: finding.text("You") };
        if let Err(fault) = check.all() {
            panic!("{fault}: {}\n{finding:?}", check.text);
        }
    }
}

fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}

struct Check<'a> {
    record: &'a MatchRecord,
    finding: &'a Finding,
    /// The state before the finding's frame, and all the events that led to it.
    start: &'a State,
    past: &'a [Event],
    text: String,
}

impl Check<'_> {
    fn opponent(&self) -> Side {
        self.finding.by.other()
    }

    fn all(&self) -> Result<(), &'static str> {
        let recorded = |state: &State| self.record.inputs_on(state.frame() + 1)[self.opponent()];
        let (seen, end) = play(self.record, self.start, self.finding, recorded);
        let reacted = between(&self.text, "had time to block ", ", by holding");
        if let Some(attack) = reacted.or(between(&self.text, "have blocked ", ", by holding")) {
            self.cost(attack)?;
            return self.block(attack, &seen);
        }
        if let Some(throw) = between(&self.text, "could have broken ", ", by pressing") {
            self.cost(throw)?;
            let is_break = |seen: &Seen| seen.event.kind == EventKind::ThrowBreak;
            let health = |state: &State| state.fighter(self.finding.by).health;
            return require(
                seen.iter().any(is_break) && health(&end) == health(self.start),
                "thrown",
            );
        }
        self.combo(&seen, &end)?;
        let is_opening = |seen: &&Seen| {
            seen.event.by == Some(self.finding.by)
                && matches!(seen.event.kind, EventKind::Hit { .. } | EventKind::Throw)
        };
        let opening = seen.iter().find(is_opening).ok_or("nothing hit")?;
        let is_own_doing = opening.event.began >= self.finding.frame;
        require(is_own_doing || self.text.contains("gone on"), "an earlier move hit")?;
        if self.text.contains("could have punished") {
            self.punish(opening)
        } else if let Some(moves) = between(&self.text, "in the gap between ", ", with") {
            self.gap(moves, opening)
        } else if self.text.contains("out of their jump") {
            self.anti_air(opening)
        } else {
            self.continuation()
        }
    }

    /// The last event of the past by `side` that `is_wanted` accepts.
    fn last(&self, side: Side, is_wanted: fn(EventKind) -> bool) -> Result<&Event, &'static str> {
        let mut past = self.past.iter().rev();
        past.find(|event| event.by == Some(side) && is_wanted(event.kind))
            .ok_or("it never happened")
    }

    /// In the record the attack did hit, in the way and for the health that the sentence gives.
    fn cost(&self, attack: &str) -> Result<(), &'static str> {
        let by = self.finding.by;
        let mut state = self.start.clone();
        let step = |state: &mut State| {
            let inputs = self.record.inputs_on(state.frame() + 1);
            self.record.data.step(state, inputs)
        };
        let mut own_move = None;
        let (hit, health, last_phase) = loop {
            require(state.frame() < self.record.last_frame(), "it never hit")?;
            let before = state.fighter(by).clone();
            own_move = own_move.or(before.current_move(&self.record.data.fighters[by]));
            let is_it = |event: &Event| {
                event.by != Some(by)
                    && matches!(event.kind, EventKind::Hit { .. } | EventKind::Slam { .. })
                    && name(self.record, event) == attack
            };
            if let Some(hit) = step(&mut state).into_iter().find(is_it) {
                break (hit, before.health, before.phase(&self.record.data.fighters[by]));
            }
        };
        let timing = match hit.kind {
            EventKind::Hit { timing, .. } => timing,
            _ => CounterState::Plain,
        };
        let is_punish = timing == CounterState::Punish;
        if self.text.contains("got punished") {
            require(is_punish && own_move.is_some(), "it was no punish")?;
        } else if self.text.contains(" pressed ") {
            require(timing == CounterState::Counter, "it was no counter hit")?;
            require(
                last_phase.is_some_and(|phase| phase != Phase::Recovery),
                "another move was hit",
            )?;
        }
        let mut left = state.fighter(by).health;
        while state.frame() < self.record.last_frame() && left > 0 {
            let hits = state.fighter(by).combo.hits;
            let was_hit = step(&mut state).iter().any(|e| e.by != Some(by) && is_damage(e));
            let now = state.fighter(by);
            if now.combo.hits < hits + u16::from(was_hit) {
                break;
            }
            left = now.health;
        }
        require(self.text.contains(&format!("It cost {} health", health - left)), "another cost")?;
        require(self.text.contains("and the round") == (left == 0), "the round was not at stake")
    }

    fn block(&self, attack: &str, seen: &[Seen]) -> Result<(), &'static str> {
        let theirs = seen.iter().map(|seen| &seen.event).filter(|e| e.by == Some(self.opponent()));
        let is_block = |event: &&Event| {
            matches!(event.kind, EventKind::Block { .. }) && name(self.record, event) == attack
        };
        let block = theirs.clone().find(is_block).ok_or("it was not blocked")?;
        let mut same_move = theirs.filter(|event| event.began <= block.began);
        require(!same_move.any(is_damage), "it hit all the same")?;
        let guard = if self.text.contains("down and back") { "1" } else { "4" };
        let mut inputs = self.finding.inputs.iter();
        require(inputs.all(|held| held.to_string() == guard), "something else is held")
    }

    /// The named moves come out in order as one combo, for the damage or the K.O. that is claimed.
    fn combo(&self, seen: &[Seen], end: &State) -> Result<(), &'static str> {
        let by = self.finding.by;
        let mut hurts = seen.iter().filter(|seen| seen.event.by != Some(by));
        require(!hurts.any(|seen| is_damage(&seen.event)), "the player was hit")?;

        let (route, claim) = self.text.rsplit_once(", for ").ok_or("no claim")?;
        let route = route.rsplit_once(" with ").ok_or("no route")?.1;
        let route = route.trim_start_matches("a walk forward and ");
        let mut state = self.start.clone();
        let mut named = route.split(", then ").peekable();
        let mut hits = state.fighter(by.other()).combo.hits;
        let mut damage = state.fighter(by.other()).combo.damage;
        for held in &self.finding.inputs {
            let mut inputs = self.record.inputs_on(state.frame() + 1);
            inputs[by] = held.facing(self.finding.facing);
            let was = state.fighter(by).clone();
            let health = state.fighter(by.other()).health;
            let events = self.record.data.step(&mut state, inputs);
            let fighter = state.fighter(by);
            if let Some(current) = fighter.current_move(&self.record.data.fighters[by])
                && (was.action != fighter.action || fighter.frame < was.frame)
            {
                named.next_if(|&name| name == current.name);
            }
            let combo = state.fighter(by.other()).combo;
            if events.iter().any(|event| event.by == Some(by) && is_damage(event)) {
                require(combo.hits > hits, "the opponent recovered between two hits")?;
                hits = combo.hits;
                damage += health - state.fighter(by.other()).health;
            }
        }
        require(named.next().is_none(), "a named move did not come out")?;

        if let Some(round) = between(claim, "a K.O. in round ", ".") {
            require(self.finding.kind == FindingKind::MissedFinish, "the kind is wrong")?;
            require(round == end.round().number.to_string(), "the round is wrong")?;
            require(end.fighter(by.other()).health == 0, "it is no K.O.")
        } else {
            require(claim.starts_with(&format!("{damage} damage")), "the damage differs")
        }
    }

    /// Whatever the opponent holds, they lose the same health.
    fn cannot_be_defended(&self) -> Result<(), &'static str> {
        let opponent = self.opponent();
        let recorded = |state: &State| self.record.inputs_on(state.frame() + 1)[opponent];
        let health = |end: State| end.fighter(opponent).health;
        let claimed = health(play(self.record, self.start, self.finding, recorded).1);
        for guard in [Input::LEFT, Input::LEFT | Input::DOWN] {
            let defend = |state: &State| match state.fighter(opponent) {
                held if held.action == Action::Thrown && state.frame().is_multiple_of(2) => {
                    Input::THROW
                }
                fighter => guard.facing(fighter.toward),
            };
            let end = play(self.record, self.start, self.finding, defend).1;
            require(health(end) == claimed, "it can be defended")?;
        }
        Ok(())
    }

    fn punish(&self, opening: &Seen) -> Result<(), &'static str> {
        let seen_since = if let Some(blocked) = between(&self.text, "blocked ", ", and could") {
            let block =
                self.last(self.opponent(), |kind| matches!(kind, EventKind::Block { .. }))?;
            require(name(self.record, block) == blocked, "another move was blocked")?;
            block.began
        } else if self.text.contains(" parried ") {
            self.last(self.finding.by, |kind| kind == EventKind::Clash)?.frame
        } else {
            let missed = between(&self.text, "the missed ", " with ").ok_or("no move is named")?;
            let mut past = self.past.iter().rev();
            let is_swing = |event: &&Event| {
                event.kind == EventKind::Swing
                    && event.by == Some(self.opponent())
                    && name(self.record, event) == missed
            };
            let swing = past.find(is_swing).ok_or("that move was not done")?;
            let touches = |event: &Event| {
                event.by == swing.by && event.began == swing.began && event.kind.damage().is_some()
            };
            require(!self.past.iter().any(touches), "it did not miss")?;
            swing.frame
        };
        require(self.finding.frame >= seen_since + REACTION_FRAMES, "there is no time to react")?;
        if let EventKind::Hit { timing, .. } = opening.event.kind {
            require(timing == CounterState::Punish, "the hit is no punish")?;
        }
        self.cannot_be_defended()
    }

    fn gap(&self, moves: &str, opening: &Seen) -> Result<(), &'static str> {
        let block = self.last(self.opponent(), |kind| matches!(kind, EventKind::Block { .. }))?;
        let theirs = &self.record.data.fighters[self.opponent()];
        let beaten = opening.before.fighter(self.opponent()).current_move(theirs);
        let beaten = beaten.ok_or("they were not attacking")?;
        let seen = format!("{} and {}", name(self.record, block), beaten.name);
        require(seen == moves, "the gap is between other moves")?;
        let is_counter_hit =
            matches!(opening.event.kind, EventKind::Hit { timing: CounterState::Counter, .. });
        require(is_counter_hit, "it did not hit first")
    }

    fn anti_air(&self, opening: &Seen) -> Result<(), &'static str> {
        let jump = self.last(self.opponent(), |kind| kind == EventKind::Jump)?;
        require(self.finding.frame >= jump.frame + REACTION_FRAMES, "there is no time to react")?;
        require(opening.before.fighter(self.opponent()).is_airborne(), "they had landed")
    }

    fn continuation(&self) -> Result<(), &'static str> {
        let named =
            between(&self.text, "hit with ", ", and could have gone on").ok_or("unknown")?;
        let combo = self.start.fighter(self.opponent()).combo;
        let hits = self.past.iter().rev().filter(|e| e.by == Some(self.finding.by) && is_damage(e));
        let mut hits = hits.take(combo.hits.into());
        require(hits.any(|hit| name(self.record, hit) == named), "that move is not in the combo")?;
        self.cannot_be_defended()
    }
}
