#include "../support/scratch.h"
#include "project/tdad-project.h"
#include "setup/detect/tdad-detect.h"

static void
assert_servers (const char *expected)
{
  g_autoptr (TdadProject) project = tdad_project_load (scratch_root ());
  g_autoptr (TdadDetection) detection = tdad_detect (project);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < detection->servers->len; i++) {
    const TdadDetectedServer *server = detection->servers->pdata[i];
    g_string_append_printf (found, "%s%s: %s", i > 0 ? " | " : "", server->name, server->start);
  }
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_scripts (void)
{
  static const char *const cases[][2] = {
    { "'dev': 'next dev -p 4123', 'start': 'next start'", "ui: npm run dev -- --port {port}" },
    { "'dev': 'prisma generate && next', 'start': 'node server.mjs'",
      "ui: npm run dev -- --port {port}" },
    { "'dev': 'PORT=4123 nodemon app.js'",
      "ui: PATH=\"node_modules/.bin:$PATH\" PORT={port} nodemon app.js" },
    { "'dev': 'concurrently vite \\'node a.js\\'', 'client': 'vite --open', 'server': 'tsx a.ts'",
      "ui: npm run client -- --port {port} --strictPort | api: npm run server" },
    { "'start': 'react-scripts start'", "ui: BROWSER=none npm run start" },
    { "'dev': 'vite build --watch', 'start': 'electron .'", "" },
    { "'dev': 'vite', 'test': 'vitest run'", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *package = g_strdup_printf ("{'scripts': {%s}}", cases[i][0]);

    scratch_write_json ("package.json", package);
    assert_servers (cases[i][1]);
  }
}

static void
test_vite_before_express (void)
{
  scratch_write ("pnpm-lock.yaml", "");
  scratch_write_json ("my web/package.json", "{'scripts': {'dev': 'vite'}}");
  scratch_write ("my web/vite.config.ts", "proxy: { '/api': 'http://localhost:3001' }");
  scratch_write_json ("server/package.json", "{'scripts': {'start': 'node index.js'}}");
  scratch_write ("server/index.js", "app.listen(process.env.PORT || 3001);");
  assert_servers ("ui: cd 'my web' && pnpm run dev --port {port} --strictPort --config "
                  "../.tdad/vite.config.mjs | api: cd server && pnpm run start");

  scratch_write ("server/index.js", "const PORT = 3001; app.listen(PORT);");
  assert_servers ("ui: cd 'my web' && pnpm run dev --port {port} --strictPort | "
                  "api: http://localhost:3001");
}

static void
test_other_sources (void)
{
  scratch_write ("playwright.config.ts",
                 "// command: 'no',\nbaseURL: env.URL ?? 'http://localhost:7',");
  assert_servers ("ui: http://localhost:7");

  scratch_write_json (".vscode/settings.json", "{'tdad.test.urls': {'be': 'http://localhost:8'}}");
  assert_servers ("api: http://localhost:8");

  scratch_write ("playwright.config.ts", "webServer: { command: 'npm run e2e:app', port: 7 }");
  scratch_write_json ("package.json", "{'scripts': {'dev': 'vite', 'e2e:app': 'astro dev'}}");
  assert_servers ("ui: npm run e2e:app -- --port {port} | api: http://localhost:8");

  scratch_write_json (".tdad/config.json", "{'servers': {'ui': {'command': 'mine'}}}");
  assert_servers ("ui: mine");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/detection/scripts", test_scripts);
  g_test_add_func ("/detection/vite-before-express", test_vite_before_express);
  g_test_add_func ("/detection/other-sources", test_other_sources);
  return g_test_run ();
}
