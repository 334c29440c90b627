"""Runs real dbt on this project, inside the test process so that imports and the parse are paid for once."""

import csv
import gc
import json
import os
import pickle
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unittest import mock

import duckdb
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt_common.tests import enable_test_caching
from nextbar import bytecode, overhead
from nextbar.build import parsed_project

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests" / "fixtures" / "cases"
NOW = "2024-12-31T12:00:00Z"
WORK = "main_nextbar_work"

# The test processes and the commands that they start share one parse, outside the user's own cache.
os.environ["NEXTBAR_CACHE_DIR"] = str(ROOT / ".nextbar_cache")
gc.set_threshold(30_000, 50, 50)
enable_test_caching()
# Held open for as long as the process lives.
_compiling_once = bytecode.reused(ROOT)
_compiling_once.__enter__()


@dataclass
class Build:
    """One finished dbt command and the database it wrote."""

    db: Path
    success: bool
    statuses: dict  # node name -> success, pass, warn, fail, error or skipped
    errors: str
    log: str

    def rows(self, sql, *parameters):
        """The query's rows as dicts. Staging and intermediate models need no schema."""
        with duckdb.connect(str(self.db)) as connection:
            if connection.execute("from duckdb_schemas() where schema_name = ?", [WORK]).fetchall():
                connection.execute(f"set search_path = 'main,{WORK}'")
            cursor = connection.execute(sql, parameters)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def one(self, sql, *parameters):
        (row,) = self.rows(sql, *parameters)
        return row


def _invoke(folder, command, variables, project, manifest=None, callbacks=None):
    arguments = [*command, "--vars", json.dumps(variables), "--project-dir", str(project)]
    arguments += ["--profiles-dir", str(ROOT), "--target-path", str(folder / "target")]
    arguments += ["--log-path", str(folder / "logs"), "--log-level-file", "none", "--log-level", "none"]
    arguments += ["--no-write-json", "--no-partial-parse"]
    spared = overhead.spared() if manifest else nullcontext()
    with mock.patch.dict(os.environ, NEXTBAR_DB=str(folder / "nextbar.duckdb")), spared:
        try:
            # dbt looks up the source of every frame on its stack, which under pytest takes seconds.
            with ThreadPoolExecutor(1) as short_stack:
                return short_stack.submit(dbtRunner(manifest=manifest, callbacks=callbacks).invoke, arguments).result()
        finally:
            DuckDBConnectionManager.close_all_connections()


@cache
def _manifest_for_files():
    """Pickled, since each build changes its copy."""
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, NEXTBAR_DB=f"{folder}/nextbar.duckdb"):
        return pickle.dumps(parsed_project(Path(folder) / "nextbar.duckdb", Path(folder), is_demo=False))


@cache
def _seeded():
    """A folder whose database holds the seeds alone."""
    folder = tempfile.TemporaryDirectory()
    build(folder.name, command="seed", predictions="unused.csv")
    gc.freeze()  # What is alive now stays so, and need not be searched for garbage again.
    return folder


def build(folder, *, select=None, command="build", project=ROOT, parse=False, check=True, rewrite=None, **settings):
    """Run dbt into folder/nextbar.duckdb. Settings are vars without their prefix; `now` defaults to NOW.

    Builds on files share the parse and the loaded seeds. Pass parse=True where a setting changes the graph or a
    config: the demo, a model as input. `rewrite` maps a model's name to a function that edits its SQL.
    """
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    settings = json.loads(json.dumps({"now": NOW, **settings}, default=str))
    variables = {f"nextbar_{name}": value for name, value in settings.items() if value is not None}
    manifest = None if parse or project != ROOT else pickle.loads(_manifest_for_files())
    for name, edit in (rewrite or {}).items():
        node = manifest.nodes[f"model.nextbar.{name}"]
        edited = edit(node.raw_code)
        assert edited != node.raw_code, f"the edit left {name} as it was"
        node.raw_code = edited
    events = []
    words = [*command.split(), *(["--select", select] if select else [])]
    if manifest and words[0] in ("build", "run"):
        words += ["--exclude", "resource_type:seed"]
        if not (folder / "nextbar.duckdb").exists():
            shutil.copy(Path(_seeded().name) / "nextbar.duckdb", folder)
    result = _invoke(folder, words, variables, project, manifest, [events.append])
    nodes = getattr(result.result, "results", [])
    errors = [f"{node.node.name}: {node.message}" for node in nodes if node.status in ("error", "fail")]
    done = Build(
        db=folder / "nextbar.duckdb",
        success=result.success,
        statuses={node.node.name: str(node.status) for node in nodes},
        errors="\n".join([*errors, *([str(result.exception)] if result.exception else [])]),
        log="\n".join(event.info.msg for event in events if event.info.level != "debug"),
    )
    assert done.success or not check, done.errors
    return done


def build_rows(folder, predictions, bars, **arguments):
    """Build on predictions and bars given as lists of dicts."""
    files = {"predictions": predictions, "bars": bars}
    return build(folder, **{name: write_csv(folder / f"{name}.csv", rows) for name, rows in files.items()}, **arguments)


def refusal(folder, **arguments):
    """The message with which a build stops."""
    done = build(folder, check=False, **arguments)
    assert not done.success, "the build went through"
    assert "nextbar: " in done.errors, done.errors
    return done.errors


def write_csv(path, rows):
    """Write dicts as a CSV file with every key that any of them has."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list({key: None for row in rows for key in row}))
        writer.writeheader()
        writer.writerows(rows)
    return path


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
