"""Finds each file's layout: its delimiter, header, columns and tickers. One row a file.

Text that is plain is left for DuckDB to read where it is. The rows of any other text are checked one by one, and go
into one CSV copy for each layout. Parquet is checked for damage, and described.
"""

import base64
import csv
import errno
import json
import os
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from typing import IO, Any
from urllib.parse import unquote

import duckdb

HEAD_ROWS = 40
MAX_ROW_CHARACTERS = 1_000_000
MAX_COLUMNS = 20_000
MAX_LAYOUTS = 300
# DuckDB reads thousands of small files more slowly than one copy of them all.
MANY_FILES, SMALL_FILE_BYTES = 100, 50_000

# The start of a cell that holds a date or an epoch.
DATE = re.compile(
    r"\W?(?:[a-z]+,? )?(?:\d{1,4}[-/.년] ?\d\d?[-/.월] ?\d|(?:19|20)\d\d[01]\d[0-3]\d(?!\d)|1\d{9}|[3-9]\d{11}(?!\d)"
    r"|\d\d?[a-z]*[- ]MONTH[-, ]+\d\d|MONTH\.?[- ]\d\d?[a-z]*[-, ]+\d\d)".replace(
        "MONTH", "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
    ),
    re.IGNORECASE,
)
TOTAL = r"(?i:(?:grand |sub)?totals?|sum|summe|gesamt|average|합계|총계|평균|合计|合計)"
LETTER = re.compile(r"[^\W\d_]")
NOT_IN_KEY = re.compile(r"\((?:usdt?|eur|gbp|jpy|krw|원)\)|[^\w\0]|_")
TICKER = r"\^?[A-Z0-9][-.=/&A-Z0-9]*"
MAX_UNLIKE_SHARE = 1 / 3
FIELD = r"(?i:(?:adj[ _.]?)?close|adjusted|open|high|low|volume)"
FORECASTS = {"direction", "prob_up", "predicted_return", "predicted_price", "lower_price", "upper_price", "score"}

AS_STORED = "hive_partitioning = false"
KLINE = ["open_time", "open", "high", "low", "close", "volume", "close_time", "quote_volume", "count"]
KLINE += ["taker_buy_volume", "taker_buy_quote_volume", "ignore"]
METATRADER = ["date", "time", "open", "high", "low", "close", "volume"]

Row = dict[str, Any]
COLUMNS = {
    **dict.fromkeys(["input_name", "source", "file_name", "problem", "note", "file_asset"], "varchar"),
    **dict.fromkeys(["original_path", "path", "layout", "line_end"], "varchar"),
    **dict.fromkeys(["file_number", "layout_number", "size", "modified_ns", "n_head_lines", "n_rows"], "bigint"),
    **dict.fromkeys(["tickers", "constants"], ["varchar"]),
}


class Unreadable(Exception):
    """What is wrong with a file and how to cure it, as the words that follow its name."""


@dataclass
class Vocabulary:
    """The column names that an input knows, as keys."""

    input_name: str
    contract: dict[str, str]
    mapped: dict[str, str]
    maps_close: bool

    def __post_init__(self) -> None:
        self.known = self.contract | self.mapped

    def count(self, cells: list[str]) -> int:
        return len(self.known.keys() & column_keys(cells))


@dataclass
class Header:
    names: list[str]
    n_rows: int  # The rows above the data, titles included.
    tickers: list[str] = field(default_factory=list)
    is_written: bool = True


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("nextbar", "stg_nextbar__settings")
    aliases = dbt.ref("nextbar", "nextbar_column_aliases")
    tables = dbt.ref("nextbar", "stg_nextbar__tables")
    request = json.loads(settings.select("file_request").fetchall()[0][0])
    files = [dict(zip(tables.columns, row, strict=True)) for row in tables.fetchall()]

    # A damaged Parquet file would end this model's transaction, so it is read on another connection.
    with duckdb.connect(config={"disable_database_invalidation": True}) as connection:
        found = find_layouts(files, request, aliases.select("input_name, column_name, alias").fetchall(), connection)
    rows = [{name: file[name] for name in COLUMNS if file.get(name, "") != ""} for file in found]
    text = json.dumps(rows, ensure_ascii=False).encode(errors="replace").decode().replace("'", "''")
    return session.sql(f"select unnest(from_json('{text}', '{json.dumps([COLUMNS])}'), recursive := true)")


