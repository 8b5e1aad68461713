import json
import subprocess

import pytest

from gui.accessible import DAEMON
from gui.window import write_state
from support.builder import Builder
from support.project import SOURCE
from support.slack.member import Member, text_of
from support.slack.server import TOKENS
from support.waiting import wait_for

APP_TOKEN, BOT_TOKEN = TOKENS.values()
SERVE = "Control This Project From Slack"
TEST_PASSED = "Both tokens work in “Tea <b>Shop”. TDAD has sent each allowed member a message."


@pytest.fixture
def keyring(screen, bus, tmp_path):
    """A real keyring, new and unlocked, on the tests' own bus."""
    home = tmp_path / "keyring"
    home.mkdir(0o700)
    daemon = subprocess.Popen(
        ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"],
        env=screen.env | {"HOME": str(home), "XDG_RUNTIME_DIR": str(home)},
        stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    daemon.stdin.write(b"made-up")
    daemon.stdin.close()
    wait_for(lambda: "org.freedesktop.secrets" in bus.call(DAEMON, "/", DAEMON, "ListNames")[0],
             "the keyring")
    yield
    daemon.terminate()
    daemon.wait()


def open_preferences(window):
    window.find("Canvas")
    window.key("ctrl+comma")
    dialog = window.front_dialog("Preferences")
    window.tap("Slack", "tab", dialog)
    return dialog


def test_setting_up_and_a_run_from_slack_in_the_window(folder, slack, keyring, screen, open_window):
    builder = Builder(folder)
    builder.plan("a")
    builder.hold("a-fix", builder.build("a"))
    folder.env |= slack.env
    me = Member(slack)
    with_variables = folder.env | TOKENS
    with write_state(folder.env, inspector=False).open("a") as state:
        state.write("slack-project='/another'\n")
    # libsecret 0.20.5 leaks the keyring's reply, in a stack that names only GDBus. So the first
    # window, which uses the keyring, goes unchecked, and the second has its tokens from variables.
    window = open_window(checks_leaks=False)
    dialog = open_preferences(window)

    window.fill("App-Level Token With connections:write (xapp-…)", BOT_TOKEN + "\n", dialog)
    window.tap("Close", within=window.front_dialog("The Token Was Not Saved"))
    window.front_dialog("Preferences")
    window.fill("App-Level Token With connections:write (xapp-…)", APP_TOKEN + "\n", dialog)
    window.fill("Bot Token (xoxb-…)", BOT_TOKEN + "\n", dialog)
    window.fill("Allowed Member IDs (U…)", "U0NOBODY\n", dialog)
    assert not slack.calls
    window.tap("Test", within=dialog)
    window.find("U0NOBODY: Slack refused conversations.open: user_not_found", within=dialog)
    window.fill("Allowed Member IDs (U…)", me.id, dialog)
    window.tap("Test", within=dialog)
    window.find(TEST_PASSED)
    assert [each["text"] for each in me.messages()] == ["TDAD can reach you here."]
    window.press("Copy Manifest", dialog)
    manifest = (SOURCE / "resources/slack/manifest.json").read_text()
    window.until(lambda: screen.clipboard() == manifest, "the manifest")
    assert json.loads(screen.clipboard())["settings"]["socket_mode_enabled"] and not slack.sockets

    window.tap(SERVE, "label", dialog)
    window.press("Cancel", window.front_dialog("Trust and Run"))
    window.front_dialog("Preferences")
    window.find("Off. Slack controls the project “another”.", within=dialog)
    window.key("Return")
    window.press("Trust and Run", window.dialog("Trust and Run"))
    window.find("Connected to Slack", within=dialog)
    me.home("0 of 1 green")
    window.quit()
    assert text_of(me.home()) == "TDAD is not connected."

    folder.env = with_variables
    window = open_window()
    me.home("0 of 1 green")
    dialog = open_preferences(window)
    window.tap("Test", within=dialog)
    window.find(TEST_PASSED)
    window.tap(SERVE, "label", dialog)
    me.home("not connected")
    slack.until(lambda: not any(each.is_open for each in slack.sockets), "the socket to close")
    # A second tap this soon would be a double click, which a row ignores.
    window.key("Return")
    me.home("0 of 1 green")
    window.key("Escape")
    window.wait_until_no_dialog()

    folder.configure(agent={"command": builder.command + " changed"})
    me.ask("start all", "trust the new commands there")
    folder.configure(agent={"command": builder.command})
    me.click(me.home("0 of 1 green"), "All Steps")
    window.key("alt+3")
    window.find("Agent terminal: a")
    window.key("alt+1")
    me.ask("stop", "Stopping")
    me.message("All Steps: Everything", "Stopped: 0 of 1")

    builder.release("a-fix")
    window.press("Auto-Pilot")
    window.press("Start", window.dialog("Start Auto-Pilot"))
    me.message("· Auto-Pilot", "Finished: 1 of 1 feature green")
    me.home("1 of 1 green")
    slack.revoked.add(BOT_TOKEN)
    me.type("status")
    window.dialog("Slack Is Not Connected")
    assert not any(token.encode() in file.read_bytes() for token in TOKENS.values()
                   for file in folder.root.parent.rglob("*") if file.is_file())
