//! A scenario: two fighters, where they stand, and what each holds on every frame.

use std::collections::BTreeMap;

use hindsight_sim::data::{GameData, MatchData};
use hindsight_sim::{Fx, Input, Side, State};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::number::Int;
use crate::{
    Library, Problems, Source, UnknownFighter, format_inputs, parse, parse_inputs, suggest,
};

/// The newest format of the file that can be read.
const FORMAT: u32 = 2;

/// A scripted piece of a round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenario {
    /// What it shows.
    pub name: String,
    /// Between the origins; zero is touching. `None` is the distance at the start of a round.
    pub distance: Option<Fx>,
    /// Who has their back to the wall.
    pub corner: Option<Side>,
    /// The match's seed.
    pub seed: u32,
    /// P1's fighter and inputs, and then P2's.
    pub parts: [ScenarioSide; 2],
    /// For a listed combo, what P1 should do to P2.
    pub expect: Option<Expectation>,
}

/// One side of a [`Scenario`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScenarioSide {
    /// The fighter's id.
    pub fighter: String,
    /// What is held on each frame, with right toward where the opponent starts.
    pub inputs: Vec<Input>,
    /// Health at the start, if not full.
    pub health: Option<i32>,
    /// Meter at the start.
    pub meter: i32,
    /// What some of its gauges hold at the start, by id.
    pub gauges: BTreeMap<String, u16>,
    /// Whether letting go of a button ends a motion.
    pub negative_edge: bool,
}

/// The combo that a scenario should give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Expectation {
    /// How many hits it has.
    pub hits: u16,
    /// The damage of all its hits together.
    pub damage: i32,
}

/// A scripted piece of a round, for `hindsight script`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScenarioFile {
    /// What it shows.
    #[serde(default)]
    name: String,
    /// `"touching"`, or the distance between the origins. Default: as at the start of a round.
    distance: Option<Distance>,
    /// Who has their back to the wall.
    corner: Option<Corner>,
    /// Seeds moves that have a random part. Default 0.
    seed: Option<Int<0, { i32::MAX }>>,
    /// The side that starts on the left.
    p1: PartFile,
    /// The side that starts on the right.
    p2: PartFile,
    /// The combo that P1 should land. `data check` warns when a listed combo no longer does.
    expect: Option<ExpectFile>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "cannot read the distance; write \"touching\" or a number")]
