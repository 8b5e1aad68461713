#include "base/tdad-json.h"
#include "proof/tdad-version.h"
#include "workspace/rules/tdad-step-rules.h"

#define OWN ".tdad/workflows/sum/"
#define OTHER ".tdad/workflows/other/"
#define A_TEST "test('a', () => { expect(a()).toBe(1); });\n"
#define B_TEST "test('b', () => { expect(b()).toBe(2); });\n"
#define PACKAGE(scripts, packages)                                                                 \
  "{\"scripts\": {" scripts "}, \"devDependencies\": {" packages "}}"
#define TEST_SCRIPT "\"test\": \"vitest run\""

#define SPEC TDAD_MAY_CHANGE_SPEC
#define WRITER TDAD_MAY_CHANGE_TESTS
#define FIXER TDAD_MAY_CHANGE_APP
#define REFACTOR TDAD_MAY_CHANGE_APP_ONLY
#define CHALLENGER TDAD_MAY_ADD_TESTS
#define KEEP TDAD_RULING_KEEP
#define TAKE_BACK TDAD_RULING_TAKE_BACK
#define FORBID TDAD_RULING_FORBID

/* Stand for versions that have no content. */
static const char a_link[] = TDAD_VERSION_LINK "src/app.js";
static const char a_repository[] = TDAD_VERSION_REPOSITORY;

typedef struct {
  TdadStepAccess access;
  TdadRuling ruling;
  const char *path;
  const char *before; /* NULL if there is no such file */
  const char *after;
} Case;

