//! A string of moves that leaves the defender no gap, and every way to add one more to it.

use std::iter::repeat_n;

use hindsight_data::{charge_for, spell};
use hindsight_sim::data::{Binding, GameData, MoveId, Stance};
use hindsight_sim::{Action, EventKind, Fighter, Fx, Input, Side, State, step};

use crate::rig;

const ATTACKER: Side = Side::P1;
const DEFENDER: Side = Side::P2;
/// No string is followed for longer than this between two contacts.
const PATIENCE: usize = 400;
/// How many frames after it could first be pressed a move is tried.
const DELAYS: [usize; 16] = [0, 1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 24, 28, 34, 42, 54];

/// What is being searched.
#[derive(Clone, Copy)]
pub(super) struct Bench<'a> {
    pub(super) data: &'a GameData,
    pub(super) corner: Option<Side>,
    /// Whether the defender blocks everything, or nothing.
    pub(super) blocked: bool,
    pub(super) has_meter: bool,
}

/// The play so far, up to the first contact of its last move.
#[derive(Clone)]
pub(super) struct Chain {
    pub(super) state: State,
    /// In screen directions.
    pub(super) inputs: Vec<[Input; 2]>,
    pub(super) moves: Vec<MoveId>,
    /// Whether the last move waited for the one before to end, rather than cancelling it.
    pub(super) linked: bool,
}

/// All that decides how a chain can go on, rounded so that near twins are searched once.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Situation([i32; 7], Action, Action);

impl Chain {
    pub(super) fn situation(&self, data: &GameData) -> Situation {
        let (attacker, defender) = (self.state.fighter(ATTACKER), self.state.fighter(DEFENDER));
        let to_wall = data.rules.stage.limit() + defender.toward.apply(defender.position.x);
        let numbers = [
            (attacker.position.x - defender.position.x).abs().to_num::<i32>() / 2,
            to_wall.to_num::<i32>().min(200) / 10,
            defender.position.y.to_num::<i32>() / 10,
            defender.combo.juggle.into(),
            defender.length.into(),
            attacker.frame.into(),
            i32::from(self.state.projectile(ATTACKER).is_some()),
        ];
        Situation(numbers, attacker.action, defender.action)
    }
}

/// Whether the fighter still cannot act on the next step.
pub(super) fn is_held(state: &State, fighter: &Fighter) -> bool {
    let timer_runs = fighter.hitstop > 0 || state.is_frozen() || fighter.frame < fighter.length;
    match fighter.action {
        Action::Hitstun(_) | Action::Blockstun { .. } => timer_runs,
        Action::AirHit { .. } | Action::Thrown => true,
        _ => false,
    }
}

