"""One break of each kind to 0.1.0's public API. Each leaves the library itself compiling."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    """A replacement of text that occurs once in a file of the crate's `src`."""

    file: str
    old: str
    new: str


@dataclass(frozen=True)
class Break:
    kind: str
    crate: str
    # The label of the check that must fail, without the crate's name.
    check: str
    edits: list[Edit]


def prefix(file: str, anchor: str, text: str) -> Edit:
    return Edit(file, anchor, text + anchor)


def suffix(file: str, anchor: str, text: str) -> Edit:
    return Edit(file, anchor, anchor + text)


def hide_in_address_query(type_: str) -> list[Edit]:
    """Gives `AddressQuery` a private field that has only the auto traits of `type_`."""
    return [
        suffix("stun.rs", "pub struct AddressQuery {", f" new: std::marker::PhantomData<{type_}>,"),
        suffix("stun.rs", "Self { questions,", " new: std::marker::PhantomData,"),
    ]


BREAKS = [
    Break(
        "a removed item",
        "netcode",
        "sync_test: function",
        [Edit("lib.rs", "{SyncError, sync_test}", "SyncError")],
    ),
    Break(
        "a renamed item",
        "netcode",
        "Stutter: enum",
        [suffix("lib.rs", "pub use stutter::Stutter", " as Cause")],
    ),
    Break(
        "a renamed method",
        "netcode",
        "Stutter::diagnose: function",
        [Edit("stutter.rs", "pub fn diagnose", "pub fn explain")],
    ),
    Break(
        "a moved item",
        "netcode",
        "Stutter: enum",
        [Edit("lib.rs", "pub use stutter::Stutter;", ""), prefix("lib.rs", "mod stutter;", "pub ")],
    ),
    Break(
        "a changed parameter type",
        "netcode",
        "suggested_delay: function",
        [Edit("session/stats.rs", "ticks_per_second: u32", "ticks_per_second: u16")],
    ),
    Break(
        "a parameter type that the old one coerces to",
        "netcode",
        "AddressQuery::new: function",
        [
            Edit(
                "stun.rs",
                "servers: &[SocketAddr]) -> Self {",
                "servers: *const [SocketAddr]) -> Self { let servers: &[SocketAddr] = &[];",
            )
        ],
    ),
    Break(
        "a changed return type",
        "netcode",
        "suggested_delay: function",
        [
            Edit("session/stats.rs", "max_rollback: u32) -> u32", "max_rollback: u32) -> u64"),
            suffix("session/stats.rs", "as u32).min(MAX_INPUT_DELAY)", ".into()"),
        ],
    ),
    Break(
        "a stricter bound",
        "netcode",
        "sync_test: function",
        [suffix("sync_test.rs", "sync_test<G: Game", " + Send")],
    ),
    Break(
        "a stricter `impl Trait` argument",
        "netcode",
        "sync_test: function",
        [suffix("sync_test.rs", "Item = [G::Input; 2]>", " + Send")],
    ),
    Break(
        "a weaker `impl Trait` result",
        "netcode",
        "Audience::addresses: function",
        [Edit("spectate/audience.rs", "impl ExactSizeIterator", "impl Iterator")],
    ),
    Break(
        "a changed field type",
        "netcode",
        "SyncError.first: field",
        [
            Edit("sync_test.rs", "pub first: u64", "pub first: u128"),
            Edit(
                "sync_test.rs", "{ frame, first, again }", "{ frame, first: first.into(), again }"
            ),
        ],
    ),
    Break(
        "a changed constant type",
        "netcode",
        "MAX_SPECTATORS: constant",
        [
            Edit("spectate/audience.rs", "MAX_SPECTATORS: usize", "MAX_SPECTATORS: u8"),
            suffix("spectate/audience.rs", ">= MAX_SPECTATORS", ".into()"),
        ],
    ),
    Break(
        "a changed type alias",
        "sim",
        "Events: type alias",
        [
            Edit(
                "event.rs",
                "pub type Events = ArrayVec<Event, ",
                "pub type Events = ArrayVec<Event, 1",
            )
        ],
    ),
    Break(
        "a function that is no longer const",
        "sim",
        "Numpad::is_up: function",
        [Edit("input.rs", "pub const fn is_up", "pub fn is_up")],
    ),
    Break(
        "a new field in a closed struct",
        "sim",
        "Freeze: literal",
        [suffix("state.rs", "pub struct Freeze {", " pub new: u8,")],
    ),
    Break(
        "a private field in a closed struct",
        "sim",
        "Freeze: literal",
        [suffix("state.rs", "pub struct Freeze {", " new: u8,")],
    ),
    Break(
        "#[non_exhaustive] on a closed struct",
        "sim",
        "Freeze: literal",
        [prefix("state.rs", "pub struct Freeze {", "#[non_exhaustive] ")],
    ),
    Break(
        "a new variant in a closed enum",
        "netcode",
        "Vacated: exhaustive match",
        [suffix("rooms/server/mod.rs", "    Idle,", " New,")],
    ),
    Break(
        "#[non_exhaustive] on a closed enum",
        "netcode",
        "Vacated: exhaustive match",
        [prefix("rooms/server/mod.rs", "pub enum Vacated {", "#[non_exhaustive] ")],
    ),
    Break(
        "a new field in a variant",
        "netcode",
        "Vacated::Idle: literal",
        [
            Edit("rooms/server/mod.rs", "    Idle,", "Idle { seconds: u32 },"),
            suffix("rooms/server/mod.rs", "Vacated::Idle", " { seconds: 0 }"),
        ],
    ),
    Break(
        "a renumbered variant",
        "netcode",
        "Vacated::Idle: discriminant",
        [Edit("rooms/server/mod.rs", "    Idle,", "Idle = 9,")],
    ),
    Break(
        "a renamed variant of an open enum",
        "netcode",
        "Stutter::Ping: variant",
        [
            Edit("stutter.rs", "    Ping,", "Latency,"),
            Edit("stutter.rs", "Some(Self::Ping)", "Some(Self::Latency)"),
            Edit("stutter.rs", "Self::Ping =>", "Self::Latency =>"),
        ],
    ),
    Break(
        "a new required method",
        "netcode",
        "Referee: minimal implementation",
        [suffix("rooms/ruling.rs", "pub trait Referee {", " fn new_duty(&self);")],
    ),
    Break(
        "a new supertrait",
        "netcode",
        "Referee: minimal implementation",
        [suffix("rooms/ruling.rs", "pub trait Referee", ": Send")],
    ),
    Break(
        "a lost derive",
        "netcode",
        "Stutter: trait impls",
        [Edit("stutter.rs", "PartialEq, Eq)]", "PartialEq)]")],
    ),
    Break(
        "a lost Display",
        "netcode",
        "Stutter: trait impls",
        [Edit("stutter.rs", "impl fmt::Display", "impl fmt::LowerHex")],
    ),
    Break(
        "a lost Send",
        "netcode",
        "AddressQuery: trait impls",
        hide_in_address_query("std::sync::MutexGuard<'static, ()>"),
    ),
    Break(
        "a lost Sync",
        "netcode",
        "AddressQuery: trait impls",
        hide_in_address_query("std::sync::mpsc::Receiver<()>"),
    ),
]
