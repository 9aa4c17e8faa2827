"""`python -m benchmarks [NAME ...]` reruns the benchmarks and prints their Markdown tables."""

import sys
from importlib import import_module
from pathlib import Path

VERDICTS = {True: "met", False: "**missed**", None: ""}


def main() -> None:
    known = sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*")
    )
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(known)}")
    for name in sys.argv[1:] or known:
        print(f"\n## {name}\n\n| Work | gridsolve | Peer | Ratio | Target | |\n{'|---' * 6}|")
        for row in import_module(f"benchmarks.bench_{name}").measure():
            cells = (row.work, row.ours, row.peer, row.ratio, row.target, VERDICTS[row.met])
            print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
