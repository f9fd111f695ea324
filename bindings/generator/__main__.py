"""Run by `generate.sh`."""

import json
from pathlib import Path

from . import c, csharp, python, typescript, unity
from .model import Schema, without_features

BINDINGS = Path(__file__).parents[1]


def write(path: Path, lines: list[str]) -> None:
    """A file that is as it should be keeps its date, so that nothing is built again."""
    text = ("\n".join(lines).rstrip() + "\n").encode()
    if not path.exists() or path.read_bytes() != text:
        path.write_bytes(text)


definitions = json.loads((BINDINGS.parent / "protocol/schema.json").read_text("utf-8"))["$defs"]
schema = Schema(without_features(definitions))
write(BINDINGS.parent / "playground/src/engine/editor.ts", typescript.additions(Schema(definitions), schema))
for language in (c, csharp, python, typescript):
    for path, lines in language.files(schema).items():
        write(BINDINGS / path, lines)
for meta, lines in unity.files(BINDINGS / "csharp").items():
    write(meta, lines)
