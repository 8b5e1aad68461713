"""Review: the inbox after a night of Auto-Pilot, and the answers given there."""

import re

import pytest

from gui.inbox import Inbox
from gui.pilot import start
from gui.test_results import set_up_editor
from support.challenger import append
from support.forge import GitHub
from support.mutation import add_to_path
from support.night import ASSUMPTION, DISPUTE, FEATURES, HARD_CODED, STUCK, Night
from support.scripts import Scripts, file_of
from support.site import (IMPORT, Agent, add_feature, answer, commit_all, put, set_up_site,
                          subjects)
from support.waiting import wait_for

TOTAL, WRAP = FEATURES["cart-total"], FEATURES["gift-wrap"]


@pytest.fixture
def open_review(open_window):
    def open_review():
        window = open_window(stays_in_review=True)
        return window, Inbox(window)
    return open_review


def spend_night(project, *only):
    night = Night(project, only or FEATURES)
    night.run()
    return night


@pytest.mark.slow
def test_a_night_is_understood_and_answered_by_keyboard(folder, open_review):
    night = spend_night(folder)
    window, inbox = open_review()
    inbox.wait_for("Needs You", "Cart total", "Sales tax", "Gift wrap", "Track parcel")
    inbox.wait_for("Worth a Look", "Coupons", "Sign in", "Search teas")
    assert len(inbox.titles("Landed")) == 8
    window.find(re.compile(r"^11 landed · \$4\.\d\d$"))
    assert not window.look("Nothing Has Run Yet")

    inbox.go_to("Cart total")
    inbox.read("May This Change Land?", ASSUMPTION, "Seen red", "3 tests passed",
               "Challenge passed", "9 of 10 mutants caught")
    inbox.answer("a", "The change is approved")

    inbox.go_to("Sales tax")
    inbox.read("Is the Test Wrong?", DISPUTE, "0 of 1 test passed", "Keep Test", "Rewrite Test")
    inbox.answer("a", "will rewrite what was disputed")

    inbox.go_to("Gift wrap")
    window.wait_for_text("Spec", "Wrapping costs three dollars")
    inbox.answer("a", "The spec is approved")

    inbox.go_to("Track parcel")
    inbox.read("The Agent Is Stuck", STUCK)
    inbox.answer("t", "fresh attempts", note="Only link to the parcel")
    inbox.wait_for("Needs You")

    inbox.go_to("Sign in")
    inbox.read("changed protected files, which were restored")
    window.key("e")
    inbox.wait_for("Worth a Look", "Coupons", "Search teas")

    inbox.go_to("Coupons")
    inbox.read(HARD_CODED, "may behave differently under test", "Not challenged", "mutants caught")
    inbox.answer("r", "The next Auto-Pilot run revises", note="Work the discount out")
    inbox.go_to("Search teas")
    window.key("e", "shift+e")
    inbox.wait_for("Landed")
    waiting = "Cart total", "Sales tax", "Gift wrap", "Track parcel", "Coupons"
    inbox.wait_for("Waiting for Auto-Pilot", *waiting)

    folder.tdad("autopilot", "cart-total", "sales-tax", "gift-wrap", "track-parcel")
    assert "Only link to the parcel" in night.prompt("track-parcel-fix-1")
    inbox.wait_for("Landed", *waiting[:4])
    inbox.wait_for("Waiting for Auto-Pilot", "Coupons")
    folder.tdad("autopilot", "coupons", exits=1)
    assert "Work the discount out" in night.prompt("coupons-bdd-1")


@pytest.mark.slow
def test_comments_outlast_a_restart_and_reach_the_fixer(folder, open_review):
    night = spend_night(folder, "cart-total", "show-prices")
    window, inbox = open_review()
    inbox.wait_until_shown("Cart total")
    inbox.comment("sum >= 50", "Take the rate from the settings")
    inbox.read("1 comment")
    inbox.go_to("Show prices")
    window.wait_until_gone("1 comment")
    window.key("e")
    inbox.wait_for("Landed")
    window.quit()

    window, inbox = open_review()
    inbox.read("1 comment", "Show 1 Seen")
    inbox.choose("a")
    window.confirm("Approve Despite Your Comments?", "Cancel")
    window.wait_until_no_dialog()
    window.key("Escape")
    inbox.answer("r", "goes back to Fix", note="Nearly there")

    # Show prices has landed beneath it since, and is no part of what has changed.
    night.review("diff")
    night.fixes("cart-total", TOTAL.body.replace("0 : 5", "0 : RATE").replace(
        "const sum", "const RATE = 5;\nconst sum"))
    night.does("cart-total-challenge", "")
    folder.tdad("autopilot", exits=1)
    prompt = night.prompt("cart-total-fix-1")
    assert re.search(r"Nearly there.*`src/cart/cart-total.js:3`.*> +3 +const shipping"
                     r".*Take the rate from the settings", prompt, re.S)
    inbox.read("May This Change Land?", "Changed Since My Last Review")
    assert not window.look("1 comment")
    window.find(re.compile("cart-total.test.js"), within=inbox.view)
    window.key("v")
    window.wait_until_gone(re.compile(r"cart-total\.feature"))
    window.find(re.compile("cart-total.js"), within=inbox.view)
    assert not window.look(re.compile("show-prices"), within=inbox.view)

    window.tap("Show 1 Seen")
    window.tap(re.compile("^Show prices, Seen"), "list item")
    window.tap("Mark as Unseen")
    inbox.wait_for("Landed", "Show prices")