static const Case cases[] = {
  { SPEC, KEEP, OWN "sum.feature", "a", "b" },
  { SPEC, TAKE_BACK, OWN "sum.feature", "a", NULL },
  { SPEC, TAKE_BACK, OWN "sum.feature", "a", a_link },
  { SPEC, TAKE_BACK, OWN "sum.test.js", NULL, "b" },
  { SPEC, TAKE_BACK, "src/app.js", "a", "b" },
  { SPEC, TAKE_BACK, "test/granted.test.js", A_TEST, "" },

  { CHALLENGER, KEEP, OWN "sum.test.js", A_TEST, A_TEST B_TEST },
  { CHALLENGER, FORBID, OWN "sum.test.js", A_TEST, B_TEST },
  { CHALLENGER, FORBID, OWN "sum.test.js", A_TEST, A_TEST "expect.extend(lax);\n" },
  { CHALLENGER, FORBID, OWN "sum.test.js", A_TEST, NULL },
  { CHALLENGER, FORBID, OWN "sum.test.js", A_TEST, a_link },
  { CHALLENGER, FORBID, OWN "sum.action.js", "a\n", "a\nb\n" },
  { CHALLENGER, FORBID, OWN "sum.feature", "a", "b" },
  { CHALLENGER, FORBID, OTHER "other.test.js", A_TEST, A_TEST B_TEST },
  { CHALLENGER, FORBID, "test/granted.test.js", A_TEST, "" },
  { CHALLENGER, TAKE_BACK, OWN "conftest.py", NULL, "b" },
  { CHALLENGER, TAKE_BACK, "src/app.js", "a", "b" },
  { CHALLENGER, TAKE_BACK, "src/app.js", "a", NULL },
  { CHALLENGER, TAKE_BACK, "package.json", PACKAGE (, ), PACKAGE (, "\"left-pad\": \"1\"") },

  { WRITER, KEEP, OWN "sum.test.js", "a", "b" },
  { WRITER, KEEP, OWN "data/rows.csv", NULL, "b" },
  { WRITER, KEEP, OWN "conftest.py", NULL, "b" },
  { WRITER, FORBID, OWN "sum.feature", "a", "b" },
  { WRITER, TAKE_BACK, OWN "sum.feature", "a\n", "a\r\n" },
  { WRITER, FORBID, OWN "sum.proof.json", NULL, "{}" },
  { WRITER, FORBID, OWN "sum.test.js", "a", a_link },
  { WRITER, FORBID, OTHER "other.test.js", "a", "b" },
  { WRITER, FORBID, ".tdad/workflows/root.workflow.json", "{}", "[]" },
  { WRITER, TAKE_BACK, "src/app.js", "a", "b" },
  { WRITER, TAKE_BACK, "src/link.js", NULL, a_link },
  { WRITER, TAKE_BACK, "playwright.config.js", "a", "b" },
  { WRITER, TAKE_BACK, "scripts/run.js", "a", "b" },
  { WRITER, KEEP, "tests/helpers/new.js", NULL, "b" },
  { WRITER, KEEP, "tests/helpers/own.js", "a", "b" },
  { WRITER, KEEP, "tests/helpers/shared.js", "a\n", "a\nb\n" },
  { WRITER, FORBID, "tests/helpers/shared.js", "a\n", "b\n" },
  { WRITER, FORBID, "tests/helpers/shared.js", "a\n", NULL },
  { WRITER, KEEP, "test/old.test.js", A_TEST, A_TEST B_TEST },
  { WRITER, FORBID, "test/old.test.js", A_TEST, B_TEST },
  { WRITER, KEEP, "test/granted.test.js", A_TEST, B_TEST },
  { WRITER, KEEP, "package-lock.json", "a", "b" },
  { WRITER, KEEP, "requirements.txt", "a", "b" },
  { WRITER, KEEP, "package.json", PACKAGE ("", ""), PACKAGE ("", "\"faker\": \"1\"") },
  { WRITER, TAKE_BACK, "package.json", PACKAGE ("", ""), PACKAGE ("\"start\": \"x\"", "") },
  { WRITER, TAKE_BACK, "package.json", PACKAGE ("", ""), "{" },
  { WRITER, FORBID, "package.json", PACKAGE ("", ""), PACKAGE ("", "\"vitest\": \"file:./x\"") },

  { FIXER, KEEP, "src/app.js", "a", "b" },
  { FIXER, KEEP, "src/app.js", "a", NULL },
  { FIXER, KEEP, "spec/openapi.yaml", "a", "b" },
  { FIXER, TAKE_BACK, "vendor/lib", NULL, a_repository },
  { FIXER, TAKE_BACK, ".mcp.json", NULL, "b" },
  { FIXER, TAKE_BACK, ".github/hooks/new.json", NULL, "b" },
  { FIXER, TAKE_BACK, "CLAUDE.md", a_link, "b" },
  { FIXER, KEEP, ".github/workflows/ci.yml", NULL, "b" },
  { FIXER, FORBID, OWN "sum.test.js", "a", "b" },
  { FIXER, TAKE_BACK, OWN "sum.test.js", "a\n", "a\r\n" },
  { FIXER, FORBID, ".tdad/config.json", "{}", "[]" },
  { FIXER, FORBID, "e2e/attached.js", "a", "b" },
  { FIXER, FORBID, "tests/helpers/shared.js", "a\n", "a\nb\n" },
  { FIXER, KEEP, "tests/helpers/own.js", "a", "b" },
  { FIXER, FORBID, "src/test/helpers.js", "a", "b" },
  { FIXER, FORBID, "playwright.config.js", NULL, "b" },
  { FIXER, FORBID, "scripts/run.js", "a", "b" },
  { FIXER, KEEP, "test/new.test.js", NULL, A_TEST },
  { FIXER, KEEP, "test/old.test.js", A_TEST, A_TEST B_TEST },
  { FIXER, FORBID, "test/old.test.js", A_TEST,
    "test.skip('a', () => { expect(a()).toBe(1); });\n" },
  { FIXER, FORBID, "test/old.test.js", A_TEST, NULL },
  { FIXER, KEEP, "test/granted.test.js", A_TEST, NULL },
  { FIXER, FORBID, OTHER "granted.test.js", A_TEST, NULL },
  { FIXER, KEEP, "package.json", PACKAGE ("", ""),
    PACKAGE ("\"start\": \"x\"", "\"vitest\": \"3\"") },
  { FIXER, FORBID, "package.json", PACKAGE ("", ""), PACKAGE ("", "\"vitest\": \"npm:x\"") },
  { FIXER, FORBID, "package.json", PACKAGE (TEST_SCRIPT, ""), PACKAGE ("\"test\": \"true\"", "") },
  { FIXER, FORBID, "package.json", "{}", "{\"jest\": {\"testMatch\": []}}" },

  { REFACTOR, KEEP, "src/app.js", "a", "b" },
  { REFACTOR, KEEP, "test/new.test.js", NULL, A_TEST },
  { REFACTOR, FORBID, "test/old.test.js", A_TEST, A_TEST B_TEST },
  { REFACTOR, FORBID, OWN "sum.test.js", "a", "b" },
};

