"""The types of the C# package. Each reads and writes itself, since Unity strips what only reflection uses."""

from html import escape

from .model import NOTICE, Call, Choice, Field, Record, Schema, Type, camel, indent, pascal, wrap

# System and UnityEngine have these names.
RENAMED = {"Action": "GameAction", "Event": "GameEvent", "Text": "RulesText"}
KEYWORDS = {"default", "event", "params"}
PLAIN = {"bool": "bool", "int": "int", "wide": "ulong", "float": "double", "any": "JsonValue"}
READ = {"bool": "Bool", "int": "Int", "wide": "Wide", "float": "Double", "str": "String", "stored": "Stored"}


def comment(text: str) -> list[str]:
    return wrap(f"<summary>{escape(text, quote=False)}</summary>", "/// ") if text else []


def named(field: Field) -> str:
    return ("@" if field.name in KEYWORDS else "") + camel(field.name)


def block(head: str, lines: list[str]) -> list[str]:
    return [head, "{", *indent(lines), "}"]


class Writer:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.enums = {name for name, choice in schema.choices.items() if choice.is_plain}

    def is_value(self, type_: Type) -> bool:
        return type_.kind in ("bool", "int", "wide", "float", "tuple") or type_.name in self.enums

    def type(self, type_: Type) -> str:
        parts = [self.type(part) for part in type_.parts]
        match type_.kind:
            case "named":
                # A variant or a method may have the name of a type.
                return "P." + RENAMED.get(type_.name, type_.name)
            case "list":
                return f"IReadOnlyList<{parts[0]}>"
            case "map":
                return f"IReadOnlyDictionary<string, {parts[0]}>"
            case "tuple":
                return f"({', '.join(parts)})"
            case "maybe":
                return parts[0] + ("?" if self.is_value(type_.parts[0]) else "")
        return PLAIN.get(type_.kind, "string")

    def read(self, type_: Type, json: str, depth: int = 0) -> str:
        match type_.kind:
            case "any":
                return json
            case "named":
                return (
                    f"{'Names.Read' + type_.name if type_.name in self.enums else self.type(type_) + '.Read'}({json})"
                )
            case "list" | "map":
                part, each = type_.parts[0], f"x{depth}"
                return f"{json}.As{pascal(type_.kind)}<{self.type(part)}>({each} => {self.read(part, each, depth + 1)})"
            case "tuple":
                return f"({', '.join(self.read(it, f'{json}[{at}]', depth) for at, it in enumerate(type_.parts))})"
            case "maybe":
                return f"({json}.IsNull ? default({self.type(type_)}) : {self.read(type_.parts[0], json, depth)})"
        return f"{json}.As{READ[type_.kind]}()"

    def write(self, type_: Type, value: str, depth: int = 0) -> str:
        match type_.kind:
            case "named":
                return f"Names.Write({value})" if type_.name in self.enums else f"Message.Write({value})"
            case "list" | "map":
                each = f"x{depth}"
                return (
                    f"JsonValue.{pascal(type_.kind)}({value}, {each} => {self.write(type_.parts[0], each, depth + 1)})"
                )
            case "tuple":
                parts = (self.write(it, f"{value}.Item{at}", depth) for at, it in enumerate(type_.parts, 1))
                return f"JsonValue.List({', '.join(parts)})"
            case "maybe":
                some = self.write(type_.parts[0], value + (".Value" if self.is_value(type_.parts[0]) else ""), depth)
                return f"({value} == null ? JsonValue.Null : {some})"
            case "stored" | "wide":
                return f"JsonValue.{pascal(type_.kind)}({value})"
            case "any":
                return f"({value} ?? JsonValue.Null)"
        return f"(JsonValue){value}"

    def empty(self, type_: Type) -> str:
        """What a field starts as, and so what it is when its key is left out."""
        parts = [self.type(part) for part in type_.parts]
        match type_.kind:
            case "named" if type_.name not in self.enums:
                return f" = new {self.type(type_)}()"
            case "list":
                return f" = System.Array.Empty<{parts[0]}>()"
            case "map":
                return f" = new Dictionary<string, {parts[0]}>()"
        return {"str": ' = ""', "any": " = JsonValue.Null"}.get(type_.kind, "")

    def parameters(self, fields: list[Field]) -> str:
        return ", ".join(f"{self.type(it.type)} {named(it)}{'' if it.required else ' = null'}" for it in fields)

    def members(self, record: Record, name: str) -> tuple[list[str], str, str]:
        """Its fields and its constructor, what reads it from `json`, and what writes it."""
        is_object = record.form == "object"
        given = [it for it in record.fields if it.required or not is_object]
        lines = []
        for it in record.fields:
            modifier, start = ("readonly ", "") if it in given else ("", self.empty(it.type))
            lines += [
                *comment(it.doc or f"Its {it.name}."),
                f"public {modifier}{self.type(it.type)} {named(it)}{start};",
            ]
        sets = [f"this.{named(it)} = {named(it)};" for it in given]
        lines += ["", *comment(record.doc), *block(f"public {name}({self.parameters(given)})", sets)]
        places = [f'json["{it.name}"]' if is_object else f"json[{at}]" for at, it in enumerate(record.fields)]
        reads = [self.read(it.type, "json" if record.form == "single" else at) for it, at in zip(record.fields, places)]
        read = f"new {name}({', '.join(reads[: len(given)])})"
        writes = [self.write(it.type, named(it)) for it in record.fields]
        if not is_object:
            return lines, read, writes[0] if record.form == "single" else f"JsonValue.List({', '.join(writes)})"
        rest = list(zip(record.fields, places, reads))[len(given) :]
        filled = [f"if (!{at}.IsNull) it.{named(it)} = {value};" for it, at, value in rest]
        lines += [
            "",
            *block(f"internal static {name} ReadFields(JsonValue json)", [f"var it = {read};", *filled, "return it;"]),
        ]
        pairs = ",".join(f'\n    ("{it.name}", {value})' for it, value in zip(record.fields, writes))
        return lines, f"{name}.ReadFields(json)", f"JsonValue.Fields({pairs})"

    def parse(self, name: str) -> list[str]:
        return [
            *comment("Reads what ToString gives."),
            f"public static {name} Parse(string json) => Read(JsonValue.Parse(json));",
        ]

    def record(self, record: Record) -> list[str]:
        name = RENAMED.get(record.name, record.name)
        lines, read, write = self.members(record, name)
        lines += ["", *self.parse(name), f"internal static {name} Read(JsonValue json) => {read};"]
        lines += f"internal override JsonValue ToJson() => {write};".split("\n")
        return [*comment(record.doc), *block(f"public sealed class {name} : Message", lines), ""]

    def choice(self, choice: Choice) -> list[str]:
        name = RENAMED.get(choice.name, choice.name)
        lines, cases = [f"{name}() {{ }}", ""], []
        for it in choice.variants:
            lines += comment(it.doc)
            if it.form == "unit":
                lines += [f'public static readonly {name} {it.name} = new Bare("{it.name}");', ""]
                cases += [f'case "{it.name}": return {it.name};']
                continue
            members, read, write = self.members(it, it.name)
            members += [
                "",
                *f'internal override JsonValue ToJson() => JsonValue.Variant("{it.name}", {write});'.split("\n"),
            ]
            lines += [*block(f"public sealed class {it.name} : {name}", members), ""]
            cases += [f'case "{it.name}": return {read};']
        if any(it.form == "unit" for it in choice.variants):
            bare = ["readonly string name;", "public Bare(string name) { this.name = name; }"]
            lines += [
                *block(f"sealed class Bare : {name}", [*bare, "internal override JsonValue ToJson() => name;"]),
                "",
            ]
        body = ["var json = whole.Held;", *block("switch (whole.Tag)", cases), f'throw whole.IsNo("{name}");']
        lines += [*self.parse(name), "", *block(f"internal static {name} Read(JsonValue whole)", body)]
        return [*comment(choice.doc), *block(f"public abstract class {name} : Message", lines), ""]

    def enum(self, choice: Choice) -> tuple[list[str], list[str]]:
        """It, and what reads and writes it."""
        name = choice.name
        members = [line for it in choice.variants for line in [*comment(it.doc), f"{pascal(it.name)},"]]
        words = ", ".join(f'"{it.name}"' for it in choice.variants)
        return [*comment(choice.doc), *block(f"public enum {name}", members), ""], [
            f"static readonly string[] Of{name} = {{ {words} }};",
            f'internal static {name} Read{name}(JsonValue json) => ({name})json.PlaceAmong(Of{name}, "{name}");',
            f"internal static JsonValue Write({name} value) => Of{name}[(int)value];",
            "",
        ]

    def method(self, call: Call) -> list[str]:
        request, gives = call.request, call.reply.fields[0]
        made = f"new P.{call.sends}.{request.name}({', '.join(map(named, request.fields))})"
        sent = f"P.{call.sends}.{request.name}" if request.form == "unit" else made
        head = f"public {self.type(gives.type)} {request.name}({self.parameters(request.fields)}) =>"
        return ["", *comment(request.doc), head, f"    Ask<P.{call.hears}.{call.reply.name}>({sent}).{named(gives)};"]


