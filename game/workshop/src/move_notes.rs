//! A move's rules in a few words for each key, for `data table` and `data diff`.

use hindsight_sim::data::{
    Anchor, Branch, BranchOn, CancelRule, ContactSet, EffectKind, FighterData, HitResult,
    HitResults, Immunity, Mechanic, MoveId, MoveRules, MoveSet, MoveTable, Parry, StartStates,
    Window,
};
use hindsight_sim::{ContactResult, Fx, Rect, Vec2};

/// What one key of a move comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveNote {
    /// The key in the file, such as `after`.
    pub key: &'static str,
    /// Its value in words, such as `first_cut on hit`.
    pub text: String,
    /// The frames that it applies on, which follow the move's timing.
    pub frames: Option<Window>,
}

impl std::fmt::Display for MoveNote {
    /// Its text and its frames, without its key.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.frames {
            Some(Window { first, last }) => write!(f, "{} (frames {first}-{last})", self.text),
            None => f.write_str(&self.text),
        }
    }
}

/// A note for each thing that the move needs, leads to or does besides its plain attacks. A key may
/// have several.
pub fn move_notes(fighter: &FighterData, table: &MoveTable, id: MoveId) -> Vec<MoveNote> {
    let mut notes = Notes { fighter, table, id, rules: &table[id], list: Vec::new() };
    notes.add_start();
    notes.add_conditions();
    notes.add_cancels();
    notes.add_timeline();
    notes.add_results();
    notes.add_projectile();
    notes.list
}

struct Notes<'a> {
    fighter: &'a FighterData,
    table: &'a MoveTable,
    id: MoveId,
    rules: &'a MoveRules,
    list: Vec<MoveNote>,
}

