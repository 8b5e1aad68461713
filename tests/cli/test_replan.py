"""`tdad replan`, after app_spec.md has changed."""

import json

import pytest

from support.landed import build, states
from support.scripts import Scripts, write

PROPOSAL = {
    "add": [{"title": "Coupons", "folder": "app", "description": "Codes.", "dependsOn": ["app/a"]}],
    "change": [{"feature": "app/a", "description": "Says new.", "why": "Say new."},
               {"feature": "later", "description": "Later.", "why": "x", "dependsOn": ["Coupons"]}],
    "remove": [{"feature": "app/b", "why": "Not wanted."}],
}


def propose(proposal):
    return write(".tdad/plan-proposal.json", json.dumps(proposal))


@pytest.fixture
def scripts(folder):
    folder.write("app_spec.md", "# Shop\n\nIt says ok.\n")
    scripts = Scripts(folder, {"a": [], "b": [], "later": []})
    build(folder, "a", "b")
    folder.write("app_spec.md", "\ufeff# Shop\r\n\r\nIt says ok.\r\n")
    assert "replan" not in folder.tdad("status").stderr
    folder.write("app_spec.md", "# Shop\n\nIt says new.\n")
    scripts.on("-blueprint", propose(PROPOSAL) + write("src/a.sh", "stray"))
    return scripts


def test_additions_changes_and_removals_are_one_decision(folder, scripts):
    assert "`tdad replan`" in folder.tdad("status").stderr
    assert "`tdad replan`" in build(folder, "a").stderr
    scripts.on("-blueprint-1", propose(PROPOSAL | {"remove": [{"feature": "gone", "why": "x"}]}))
    said = folder.tdad("replan").stdout
    assert all(each in said for each in ("Add “Coupons”", "Change app/a", "Remove app/b"))
    assert "-It says ok.\n+It says new." in scripts.prompt("-blueprint-1")
    assert "gone" in scripts.prompt("-blueprint-2")
    assert folder.git("status", "--porcelain") == " M app_spec.md\n"
    assert "Add “Coupons”" in folder.tdad("replan").stdout and len(scripts.calls()) == 8

    assert "`tdad revert app/b`" in folder.tdad("replan", "--accept").stdout
    assert set(states(folder)) == {"a", "later", "coupons"}
    assert folder.feature("app/coupons")["dependsOn"] == ["app/a"]
    assert folder.feature("app/a").items() >= {"change": "Say new.",
                                               "descriptionChanged": False}.items()
    assert folder.feature("app/later").items() >= {"change": None,
                                                   "dependsOn": ["app/coupons"]}.items()
    assert "replan" not in folder.tdad("status").stderr
    folder.tdad("replan", "--accept", exits=2)


def test_a_proposal_that_no_longer_fits_changes_nothing(folder, scripts):
    folder.tdad("replan")
    folder.tdad("remove", "later")
    before = folder.git("status", "--porcelain")
    assert "later" in folder.tdad("replan", "--accept", exits=2).stderr
    assert folder.git("status", "--porcelain") == before and set(states(folder)) == {"a", "b"}

    folder.tdad("replan", "--reject")
    assert "replan" not in folder.tdad("status").stderr
    assert folder.feature("app/a")["change"] is None
