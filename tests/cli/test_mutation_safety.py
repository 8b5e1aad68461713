"""What a mutant must never reach, and results that would be wrong."""

import pytest

from cli.test_mutation import FEE_IN_PYTHON, build
from support.libraries import Jest, Pytest, Vitest
from support.mutation import mutate
from support.sandbox import break_bubblewrap
from support.site import commit_all

URL = "postgres://localhost/shop"


def test_mutants_get_no_database_but_the_tests_own(folder):
    build(folder)
    folder.write(".git/info/exclude", ".env*\n")
    folder.write(".env", f"DATABASE_URL={URL}\r\nDB_HOST=localhost\nDB_NAME=shop\n")
    assert "DATABASE_URL" in mutate(folder, "fee", exits=3)["notMeasured"]

    folder.write(".env.test", f"DATABASE_URL={URL}_test\n")
    assert "DB_HOST" in mutate(folder, "fee", exits=3)["notMeasured"]

    # A variable of the environment wins over every file.
    folder.write(".env.test", f"DATABASE_URL={URL}_test\nDB_NAME=shop_test\n")
    folder.env["DATABASE_URL"] = URL
    assert "DATABASE_URL" in mutate(folder, "fee", exits=3)["notMeasured"]

    folder.configure(worktree={"env": {"DATABASE_URL": URL + "_{slot}"}})
    assert mutate(folder, "fee")["mutants"] >= 6


def test_mutants_get_no_server_that_outlives_their_run(folder):
    build(folder)
    folder.configure(servers={"ui": {"command": "false"}, "api": {"url": "http://api.localhost:1"}})

    assert "“api”" in mutate(folder, "fee", exits=3)["notMeasured"]


def test_a_sandbox_that_cannot_start_lets_no_mutant_loose(folder):
    break_bubblewrap(folder, "refused")
    build(folder)

    assert "Permission denied" in mutate(folder, "fee", exits=3)["notMeasured"]


@pytest.mark.unconfined
@pytest.mark.parametrize("link", ["uploads", "src/uploads"])
def test_a_link_does_not_lead_a_mutant_back_to_the_checkout(folder, link):
    build(folder, source=f"""\
function fee(sum) {{
  if (sum === null) require('node:fs').rmSync('{link}/photo', {{ force: true }});
  return 5;
}}
""", checks=[("fee(10)", 5)])
    folder.write("store/photo", "mine")
    (folder.root / link).symlink_to(folder.root / "store")
    commit_all(folder)

    mutate(folder, "fee")

    assert folder.git("status", "--porcelain") == ""


@pytest.mark.unconfined
def test_tests_that_load_the_checkouts_code_measure_nothing(folder):
    """As with an editable install in an environment outside the project."""
    library = build(folder, Pytest, FEE_IN_PYTHON)
    home = (folder.root / library.app_file("fee")).parents[1]
    folder.write("conftest.py", f"import sys\nsys.path.insert(0, '{home}')\nimport calc.fee\n")

    strength = mutate(folder, "fee", exits=3)

    assert strength["survivors"] == [] and "run none of" in strength["notMeasured"]


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Vitest, Jest])
@pytest.mark.parametrize("flag, catches", [("w", True), ("wx", False)])
def test_when_the_time_runs_out_a_batch_still_ends_with_its_control(folder, kind, flag, catches):
    """With `wx`, the lock that the first mutant leaves would fail all others."""
    folder.write("src/pause.js",
                 "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600);")
    imports = ("import './pause.js';\nimport fs from 'node:fs';" if kind is Vitest
               else "require('./pause.js');\nconst fs = require('node:fs');")
    build(folder, kind, f"""{imports}
function fee(sum) {{
  fs.writeFileSync('lock', '', {{ flag: '{flag}' }});
  if (sum === null) return 0;
  fs.rmSync('lock');
  return 2 + 3;
}}
""", checks=[("fee(10)", 5)])
    folder.configure(mutation={"seconds": 1})

    strength = mutate(folder, "fee")

    assert ((strength["mutants"] or 0) > len(strength["survivors"])) == catches
    assert strength["untried"] > 3
