#include "proof/tdad-red-first.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-app-use.h"
#include "proof/tdad-scenario-gaps.h"
#include "proof/tdad-verdict.h"
#include <glib/gi18n.h>

#define CODE_LINE "^(?!\\s*(//|\\*|#)).*?"
#define QUOTE "['\"`]"
#define OTHER_ASSERTIONS                                                                           \
  QUOTE "((node:)?assert(/strict)?|chai|supertest)" QUOTE "|\\bassert(\\.\\w+)?\\("
#define ANY_CHECK                                                                                  \
  CODE_LINE "(\\b(assert|expect|should|verify)\\w*\\s*[.(]|\\bthrow\\b|\\b(ok|\\w*[eE]qual|match|" \
            "throws|rejects?|fail|done)\\()"
#define TEST_PATH "(\\.tdad/|[._](test|spec)\\.([cm]?[jt]sx?|py)\\b|\\btest_\\w+\\.py\\b)"
#define RUNS_PROGRAMS QUOTE "((node:)?(child_process|fs|fs/promises)|execa)" QUOTE
#define FAKES_THE_APP                                                                              \
  CODE_LINE "\\K(\\.fulfill\\(|\\.setContent\\(|\\.routeFromHAR\\(|\\.(innerHTML|innerText|"       \
            "textContent)\\s*\\+?=[^=])"
#define FIXED_ADDRESS                                                                              \
  "^(?!\\s*(//"                                                                                    \
  "|\\*|#))(?!.*TDAD_URL_).*?(\\b(goto|get|post|put|patch|delete|head|fetch)\\(|(?i:url|base)\\w*" \
  "\\s*[=:])\\s*" QUOTE "\\Khttps?://(localhost|127\\.0\\.0\\.1):\\d+"

typedef gboolean (*TestFilter) (const TdadTestResult *test);

static char *
list_tests (const TdadResult *result, TestFilter is_wanted)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new ();

  for (guint i = 0; i < result->tests->len; i++)
    if (is_wanted (result->tests->pdata[i]))
      g_ptr_array_add (titles, ((TdadTestResult *)result->tests->pdata[i])->title);
  return titles->len > 0 ? tdad_text_list (titles) : NULL;
}

static gboolean
has_passed (const TdadTestResult *test)
{
  return test->outcome == TDAD_TEST_PASSED;
}

static gboolean
can_never_pass (const TdadTestResult *test)
{
  return test->outcome != TDAD_TEST_PASSED && test->outcome != TDAD_TEST_FAILED;
}

static gboolean
asserts_nothing (const TdadTestResult *test)
{
  return has_passed (test) && test->assertions == 0;
}

static gboolean
swallows_failure (const TdadTestResult *test)
{
  return has_passed (test) && test->failed_assertions > 0;
}

/* The innermost frame tells a name that the test lacks from one that the app lacks. */
static gboolean
fails_by_itself (const TdadTestResult *test)
{
  return test->error != NULL
         && g_regex_match_simple (
             "\\A(ReferenceError|NameError)\\b((?!\\n\\s+at ).)*\\n\\s+at [^\\n]*" TEST_PATH
             "|\\A[^\\n]*(A snapshot doesn't exist|(Action( is)?|Test) not implemented yet)",
             test->error, G_REGEX_DOTALL, 0);
}

static char *
find_skeleton_call (const TdadProject *project, const TdadNode *feature)
{
  g_autofree char *test = tdad_feature_read_real (project, feature, TDAD_FILE_TEST, NULL);
  g_autofree char *name = tdad_feature_dup_action_name (feature);
  g_autofree char *call = g_strconcat (name, "(", NULL);

  if (test == NULL || strstr (test, call) == NULL
      || tdad_feature_has_real (project, feature, TDAD_FILE_ACTION))
    return NULL;

  g_autofree char *path = tdad_feature_find_file (project, feature, TDAD_FILE_ACTION);
  return g_strdup_printf (_("the tests call %s, but %s is missing or still a skeleton"), name,
                          path);
}

/* For runners that do not count assertions, searches the tests for one. Importing an assertion
 * library is not enough. */
static gboolean
has_no_checks (const TdadProject *project, const TdadTestSources *sources, const TdadResult *result)
{
  const TdadRunnerKind *runner = tdad_config_get_runner (project->config);

  if (!runner->tests.hides_missing_assertions || sources->imports_features
      || tdad_result_count (result, TDAD_TEST_PASSED) == 0)
    return FALSE;

  g_autofree char *check = tdad_test_sources_search (
      sources, project, runner->tests.check != NULL ? runner->tests.check : ANY_CHECK);
  return check == NULL;
}