impl Notes<'_> {
    fn add(&mut self, key: &'static str, text: impl Into<String>, frames: Option<Window>) {
        let note = MoveNote { key, text: text.into(), frames };
        if !self.list.contains(&note) {
            self.list.push(note);
        }
    }

    fn add_if(&mut self, key: &'static str, text: Option<String>) {
        if let Some(text) = text {
            self.add(key, text, None);
        }
    }

    fn name(&self, id: MoveId) -> &str {
        &self.fighter[id].id
    }

    fn names(&self, set: MoveSet) -> String {
        let members = self.fighter.each_move().filter(|(id, _)| set.contains(*id));
        members.map(|(_, listed)| listed.id.as_str()).collect::<Vec<_>>().join("/")
    }

    fn gauge(&self, index: u8) -> &str {
        &self.table.gauges()[usize::from(index)].id
    }

    fn is_follow_up(&self, id: MoveId) -> bool {
        !self.table[id].conditions.states.contains(StartStates::NEUTRAL)
    }

    fn add_start(&mut self) {
        let rules = self.rules;
        let cost = self.fighter[self.id].cost;
        self.add_if("cost", (cost > 0).then(|| cost.to_string()));
        self.add_if("mechanic", rules.mechanic.map(Mechanic::name).map(str::to_owned));
        let states = rules.conditions.states;
        if states != StartStates::NEUTRAL && states != StartStates::NONE {
            let names = StartStates::NAMES.iter().filter(|(state, _)| states.contains(*state));
            self.add("while", names.map(|(_, name)| *name).collect::<Vec<_>>().join("/"), None);
        }
        if !self.is_follow_up(self.id) {
            return;
        }
        let Notes { table, id, .. } = *self;
        for (earlier, listed) in self.fighter.each_move() {
            for rule in table[earlier].cancels.iter().filter(|rule| rule.into.contains(id)) {
                self.add("after", format!("{}{}", listed.id, on_text(rule.on)), Some(rule.window));
            }
        }
    }

    fn add_conditions(&mut self) {
        let conditions = &self.rules.conditions;
        let distances = [
            ("closer than", conditions.closer_than),
            ("further than", conditions.further_than),
            ("higher than", conditions.higher_than),
            ("wall within", conditions.wall_within),
        ];
        for (words, limit) in distances {
            self.add_if("when", limit.map(|limit| format!("{words} {limit}")));
        }
        self.add_if(
            "when",
            conditions.health_at_most.map(|limit| format!("health at most {limit}%")),
        );
        self.add_if("when", conditions.projectile.map(|set| format!("{} is out", self.names(set))));
        self.add_if("when", conditions.moving.map(|way| format!("moving {way:?}").to_lowercase()));
        for need in &conditions.gauges {
            let gauge = self.gauge(need.gauge).to_owned();
            self.add_if("when", (need.min > 0).then(|| format!("{gauge} at least {}", need.min)));
            self.add_if("when", need.max.map(|max| format!("{gauge} at most {max}")));
            self.add_if("spend", (need.spend > 0).then(|| format!("{gauge} {}", need.spend)));
        }
    }

    fn add_cancels(&mut self) {
        for cancel in &self.fighter[self.id].cancels {
            self.add_cancel(&CancelRule::new(cancel.window, ContactSet::CONTACT, cancel.into));
        }
        for rule in &self.rules.cancels {
            self.add_cancel(rule);
        }
    }

    /// All specials or all supers are named by their class, so that a new special does not show as
    /// a change to every move that cancels into specials. A follow-up has its own note.
    fn add_cancel(&mut self, rule: &CancelRule) {
        let mut targets = Vec::new();
        for (id, target) in self.fighter.each_move() {
            if !rule.into.contains(id)
                || (self.is_follow_up(id) && self.rules.cancels.contains(rule))
            {
                continue;
            }
            let class = format!("{:?}", target.class).to_lowercase();
            let has_whole_class = self.fighter.each_move().all(|(other, listed)| {
                listed.class != target.class
                    || self.is_follow_up(other)
                    || rule.into.contains(other)
            });
            let is_by_class = target.class.is_special() && has_whole_class;
            targets.push(if is_by_class { class } else { target.id.clone() });
        }
        targets.extend(rule.jump.then(|| "jump".to_owned()));
        targets.extend(rule.dash.then(|| "dash".to_owned()));
        targets.sort();
        targets.dedup();
        if !targets.is_empty() {
            let on = match rule.on {
                ContactSet::CONTACT => String::new(),
                ContactSet::ANY => " on hit/block/miss".to_owned(),
                other => on_text(other),
            };
            self.add("cancel", targets.join("/") + &on, Some(rule.window));
        }
    }

    fn add_timeline(&mut self) {
        let rules = self.rules;
        for timed in &rules.hurt_boxes {
            self.add("hurtbox", box_text(timed.value), Some(timed.window));
        }
        if let Some(parry) = rules.parry {
            self.add("parry", parry_text(parry), Some(parry.window));
        }
        for &Branch { window, on, to, .. } in &rules.branches {
            let on = match on {
                BranchOn::Contact(ContactSet::ANY) => String::new(),
                BranchOn::Contact(on) => on_text(on),
                other => format!(" on {other:?}").to_lowercase(),
            };
            self.add("branch", format!("to {}{on}", self.name(to)), window);
        }
        for effect in &rules.effects {
            let text = self.effect_text(effect.kind) + &on_text(effect.on);
            self.add("effects", text, Some(effect.window));
        }
        self.add_if(
            "miss_recovery",
            (rules.miss_recovery > 0).then(|| rules.miss_recovery.to_string()),
        );
        self.add_if("free_in_air", rules.free_in_air.then(|| "yes".to_owned()));
        self.add_if("committed", rules.committed.then(|| "yes".to_owned()));
    }

    fn effect_text(&self, kind: EffectKind) -> String {
        match kind {
            EffectKind::Gauge(index, amount) => format!("{} {amount:+}", self.gauge(index)),
            EffectKind::Meter(amount) => format!("meter {amount:+}"),
            EffectKind::Teleport(anchor, to) => {
                format!("teleport {} from {}", pair(to), anchor_name(anchor))
            }
            EffectKind::Fire(id) => format!("fire {}", self.name(id)),
            EffectKind::Detonate(set) => format!("detonate {}", self.names(set)),
            other => format!("{other:?}").to_lowercase(),
        }
    }

    fn add_results(&mut self) {
        let rules = self.rules;
        // Where the hits differ, each note says which it is about.
        let are_alike = rules.hits.windows(2).all(|pair| pair[0] == pair[1]);
        for (number, results) in (1..).zip(&rules.hits) {
            let which = if are_alike { String::new() } else { format!("hit {number}: ") };
            self.add_hit_results(&which, results);
        }
        self.add_hit_results("", &rules.projectile.results);
        self.add_hit_results("", &rules.throw.results);
        if rules.throw.catches_airborne {
            let catches = if rules.throw.catches_grounded { "ground/air" } else { "air" };
            self.add("throw", format!("catches {catches}"), None);
        }
    }

    fn add_hit_results(&mut self, which: &str, results: &HitResults) {
        for (key, value) in result_keys(&results.always) {
            self.add(key, format!("{which}{value}"), None);
        }
        let situations = [
            ("on_air", &results.on_air),
            ("on_counter", &results.on_counter),
            ("on_punish", &results.on_punish),
        ];
        for (situation, result) in situations {
            for (key, value) in result_keys(result) {
                self.add(situation, format!("{which}{key} {value}"), None);
            }
        }
    }

    fn add_projectile(&mut self) {
        let projectile = &self.rules.projectile;
        let in_group = |(id, _): &(MoveId, _)| self.table[*id].projectile.group == projectile.group;
        let first_of_group =
            self.fighter.each_move().find(in_group).filter(|_| projectile.group > 0);
        let texts = [
            (projectile.limit > 1).then(|| format!("limit {}", projectile.limit)),
            first_of_group.map(|(_, first)| format!("group of {}", first.id)),
            (projectile.anchor != Anchor::Fighter)
                .then(|| format!("from {}", anchor_name(projectile.anchor))),
            (projectile.delay > 0).then(|| format!("delay {}", projectile.delay)),
            (projectile.acceleration != Fx::ZERO)
                .then(|| format!("acceleration {}", projectile.acceleration)),
            projectile.harmless.then(|| "harmless".to_owned()),
            projectile.stun_includes_hitstop.then(|| "stun_includes_hitstop".to_owned()),
            projectile.then.map(|id| format!("then {}", self.name(id))),
        ];
        for text in texts {
            self.add_if("projectile", text);
        }
    }
}

