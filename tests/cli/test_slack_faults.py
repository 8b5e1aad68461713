"""`tdad slack` with strangers, bad settings, and a Slack that misbehaves."""

import signal

from support.slack import rules
from support.slack.member import Member, text_of
from support.slack.server import LOST, PACE, TOKENS
from support.slack.serving import end_of, serve, start, stop
from support.slack.websocket import CLOSE, TEXT
from support.waiting import wait_for
from support.workflows import all_files

APP_TOKEN, BOT_TOKEN = TOKENS.values()


def test_nothing_is_served_without_users_tokens_or_a_safe_address(project, slack):
    def refusal(*options, **variables):
        project.env |= slack.env | TOKENS | variables
        error = project.tdad("slack", *options, exits=2).stderr
        assert APP_TOKEN not in error and BOT_TOKEN not in error
        return error

    project.configure(slack={"users": ["U0ME"]})
    assert "nobody is allowed" in refusal()
    assert "nobody is allowed" in refusal("--user", ",")
    assert "not a member ID" in refusal("--user", BOT_TOKEN)
    assert "set TDAD_SLACK_BOT_TOKEN" in refusal("--user", "U0ME", TDAD_SLACK_BOT_TOKEN="")
    assert "starts with “xapp-”" in refusal("--user", "U0ME", TDAD_SLACK_APP_TOKEN=BOT_TOKEN)
    assert "neither encrypted" in refusal(
        "--user", "U0ME", TDAD_SLACK_API_URL=f"ftp://{slack.address}/api")
    assert not slack.calls


def test_others_see_nothing_and_cause_nothing(folder, builder, slack):
    builder.plan("a")
    server, me = serve(folder, slack)
    home = me.home()
    form = me.open(home, "Add…")
    before, calls = all_files(folder), [each[0] for each in slack.calls]

    for other in (Member(slack, "U0OTHER"), Member(slack, team="T0OTHER"),
                  Member(slack, own_team="T0OTHER")):
        other.type("start all")
        other.type("status")
        for label in "All Steps", "Open", "Add…":
            other.click(home, label)
        assert slack.deliver(other.interaction("view_submission", form, {"Title": "Mine"})) == {}
    Member(slack, "U0OTHER").open_home()
    Member(slack, team="T0OTHER").open_home()
    me.type("start all", user_team="T0OTHER")
    me.type("start all", bot_id="B0BOT")
    me.type("start all", subtype="message_changed")
    me.event(type="message", channel_type="channel", text="start all")
    for odd in {}, {"type": "block_actions", "actions": 1}, {"type": "event_callback", "event": []}:
        slack.deliver(odd)
    slack.socket.send_frame(TEXT, b"not JSON")

    me.ask("status", "0 of 1 green", "Auto-Pilot is not running")
    assert [each[0] for each in slack.calls] == calls + ["conversations.open", "chat.postMessage"]
    assert all_files(folder) == before and not builder.calls()

    slack.homes["U0FORMER"] = home
    former = Member(slack, "U0FORMER")
    former.open_home()
    assert text_of(former.home("not connected")) == "TDAD is not connected."
    assert "is using this Slack app" in folder.tdad("slack", "--user", "U0ME", exits=3).stderr
    stop(server)


def test_repeats_refreshes_cuts_and_rate_limits(project, slack):
    slack.mishaps["auth.test"] = [503] + ["internal_error"] * 5
    slack.mishaps["views.publish"] = [429]
    slack.other_sockets = 1
    server, me = serve(project, slack)

    def reconnects(cause):
        old = slack.socket
        cause(old)
        slack.until(lambda: slack.sockets[-1] is not old, "a new socket")

    # A retry may be the only delivery, and an old socket may still deliver an event.
    slack.mishaps["apps.connections.open"] = [500] * 1000
    old = slack.socket
    old.send({"type": "disconnect", "reason": "warning"})
    old.send({"type": "disconnect", "reason": "refresh_requested"})
    slack.until(lambda: slack.count("apps.connections.open") > 2, "the next try")
    asked = me.type("help") | {"event_id": "Ev1"}
    slack.deliver(asked, retry_attempt=1)
    slack.mishaps["apps.connections.open"].clear()
    slack.until(lambda: not old.is_open and len(slack.sockets) == 2, "the hand-over")
    slack.deliver(asked, retry_attempt=2)

    form = me.open(me.home(), "Add…")
    submission = me.interaction("view_submission", form, {"Title": "Once"})
    slack.deliver(submission | {"padding": "x" * 300_000})
    slack.deliver(submission)
    reconnects(lambda socket: socket.cut())
    reconnects(lambda socket: socket.send_frame(CLOSE, b"\x03\xe8"))

    slack.mishaps["chat.postMessage"] = [429, 502, "ratelimited"]
    me.ask("status", "0 of 1 green")
    assert [each["text"].split()[0] for each in me.messages()[-3:]] == ["The", "The", "my"]
    assert sum("also type" in each["text"] for each in me.messages()) == 2
    slack.mishaps["views.open"] = ["expired_trigger_id"]
    me.click(me.home("Once"), "Add…")
    me.home("The dialog did not open")
    assert "give each computer its own Slack app" in stop(server)