enum Distance {
    Units(f64),
    Word(String),
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Corner {
    #[serde(alias = "P1")]
    P1,
    #[serde(alias = "P2")]
    P2,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PartFile {
    /// The fighter's id.
    fighter: String,
    /// What is held on each frame, such as `"2 3 6L 5*40"`; neutral afterwards.
    #[serde(default)]
    inputs: String,
    /// Health at the start. Default: full.
    health: Option<Int<1, 100_000>>,
    /// Meter at the start. Default 0.
    meter: Option<Int<0, 100_000>>,
    /// What the fighter's gauges hold at the start, by id. Default: each one's `start`.
    #[serde(default)]
    gauges: BTreeMap<String, Int<0, 60_000>>,
    /// Whether letting go of a button ends a motion, as pressing it does.
    #[serde(default)]
    negative_edge: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ExpectFile {
    /// Hits in the combo.
    hits: Int<1, 10_000>,
    /// The damage of all its hits together.
    damage: Int<0, { i32::MAX }>,
}

impl Distance {
    fn resolve(self, library: &Library) -> Result<Fx, String> {
        let max: f64 = library.rules().stage.max_distance.to_num();
        match self {
            Distance::Units(units) if (0.0..=max).contains(&units) => Ok(Fx::from_num(units)),
            Distance::Word(word) if word.trim().eq_ignore_ascii_case("touching") => Ok(Fx::ZERO),
            _ => {
                let hint = format!("write \"touching\", or a number up to {max}");
                Err(format!("the fighters cannot stand at this distance; {hint}"))
            }
        }
    }
}

impl Scenario {
    /// Two fighters as at the start of a round, who do nothing.
    pub fn between(fighters: [&str; 2]) -> Scenario {
        let parts =
            fighters.map(|id| ScenarioSide { fighter: id.to_owned(), ..ScenarioSide::default() });
        Scenario { parts, ..Scenario::default() }
    }

    /// Reads a scenario file, checking it against the roster.
    pub fn read(source: &Source, library: &Library) -> Result<Scenario, Problems> {
        let mut problems = Problems::default();
        let Some(file) = parse::<ScenarioFile>(source, FORMAT, &mut problems) else {
            return Err(problems);
        };
        let mut report =
            |keys: &[&str], message: &str| problems.push(source.problem_with_hint(keys, message));
        let mut distance = None;
        if let Some(written) = file.distance {
            match written.resolve(library) {
                Ok(units) => distance = Some(units),
                Err(message) => report(&["distance"], &message),
            }
        }
        let parts = [("p1", file.p1), ("p2", file.p2)].map(|(key, written)| {
            let mut side = ScenarioSide {
                health: written.health.map(|health| health.0),
                meter: written.meter.map_or(0, |meter| meter.0),
                gauges: written.gauges.into_iter().map(|(id, value)| (id, value.u16())).collect(),
                negative_edge: written.negative_edge,
                ..ScenarioSide::default()
            };
            if let Ok(table) = library.move_table(&written.fighter) {
                let known = || table.gauges().iter().map(|gauge| gauge.id.as_str());
                for id in side.gauges.keys().filter(|id| known().all(|known| known != *id)) {
                    let message = format!("there is no gauge `{id}`; {}", suggest(id, known()));
                    report(&[key, "gauges", id], &message);
                }
            }
            match library.fighter(&written.fighter) {
                Ok(fighter) => side.fighter = fighter.id.clone(),
                Err(unknown) => report(&[key, "fighter"], &unknown.to_string()),
            }
            match parse_inputs(&written.inputs) {
                Ok(inputs) => side.inputs = inputs,
                Err(message) => report(&[key, "inputs"], &message),
            }
            side
        });
        let scenario = Scenario {
            name: crate::printable(&file.name),
            distance,
            corner: file.corner.map(|corner| match corner {
                Corner::P1 => Side::P1,
                Corner::P2 => Side::P2,
            }),
            seed: file.seed.map_or(0, |seed| seed.0.unsigned_abs()),
            parts,
            expect: file
                .expect
                .map(|expect| Expectation { hits: expect.hits.u16(), damage: expect.damage.0 }),
        };
        if problems.is_empty() { Ok(scenario) } else { Err(problems) }
    }

    /// The file that [`Scenario::read`] reads back as this.
    pub fn to_toml(&self) -> String {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        // It is written in the oldest format that can hold it.
        let needs_newest =
            self.parts.iter().any(|part| part.negative_edge || !part.gauges.is_empty());
        let format = if needs_newest { FORMAT } else { 1 };
        let mut lines =
            vec![format!("format = {format}"), format!("name = {}", quoted(&self.name))];
        match self.distance {
            Some(units) if units == 0 => lines.push("distance = \"touching\"".to_owned()),
            Some(units) => lines.push(format!("distance = {units}")),
            None => {}
        }
        if let Some(side) = self.corner {
            lines.push(format!("corner = \"p{}\"", side.index() + 1));
        }
        if self.seed != 0 {
            lines.push(format!("seed = {}", self.seed));
        }
        if let Some(Expectation { hits, damage }) = self.expect {
            lines.push(format!("expect = {{ hits = {hits}, damage = {damage} }}"));
        }
        for (number, part) in (1..).zip(&self.parts) {
            lines.push(format!("\n[p{number}]\nfighter = {}", quoted(&part.fighter)));
            if !part.inputs.is_empty() {
                lines.push(format!("inputs = \"{}\"", format_inputs(&part.inputs)));
            }
            if let Some(health) = part.health {
                lines.push(format!("health = {health}"));
            }
            if part.meter > 0 {
                lines.push(format!("meter = {}", part.meter));
            }
            for (id, value) in &part.gauges {
                lines.push(format!("gauges.{} = {value}", quoted(id)));
            }
            if part.negative_edge {
                lines.push("negative_edge = true".to_owned());
            }
        }
        lines.join("\n") + "\n"
    }

    /// The tables and the state before its first frame.
    pub fn set_up(&self, library: &Library) -> Result<(MatchData, State), UnknownFighter> {
        let fighters = self.parts.each_ref().map(|part| part.fighter.as_str());
        let mut data = library.match_data(fighters, library.rules().options)?;
        let mut state = data.start_without_intro(self.seed.into());
        data.place(
            &mut state,
            self.distance.unwrap_or(data.rules.stage.start_distance),
            self.corner,
        );
        for side in Side::BOTH {
            let part = &self.parts[side];
            data.input_styles[side].negative_edge = part.negative_edge;
            // The state limits this to the fighter's full health.
            data.set_health(&mut state, side, part.health.unwrap_or(i32::MAX));
            data.set_meter(&mut state, side, part.meter);
            for (index, gauge) in data.move_tables[side].gauges().iter().enumerate() {
                if let Some(&value) = part.gauges.get(&gauge.id) {
                    data.set_gauge(&mut state, side, index, value);
                }
            }
        }
        Ok((data, state))
    }

    /// As [`set_up`](Scenario::set_up), with the closed part of the tables: see [`Library::game`].
    pub fn start(&self, library: &Library) -> Result<(GameData, State), UnknownFighter> {
        let (data, state) = self.set_up(library)?;
        Ok((data.game_data(), state))
    }

    /// Both inputs of each frame, in screen directions, for as long as the longer list.
    pub fn inputs(&self) -> impl Iterator<Item = [Input; 2]> + '_ {
        let length = self.parts[0].inputs.len().max(self.parts[1].inputs.len());
        (0..length).map(|frame| {
            Side::BOTH.map(|side| {
                let held = self.parts[side].inputs.get(frame).copied().unwrap_or_default();
                held.facing(side.starting_facing())
            })
        })
    }
}
