"""Each preset's flags, tried on the real program. Only the model's answers are scripted."""

from support.project import SOURCE

KEY = "catalog/list-teas"
EDITS = SOURCE / "data/example/.tdad/replay/edits" / KEY
STEM = f".tdad/workflows/{KEY}/list-teas"
SPEC = {f"{STEM}.feature": EDITS / "spec.feature"}
TESTS = {f"{STEM}.test.js": EDITS / "tests/scenarios.js",
         f"{STEM}.action.js": EDITS / "tests/action.js",
         ".tdad/workflows/helpers.js": EDITS / "tests/helpers.js"}
APP = {str(file.relative_to(EDITS / "fix")): file for file in (EDITS / "fix").rglob("*.*")}


def session(agent, heading, files, then=(), answer="DONE: scripted"):
    """One agent's calls. They start only once the prompt with this heading reaches the model."""
    steps = []
    for path, source in files.items():
        # An agent may refuse to overwrite a skeleton that it has not read.
        steps += [agent.read(path), agent.write(path, source.read_text())]
    steps += [*then, agent.write(".tdad/tasks/list-teas/AGENT_DONE.md", answer)]
    return [steps[0] | {"when": heading}, *steps[1:]]


def result_of(agent, model, step):
    results = [result for body in model.requests()
               for call, result in agent.tool_results(body) if call == step]
    assert results, f"the agent never reported on {step}"
    return results[-1]


def test_takes_a_feature_to_green(example, agent, start_model):
    run_tests = agent.shell(f"tdad run {KEY}")
    model = start_model([*session(agent, "# Write the spec", SPEC),
                         *session(agent, "# Write the tests", TESTS),
                         *session(agent, "# Make the tests pass", APP, then=[run_tests])])
    example.env |= agent.login

    example.tdad("autopilot", KEY, "--agent", agent.preset)

    feature = example.feature(KEY)
    assert (feature["state"], feature["seenRed"]) == ("green", True)
    for path, source in (SPEC | TESTS | APP).items():
        assert example.git("show", f"HEAD:{path}") == source.read_text()
    own_run = result_of(agent, model, run_tests)
    assert not own_run.failed and "green" in own_run.text, own_run.text


def test_other_commands_are_refused(example, agent, start_model):
    commands = [agent.shell("git tag alone"), agent.shell(f"tdad run {KEY}; git tag chained")]
    model = start_model(session(agent, "# Write the spec", SPEC, then=commands))
    example.env |= agent.login

    example.tdad("autopilot", KEY, "--agent", agent.preset, "--steps", "bdd")

    assert all(result_of(agent, model, command).failed for command in commands)
    assert example.git("tag") == ""


def test_may_write_its_answer(example, agent, start_model):
    """An agent that just exits counts as done, so only another answer proves the file written."""
    start_model(session(agent, "# Write the spec", {}, answer="STUCK: which teas are sold?"))
    example.env |= agent.login

    run = example.tdad("autopilot", KEY, "--agent", agent.preset, exits=1)

    assert "which teas are sold?" in run.stdout


def test_doctor_checks_the_login(example, agent, start_model):
    start_model([])
    example.configure(agent={"preset": agent.preset})
    assert f"{agent.label} is not logged in" in example.tdad("doctor", exits=3).stdout

    example.env |= agent.login
    assert f"{agent.label}\n" in example.tdad("doctor").stdout
