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
#define KEEP TDAD_RULING_KEEP
#define TAKE_BACK TDAD_RULING_TAKE_BACK
#define FORBID TDAD_RULING_FORBID

/* Stand for versions that have no content. */
static const char a_link[] = TDAD_VERSION_LINK "src/app.js";
static const char a_repository[] = TDAD_VERSION_REPOSITORY;

typedef struct {
  TdadStepAccess access;
  const char *path;
  const char *before; /* NULL if there is no such file */
  const char *after;
  TdadRuling ruling;
} Case;

static const Case cases[] = {
  { SPEC, OWN "sum.feature", "a", "b", KEEP },
  { SPEC, OWN "sum.feature", "a", NULL, TAKE_BACK },
  { SPEC, OWN "sum.feature", "a", a_link, TAKE_BACK },
  { SPEC, OWN "sum.test.js", NULL, "b", TAKE_BACK },
  { SPEC, "src/app.js", "a", "b", TAKE_BACK },
  { SPEC, "test/granted.test.js", A_TEST, "", TAKE_BACK },

  { WRITER, OWN "sum.test.js", "a", "b", KEEP },
  { WRITER, OWN "data/rows.csv", NULL, "b", KEEP },
  { WRITER, OWN "conftest.py", NULL, "b", KEEP },
  { WRITER, OWN "sum.feature", "a", "b", FORBID },
  { WRITER, OWN "sum.feature", "a\n", "a\r\n", TAKE_BACK },
  { WRITER, OWN "sum.proof.json", NULL, "{}", FORBID },
  { WRITER, OWN "sum.test.js", "a", a_link, FORBID },
  { WRITER, OTHER "other.test.js", "a", "b", FORBID },
  { WRITER, ".tdad/workflows/root.workflow.json", "{}", "[]", FORBID },
  { WRITER, "src/app.js", "a", "b", TAKE_BACK },
  { WRITER, "src/link.js", NULL, a_link, TAKE_BACK },
  { WRITER, "playwright.config.js", "a", "b", TAKE_BACK },
  { WRITER, "scripts/run.js", "a", "b", TAKE_BACK },
  { WRITER, "tests/helpers/new.js", NULL, "b", KEEP },
  { WRITER, "tests/helpers/own.js", "a", "b", KEEP },
  { WRITER, "tests/helpers/shared.js", "a\n", "a\nb\n", KEEP },
  { WRITER, "tests/helpers/shared.js", "a\n", "b\n", FORBID },
  { WRITER, "tests/helpers/shared.js", "a\n", NULL, FORBID },
  { WRITER, "test/old.test.js", A_TEST, A_TEST B_TEST, KEEP },
  { WRITER, "test/old.test.js", A_TEST, B_TEST, FORBID },
  { WRITER, "test/granted.test.js", A_TEST, B_TEST, KEEP },
  { WRITER, "package-lock.json", "a", "b", KEEP },
  { WRITER, "requirements.txt", "a", "b", KEEP },
  { WRITER, "package.json", PACKAGE ("", ""), PACKAGE ("", "\"faker\": \"1\""), KEEP },
  { WRITER, "package.json", PACKAGE ("", ""), PACKAGE ("\"start\": \"x\"", ""), TAKE_BACK },
  { WRITER, "package.json", PACKAGE ("", ""), "{", TAKE_BACK },
  { WRITER, "package.json", PACKAGE ("", ""), PACKAGE ("", "\"vitest\": \"file:./x\""), FORBID },

  { FIXER, "src/app.js", "a", "b", KEEP },
  { FIXER, "src/app.js", "a", NULL, KEEP },
  { FIXER, "spec/openapi.yaml", "a", "b", KEEP },
  { FIXER, "vendor/lib", NULL, a_repository, TAKE_BACK },
  { FIXER, OWN "sum.test.js", "a", "b", FORBID },
  { FIXER, OWN "sum.test.js", "a\n", "a\r\n", TAKE_BACK },
  { FIXER, ".tdad/config.json", "{}", "[]", FORBID },
  { FIXER, "e2e/attached.js", "a", "b", FORBID },
  { FIXER, "tests/helpers/shared.js", "a\n", "a\nb\n", FORBID },
  { FIXER, "tests/helpers/own.js", "a", "b", KEEP },
  { FIXER, "src/test/helpers.js", "a", "b", FORBID },
  { FIXER, "playwright.config.js", NULL, "b", FORBID },
  { FIXER, "scripts/run.js", "a", "b", FORBID },
  { FIXER, "test/new.test.js", NULL, A_TEST, KEEP },
  { FIXER, "test/old.test.js", A_TEST, A_TEST B_TEST, KEEP },
  { FIXER, "test/old.test.js", A_TEST, "test.skip('a', () => { expect(a()).toBe(1); });\n",
    FORBID },
  { FIXER, "test/old.test.js", A_TEST, NULL, FORBID },
  { FIXER, "test/granted.test.js", A_TEST, NULL, KEEP },
  { FIXER, OTHER "granted.test.js", A_TEST, NULL, FORBID },
  { FIXER, "package.json", PACKAGE ("", ""), PACKAGE ("\"start\": \"x\"", "\"vitest\": \"3\""),
    KEEP },
  { FIXER, "package.json", PACKAGE ("", ""), PACKAGE ("", "\"vitest\": \"npm:x\""), FORBID },
  { FIXER, "package.json", PACKAGE (TEST_SCRIPT, ""), PACKAGE ("\"test\": \"true\"", ""), FORBID },
  { FIXER, "package.json", "{}", "{\"jest\": {\"testMatch\": []}}", FORBID },

  { REFACTOR, "src/app.js", "a", "b", KEEP },
  { REFACTOR, "test/new.test.js", NULL, A_TEST, KEEP },
  { REFACTOR, "test/old.test.js", A_TEST, A_TEST B_TEST, FORBID },
  { REFACTOR, OWN "sum.test.js", "a", "b", FORBID },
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
      scope, &(TdadChange){ change->path, before, after, old_content, new_content });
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
  g_assert_cmpint (
      judge (&(Case){ WRITER, "tests/helpers/shared.js", "a\n", .after = "b\n" }, TRUE), ==, KEEP);
  g_assert_cmpint (judge (&(Case){ WRITER, "test/old.test.js", A_TEST, .after = B_TEST }, TRUE), ==,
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