def find_layouts(files: list[Row], request: Row, aliases: list[tuple[str, str, str]], connection: Any) -> list[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_ROW_CHARACTERS))
    words = {name: vocabulary(name, wanted["mapped"], aliases) for name, wanted in request["inputs"].items()}
    files = [file | {"file_number": number} for number, file in enumerate(files, 1)]
    leave_out_other_sheets(files, words)
    schemas = parquet_schemas([file["path"] for file in files if file["format"] == "parquet"], connection)

    layouts: dict[str, dict[str, int]] = {name: {} for name in words}
    for file in (file for file in files if file["format"]):
        try:
            describe(file, words[file["input_name"]], schemas, layouts[file["input_name"]])
        except (Unreadable, OSError, UnicodeError, csv.Error) as fault:
            if getattr(fault, "errno", None) == errno.ENOSPC:
                raise
            problem = str(fault) if isinstance(fault, Unreadable) else f"cannot be read: {fault}."
            file.update(
                layout="", layout_number="", problem=f"{file['file_name']} {problem}".replace(" , row", ", row")
            )
    return files


def column_keys(names: Iterable[str]) -> list[str]:
    """Names without what does not count in them: letter case, spaces, punctuation and a currency."""
    return NOT_IN_KEY.sub("", "\0".join(name.replace("\0", "") for name in names).lower()).split("\0")


def vocabulary(input_name: str, mapped: dict[str, list[str]], aliases: list[tuple[str, str, str]]) -> Vocabulary:
    own = [(name, column) for owner, column, alias in aliases if owner == input_name for name in (alias, column)]
    given = [(name, column) for column, names in mapped.items() for name in names]
    contract, theirs = ({key: to for name, to in pairs if (key := column_keys([name])[0])} for pairs in (own, given))
    return Vocabulary(input_name, contract, theirs, "close" in mapped)


def describe(file: Row, words: Vocabulary, schemas: dict[str, Row], layouts: dict[str, int]) -> None:
    """Adds the file's `layout`, which files that are read alike share, and what DuckDB needs to read its rows."""
    layout: Row = {"is_text": file["format"] != "parquet", "delimiter": None, "timezone": None}
    if layout["is_text"]:
        delimiter, header = read_header(file, words)
        types = ["VARCHAR"] * len(header.names)
        layout["delimiter"] = delimiter if file["format"] == "csv" else None
    else:
        schema = schemas[file["path"]]
        if "error" in schema:
            raise Unreadable(f"is damaged, or is not Parquet ({schema['error']}). Export it again.")
        header, types, layout["timezone"] = Header(schema["names"], 0), schema["types"], schema["timezone"]
    if len(types) > MAX_COLUMNS:
        raise Unreadable(f"has over {MAX_COLUMNS:,} columns. Save it with a row for each asset and day.")

    columns: list[Row] = [{"name": name, "type": types[at], "cell": at + 1} for at, name in enumerate(header.names)]
    if words.input_name == "bars":
        columns, file["tickers"] = stacked(columns, header.tickers, words)
    names = {column["name"].lower() for column in columns}
    constants = {key: value for key, value in folder_columns(file).items() if key.lower() not in names}
    file.update(constants=list(constants.values()), file_asset=file_asset(file, words.input_name))
    layout.update(
        columns=columns,
        constants=[{"name": name, "type": "VARCHAR"} for name in constants],
        width=len(types),
        has_header=header.is_written,
        has_file_asset=bool(file["file_asset"]),
    )
    file["layout"] = json.dumps(layout, ensure_ascii=False)
    if file["layout"] not in layouts and len(layouts) == MAX_LAYOUTS:
        raise Unreadable(
            f"and the files with it have over {MAX_LAYOUTS} different sets of columns. Give them the same column "
            "names, or combine them into one file."
        )
    is_new = file["layout"] not in layouts
    file["layout_number"] = layouts.setdefault(file["layout"], len(layouts) + 1)
    copy = os.path.join(file["copies"], f"{words.input_name}-{file['layout_number']}.csv")
    if is_new:
        with suppress(FileNotFoundError):
            os.remove(copy)
    if layout["is_text"] and not is_plain(file, delimiter, header):
        copy_rows(file, delimiter, header, copy)
    elif layout["is_text"] and file["file_number"] > MANY_FILES and delimiter == ",":
        copy_if_small(file, copy)


