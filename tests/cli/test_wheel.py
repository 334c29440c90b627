"""The wheel holds the whole dbt project, and works from a clean environment outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import venv

import duckdb
import pytest
import yaml
from command import case_flags, contents, install
from harness import CASES, ROOT, read_csv


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_wheel_holds_every_file_of_the_dbt_project_and_no_python_test(tmp_path):
    carried = set(contents(install(tmp_path)))
    wanted = [path for name in ("macros", "models", "seeds") for path in (ROOT / name).rglob("*.*")]
    wanted += [*(ROOT / "tests" / "dbt").rglob("*.sql"), ROOT / "profiles.yml"]
    assert carried == {str(path.relative_to(ROOT)) for path in wanted} | {"dbt_project.yml"}


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the working tree, so that what is tested need not be committed."""
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "Test", cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.install
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_nextbar_grades_from_any_folder(tmp_path, source):
    environment, home = tmp_path / "environment", tmp_path / "home"
    home.mkdir()
    venv.create(environment, with_pip=True)
    run(environment / "bin" / "pip", "install", "--no-compile", source(tmp_path / "source"), cwd=home)
    (package,) = environment.glob("lib/*/site-packages/nextbar")
    before = contents(package / "project")

    nextbar = environment / "bin" / "nextbar"
    assert "Too few to judge" in run(nextbar, "grade", *case_flags(CASES / "predictions.csv"), "--out", "out", cwd=home)
    out = home / "out"
    assert "<h1>" in (out / "report.html").read_text() and "scorecard" in (out / "summary.md").read_text()
    expected = {row["prediction_id"]: row["expected_status"] for row in read_csv(CASES / "predictions.csv")}
    with duckdb.connect(out / "nextbar.duckdb", read_only=True) as connection:
        for table in ("graded_predictions", f"'{out}/graded_predictions.parquet'"):
            assert dict(connection.sql(f"select prediction_id, status from {table}").fetchall()) == expected
    version = json.loads((out / "nextbar.json").read_text())["nextbar_version"]
    assert version[0].isdigit() and run(nextbar, "--version", cwd=home) == f"nextbar {version}\n"
    assert "No metric of any model moved" in run(nextbar, "diff", "out", "out", cwd=home)
    assert "beats baseline" in run(nextbar, "demo", cwd=home)
    assert contents(package / "project") == before


def older_python():
    """dbt-core 1.11 does not run on Python 3.14."""
    fits = "import ensurepip, sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))"
    for python in filter(None, map(shutil.which, ["/usr/bin/python3", "python3.13", "python3.12", "python3.11"])):
        if subprocess.run([python, "-c", fits], capture_output=True).returncode == 0:
            return python
    pytest.skip("needs Python 3.11 to 3.13")


@pytest.mark.install
@pytest.mark.parametrize("end", ["oldest", "newest"])
def test_the_demo_builds_on_the_versions_of_dbt_that_the_project_allows(tmp_path, end):
    lowest, limit = yaml.safe_load((ROOT / "dbt_project.yml").read_text())["require-dbt-version"]
    run(older_python() if end == "oldest" else sys.executable, "-m", "venv", "environment", cwd=tmp_path)
    pip, dbt = (tmp_path / "environment" / "bin" / name for name in ("pip", "dbt"))
    if end == "oldest":
        run(pip, "install", "dbt-duckdb", lowest.replace(">=", "dbt-core=="), cwd=tmp_path)
    else:
        # Later releases ask for a parser that cannot be installed behind a mirror, and that a build does not use.
        run(pip, "install", "dbt-duckdb", "dbt-core==1.12.0", "dbt-core-experimental-parser==2.0.0a4", cwd=tmp_path)
        run(pip, "install", "--upgrade", "--no-deps", f"dbt-core{limit}", cwd=tmp_path)
    assert " ERROR=0 SKIP=0 " in run(dbt, "build", cwd=install(tmp_path / "site"))
