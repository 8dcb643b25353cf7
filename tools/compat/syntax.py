"""Writes rustdoc's types, bounds and generics as Rust."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rustdoc import Crate, InexpressibleError, Json, Release, tagged

# Rustdoc gives no value for a const argument in these items' types: it is an expression, or a
# private name. With a wrong value here, the release itself fails the check.
UNEVALUATED_CONSTANTS = {
    "hindsight_data::sound::Filter.ms": "50",
    "hindsight_data::sound::Fm.ms": "1",
    "hindsight_data::sound::Layer.attack_ms": "1",
    "hindsight_data::sound::Layer.decay_ms": "1",
    "hindsight_data::sound::Layer.drop_ms": "20",
    "hindsight_data::sound::Layer.release_ms": "1",
    "hindsight_sim::Boxes.hurt": "4",
    "hindsight_sim::Events": "24",
    "hindsight_sim::FullScene.later_projectiles": "3",
}


def commas(parts: Iterable[str]) -> str:
    return ", ".join(parts)


def angled(parts: Iterable[str]) -> str:
    inside = commas(parts)
    return f"<{inside}>" if inside else ""


@dataclass(frozen=True)
class Signature:
    """A function's types, with every lifetime named."""

    inputs: list[str]
    output: str
    # What goes between `::<` and `>` in a call.
    type_arguments: list[str]
    is_output_opaque: bool


