"""The types of the Python package: a stub for type checkers, and the shapes from which `protocol.py` makes classes."""

import json

from .model import NOTICE, Call, Field, Record, Schema, Type, indent, snake, wrap

PLAIN = {"wide": "int", "stored": "str", "any": "Any"}


def written(type_: Type, module: str) -> str:
    parts = [written(part, module) for part in type_.parts]
    match type_.kind:
        case "named":
            return module + type_.name
        case "list":
            return f"Sequence[{parts[0]}]"
        case "map":
            return f"Mapping[str, {parts[0]}]"
        case "tuple":
            return f"tuple[{', '.join(parts)}]"
        case "maybe":
            return f"{parts[0]} | None"
    return PLAIN.get(type_.kind, type_.kind)


def doc(text: str) -> list[str]:
    return [] if not text else [f'"""{text}"""'] if len(text) <= 104 else ['"""', *wrap(text, ""), '"""']


def stub(record: Record, base: str) -> list[str]:
    # A variant may have the name of a type, so those go through the module.
    lines = doc(record.doc)
    for it in record.fields:
        lines += [f"{it.name}: {written(it.type, 'p.')}{'' if it.required else ' = ...'}", *doc(it.doc)]
    return ["@dataclass(frozen=True)", f"class {record.name}({base}):", *indent(lines), ""]


def shape(type_: Type) -> list[object]:
    return [type_.kind, *([type_.name] if type_.name else map(shape, type_.parts))]


def shape_of(record: Record) -> list[object]:
    return [record.doc, record.form, [[it.name, shape(it.type), it.required] for it in record.fields]]


def parameter(it: Field) -> str:
    return f", {it.name}: {written(it.type, 'p.')}{'' if it.required else ' = None'}"


def method(call: Call) -> list[str]:
    request, gives = call.request, written(call.reply.fields[0].type, "p.")
    given = "" if request.form == "unit" else f"({', '.join(it.name for it in request.fields)})"
    body = f'return cast("{gives}", self._ask(p.{call.sends}.{request.name}{given}, "{call.reply.name}"))'
    head = f"def {snake(request.name)}(self{''.join(map(parameter, request.fields))}) -> {gives}:"
    return ["", head, *indent([*doc(request.doc), body])]


def files(schema: Schema) -> dict[str, list[str]]:
    types = [f"# {NOTICE}", "# fmt: off", "", "from collections.abc import Mapping, Sequence"]
    types += ["from dataclasses import dataclass", "from enum import Enum", "from typing import Any, ClassVar", ""]
    types += ["from . import protocol as p", "from ._messages import Message", ""]
    types += [f"__all__ = {json.dumps(sorted([*schema.records, *schema.choices]))}", ""]
    shapes: dict[str, object] = {name: shape_of(record) for name, record in schema.records.items()}
    for record in schema.records.values():
        types += stub(record, "Message")
    for name, choice in schema.choices.items():
        lines = [*doc(choice.doc), ""]
        for it in choice.variants:
            if choice.is_plain:
                lines += [f'{snake(it.name).upper()} = "{it.name}"', *doc(it.doc)]
            else:
                unit = [f"{it.name}: ClassVar[p.{name}]", *doc(it.doc), ""]
                lines += unit if it.form == "unit" else stub(it, f"p.{name}")
        types += [f"class {name}({'str, Enum' if choice.is_plain else 'Message'}):", *indent(lines), ""]
        members = {snake(it.name).upper(): it.name for it in choice.variants}
        variants = {it.name: shape_of(it) for it in choice.variants}
        shapes[name] = [choice.doc, "enum", members] if choice.is_plain else [choice.doc, "variants", variants]

    calls = [f"# {NOTICE}", "# fmt: off", "", "from abc import ABC, abstractmethod"]
    calls += ["from collections.abc import Sequence", "from typing import Any, cast", "", "from . import protocol as p"]
    for name, all_of_it in schema.calls().items():
        if name == "GameCalls":
            calls += ["", "", f"class {name}(ViewerCalls):"]
        else:
            ask = f"def _ask(self, request: p.{all_of_it[0].sends}, gives: str) -> object: ..."
            calls += ["", "", f"class {name}(ABC):", *indent(["@abstractmethod", ask])]
        calls += indent([line for call in all_of_it for line in method(call)])

    rows = ",\n".join(f"{json.dumps(name)}: {json.dumps(it)}" for name, it in shapes.items())
    folder = "python/cardscript"
    return {f"{folder}/protocol.pyi": types, f"{folder}/_calls.py": calls, f"{folder}/shapes.json": ["{", rows, "}"]}
