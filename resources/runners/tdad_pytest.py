"""Narrows a pytest run to one file, and writes the report that TDAD judges. See report.cjs."""

from __future__ import annotations

import json
import os
import re
import sys
import traceback
from pathlib import Path
from typing import Any, Iterator

import pytest
from _pytest.assertion import rewrite

from tdad_canary import Canary
from tdad_checkouts import Checkouts

HERE = Path(__file__).parent
PLAN = json.loads((HERE / "plan.json").read_text(encoding="utf-8"))
ROOT, FILE = Path(PLAN["root"]), Path(PLAN["file"])
MAX_TEXT_LENGTH = 4000
MAX_FRAMES = 15

checkouts = Checkouts(ROOT)
checkouts.redirect_imports()
# First, so that no module of the app can take the place of a sealed helper.
sys.path[:0] = [str(FILE.parent), str(ROOT / ".tdad/helpers")]
# A test module that an ordinary run cached was compiled without the hook that counts assertions.
CAN_COUNT = hasattr(rewrite, "_read_pyc")
setattr(rewrite, "_read_pyc", lambda *arguments, **options: None)


def is_own(file: str) -> bool:
    parts = Path(file).parts
    return ROOT in Path(file).parents and HERE.name not in parts and "site-packages" not in parts


canary = Canary(ROOT, HERE, is_own)


def keep_end(text: str, length: int = MAX_TEXT_LENGTH) -> str:
    """From the start of a line where there is one, since half a secret could not be recognised."""
    return text if len(text) <= length else "…\n" + re.sub(r"\A.*\n(?!\Z)", "", text[-length:])


def describe(error: BaseException, explanation: str = "") -> str:
    """The message, then the project's frames, innermost first."""
    if isinstance(error, pytest.Collector.CollectError):
        error = error.__cause__ or error.__context__ or error
    frames = [(frame.name, frame.filename, frame.lineno)
              for frame in reversed(traceback.extract_tb(error.__traceback__))]
    if isinstance(error, SyntaxError):
        frames.insert(0, ("<module>", error.filename or "", error.lineno))
    message = f"{type(error).__name__}: {error}"[:MAX_TEXT_LENGTH // 2]
    stack = [f"    at {name} ({file}:{line})" for name, file, line in frames if is_own(file)]
    return "\n".join([message, keep_end(explanation, MAX_TEXT_LENGTH // 2), *stack[:MAX_FRAMES]])


def has_uncounted_checks() -> bool:
    """Only the test module's own `assert` statements are counted."""
    if re.search(rb"raises|warns|\.assert|assert[_A-Z]|\bfail\(|\braise\b", FILE.read_bytes()):
        return True
    files = [getattr(each, "__dict__", {}).get("__file__") for each in list(sys.modules.values())]
    return any(b"assert" in Path(file).read_bytes() for file in files
               if isinstance(file, str) and is_own(file) and file != str(FILE)
               and re.search(r"\.tdad/|test", os.path.relpath(file, ROOT)) and os.path.isfile(file))


def start_coverage() -> Any:
    try:
        import coverage
    except ImportError:
        return None
    if sys.gettrace() is not None or coverage.version_info < (5,):
        return None
    measure = coverage.Coverage(data_file=None, config_file=False, source=[str(ROOT)])
    measure.set_option("run:disable_warnings", ["no-data-collected", "already-imported"])
    measure.start()
    return measure


class Reporter:
    def __init__(self) -> None:
        self.tests: dict[str, dict[str, Any]] = {}
        self.errors: list[dict[str, Any]] = []
        self.coverage = start_coverage()

    def find(self, nodeid: str) -> dict[str, Any]:
        title = " › ".join(nodeid.split("::")[1:]) or FILE.name
        return self.tests.setdefault(nodeid, {
            "event": "test", "title": title[:MAX_TEXT_LENGTH], "outcome": "unfinished",
            "durationMs": 0, "assertions": 0})

    def settle(self, nodeid: str, outcome: str) -> None:
        """A test's first word counts, unless that was a pass, or its last try fails too."""
        test = self.find(nodeid)
        if test["outcome"] in ("unfinished", "passed") or outcome == "failed":
            test["outcome"] = outcome

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self.find(item.nodeid)

    def pytest_deselected(self, items: list[pytest.Item]) -> None:
        for item in items:
            self.settle(item.nodeid, "skipped")

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            self.settle(report.nodeid, "skipped")

    def pytest_assertion_pass(self, item: pytest.Item) -> None:
        self.find(item.nodeid)["assertions"] += 1

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        if self.coverage:
            self.coverage.switch_context(nodeid)

    def pytest_runtest_logreport(self, report: Any) -> None:
        test = self.find(report.nodeid)
        test["durationMs"] += report.duration * 1000
        if hasattr(report, "wasxfail"):
            self.settle(report.nodeid, "expected-to-fail")
        elif report.outcome == "rerun":
            self.settle(report.nodeid, "flaky")
        elif report.when == "call" or not report.passed:
            self.settle(report.nodeid, report.outcome)
        if report.failed:
            test.setdefault("error", keep_end(report.longreprtext))
            test["output"] = keep_end(report.capstdout + report.capstderr + report.caplog)

    def pytest_exception_interact(self, node: Any, call: Any, report: Any) -> None:
        if isinstance(node, pytest.Item):
            self.find(node.nodeid)["error"] = describe(call.excinfo.value, report.longreprtext)
        else:
            self.errors.append({"event": "error", "text": describe(call.excinfo.value)})

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        with open(HERE / "report.jsonl", "a", encoding="utf-8") as report:
            report.write(json.dumps(self.find(nodeid)) + "\n")

    def add_executed_lines(self) -> None:
        self.coverage.stop()
        if all(test["outcome"] != "failed" for test in self.tests.values()):
            return
        data = self.coverage.get_data()
        for file in filter(is_own, data.measured_files()):
            for line, nodeids in data.contexts_by_lineno(file).items():
                for test in (self.tests[each] for each in nodeids if each in self.tests):
                    test.setdefault("lines", {}).setdefault(file, []).append(line)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_sessionfinish(self) -> Iterator[None]:
        if self.coverage:
            self.add_executed_lines()
        if not CAN_COUNT or has_uncounted_checks():
            for test in self.tests.values():
                test["assertions"] = test["assertions"] or -1
        stray = checkouts.find_stray_module()
        if stray:
            self.errors.insert(0, {"event": "error", "strayModule": stray})
        events = [*self.tests.values(), *self.errors, {"event": "end"}]
        (HERE / "report.jsonl").write_text("".join(json.dumps(each) + "\n" for each in events))
        yield


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: Any, args: list[str]) -> Iterator[None]:
    options = early_config.known_args_namespace
    if hasattr(options, "numprocesses"):
        args += ["-n0", "--dist=no"]
    # A threshold is meant for the whole suite, which one file cannot reach.
    if hasattr(options, "cov_source"):
        options.cov_source = []
    outcome: Any = yield
    # A conftest.py that imports what is not written yet ends pytest before any reporter starts.
    if outcome.excinfo:
        error = outcome.excinfo[1]
        events = [{"event": "error", "text": describe(error.__cause__ or error)}, {"event": "end"}]
        (HERE / "report.jsonl").write_text("".join(json.dumps(each) + "\n" for each in events))


def pytest_configure(config: Any) -> None:
    # `addopts` may name more tests.
    config.args[:] = [os.path.relpath(FILE)]
    config.pluginmanager.register(Reporter())
    config.pluginmanager.register(canary)
