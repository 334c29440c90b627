"""Builds one staging model at a time."""

from pathlib import Path

from harness import CASES, build, refusal

INPUTS = {"predictions": CASES / "predictions.csv", "bars": CASES / "bars.csv"}
GATE = "+int_nextbar__gate"


def stage(folder, name, source, *, check=True, **settings):
    """Build stg_nextbar__<name> from the source."""
    settings = {**INPUTS, name: source, **settings}
    return build(Path(folder) / "built", command="run", select=f"+stg_nextbar__{name}", check=check, **settings)


def refused(folder, name, source, **settings):
    """The message with which the gate refuses the source."""
    return refusal(Path(folder) / "refused", select=GATE, **{**INPUTS, name: source, **settings})


def write(folder, files):
    """Write {relative path: text or bytes} exactly as given, and return the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def by_file(done, name, folder, columns):
    """The staged columns as tuples, for each file under the folder."""
    found = {}
    for row in done.rows(f"select source_file, {columns} from stg_nextbar__{name} order by source_row, asset"):
        file = Path(row.pop("source_file")).relative_to(folder).as_posix()
        found.setdefault(file, []).append(tuple(row.values()))
    return found
