"""The `.meta` file that Unity needs beside each file of a package, since it cannot write into one."""

import uuid
from pathlib import Path


def files(package: Path) -> dict[Path, list[str]]:
    def meta(path: Path) -> list[str]:
        guid = uuid.uuid5(uuid.NAMESPACE_URL, "cardscript:" + path.relative_to(package).as_posix())
        return ["fileFormatVersion: 2", f"guid: {guid.hex}", *(["folderAsset: yes"] if path.is_dir() else [])]

    # Unity passes over a folder whose name ends with `~`.
    seen = [*package.iterdir(), *(package / "Runtime").iterdir()]
    return {it.with_name(it.name + ".meta"): meta(it) for it in seen if not it.name.endswith(("~", ".meta"))}
