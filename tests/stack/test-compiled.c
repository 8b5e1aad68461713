#include "../support/scratch.h"
#include "proof/tdad-check-config.h"
#include "stack/compiled/tdad-cargo-manifest.h"
#include "stack/compiled/tdad-go-source.h"
#include "stack/compiled/tdad-rust-source.h"
#include "stack/tdad-runner-kinds.h"
#include "stack/tdad-test-additions.h"

/* Takes @list. */
static void
assert_list (GPtrArray *list, const char *expected)
{
  g_autofree char *joined = g_strjoinv (" ", (GStrv)list->pdata);

  g_assert_cmpstr (joined, ==, expected);
  g_ptr_array_unref (list);
}

static void
test_go_tests (void)
{
  static const char *const cases[][2] = {
    { "", "" },
    { "func TestA(t *testing.T) {}\nfunc FuzzB(f *testing.F) {}\nfunc Test(t *T) {}",
      "TestA FuzzB Test" },
    { "func TestGröße(t *testing.T) {}\r\nfunc Test_b(\n\tt *testing.T,\n) {}",
      "TestGröße Test_b" },
    { "func TestMain(m *testing.M) {}\nfunc Testify(t *testing.T) {}\nfunc TestData() []int {}",
      "" },
    { "func (s *Suite) TestA(t *testing.T) {}\nfunc BenchmarkA(b *testing.B) {}", "" },
    { "/*\nfunc TestA(t *testing.T) {}\n*/\nvar s = `\\`\nvar u = `\nfunc TestB(t *testing.T) {}`",
      "" },
    { "var c = '{'\nfunc TestA(t *testing.T) {}", "TestA" },
    { "func ExampleA() {\n}\nfunc ExampleB() {\n\t// Output: 1\n}", "ExampleB" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_list (tdad_go_list_tests (cases[i][0]), cases[i][1]);
}

static void
test_go_helpers (void)
{
  static const struct {
    const char *test, *sibling;
    gboolean is_helper;
  } cases[] = {
    { "func TestA() { check(t) }", "func check(t *testing.T) {}", TRUE },
    { "func TestA() { for range rows {} }", "var (\n\ta = f(1)\n\tb, rows = 1, 2\n)", TRUE },
    { "func TestA() { var f fake }", "  type fake struct{}", TRUE },
    { "func TestA() { cart.Total() }", "var Total = total", TRUE },
    { "func TestA() { c.total() }", "func (c *Cart[T]) total() int {}", TRUE },
    { "func TestA() { c.String() }", "type fake int\nfunc (fake) String() string {}", FALSE },
    { "func TestA() { rows := f(); g(rows) }", "var rows = 1", FALSE },
    { "func a(want int) { g(want, row{name: 1}, r.size) }", "var want, name, size int", FALSE },
    { "func TestA() { g(\"check\") } // check", "func check() {}", FALSE },
    { "func TestA() { g(x) }", "func TestB() {\nvar x = 1\n}", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_test_message ("%s", cases[i].test);
    scratch_write ("cart/b_test.go", cases[i].sibling);

    g_autoptr (GPtrArray) siblings = tdad_go_list_siblings (scratch_root (), "cart/a_test.go");
    assert_list (tdad_go_list_helpers (scratch_root (), cases[i].test, siblings),
                 cases[i].is_helper ? "cart/b_test.go" : "");
  }
}

static void
test_rust_tests (void)
{
  assert_list (tdad_rust_list_tests ("#[test] fn a() {}\n"
                                     "/* /* */ #[test] fn commented() {} */\n"
                                     "const S: &str = r#\"\" #[test] fn quoted() {}\"#;\n"
                                     "fn helper<'a>(c: &'a str) -> char { '\"' }\n"
                                     "#[tokio::test(flavor = \"x\")]\n#[ignore]\nasync fn b() {}\n"
                                     "macro_rules! m { ($n:ident) => { #[test] fn $n() {} } }\n"),
               "a b");
}

#define MODULE(items) "#[cfg(test)]\nmod tests {\nuse super::*;\n" items "}\n"
#define TEST(name, value) "#[test]\nfn " name "() {\nassert_eq!(f(), " value ");\n}\n"
#define ONE MODULE (TEST ("a", "1"))
#define EXAMPLE(how, lines) "/// Text.\n/// ```" how "\n" lines "/// ```\nfn f() {}\n"
#define CHECK "/// # use c::f;\n/// assert_eq!(f(), 1);\n"
#define PACKAGE "[package]\nname = 'c'\n"

static void
test_protection (void)
{
  static const struct {
    const char *before, *after;
    gboolean is_weakened;
  } cases[] = {
    { "fn f<'a>(s: &'a str) {}\n" ONE, "fn f() { '}'; }\n" ONE "fn g() {}\n", FALSE },
    { ONE, MODULE ("use std::fmt;\nstruct Fake;\nimpl Fake {}\n" TEST ("a", "1") TEST ("b", "2")),
      FALSE },
    { ONE, ONE "#[cfg(test)]\nmod more {}\n#[cfg(test)]\nuse std::fmt;\n", FALSE },
    { ONE, MODULE (TEST ("a", "2")), TRUE },
    { ONE, MODULE (""), TRUE },
    { ONE, "/*\n" ONE "*/\n", TRUE },
    { ONE, "const S: &str = r#\"\n" ONE "\"#;\n", TRUE },
    { ONE, "#[cfg(any())]\n" ONE, TRUE },
    { ONE, MODULE ("#[should_panic]\n" TEST ("a", "1")), TRUE },
    { ONE, MODULE ("#![cfg(any())]\nfn other() {}\n" TEST ("a", "1")), TRUE },
    { ONE, MODULE ("macro_rules! assert_eq { () => {} }\n" TEST ("a", "1")), TRUE },
    { ONE, MODULE ("fn f() -> i32 { 1 }\n" TEST ("a", "1")), TRUE },
    { ONE, MODULE ("#[test]\nfn a() {\nreturn;\nassert_eq!(f(), 1);\n}\n"), TRUE },
    /* Any layout, and any place. */
    { "mod m {\n    #[test] fn a() { g(1); }\n}", "mod m {\n    #[test] fn a() { g(2); }\n}",
      TRUE },
    { "#[cfg(all(unix, test))]\nmod t { fn h() { 1 } }", "#[cfg(all(unix, test))]\nmod t {}",
      TRUE },
    { "#[cfg(test)]\nmod tests;\nfn f() { 1 }", "#[cfg(test)]\nmod tests;\nfn f() { 2 }", FALSE },
    { "#[cfg(test)]\nmod tests;\n", "", TRUE },
    { "#![cfg(test)]\nfn h() { 1 }", "#![cfg(test)]\nfn h() { 2 }", TRUE },
    { MODULE ("const S: &str = \"a\n}\n// b\";\n"), MODULE ("const S: &str = \"a\n}\n// c\";\n"),
      TRUE },
    /* The app's own code. */
    { "#[cfg(not(test))]\nfn f() { 1 }", "#[cfg(not(test))]\nfn f() { 2 }", FALSE },
    { "#[cfg(any(unix, test))]\nfn f() { 1 }", "#[cfg(any(unix, test))]\nfn f() { 2 }", FALSE },
    { "struct S { #[cfg(test)] n: u8, a: u8 }", "struct S { #[cfg(test)] n: u8, a: u16 }", FALSE },
    /* Examples in the documentation. */
    { EXAMPLE ("", CHECK), "/// More.\n" EXAMPLE ("rust", CHECK "/// assert!(f() > 0);\n"), FALSE },
    { EXAMPLE ("", CHECK), EXAMPLE ("", "/// # use c::f;\n/// assert_eq!(f(), 2);\n"), TRUE },
    { EXAMPLE ("", CHECK), EXAMPLE ("ignore", CHECK), TRUE },
    { EXAMPLE ("", CHECK), EXAMPLE ("no_run", CHECK), TRUE },
    { EXAMPLE ("text", CHECK), "fn f() {}\n", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    if (tdad_check_config_is_weakened ((const char *[]){ NULL }, "src/lib.rs", cases[i].before,
                                       cases[i].after)
        != cases[i].is_weakened)
      g_test_fail_printf ("case %u: %s", i, cases[i].after);
}

static void
test_dropped_modules (void)
{
  static const struct {
    const char *before, *after;
    gboolean is_dropped;
  } cases[] = {
    { "mod tested;", "", TRUE },
    { "mod tested;", NULL, TRUE },
    { "pub(crate) mod outer;", "// mod outer;", TRUE },
    { "mod tested;", "#[cfg(not(test))]\npub(crate) mod tested;", TRUE },
    { "#[cfg(feature = \"a\")] mod tested;", "#[cfg(feature = \"b\")] mod tested;", TRUE },
    { "#[path = \"tested.rs\"] mod other;", "#[path = \"plain.rs\"] mod other;", TRUE },
    { "mod tested;", "#[allow(dead_code)]\r\npub mod tested;", FALSE },
    { "#[cfg(feature=\"a\")] mod tested;", "#[cfg(feature = \"a\")]\npub mod tested;", FALSE },
    { "#[cfg(unix)] mod tested;", "mod tested;", FALSE },
    { "mod plain; mod deleted; mod moved;", "", FALSE },
  };

  scratch_write ("src/tested.rs", ONE);
  scratch_write ("src/plain.rs", "include!(\"plain.rs\");");
  scratch_write ("src/outer.rs", "mod inner;");
  scratch_write ("src/outer/inner.rs", ONE);
  scratch_write ("src/moved.rs", ONE);
  scratch_write ("src/lib.rs", "pub mod moved;");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    if (tdad_rust_drops_tested_module (scratch_root (), "src/main.rs", cases[i].before,
                                       cases[i].after)
        != cases[i].is_dropped)
      g_test_fail_printf ("case %u: %s", i, cases[i].before);
}

static void
test_challenge_additions (void)
{
#define GO(imports, subtests)                                                                      \
  "package a\nimport " imports "\nfunc TestA(t *testing.T) {\nt.Run(`\\`, a)\n" subtests "}\n"

  g_assert_true (tdad_test_only_grows ("a_test.go", GO ("\"testing\"", ""),
                                       GO ("(\n\"fmt\"\n\"testing\"\n)", "t.Run(\"b\", b)\n")));
  g_assert_false (
      tdad_test_only_grows ("a_test.go", GO ("\"testing\"", ""), GO ("\"testing\"", "t.Skip()\n")));
  g_assert_true (tdad_test_only_grows ("tests/a.rs", "use c::f;\n" TEST ("a", "1"),
                                       "use c::{f, g};\n" TEST ("a", "1") TEST ("b", "2")));
  g_assert_false (
      tdad_test_only_grows ("tests/a.rs", TEST ("a", "1"), "#[ignore]\n" TEST ("a", "1")));
}

static void
test_manifest_switches (void)
{
  static const struct {
    const char *before, *after;
    gboolean drops_tests;
  } cases[] = {
    { PACKAGE, PACKAGE "[dependencies]\ntest-case = '3'\n# test = false\n", FALSE },
    { PACKAGE, PACKAGE "[[bench]]\nname = 'b'\nharness = false\n", FALSE },
    { PACKAGE, PACKAGE "[[test]]\nname = \"cart\"\npath = \"tests/cart.rs\"\n", FALSE },
    { PACKAGE, PACKAGE "autotests = false\n", TRUE },
    { PACKAGE, PACKAGE "[lib]\ndoctest=false\n", TRUE },
    { PACKAGE, "lib = { test = false }\n" PACKAGE, TRUE },
    { PACKAGE, PACKAGE "[[test]]\nname = 'cart'\npath = 'src/fake.rs'\n", TRUE },
    { PACKAGE, PACKAGE "[[test]]\nname = 'cart'\nrequired-features = ['never']\n", TRUE },
    { PACKAGE "[[test]]\nname = 'cart'\n", PACKAGE, TRUE },
    { PACKAGE "[[test]]\nname = 'a'\n", PACKAGE "[[test]]\r\nname=\"a\"\r\n\r\n[features]\r\n",
      FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    if (tdad_cargo_drops_tests (cases[i].before, cases[i].after) != cases[i].drops_tests)
      g_test_fail_printf ("%s", cases[i].after);
}

static void
test_folders (void)
{
  static const char *const cases[][4] = {
    { "go", "", "cart", "." },
    { "go", "main.go a/a.go a/b.go", "other", "." },
    { "go", "main.go internal/cart/a.go vendor/cart/a.go", "cart", "internal/cart" },
    { "go", "cmd/x/main.go lib/a.go lib/b.go", "", "lib" },
    { "go", "go.work api/go.mod", "", "api" },
    { "cargo", "", "", "tests" },
    { "cargo", "src/lib.rs a/src/lib.rs a/src/b.rs", "other", "tests" },
    { "cargo", "src/lib.rs crates/shop_cart/src/x/y.rs", "cart", "crates/shop_cart/tests" },
    { "cargo", "a/src/lib.rs b/src/lib.rs b/src/x.rs tests/c/src/a.rs", "c", "b/tests" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (GStrv) paths = g_strsplit (cases[i][1], " ", -1);
    g_autofree char *folder = tdad_runner_kinds_find (cases[i][0])
                                  ->tests.choose_folder ((const char *const *)paths, cases[i][2]);

    g_assert_cmpstr (folder, ==, cases[i][3]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_set_nonfatal_assertions ();
  g_test_add_func ("/compiled/go-tests", test_go_tests);
  g_test_add_func ("/compiled/go-helpers", test_go_helpers);
  g_test_add_func ("/compiled/rust-tests", test_rust_tests);
  g_test_add_func ("/compiled/protection", test_protection);
  g_test_add_func ("/compiled/dropped-modules", test_dropped_modules);
  g_test_add_func ("/compiled/challenge-additions", test_challenge_additions);
  g_test_add_func ("/compiled/manifest-switches", test_manifest_switches);
  g_test_add_func ("/compiled/folders", test_folders);
  return g_test_run ();
}
