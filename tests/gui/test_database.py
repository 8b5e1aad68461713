"""The question about a database on another machine."""

from gui.pilot import Sums, open_start_dialog


def test_a_remote_database_is_used_only_after_consent(folder, open_window):
    sums = Sums(folder, "apples")
    folder.write(".env", "DATABASE_URL=postgres://db.example.invalid/shop\n")
    window = open_window()
    window.tap("Start", within=open_start_dialog(window))
    window.tap("Trust and Run", within=window.front_dialog("Trust and Run"))
    window.tap("Cancel", within=window.front_dialog("Use Database"))
    window.wait_until_no_dialog()
    assert sums.agent.calls() == []

    window.tap("Start", within=open_start_dialog(window))
    window.tap("Use Database", within=window.front_dialog("Use Database"))
    window.find("Auto-Pilot Finished")
    assert folder.feature("apples")["state"] == "green"
    folder.tdad("autopilot")
