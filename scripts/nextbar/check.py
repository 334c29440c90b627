"""`nextbar check`: how the inputs are read and what is wrong with them, with no scores and no output folder."""

import os
import re
import tempfile
import textwrap
from collections import defaultdict
from pathlib import Path

import duckdb
import yaml

from nextbar import build, terminal, wording
from nextbar.errors import BadInput
from nextbar.marts import Row, rows
from nextbar.settings import INPUTS, MAPPINGS, Settings, check_paths

# How a problem's message marks each cure. See macros/messages.sql.
_CURE = re.compile(r"⟦(\w+: .*?)⟧")


def check(settings: Settings, save: Path | None, *, verbose: bool = False) -> None:
    check_paths(settings)
    if save and os.path.lexists(save):
        raise BadInput(f"--save is {save}, which exists. Name a file that does not.")
    refusal = None
    with tempfile.TemporaryDirectory(prefix="nextbar-") as folder:
        try:
            with terminal.Status(show_bar=not verbose, stage="Checking") as status:
                build.run_dbt(
                    Path(folder) / "nextbar.duckdb",
                    Path(folder) / "dbt",
                    settings,
                    on_step=status.step,
                    on_note=status.note,
                    verbose=verbose,
                    select="+int_nextbar__traces",
                )
        except BadInput as error:
            refusal = error
        with duckdb.connect(Path(folder) / build.WORK_DATABASE) as connection:
            assumptions, problems, traces = (
                _work_table(connection, name) for name in ("assumptions", "problems", "traces")
            )

    if refusal and not problems:
        raise refusal
    terminal.show_readings(traces, assumptions)
    if save:
        text = _settings_file(settings, save.parent, assumptions, [problem["message"] for problem in problems])
        try:
            save.write_text(text, encoding="utf-8")
        except OSError as error:
            raise BadInput(f"Cannot write {save}: {error.strerror}.") from error
    terminal.show_line(" ".join(["" if refusal else "No faults.", f"Wrote {save}." if save else ""]).strip())
    if refusal:
        raise refusal


def _work_table(connection: duckdb.DuckDBPyConnection, name: str) -> list[Row]:
    """No rows if the build stopped before it."""
    try:
        return rows(connection, f"from {build.WORK_SCHEMA}.int_nextbar__{name} order by all")
    except duckdb.CatalogException:
        return []


def _settings_file(settings: Settings, folder: Path, assumptions: list[Row], problems: list[str]) -> str:
    """The given settings, those that state what was guessed, and each open question with its answers commented out."""
    given = {
        name: [_from(folder, path) for path in value]
        if name in INPUTS
        else _from(folder, value)
        if name == "out"
        else value
        for name, value in settings.items()
    }
    for line in _pins(assumptions, has_problems=bool(problems)):
        ((name, value),) = yaml.safe_load(line).items()
        given[name] = value | given.get(name, {}) if name in MAPPINGS else given.get(name, value)
    blocks = [yaml.safe_dump(given, allow_unicode=True, sort_keys=False)]
    for message in map(wording.printable, problems):
        question = textwrap.fill(_CURE.sub(r"\1", message), 110, initial_indent="## ", subsequent_indent="## ")
        blocks.append("\n".join([question, *(f"# {choice}" for choice in _CURE.findall(message))]) + "\n")
    return "\n".join(blocks)


def _from(folder: Path, path: str) -> str:
    return path if os.path.isabs(path) else os.path.relpath(path, folder)


def _pins(assumptions: list[Row], has_problems: bool) -> list[str]:
    """A setting holds for every model or asset, so only a reading that all of them share can be pinned."""
    subjects, sharers = defaultdict(set), defaultdict(set)
    for row in assumptions:
        kind, subject = (row["model"] is None, row["asset"] is None), (row["model"], row["model_version"], row["asset"])
        subjects[kind].add(subject)
        # While a question is open, a default is no reading yet, and pinning one could answer it.
        is_settled = not has_problems or (row["model"] is not None and row["origin"] == "evidence")
        if row["pin"] and row["origin"] != "given" and is_settled:
            sharers[kind, row["pin"]].add(subject)
    return [pin for (kind, pin), sharing in sharers.items() if sharing == subjects[kind]]
