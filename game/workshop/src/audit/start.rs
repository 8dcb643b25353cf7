//! Where a search starts: the place, the distance, the attacker's resources, and what the defender
//! is doing.

use hindsight_data::{Scenario, command_inputs};
use hindsight_sim::data::{Gauge, Guard, MatchData, MoveId, Stance, StartStates};
use hindsight_sim::{Fx, Input, Side, State};

use crate::harness::{ATTACKER, DEFENDER};

#[derive(Clone, Debug)]
pub(super) struct Start {
    /// Who has their back to the wall, if anyone.
    pub(super) corner: Option<Side>,
    /// Between the origins. Zero is touching.
    pub(super) distance: Fx,
    pub(super) resources: Resources,
    pub(super) behaviour: Behaviour,
    pub(super) allows_setups: bool,
}

/// Distances at which the attacker may set something up first, such as a jump, are this far apart.
/// The others are tried only with an attack at once.
const SETUP_SPACING: Fx = Fx::lit("48");
/// A defender's attack is tried from this many of those distances.
const ATTACK_DISTANCES: i32 = 4;

/// Starts for each of `corners` and `behaviours`, from touching to as far apart as fighters can be,
/// `step` apart.
pub(super) fn spread(
    data: &MatchData,
    resources: Resources,
    corners: &[Option<Side>],
    behaviours: &[Behaviour],
    step: Fx,
) -> Vec<Start> {
    let touching = Start::touching(resources).state(data).distance();
    let gaps = (0..).map(|count| step * count);
    let gaps = gaps.take_while(|&gap| touching + gap <= data.rules.stage.max_distance);
    let mut starts = Vec::new();
    for gap in gaps {
        let distance = if gap == 0 { Fx::ZERO } else { touching + gap };
        let allows_setups = gap % SETUP_SPACING == 0;
        let is_near = gap < SETUP_SPACING * ATTACK_DISTANCES;
        for &behaviour in behaviours {
            if matches!(behaviour, Behaviour::Attacks(_)) && !(allows_setups && is_near) {
                continue;
            }
            let start = |&corner| Start { corner, distance, resources, behaviour, allows_setups };
            starts.extend(corners.iter().map(start));
        }
    }
    starts
}

/// What the attacker starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Resources {
    pub(super) meter: i32,
    pub(super) gauges: [u16; Gauge::MAX_COUNT],
    /// With `None`, it is full.
    pub(super) health: Option<i32>,
}

/// What the defender does until the first contact. One who crouches goes on crouching after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Behaviour {
    Stands,
    Crouches,
    /// Blocks for ever, and always guesses right.
    Blocks,
    Jumps,
    /// Does a move, which lets the attacker counter it, punish it, parry it, block it or be hit.
    Attacks(MoveId),
}

impl Behaviour {
    /// What the defender holds on each frame, facing right.
    pub(super) fn inputs(self, data: &MatchData) -> Vec<Input> {
        match self {
            Behaviour::Stands | Behaviour::Crouches | Behaviour::Blocks => Vec::new(),
            Behaviour::Jumps => vec![Input::UP],
            Behaviour::Attacks(id) => {
                data.move_tables[DEFENDER].command_of(id).map(command_inputs).unwrap_or_default()
            }
        }
    }

    /// An attack of each kind that the defender has: mid, low and high strikes, a launcher and a
    /// projectile. Each is the slowest of its kind, which gives the attacker the most time. The
    /// first is the plainest.
    pub(super) fn attacks(data: &MatchData) -> Vec<Behaviour> {
        let table = &data.move_tables[DEFENDER];
        let mut candidates: Vec<_> = (data.fighters[DEFENDER].each_move())
            .filter(|&(id, listed)| {
                let conditions = &table[id].conditions;
                let is_simple = conditions.count() == 0
                    && conditions.states.contains(StartStates::NEUTRAL)
                    && listed.cost == 0
                    && listed.stance != Stance::Air
                    && listed.throw.is_none()
                    && listed.immunity.is_empty()
                    && listed.armor.is_none();
                let needs_no_charge = table.command_of(id).is_some_and(|command| {
                    !command.motion.is_some_and(|motion| motion.is_charge())
                });
                is_simple && needs_no_charge
            })
            .filter_map(|(id, listed)| {
                let attack = listed.attacks().next()?;
                let kind = (
                    listed.projectile.is_some(),
                    listed.attacks().any(|attack| attack.launch.is_some()),
                    table[id].hit(0).always.hard_knockdown == Some(true),
                    attack.guard == Guard::Low,
                    attack.guard == Guard::High,
                );
                Some((kind, !listed.motion.is_empty(), std::cmp::Reverse(listed.total()), id))
            })
            .collect();
        candidates.sort();
        candidates.dedup_by_key(|(kind, ..)| *kind);
        candidates.into_iter().map(|(.., id)| Behaviour::Attacks(id)).collect()
    }
}

impl Start {
    /// At mid-stage, touching a defender who stands still.
    pub(super) fn touching(resources: Resources) -> Start {
        Start {
            corner: None,
            distance: Fx::ZERO,
            resources,
            behaviour: Behaviour::Stands,
            allows_setups: true,
        }
    }

    pub(super) fn state(&self, data: &MatchData) -> State {
        let mut state = data.start_without_intro(0);
        data.place(&mut state, self.distance, self.corner);
        data.set_meter(&mut state, ATTACKER, self.resources.meter);
        data.set_health(&mut state, ATTACKER, self.resources.health.unwrap_or(i32::MAX));
        for (index, &value) in self.resources.gauges.iter().enumerate() {
            data.set_gauge(&mut state, ATTACKER, index, value);
        }
        state
    }

    /// A scenario that starts in [`state`](Start::state), with no inputs yet.
    pub(super) fn to_scenario(&self, data: &MatchData) -> Scenario {
        let mut scenario = Scenario::between(data.fighters.each_ref().map(|each| each.id.as_str()));
        scenario.distance = Some(self.distance);
        scenario.corner = self.corner;
        let attacker = &mut scenario.parts[ATTACKER];
        attacker.meter = self.resources.meter;
        attacker.health = self.resources.health;
        for (gauge, &value) in
            data.move_tables[ATTACKER].gauges().iter().zip(&self.resources.gauges)
        {
            if value != gauge.start {
                attacker.gauges.insert(gauge.id.clone(), value);
            }
        }
        scenario
    }

    pub(super) fn is_cornered(&self) -> bool {
        self.corner == Some(DEFENDER)
    }

    /// Where it is, as a finding's name says it.
    pub(super) fn place(&self) -> &'static str {
        match self.corner {
            None => "mid-screen",
            Some(DEFENDER) => "in the corner",
            Some(ATTACKER) => "out of the corner",
        }
    }
}
