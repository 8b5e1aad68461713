"""count-tests.py FOLDER STATUS: sums up the results that build-aux/test left in FOLDER."""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree


def read_meson(log):
    for line in log.read_text().splitlines():
        program = json.loads(line)
        cases = re.findall(r"^(ok|not ok)\b(.*)", program["stdout"], re.MULTILINE)
        outcomes = ["failed" if verdict != "ok" else "skipped" if "# SKIP" in rest else "passed"
                    for verdict, rest in cases]
        yield from outcomes
        # A program that crashes, leaks or has no cases names no failed case.
        if "failed" not in outcomes and (program["result"] not in ("OK", "SKIP") or not cases):
            yield "failed"


def read_pytest(report):
    for case in ElementTree.parse(report).iter("testcase"):
        tags = {child.tag for child in case}
        if tags & {"failure", "error"}:
            yield "failed"
        else:
            yield "skipped" if "skipped" in tags else "passed"


def main(folder, status):
    counts = Counter()
    for name, read in (("meson.json", read_meson), ("pytest.xml", read_pytest)):
        if (folder / name).exists():
            counts.update(read(folder / name))

    logs = [log.read_text(errors="replace") for log in sorted(folder.glob("sanitizer.*"))]
    reports = [log for log in logs if re.search(r"ERROR: \w+Sanitizer", log)]
    for report in reports:
        print(report)

    if reports or status != 0 or counts["passed"] == 0:
        counts["failed"] = max(counts["failed"], 1)
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    return 1 if counts["failed"] else 0


sys.exit(main(Path(sys.argv[1]), int(sys.argv[2])))
