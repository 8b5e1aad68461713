"""The prompts that lead from an idea or a codebase to a graph, and mending that graph."""

from support.workflows import dependencies, feature, workflow_file, write_workflow


def test_each_step_asks_for_what_the_last_one_left(project):
    assert "describe the idea" in project.tdad("prompt", "docs", exits=2).stderr
    assert "no documents" in project.tdad("prompt", "scaffold", exits=2).stderr
    docs = project.tdad("prompt", "docs", "A {{tea}} shop", "--stack", "Go").stdout
    assert "A {{tea}} shop" in docs and "Stack: Go" in docs and "`docs/PRD.md`" in docs

    project.write("docs/PRD.md", "Sell sencha.")
    project.write("docs/old.md", "Sell coffee.")
    project.configure(test={"layers": ["api"]})
    scaffold = project.tdad("prompt", "scaffold", "docs/PRD.md", "--chat").stdout
    assert "Sell sencha." in scaffold and "Sell coffee." not in scaffold
    blueprint = project.tdad("prompt", "blueprint").stdout
    assert "`docs/old.md`" in blueprint and "`api`: over" in blueprint and "`ui`:" not in blueprint


def test_mapping_offers_the_tests_that_no_feature_has(project):
    project.write("src/cart.js", "const cart = [];")
    project.write("tools/build.js", "const build = 1;")
    project.write("src/cart.test.js", "import { it } from 'vitest';")
    for name in ("cart", "pay"):
        project.write(f"e2e/{name}.spec.ts", "import { test } from '@playwright/test';")
    project.tdad("add", "Pay")
    project.tdad("attach", "pay", "e2e/pay.spec.ts")
    assert "- e2e/cart.spec.ts\n\n" in project.tdad("prompt", "map", "src").stdout

    project.tdad("detach", "pay")
    prompt = project.tdad("prompt", "map", "src", "--chat").stdout
    assert "- e2e/cart.spec.ts\n- e2e/pay.spec.ts\n\n" in prompt
    assert "const cart" in prompt and "const build" not in prompt
    assert "FILE: .tdad/workflows/root.workflow.json" in prompt


def test_faults_go_into_a_prompt_and_strays_get_folders(project):
    write_workflow(project, "", [feature("shop", testCodeFile="e2e/gone.spec.ts")])
    write_workflow(project, "shop/my-cart", [feature("add", description="Adds.")])
    write_workflow(project, "auth", [feature("login", dependencies=["shop/my-cart/add"])])
    misplaced = project.root / ".tdad/workflows/auth.workflow.json"
    (project.root / workflow_file("auth")).rename(misplaced)
    prompt = project.tdad("prompt", "mend").stdout
    assert "e2e/gone.spec.ts, does not exist" in prompt and "“shop” has no description" in prompt
    assert prompt.count("belongs to no folder") == 2

    assert project.tdad("adopt").stdout == "auth/\nshop/my-cart/\n"
    status = project.status()
    assert status["problems"] == []
    assert dependencies(status) == {
        "shop": [], "shop/my-cart/add": [], "auth/login": ["shop/my-cart/add"]}