def source(lines: list[str]) -> list[str]:
    head = [
        "// <auto-generated/>",
        f"// {NOTICE}",
        "",
        "using System.Collections.Generic;",
        "using P = Cardscript;",
        "",
    ]
    return [*head, *block("namespace Cardscript", lines[:-1])]


def files(schema: Schema) -> dict[str, list[str]]:
    writer, types, names, calls = Writer(schema), [], [], []
    for record in schema.records.values():
        types += writer.record(record)
    for choice in schema.choices.values():
        declared, read_and_written = writer.enum(choice) if choice.is_plain else (writer.choice(choice), [])
        types += declared
        names += read_and_written
    types += [*block("static class Names", names[:-1]), ""]
    for name, all_of_it in schema.calls().items():
        first, is_of_game = all_of_it[0], name == "GameCalls"
        ask = f"internal abstract T Ask<T>({first.sends} request) where T : {first.hears};"
        lines = [f"internal {name}() {{ }}", *([] if is_of_game else [ask])]
        lines += [line for call in all_of_it for line in writer.method(call)]
        calls += comment(f"What a {name.removesuffix('Calls')} can be asked.")
        calls += [*block(f"public abstract class {name}{' : Viewer' if is_of_game else ''}", lines), ""]
    return {"csharp/Runtime/Protocol.g.cs": source(types), "csharp/Runtime/Calls.g.cs": source(calls)}
