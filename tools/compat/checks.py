"""Turns each public item of a crate into Rust that compiles only while the item is unchanged.

Types are compared through `*mut T` and function pointers. Unlike a reference or an argument,
neither coerces to a type that is merely similar.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from rustdoc import Crate, Export, InexpressibleError, Json, Release, UnpromisedError, tagged
from syntax import Scope, angled, commas

# Stable Rust cannot name the first four. A bound on `Drop` means nothing to a program.
UNCHECKED_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin", "Drop"}
# Serde's `remote = "Self"` makes these public. The trait's method of the same name is checked.
DERIVED_METHODS = {"hindsight_data::look::Look::deserialize"}


@dataclass(frozen=True, order=True)
class Check:
    """One line of the program, and what a reader is told when it does not compile."""

    label: str
    code: str


def function(scope: Scope, parameters: str, body: str, output: str = "") -> str:
    arrow = f" -> {output}" if output else ""
    return f"fn check{scope.generics()}({parameters}){arrow}{scope.where()} {{ {body} }}"


def implements(scope: Scope, type_: str, bounds: str) -> str:
    """Code that compiles only if `type_` meets `bounds` for all of the scope's parameters."""
    return (
        f"trait Has{scope.generics()}: {bounds}{scope.where()} {{}} "
        f"impl{scope.generics()} Has{scope.arguments()} for {type_}{scope.where()} {{}}"
    )


def is_non_exhaustive(item: Json) -> bool:
    return "non_exhaustive" in item["attrs"]