@pytest.mark.slow
@pytest.mark.parametrize("in_place", [False, True])
def test_the_edited_spec_is_the_one_that_is_approved(folder, open_review, in_place):
    night = Night(folder, ["gift-wrap"])
    night.review("spec")
    how = ["--in-place"] if in_place else []
    folder.tdad("autopilot", *how, exits=1)
    window, inbox = open_review()
    window.wait_for_text("Spec", "Wrapping costs three dollars")
    window.key("Return", "ctrl+a")
    window.type("Nothing")
    window.key("Escape")
    inbox.choose("a")
    window.find(re.compile("(?i)your spec"), within=window.dialog("Your Answer Was Not Sent"))
    window.confirm("Your Answer Was Not Sent", "Close")
    window.wait_until_no_dialog()

    window.tap("Discard My Edits")
    window.key("ctrl+End")
    window.type("And a ribbon is free")
    window.key("Escape")
    inbox.answer("a", "The spec is approved")
    folder.tdad("autopilot", *how)
    assert "And a ribbon is free" in night.prompt("gift-wrap-tests-1")
    assert "And a ribbon is free" in folder.git("show", f"HEAD:{WRAP.file('.feature')}")
    assert folder.feature(WRAP.key)["flags"] == []


@pytest.mark.slow
def test_an_answer_is_only_for_what_was_shown(folder, open_review, tmp_path):
    spend_night(folder, "cart-total")
    window, inbox = open_review()
    inbox.read("May This Change Land?")

    branch = folder.git("branch", "--list", "tdad/*", "--format=%(refname:short)").strip()
    folder.git("worktree", "add", "--quiet", tmp_path / "mine", branch)
    (tmp_path / "mine/surprise.js").write_text("// mine\n")
    folder.git("-C", tmp_path / "mine", "add", "--all")
    folder.git("-C", tmp_path / "mine", "commit", "--quiet", "-m", "Mine")
    folder.git("worktree", "remove", tmp_path / "mine")

    inbox.choose("a")
    window.confirm("Your Answer Was Not Sent", "Close")
    window.wait_until_no_dialog()
    assert folder.feature(TOTAL.key)["activity"] == "needs-you"
    assert not window.look(re.compile("surprise.js"))
    window.tap("Show the New Version")
    inbox.read("surprise.js", "includes your own commits")
    assert not window.look("3 tests passed")

    window.key("shift+m")
    dialog = window.front_dialog("Commit Message")
    window.wait_for_text("Message", "feat(cart)", within=dialog)
    window.key("ctrl+a")
    window.type("SHOP-4 Add up the cart")
    window.tap("Save", within=dialog)
    window.wait_until_no_dialog()
    window.tap("Approve")
    inbox.read("You Have Answered")
    window.tap("Start Auto-Pilot…")
    start(window, window.front_dialog("Start Auto-Pilot"))
    window.key("alt+4")
    inbox.wait_for("Worth a Look", "Cart total")
    inbox.read("Includes your commits on its branch")
    assert subjects(folder)[-1] == "SHOP-4 Add up the cart"


@pytest.mark.slow
def test_a_change_opens_in_the_users_tools_and_can_be_reverted(folder, open_review, tmp_path):
    spend_night(folder, "cart-total", "show-prices")
    edits = set_up_editor(tmp_path / "home")
    terminal = tmp_path / "terminal"
    terminal.write_text('#!/bin/sh\n{ ls src/*; pwd; } > "$HOME/terminal.log"\n')
    terminal.chmod(0o755)
    add_to_path(folder, **{"xdg-terminal-exec": terminal})
    window, inbox = open_review()
    inbox.wait_until_shown("Cart total")

    window.key("shift+o")
    opened = wait_for(edits.read_text, "the editor").strip().removeprefix("--goto ")
    assert opened.endswith("/src/cart/cart-total.js:1") and str(folder.root) not in opened
    assert open(opened.removesuffix(":1")).read() == TOTAL.app()
    inbox.go_to("Show prices")
    window.key("shift+t")
    log = tmp_path / "home/terminal.log"
    wait_for(lambda: log.exists() and log.read_text() == f"show-prices.js\n{folder.root}\n",
             "the terminal")

    window.key("shift+r")
    window.confirm("Revert “Show prices”?", "Revert")
    window.trust()
    wait_for(lambda: not (folder.root / FEATURES["show-prices"].app_file).exists(), "the revert")
    window.key("alt+4")
    inbox.wait_for("Landed")
    inbox.read("Reverted")


