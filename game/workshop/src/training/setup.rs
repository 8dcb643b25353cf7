//! What is kept of a session from one visit to the next.
//!
//! It comes back from a file, and perhaps after the fighters have been patched. So it names moves
//! and gauges by id, checks each number as it is read, and holds no [`State`], which the sim trusts.

use std::collections::BTreeMap;

use hindsight_data::{format_inputs, parse_inputs};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Fx, Side, State};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{MAX_RECORDING_FRAMES, RECORDING_SLOTS, Recordings, Training, TrainingSettings};

/// A session's settings, recordings and saved position, for [`Training::restore`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TrainingSetup {
    #[serde(serialize_with = "write_recordings", deserialize_with = "read_recordings")]
    recordings: Recordings,
    settings: TrainingSettings,
    position: Option<[SavedFighter; 2]>,
}

/// As much of a fighter in a saved position as still means something after a patch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedFighter {
    /// From mid-stage, to the right.
    x: i16,
    health: i32,
    meter: i32,
    #[serde(default)]
    gauges: BTreeMap<String, u16>,
}

impl SavedFighter {
    fn of(data: &MatchData, state: &State, side: Side) -> SavedFighter {
        let fighter = state.fighter(side);
        let ids = data.move_tables[side].gauges().iter().map(|gauge| gauge.id.clone());
        SavedFighter {
            x: fighter.position.x.to_num(),
            health: fighter.health,
            meter: fighter.meter,
            gauges: ids.zip(fighter.gauges().iter().copied()).collect(),
        }
    }
}

/// Both fighters at rest. The sim brings each number within what the data allows.
fn state_of(data: &MatchData, fighters: &[SavedFighter; 2], seed: u64) -> State {
    let mut state = data.start_without_intro(seed);
    data.place_at(&mut state, fighters.each_ref().map(|fighter| Fx::from_num(fighter.x)));
    for side in Side::BOTH {
        let fighter = &fighters[side];
        data.set_health(&mut state, side, fighter.health);
        data.set_meter(&mut state, side, fighter.meter);
        for (index, gauge) in data.move_tables[side].gauges().iter().enumerate() {
            if let Some(&value) = fighter.gauges.get(&gauge.id) {
                data.set_gauge(&mut state, side, index, value);
            }
        }
    }
    state
}

impl Training {
    /// What is worth keeping of this session.
    pub fn setup(&self) -> TrainingSetup {
        let fighters =
            |state| Side::BOTH.map(|side| SavedFighter::of(self.match_data(), state, side));
        TrainingSetup {
            recordings: self.dummy.recordings.clone(),
            settings: self.drill.clone(),
            position: self.saved.as_ref().map(fighters),
        }
    }

    /// Takes up an earlier session's `setup`, and [restarts](Self::restart). Its saved position comes
    /// back with both fighters standing.
    pub fn restore(&mut self, setup: TrainingSetup) {
        let seed = self.random.seed();
        self.saved = setup.position.map(|fighters| state_of(self.match_data(), &fighters, seed));
        self.dummy.recordings = setup.recordings;
        self.drill = setup.settings;
        self.restart();
    }
}

fn write_recordings<S: Serializer>(recordings: &Recordings, to: S) -> Result<S::Ok, S::Error> {
    recordings.each_ref().map(|inputs| format_inputs(inputs)).serialize(to)
}

fn read_recordings<'de, D: Deserializer<'de>>(from: D) -> Result<Recordings, D::Error> {
    let texts = Vec::<String>::deserialize(from)?;
    if texts.len() > RECORDING_SLOTS {
        return Err(de::Error::custom(format!("there are at most {RECORDING_SLOTS} recordings")));
    }
    let mut recordings = Recordings::default();
    for (recording, text) in recordings.iter_mut().zip(texts) {
        *recording = parse_inputs(&text).map_err(de::Error::custom)?;
        if recording.len() > MAX_RECORDING_FRAMES {
            let message = format!("a recording has at most {MAX_RECORDING_FRAMES} frames");
            return Err(de::Error::custom(message));
        }
    }
    Ok(recordings)
}

/// Reads a whole number from `MIN` to `MAX`.
pub(super) fn within<'de, D: Deserializer<'de>, T: TryFrom<i64>, const MIN: u16, const MAX: u16>(
    from: D,
) -> Result<T, D::Error> {
    let value = i64::deserialize(from)?;
    let is_in_range = (i64::from(MIN)..=i64::from(MAX)).contains(&value);
    T::try_from(value).ok().filter(|_| is_in_range).ok_or_else(|| {
        de::Error::custom(format!("{value} is out of range; use a number from {MIN} to {MAX}"))
    })
}

/// Reads the number of a recording's slot.
pub(super) fn slot<'de, D: Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
    within::<_, _, 0, { RECORDING_SLOTS as u16 - 1 }>(from)
}