def test_lost_answers_refusals_and_too_many_sockets(project, slack):
    slack.greetings = [{"type": "disconnect", "reason": "too_many_websockets"}] * 4
    server, me = serve(project, slack)
    tries = [at for method, at, _ in slack.calls if method == "apps.connections.open"]
    assert tries[4] - tries[0] >= (1 + 2 + 4 + 8) * PACE

    slack.mishaps["chat.postMessage"] = [LOST, 502, LOST, "msg_blocks_too_long"]
    first = me.ask("help", "also type")
    me.type("help", thread_ts=first["ts"])
    me.type("status")
    slack.until(lambda: "see the Home tab" in me.messages()[-1]["text"], "the headline")
    assert [(each.get("thread_ts"), "blocks" in each) for each in me.messages()] == [
        (None, True), (first["ts"], True), (None, False)]

    slack.mishaps["chat.postMessage"] = ["service_unavailable"] * 5
    me.ask("status", "no features")

    slack.mishaps["views.update"] = ["view_too_large"]
    me.click(me.home("Add…"), "Add…")
    me.message("The dialog did not open", "view_too_large")
    assert "too_many_websockets" in stop(server)


def test_a_deaf_socket_and_a_suspend(project, slack):
    slack.env["TDAD_SLACK_PING_SECONDS"] = "1"
    server, me = serve(project, slack)

    def recovers(deaf):
        slack.until(lambda: slack.sockets[-1] is not deaf and slack.sockets[-1].pings, "a socket")

    (deaf := slack.socket).is_deaf = True
    recovers(deaf)

    server.send_signal(signal.SIGSTOP)
    (deaf := slack.socket).is_deaf = True
    project.tdad("add", "Meanwhile")
    server.send_signal(signal.SIGCONT)
    recovers(deaf)
    me.home("Meanwhile")
    assert "stopped answering" in stop(server)


def test_an_outage_delays_no_run_and_a_revoked_token_ends_none(folder, builder, slack):
    for name in "ab":
        builder.plan(name)
        builder.hold(f"{name}-fix", builder.build(name))
    server, me = serve(folder, slack)

    me.ask("start fix a", "Started")
    builder.wait_until_held("a-fix")
    slack.is_down = True
    slack.socket.cut()
    builder.release("a-fix")
    landed = {"state": "green", "activity": None}
    wait_for(lambda: folder.feature("lib/a").items() >= landed.items(), "the landing")
    slack.is_down = False
    me.message("Run + Fix: a", "Finished: 1 of 1 feature green")

    me.ask("start fix b", "Started")
    builder.wait_until_held("b-fix")
    slack.revoked.add(APP_TOKEN)
    slack.socket.cut()
    assert any("does not accept the app-level token" in line for line in server.stderr)
    tries = slack.count("apps.connections.open")
    builder.release("b-fix")
    end_of(server, 3)
    assert folder.feature("lib/b")["state"] == "green"
    assert slack.count("apps.connections.open") == tries


def test_a_wrong_bot_token_and_socket_mode_turned_off(project, slack):
    server, _ = serve(project, slack)
    slack.socket.send({"type": "disconnect", "reason": "link_disabled"})
    assert "Socket Mode was turned off" in end_of(server, 3)

    slack.revoked.add(BOT_TOKEN)
    assert "does not accept the bot token (token_revoked)" in end_of(start(project, slack), 3)
    assert slack.count("auth.test") == 2


def test_the_stand_in_refuses_what_slack_would():
    def section(text, **more):
        return {"type": "section", "text": {"type": "plain_text", "text": text}} | more

    def faults(*blocks):
        return list(rules.view_faults({"type": "home", "blocks": list(blocks)}, "home"))

    assert not faults(section("🍵" * 1500))
    for block in (section("🍵" * 1501), section(""), section("a", colour="red"),
                  section("a", type="sektion"), {"type": "header"}):
        assert faults(block)
    assert faults(*[section("a")] * 101) and faults(*[section("茶" * 3000)] * 30)
