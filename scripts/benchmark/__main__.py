"""Prints the tables in docs/performance.md. Run it on a quiet machine."""

import argparse
import os
import tempfile
from pathlib import Path

from benchmark import awkward, growth, peers, small, warehouses


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmark", description=__doc__)
    parts = ["peers", "small", "awkward", "growth", "bars", "alone", "engines"]
    parser.add_argument("part", nargs="?", default="peers", choices=parts)
    parser.add_argument("--millions", type=float, help="of predictions; 10 by default, and 1 on engines")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each program, for peers and small")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="nextbar-benchmark-") as folder:
        os.environ["NEXTBAR_CACHE_DIR"] = str(Path(folder) / "cache")
        if arguments.part in ("peers", "small"):
            small.compare(Path(folder), arguments.repeats)
            if arguments.part == "peers":
                peers.compare(Path(folder), arguments.millions or 10, arguments.repeats)
        elif arguments.part == "growth":
            growth.time_all(Path(folder), arguments.millions or 10)
        elif arguments.part == "bars":
            growth.time_many_bars(Path(folder))
        elif arguments.part == "alone":
            peers.run_alone(Path(folder), arguments.millions or 10)
        elif arguments.part == "engines":
            warehouses.time_all(Path(folder), arguments.millions or 1)
        else:
            awkward.time_all(Path(folder))


if __name__ == "__main__":
    main()
