"""Makes the protocol's classes from `shapes.json`, and turns them into JSON and back."""

import dataclasses
import enum
import json
import operator
from collections.abc import Mapping, Sequence
from importlib import resources
from typing import Any, ClassVar, cast

MODULE = "cardscript.protocol"

# A kind of value, and then its name or the shapes of its parts.
Shape = list[Any]


class Message:
    """A struct of the protocol's, or a variant of one of its enums."""

    _variant: ClassVar[str | None] = None
    _form: ClassVar[str]
    _shapes: ClassVar[dict[str, Shape]]
    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def to_json(self) -> str:
        """It as the protocol writes it."""
        return write(self)

    @classmethod
    def from_json(cls, text: str) -> Any:
        """Reads what `to_json` gives."""
        return parse(cls.__qualname__.split(".")[0], text)

    def __repr__(self) -> str:
        shown = [f"{it}={getattr(self, it)!r}" for it in self._shapes if not self._leaves_out(it)]
        return type(self).__qualname__ + ("" if self._form == "unit" else f"({', '.join(shown)})")

    def __reduce_ex__(self, protocol: Any) -> Any:
        return type(self).__qualname__ if self._form == "unit" else super().__reduce_ex__(protocol)

    def _leaves_out(self, name: str) -> bool:
        field = self.__dataclass_fields__[name]
        return field.default_factory is not dataclasses.MISSING and getattr(self, name) == field.default_factory()


def write(value: Any, shape: Shape | None = None) -> str:
    """Plain values pass as they are, so a request may also be written as its JSON."""
    if isinstance(value, Message):
        parts = {name: write(getattr(value, name), shape) for name, shape in value._shapes.items()}
        if value._form == "unit":
            return f'"{value._variant}"'
        elif value._form == "object":
            held = "{" + ", ".join(f'"{name}": {it}' for name, it in parts.items() if not value._leaves_out(name)) + "}"
        else:
            held = "[" + ", ".join(parts.values()) + "]" if value._form == "tuple" else "".join(parts.values())
        return f'{{"{value._variant}": {held}}}' if value._variant else held
    if shape == ["stored"] and isinstance(value, str):
        return value
    if shape in (["wide"], ["maybe", ["wide"]]) and value is not None:
        return json.dumps(value if isinstance(value, str) else str(operator.index(value)))
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{json.dumps(str(key))}: {write(it)}" for key, it in value.items()) + "}"
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return "[" + ", ".join(map(write, value)) + "]"
    return json.dumps(value, allow_nan=False, default=_plain)


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays, and fractions."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__float__"):
        return float(value)
    raise TypeError(f"cardscript cannot send {value!r}")


def parse(name: str, text: str) -> Any:
    """The message of that type. A save or a replay in it stays the engine's own text."""
    variant = getattr(TYPES[name], text[2 : text.find('"', 2)], None) if text.startswith('{"') else None
    if variant is not None and list(getattr(variant, "_shapes", {}).values()) == [["stored"]]:
        return variant(text[text.index(":") + 1 : text.rindex("}")].strip())
    return _read(["named", name], json.loads(text))


def _read(shape: Shape, value: Any) -> Any:
    match shape:
        case _ if value is None:
            return None
        case ["maybe", some]:
            return _read(some, value)
        case ["list", item]:
            return [_read(item, it) for it in value]
        case ["map", item]:
            return {key: _read(item, it) for key, it in value.items()}
        case ["tuple", *items]:
            return tuple(map(_read, items, value))
        case ["wide"]:
            return int(value)
        case ["stored"]:
            return json.dumps(value)
        case ["named", name]:
            return _read_named(TYPES[name], value)
    return value


def _read_named(made: Any, value: Any) -> Any:
    if issubclass(made, enum.Enum):
        return made(value)
    if not hasattr(made, "_form"):
        ((variant, value),) = [(value, None)] if isinstance(value, str) else value.items()
        made = getattr(made, variant)
    if made._form == "object":
        return made(**{key: _read(made._shapes[key], it) for key, it in value.items() if key in made._shapes})
    values = [value] if made._form == "single" else value or []
    return made if made._form == "unit" else made(*map(_read, made._shapes.values(), values))


def _empty(shape: Shape) -> Any:
    """What a key means by being left out."""
    if shape[0] != "named":
        return {"bool": False, "int": 0, "float": 0.0, "str": "", "list": [], "map": {}}.get(shape[0])
    made = TYPES[shape[1]]
    return next(iter(made)) if issubclass(made, enum.Enum) else made()


def _record(name: str, doc: str, form: str, fields: list[Any], base: type = Message) -> Any:
    def field(name: str, shape: Shape, required: bool) -> Any:
        return (name, Any) if required else (name, Any, dataclasses.field(default_factory=lambda: _empty(shape)))

    made: Any = dataclasses.make_dataclass(name, [field(*it) for it in fields], bases=(base,), frozen=True, repr=False)
    made.__module__, made.__doc__, made._form, made._shapes = MODULE, doc, form, {it[0]: it[1] for it in fields}
    if base is not Message:
        made.__qualname__, made._variant = f"{base.__name__}.{name}", name
    return made


def _make(name: str, doc: str, form: str, parts: Any) -> Any:
    made: Any
    if form == "enum":
        made = cast(Any, enum.Enum)(name, parts, type=str, module=MODULE)
        made.__doc__ = doc
    elif form == "variants":
        made = type(name, (Message,), {"__module__": MODULE, "__doc__": doc})
        for variant, (its_doc, its_form, fields) in parts.items():
            record = _record(variant, its_doc, its_form, fields, made)
            setattr(made, variant, record() if its_form == "unit" else record)
    else:
        made = _record(name, doc, form, parts)
    return made


_SHAPES = json.loads(resources.files("cardscript").joinpath("shapes.json").read_bytes())
TYPES: dict[str, Any] = {name: _make(name, *it) for name, it in _SHAPES.items()}
