"""The window does no more work than it must."""

from bench.display import wait_until_idle
from gui.graphs import WORKFLOWS, feature, write_folder


def test_it_rests_on_every_page_of_the_inspector(project, open_window):
    write_folder(project, "", feature("login", "Login", 0))
    window = open_window(inspector=True)
    window.select("Login, pending")
    window.find("Description", "text box")
    for page in ("Spec", "Tests", "Results", "Changes", "Overview"):
        window.tap(page, "tab")
        wait_until_idle(window)


def test_of_many_results_the_failures_come_first_and_the_rest_on_request(project, open_window):
    write_folder(project, "", feature("sums", "Sums", 0))
    project.configure(test={"runner": "junit", "command": "cp outcome.xml {report} # {file}"})
    project.write(f"{WORKFLOWS}/root/sums/sums.test.js", "// All are in outcome.xml.")
    passed = "".join(f'<testcase name="Sum {number}"/>' for number in range(59))
    skipped = '<testcase name="Skipped"><skipped/></testcase>'
    project.write("outcome.xml", f'<testsuite>{passed}{skipped}<testcase name="Last">'
                                 '<failure message="no"/></testcase></testsuite>')
    project.tdad("run", exits=1)
    window = open_window(inspector=True)
    window.select("Sums, red")
    window.tap("Results", "tab")

    rows = window.find("Show More", "list item").parent
    window.find("11 are not shown")
    assert rows.children()[0].name == "Last"
    assert any(row.name.startswith("Skipped") for row in rows.children())
    assert window.look("Sum 47") and not window.look("Sum 48")

    window.tap("Last", "list item")
    window.key("End", "Return")
    window.find("Sum 58")
    assert not window.look("Show More")
    assert len(list(window.look_for_all("Sum 47", "list item"))) == 1