# Text


def open_text(file: Row) -> IO[str]:
    return open(file["path"], encoding="utf-8-sig", newline="")


def lines_of(stream: IO[str]) -> Iterator[str]:
    while line := stream.readline(MAX_ROW_CHARACTERS + 1):
        if len(line) > MAX_ROW_CHARACTERS:
            raise Unreadable(f"has a line of over {MAX_ROW_CHARACTERS:,} characters. Leave out the long column.")
        yield line


def rows_of(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    """The rows that are not empty lines. A quote that is never closed would swallow the rows after it."""
    cell = rf' *+"(?:[^"]++|"")*+" *+| *+(?:[^"{delimiter}\r\n][^{delimiter}\r\n]*+)?'
    well_quoted = re.compile(rf"(?:{cell})(?:[{delimiter}](?:{cell}))*+[\r\n]*")
    text = ""

    def unclosed() -> Unreadable:
        start = re.split(r"[\r\n]", text)[0][:80]
        limit = f", or a row of over {MAX_ROW_CHARACTERS:,} characters" if len(text) > MAX_ROW_CHARACTERS else ""
        return Unreadable(f"has a quotation mark that is not closed{limit}, in or after: {start}. Close or remove it.")

    def remembered() -> Iterator[str]:
        nonlocal text
        for line in lines:
            text += line
            if len(text) > MAX_ROW_CHARACTERS:
                raise unclosed()
            yield line

    reader = csv.reader(remembered(), delimiter=delimiter, skipinitialspace=True)
    n_lines = 0
    for row in reader:
        if (reader.line_num > n_lines + 1 or text.count('"') % 2) and not well_quoted.fullmatch(text):
            raise unclosed()
        text, n_lines = "", reader.line_num
        if row:
            yield row


def read_header(file: Row, words: Vocabulary) -> tuple[str, Header]:
    with open_text(file) as stream:
        lines = lines_of(stream)
        filled = (line for line in lines if line.strip("\r\n"))
        head = list(islice(filled, 3))
        # Most files start with their header and two rows of data, and the rest need not be looked at.
        first = [line.split(",") for line in head]
        is_usual = list(map(is_dated, first)) == [False, True, True] and words.count(first[0]) > 2
        head += [] if is_usual else islice(filled, HEAD_ROWS - 3)
        delimiter = find_delimiter(head, words) if file["format"] == "csv" else ","
        rows = list(islice(rows_of(chain(head, lines), delimiter), 3 if is_usual else HEAD_ROWS))
    if not any(cell.strip() for row in rows for cell in row):
        raise Unreadable("is empty. Export it again, or leave it out.")
    header = Header(trimmed(rows[0]), 1) if file["format"] == "records" else find_header(rows, words)
    while len(header.names) > 1 and not header.names[-1]:
        header.names.pop()
    return delimiter, header


def find_delimiter(lines: list[str], words: Vocabulary) -> str:
    """The one that yields the most column names, or else is on the most lines."""
    text = "".join(lines)
    candidates = [delimiter for delimiter in ";\t|," if delimiter in text] or [","]

    def score(delimiter: str) -> tuple[int, int]:
        n_known = max(words.count(line.split(delimiter)) for line in lines)
        return n_known, sum(delimiter in line for line in lines)

    return max(candidates, key=score) if len(candidates) > 1 else candidates[0]


def trimmed(cells: list[str]) -> list[str]:
    """Composed accents, and no colour codes or invisible space around a name."""
    pattern = r'\x1b\[[0-9;]*m|^[\s\0-\x1a\u200b-\u200f\ufeff]+|(?<![\s\0])[\s\0\u200b-\u200f\ufeff]+$|^="(.*)"$'
    return [
        cell if cell.isalnum() and cell.isascii()
        else unicodedata.normalize("NFC", re.sub(pattern, r"\1", cell)).replace("\xa0", " ")
        for cell in cells
    ]  # fmt: skip


def is_dated(cells: list[str]) -> bool:
    return any(map(DATE.match, cells))


def n_filled(cells: list[str]) -> int:
    return len({cell.strip() for cell in cells} - {""})


def find_header(rows: list[list[str]], words: Vocabulary) -> Header:
    """The row near the top with the most known names; with at most one known, the fullest that holds no date."""
    counts = [words.count(row) if LETTER.search("".join(row)) else 0 for row in rows]
    at = counts.index(max(counts))
    if counts[at] < 2:
        dated = [n for n, row in enumerate(rows) if is_dated(row) and n_filled(row) > 1]
        named = [n for n, row in enumerate(rows) if n not in dated and (n == 0 or LETTER.search("".join(row)))]
        at = max(named, key=lambda n: (counts[n], n_filled(rows[n])), default=len(rows))
        n_above = sum(n < at for n in dated)
        is_title = dated and at < len(rows) and not counts[at] and n_filled(rows[at]) * 2 < n_filled(rows[dated[-1]])
        if dated and (n_above == len(dated) or n_above > 1 and not counts[at] or is_title):
            return no_header(rows, dated[0], words)
        # pandas numbers the columns of a frame that has no names.
        numbered = re.fullmatch(r",?0,1,2,3,4,5(,6,7,8,9,10,11)?,*", ",".join(trimmed(rows[at])))
        if numbered and words.input_name == "bars":
            return Header([""] * numbered[0].startswith(",") + KLINE[: 12 if numbered[1] else 6], at + 1)

    above = [row for row in rows[:at] if n_filled(row) >= max(3, n_filled(rows[at]) - 2) or DATE.match(row[0])]
    shapes = [[bool(DATE.match(cell)) for cell in row] for row in above if is_dated(row) and n_filled(row) > 1]
    if len(shapes) > 1 or any([bool(DATE.match(cell)) for cell in row] in shapes for row in rows[at + 1 : at + 2]):
        raise Unreadable(
            f"has rows of data above the header {shown(rows[at])}. Put the header first, or keep the rows under each "
            "header in a file of their own."
        )
    return with_ticker_rows(rows, at) if words.input_name == "bars" else Header(trimmed(rows[at]), at + 1)


def no_header(rows: list[list[str]], at: int, words: Vocabulary) -> Header:
    """The columns are numbered, unless they are those of Binance, ccxt or MetaTrader 4."""
    width = max(n for row in rows[at:] for n, cell in enumerate(row, 1) if cell.strip())
    names = [f"column{number}" for number in range(1, width + 1)]
    first = ",".join(trimmed(rows[at]))
    if words.input_name == "bars":
        if width in (6, 12) and re.fullmatch(r"\d{12,16}(\.0)?(,[-+.\deE]+)+,*", first):
            names = KLINE[:width]
        elif width == 7 and re.fullmatch(r"\d{4}\.\d\d\.\d\d,\d\d?:\d\d(:00)?(,[.\d]+){5},*", first):
            names = METATRADER[:]
    # The rows just above the first date are data too, if they are as wide: their own dates may be mistyped.
    while at and n_filled(rows[at - 1]) * 2 > width:
        at -= 1
    return Header(names, at, is_written=False)


def with_ticker_rows(rows: list[list[str]], at: int) -> Header:
    """yfinance writes a row of tickers above or below the header, and then the index's name on a row of its own."""
    names = trimmed(rows[at])
    above, below = (trimmed(rows[n]) if 0 <= n < len(rows) else [""] for n in (at - 1, at + 1))
    above += [""] * (len(names) - len(above))
    over_names = [text if name else "" for text, name in zip(above, names, strict=False)]
    if is_ticker_row(below):
        tickers, at = below, at + 1
    elif is_ticker_row(over_names) and sum(map(bool, above)) + 1 >= sum(map(bool, names)):
        tickers = over_names
        # After reset_index(), the date's name is in the row of tickers.
        names = [name or ("" if text.lower() == "ticker" else text) for name, text in zip(names, above, strict=False)]
    else:
        return Header(names, at + 1)

    index = trimmed(rows[at + 1]) if at + 1 < len(rows) else [""]
    if index[0].isalpha() and not any(index[1:]):
        names[0], at = index[0], at + 1
    elif names[0].lower() in ("price", "attributes"):
        names[0] = ""
    return Header(names, at + 1, ["", *tickers[1:]])


def is_ticker_row(cells: list[str]) -> bool:
    """Labelled as tickers, or unlabelled and all in capitals like tickers, which a row of units ("USD") is not."""
    if cells[0]:
        return cells[0].lower() in ("ticker", "tickers", "symbol", "symbols")
    pattern = r"(?!(USD|EUR|GBP|JPY|KRW)$)(?=.*[A-Z])[-^.=&A-Z0-9]+"
    return any(cells) and all(re.fullmatch(pattern, cell) for cell in cells if cell)


@lru_cache(maxsize=MAX_LAYOUTS)
def plain_lines(delimiter: str, width: int, line_end: str) -> re.Pattern[str]:
    """Whole lines of that many cells, none of them blank or a total."""
    cell = rf'(?:[^"{delimiter}\r\n]++|"[^"\r\n]*+"|)'
    cells = f"(?:{cell}[{delimiter}])" + "{" + str(width - 1) + "}" + cell
    return re.compile(rf"(?:(?=[^\w\n`]*+(?!{TOTAL})[^\W_]){cells}{line_end})*+")


def is_plain(file: Row, delimiter: str, header: Header) -> bool:
    """Whether every line below the header is one row of data. If so, notes how DuckDB is to read the file."""
    if len(header.names) < 2:
        return False
    with open_text(file) as stream:
        head = [stream.readline(MAX_ROW_CHARACTERS) for _ in range(header.n_rows)]
        line_end, n_rows = "", 0
        while text := stream.read(200_000):
            rest = stream.readline(200_000)
            text += rest
            line_end = line_end or ("\r\n" if "\r" in text else "\n")
            body = text.rstrip("\r\n")
            if text[len(body) :].replace(line_end, ""):
                return False
            text = body + line_end
            if len(rest) == 200_000 or header.is_written and header.names[-1] in text:
                return False
            if not plain_lines(delimiter, len(header.names), line_end).fullmatch(text):
                return False
            n_rows += text.count("\n")
    simple = rf'(?:[^"\r\n]|(?:^|(?<=[{delimiter}]))"[^"\r\n]*"(?=[{delimiter}\r\n]))'
    if not n_rows or not all(re.fullmatch(f"{simple}++{line_end}", line) for line in head):
        return False
    file.update(n_head_lines=header.n_rows, line_end=line_end, n_rows=n_rows)
    return True


def copy_if_small(file: Row, copy: str) -> None:
    if os.path.getsize(file["path"]) > SMALL_FILE_BYTES:
        return
    with open_text(file) as stream:
        lines = stream.read().split(file["line_end"])[file["n_head_lines"] :][: file["n_rows"]]
    with open_copy(copy) as target:
        target.write("".join(f"{file['file_number']},{number},{line}\r\n" for number, line in enumerate(lines, 1)))
    file.update(path=copy, n_head_lines="", line_end="", n_rows="")


def open_copy(copy: str) -> IO[str]:
    os.makedirs(os.path.dirname(copy), mode=0o700, exist_ok=True)
    return open(copy, "a", encoding="utf-8", newline="")


def shown(cells: list[str]) -> str:
    return " | ".join(cells)[:100]


def copy_rows(file: Row, delimiter: str, header: Header, copy: str) -> None:
    """Adds the file's rows of data to the copy, each after the file's number and its own."""
    with open_text(file) as stream, open_copy(copy) as target:
        rows = data_rows(file, rows_of(lines_of(stream), delimiter), delimiter, header)
        size = target.tell()
        try:
            csv.writer(target).writerows(rows)
        except (Unreadable, UnicodeError, csv.Error):
            target.truncate(size)
            raise
    file["path"] = copy


def data_rows(file: Row, rows: Iterator[list[str]], delimiter: str, header: Header) -> Iterator[list[Any]]:
    """Leaves out bare separators, code fences, totals, and the header where files were joined end to end."""
    head = list(islice(rows, header.n_rows))
    names, width = header.names, len(header.names)
    has_text, is_total = re.compile(r"[^\W_]").search, re.compile(rf"\W*{TOTAL}\b").match
    repeats = [trimmed(row) for row in head] if header.is_written else []
    recent = deque(head[-1:], maxlen=4)
    is_written_by_hand, n_totals = file["format"] != "records", 0
    for number, row in enumerate(rows, 1):
        recent.append(row)
        text = " ".join(row)
        if not has_text(text) or text.startswith("```"):
            continue
        if is_written_by_hand and header.is_written and names[-1] in text and not row[0][:1].isdigit():
            cells = trimmed(row)
            if cells in repeats:
                continue
            if len(set(cells) & set(names) - {""}) > 1:
                raise Unreadable(
                    f", row {number}, is a second header: {shown(row)}. Keep the rows from there on in a file of their "
                    "own."
                )
        if header.tickers and not row[0][:1].isdigit():
            if trimmed(row) in repeats:
                continue
            if is_ticker_row(trimmed(row)):
                raise Unreadable(f", row {number}, names other tickers: {shown(row)}. Keep each download in its file.")
        if is_written_by_hand and is_total(text) and not is_dated(row) and any(map(is_dated, recent)):
            n_totals += 1
            others = f", like {n_totals - 1} above it" if n_totals > 1 else ""
            file["note"] = f"{file['file_name']}, row {number}, was not read: it is a total{others}."
            continue
        if len(row) > width and "".join(row[width:]).strip():
            raise Unreadable(
                f", row {number}, has more cells than the header: {shown(row)}. Name every column, and put values that "
                "hold the separator in quotes."
            )
        yield [file["file_number"], number, *row[:width], *[""] * (width - len(row))]

    # The last number of a row that has a date, but fewer cells than those before it, may have lost its end.
    widths = [len(row) for row in recent]
    if file["format"] == "csv" and len(widths) > 2 and 2 <= widths[-1] < min(*widths[:-1], width) and is_dated(row):
        raise Unreadable(f"ends in a row that was cut short: {delimiter.join(row)[:80]}. Complete it or remove it.")


def leave_out_other_sheets(files: list[Row], words: dict[str, Vocabulary]) -> None:
    """Of a workbook's sheets, those are read that look most like the input: not its notes, or another input."""
    books: dict[tuple[str, str], list[tuple[tuple[bool, ...], Row]]] = {}
    for file in (file for file in files if file["sheet"] and file["format"]):
        own = words[file["input_name"]]
        try:
            header = read_header(file, own)[1]
        except (Unreadable, OSError, csv.Error):
            continue
        keys = column_keys(header.names)
        columns = {own.known[key] for key in keys if key in own.known}
        has_forecast = "predictions" in words and bool(FORECASTS & set(map(words["predictions"].known.get, keys)))
        has_value = has_forecast if own.input_name == "predictions" else bool(columns & {"close", "calendar", "action"})
        fit = (has_value and len(columns) > 1, has_forecast == (own.input_name == "predictions"), len(columns) > 1)
        books.setdefault((own.input_name, file["file_name"].removesuffix(file["sheet"])), []).append((fit, file))
    for sheets in books.values():
        best = max(fit for fit, _ in sheets)
        for file in (file for fit, file in sheets if fit < best):
            note = f"{file['file_name']} was not read: it lacks the columns of the {file['input_name']}."
            file.update(format="", note=note)


# Parquet


def parquet_schemas(paths: list[str], connection: Any) -> dict[str, Row]:
    """Each file's names, types and time zone, or its error. Thousands of files take a few queries."""

    def listed(paths: list[str]) -> str:
        escaped = (re.sub(r"([\[*?])", r"[\1]", path).replace("'", "''") for path in paths)
        return "['" + "', '".join(escaped) + "']"

    if not paths:
        return {}
    schemas: dict[str, Row] = {}
    try:
        groups = connection.sql(
            f"""select list(file_name) from (
                select file_name, list([name, duckdb_type] order by column_id) as columns
                from parquet_schema({listed(paths)}) group by file_name
            ) group by columns"""
        ).fetchall()
        for (group,) in groups:
            first = connection.sql(f"from read_parquet({listed(group[:1])}, {AS_STORED})")
            # Damage inside a page shows only when it is unpacked, which is quick beside typing and storing it.
            connection.sql(f"select max(hash(*columns(*))) from read_parquet({listed(group)}, {AS_STORED})").fetchall()
            schema = {"names": first.columns, "types": list(map(str, first.types)), "timezone": None}
            schemas |= {path: dict(schema) for path in group}
        if zoned := [path for path in schemas if "TIMESTAMP WITH TIME ZONE" in schemas[path]["types"]]:
            zones = {name for (name,) in connection.sql("select name from pg_timezone_names()").fetchall()}
            for path, key, value in connection.sql(f"from parquet_kv_metadata({listed(zoned)})").fetchall():
                schemas[path]["timezone"] = schemas[path]["timezone"] or named_zone(key, value, zones)
    except (duckdb.Error, ValueError) as error:
        if len(paths) == 1:
            return {paths[0]: dict(error=str(error).replace(paths[0], "it").split("\n")[0][:120])}
        half = len(paths) // 2
        return parquet_schemas(paths[:half], connection) | parquet_schemas(paths[half:], connection)
    return {path: schemas.get(path, {"error": "it has gone"}) for path in paths}


def named_zone(key: bytes, value: bytes, zones: set[str]) -> str | None:
    """Parquet holds instants in UTC. pandas and Arrow note the zone that they were shown in."""
    found: list[bytes] = []
    if key == b"pandas":
        found = re.findall(rb'"timezone": ?"([^"]+)"', value)
    elif key == b"ARROW:schema":
        # Arrow's schema is binary. A text in it has its length before it, and a zero byte after.
        texts = re.findall(rb"(?s)(?=(.)\0\0\0([-+:/\w]{3,40})\0)", base64.b64decode(value))
        found = [text for length, text in texts if length[0] == len(text) and re.search(rb"[/:]", text)]
    for name in (text.decode(errors="replace") for text in found):
        if offset := re.fullmatch(r"(?:UTC)?([-+](?!00:00)\d\d:\d\d)", name):
            return f"GMT{offset[1]}"
        if name in zones and name not in ("UTC", "Etc/UTC", "GMT"):
            return name
    return None


# Columns that a file implies


def stacked(columns: list[Row], ticker_row: list[str], words: Vocabulary) -> tuple[list[Row], list[str]]:
    """Tickers side by side, as one column for each field with its `cells` by ticker, and the tickers in that order."""
    for column in columns:
        column["name"] = re.sub(r"^\('(.*)', ''\)$", r"\1", column["name"])
    owners = ticker_columns([column["name"] for column in columns], ticker_row, words)
    tickers = list(dict.fromkeys(ticker for _, ticker in owners.values()))
    fields: dict[str, dict[str, Row]] = {}
    for at, (name, ticker) in owners.items():
        if fields.setdefault(name, {}).setdefault(ticker, columns[at]) is not columns[at]:
            raise Unreadable(f'has "{name}" twice for one ticker. Remove one.')

    kept = [column for at, column in enumerate(columns) if at not in owners]
    for name, by_ticker in fields.items():
        types = {column["type"] for column in by_ticker.values()}
        are_numbers = all(re.fullmatch(r"\w*INT(EGER)?|DOUBLE|FLOAT|DECIMAL[(\d,)]*", kind) for kind in types)
        kind = types.pop() if len(types) == 1 else "DOUBLE" if are_numbers else "VARCHAR"
        kept.append({"name": name, "type": kind, "cells": [by_ticker.get(t, {}).get("cell") for t in tickers]})
    return kept, tickers


def ticker_columns(names: list[str], ticker_row: list[str], words: Vocabulary) -> dict[int, tuple[str, str]]:
    """The field and ticker of each column that belongs to one ticker. The ticker is in a header row of its own; or in
    the name, as in ('Close', 'AAPL') or AAPL_Close; or it is the name, in a table of closes."""
    contracts = [words.contract.get(key) for key in column_keys(names)]
    if "asset" not in contracts and any(ticker_row):
        pairs = enumerate(zip(names, ticker_row, strict=False))
        return {at: (re.sub(r"\.\d+$", "", name), ticker) for at, (name, ticker) in pairs if ticker}
    if "close" in contracts or words.maps_close:
        return {}

    owners = {}
    for at, name in enumerate(names if "asset" not in contracts else []):
        name = re.sub(r"^\('(.*)', '(.*)'\)$", r"\1_\2", name[:100])
        pair = re.fullmatch(rf"(?P<field>{FIELD})[ _.](?P<ticker>{TICKER})", name)
        pair = pair or re.fullmatch(rf"(?P<ticker>{TICKER}?)[ _.](?P<field>{FIELD})", name)
        if pair and not contracts[at]:
            owners[at] = (pair["field"], pair["ticker"])
    if owners:
        return owners

    # LOW and COIN are tickers among others, but not under a header that is all in capitals.
    day = next((at for at, column in enumerate(contracts) if re.search("date|observed_at", column or "")), None)
    others = [at for at, name in enumerate(names) if at != day and name not in ("", "__index_level_0__", "Unnamed: 0")]
    n_known = sum(bool(contracts[at]) for at in others)
    is_shouted = day is not None and names[day].isupper() and (n_known or len(others) == 1)
    # A few may have a name such as "US 10Y" or "Gold", but not that of a field.
    unlike = [at for at in others if not re.fullmatch(rf"(?!\d\d?\d?$){TICKER}", names[at])]
    are_tickers = len(unlike) <= MAX_UNLIKE_SHARE * len(others) and not any(contracts[at] for at in unlike)
    is_table_of_closes = are_tickers and not is_shouted and n_known * 2 < len(others)
    return {at: ("close", names[at]) for at in others if is_table_of_closes}


def folder_columns(file: Row) -> dict[str, str | None]:
    """Folders such as model=lstm/ are columns of the files in them, and so is the name of one sheet among several."""
    pairs = re.findall(r"\b([^\W\d]\w*)=([^/\\]*)[/\\]", file["file_name"].removesuffix(f"/{file['sheet']}"))
    columns = {key: None if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value) for key, value in pairs}
    return columns | ({"sheet": file["sheet"]} if file["sheet"] else {})