class Scope:
    """The generic parameters of one check, and the writer of the types that use them.

    A check repeats types in places where Rust's elision would give them another meaning. So each
    elided lifetime and each `impl Trait` argument becomes a named parameter of the scope.
    """

    def __init__(self, release: Release, crate: Crate) -> None:
        self.release = release
        self.crate = crate
        self.self_type = "Self"
        self.lifetimes: list[str] = []
        # Each type or const parameter's name, and its declaration.
        self.parameters: dict[str, str] = {}
        self.predicates: list[str] = []
        # What an elided lifetime is written as. With `None`, each gets a new name.
        self._elided: str | None = None
        self._is_in_output = False
        self._has_opaque_output = False
        self._subject: str | None = None

    def generics(self) -> str:
        return angled([*self.lifetimes, *self.parameters.values()])

    def arguments(self) -> str:
        return angled([*self.lifetimes, *self.parameters])

    def where(self) -> str:
        return f" where {commas(self.predicates)}" if self.predicates else ""

    def add_parameter(self, name: str, bounds: list[Json]) -> None:
        self.parameters[name] = name
        if bounds:
            self.predicates.append(f"{name}: {self.bounds(bounds)}")

    def declare(self, generics: Json) -> list[str]:
        """Takes in an item's generics, and returns the names of its type and const parameters."""
        names = []
        for parameter in generics["params"]:
            name = parameter["name"]
            kind, details = tagged(parameter["kind"])
            if kind == "lifetime":
                self.lifetimes.append(name)
                self.predicates += [f"{name}: {other}" for other in details["outlives"]]
            elif kind == "const":
                self.parameters[name] = f"const {name}: {self.type(details['type'])}"
                names.append(name)
            elif not details["is_synthetic"]:
                self.add_parameter(name, details["bounds"])
                names.append(name)
        for predicate in generics["where_predicates"]:
            self.predicates.append(self._predicate(predicate))
        return names

    def signature(self, function: Json) -> Signature:
        header, signature = function["header"], function["sig"]
        if header["is_async"] or header["is_unsafe"] or header["abi"] != "Rust":
            raise InexpressibleError("an async, unsafe or extern function")
        type_arguments = self.declare(function["generics"])
        first_new = len(self.lifetimes)
        inputs = [self.type(type_) for _, type_ in signature["inputs"]]
        with self.eliding(self._output_lifetime(signature, first_new)):
            self._is_in_output = True
            output = self.type(signature["output"] or {"tuple": []})
            self._is_in_output = False
        return Signature(inputs, output, type_arguments, self._has_opaque_output)

    def _output_lifetime(self, signature: Json, first_new: int) -> str:
        """Rust's elision rule: the lifetime of `&self`, or else the only one of the inputs."""
        name, first = signature["inputs"][0] if signature["inputs"] else (None, {})
        if name == "self" and "borrowed_ref" in first and first["borrowed_ref"]["lifetime"]:
            return first["borrowed_ref"]["lifetime"]
        candidates = self.lifetimes[first_new:] or self.lifetimes[-1:] or ["'static"]
        return candidates[0]

    @contextmanager
    def eliding(self, lifetime: str) -> Iterator[None]:
        """Writes elided lifetimes as `lifetime` for a while."""
        before = self._elided
        self._elided = lifetime
        yield
        self._elided = before

    def lifetime(self, name: str | None) -> str:
        if name and name != "'_":
            return name
        if self._elided:
            return self._elided
        self.lifetimes.append(f"'l{len(self.lifetimes)}")
        return self.lifetimes[-1]

    def type_of(self, subject: str, type_: Json) -> str:
        """The type of a field or an alias, which `UNEVALUATED_CONSTANTS` may list."""
        self._subject = subject
        text = self.type(type_)
        self._subject = None
        return text

    def type(self, type_: Json) -> str:
        match tagged(type_):
            case "primitive", name:
                return "!" if name == "never" else name
            case "generic", name:
                return self.self_type if name == "Self" else name
            case "resolved_path", path:
                return self.path(path)
            case "tuple", [only]:
                return f"({self.type(only)},)"
            case "tuple", members:
                return f"({commas(self.type(member) for member in members)})"
            case "slice", element:
                return f"[{self.type(element)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {self._constant(array['len'])}]"
            case "borrowed_ref", reference:
                lifetime = self.lifetime(reference["lifetime"])
                mutable = "mut " if reference["is_mutable"] else ""
                return f"&{lifetime} {mutable}{self.type(reference['type'])}"
            case "function_pointer", pointer:
                inputs = [type_ for _, type_ in pointer["sig"]["inputs"]]
                call = self._call(inputs, pointer["sig"]["output"])
                return f"{self._binder(pointer)}fn{call}"
            case "dyn_trait", dynamic:
                bounds = [self._binder(one) + self.path(one["trait"]) for one in dynamic["traits"]]
                if dynamic["lifetime"]:
                    bounds.append(self.lifetime(dynamic["lifetime"]))
                return f"(dyn {' + '.join(bounds)})"
            case "impl_trait", bounds if self._is_in_output:
                self._has_opaque_output = True
                return f"impl {self.bounds(bounds)}"
            case "impl_trait", bounds:
                name = f"Impl{len(self.parameters)}"
                self.add_parameter(name, bounds)
                return name
            case "qualified_path", projection:
                owner, trait = self.type(projection["self_type"]), self.path(projection["trait"])
                arguments = self._arguments(projection["args"], [])
                return f"<{owner} as {trait}>::{projection['name']}{arguments}"
            case kind, _:
                raise InexpressibleError(f"a type of the kind {kind}")

    def path(self, path: Json, bindings: Iterable[str] = ()) -> str:
        """A type or trait with its arguments, to which `bindings` adds those like `Output = T`."""
        name = self.release.public_path(self.crate, path["id"])
        return name + self._arguments(path["args"], bindings)

    def bounds(self, bounds: list[Json]) -> str:
        return " + ".join(self._bound(bound) for bound in bounds)

    def _bound(self, bound: Json) -> str:
        match tagged(bound):
            case "trait_bound", trait:
                relaxed = "?" if trait["modifier"] == "maybe" else ""
                return self._binder(trait) + relaxed + self.path(trait["trait"])
            case "outlives", lifetime:
                return self.lifetime(lifetime)
            case "use", captures:
                names = [
                    self.lifetime(name) if kind == "lifetime" else name
                    for kind, name in map(tagged, captures)
                ]
                return f"use<{commas(names)}>"
            case kind, _:
                raise InexpressibleError(f"a bound of the kind {kind}")

    def _predicate(self, predicate: Json) -> str:
        match tagged(predicate):
            case "bound_predicate", bounded:
                subject = self._binder(bounded) + self.type(bounded["type"])
                return f"{subject}: {self.bounds(bounded['bounds'])}"
            case "lifetime_predicate", bounded:
                return f"{bounded['lifetime']}: {' + '.join(bounded['outlives'])}"
            case kind, _:
                raise InexpressibleError(f"a predicate of the kind {kind}")

    def _arguments(self, arguments: Json, bindings: Iterable[str]) -> str:
        if arguments is None:
            return angled(bindings)
        match tagged(arguments):
            case "parenthesized", call:
                return self._call(call["inputs"], call["output"])
            case "angle_bracketed", listed:
                plain = [self._argument(argument) for argument in listed["args"]]
                constraints = [self._constraint(one) for one in listed["constraints"]]
                return angled([*plain, *constraints, *bindings])
            case kind, _:
                raise InexpressibleError(f"arguments of the kind {kind}")

    def _argument(self, argument: Json) -> str:
        match tagged(argument):
            case "lifetime", lifetime:
                return self.lifetime(lifetime)
            case "type", type_:
                return self.type(type_)
            case "const", constant:
                return self._constant(constant["value"] or constant["expr"])
            case kind, _:
                raise InexpressibleError(f"an argument of the kind {kind}")

    def _constraint(self, constraint: Json) -> str:
        kind, contents = tagged(constraint["binding"])
        if kind == "equality":
            return f"{constraint['name']} = {self.type(contents['type'])}"
        return f"{constraint['name']}: {self.bounds(contents)}"

    def _constant(self, text: str) -> str:
        if text in self.parameters or text.removeprefix("-").replace("_", "").isdigit():
            return text
        if self._subject not in UNEVALUATED_CONSTANTS:
            raise InexpressibleError(f"the constant {text}, whose value rustdoc does not give")
        return UNEVALUATED_CONSTANTS[self._subject]

    def _call(self, inputs: list[Json], output: Json) -> str:
        """The `(A) -> B` of a closure's or a pointer's type, in which elision works as usual."""
        with self.eliding("'_"):
            listed = commas(self.type(type_) for type_ in inputs)
            return f"({listed}) -> {self.type(output)}" if output else f"({listed})"

    def _binder(self, bound: Json) -> str:
        names = [parameter["name"] for parameter in bound["generic_params"]]
        return f"for{angled(names)} " if names else ""
