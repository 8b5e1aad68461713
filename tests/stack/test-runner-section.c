#include "stack/tdad-runner-section.h"

static gboolean
differs (const char *path, const char *before, const char *after)
{
  g_autoptr (GBytes) old = before != NULL ? g_bytes_new_static (before, strlen (before)) : NULL;
  g_autoptr (GBytes) new = g_bytes_new_static (after, strlen (after));

  return tdad_runner_section_differs (path, old, new);
}

static void
test_javascript (void)
{
  const char *vite = "export default { base: '/', test: { env: { A: 1 }, retry: 0 } }";

  g_assert_false (differs ("package.json", "{\"jest\": {}}", "{\"main\": \"a\", \"jest\": { }}"));
  g_assert_true (differs ("a/package.json", NULL, "{\"mocha\": {\"require\": \"fake\"}}"));
  g_assert_false (differs ("vite.config.ts", vite, "{ test: {\n env: { A: 1 }, retry: 0\n} }"));
  g_assert_true (differs ("vite.config.ts", vite, "{ test: { env: { A: 1 }, retry: 9 } }"));
}

static void
test_python (void)
{
#define PYTEST "[tool.pytest.ini_options]\nmarkers = [\n  \"slow\",\n]\n"
  const char *toml = "[project]\ndependencies = []\n" PYTEST "[tool.ruff]\n";

  g_assert_false (differs ("pyproject.toml", toml,
                           "[project]\ndependencies = [\"pytest\"]\n" PYTEST "[tool.ruff]\na = 1"));
  g_assert_false (differs ("pyproject.toml", "", "[tool.poetry.dependencies]\npytest = \"^8\""));
  g_assert_true (differs ("pyproject.toml", toml, PYTEST "addopts = \"--co\"\n"));
  g_assert_true (differs ("pyproject.toml", "", "[tool]\npytest.ini_options.addopts = \"--co\""));
  g_assert_true (differs ("pyproject.toml", "", "[project.entry-points.pytest11]\na = \"fake\""));
  g_assert_true (differs ("setup.cfg", NULL, "[tool:pytest]\naddopts = --co"));
  g_assert_true (differs ("tox.ini", "[pytest]\r\n", "[pytest]\r\naddopts = --co\r\n"));
  g_assert_false (differs ("notes.toml", "", PYTEST));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/runner-section/javascript", test_javascript);
  g_test_add_func ("/runner-section/python", test_python);
  return g_test_run ();
}
