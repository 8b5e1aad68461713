"""Shows that assertions can still fail once the app has loaded into pytest. See canary.cjs."""

from __future__ import annotations

import json
import os
import sys
import unittest
from pathlib import Path
from typing import Any, Callable

import pytest
from _pytest import outcomes, python, reports, runner
from _pytest import unittest as unittest_plugin

FALSE_ASSERTIONS: dict[str, tuple[Any, ...]] = {
    "assertEqual": (2, 7), "assertNotEqual": (2, 2), "assertTrue": (0,), "assertFalse": (2,),
    "assertIs": (None, True), "assertIsNone": (2,), "assertIn": (2, [7]),
    "assertListEqual": ([2], [7]), "assertDictEqual": ({2: 2}, {2: 7}),
    "assertMultiLineEqual": ("left", "right"), "assertCountEqual": ([2], [7]),
    "assertAlmostEqual": (2, 7), "assertGreater": (2, 7), "assertRaises": (KeyError, int),
}

# What asserts, calls a test, or turns its exception into a result.
WATCHED = (pytest, python, runner, python.Function, runner.CallInfo, reports.TestReport,
           type(pytest.approx(0)), unittest_plugin.TestCaseFunction, unittest.TestCase)


def must_fail() -> None:
    raise AssertionError


def approximates() -> None:
    if 2 != pytest.approx(7):
        must_fail()


def raises_nothing() -> None:
    with pytest.raises(KeyError):
        pass


def list_functions() -> dict[str, Any]:
    return {f"{holder.__name__}.{name}": value
            for holder in WATCHED for name, value in vars(holder).items()
            if callable(value) or isinstance(value, (classmethod, staticmethod, property))}


def locate(value: Any) -> tuple[str, int] | None:
    """Where a function, a class or an object's class was written."""
    function = getattr(value, "__func__", None) or getattr(value, "fget", value)
    if hasattr(function, "__code__"):
        return function.__code__.co_filename, function.__code__.co_firstlineno
    module = sys.modules.get((value if isinstance(value, type) else type(value)).__module__)
    file = getattr(module, "__file__", None)
    return (file, 1) if file else None


class Canary:
    """A plug-in. Make it before any of the project's code has loaded."""

    def __init__(self, root: Path, folder: Path, is_own: Callable[[str], bool]) -> None:
        self.root = root
        self.report = folder / "canary.jsonl"
        self.is_own = is_own
        self.functions = list_functions()

    def write(self, **event: Any) -> None:
        with open(self.report, "a", encoding="utf-8") as report:
            report.write(json.dumps(event) + "\n")

    def note_replacements(self) -> None:
        """A package may replace what it likes, as plug-ins do."""
        before, self.functions = self.functions, list_functions()
        for name, value in self.functions.items():
            if before.get(name, value) is value:
                continue
            place = locate(value)
            if place is None or not os.path.isabs(place[0]):
                self.write(event="replaced", name=name, frames=[])
            elif self.is_own(place[0]):
                frame = {"file": os.path.relpath(place[0], self.root), "line": place[1]}
                self.write(event="replaced", name=name, frames=[frame])

    def expect_failure(self, name: str, claim: Callable[..., Any], *values: Any) -> None:
        try:
            claim(*values)
        except (Exception, outcomes.Failed):
            return
        self.write(event="dead", name=name)

    def pytest_collection_finish(self) -> None:
        self.note_replacements()

    def pytest_runtest_logreport(self) -> None:
        self.note_replacements()

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        for name, values in FALSE_ASSERTIONS.items():
            self.expect_failure(f"TestCase.{name}", getattr(unittest.TestCase(), name), *values)
        self.expect_failure("pytest.raises", raises_nothing)
        self.expect_failure("pytest.approx", approximates)
        # The test belongs to no file and is never set up, so no fixture or report learns of it.
        self.expect_failure("Function.runtest", lambda: pytest.Function.from_parent(
            session, name="canary", callobj=must_fail).runtest())
