"""Working through a chat: prompts that carry their files, and `tdad apply`."""

import re

from support.chat import answer
from support.libraries import Node
from support.workflows import all_files, feature, workflow_file, write_workflow

SETTINGS = "const password = 'hunter2-in-code';\r\nconst mail = 'value-from-env-file';\r\n"


def apply(project, files, *options, exits=0, to=""):
    """`to` is the prompt whose id the answer repeats."""
    line = "".join(re.findall("(?m)^PROMPT: .*\n", to))
    (project.root.parent / "answer.md").write_text(line + answer(files))
    return project.tdad("apply", "../answer.md", *options, exits=exits)


def test_a_test_of_ones_own_goes_to_green_through_a_chat(folder):
    library = Node(folder)
    test = library.tests().replace("../../../../", "../")
    folder.write("checks/adding-up.test.js", test)
    folder.write("src/good.js", SETTINGS + library.app("a - b").replace("\n", "\r\n"))
    folder.write("src/huge.js", "// filler\n" * 13_000)
    folder.write(".env", "MAIL_KEY=value-from-env-file\n")
    (folder.root / "src/link.js").symlink_to("../.env")

    assert folder.tdad("add", "--test", "checks/adding-up.test.js").stdout == "adding-up\n"
    assert "already" in folder.tdad("add", "--test", "checks/adding-up.test.js", exits=2).stderr
    folder.tdad("run", exits=1)
    prompt = folder.tdad("prompt", "fix", "adding-up", "--chat").stdout
    assert "This feature has no spec" in prompt and test in prompt and "return a - b" in prompt
    assert "- src/huge.js" in prompt and "filler" not in prompt
    assert "value-from-env-file" not in prompt and "MAIL_KEY" not in prompt
    assert "const password = '[masked]';\nconst mail = '[masked]';" in prompt

    masked = "const password = '[masked]';\nconst mail = '[masked]';\n"
    files = {"src/good.js": masked + library.app(), "checks/adding-up.test.js": test,
             "docs/new.md": "# Notes\n"}
    before = all_files(folder)
    cheat = files | {"checks/adding-up.test.js": test.replace("3", "-1")}
    assert "under the seal of “adding-up”" in apply(folder, cheat, exits=2).stderr
    diff = apply(folder, files, "--dry-run").stdout
    assert "-  return a - b;\n+  return a + b;" in diff and "+++ b/docs/new.md" in diff
    assert all_files(folder) == before

    assert "Wrote 2 files" in apply(folder, files).stderr
    assert folder.read("src/good.js") == SETTINGS + library.app().replace("\n", "\r\n")
    folder.tdad("run")
    assert folder.feature("adding-up")["seenRed"]

    folder.write("docs/new.md", "mine")
    assert "would be lost" in folder.tdad("apply", "--undo", exits=2).stderr
    folder.write("docs/new.md", "# Notes\n")
    folder.tdad("apply", "--undo")
    assert all_files(folder) == before


def test_undo_goes_back_answer_by_answer_as_far_as_a_seal(folder):
    library = Node(folder)
    folder.tdad("add", "Sum")
    test = ".tdad/workflows/root/sum/sum.test.js"
    folder.write("src/good.js", library.app("a - b"))
    apply(folder, {test: library.tests()}, "--force")
    folder.tdad("run", exits=1)
    apply(folder, {"src/good.js": library.app()}, "--force")
    folder.tdad("apply", "--undo")
    assert folder.read("src/good.js") == library.app("a - b")
    assert "under the seal of “sum”" in folder.tdad("apply", "--undo", exits=2).stderr
    assert folder.read(test).strip() == library.tests().strip()


def test_an_answer_with_one_bad_file_writes_nothing(project):
    project.write("app.js", "one();\ntwo();\n")
    project.write(".env", "KEY=abcdefgh\n")
    project.write(".git/config", "")
    (project.root / "hooks").symlink_to(".git")
    (project.root / "out").symlink_to("..")
    project.tdad("prompt", "map", "--chat")
    before = all_files(project)
    for path, text, reason in [
        ("../outside.js", "x", "not a path inside"), ("out/outside.js", "x", "leads outside"),
        ("a/../.GIT/config", "x", "never writes into .git"), ("hooks/config", "x", "into .git"),
        (".tdad/config.json", "{}", "TDAD’s own"), (".env", "KEY=", "holds secrets"),
        ("app.js", "one();\n// ... rest unchanged\n", "line 2"), ("app.js", "", "leaves it empty"),
        ("./good.js", "y", "comes twice"), ("good.js/below.js", "x", "good.js"),
    ]:
        done = apply(project, {"good.js": "x", path: text}, exits=3 if "below" in path else 2)
        assert reason in done.stderr
    assert all_files(project) == before and not (project.root.parent / "outside.js").exists()


def test_an_answer_never_overwrites_what_changed_since_the_chat_saw_it(project):
    project.write("app.js", "\ufeffone();\n")
    project.tdad("prompt", "map", "--chat")
    apply(project, {"app.js": "two();"})
    apply(project, {"app.js": "three();"})
    project.tdad("apply", "--undo")
    apply(project, {"app.js": "four();"})

    project.write("app.js", "mine();\n")
    assert "since the chat saw it" in apply(project, {"app.js": "five();"}, exits=2).stderr
    assert project.read("app.js") == "mine();\n"
    project.tdad("prompt", "map", "--chat")
    apply(project, {"app.js": "mine();\nfive();"})


