"""`tdad slack`: watching, starting, answering and talking to agents, against a stand-in."""

import shutil

from support.site import add_feature, answer, commit_all, put, subjects
from support.slack.member import Member, find_button, inputs_of, text_of
from support.slack.server import TOKENS
from support.slack.serving import serve, stop
from support.waiting import wait_for
from support.workflows import feature, subfolder, workflow_file, write_workflow

SPEC = ".tdad/workflows/lib/{0}/{0}.feature"
SECRET = "correct-horse-battery"
LOUD = "<!channel> @everyone <http://example.invalid|here> *b*"


def test_a_run_from_slack_ends_green_in_one_thread(folder, builder, slack):
    lib = builder.lib
    leak = "Object.keys(process.env).filter((name) => name.includes('_TOKEN'))"
    builder.plan("a")
    folder.write(".env", f"DATABASE_PASSWORD={SECRET}\n")
    git = builder.home / "git"
    # Records the environment of each git that TDAD starts. The test's own git has no TDAD_OWNER_.
    git.write_text('#!/bin/sh\ncase $(export -p) in *TDAD_OWNER_*) export -p >> "$0-env";; esac\n'
                   f'exec {shutil.which("git")} "$@"\n')
    git.chmod(0o755)
    folder.env["PATH"] = f"{builder.home}:{folder.env['PATH']}"
    # The secret is written in two parts, because TDAD would not commit a file that contains it.
    message = f"'{LOUD} {SECRET[:4]}' + '{SECRET[4:]}'"
    builder.on("a-fix-1", put(lib.app_file("a"), lib.app(
        first=f"exports.add = () => {{ throw new Error({message}); }}; return;")))
    builder.hold("a-fix-2", builder.build("a", f"if ({leak}.length) process.exit(1);"))
    builder.on("a-fix-2", 'env > "$AGENT/env"; printf "old\\r\\033[K\\033[31mthinking\\033[0m\\n";'
               f"echo {SECRET};" + (builder.home / "a-fix-2.sh").read_text())
    server, me = serve(folder, slack, "--user", "U0ME", "U0YOU")

    me.click(me.home("0 of 1 green", "Auto-Pilot is not running"), "Run + Fix")
    builder.wait_until_held("a-fix-2")
    summary = me.message("Run + Fix: Everything", "Running: 0 of 1", "fix 2 of 3")
    failure = me.message("“a” fails", "Adds two numbers", f"{LOUD} [masked]")
    assert failure["thread_ts"] == summary["ts"]
    assert not find_button(me.home("Auto-Pilot is running", "fix 2 of 3"), "Run + Fix")
    me.ask("start all", "something is running already")
    wait_for(lambda: "[masked]" in text_of(me.open(summary, "Terminal")), "the agent's output")
    assert "\nthinking\n[masked]" in text_of(me.dialog("Fix, attempt 2"))
    with open(f"/proc/{server.pid}/environ") as environment:
        inherited = environment.read()

    builder.release("a-fix-2")
    ended = me.message("Run + Fix: Everything", "Finished: 1 of 1 feature green")
    assert ended["ts"] == summary["ts"] and not find_button(ended, "Stop")
    me.home("1 of 1 green", "Auto-Pilot is not running")
    assert folder.feature("lib/a")["state"] == "green" and subjects(folder)[-1] == "feat(lib): a"
    me.click(summary, "Stop")
    assert me.message("out of date")["thread_ts"] == summary["ts"]

    log = stop(server)
    theirs = Member(slack, "U0YOU").messages()
    assert [each.get("thread_ts") for each in theirs] == [None, theirs[0]["ts"], theirs[0]["ts"]]
    assert theirs[-1]["text"].startswith("Finished") and not slack.uploads
    assert text_of(me.home()) == "TDAD is not connected."
    files = [file.read_text(errors="replace") for file in folder.root.parent.rglob("*")
             if file.is_file()]
    assert "TDAD_STEP" in builder.note("env") and "TDAD_SLACK_API_URL" in builder.note("git-env")
    for token in TOKENS.values():
        assert not any(token in each for each in [log, inherited, *files, *slack.received])
    assert not any(SECRET in each for each in slack.received)


def test_notes_and_landings_arrive_as_text(folder, builder, slack):
    builder.plan("a", then=answer(f"DONE: {LOUD}"))
    builder.plan("b")
    server, me = serve(folder, slack)
    me.click(me.home("Auto-Pilot is not running"), "Run + Fix")
    summary = me.message("Run + Fix", "Finished: 2 of 2")
    assert f"Fix: “{LOUD}”" in text_of(summary)
    for commit in folder.git("log", "-2", "--format=%h", "--abbrev=7").split():
        assert commit in text_of(summary)
    stop(server)


