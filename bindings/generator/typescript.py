"""The types of the npm package. They are the JSON itself, so they cost nothing when it runs."""

import re

from .model import NOTICE, Call, Choice, Record, Schema, Type, camel, indent, wrap

PLAIN = {"bool": "boolean", "int": "number", "float": "number", "wide": "number | string", "any": "Json"}


def written(type_: Type, module: str = "") -> str:
    parts = [written(part, module) for part in type_.parts]
    match type_.kind:
        case "named":
            return module + type_.name
        case "list":
            return f"({parts[0]})[]" if " | " in parts[0] else f"{parts[0]}[]"
        case "map":
            return f"Record<string, {parts[0]}>"
        case "tuple":
            return f"[{', '.join(parts)}]"
        case "maybe":
            return f"{parts[0]} | null"
        case "any":
            return module + "Json"
    return PLAIN.get(type_.kind, "string")


def doc(text: str) -> list[str]:
    return [] if not text else [f"/** {text} */"] if len(text) <= 108 else ["/**", *wrap(text, " * "), " */"]


def values(record: Record, module: str = "") -> str:
    return ", ".join(f"{it.name}{'' if it.required else '?'}: {written(it.type, module)}" for it in record.fields)


def held(record: Record) -> str:
    if record.form == "single":
        return written(record.fields[0].type)
    return f"[{values(record)}]" if record.form == "tuple" else f"{{ {values(record)} }}"


def declared(record: Record) -> list[str]:
    if record.form == "tuple":
        return [*doc(record.doc), f"export type {record.name} = {held(record)};", ""]
    lines = []
    for it in record.fields:
        lines += [*doc(it.doc), f"{it.name}{'' if it.required else '?'}: {written(it.type)};"]
    return [*doc(record.doc), f"export interface {record.name} {{", *indent(lines, "  "), "}", ""]


def union(choice: Choice) -> list[str]:
    lines = [*doc(choice.doc), f"export type {choice.name} ="]
    for it in choice.variants:
        form = f'"{it.name}"' if it.form == "unit" else f"{{ {it.name}: {held(it)} }}"
        lines += indent([*doc(it.doc), f"| {form}"], "  ")
    return [*lines[:-1], lines[-1] + ";", ""]


def additions(whole: Schema, package: Schema) -> list[str]:
    """What the playground's engine has and the package lacks."""
    lines = [line for name, it in whole.records.items() if name not in package.records for line in declared(it)]
    for name, choice in whole.choices.items():
        if name not in package.choices:
            lines += union(choice)
        elif more := [it for it in choice.variants if it not in package.choices[name].variants]:
            lines += union(Choice(f"Editor{name}", f"Each further `{name}` of the feature `editor`.", more))
    code = " ".join(line for line in lines if not line.lstrip().startswith(("/*", "*")))
    used = set(re.findall(r'(?<!")\b[A-Z]\w+\b(?!:)', code)) & {"Json", *package.records, *package.choices}
    return [f"// {NOTICE}", "", f'import type {{ {", ".join(sorted(used))} }} from "#cardscript/protocol";', "", *lines]


def method(call: Call) -> list[str]:
    request, gives = call.request, written(call.reply.fields[0].type, "p.")
    given = [it.name if it.required else f"{it.name} ?? null" for it in request.fields]
    holds = given[0] if request.form == "single" else f"[{', '.join(given)}]"
    sent = f'"{request.name}"' if request.form == "unit" else f"{{ {request.name}: {holds} }}"
    return [
        "",
        *doc(request.doc),
        f"{camel(request.name)}({values(request, 'p.')}): {gives} {{",
        f'  return this.ask({sent}, "{call.reply.name}") as {gives};',
        "}",
    ]


def files(schema: Schema) -> dict[str, list[str]]:
    types = [f"// {NOTICE}", "", "/** Any plain data. */"]
    types += ["export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };", ""]
    for record in schema.records.values():
        types += declared(record)
    for choice in schema.choices.values():
        types += union(choice)

    head = [f"// {NOTICE}", "", 'import type * as p from "./protocol.js";']
    calls, of_games = list(head), [*head, 'import { Viewer } from "./viewer.js";']
    calls += ["", "/** The requests and the replies that hold only a save or a replay. */", "export const STORED = ["]
    for name in ("Request", "Reply"):
        stored = [it for it in schema.choices[name].variants if [one.type.kind for one in it.fields] == ["stored"]]
        calls += [f'  "{it.name}",' for it in stored]
    calls += ["];"]
    for name, all_of_it in schema.calls().items():
        methods = indent([line for call in all_of_it for line in method(call)], "  ")
        if name == "GameCalls":
            of_games += ["", f"export abstract class {name} extends Viewer {{", *methods[1:], "}"]
        else:
            ask = f"  protected abstract ask(request: p.{all_of_it[0].sends}, gives: string): unknown;"
            calls += ["", f"export abstract class {name} {{", ask, *methods, "}"]
    return {"js/src/protocol.ts": types, "js/src/calls.ts": calls, "js/src/game-calls.ts": of_games}
