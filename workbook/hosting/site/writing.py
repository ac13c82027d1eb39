"""Putting a build in a folder. A file is replaced or removed only if it is just as an earlier build wrote it."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from hazards_core.errors import InputError

RECORD = ".hazards-site.json"  # for each file, the digests of what builds have written there
MOST_NAMED = 5


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _read_record(folder: Path) -> dict[str, list[str]]:
    if not (folder / RECORD).exists():
        return {}
    try:
        return {name: list(digests) for name, digests in json.loads((folder / RECORD).read_bytes())["written"].items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(f"{folder / RECORD} is damaged. Choose an empty folder.") from None


def _write_record(folder: Path, written: dict[str, list[str]]) -> None:
    (folder / RECORD).write_text(json.dumps({"written": written}, indent=1), encoding="utf-8")


def _is_inside(folder: Path, name: str) -> bool:
    """And not by way of a link, which might lead to anything."""
    path = folder / name
    return path.resolve() == path and path.is_relative_to(folder)


def write(folder: Path, files: dict[str, bytes]) -> None:
    """In the order given. If anything is in the way, nothing is written."""
    folder = folder.resolve()
    record = _read_record(folder)
    present = (name for name in record if _is_inside(folder, name) and (folder / name).is_file())
    ours = {name for name in present if _digest((folder / name).read_bytes()) in record[name]}
    in_the_way = [name for name in files if name not in ours and (folder / name).exists()]
    in_the_way += [name for name in (*files, RECORD) if not _is_inside(folder, name) and name not in in_the_way]
    if in_the_way:
        named = ", ".join(in_the_way[:MOST_NAMED]) + (" and more" if in_the_way[MOST_NAMED:] else "")
        raise InputError(
            f"Nothing was written. {folder} has files that this command did not write, or that have been changed"
            f" since: {named}. Move them, or choose another folder."
        )

    # Both builds are on record meanwhile, so that one that is stopped can be run again.
    written = {name: [_digest(data)] for name, data in files.items()}
    _write_record(folder, {name: record.get(name, []) + written.get(name, []) for name in {*ours, *written}})
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for name in ours - files.keys():
        (folder / name).unlink()
        with suppress(OSError):  # it holds something else
            for emptied in Path(name).parents[:-1]:
                (folder / emptied).rmdir()
    _write_record(folder, written)
