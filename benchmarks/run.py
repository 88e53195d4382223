"""Run all benchmarks, or the named ones, and print a Markdown table."""

import argparse
import importlib
import sys
import traceback
from pathlib import Path

HEADING = "| Task | lexgraft | Peer | Speed-up | Target |\n|---|---|---|---|---|"


def main() -> int:
    files = sorted(Path(__file__).parent.glob("*.py"))
    known = [path.stem for path in files if "\ndef run(" in path.read_text(encoding="utf-8")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no benchmark {unknown[0]!r}. Choose from {', '.join(known)}")

    print(HEADING, flush=True)
    failed = []
    for name in names:
        try:
            for row in importlib.import_module(name).run():
                print(row, flush=True)
        except Exception:  # one missing peer should not cost the other results
            traceback.print_exc()
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
