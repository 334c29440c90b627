"""Keeps between runs what is slow to make and holds none of the user's data, such as dbt's parse of the project.

An entry is found by the repr of its key, which must hold all that the value depends on. A cache that cannot be read or
written only costs time.
"""

import hashlib
import os
import pickle
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import platformdirs

# For each name: enough for the report's templates, and for a few installs and versions to share the folder.
MAX_ENTRIES = 16


def cached[T](name: str, key: Callable[[], object], make: Callable[[], T]) -> T:
    """What `make` returns, or returned in an earlier run."""
    before = key()
    if (value := load(name, before)) is None:
        value = make()
        if key() == before:  # Nothing changed while it was being made.
            store(name, before, value)
    return cast(T, value)


def load(name: str, key: object) -> Any:
    """The stored value, or None."""
    with suppress(Exception), _path(name, key).open("rb") as file:  # A damaged pickle can raise anything.
        # Loading a pickle runs code, so it must be this user's own.
        if sys.platform == "win32" or os.fstat(file.fileno()).st_uid == os.geteuid():
            return pickle.load(file)
    return None


def store(name: str, key: object, value: object) -> None:
    """Renames a whole file into place, so that a concurrent run never reads half of one."""
    path = _path(name, key)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            written = Path(folder) / "new"
            written.write_bytes(pickle.dumps(value))
            written.replace(path)
        for old in sorted(path.parent.glob("*.pickle"), key=os.path.getmtime)[:-MAX_ENTRIES]:
            old.unlink()


def _path(name: str, key: object) -> Path:
    folder = Path(os.environ.get("NEXTBAR_CACHE_DIR") or platformdirs.user_cache_path("nextbar"))
    return folder / f"nextbar-{name}" / f"{hashlib.sha256(repr((sys.version, key)).encode()).hexdigest()}.pickle"
