//! Lays a fighter's moves out as lines: in sections, with each follow-up under what it follows.

use hindsight_sim::Side;
use hindsight_sim::data::{
    BranchOn, Class, ContactSet, Guard, MatchData, Mechanic, MoveId, Stance,
};

use super::entry::{Entry, version_letter};
use super::{cancels, conditions};

/// In the order of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Specials,
    Supers,
    Movement,
    Unique,
    Throws,
    Normals,
    System,
}

#[derive(Debug)]
pub(super) enum Line {
    Heading(Section),
    Move(Box<MoveRow>),
}

/// The words of one row. Any but the name may be empty.
#[derive(Debug)]
pub(super) struct MoveRow {
    pub(super) section: Section,
    /// How many moves must come before it.
    pub(super) depth: usize,
    /// Its light, medium and heavy versions, or the one move. Never empty.
    pub(super) versions: Vec<Version>,
    pub(super) name: String,
    pub(super) command: String,
    pub(super) shortcut: String,
    pub(super) cost: String,
    pub(super) startup: String,
    pub(super) conditions: String,
    pub(super) about: String,
    pub(super) cancels: String,
}

/// The numbers of one version that its data gives.
#[derive(Debug)]
pub(super) struct Version {
    pub(super) id: MoveId,
    /// Its button, if the row has several versions.
    pub(super) letter: String,
    pub(super) startup: u16,
    /// With its later parts, before scaling.
    pub(super) damage: i64,
    pub(super) is_in_air: bool,
}

/// How the player gets to a row's move.
#[derive(Clone)]
enum Route {
    Command,
    /// Its command, while the move above has gone in one of these ways.
    FollowUp(ContactSet),
    /// Holding these buttons, which began the move above.
    Hold(String),
    /// Letting them go.
    Release(String),
}

pub(super) fn of(data: &MatchData, side: Side) -> Vec<Line> {
    let entries = Entry::all(data, side);
    let mut commands: Vec<&Entry> =
        entries.iter().filter(|entry| entry.has_input() && !entry.is_follow_up()).collect();
    // An enhanced special comes straight after the plain one that it is like.
    commands.sort_by_key(|entry| {
        let family = entries.iter().position(|other| other.first().family == entry.first().family);
        (section_of(entry), family)
    });
    let mut list = List { data, entries: &entries, lines: Vec::new(), expanded: Vec::new() };
    for group in commands.chunk_by(|a, b| section_of(a) == section_of(b)) {
        let section = section_of(group[0]);
        list.lines.push(Line::Heading(section));
        for entry in group {
            list.add(entry, Route::Command, section, 0);
        }
    }
    list.lines
}

fn section_of(entry: &Entry) -> Section {
    let class = entry.first().class;
    let is_shared = match entry.rules().mechanic {
        None | Some(Mechanic::Enhanced | Mechanic::PowerUp) => false,
        // A parry that takes a motion or a direction is the fighter's own counter.
        Some(Mechanic::Parry) => class == Class::Normal,
        Some(_) => true,
    };
    match class {
        _ if is_shared => Section::System,
        _ if !entry.has_button() => Section::Movement,
        Class::Special => Section::Specials,
        Class::Super => Section::Supers,
        Class::CommandNormal => Section::Unique,
        Class::Throw => Section::Throws,
        Class::Normal => Section::Normals,
    }
}

struct List<'a> {
    data: &'a MatchData,
    entries: &'a [Entry<'a>],
    lines: Vec<Line>,
    /// The moves whose follow-ups have been listed. Listing them only once ends any circle.
    expanded: Vec<MoveId>,
}

impl<'a> List<'a> {
    fn add(&mut self, entry: &Entry, route: Route, section: Section, depth: usize) {
        let mut row = self.row(entry, &route, section, depth);
        let mut sequels = self.sequels(entry, &route);
        if !self.expanded.contains(&entry.versions[0]) {
            self.expanded.push(entry.versions[0]);
        } else if !sequels.is_empty() {
            row.about = "It goes on as shown above.".into();
            sequels.clear();
        }
        self.lines.push(Line::Move(Box::new(row)));
        for (sequel, route) in sequels {
            self.add(sequel, route, section, depth + 1);
        }
    }