NAME_ENDING = re.compile(
    r"(?:[-_]\d+(?:[smhdw]|mo|wk)(?:[-_][-_\d]+)?)?(?: ?\(\d+\))?"
    r"(?i:\.(?:csv|tsv|txt|parquet|pq|json|jsonl|ndjson|xls[xm]))?(?i:\.(?:gz|bz2|xz))?$"
)
# TradingView's "NASDAQ_AAPL, 1D" and MetaTrader 5's "EURUSD_Daily_202401020000_202403080000".
VENDOR_NAME = re.compile(r"(?:[A-Z]+_)+([^_,]+), \w+|([^_]+)_(?:Daily|Weekly|Monthly|[MH]\d+)_\d{12}_\d{12}")
UPPER_TICKER = re.compile(r"\^?[A-Z0-9&]{1,15}([-.=][A-Z0-9]{1,10}){0,2}")
LOWER_TICKER = re.compile(r"\^?[a-z]{2,5}([-.=][a-z]{1,4})?|[a-z0-9]+(usdt|usdc)|\d{4,6}\.[a-z]{1,2}")
NO_TICKER = re.compile(
    r"((?i:bars|prices?|data|predictions?|forecasts?|signals?)|bar|close|quote|daily|stock|ohlcv?|input|out|file|test"
    r"|bad|good|new|old|log|part|book|sheet|mine|table|coin)([-.].*)?|\d{1,3}|\d{8,}|\d{4}([-.]\d\d){0,2}"
)


def file_asset(file: Row, input_name: str) -> str:
    """The ticker that a sheet or file is named after: AAPL.csv, BTCUSDT-1d-2025-01.csv, and for bars aapl.csv."""
    for name in (file["sheet"], os.path.basename(file["file_name"].removesuffix(f"/{file['sheet']}"))):
        stem = NAME_ENDING.sub("", name, count=1)
        if vendor := VENDOR_NAME.fullmatch(stem):
            stem = vendor[1] or vendor[2]
        fits = UPPER_TICKER.fullmatch(stem) or input_name == "bars" and LOWER_TICKER.fullmatch(stem)
        if fits and not NO_TICKER.fullmatch(stem):
            return stem
    return ""
