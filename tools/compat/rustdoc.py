"""Runs rustdoc, and finds in its JSON the public path of every item."""

import json
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = Any

# The JSON is not stable. This is the version that Rust 1.95 writes.
FORMAT_VERSION = 57

# Rustdoc names a foreign item by where it is defined, which is often a private module. An item
# of the standard library is usually public in its top module, and one of another crate at the
# crate's root. These modules are the exceptions.
FOREIGN_MODULES = {
    "fixed::types": "fixed::types",
    "serde_core::de": "serde::de",
    "serde_core::ser": "serde::ser",
}


class InexpressibleError(Exception):
    """A part of the API that the generator cannot turn into a check."""


class UnpromisedError(Exception):
    """An item that is hidden, or of an internal crate and not re-exported."""


def tagged(value: Json) -> tuple[str, Json]:
    """Splits one of rustdoc's enums into its variant and its contents."""
    if isinstance(value, str):
        return value, None
    [(variant, contents)] = value.items()
    return variant, contents


def document(checkout: Path, target: Path, crates: list[str], with_hidden: bool) -> Path:
    """Documents the crates with their default features, and returns the folder of JSON files."""
    packages = [f"--package=hindsight-{crate}" for crate in crates]
    flags = "-Z unstable-options --output-format json"
    if with_hidden:
        flags += " --document-hidden-items"
    unstable = {"RUSTC_BOOTSTRAP": "1", "RUSTDOCFLAGS": flags}
    subprocess.run(
        ["cargo", "doc", "--locked", "--no-deps", "--lib", f"--target-dir={target}", *packages],
        cwd=checkout,
        env=os.environ | unstable,
        check=True,
    )
    return target / "doc"


@dataclass(frozen=True)
class Export:
    """A public path, and the item that it leads to, as an id in `crate`'s JSON."""

    path: str
    crate: "Crate"
    id: int


class Crate:
    """The JSON of one library."""

    def __init__(self, file: Path) -> None:
        self.json = json.loads(file.read_text(encoding="utf-8"))
        if self.json["format_version"] != FORMAT_VERSION:
            raise InexpressibleError(
                f"{file} has format {self.json['format_version']}, not {FORMAT_VERSION}"
            )
        self.root = self.item(self.json["root"])
        self.name: str = self.root["name"]
        self.version: str = self.json["crate_version"]

    def item(self, id: int) -> Json:
        return self.json["index"][str(id)]

    def defines(self, id: int) -> bool:
        return str(id) in self.json["index"] and self.item(id)["crate_id"] == 0

    def definition(self, id: int) -> tuple[str, ...]:
        """Where an item is defined. Unlike its id, this is the same in every crate's JSON."""
        summary = self.json["paths"].get(str(id))
        if summary is None:
            raise InexpressibleError(f"item {id} has no path")
        return tuple(summary["path"])

    def items(self) -> Iterator[Json]:
        """Everything that the crate defines and rustdoc has not stripped as private."""
        return (item for item in self.json["index"].values() if item["crate_id"] == 0)


class Release:
    """All the libraries of one release, which name each other's items.

    An item of an `internal` crate is part of the API only if a `promised` one re-exports it.
    """

    def __init__(self, promised: list[Crate], internal: list[Crate], with_hidden: bool) -> None:
        self.promised = promised
        self.internal = internal
        # These promise all that their JSON holds, so an item with no path or no check is a mistake.
        self.wholly_promised = promised if with_hidden else []
        self._internal_items = {
            crate.definition(item["id"]): (crate, item["id"])
            for crate in internal
            for item in crate.items()
            if str(item["id"]) in crate.json["paths"]
        }
        self.exports: dict[Crate, list[Export]] = {}
        self._public_paths: dict[tuple[str, ...], str] = {}
        for crate in promised:
            exports = self._exports_of(crate, crate.root, crate.name)
            self.exports[crate] = sorted(exports, key=lambda export: export.path)
            for export in self.exports[crate]:
                if export.crate.defines(export.id):
                    self._public_paths.setdefault(export.crate.definition(export.id), export.path)

    def _exports_of(self, crate: Crate, module: Json, path: str) -> Iterator[Export]:
        for id in module["inner"]["module"]["items"]:
            item = crate.item(id)
            home, name = crate, item["name"]
            use = item["inner"].get("use")
            if use:
                id, name = use["id"], use["name"]
                if not crate.defines(id):
                    home, id = self._internal_items.get(crate.definition(id), (crate, id))
            is_module = home.defines(id) and "module" in home.item(id)["inner"]
            if use and use["is_glob"]:
                if not is_module:
                    raise InexpressibleError(f"{path} re-exports all of {use['source']}")
                yield from self._exports_of(home, home.item(id), path)
                continue
            yield Export(f"{path}::{name}", home, id)
            if is_module:
                yield from self._exports_of(home, home.item(id), f"{path}::{name}")

    def public_path(self, crate: Crate, id: int) -> str:
        """The path by which an outsider names an item that `crate` mentions."""
        definition = crate.definition(id)
        if definition in self._public_paths:
            return self._public_paths[definition]
        home, *modules, name = definition
        if any(home == ours.name for ours in self.wholly_promised):
            raise InexpressibleError(f"{'::'.join(definition)} has no public path")
        if any(home == ours.name for ours in self.promised + self.internal):
            raise UnpromisedError(f"{home}::{name}")
        module = "::".join([home, *modules])
        if module in FOREIGN_MODULES:
            return f"{FOREIGN_MODULES[module]}::{name}"
        if home in ("alloc", "core", "std"):
            return f"std::{modules[0]}::{name}"
        return f"{home}::{name}"