@pytest.mark.slow
def test_stuck_work_is_reset_or_taken_over(folder, open_review):
    spend_night(folder, "sales-tax", "track-parcel")
    window, inbox = open_review()
    inbox.go_to("Sales tax")
    window.key("u")
    window.confirm("Reset the Feature?", "Reset")
    window.wait_until_no_dialog()
    inbox.wait_until_shown("Track parcel")
    window.key("m")
    window.press("Take Over", window.dialog("Take Over"))
    wait_for(lambda: not any(each["activity"] for each in folder.status()["features"]),
             "both jobs to end")
    assert (folder.root / FEATURES["track-parcel"].file(".test.js")).exists()
    assert not (folder.root / FEATURES["sales-tax"].file(".test.js")).exists()


def test_a_broken_seal_is_restored_in_a_narrow_window(folder, open_review):
    Scripts(folder, {"tea": []}, built=["tea"]).prove()
    sealed = folder.read(file_of("tea"))
    folder.write(file_of("tea"), "true\n")
    folder.start("run").communicate()
    window, inbox = open_review()
    window.resize(700, 700)
    window.tap(re.compile("^tea, Needs You"), "list item")
    window.find("Back to the Inbox", "button")
    inbox.read("Its Files Differ From Their Seal", "tea.test.sh", "Accept")
    inbox.answer("r", "The sealed tests are back")
    assert folder.read(file_of("tea")) == sealed
    window.resize(1280, 800)
    window.find("All Caught Up")


@pytest.mark.slow
def test_a_refactor_is_read_and_accepted(folder, open_review):
    night = spend_night(folder, "show-prices")
    feature = FEATURES["show-prices"]
    night.on("show-prices-refactor", f"sed -i s/cents/pennies/g {feature.app_file}\n"
             + answer("DONE: A <b>clearer</b> name."))
    folder.start("refactor", feature.key).communicate()
    window, inbox = open_review()
    inbox.read("A Refactor Is Proposed", "A <b>clearer</b> name.", "format(pennies)")
    inbox.choose("a")
    window.trust()
    wait_for(lambda: "pennies" in folder.read(feature.app_file), "the refactor to land")


def test_the_inspector_leads_to_the_item(folder, open_window):
    Scripts(folder, {"pot": [], "tea": []}, review=["diff"])
    folder.tdad("autopilot", exits=1)
    window = open_window(inspector=True)
    window.select(window.find(re.compile("^tea, "), within=window.canvas).name)
    window.tap("Open in Review")
    Inbox(window).wait_until_shown("tea")


def test_a_pull_request_is_listed_with_its_change(folder, open_window, request):
    Scripts(folder, {"tea": []})
    folder.configure(landing={"to": "pull-request"})
    commit_all(folder)
    request.addfinalizer(GitHub(folder).close)
    folder.tdad("autopilot", exits=1)
    window = open_window()
    window.key("alt+4")
    inbox = Inbox(window)
    inbox.wait_for("Pull Requests", "tea")
    inbox.read("Waits to be merged into main", "# ok", "1 test passed")


@pytest.mark.slow
def test_a_landing_keeps_the_screenshots_of_its_passing_run(project, open_window):
    set_up_site(project)
    add_feature(project, "tea", IMPORT + """test('It serves tea', async ({ page }) => {
      await page.goto('/tea.html');
      await expect(page.getByRole('heading')).toHaveText('Tea', { timeout: 1000 });
    });""")
    project.challenges = True
    agent = Agent(project)
    agent.on("tea-fix", put("public/tea.html", "<h1>Tea</h1>"))
    agent.on("tea-challenge", append("""
    test('It is found', async ({ request }) => {
      expect((await request.get('/tea.html')).status()).toBe(200);
    });"""))
    commit_all(project)
    project.tdad("autopilot")
    project.tdad("run")
    assert not list(project.root.glob(".tdad/debug/**/*.png"))

    window = open_window()
    window.key("alt+4")
    inbox = Inbox(window)
    inbox.wait_until_shown("tea")
    window.tap("2 tests passed")
    window.find("Screenshot of “It serves tea”", "button")
    window.find("Preview", "button", inbox.view)
