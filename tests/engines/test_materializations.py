"""On DuckDB, a model that is created in place equals one that dbt swaps in, and its contract still binds."""

import pytest
from harness import CASES, WORK, build

FILES = {name: CASES / f"{name}.csv" for name in ("predictions", "bars", "assets")}
SHAPE = """
    select table_name, tables.comment as about, column_index, column_name, data_type, columns.comment
    from duckdb_columns() as columns join duckdb_tables() as tables using (table_name)
    where table_name in ('checked_bars', 'int_nextbar__calendars') order by all
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("built"), select="+checked_bars", **FILES)


def rebuild(built, select, **arguments):
    return build(built.db.parent, command="run", select=select, **FILES, **arguments)


@pytest.mark.parametrize("is_swapped", [False, True])
def test_a_second_build_gives_the_same_tables(built, is_swapped):
    shape, rows = built.rows(SHAPE), built.rows("from checked_bars order by all")
    assert all(row["about"] and row["comment"] for row in shape if row["table_name"] == "checked_bars")
    for name in ("checked_bars", f"{WORK}.int_nextbar__calendars"):
        # dbt's own materialization replaces a relation of another kind.
        built.rows(f"drop table {name}; create {'view' if is_swapped else 'table'} {name} as select 1 as old")
    rebuild(built, "+checked_bars")
    assert (built.rows(SHAPE), built.rows("from checked_bars order by all")) == (shape, rows)


def test_a_seed_from_an_earlier_release_takes_its_new_columns(built):
    rows = built.rows("from nextbar_column_aliases")
    built.rows("create or replace table main_nextbar_work.nextbar_column_aliases as select 1 as old")
    build(built.db.parent, command="seed", select="nextbar_column_aliases", **FILES)
    assert built.rows("from nextbar_column_aliases") == rows


@pytest.mark.parametrize("columns", ["*, 1 as extra", "* exclude (close)", "* replace (close::float as close)"])
@pytest.mark.parametrize("is_new", [False, True])
def test_a_mart_that_breaks_its_contract_fails(built, is_new, columns):
    built.rows("drop table if exists checked_bars" if is_new else "create or replace table checked_bars as select 1")
    rewrite = {"checked_bars": lambda sql: f"select {columns} from ({sql})"}
    assert "enforced contract that failed" in rebuild(built, "checked_bars", rewrite=rewrite, check=False).errors