/* @gaps are the scenarios that lack a test, or NULL. */
static char *
inspect_tests (const TdadProject *project, const TdadNode *feature, const TdadResult *result,
               const char *gaps)
{
  g_autoptr (TdadTestSources) sources = tdad_test_sources_find (project, feature);
  g_autofree char *uncounted = tdad_test_sources_search (sources, project, OTHER_ASSERTIONS);
  g_autofree char *list = NULL;

  if (result->tests->len == 0)
    return g_strdup (_("the test file has no tests"));
  if ((list = list_tests (result, can_never_pass)) != NULL)
    return g_strdup_printf (
        _("these tests are skipped, flaky or expected to fail, so they can never be green: %s"),
        list);
  if (gaps != NULL)
    return tdad_reason_new (N_("each scenario and each example row needs a test of its own, with "
                               "the scenario's name in its title; %s"),
                            gaps);
  if ((list = list_tests (result, fails_by_itself)) != NULL)
    return g_strdup_printf (
        _("these tests fail through a mistake of their own, not of the app: %s"), list);
  if ((list = list_tests (result, swallows_failure)) != NULL)
    return g_strdup_printf (_("these tests catch a failed assertion and pass anyway: %s"), list);
  if (has_no_checks (project, sources, result))
    return g_strdup (_("the tests pass without asserting anything"));
  if (uncounted == NULL && (list = list_tests (result, asserts_nothing)) != NULL)
    return g_strdup_printf (_("these tests pass without asserting anything: %s"), list);
  return NULL;
}

char *
tdad_red_first_inspect (const TdadProject *project, const TdadNode *feature,
                        const TdadResult *result)
{
  char *fault = result->end == TDAD_RUN_TESTS_BROKEN ? g_strdup (result->problem)
                                                     : find_skeleton_call (project, feature);

  if (fault != NULL || result->end != TDAD_RUN_COMPLETE)
    return fault;

  g_autofree char *gaps = tdad_scenario_gaps_describe (project, feature, result);
  return inspect_tests (project, feature, result, gaps);
}

char *
tdad_red_first_inspect_additions (const TdadProject *project, const TdadNode *feature,
                                  const TdadResult *result)
{
  return inspect_tests (project, feature, result, NULL);
}

static TdadResult *
run_against (const TdadProject *project, const TdadNode *feature, TdadStandIn stand_in,
             const TdadRunOptions *options)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();

  g_ptr_array_add (features, (gpointer)feature);

  g_autoptr (GPtrArray) results = tdad_runner_run (
      project, features,
      &(TdadRunOptions){
          .cancel = options->cancel, .variables = options->variables, .stand_in = stand_in });
  return g_ptr_array_steal_index (results, 0);
}

/* Tests that load or start the app themselves have no server that could be stood in for. */
static gboolean
needs_server (const TdadProject *project, const TdadNode *feature, const TdadTestSources *sources)
{
  if (!tdad_config_get_runner (project->config)->is_end_to_end)
    return !tdad_tests_may_use_app (project, feature, sources);

  g_autofree char *programs = project->config->servers->len == 0
                                  ? tdad_test_sources_search (sources, project, RUNS_PROGRAMS)
                                  : NULL;

  return !sources->imports_app && programs == NULL;
}

static char *
try_stand_ins (const TdadProject *project, const TdadNode *feature, const TdadResult *result,
               const TdadRunOptions *options)
{
  guint passed = tdad_result_count (result, TDAD_TEST_PASSED);
  g_autoptr (TdadTestSources) sources
      = passed > 0 ? tdad_test_sources_find (project, feature) : NULL;

  if (passed == 0 || !needs_server (project, feature, sources))
    return NULL;
  if (project->config->servers->len == 0
      && !tdad_config_get_runner (project->config)->is_end_to_end)
    return passed == result->tests->len
               ? g_strdup (_("the tests pass without loading or running any of the app's code"))
               : NULL;
  if (passed == result->tests->len) {
    g_autofree char *faking = tdad_test_sources_search (sources, project, FAKES_THE_APP);
    if (faking != NULL)
      return g_strdup_printf (_("the tests have never failed, and they supply content themselves "
                                "(%s), so they do not show that the app works"),
                              faking);

    g_autoptr (TdadResult) blank = run_against (project, feature, TDAD_STAND_IN_BLANK, options);
    if (tdad_result_count (blank, TDAD_TEST_PASSED) == 0)
      return NULL;
    if (tdad_result_count (blank, TDAD_TEST_PASSED) == passed)
      return g_strdup (_("the tests also pass against a blank stand-in, which answers every "
                         "request with an empty page"));
  }

  /* A test that only checks that something is absent passes on a blank page, and may be honest. */
  g_autoptr (TdadResult) dead = run_against (project, feature, TDAD_STAND_IN_DEAD, options);
  g_autofree char *list = list_tests (dead, has_passed);
  return list != NULL
             ? g_strdup_printf (
                   _("these tests pass even against a stand-in that answers nothing: %s"), list)
             : NULL;
}

char *
tdad_red_first_find_fault (const TdadProject *project, const TdadNode *feature,
                           const TdadResult *result, const TdadRunOptions *options)
{
  char *fault = tdad_red_first_inspect (project, feature, result);

  return fault != NULL ? fault : try_stand_ins (project, feature, result, options);
}

char *
tdad_red_first_find_fixed_address (const TdadProject *project, const TdadNode *feature)
{
  g_autoptr (TdadTestSources) sources = tdad_test_sources_find (project, feature);
  g_autofree char *address = tdad_test_sources_search (sources, project, FIXED_ADDRESS);
  gboolean starts_servers = FALSE;

  for (guint i = 0; address != NULL && i < project->config->servers->len; i++) {
    const TdadServerConfig *server = project->config->servers->pdata[i];

    if (server->url != NULL && g_str_has_prefix (server->url, address))
      return NULL;
    starts_servers |= server->command != NULL;
  }
  return starts_servers ? g_steal_pointer (&address) : NULL;
}
