"""The schema as types and calls, in a form that any language can be written from."""

import re
import textwrap
from dataclasses import dataclass, field
from typing import Any, Literal

NOTICE = "Written by bindings/generate.sh from protocol/schema.json."

# The messages, of which all other types are parts.
ROOTS = {"Request", "Reply", "Spec", "Cx", "Query", "Reading", "Next"}
# A host keeps these as the engine's own text. Parsed and written again, they would not be the same bytes.
STORED = {"Save", "Replay"}
# A call returns its own replies, so they need no id.
LEFT_OUT = {"Id"}

Form = Literal["unit", "single", "tuple", "object"]


@dataclass(frozen=True)
class Type:
    """Its kind is bool, int, wide, float, str, any, stored, named, list, map, tuple or maybe."""

    kind: str
    parts: tuple["Type", ...] = ()
    name: str = ""


@dataclass(frozen=True)
class Field:
    name: str
    type: Type
    required: bool
    doc: str = ""


@dataclass(frozen=True)
class Record:
    """A struct, or a variant of an enum."""

    name: str
    doc: str
    form: Form
    fields: list[Field]
    sender: str | None = None
    gives: str | None = None
    of: str | None = None


@dataclass(frozen=True)
class Choice:
    """An enum."""

    name: str
    doc: str
    variants: list[Record]

    @property
    def is_plain(self) -> bool:
        return all(variant.form == "unit" for variant in self.variants)

    def variant(self, name: str) -> Record:
        return next(variant for variant in self.variants if variant.name == name)


@dataclass(frozen=True)
class Call:
    """A method that sends a variant of `sends`, and returns what a variant of `hears` holds."""

    sends: str
    request: Record
    hears: str
    reply: Record


@dataclass
class Schema:
    definitions: dict[str, Any]
    records: dict[str, Record] = field(default_factory=dict)
    choices: dict[str, Choice] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, it in self.definitions.items():
            if "oneOf" in it:
                # A request's short form comes after its whole one.
                whole = {variant_name(one): one for one in reversed(it["oneOf"])}
                names = dict.fromkeys(variant_name(one) for one in it["oneOf"])
                variants = [self.variant(each, whole[each]) for each in names if each not in LEFT_OUT]
                self.choices[name] = Choice(name, it["description"], variants)
            elif is_record(it):
                self.records[name] = Record(name, describe(it), *self.fields(name, it, it.get("title")))

    def variant(self, name: str, it: Any) -> Record:
        form: Form = "unit"
        fields: list[Field] = []
        if "properties" in it:
            holds = it["properties"][name]
            holds = next((one for one in holds.get("anyOf", [])[1:] if "prefixItems" in one), holds)
            form, fields = self.fields(name, holds, it.get("title"))
        return Record(name, it["description"], form, fields, it.get("sender"), it.get("gives"), it.get("of"))

    def fields(self, name: str, it: Any, title: str | None) -> tuple[Form, list[Field]]:
        if "properties" in it:
            needed = it.get("required", [])
            fields = [
                Field(key, self.type(one) if key in needed else self.left_out(one), key in needed, describe(one))
                for key, one in it["properties"].items()
            ]
            in_order = sorted(fields, key=lambda it: needed.index(it.name) if it.required else len(needed))
            return "object", in_order
        names = re.findall(r"\w+", title)[1:] if title else ["value"]
        types = [self.type(one) for one in it.get("prefixItems", [it])]
        if len(names) != len(types):
            raise ValueError(f"`{name}` needs a title that names its {len(types)} values")
        needed = it.get("minItems", 0) if "prefixItems" in it else int(types[0].kind != "maybe")
        fields = [Field(names[at], one, at < needed) for at, one in enumerate(types)]
        return "tuple" if "prefixItems" in it else "single", fields

    def left_out(self, it: Any) -> Type:
        """A key that is left out means an empty value, or else nothing."""
        type_ = self.type(it)
        named = self.definitions.get(type_.name, {}) if type_.kind == "named" else {}
        has_no_empty = "required" in named or any("properties" in one for one in named.get("oneOf", []))
        return Type("maybe", (type_,)) if has_no_empty else type_

    def type(self, it: Any) -> Type:
        if "$ref" in it:
            name = it["$ref"].split("/")[-1]
            named = self.definitions[name]
            if name in STORED:
                return Type("stored")
            return Type("named", name=name) if "oneOf" in named or is_record(named) else self.type(named)
        if "anyOf" in it:
            some, nothing = it["anyOf"]
            assert nothing == {"type": "null"}, it
            return maybe(self.type(some))
        kinds = it.get("type", [])
        kinds = [kinds] if isinstance(kinds, str) else kinds
        if "null" in kinds:
            return maybe(self.type(it | {"type": [kind for kind in kinds if kind != "null"]}))
        if "prefixItems" in it:
            return Type("tuple", tuple(self.type(one) for one in it["prefixItems"]))
        if "items" in it:
            return Type("list", (self.type(it["items"]),))
        if "additionalProperties" in it:
            return Type("map", (self.type(it["additionalProperties"]),))
        if it.get("format") == "uint64":
            return Type("wide")
        plain = {"boolean": "bool", "integer": "int", "number": "float", "string": "str", "object": "any"}
        return Type(plain[kinds[0]] if kinds else "any")

    def calls(self) -> dict[str, list[Call]]:
        """By the class that has them."""
        replies, readings = self.choices["Reply"], self.choices["Reading"]
        calls: dict[str, list[Call]] = {"PackCalls": [], "ViewerCalls": [], "GameCalls": []}
        for request in self.choices["Request"].variants:
            if request.sender and request.of != "Server":
                of = request.of or ("Viewer" if request.sender == "Anyone" else "Game")
                calls[f"{of}Calls"].append(Call("Request", request, "Reply", replies.variant(request.gives or "Done")))
        queries = self.choices["Query"].variants
        return calls | {
            "ReaderCalls": [Call("Query", it, "Reading", readings.variant(it.gives or "")) for it in queries]
        }


def without_features(definitions: dict[str, Any]) -> dict[str, Any]:
    """The packages have no request that needs a feature, nor the types that only those use."""
    kept = dict(definitions)
    for name in ("Request", "Reply"):
        variants = definitions[name]["oneOf"]
        left_out = {variant_name(one) for one in variants if "feature" in one}
        kept[name] = definitions[name] | {"oneOf": [one for one in variants if variant_name(one) not in left_out]}
    reached, due = set(), set(ROOTS)
    while due:
        reached |= due
        due = {name for it in due for name in re.findall(r"#/\$defs/(\w+)", str(kept[it]))} - reached
    return {name: it for name, it in kept.items() if name in reached}


def is_record(it: Any) -> bool:
    return "properties" in it or "prefixItems" in it


def variant_name(it: Any) -> str:
    return str(it["const"] if "const" in it else it["required"][0])


def describe(it: Any) -> str:
    return str(it.get("description", ""))


def maybe(type_: Type) -> Type:
    return type_ if type_.kind == "any" else Type("maybe", (type_,))


def snake(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()


def pascal(name: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in name.split("_"))


def camel(name: str) -> str:
    return name[0].lower() + pascal(name)[1:]


def wrap(text: str, before: str) -> list[str]:
    return textwrap.wrap(text, 116, initial_indent=before, subsequent_indent=before, break_on_hyphens=False)


def indent(lines: list[str], by: str = "    ") -> list[str]:
    return [by + line if line else "" for line in lines]
