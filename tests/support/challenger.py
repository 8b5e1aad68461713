"""A scripted agent that builds add() in a small library, and then challenges that."""

import shlex

from support.libraries import Node, Pytest
from support.site import Agent, commit_all, put


def append(text):
    """A shell line that adds to the feature's tests."""
    return f'printf %s {shlex.quote(text)} >> "$TDAD_TEST_FILE"\n'


class Challenger(Agent):
    """The feature is lib/a. Its add() is there from the start and gives 0, unless `is_new`."""

    def __init__(self, project, library=Node, is_new=False, **autopilot):
        project.challenges = True
        self.lib = library(project)
        super().__init__(project)
        project.configure(autopilot=autopilot)
        self.app, self.tests = self.lib.app_file("a"), self.lib.test_file("a")
        if not is_new:
            project.write(self.app, self.lib.app("0"))
        commit_all(project)
        self.lib.add("a")
        self.on("a-tests", put(self.tests, self.lib.tests("a")))
        self.on("a-fix", self.fix("a + b"))

    def fix(self, result):
        return put(self.app, self.lib.app(result))

    def sum_test(self, a, b, total=None):
        """The text of a test called `sums_A_B`."""
        total = a + b if total is None else total
        if isinstance(self.lib, Pytest):
            return f"def test_sums_{a}_{b}():\n    assert add({a}, {b}) == {total}\n"
        check = self.lib.check.replace("3", str(total)).format(f"add({a}, {b})")
        return f"it('sums_{a}_{b}', () => {{ {check} }});\n"

    def challenges_with(self, *rounds):
        """Each round is the numbers of one test, or its text."""
        for attempt, test in enumerate(rounds, 1):
            self.on(f"a-challenge-{attempt}",
                    append(test if isinstance(test, str) else self.sum_test(*test)))

    def steps(self):
        """Those after the tests were written: `fix-1 challenge-1`."""
        return " ".join(call[2:] for call in self.calls()[1:])

    def landed(self, path):
        return self.project.git("show", f"HEAD:{path}")

    def sealed(self):
        """The titles in the proof file, of the tests that were added."""
        titles = self.project.read_json(".tdad/workflows/lib/a/a.proof.json")["tests"]
        return [title[title.index("sums"):] for title in titles if "sums" in title]