    /// The moves that the player can choose to go on with: held versions, and then follow-ups.
    fn sequels(&self, entry: &Entry, route: &Route) -> Vec<(&'a Entry<'a>, Route)> {
        let parts = entry.parts();
        let held = match route {
            Route::Hold(buttons) | Route::Release(buttons) => buttons.clone(),
            _ if entry.has_button() => entry.buttons(),
            _ => entry.command(),
        };
        let mut sequels = Vec::new();
        for other in self.entries.iter().filter(|other| other.versions != entry.versions) {
            let branches = parts.iter().flat_map(|&part| &entry.table[part].branches);
            let mut to_other = branches.filter(|branch| other.versions.contains(&branch.to));
            let route = to_other.find_map(|branch| match branch.on {
                BranchOn::Hold => Some(Route::Hold(held.clone())),
                BranchOn::Release => Some(Route::Release(held.clone())),
                _ => None,
            });
            sequels.extend(route.map(|route| (other, route)));
        }
        for other in self.entries.iter().filter(|other| other.is_follow_up()) {
            let on = cancels::contacts(entry, &parts, other);
            if on != ContactSet::default() {
                sequels.push((other, Route::FollowUp(on)));
            }
        }
        sequels
    }

    fn row(&self, entry: &Entry, route: &Route, section: Section, depth: usize) -> MoveRow {
        let mut sentences = Vec::new();
        let command = match route {
            Route::Command => entry.command(),
            Route::FollowUp(on) => {
                sentences.extend(cancels::contact_words(*on).map(|words| format!("On {words}.")));
                format!("then {}", entry.command())
            }
            Route::Hold(buttons) => format!("keep holding {}", buttons.trim_start()),
            Route::Release(buttons) => format!("let go of {}", buttons.trim_start()),
        };
        sentences.extend(conditions::sentences(entry, self.entries));
        let has_shortcut =
            self.data.options.shortcuts && matches!(route, Route::Command | Route::FollowUp(_));
        MoveRow {
            section,
            depth,
            versions: entry.versions.iter().map(|&id| version(entry, id)).collect(),
            name: entry.name().into(),
            command,
            shortcut: if has_shortcut { entry.shortcuts() } else { String::new() },
            cost: cost(self.data, entry.first().cost),
            startup: span(entry, |id| entry.fighter[id].first_attack_frame().into()),
            conditions: sentences.join(" "),
            about: about(entry).into(),
            cancels: cancels::describe(entry, self.entries),
        }
    }
}

fn version(entry: &Entry, id: MoveId) -> Version {
    let listed = &entry.fighter[id];
    Version {
        id,
        letter: version_letter(listed).unwrap_or_default().into(),
        startup: listed.first_attack_frame(),
        damage: entry.damage(id),
        is_in_air: listed.stance == Stance::Air,
    }
}

/// A number that differs between versions is shown as a range, such as "12-16".
fn span(entry: &Entry, number: impl Fn(MoveId) -> i64) -> String {
    let numbers: Vec<i64> = entry.versions.iter().copied().map(number).collect();
    match (numbers.iter().min(), numbers.iter().max()) {
        (Some(min), Some(max)) if min < max => format!("{min}-{max}"),
        (_, Some(max @ 1..)) => max.to_string(),
        _ => "-".into(),
    }
}

fn cost(data: &MatchData, meter: i32) -> String {
    let stock = data.system.stock;
    if meter == 0 {
        String::new()
    } else if meter == stock {
        "1 stock".into()
    } else if stock == 0 {
        format!("{}% meter", meter * 100 / data.rules.meter.max.max(1))
    } else if meter % stock == 0 {
        format!("{} stocks", meter / stock)
    } else {
        format!("{:.1} stocks", f64::from(meter) / f64::from(stock))
    }
}

/// The move's own description, or else how it must be blocked.
fn about<'a>(entry: &Entry<'a>) -> &'a str {
    let first = entry.first();
    let guard = first.attacks().find_map(|attack| match attack.guard {
        Guard::Low => Some("Must be blocked crouching."),
        Guard::High => Some("Must be blocked standing."),
        Guard::Mid => None,
    });
    if first.about.is_empty() { guard.unwrap_or("") } else { &first.about }
}
