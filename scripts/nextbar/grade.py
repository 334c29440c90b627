"""From settings to a published folder: build, export, draw, publish."""

from datetime import UTC
from pathlib import Path

import duckdb

from nextbar import build, output, publish, terminal
from nextbar.errors import BadInput, GateFailed
from nextbar.marts import Overview, read_overview, rows
from nextbar.report import render_report
from nextbar.settings import INPUTS, Settings, check_paths
from nextbar.summary import render_summary


def grade(settings: Settings, out: Path, *, publish_anyway: bool = False, verbose: bool = False) -> None:
    _check_paths(settings, out)
    names = output.file_names(build.mart_names())
    with (
        terminal.Status(show_bar=not verbose) as status,
        publish.staging(out, names, lambda: status.note(f"Waiting for another build of {out} to finish.")) as new,
    ):
        scratch = new.resolve() / "dbt"
        scratch.mkdir()
        database = scratch.parent / output.DATABASE
        gate_passed = build.run_dbt(
            database, scratch, settings, on_step=status.step, on_note=status.note, verbose=verbose
        )
        will_publish = gate_passed or publish_anyway
        with duckdb.connect(database) as connection:
            # Only the file is published, so nothing may be left in its log, as it is when the disk fills.
            connection.execute("checkpoint")
            connection.execute("set enable_progress_bar = false")
            overview = read_overview(connection, _manifest(connection, settings, names, gate_passed))
            if will_publish:
                status.stage("Writing the output")
                _write_files(connection, overview, scratch.parent)
        if will_publish:
            # An interrupted run promises an unchanged output, so from here the run finishes.
            publish.ignore_interrupts()
            publish.publish(out, names)

    terminal.show_overview(overview, out if will_publish else None)
    if not gate_passed:
        checks = ", ".join(check["check_name"] for check in overview.checks if check["severity"] == "error")
        kept = "" if will_publish else f" {out} is unchanged; --publish-anyway would write it."
        raise GateFailed(f"Failed on findings: {checks}.{kept}")


def _check_paths(settings: Settings, out: Path) -> None:
    if "?" in str(out.resolve()):
        raise BadInput(f"DuckDB cannot write under a path with a ? in it: {out.resolve()}. Choose another with --out.")
    check_paths(settings)
    for name in INPUTS:
        for path in settings.get(name, []):
            if out.resolve().is_relative_to(Path(path).resolve()):
                raise BadInput(
                    f"The output folder {out} is inside {path}, so the next run would read it as {name}. "
                    "Choose another folder with --out."
                )


def _manifest(
    connection: duckdb.DuckDBPyConnection, settings: Settings, names: list[str], gate_passed: bool
) -> output.Manifest:
    (used,) = rows(connection, "select * exclude (nextbar_version, is_complete, has_bars, settings) from grading_run")
    given = {name: value for name, value in settings.items() if name not in (*INPUTS, "now")}
    return output.Manifest(
        nextbar_version=output.nextbar_version(),
        graded_at=used.pop("graded_at").replace(tzinfo=UTC),
        is_synthetic=used.pop("is_demo"),
        gate_passed=gate_passed,
        settings=dict(sorted((given | used).items())),
        files=names,
    )


def _write_files(connection: duckdb.DuckDBPyConnection, overview: Overview, folder: Path) -> None:
    connection.execute("set preserve_insertion_order = false")  # A mart's rows have no order, and this is faster.
    for mart in build.mart_names():
        connection.execute(f"copy {mart} to ? (format parquet)", [str(folder / f"{mart}.parquet")])
    connection.execute("reset preserve_insertion_order")
    (folder / output.REPORT).write_text(render_report(connection, overview), encoding="utf-8")
    (folder / output.SUMMARY).write_text(render_summary(overview), encoding="utf-8")
    overview.manifest.write(folder)
