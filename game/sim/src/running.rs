//! How to run a match on a [`MatchData`]: start it, step it, look at it, and set it up for a test.

use crate::data::{MatchData, MoveId};
use crate::{Boxes, Events, FullScene, Fx, Input, Side, State, step};

impl MatchData {
    /// A match about to begin. Both fighters' random number generators start from `seed`, so
    /// it favours neither.
    pub fn start(&self, seed: u64) -> State {
        State::start(&self.tables(), seed)
    }

    /// A match in which the players have control from the first step, for scenarios and training.
    pub fn start_without_intro(&self, seed: u64) -> State {
        let mut state = self.start(seed);
        state.start_fight();
        state
    }

    /// Advances the match by one frame, and returns what happened on it. Once the match is over,
    /// does nothing.
    ///
    /// `inputs` is what P1 and P2 hold on this frame. The same data, state and inputs always give
    /// the same result, and nothing is allocated.
    ///
    /// ```
    /// use hindsight_sim::{EventKind, Input, Outcome};
    ///
    /// # let library = hindsight_data::shipped();
    /// # let data = library.match_data(["ember", "gale"], library.rules().options).unwrap();
    /// let mut state = data.start(0);
    /// let events = data.step(&mut state, [Input::NEUTRAL; 2]);
    /// assert_eq!(events[0].kind, EventKind::RoundStart { number: 1 });
    /// assert_eq!(state.frame(), 1);
    ///
    /// // If nobody presses anything, every round times out and the match is a draw.
    /// while state.outcome().is_none() {
    ///     data.step(&mut state, [Input::NEUTRAL; 2]);
    /// }
    /// assert_eq!(state.outcome(), Some(Outcome::Draw));
    /// ```
    ///
    /// # Panics
    ///
    /// It may panic if `state` was made for other data and has not been through
    /// [`adapt`](MatchData::adapt), or if the data is outside the bounds that the loader checks.
    #[inline]
    pub fn step(&self, state: &mut State, inputs: [Input; 2]) -> Events {
        let mut events = Events::new();
        step::run(&self.tables(), state, inputs, &mut events);
        events
    }

    /// The scene of `state`, with the events of the step that made it.
    pub fn scene(&self, state: &State, events: Events) -> FullScene {
        FullScene::of(&self.tables(), state, events)
    }

    /// `side`'s boxes, in world space.
    pub fn boxes(&self, state: &State, side: Side) -> Boxes {
        state.fighters[side].all_boxes(&self.fighters[side], &self.move_tables[side])
    }

    /// Whether `side` has the meter, the gauges and the place that a move needs, whatever it is
    /// doing now.
    pub fn conditions_hold(&self, state: &State, side: Side, id: MoveId) -> bool {
        let situation = state.fighters[side].situation();
        step::conditions::hold(&self.tables(), state, side, &situation, id)
    }

    /// Stands the fighters `distance` apart, with `corner`'s back to the wall or else at mid-stage.
    /// The distance is brought within what the rules allow, so zero means touching.
    pub fn place(&self, state: &mut State, distance: Fx, corner: Option<Side>) {
        state.put(&self.tables(), distance, corner);
    }

    /// Stands each fighter at its `x`, facing the other, so either may be on the left. They are
    /// moved as far as the walls and the rules on distance require.
    pub fn place_at(&self, state: &mut State, x: [Fx; 2]) {
        state.put_at(&self.tables(), x);
    }

    /// Gives `side` a full charge, back and down, as if it had been held until now. A training dummy
    /// needs it to do a charge move without crouching and blocking first.
    pub fn give_charge(&self, state: &mut State, side: Side) {
        let fighter = &mut state.fighters[side];
        fighter.input_buffer.fill_charges(&self.rules.input, fighter.toward);
    }

    /// Sets health, between 1 and the fighter's full health.
    pub fn set_health(&self, state: &mut State, side: Side, health: i32) {
        state.put_health(&self.tables(), side, health);
    }

    /// Sets meter, between empty and full.
    pub fn set_meter(&self, state: &mut State, side: Side, meter: i32) {
        state.put_meter(&self.tables(), side, meter);
    }

    /// Sets the gauge at `index`, between empty and full. It does nothing if there is no such gauge.
    pub fn set_gauge(&self, state: &mut State, side: Side, index: usize, value: u16) {
        if let Some(gauge) = self.move_tables[side].gauges().get(index) {
            state.fighters[side].gauges[index] = value.min(gauge.max);
        }
    }

    /// Carries a state over from `old` data to this, as after an edit. Moves and projectiles under
    /// way are dropped, since they may no longer exist. Each fighter keeps the same fraction of full
    /// health, and the gauges that it still has.
    pub fn adapt(&self, state: &mut State, old: &MatchData) {
        state.carry_over(&old.tables(), &self.tables());
    }
}
