#include "stack/tdad-js-exports.h"

static void
assert_exports (const char *source, const char *expected)
{
  g_autoptr (GPtrArray) functions = tdad_js_list_exported_functions (source);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < functions->len; i++) {
    const TdadJsFunction *function = functions->pdata[i];

    g_string_append_printf (found, "%s%s%s", i ? " " : "", function->name, function->parameters);
  }
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_es_modules (void)
{
  assert_exports ("export async function go(page, context = {}) {}", "go(page, context = {})");
  assert_exports ("export const go = async (page) => {};\nexport const N = 3;", "go(page)");
  assert_exports ("export const go = async page => {};", "go(page)");
  assert_exports ("function a(x) {}\nfunction b(y) {}\nfunction c() {}\nexport { a, b as go };",
                  "a(x) go(y)");
  assert_exports ("export async function go(page: Page, n?: number): Promise<void> {}",
                  "go(page: Page, n?: number)");
  assert_exports ("export function performВходAction(страница) {}", "performВходAction(страница)");
}

static void
test_commonjs (void)
{
  assert_exports ("async function go(page) {}\nfunction hidden() {}\nmodule.exports = { go };",
                  "go(page)");
  assert_exports ("exports.go = async function (page, data) {};", "go(page, data)");
  assert_exports ("const run = (a) => a;\nmodule.exports.go = run;", "go(a)");
  assert_exports ("function run(a) {}\nfunction z() {}\n"
                  "module.exports = { go: run, async stop(b, z) { f(b, z); }, end: (c) => c };",
                  "go(a) stop(b, z) end(c)");
}

static void
test_parameters (void)
{
  assert_exports ("export function go(\n  page, // the page (open\n"
                  "  { name = 'a)b', at = now() } = {},\n) {}",
                  "go(page, { name = 'a)b', at = now() } = {})");
  assert_exports ("const r = /['\"]\\//;\nexport function go(url = 'http://x') {}",
                  "go(url = 'http://x')");
}

static void
test_not_exported (void)
{
  assert_exports ("", "");
  assert_exports ("async function go(page) {}", "");
  assert_exports ("// export function a() {}\n/* export function b() {} */\n"
                  "const s = `\nexport function c() {}`;",
                  "");
  assert_exports ("export default async function go(page) {}", "");
  assert_exports ("function go(page) {}\nexport { go as default };", "");
}

static void
test_cut_off (void)
{
  assert_exports ("export function go(page, a = 'é", "go(page, a = 'é)");
  assert_exports ("module.exports = { a: (", "a()");
  assert_exports ("export { /* é", "");
  assert_exports ("'\\", "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/js-exports/es-modules", test_es_modules);
  g_test_add_func ("/js-exports/commonjs", test_commonjs);
  g_test_add_func ("/js-exports/parameters", test_parameters);
  g_test_add_func ("/js-exports/not-exported", test_not_exported);
  g_test_add_func ("/js-exports/cut-off", test_cut_off);
  return g_test_run ();
}
