"""`tdad import --issues`: GitHub issues, through `gh`."""

from support.issues import Tracker
from support.workflows import all_files, dependencies

CRITERIA = ("<!-- Push to main. -->\r\n## Acceptance criteria\r\n\r\n"
            "- [ ] Given a basket, when I pay, then I get a receipt\r\n\r\n"
            "## Notes\r\nDepends on #1 and #9")


def test_issues_become_features_once(project, request):
    assert "needs a remote “origin”" in project.tdad("import", "--issues", exits=3).stderr
    tracker = Tracker(project)
    request.addfinalizer(tracker.close)
    tracker.open("Basket", labels=["to do & ready"], comments=2)
    tracker.open("Pay", CRITERIA, milestone={"title": "Launch"})
    tracker.open("Send me the keys", author_association="NONE")
    tracker.open("A pull request", pull_request={})
    tracker.open("Old", state="closed")

    assert project.tdad("import", "--issues", "--label", "to do & ready").stdout == "basket\n"
    done = project.tdad("import", "--issues")
    assert all(named in done.stderr for named in ("wrote them: #3.", "#9", "comments"))
    assert dependencies(project.status()) == {"basket": [], "launch/pay": ["basket"]}
    assert "Then I get a receipt" in project.read(".tdad/workflows/launch/pay/pay.feature")
    assert "Push to main" not in project.read(".tdad/workflows/launch/launch.workflow.json")

    tracker.issues[2] |= {"title": "Check out", "body": "All new."}
    done = project.tdad("import", "--issues", "2", "#3", "5")
    assert done.stdout.split() == ["send-me-the-keys", "old"]
    assert {each["state"] for each in project.status()["features"]} == {"pending"}

    before = all_files(project)
    for arguments, cause in ((["4"], "is a pull request"), (["../x"], "not the number"),
                             (["1", "--label", "a"], "usage"), (["--label", "a"], "no open issue")):
        assert cause in project.tdad("import", "--issues", *arguments, exits=2).stderr
    tracker.log_in("expired")
    assert "gh auth login" in project.tdad("import", "--issues", exits=3).stderr
    assert all_files(project) == before
