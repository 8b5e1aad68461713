"""The window under a desktop's less usual settings. Any warning from GTK fails the test."""

from pathlib import Path

from gui.pilot import Sums, open_start_dialog, start


def test_right_to_left_with_large_text_in_high_contrast(folder, open_window):
    # Its title is narrower than an ellipsis.
    Sums(folder, "i")
    folder.env |= {"GTK_DEBUG": "invert-text-dir", "ADW_DEBUG_HIGH_CONTRAST": "1"}
    # Under X, GTK takes no text scale from settings.ini.
    folder.write(Path(folder.env["HOME"], ".config/gtk-4.0/gtk.css"), "* { -gtk-dpi: 144; }")
    window = open_window(inspector=True)
    window.select("i, pending")
    window.until(lambda: window.zoom() == 150, "the canvas to make up for the text's size")
    assert window.find("Inspector", "group").box.x < window.canvas.box.x

    dialog = open_start_dialog(window)
    steps = window.find("Steps", "label", dialog)
    window.until(lambda: steps.box.width > steps.box.height, "room for the title")
    start(window, dialog)
    window.find("Auto-Pilot Finished")
    for tab, sign in (("Spec", "Spec file"), ("Tests", "Test file"),
                      ("Results", "Adds two numbers"), ("Changes", "Files That Changed")):
        window.tap(tab, "tab")
        window.find(sign)
    window.check_names()

    window.key("alt+5")
    window.find("Features green: 1 of 1")
    window.key("ctrl+comma")
    window.front_dialog("Preferences")