impl Bench<'_> {
    /// Each move on the floor that makes contact from touching distance.
    pub(super) fn openers(&self) -> Vec<Chain> {
        let mut state = rig::start(self.data, Fx::ZERO, self.corner);
        state.set_meter(self.data, ATTACKER, if self.has_meter { i32::MAX } else { 0 });
        let start = Chain { state, inputs: Vec::new(), moves: Vec::new(), linked: false };
        let charging = if self.idle() == Input::NEUTRAL { 0 } else { self.data.rules.input.charge };
        let open = |binding: &Binding| {
            let lead_in: Vec<Input> = repeat_n(self.idle(), charging.into()).collect();
            self.attempt(&start, &lead_in, binding)
        };
        self.bindings().filter_map(open).collect()
    }

    /// Every chain that is one move longer: by a cancel, or by a link after waiting, walking or
    /// dashing.
    pub(super) fn extensions(&self, chain: &Chain) -> Vec<Chain> {
        let waited = self.follow(chain);
        let frames = || waited.iter().map(|(state, _)| state.fighter(ATTACKER)).enumerate();
        // Each is a number of frames to wait, such that a press on the next frame counts.
        let cancel = frames().position(|(_, fighter)| fighter.hitstop == 0).map(|index| index + 1);
        let free = frames().position(|(_, fighter)| fighter.action.is_free());
        let mut lead_ins: Vec<(Vec<Input>, bool)> = Vec::new();
        lead_ins.extend(cancel.map(|frames| (vec![self.idle(); frames], false)));
        let dash = [Input::RIGHT, Input::NEUTRAL, Input::RIGHT];
        let is_juggle = chain.state.fighter(DEFENDER).is_airborne();
        for (free, delay) in free.into_iter().flat_map(|free| DELAYS.map(|delay| (free, delay))) {
            if free + delay >= waited.len() {
                break;
            }
            let after =
                |between: Input| repeat_n(self.idle(), free).chain(repeat_n(between, delay));
            lead_ins.push((after(Input::RIGHT).collect(), true));
            if is_juggle && delay > 0 {
                lead_ins.push((after(self.idle()).collect(), true));
            }
            if delay >= usize::from(self.data.fighters[0].dash_forward.frames) && free >= 2 {
                let mut inputs: Vec<Input> = after(Input::NEUTRAL).collect();
                inputs[free - 2..=free].copy_from_slice(&dash);
                lead_ins.push((inputs, true));
            }
        }

        let current = chain.state.fighter(ATTACKER).current_move(&self.data.fighters[0]);
        let mut found = Vec::new();
        for (lead_in, linked) in &lead_ins {
            for binding in self.bindings() {
                let cancels =
                    |into| current.iter().flat_map(|m| &m.cancels).any(|c| c.into.contains(into));
                let startup = usize::from(self.data.fighters[0][binding.starts].startup);
                let in_time = lead_in.len() + startup <= waited.len();
                if in_time && (*linked || cancels(binding.starts)) {
                    // The steps of a motion take the place of the last frames of waiting.
                    let kept = lead_in.len().saturating_sub(spell(&binding.command).len() - 1);
                    let longer = self.attempt(chain, &lead_in[..kept], binding);
                    found.extend(longer.map(|longer| Chain { linked: *linked, ..longer }));
                }
            }
        }
        found
    }

    /// The frames that follow if the attacker does no more, for as long as the defender is held.
    pub(super) fn follow(&self, chain: &Chain) -> Vec<(State, [Input; 2])> {
        let (mut state, mut frames) = (chain.state.clone(), Vec::new());
        while frames.len() < PATIENCE && is_held(&state, state.fighter(DEFENDER)) {
            let inputs = self.inputs(&state, self.idle(), chain.moves.last().copied());
            step(self.data, &mut state, inputs);
            frames.push((state.clone(), inputs));
        }
        frames
    }

    /// Holds `lead_in`, then does the move. Succeeds if it makes contact before any gap.
    fn attempt(&self, chain: &Chain, lead_in: &[Input], binding: &Binding) -> Option<Chain> {
        let mut command = spell(&binding.command);
        if let [press] = &mut command[..]
            && press.holds(Input::DOWN)
        {
            // Crouching normals keep a charge.
            *press |= self.idle();
        }
        let pressed = chain.state.frame() + (lead_in.len() + command.len()) as u32;
        let script = lead_in.iter().chain(&command).copied().chain(repeat_n(self.idle(), PATIENCE));
        let (mut state, mut added) = (chain.state.clone(), Vec::new());
        for own in script {
            let attacker = state.fighter(ATTACKER);
            let is_under_way = matches!(attacker.action, Action::Move(_) | Action::Throwing(_));
            let has_missed =
                state.frame() >= pressed && !is_under_way && state.projectile(ATTACKER).is_none();
            if has_missed || !chain.moves.is_empty() && !is_held(&state, state.fighter(DEFENDER)) {
                return None;
            }
            let coming = if state.frame() + 1 >= pressed {
                Some(binding.starts)
            } else {
                chain.moves.last().copied()
            };
            let inputs = self.inputs(&state, own, coming);
            added.push(inputs);
            let mut events = step(self.data, &mut state, inputs).into_iter();
            let contact = events.find(|event| {
                event.began >= pressed
                    && matches!(
                        event.kind,
                        EventKind::Hit { .. } | EventKind::Block { .. } | EventKind::Throw
                    )
            });
            if let Some(event) = contact {
                let as_wanted = matches!(event.kind, EventKind::Block { .. }) == self.blocked;
                return (as_wanted && event.action == Some(binding.starts)).then(|| Chain {
                    state,
                    inputs: [&chain.inputs[..], &added].concat(),
                    moves: [&chain.moves[..], &[binding.starts]].concat(),
                    linked: false,
                });
            }
        }
        None
    }

    fn inputs(&self, state: &State, own: Input, coming: Option<MoveId>) -> [Input; 2] {
        let guard = || rig::perfect_guard(self.data, state, coming.unwrap_or(MoveId(0)));
        let theirs = if self.blocked { guard() } else { Input::NEUTRAL };
        [own.facing(state.fighter(ATTACKER).toward), theirs]
    }

    /// What is held between moves: a charge, for a fighter who has a use for one.
    fn idle(&self) -> Input {
        let bindings = &self.data.fighters[0].bindings;
        bindings.iter().find_map(|binding| charge_for(&binding.command)).unwrap_or_default()
    }

    fn bindings(&self) -> impl Iterator<Item = &Binding> {
        let own = &self.data.fighters[0];
        let usable = own.each_move().filter(|(_, each)| {
            each.stance != Stance::Air
                && each.throw.is_none_or(|throw| throw.combos)
                && (self.has_meter || each.cost == 0)
        });
        usable.map(|(id, _)| rig::binding(own, id))
    }
}
