"""`tdad prompt`: what a person copies to their agent."""

import hashlib
import re
import subprocess

import pytest

WORKFLOWS = ".tdad/workflows"
LOGIN = f"{WORKFLOWS}/auth/login/login"
PAY = f"{WORKFLOWS}/shop/till/pay/pay"
BOM = "\ufeff"


def feature(name, **more):
    return {"id": name, "nodeType": "feature", "title": name.title(), "fileName": name,
            "description": f"All about {name}.", **more}


def write_folder(project, path, *nodes):
    file = f"{path}/{path.split('/')[-1]}" if path else "root"
    project.write(f"{WORKFLOWS}/{file}.workflow.json", {"version": "1.0", "nodes": nodes})


def folder_node(path):
    return {"id": path.split("/")[-1], "nodeType": "folder", "title": path, "folderPath": path}


@pytest.fixture
def shop(folder):
    """auth/join → auth/login → shop/till/pay, and admin/login apart from them."""
    write_folder(folder, "", folder_node("auth"), folder_node("admin"), folder_node("shop"))
    write_folder(folder, "auth", feature("join"), feature("login", dependencies=["join"]))
    write_folder(folder, "admin", feature("login"))
    write_folder(folder, "shop", folder_node("shop/till"))
    write_folder(folder, "shop/till", feature(
        "pay", dependencies=["auth/login"],
        contextFiles=["notes\\cards.md", "src/till.js", "gone.md", "link.md"]))
    folder.write("package.json", {"type": "module"})
    folder.write(".tdad/config.json", {"version": 1, "servers": {
        "ui": {"command": "node ui.js"}, "api": {"command": "node api.js"}}})
    for path in ("notes/cards.md", "src/till.js", "docs/PRD.md", "../outside.md"):
        folder.write(path, "contents")
    (folder.root / "link.md").symlink_to("../outside.md")
    folder.write(f"{WORKFLOWS}/auth/join/join.feature", "Scenario: A new member\n")
    folder.write(f"{WORKFLOWS}/admin/login/login.feature", "Scenario: An admin\n")
    folder.write(f"{LOGIN}.feature", "Scenario: Right password\n")
    folder.write(f"{PAY}.feature", "Scenario: Pay {{featureName}} by card\r\n  Then it is paid\r\n")
    folder.write(f"{LOGIN}.action.js",
                 "export async function performLoginAction(page, { email } = {}) {}\n")
    return folder


def prompt(project, step, key="pay"):
    return project.tdad("prompt", step, key).stdout


def test_spec_prompt_gives_only_upstream_specs(shop):
    text = prompt(shop, "bdd")
    assert f"Write `{PAY}.feature`" in text
    assert "All about pay." in text
    assert text.index("Right password") < text.index("A new member")
    for other in ("An admin", "src/till.js", "performLoginAction", "AGENT_DONE"):
        assert other not in text


def test_prompts_follow_the_test_layers(shop):
    write_folder(shop, "shop/till", feature("pay", testLayers=["api"]))
    assert "[API]" in prompt(shop, "bdd")
    assert "[UI]" not in prompt(shop, "bdd")
    assert "Use only `page.request`" in prompt(shop, "tests")


def test_tests_prompt_gives_spec_documents_and_servers(shop):
    text = prompt(shop, "tests")
    assert "```gherkin\nScenario: Pay {{featureName}} by card\n  Then it is paid\n```" in text
    assert "\n\n- `notes/cards.md`\n- `src/till.js`\n- `docs/PRD.md`\n\n" in text
    assert "process.env.TDAD_URL_API" in text
    assert "`tdad run shop/till/pay`" in text
    assert "performLoginAction(page, { email } = {})" in text
    assert "performJoinAction" not in text


def test_tests_prompt_needs_a_spec(shop):
    (shop.root / f"{PAY}.feature").unlink()
    assert "spec" in shop.tdad("prompt", "tests", "pay", exits=2).stderr


def test_next_numbers_follow_the_highest_in_the_project(shop):
    assert re.search(r"`\[UI-001\]`.*`\[API-001\]`", prompt(shop, "tests"))
    shop.write(f"{LOGIN}.test.js", "test('[UI-041] a'); test('[UI-007] b'); test('[API-999] c');")
    assert re.search(r"`\[UI-042\]`.*`\[API-1000\]`", prompt(shop, "tests"))


@pytest.mark.parametrize("kind", ["module", "commonjs"])
def test_import_lines_work_even_when_actions_share_a_name(shop, kind):
    shop.write("package.json", {"type": kind})
    write_folder(shop, "shop/till", feature("pay", dependencies=["auth/login", "admin/login"]))
    export = "export { performLoginAction };" if kind == "module" else \
        "module.exports = { performLoginAction };"
    for who in ("auth", "admin"):
        shop.write(f"{WORKFLOWS}/{who}/login/login.action.js",
                   f"function performLoginAction(page) {{ console.log('{who}'); }}\n{export}\n")

    blocks = re.findall(r"```js\n(.*login\.action.*)\n\n(.*)\n```", prompt(shop, "tests"))
    shop.write(f"{PAY}.probe.js", "const page = {};\n" + "\n".join(sum(blocks, ())))
    ran = subprocess.run(["node", f"{PAY}.probe.js"], cwd=shop.root, env=shop.env, text=True,
                         stdout=subprocess.PIPE, check=True)
    assert sorted(ran.stdout.split()) == ["admin", "auth"]


