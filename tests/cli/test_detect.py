"""Servers and runner are proposed from the project's files, and saved only once they work."""

from support.project import NODE_MODULES

API = """import { createServer } from 'node:http';
createServer((request, response) => response.end('sencha')).listen(process.env.PORT || 1);
"""
TEST = """import { test, expect } from '@playwright/test';
test('The API answers through Vite', async ({ request }) => {
  expect(await (await request.get('/api/teas')).text()).toBe('sencha');
});
"""


def test_vite_finds_the_api_behind_it_on_any_port(folder):
    folder.write("package.json", {"type": "module", "scripts": {
        "dev:ui": "vite --port 1", "dev:api": "node api.js"}})
    folder.write("vite.config.js",
                 "export default { server: { proxy: { '/api': 'http://localhost:1' } } };")
    folder.write("api.js", "throw new Error('no database');")
    folder.install_playwright()
    (folder.root / "node_modules/.bin").mkdir()
    (folder.root / "node_modules/.bin/vite").symlink_to(NODE_MODULES / "vite/bin/vite.js")

    failure = folder.tdad("init", "--try").stderr
    assert "the server “api” exited" in failure and "no database" in failure
    assert "servers" not in folder.read_json(".tdad/config.json")
    assert not (folder.root / ".tdad/vite.config.mjs").exists()

    folder.write("api.js", API)
    assert "It works" in folder.tdad("detect", "--save").stdout
    folder.write("e2e/teas.spec.js", TEST)
    folder.tdad("add", "--test", "e2e/teas.spec.js")
    assert "green" in folder.tdad("run").stdout


def test_init_starts_the_projects_scripts_only_with_consent(folder):
    folder.write("server.js", "require('fs').writeFileSync('ran', '');\n"
                 "require('http').createServer((_, reply) => reply.end()).listen(process.env.PORT)")
    done = folder.tdad("init")
    assert "node server.js" in done.stdout and "tdad detect --save" in done.stderr
    assert not (folder.root / "ran").exists()
    assert "servers" not in folder.read_json(".tdad/config.json")
    assert "It works" in folder.tdad("init", "--try").stdout
