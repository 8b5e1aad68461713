"""Editing the plan in Slack's dialogs."""

import fcntl
import os
import struct

from support.slack.member import WAITING, inputs_of, text_of
from support.slack.serving import serve, stop
from support.workflows import all_files, feature, workflow_file, write_workflow

SPEC = ".tdad/workflows/root/login/login.feature"
SCENARIO = "Feature: Login\n  Scenario: Right password\n"


def open_form(me, title="Login"):
    return me.open(me.open(me.home(title), "Open", title), "Edit…")


def stored(project):
    return project.read_json(workflow_file(""))["nodes"][0]


def test_adding_editing_and_colliding(project, slack):
    server, me = serve(project, slack)
    form = me.open(me.home("no features"), "Add…")
    assert "title" in me.submit(form, {"Title": "\x07"})
    assert "Added login" in me.submit(form, {"Title": "Login", "Description": "<b>Let in</b>"})
    assert "Added shop-e/" in me.submit(me.open(me.home(), "Add…"), {
        "Title": "Shop É", "Description": "Selling", "Kind": "Folder"})
    me.click(me.home("Shop É"), "Open", "Shop É")
    me.submit(me.open(me.home("Selling"), "Add…"), {"Title": "Cart"})
    me.submit(me.open(me.home("⚪ Cart"), "Edit…"), {"Title": "Store"})
    assert [each["key"] for each in project.status()["features"]] == ["login", "shop-e/cart"]
    me.click(me.home("Store"), "Up")

    assert "Saved." in me.submit(open_form(me), {
        "Title": "Login {x}", "Description": "One\nTwo", "Test layers": "API", "Spec": SCENARIO})
    assert stored(project).items() >= {"title": "Login {x}", "description": "One\nTwo",
                                       "testLayers": ["api"]}.items()
    assert project.read(SPEC) == SCENARIO and "Right password" in text_of(me.dialog("One\nTwo"))

    # Slack may return an untouched field as empty.
    form, before = open_form(me), all_files(project)
    assert "Saved." in me.submit(form, dict.fromkeys(inputs_of(form), ""))
    assert all_files(project) == before

    project.write(SPEC, SCENARIO + "  Scenario: Newer\r\n")
    before = all_files(project)
    assert "changed elsewhere" in me.submit(form, {"Title": "Mine", "Spec": SCENARIO + "# mine"})
    assert all_files(project) == before
    assert "Saved." in me.submit(form, {"Description": "-", "Test layers": "Project Default"})
    assert "Newer" in project.read(SPEC) and stored(project)["description"] == ""
    assert "testLayers" not in stored(project)
    assert "changed elsewhere" in me.submit(form, {"Description": "Again"})

    form = open_form(me)
    me.submit(form, {"Spec": SCENARIO})
    assert project.read(SPEC) == SCENARIO.replace("\n", "\r\n")
    project.tdad("remove", "login")
    assert "out of date" in me.submit(form, {"Title": "Gone"})
    stop(server)


def test_long_text_and_secrets_are_never_saved_cut_or_masked(project, slack):
    long = SCENARIO + f"    Then {'茶' * 80} is served\n" * 300
    write_workflow(project, "", [feature("login", description="茶" * 3001)])
    project.write(SPEC, long)
    server, me = serve(project, slack)

    dialog = me.open(me.home(), "Open")
    assert "more characters are not shown" in text_of(dialog)
    form = me.open(dialog, "Edit…")
    assert set(inputs_of(form)) == {"Title", "Test layers"} and "longer than" in text_of(form)
    assert "Saved." in me.submit(form, {"Title": "Login!"})
    assert project.read(SPEC) == long and stored(project)["description"] == "茶" * 3001

    secret = SCENARIO + '    When I send {"password": "hunter2-x"}\n'
    project.write(SPEC, secret)
    form = open_form(me)
    masked = inputs_of(form)["Spec"]["element"]["initial_value"]
    assert "a line with [masked]" in me.submit(form, {"Spec": masked.replace("send", "post")})
    assert "Saved." in me.submit(form, {"Spec": masked + "    Then I am in"})
    assert project.read(SPEC) == secret + "    Then I am in\n"
    project.write(SPEC, secret + secret.replace("hunter2", "hunter3"))
    assert "Spec" not in inputs_of(open_form(me))
    assert not any("hunter" in each for each in slack.received)
    stop(server)


def test_a_form_is_acknowledged_while_its_work_waits_and_no_words_are_lost(project, slack):
    project.tdad("add", "Login")
    server, me = serve(project, slack)

    for closes in False, True:
        form = open_form(me)
        with (project.root / ".tdad/state/edit.lock").open("w") as lock:
            fcntl.fcntl(lock, fcntl.F_OFD_SETLKW,
                        struct.pack("hhqqi4x", fcntl.F_WRLCK, os.SEEK_SET, 0, 0, 0))
            ack = slack.deliver(me.interaction("view_submission", form, {"Spec": "My words"}))
            assert WAITING in text_of(ack["view"])
            me.type("status")
            project.write(SPEC, f"{SCENARIO}# {closes}")
            if closes:
                del slack.dialogs[form["id"]]
        (me.message if closes else me.dialog)("changed elsewhere", "My words")
    stop(server)