@pytest.mark.parametrize("source, expected, can_import", [
    ("export function helper() {}\nexport function performSignInAction(page) {}",
     "import { performSignInAction } from", True),
    ("export function open(page) {}\nexport function submit(page, form) {}",
     "open(page)\nsubmit(page, form)", True),
    ("export function performLoginAction(page) { throw new Error('not implemented yet'); }",
     "still a skeleton", True),
    ("export default class LoginPage {}", "No named export", False),
    (None, "no action to import", False),
])
def test_unusual_prerequisite_actions(shop, source, expected, can_import):
    (shop.root / f"{LOGIN}.action.js").unlink()
    if source:
        shop.write(f"{LOGIN}.action.js", source)
    text = prompt(shop, "tests")
    assert expected in text
    assert ("../../../auth/login/login.action.js" in text) == can_import


def test_fix_prompt_shows_the_last_run(shop):
    shop.install_playwright()
    shop.configure(servers={"api": {"command": "node api.js"}})
    shop.write("api.js", """import http from 'node:http';
        http.createServer((request, response) => {
          if (request.url === '/pay') console.error('The till is \\x1b[31mjammed');
          response.writeHead(500).end();
        }).listen(process.env.PORT);""")
    shop.write(f"{PAY}.test.js", """import { test, expect } from '../../../../tdad-fixtures.js';
        test('[API-001] Pay by card', async ({ request }) => {
          expect((await request.post('/pay')).status()).toBe(201);
        });""")
    assert "run the tests" in shop.tdad("prompt", "fix", "pay", exits=2).stderr

    shop.tdad("run", "pay", exits=1)
    text = prompt(shop, "fix")
    for part in (f"{PAY}.feature", "Failed: [API-001] Pay by card", "Received: 500",
                 "The till is jammed", "`DISPUTE: <why>`"):
        assert part in text
    assert "\x1b" not in text


def test_spec_override_gets_the_documented_variables(shop):
    shop.write(".tdad/prompts/generate-bdd.md", BOM + "\r\n".join([
        "{{featureTitle}}|{{featureDescription}}|{{targetFilePath}}|{{testMessages}}",
        "{{#each dependencyContext}}",
        "{{@index}}|{{this.name}}|{{this.description}}|{{this.bddSpecFile}}",
        "{{/each}}",
        "{{testSettings.layer}}|{{testSettings.frontendIncluded}}|{{testSettings.backendIncluded}}",
        "{{#if testSettings.hasUrls}}{{testSettings.urls}}{{/if}}",
        "{{documentationContext}}"]))
    assert prompt(shop, "bdd").split("\n")[:7] == [
        f"Pay|All about pay.|{PAY}.feature|",
        f"1|Login|All about login.|{LOGIN}.feature",
        f"2|Join|All about join.|{WORKFLOWS}/auth/join/join.feature",
        "UI + API|true|true",
        "- ui: `process.env.TDAD_URL_UI`",
        "- api: `process.env.TDAD_URL_API`",
        "- `notes/cards.md`"]


def test_tests_override_gets_the_documented_variables(shop):
    shop.write(".tdad/prompts/generate-tests.md", "\n".join([
        "{{featureName}}|{{featureDescription}}|{{workflowName}}|{{nodeName}}",
        "{{actionFilePath}}|{{testFilePath}}|{{actionFileName}}|{{actionFunctionName}}",
        "{{#each dependencies}}",
        "{{this.name}}|{{this.path}}|{{this.functionName}}|{{this.importPath}}|{{../isESM}}",
        "{{/each}}",
        "{{gherkinSpec}}"]))
    assert prompt(shop, "tests").split("\n")[:4] == [
        "Pay|All about pay.|shop/till|pay",
        f"{PAY}.action.js|{PAY}.test.js|pay.action.js|performPayAction",
        f"Login|{LOGIN}.action.js|performLoginAction|../../../auth/login/login.action.js|true",
        "Scenario: Pay {{featureName}} by card"]


def test_common_rules_can_be_replaced(shop):
    shop.write(".tdad/prompts/agent-system-prompt.md", "- Be kind to {{featureTitle}}.\n")
    for step in ("bdd", "tests"):
        assert "\n- Be kind to Pay.\n" in prompt(shop, step)


FORMS = ["Stock é\ntext\n", "Stock é\r\ntext\r\n", BOM + "Stock é\ntext\n",
         BOM + "Stock é\r\ntext\r\n"]


@pytest.mark.parametrize("hashed", FORMS)
def test_stock_copy_is_ignored_until_it_is_edited(shop, hashed):
    ours = prompt(shop, "bdd")
    shop.write(".tdad/prompts/.applied-hashes.json",
               {"generate-bdd.md": hashlib.md5(hashed.encode()).hexdigest()})
    for stored in FORMS:
        shop.write(".tdad/prompts/generate-bdd.md", stored)
        assert prompt(shop, "bdd") == ours
    shop.write(".tdad/prompts/generate-bdd.md", hashed + "and more")
    assert prompt(shop, "bdd").startswith("Stock é\ntext\nand more\n")


def test_broken_override_names_file_and_line(shop):
    shop.write(".tdad/prompts/generate-bdd.md", "Hello\r\n{{#if featureTitle}}\r\n")
    failed = shop.tdad("prompt", "bdd", "pay", exits=2)
    assert ".tdad/prompts/generate-bdd.md:2:" in failed.stderr
    assert failed.stdout == ""


def test_override_outside_the_project_is_refused(shop):
    (shop.root / ".tdad/prompts").mkdir()
    (shop.root / ".tdad/prompts/generate-bdd.md").symlink_to(shop.root.parent / "outside.md")
    assert "generate-bdd.md" in shop.tdad("prompt", "bdd", "pay", exits=2).stderr