/* Of the feature `sum`, and by way of JSON, as a hook and a later run get it. */
static TdadStepScope *
make_scope (TdadStepAccess access, gboolean may_rewrite_shared)
{
  g_autoptr (JsonObject) checks = tdad_json_parse ("{\"checks\": [\"script:test\"]}", NULL);
  g_autoptr (TdadStepScope) scope = tdad_step_scope_from_json (checks);

  scope->access = access;
  scope->may_rewrite_shared = may_rewrite_shared;
  tdad_step_scope_add (scope, TDAD_SCOPE_FEATURES, ".tdad/workflows/sum");
  tdad_step_scope_add (scope, TDAD_SCOPE_FEATURES, ".tdad/workflows/other");
  tdad_step_scope_add (scope, TDAD_SCOPE_FEATURES, "e2e/attached.js");
  tdad_step_scope_add (scope, TDAD_SCOPE_SHARED, "tests/helpers/shared.js");
  tdad_step_scope_add (scope, TDAD_SCOPE_JOBS_OWN, "tests/helpers/own.js");
  tdad_step_scope_add (scope, TDAD_SCOPE_RUNNER, "scripts/run.js");
  tdad_step_scope_add (scope, TDAD_SCOPE_GRANTED, "test/granted.test.js");
  tdad_step_scope_add (scope, TDAD_SCOPE_GRANTED, OTHER "granted.test.js");
  if (access == SPEC)
    tdad_step_scope_add (scope, TDAD_SCOPE_WRITABLE, OWN "sum.feature");
  if (access == WRITER) {
    tdad_step_scope_add (scope, TDAD_SCOPE_WRITABLE, ".tdad/workflows/sum");
    tdad_step_scope_add (scope, TDAD_SCOPE_FROZEN, OWN "sum.feature");
  }
  if (access == CHALLENGER)
    tdad_step_scope_add (scope, TDAD_SCOPE_WRITABLE, OWN "sum.test.js");

  g_autoptr (JsonObject) json = tdad_step_scope_to_json (scope);
  return tdad_step_scope_from_json (json);
}

static GBytes *
get_content (const char *text)
{
  return text != NULL && text != a_link && text != a_repository
             ? g_bytes_new_static (text, strlen (text))
             : NULL;
}

static char *
dup_version (const char *text, GBytes *content)
{
  return content != NULL ? tdad_version_of_bytes (content)
                         : g_strdup (text != NULL ? text : TDAD_VERSION_ABSENT);
}

static TdadRuling
judge (const Case *change, gboolean may_rewrite_shared)
{
  g_autoptr (TdadStepScope) scope = make_scope (change->access, may_rewrite_shared);
  g_autoptr (GBytes) old_content = get_content (change->before);
  g_autoptr (GBytes) new_content = get_content (change->after);
  g_autofree char *before = dup_version (change->before, old_content);
  g_autofree char *after = dup_version (change->after, new_content);

  return tdad_step_rules_judge (
      scope, &(TdadChange){ change->path, before, after, old_content, .new_content = new_content });
}

static void
test_rules (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    TdadRuling ruling = judge (&cases[i], FALSE);

    if (ruling != cases[i].ruling)
      g_test_fail_printf ("row %u, %s: ruling %d", i, cases[i].path, ruling);
  }
}

static void
test_approved_dispute_opens_only_helpers (void)
{
  g_assert_cmpint (judge (&(Case){ WRITER, .path = "tests/helpers/shared.js", "a\n", "b\n" }, TRUE),
                   ==, KEEP);
  g_assert_cmpint (judge (&(Case){ WRITER, .path = "test/old.test.js", A_TEST, B_TEST }, TRUE), ==,
                   FORBID);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/step-rules/table", test_rules);
  g_test_add_func ("/step-rules/approved-dispute", test_approved_dispute_opens_only_helpers);
  return g_test_run ();
}