def test_decisions_are_answered_once_and_only_as_shown(folder, builder, slack):
    lib = builder.lib
    builder.plan_unwritten("a")
    folder.write(SPEC.format("a"), "")
    builder.on("a-bdd", put(SPEC.format("a"), "Feature: First\n  Scenario: Adds two numbers\n"))
    builder.on("a-fix", answer(f"DISPUTE: {LOUD}"))
    folder.configure(autopilot={"review": ["spec", "diff"]})
    server, me = serve(folder, slack)

    me.ask("Start plan lib/", "Started “Write Specs: lib”")
    first = me.message("“a” needs you", "Is This Spec Right?", "Feature: First")
    builder.on("a-bdd", put(SPEC.format("a"), "Feature: Second\n  Scenario: Adds two numbers\n"))
    form = me.open(first, "Request Changes With a Note…")
    assert "written again" in me.submit(form, {"Note for the agent": "Be brief"})
    second = me.message("Is This Spec Right?", "Feature: Second")
    assert "Be brief" in builder.prompt("a-bdd-1")
    assert not find_button(me.message("“a” is no longer open"), "Approve")

    me.click(first, "Approve")
    me.message("out of date, and did nothing")
    assert "out of date" in me.submit(form, {"Note for the agent": "Late"})
    assert folder.feature("lib/a")["decision"] == "spec"
    me.click(second, "Approve")
    me.message("Write Specs: lib", "Finished")

    me.ask("start all a", "Started")
    dispute = me.message("Is the Test Wrong?", LOUD)
    me.message("All Steps: a", "1 needs you")
    builder.on("a-fix", builder.build("a"))
    me.click(dispute, "Keep Test")
    me.message("the agent tries again. Start Auto-Pilot")
    me.ask("start fix a", "Started")
    me.message("May This Change Land?", "+  return a + b;")
    dialog = me.open(me.home("Needs you"), "Answer")
    assert "The change is approved" in text_of(me.open(dialog, "Approve"))
    me.message("Run + Fix: a", "Finished: 1 of 1 feature green")

    folder.write(lib.test_file("a"), lib.tests("a") + "// one")
    shown = me.open(me.message("“a” is no longer open"), "Open")
    folder.write(lib.test_file("a"), lib.tests("a") + "// two")
    shown = me.open(shown, "Accept")
    assert "out of date" in text_of(shown) and "+// two" in text_of(shown)
    assert "The sealed tests are back" in text_of(me.open(shown, "Restore"))
    assert folder.read(lib.test_file("a")) == lib.tests("a")
    stop(server)


def test_an_answer_about_a_description_applies_only_to_that_description(folder, builder, slack):
    builder.plan("a")
    folder.tdad("autopilot")
    server, me = serve(folder, slack)

    def describe(text):
        workflow = folder.read_json(workflow_file("lib"))
        workflow["nodes"][0]["description"] = text
        folder.write(workflow_file("lib"), workflow)

    describe("It adds.")
    me.click(me.home("1 of 1 green"), "Open", "lib")
    shown = me.open(me.home("🟢 a"), "Open", "🟢 a")
    describe("It multiplies.")
    shown = me.open(shown, "Change the Feature")
    assert "out of date" in text_of(shown) and "It multiplies." in text_of(shown)
    assert folder.feature("lib/a")["change"] is None
    me.open(shown, "Change the Feature")
    assert "It multiplies." in folder.feature("lib/a")["change"]
    stop(server)


def test_a_refactor_is_rejected_and_the_next_one_lands(folder, builder, slack):
    builder.plan("a")
    folder.write("src/a.js", builder.lib.app())
    folder.tdad("run")
    commit_all(folder)
    server, me = serve(folder, slack)

    def propose(name):
        builder.on("a-refactor", f"sed -i s/unused/{name}/ src/a.js\n" + answer("DONE: Clearer."))
        folder.tdad("refactor")
        return me.message("A Refactor Is Proposed", "Clearer.", f"+function {name}()")

    first = propose("spare")
    me.submit(me.open(first, "Reject With a Note…"), {"Note for the agent": "Not that name"})
    second = propose("reserve")
    assert "Not that name" in builder.prompt("a-refactor-1")
    me.click(first, "Accept")
    me.message("out of date")
    me.click(second, "Accept")
    me.message("Land: a", "Finished: Refactors: 1 landed")
    assert "reserve" in folder.read("src/a.js")
    stop(server)


