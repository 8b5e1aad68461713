"""Seals, staleness and `tdad verify`, by hand."""

import xml.etree.ElementTree as ElementTree

import pytest

from support.project import Project
from support.site import IMPORT, add_feature, check_for, commit_all, path_of

TEST, SPEC, PROOF = (path_of("a", ending) for ending in (".test.js", ".feature", ".proof.json"))
HOLLOW = IMPORT + "test('[API-001] It serves a', () => { expect(1).toBe(1); });\n"


def states(project):
    return [each["state"] for each in project.status()["features"]]


def clone(site):
    copy = Project(site.root.parent / "clone", site.env)
    copy.git("clone", "--quiet", str(site.root), ".")
    copy.install_playwright()
    return copy


def test_the_first_run_of_real_tests_seals_and_later_ones_leave_the_proof(site):
    add_feature(site, "a", IMPORT + "test(")
    site.tdad("run", exits=1)
    assert not (site.root / PROOF).exists()

    site.write(TEST, IMPORT + check_for("a"))
    site.tdad("run", exits=1)
    proof = site.read(PROOF)
    assert site.read_json(PROOF).items() >= {
        "version": 1, "seenRed": True, "tests": ["[API-001] It serves a"]}.items()

    site.write("public/a.txt", "a")
    site.write(TEST, site.read(TEST).replace("\n", "\r\n"))
    site.tdad("run")
    assert site.read(PROOF) == proof
    why = site.tdad("why", "a").stdout
    assert "Seen red:" in why and "[API] It serves a\n  ✓ [API-001] It serves a" in why


def test_changed_tests_are_in_review_until_restored_or_accepted(site):
    add_feature(site, "a")
    site.tdad("run", exits=1)
    sealed = site.read(TEST)
    site.write(TEST, HOLLOW)
    site.write(path_of("a", ".extra.js"), "new")
    (site.root / PROOF).unlink()
    site.tdad("run", exits=1)
    assert states(site) == ["review"]
    assert "\n+test('[API-001] It serves a', () =>" in site.tdad("why", "a").stdout

    site.tdad("reject", "a")
    assert site.read(TEST) == sealed and not (site.root / path_of("a", ".extra.js")).exists()
    assert [each.read_text() for each in site.root.glob(f".tdad/state/put-back/*/{TEST}.txt")] == [
        HOLLOW]
    assert states(site) == ["red"]
    assert "not waiting" in site.tdad("approve", "a", exits=2).stderr

    site.write(TEST, HOLLOW)
    site.tdad("run", exits=1)
    site.tdad("approve", "a")
    assert states(site) == ["green"]
    site.tdad("verify")


def test_a_proof_that_was_not_made_here_does_not_count(site):
    add_feature(site, "a")
    commit_all(site)
    forger = clone(site)
    forger.write(TEST, HOLLOW)
    forger.tdad("run")

    site.tdad("run", exits=1)
    for path in (TEST, PROOF):
        site.write(path, forger.read(path))
    commit_all(site)
    site.tdad("run", exits=1)
    assert states(site) == ["review"]


def test_a_sealed_test_that_does_not_run_is_named(site):
    add_feature(site, "a", IMPORT + check_for("a") + """import { existsSync } from 'node:fs';
        if (!existsSync('public/a.txt')) test('Only sometimes', () => { expect(1).toBe(2); });""")
    site.tdad("run", exits=1)
    site.write("public/a.txt", "a")
    assert "missing: Only sometimes" in site.tdad("run", exits=1).stdout
    assert states(site) == ["red"]


@pytest.mark.parametrize("has_git", [True, False])
def test_what_makes_a_green_stale(site, has_git):
    for name in "abc":
        add_feature(site, name, built=True)
    site.tdad("link", "a", "b")
    site.write(".gitignore", "node_modules/\ndist/\n")
    commit_all(site)
    if not has_git:
        (site.root / ".git").rename(site.root.parent / "git")
    site.tdad("run")

    workflow = ".tdad/workflows/site/site.workflow.json"
    harmless = {"README.md": "x", "docs/logo.svg": "x", "plans/next.md": "x",
                workflow: site.read(workflow).replace('"x": 100', '"x": 7'),
                "server.cjs": site.read("server.cjs").replace("\n", "\r\n")}
    for path, text in (harmless | ({"dist/app.js": "x"} if has_git else {})).items():
        site.write(path, text)
    assert states(site) == ["green"] * 3

    for path, expected, cause in [
        (SPEC, ["stale", "stale", "green"], "its spec"),
        (TEST, ["stale", "stale", "green"], "its tests"),
        ("server.cjs", ["stale"] * 3, "source"),
    ]:
        site.write(path, (before := site.read(path)) + "# more")
        assert states(site) == expected and cause in site.feature("site/a")["reason"]
        site.write(path, before)
        assert states(site) == ["green"] * 3

    site.tdad("link", "b", "c")
    assert "prerequisite" in site.feature("site/c")["reason"]
    assert site.tdad("run", "--stale").stdout == "✓ green    site/c · 1 test passed\n"
    assert states(site) == ["green"] * 3


def test_source_that_changes_during_the_run_is_not_green(site):
    add_feature(site, "a", built=True)
    site.configure(test={"after": "echo >> server.cjs"})
    assert "changed while they ran: server.cjs" in site.tdad("run", exits=1).stdout
    assert states(site) == ["stale"]


def test_verify_in_a_fresh_clone(site):
    for name in "abc":
        add_feature(site, name, built=True)
    site.tdad("add", "Unwritten")
    site.tdad("run", "a", "b")
    commit_all(site)
    copy = clone(site)
    assert states(copy) == ["stale", "stale", "pending", "pending"]

    shards = [copy.tdad("verify", "--shard", f"{part}/2").stdout for part in (1, 2)]
    assert sorted(line.split()[2] for line in "".join(shards).splitlines()) == [
        "site/a", "site/b", "site/c"]
    assert "site/c · 1 test passed; unsealed" in "".join(shards)
    assert copy.git("status", "--short") == ""

    copy.write(TEST, HOLLOW + "test.skip('<a> & \\u0001', () => {});")
    (copy.root / path_of("b", ".test.js")).unlink()
    out = copy.tdad("verify", "--junit", "out/junit.xml", exits=1).stdout
    assert f"changed since the seal: {TEST}" in out and "its sealed tests are gone" in out
    suites = ElementTree.parse(copy.root / "out/junit.xml").getroot()
    assert [(suite.get("name"), suite.get("failures"), len(suite.findall("*/failure")))
            for suite in suites] == [("site/a", "2", 2), ("site/b", "1", 1), ("site/c", "0", 0)]

    copy.tdad("reject", "b")
    assert copy.git("status", "--short", path_of("b", ".test.js")) == ""


@pytest.mark.parametrize("proof, cause", [
    ("{", "cut off"),
    ({"version": 1, "files": {}}, "“files”"),
    ({"version": 1, "files": {"../x": "0" * 64}}, "“files”"),
    ({"version": 2}, "newer"),
])
def test_a_bad_proof_is_named_and_left_alone(site, proof, cause):
    add_feature(site, "a", built=True)
    site.write(PROOF, proof)
    before = site.read(PROOF)
    for command in ("status", "run", "verify"):
        error = site.tdad(command, exits=2).stderr
        assert PROOF in error and cause in error
    assert site.read(PROOF) == before


@pytest.mark.parametrize("shard", ["0/2", "3/2", "2", "a/b"])
def test_a_bad_shard(project, shard):
    assert "--shard" in project.tdad("verify", "--shard", shard, exits=2).stderr