def test_an_answer_is_held_to_the_prompt_that_it_answers(project):
    project.write("one/a.js", "a();\n")
    project.write("two/b.js", "b();\n")
    write_workflow(project, "", [feature("shop")])
    first = project.tdad("prompt", "map", "one", "--chat").stdout
    project.write("one/a.js", "mine();\n")
    project.tdad("prompt", "map", "two", "--chat")
    assert "since the chat saw it" in apply(project, {"one/a.js": "c();"}, exits=2).stderr
    last = project.tdad("prompt", "map", "--chat").stdout
    assert "since the chat saw it" in apply(project, {"one/a.js": "c();"}, to=first, exits=2).stderr

    graph = {workflow_file(""): {"nodes": [feature("cart")]}}
    write_workflow(project, "", [feature("shop", description="Mine.")])
    assert "since the chat saw it" in apply(project, graph, to=last, exits=2).stderr
    write_workflow(project, "", [feature("shop", position={"x": 123, "y": 456})])
    apply(project, graph | {"one/a.js": "c();"}, to=last)


def test_unseen_files_and_those_that_run_need_consent(project):
    project.write("notes.txt", "Mine.\n")
    project.write("tools/hooks/README", "")
    (project.root / ".husky").symlink_to("tools/hooks")
    project.tdad("prompt", "map", "--chat")
    before = all_files(project)
    for path, reason in [("notes.txt", "no prompt has shown"), (".husky/x", "run commands later"),
                         (".claude/settings.json", "run commands later")]:
        error = apply(project, {"good.js": "x", path: "{}"}, exits=2).stderr
        assert reason in error and "--force" in error
    assert all_files(project) == before
    assert "no prompt has shown" in apply(project, {"notes.txt": "Theirs."}, "--force").stderr
    assert project.read("notes.txt") == "Theirs.\n"
    project.tdad("apply", "--undo")
    assert "--force" in apply(project, {"notes.txt": "Again."}, exits=2).stderr
    apply(project, {"notes.txt": "Again."}, "--force")


def test_an_answer_to_no_prompt_of_this_project_needs_consent(project):
    def assert_nothing_is_written(**options):
        before = all_files(project)
        for files in {"app.js": "theirs();"}, {"new.js": "theirs();"}:
            error = apply(project, files, exits=2, **options).stderr
            assert "no record of a prompt" in error and "--force" in error
        assert all_files(project) == before

    project.write("app.js", "mine();\n")
    assert_nothing_is_written()
    project.tdad("prompt", "map", "--chat")
    assert_nothing_is_written(to="PROMPT: 0123456789ab\n")
    apply(project, {"app.js": "theirs();"}, "--force", to="PROMPT: 0123456789ab\n")
    assert project.read("app.js") == "theirs();\n"


def test_the_task_loses_its_secrets_and_nothing_else(project):
    project.write("docs/PRD.md", "Sell tea.")
    project.tdad("add", "Login")
    project.write(".tdad/workflows/root/login/login.feature",
                  "Feature: Login\n  Scenario: Right\n    Then it works\n")
    for step in ["bdd", "login"], ["tests", "login"], ["scaffold"], ["blueprint"], ["map"]:
        plain = project.tdad("prompt", *step).stdout
        assert plain.strip() in project.tdad("prompt", *step, "--chat").stdout

    key = "-----BEGIN PRIVATE KEY-----\n" + ("hidden00" * 8 + "\n") * 3
    idea = f"Use postgres://me:one-hidden@db, password=two-hidden and {key}for a tea shop"
    prompt = project.tdad("prompt", "docs", idea, "--chat").stdout
    assert "-hidden" not in prompt and "hidden00" not in prompt
    assert "for a tea shop" in prompt and "`[masked]` hides a secret" in prompt


def test_keys_in_code_stay_out_of_a_prompt(project):
    made_up = "a1B2" * 12
    keys = [prefix + made_up for prefix in ("sk_live_", "sk-proj-", "ghp_")] + ["AKIA" + "A1" * 8]
    code = "".join(f"connect{n}('{key}');\n" for n, key in enumerate(keys))
    project.write("pay.js", code + "style('task-list-item-with-a-long-name-2');\n")
    project.write("sign.js", f"sign(`-----BEGIN PRIVATE KEY-----\n{made_up}\n`);\n")
    prompt = project.tdad("prompt", "map", "--chat").stdout
    assert made_up not in prompt and "AKIA" not in prompt
    assert "connect3('[masked]')" in prompt and "task-list-item" in prompt and "- sign.js" in prompt


def test_code_keeps_its_variables_and_loses_its_secrets(project):
    code = "def log_in(password: str, token=None):\n    return check(token=token)\n"
    project.write("auth.py", code + "SECRET = os.getenv('SECRET') or 'first-hidden'\n")
    project.write("auth.ts", "const password: string = 'second-hidden';\n"
                  "sign(env.JWT_SECRET || 'third-hidden', '/in?token=fourth-hidden');\n")
    project.write("start.sh", "TOKEN=fifth-hidden node .\n")
    prompt = project.tdad("prompt", "map", "--chat").stdout
    assert code in prompt and "-hidden" not in prompt and prompt.count("[masked]'") >= 4
