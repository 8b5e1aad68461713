"""`tdad reject --comment`."""

import pytest

from support.landed import build
from support.scripts import Scripts, write

CODE = "".join(f"# ok {number}\r\n" for number in range(1, 31))


@pytest.mark.parametrize("mode", [[], ["--in-place"]], ids=["worktree", "in-place"])
def test_each_comment_reaches_the_fixer_with_its_lines(folder, mode):
    scripts = Scripts(folder, {"a": []}, review=["diff"])
    scripts.on("a-fix", write("src/a.sh", CODE))
    assert "no waiting change" in folder.tdad("reject", "a", "--comment=x:1:y", exits=2).stderr
    build(folder, *mode, exits=1)

    for comment, fault in (("src/a.sh:what", "FILE:LINE:TEXT"), ("src/a.sh:2:", "FILE:LINE:TEXT"),
                           ("src/b.sh:1:x", "no such file"), ("src/a.sh:31:x", "no line 31"),
                           ("src/a.sh:1:" + "x" * 20000, "has room for")):
        assert fault in folder.tdad("reject", "a", "--comment", comment, exits=2).stderr
    assert folder.feature("app/a")["decision"] == "diff"

    many = [f"--comment=src/a.sh:{line}:{'Why? ' * 30}number {line}" for line in range(10, 30)]
    folder.tdad("reject", "a", "--note", "Nearly.", "--comment", "src/a.sh:1:Use {{rate}}: 5:00",
                "--comment", "./src/a.sh:5-6:Both", *many)
    build(folder, *mode, exits=1)
    prompt = scripts.prompt("a-fix-1")
    assert "Nearly.\n\nOn `src/a.sh:1`:" in prompt
    assert ">    1  # ok 1\n     2  # ok 2\n     3  # ok 3\n```\n\nUse {{rate}}: 5:00" in prompt
    assert ">    5  # ok 5\n>    6  # ok 6\n" in prompt and "number 29" in prompt