/// The keys that a result sets, and their values.
fn result_keys(result: &HitResult) -> impl Iterator<Item = (&'static str, String)> {
    let yes_or_no = |is_set: bool| if is_set { "yes" } else { "no" }.to_owned();
    let keys = [
        ("damage", result.damage.map(|damage| damage.to_string())),
        ("hitstun", result.hitstun.map(|frames| frames.to_string())),
        ("hitstop", result.hitstop.map(|frames| frames.to_string())),
        ("pushback", result.pushback.map(|distance| distance.to_string())),
        ("launch", result.launch.map(pair)),
        ("juggle", result.juggle.map(|points| points.to_string())),
        ("bounce", result.bounce.map(|off| format!("{off:?}").to_lowercase())),
        (
            "knockdown",
            result.hard_knockdown.map(|is_hard| if is_hard { "hard" } else { "soft" }.to_owned()),
        ),
        ("crumple", result.crumple.map(yes_or_no)),
        ("force_stand", result.force_stand.map(yes_or_no)),
    ];
    keys.into_iter().filter_map(|(key, value)| Some((key, value?)))
}

/// Such as ` on hit/block`. A set that has everything needs no words.
fn on_text(on: ContactSet) -> String {
    if on == ContactSet::ANY {
        return String::new();
    }
    let all = [
        (ContactResult::Hit, "hit"),
        (ContactResult::Blocked, "block"),
        (ContactResult::None, "miss"),
    ];
    let names: Vec<&str> = all
        .into_iter()
        .filter(|(contact, _)| on.contains(*contact))
        .map(|(_, name)| name)
        .collect();
    format!(" on {}", names.join("/"))
}

fn parry_text(parry: Parry) -> String {
    let kinds = [
        (Immunity::STRIKE, "strike"),
        (Immunity::PROJECTILE, "projectile"),
        (Immunity::AIR, "air"),
    ];
    let kinds: Vec<&str> = kinds
        .into_iter()
        .filter(|(kind, _)| parry.against.covers(*kind))
        .map(|(_, name)| name)
        .collect();
    let mut text = kinds.join("/");
    if parry.guards != [true; 3] {
        let guards = ["mid", "low", "high"].into_iter().zip(parry.guards);
        let guards: Vec<&str> =
            guards.filter(|(_, is_parried)| *is_parried).map(|(name, _)| name).collect();
        text += &format!(" if {}", guards.join("/"));
    }
    if parry.reflects {
        text += " and reflects";
    }
    text
}

fn anchor_name(anchor: Anchor) -> &'static str {
    match anchor {
        Anchor::Opponent => "opponent",
        Anchor::MoveStart => "move_start",
        _ => "fighter",
    }
}

pub(crate) fn pair(Vec2 { x, y }: Vec2) -> String {
    format!("[{x}, {y}]")
}

pub(crate) fn box_text(Rect { left, right, bottom, top }: Rect) -> String {
    format!("[{left}, {right}, {bottom}, {top}]")
}