def test_messages_reach_one_agent_of_another_process_which_can_be_stopped(folder, builder, slack):
    for name in "abc":
        builder.plan_unwritten(name)
    listen = 'cd "$AGENT"; touch $name.held; while read -r line; do echo "$line" >> $name; done'
    builder.on("a-tests", listen)
    builder.on("b-tests", f'echo " ❯ 1. Yes"; {listen}')
    server, me = serve(folder, slack)
    me.ask("say a hello", "Auto-Pilot is not running")
    run = folder.start("autopilot", "--steps", "tests")
    builder.wait_until_held("a")
    builder.wait_until_held("b")

    terminal = me.open(me.home("a\nworking · 1 scenario · writing tests"), "Terminal", "🔵 a")
    terminal = me.open(terminal, "Refresh", typed={"Message to this agent": "half"})
    assert inputs_of(terminal)["Message to this agent"]["element"]["initial_value"] == "half"
    assert "is empty" in me.submit(terminal, {"Message to this agent": "\x03"})
    assert "Delivered to its agent" in me.submit(
        terminal, {"Message to this agent": "mind\x03\x1b[2J\x04\x9b the\r $(gap)"})
    said = me.type("say a 1 &lt; 2 &amp;amp; <http://example.invalid|example.invalid>")
    slack.deliver(said, retry_attempt=1)
    me.ask("say c later", "Queued for its next step")
    me.ask("say a last", "Delivered")
    wait_for(lambda: "last" in (builder.note("a") or ""), "the messages")
    assert builder.note("a") == "mind the $(gap)\n1 < 2 &amp; example.invalid\nlast"
    asking = me.message("“b” needs you", "asks a question in its terminal")
    assert "1. Yes" in text_of(me.open(asking, "Terminal")) and not find_button(asking, "Approve")
    me.ask("say b 1", "Queued for its next step")
    assert builder.note("b") is None
    wait_for(lambda: "mind the" in text_of(me.ask("output a", "Tests")), "the terminal's echo")

    me.click(me.message("· Auto-Pilot", "Running: 0 of 3"), "Stop")
    me.message("Auto-Pilot has stopped")
    me.message("· Auto-Pilot", "Stopped: 0 of 3 features green",
               "No agent got your message for lib/c")
    assert run.wait() == 1
    stop(server)


def test_running_tests_stopping_and_a_dead_end(folder, builder, slack):
    builder.plan("a")
    builder.plan_unwritten("b")
    folder.configure(autopilot={"maxFixes": 1})
    builder.on("a-fix", put(builder.lib.app_file("a"), builder.lib.app("a - b")))
    server, me = serve(folder, slack)
    me.ask("test", "You can also type")
    me.ask("run b", "no tests to run")
    me.ask("run nothing", "“nothing”")

    me.click(me.home(), "Run Tests")
    summary = me.message("Run Tests: Everything", "a: ")
    assert me.message("“a” fails", "a.js")["thread_ts"] == summary["ts"]
    me.ask("start fix a", "Started")
    stuck = me.message("The Agent Is Stuck", "no attempts left", "-1")
    assert "-1" in text_of(me.open(stuck, "Open")).split("Last Failure")[1]
    me.message("Run + Fix: a", "Finished")
    me.click(stuck, "Retry")
    me.message("fresh attempts")

    builder.hold("b-tests")
    me.click(me.home("Auto-Pilot is not running"), "Open", "lib")
    me.open(me.open(me.home("⚪ b"), "Open", "⚪ b"), "Write Tests")
    builder.wait_until_held("b-tests")
    me.click(me.home("Auto-Pilot is running"), "Stop")
    me.message("Write Tests: b", "Stopped: 0 of 1")
    assert builder.calls() == ["a-fix-1", "b-tests-1"]

    folder.configure(agent={})
    me.ask("start all", "Started")
    me.message("The run could not start", "agent")
    stop(server)


def test_a_screenshot_is_sent_only_when_asked_for(site, slack):
    add_feature(site, "a", "import { test, expect } from '../../../tdad-fixtures.js';"
                "test('It serves a', async ({ page }) => {"
                "  await page.goto('/a.html'); expect(await page.title()).toBe('a'); });")
    commit_all(site)
    for options in [], ["--screenshots"]:
        slack.messages.clear()
        server, me = serve(site, slack, "--user", "U0ME", *options)
        assert not slack.uploads
        me.ask("run", "Started")
        failure = me.message("“a” fails", "It serves a")
        slack.until(lambda: me.messages()[-1]["text"].startswith("a: "), "the end of the thread")
        stop(server)
    [upload] = slack.uploads.values()
    assert upload["content"].startswith(b"\x89PNG") and upload["thread_ts"] == failure["thread_ts"]


def test_a_thousand_features_are_paged_and_kept_current(project, slack):
    features = [feature(f"f{number}", title=f"Feature {number} " + "🍵" * 180)
                for number in range(1000)]
    write_workflow(project, "", [subfolder("big", title=LOUD)])
    write_workflow(project, "big", features)
    server, me = serve(project, slack)

    me.click(me.home("0 of 1000 green", "1000 pending"), "Open", LOUD)
    seen = []
    for number in range(1, 21):
        page = me.home(f"Page {number} of 20")
        seen += [int(line.split()[2]) for line in text_of(page).split("\n") if "⚪ Feature" in line]
        me.click(page, "Next")
    assert seen == list(range(1000))

    me.click(me.home("Page 1 of 20"), "Previous")
    last = me.home("Page 20 of 20")
    write_workflow(project, "big", features[:60])
    me.home("0 of 60 green", "Page 2 of 2", "Feature 59 ")
    assert "out of date" in text_of(me.open(last, "Open", "Feature 999 "))
    project.write(".tdad/workflows/big/big.workflow.json", "{")
    me.click(me.home("⚠ .tdad/workflows/big/big.workflow.json"), "Up")
    me.home("Everything", "unreadable")
    stop(server)