class Checker:
    """Collects the checks of some of one crate's items, and what could not be expressed."""

    def __init__(self, release: Release, crate: Crate, exports: list[Export]) -> None:
        self.release = release
        self.crate = crate
        self.checks: list[Check] = []
        self.counts: Counter[str] = Counter()
        self.failures: list[str] = []
        self.unpromised: list[str] = []
        self._visited: set[int] = set()

        for export in exports:
            with self._reporting(export.path):
                self._export(export)
        self._trait_impls(crate.items() if crate in release.promised else self._impls_of(exports))
        if crate in release.wholly_promised:
            self._report_unvisited()

    @contextmanager
    def _reporting(self, subject: str) -> Iterator[None]:
        """Notes a failure and goes on, so that one run lists them all."""
        try:
            yield
        except InexpressibleError as error:
            self.failures.append(f"{subject}: {error}")
        except UnpromisedError as error:
            self.unpromised.append(f"{subject} names {error}")

    def _impls_of(self, exports: list[Export]) -> Iterator[Json]:
        ids: set[int] = set()
        for export in exports:
            _, details = tagged(self.crate.item(export.id)["inner"])
            ids.update(details.get("impls", []), details.get("implementations", []))
        return (self.crate.item(id) for id in sorted(ids) if self.crate.defines(id))

    def _report_unvisited(self) -> None:
        for item in self.crate.items():
            kind, _ = tagged(item["inner"])
            if item["id"] not in self._visited and kind not in ("impl", "module", "use"):
                self.failures.append(f"{self.crate.name}: no check for the {kind} {item['name']}")

    def _visit(self, id: int) -> Json:
        self._visited.add(id)
        return self.crate.item(id)

    def _scope(self) -> Scope:
        return Scope(self.release, self.crate)

    def _add(self, kind: str, subject: str, code: str) -> None:
        self.counts[kind] += 1
        self.checks.append(Check(f"{subject}: {kind}", code))

    def _export(self, export: Export) -> None:
        path = export.path
        original = self.release.public_path(self.crate, export.id)
        if path != original:
            # Two globs may bring in one name only if both lead to the same item.
            modules = f"mod a {{ pub use {path} as X; }} mod b {{ pub use {original} as X; }}"
            both = f"mod both {{ {modules} use a::*; use b::*; use X as _; }}"
            self._add("re-export", path, both)
            return
        item = self._visit(export.id)
        match tagged(item["inner"]):
            case "module", _:
                self._add("module", path, f"use {path}::{{self as _}};")
            case "function", details:
                self._function(self._scope(), path, path, details)
            case "constant", details:
                self._constant(self._scope(), path, path, details["type"])
            case "static", details:
                self._static(path, details)
            case "type_alias", details:
                self._type_alias(path, details)
            case "struct", details:
                self._struct(path, item)
                self._members(path, details["impls"])
            case "enum", details:
                self._enum(path, item)
                self._members(path, details["impls"])
            case "trait", details:
                self._trait(path, details)
            case kind, _:
                raise InexpressibleError(f"an item of the kind {kind}")

    def _function(self, scope: Scope, subject: str, callee: str, details: Json) -> None:
        signature = scope.signature(details)
        if signature.type_arguments:
            callee += f"::{angled(signature.type_arguments)}"
        names = [f"a{index}" for index in range(len(signature.inputs))]
        parameters = commas(map("{}: {}".format, names, signature.inputs))
        # The pointer pins the types. The call pins `const`, and the bounds of an opaque result.
        output = "_" if signature.is_output_opaque else signature.output
        body = f"let _: fn({commas(signature.inputs)}) -> {output} = {callee};"
        is_const = details["header"]["is_const"]
        if is_const or signature.is_output_opaque:
            code = function(
                scope, parameters, f"{body} {callee}({commas(names)})", signature.output
            )
        else:
            code = function(scope, parameters, body)
        self._add("function", subject, f"const {code}" if is_const else code)

    def _constant(self, scope: Scope, subject: str, name: str, type_: Json) -> None:
        with scope.eliding("'static"):
            expected = scope.type(type_)
        body = f"let mut value = const {{ {name} }}; let _: *mut {expected} = &mut value;"
        self._add("constant", subject, function(scope, "", body))

    def _static(self, path: str, details: Json) -> None:
        scope = self._scope()
        with scope.eliding("'static"):
            body = f"let _: *const {scope.type(details['type'])} = &raw const {path};"
        self._add("static", path, function(scope, "", body))

    def _type_scope(self, path: str, generics: Json) -> Scope:
        """A scope with a type's own parameters, in which `Self` is that type."""
        scope = self._scope()
        scope.declare(generics)
        scope.self_type = path + scope.arguments()
        return scope

    def _type_alias(self, path: str, details: Json) -> None:
        scope = self._type_scope(path, details["generics"])
        target = f"*mut {scope.type_of(path, details['type'])}"
        self._add("type alias", path, function(scope, f"v: *mut {scope.self_type}", "v", target))

    def _type(self, kind: str, path: str, generics: Json) -> Scope:
        """Names a type, with its parameters' defaults both left out and written out."""
        scope = self._type_scope(path, generics)
        short, full = [], []
        for parameter in generics["params"]:
            _, details = tagged(parameter["kind"])
            default = details.get("default")
            if default is None:
                short.append(parameter["name"])
                full.append(parameter["name"])
            else:
                full.append(default if isinstance(default, str) else scope.type(default))
        given, expected = f"*mut {path}{angled(short)}", f"*mut {path}{angled(full)}"
        self._add(kind, path, function(scope, f"v: {given}", "v", expected))
        return scope

    def _fields(self, scope: Scope, path: str, shape: Json) -> tuple[dict[str, str], bool]:
        """Checks the public fields of a struct or variant.

        Returns their types by name, and whether there are no others.
        """
        match tagged(shape):
            case _, None:
                ids, is_complete = [], True
            case "tuple", members:
                ids = [id for id in members if id is not None]
                is_complete = len(ids) == len(members)
            case _, named:
                ids, is_complete = named["fields"], not named["has_stripped_fields"]
        fields = {}
        for field in map(self._visit, ids):
            subject = f"{path}.{field['name']}"
            with self._reporting(subject):
                fields[field["name"]] = scope.type_of(subject, field["inner"]["struct_field"])
        for name, type_ in fields.items():
            body = f"if let {path} {{ {name}: field, .. }} = v {{ let _: *mut {type_} = field; }}"
            self._add(
                "field", f"{path}.{name}", function(scope, f"v: &mut {scope.self_type}", body)
            )
        return fields, is_complete and len(fields) == len(ids)

    def _literal(self, scope: Scope, path: str, shape: Json, fields: dict[str, str]) -> str:
        """Builds a struct or variant. Returns the literal, which is also a pattern."""
        kind, contents = tagged(shape)
        if contents is None:
            literal = path
        elif kind == "tuple":
            literal = f"{path}({commas(f'f_{name}' for name in fields)})"
        else:
            literal = f"{path} {{ {commas(f'{name}: f_{name}' for name in fields)} }}"
        parameters = commas(f"f_{name}: {type_}" for name, type_ in fields.items())
        self._add("literal", path, function(scope, parameters, literal, scope.self_type))
        return literal

    def _struct(self, path: str, item: Json) -> None:
        details = item["inner"]["struct"]
        scope = self._type("struct", path, details["generics"])
        fields, is_complete = self._fields(scope, path, details["kind"])
        if is_complete and not is_non_exhaustive(item):
            self.counts["closed struct"] += 1
            self._literal(scope, path, details["kind"], fields)

    def _enum(self, path: str, item: Json) -> None:
        details = item["inner"]["enum"]
        scope = self._type("enum", path, details["generics"])
        variants = [self._visit(id) for id in details["variants"]]
        patterns = [self._variant(scope, f"{path}::{one['name']}", one) for one in variants]
        if details["has_stripped_variants"] or is_non_exhaustive(item):
            return
        self.counts["closed enum"] += 1
        arms = " ".join(f"{pattern} => {{}}" for pattern in patterns)
        body = f"match v {{ {arms} }}"
        self._add("exhaustive match", path, function(scope, f"v: {scope.self_type}", body))
        self._discriminants(path, variants)

    def _variant(self, scope: Scope, path: str, variant: Json) -> str:
        """Checks a variant, and returns a pattern that matches it."""
        shape = variant["inner"]["variant"]["kind"]
        fields, is_complete = self._fields(scope, path, shape)
        if is_complete and not is_non_exhaustive(variant):
            pattern = self._literal(scope, path, shape, fields)
        else:
            pattern = f"{path} {{ .. }}"
        body = f"if let {pattern} = v {{}}"
        self._add("variant", path, function(scope, f"v: {scope.self_type}", body))
        return pattern

    def _discriminants(self, path: str, variants: list[Json]) -> None:
        """Pins what `as` gives for a closed enum with no fields, and so its order."""
        if any(one["inner"]["variant"]["kind"] != "plain" for one in variants):
            return
        value = 0
        for variant in variants:
            if explicit := variant["inner"]["variant"]["discriminant"]:
                value = int(explicit["value"])
            name = f"{path}::{variant['name']}"
            self._add("discriminant", name, f"assert!({name} as i128 == {value});")
            value += 1

    def _impl_scope(self, impl: Json) -> Scope:
        scope = self._scope()
        scope.declare(impl["generics"])
        scope.self_type = scope.type(impl["for"])
        if impl["is_synthetic"]:
            # Rustdoc leaves the type's own bounds out of an auto trait's impl.
            _, details = tagged(self.crate.item(impl["for"]["resolved_path"]["id"])["inner"])
            of_type = self._scope()
            of_type.declare(details["generics"])
            scope.predicates += of_type.predicates
        return scope

    def _members(self, path: str, impl_ids: list[int]) -> None:
        """Checks a type's own methods and constants."""
        for impl_id in impl_ids:
            impl = self.crate.item(impl_id)["inner"]["impl"]
            if impl["trait"] is not None:
                continue
            for member in map(self._visit, impl["items"]):
                subject = f"{path}::{member['name']}"
                if subject in DERIVED_METHODS:
                    continue
                with self._reporting(subject):
                    scope = self._impl_scope(impl)
                    self._member(scope, subject, f"<{scope.self_type}>::{member['name']}", member)

    def _member(self, scope: Scope, subject: str, name: str, member: Json) -> None:
        match tagged(member["inner"]):
            case "function", details:
                self._function(scope, subject, name, details)
            case "assoc_const", details:
                self._constant(scope, subject, name, details["type"])
            case "assoc_type", details:
                bounds = scope.bounds(details["bounds"]) or "Sized"
                # `implements` needs a type that names every parameter, which a projection does not.
                needs = f"fn needs<X: {bounds}>() {{}} needs::<{name}>();"
                self._add("associated type", subject, function(scope, "", needs))
            case kind, _:
                raise InexpressibleError(f"a member of the kind {kind}")

    def _user_scope(self, trait: str) -> Scope:
        """A scope in which `Self` is any type that implements the trait."""
        scope = self._scope()
        scope.self_type = "Any"
        scope.parameters["Any"] = "Any"
        scope.predicates.append(f"Any: {trait}")
        return scope

    def _trait(self, path: str, details: Json) -> None:
        if details["generics"]["params"] or details["is_unsafe"]:
            raise InexpressibleError("a generic or unsafe trait")
        members = [self._visit(id) for id in details["items"]]
        for member in members:
            name = member["name"]
            self._member(
                self._user_scope(path), f"{path}::{name}", f"<Any as {path}>::{name}", member
            )

        scope = self._user_scope(path)
        self._add("trait", path, implements(scope, "Any", scope.bounds(details["bounds"]) or path))
        required = [member for member in members if self._is_required(member)]
        self._add("minimal implementation", path, self._implementation(path, details, required))
        self._add("full implementation", path, self._implementation(path, details, members))
        if details["is_dyn_compatible"]:
            scope = self._scope()
            types = self._associated_types(scope, members)
            bindings = angled(f"{name} = {name}" for name in types)
            self._add("trait object", path, function(scope, f"v: &dyn {path}{bindings}", ""))

    @staticmethod
    def _is_required(member: Json) -> bool:
        match tagged(member["inner"]):
            case "function", details:
                return not details["has_body"]
            case "assoc_const", details:
                return details["value"] is None
            case _:
                return True

    @staticmethod
    def _associated_types(scope: Scope, members: list[Json]) -> list[str]:
        """Gives the scope a parameter for each associated type, with only that type's bounds."""
        types = [member for member in members if "assoc_type" in member["inner"]]
        for member in types:
            scope.add_parameter(member["name"], member["inner"]["assoc_type"]["bounds"])
        return [member["name"] for member in types]

    def _implementation(self, path: str, details: Json, members: list[Json]) -> str:
        """Implements a trait for a type that has only what the trait demanded."""
        scope = self._scope()
        scope.add_parameter("Any", [])
        self._associated_types(scope, members)
        if details["bounds"]:
            scope.predicates.append(f"Self: {scope.bounds(details['bounds'])}")
        body = " ".join(self._definition(member) for member in members)
        return (
            f"struct Mine{scope.generics()}({commas(scope.parameters)}); "
            f"impl{scope.generics()} {path} for Mine{scope.arguments()}{scope.where()} {{ {body} }}"
        )

    def _definition(self, member: Json) -> str:
        scope, name = self._scope(), member["name"]
        match tagged(member["inner"]):
            case "assoc_type", _:
                return f"type {name} = {name};"
            case "assoc_const", details:
                with scope.eliding("'static"):
                    return f"const {name}: {scope.type(details['type'])} = panic!();"
            case _, details:
                signature = scope.signature(details)
                names = ["self" if old == "self" else "_" for old, _ in details["sig"]["inputs"]]
                parameters = commas(map("{}: {}".format, names, signature.inputs))
                head = f"fn {name}{scope.generics()}({parameters}) -> {signature.output}"
                return f"{head}{scope.where()} {{ panic!() }}"

    def _trait_impls(self, items: Iterable[Json]) -> None:
        """Checks every trait impl, on one line for all that have the same type and conditions."""
        groups: dict[tuple[str, str, str], list[str]] = defaultdict(list)
        scopes: dict[tuple[str, str, str], Scope] = {}
        for item in items:
            impl = item["inner"].get("impl")
            if impl is None or impl["trait"] is None:
                continue
            members = [self._visit(id) for id in impl["items"]]
            # Another crate's blanket impl, such as `Into`, follows from those that are checked.
            if impl["blanket_impl"] or impl["is_negative"]:
                continue
            trait_name = self.crate.definition(impl["trait"]["id"])[-1]
            if trait_name in UNCHECKED_TRAITS:
                continue
            with self._reporting(f"impl {trait_name} for {impl['for']}"), suppress(UnpromisedError):
                scope = self._impl_scope(impl)
                bindings = [
                    f"{member['name']} = {scope.type(member['inner']['assoc_type']['type'])}"
                    for member in members
                    if "assoc_type" in member["inner"]
                ]
                bound = scope.path(impl["trait"], bindings)
                key = (scope.self_type, scope.generics(), scope.where())
                groups[key].append(bound)
                scopes[key] = scope
        for key, bounds in groups.items():
            scope = scopes[key]
            code = implements(scope, scope.self_type, " + ".join(sorted(bounds)))
            self.counts["trait impl"] += len(bounds)
            self.checks.append(Check(f"{scope.self_type}: trait impls", code))
