"""Runs `dbt build` on the project that this package carries, and says in plain words why it stopped."""

import hashlib
import os
import re
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml

from nextbar import bytecode
from nextbar.cache import cached
from nextbar.errors import BadInput, Stop
from nextbar.settings import Settings

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the dbt project inside the package; in a checkout it is the repository.
PROJECT = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parent.parent
# All that dbt reads there.
_SOURCES = ("dbt_project.yml", "profiles.yml", "macros", "models", "seeds", "tests/dbt")
GATE = "nextbar_findings_gate"
WORK_DATABASE, WORK_SCHEMA = "work.duckdb", "main_nextbar_work"
_TARGET = "nextbar_command"
_AFTER_GATE = ("nextbar_report", "int_nextbar__completion")


def mart_names() -> list[str]:
    return sorted(path.stem for path in (PROJECT / "models" / "marts").rglob("*.sql"))


def run_dbt(
    database: Path,
    scratch: Path,
    settings: Settings,
    *,
    on_step: Callable[[str, int, int], None],
    on_note: Callable[[str], None],
    verbose: bool,
    select: str | None = None,
) -> bool:
    """Builds and tests every model, or only builds those that `select` names in dbt's syntax.

    The marts go to `database`, and the steps before them to WORK_DATABASE beside it.
    Returns whether the findings gate passed, as one that is not selected does. Any other failure is raised.
    """
    variables = {f"nextbar_{name}": _as_text(value) for name, value in settings.items()}
    arguments = ["build", "--target", _TARGET, "--vars", yaml.safe_dump(variables, sort_keys=False, width=sys.maxsize)]
    arguments += ["--select", select, "--exclude", "resource_type:test"] if select else []
    arguments += ["--log-level", "info" if verbose else "none"]

    def listen(event: Any) -> None:
        if event.info.name == "LogStartLine":
            on_step(event.data.node_info.node_name, event.data.index, event.data.total)
        # Tests log the findings, which are shown from their mart instead.
        elif event.info.name == "JinjaLogInfo" and event.data.node_info.resource_type != "test" and not verbose:
            on_note(event.data.msg)

    with _plain_path(database) as path, _environment(path), bytecode.reused(PROJECT) as templates:
        from nextbar import overhead

        manifest = parsed_project(path, scratch, is_demo=not settings, target=_TARGET)
        templates |= bytecode.templates_of(manifest)
        with overhead.spared():
            outcome = _invoke(arguments, scratch, manifest=manifest, callbacks=[listen])

    # These come after the gate, and are skipped when it fails.
    results = [node for node in getattr(outcome.result, "results", []) if node.node.name not in _AFTER_GATE]
    failed = [node for node in results if node.status in ("error", "fail")]
    if broken := [node for node in failed if (node.node.name, node.status) != (GATE, "fail")]:
        raise _explain([(node.node.name, node.message or "") for node in broken])
    reached_the_end = bool(results) if select else GATE in {node.node.name for node in results}
    if not reached_the_end or any(node.status == "skipped" for node in results):
        raise Stop("The build ended before every model and test had run. Nothing was published.")
    return not failed


def parsed_project(database: Path, scratch: Path, *, is_demo: bool, target: str = "duckdb") -> Any:
    """dbt's manifest. Only the demo has a graph of its own, since models read the other vars when they run."""
    variables = {} if is_demo else {"nextbar_predictions": "predictions.csv", "nextbar_bars": "bars.csv"}
    arguments = ["parse", "--target", target, "--vars", yaml.safe_dump(variables), "--log-level", "none"]

    def key() -> object:
        files = [path for name in _SOURCES for path in [PROJECT / name, *(PROJECT / name).rglob("*")] if path.is_file()]
        digests = {path: hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted([*files, Path(__file__)])}
        versions = [version(f"dbt-{name}") for name in ("core", "adapters", "common", "duckdb")]
        return digests, versions, arguments, database.name

    return cached("manifest", key, lambda: _invoke(arguments, scratch).result)


def _invoke(arguments: list[str], scratch: Path, **runner: Any) -> Any:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    arguments = [*arguments, "--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)]
    arguments += ["--target-path", str(scratch), "--log-path", str(scratch), "--log-level-file", "none"]
    arguments += ["--no-write-json", "--no-partial-parse", "--no-send-anonymous-usage-stats"]
    try:
        outcome = dbtRunner(**runner).invoke(arguments)
    finally:
        DuckDBConnectionManager.close_all_connections()  # type: ignore[no-untyped-call]
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if outcome.exception:
        raise _explain([("dbt", str(outcome.exception))])
    return outcome


def _as_text(value: Any) -> Any:
    """dbt renders a var as Jinja if it is a string, though not the strings inside a list or mapping."""
    return value.replace("{", "{{ '{' }}") if isinstance(value, str) else value


@contextmanager
def _plain_path(database: Path) -> Iterator[Path]:
    """dbt-duckdb reads the path as a URL, which ends at a #. A folder named so is reached through a link."""
    if "#" not in str(database):
        yield database
        return
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder) / "link"
        link.symlink_to(database.parent, target_is_directory=True)
        yield link / database.name


@contextmanager
def _environment(database: Path) -> Iterator[None]:
    """DBT_* variables belong to the user's own dbt projects. Here they could skip the tests or empty the marts."""
    saved = dict(os.environ)
    for name in saved:
        if name.startswith("DBT_"):
            del os.environ[name]
    # dbt would load them again from a .env file.
    os.environ.update(PYTHON_DOTENV_DISABLED="1", PWD=os.getcwd(), NEXTBAR_COMMAND="1")
    os.environ.update(NEXTBAR_DB=str(database), NEXTBAR_WORK_DB=str(database.with_name(WORK_DATABASE)))
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(saved)


def _explain(failures: list[tuple[str, str]]) -> Stop:
    """One error for (node, message) pairs: refusals of input if there are any, without dbt's stack of macros."""
    messages = {name: re.split(r"\n\s*> (?:in|called by) ", text)[0].strip() for name, text in sorted(failures)}
    refusals = [text.partition("nextbar: ")[2] for text in messages.values() if "nextbar: " in text]
    if refusals:
        return BadInput("\n".join(dict.fromkeys(line.strip() for text in refusals for line in text.splitlines())))

    name, text = next(iter(messages.items()))
    detail = textwrap.dedent(re.sub(r"\A\w+ Error in \w+ .*\n", "", text)).split("\nLINE ")[0].strip()[:2000]
    if name.startswith("stg_nextbar__") and not re.search("Out of Memory|No space left", detail):
        what = name.removeprefix("stg_nextbar__").replace("_", " ")
        return BadInput(f"Cannot read the {what}: {detail}\nA {{sql: ...}} mapping may be wrong.")
    return Stop(f"{name} failed, so nothing was published: {detail}\nRun again with --verbose to see dbt's log.")
