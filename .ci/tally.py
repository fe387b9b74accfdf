"""Prints the closing line of a CI run: tally.py FAILED_STAGES JUNIT_FILE..."""
import sys
from pathlib import Path
from xml.etree import ElementTree


def main(failed_stages: int, reports: list[Path]) -> int:
    cases = [case for report in reports if report.exists()
             for case in ElementTree.parse(report).iter("testcase")]
    failed = sum(case.find("failure") is not None or case.find("error") is not None for case in cases)
    skipped = sum(case.find("skipped") is not None for case in cases)
    passed = len(cases) - failed - skipped
    # A stage can fail without any test failing: a build, say, or the linter.
    failed = max(failed, failed_stages)
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), [Path(name) for name in sys.argv[2:]]))
