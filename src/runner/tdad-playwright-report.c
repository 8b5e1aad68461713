#include "runner/tdad-playwright-report.h"

#include "base/tdad-json.h"
#include "project/tdad-config.h"
#include <glib/gi18n.h>

static void
add_test (TdadPlaywrightReport *self, JsonObject *event)
{
  const char *file = tdad_json_get_text (event, "file");
  TdadResult *result = g_hash_table_lookup (self->results, file);

  if (result == NULL) {
    result = tdad_result_new ();
    g_hash_table_insert (self->results, g_strdup (file), result);
  }
  tdad_result_add_test_from_json (result, event);

  const char *down = tdad_json_get_string (event, "serverDown");
  const char *bypass = tdad_json_get_string (event, "hardCoded");
  g_autofree char *problem = NULL;
  if (down != NULL)
    problem = g_strdup_printf (
        _("nothing answers at %s; start that server, or give it a command in %s"), down,
        TDAD_CONFIG_FILE);
  else if (bypass != NULL)
    problem = g_strdup_printf (_("the tests use the hard-coded address %s, but the app gets a new "
                                 "port for each run; use relative URLs"),
                               bypass);
  if (problem != NULL)
    tdad_result_set_end (result, TDAD_RUN_IMPOSSIBLE, problem, NULL);
}

/* Coverage is known only once the workers have ended. */
static void
add_executed (JsonObject *test, JsonObject *event)
{
  JsonArray *executed = tdad_json_get_array (event, "executed");

  if (test != NULL && executed != NULL)
    json_object_set_array_member (test, "executed", json_array_ref (executed));
}

TdadPlaywrightReport *
tdad_playwright_report_parse (const char *text)
{
  TdadPlaywrightReport *self = g_new0 (TdadPlaywrightReport, 1);
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);
  /* A test is announced first and reported again as it ends. Its last word counts. */
  g_autoptr (JsonObject) tests = json_object_new ();

  self->results
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)tdad_result_free);
  self->errors = g_ptr_array_new_with_free_func ((GDestroyNotify)json_object_unref);
  for (guint i = 0; lines[i] != NULL && lines[i][0] != '\0'; i++) {
    g_autoptr (JsonObject) event = tdad_json_parse (lines[i], NULL);
    const char *kind = tdad_json_get_text (event, "event");

    self->is_whole = g_str_equal (kind, "end");
    if (event == NULL)
      break;
    if (g_str_equal (kind, "test"))
      json_object_set_object_member (tests, tdad_json_get_text (event, "id"),
                                     json_object_ref (event));
    else if (g_str_equal (kind, "executed"))
      add_executed (tdad_json_get_object (tests, tdad_json_get_text (event, "id")), event);
    else if (g_str_equal (kind, "error"))
      g_ptr_array_add (self->errors, json_object_ref (event));
  }

  g_autoptr (GList) ids = json_object_get_members (tests);
  for (GList *id = ids; id != NULL; id = id->next)
    add_test (self, tdad_json_get_object (tests, id->data));
  return self;
}

void
tdad_playwright_report_free (TdadPlaywrightReport *self)
{
  g_hash_table_unref (self->results);
  g_ptr_array_unref (self->errors);
  g_free (self);
}

TdadResult *
tdad_playwright_report_dup_result (const TdadPlaywrightReport *self, const char *file)
{
  const TdadResult *result = g_hash_table_lookup (self->results, file);

  return result != NULL ? tdad_result_copy (result) : tdad_result_new ();
}

guint
tdad_playwright_report_count (const TdadPlaywrightReport *self, TdadTestOutcome outcome)
{
  g_autoptr (GList) results = g_hash_table_get_values (self->results);
  guint count = 0;

  for (GList *result = results; result != NULL; result = result->next)
    count += tdad_result_count (result->data, outcome);
  return count;
}

guint
tdad_playwright_report_count_all (const TdadPlaywrightReport *self)
{
  guint count = 0;

  for (TdadTestOutcome outcome = 0; outcome <= TDAD_TEST_UNFINISHED; outcome++)
    count += tdad_playwright_report_count (self, outcome);
  return count;
}

gboolean
tdad_playwright_report_mentions (const TdadPlaywrightReport *self, const char *folder)
{
  g_autofree char *prefix = g_strconcat (folder, "/", NULL);

  for (guint i = 0; i < self->errors->len; i++)
    if (g_str_has_prefix (tdad_json_get_text (self->errors->pdata[i], "file"), prefix)
        || strstr (tdad_json_get_text (self->errors->pdata[i], "text"), prefix) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
blames (const TdadPlaywrightReport *self, const char *culprit)
{
  return g_str_equal (tdad_json_get_text (self->errors->pdata[0], "culprit"), culprit);
}

gboolean
tdad_playwright_report_blames_setup (const TdadPlaywrightReport *self)
{
  return blames (self, "setup") || blames (self, "port") || blames (self, "server")
         || blames (self, "support");
}

void
tdad_playwright_report_explain (const TdadPlaywrightReport *self, TdadResult *result)
{
  const char *text = tdad_json_get_text (self->errors->pdata[0], "text");
  g_autofree char *line = g_strndup (text, strcspn (text, "\n"));
  g_autofree char *problem = NULL;
  TdadRunEnd end = TDAD_RUN_APP_BROKEN;

  if (blames (self, "setup")) {
    end = TDAD_RUN_IMPOSSIBLE;
    problem = g_strdup_printf (_("Playwright's global set-up or teardown failed: %s"), line);
  } else if (blames (self, "port")) {
    const char *start = strstr (line, "http") != NULL ? strstr (line, "http") : line;
    g_autofree char *address = g_strndup (start, strcspn (start, " "));

    /* Playwright's own advice, to set reuseExistingServer, would not help. */
    text = NULL;
    end = TDAD_RUN_IMPOSSIBLE;
    problem = g_strdup_printf (
        _("a server that this run did not start answers at %s, and may be running other code or "
          "using other data; stop it, or give the app a command under servers in "
          ".tdad/config.json, so that each run gets a free port"),
        address);
  } else if (blames (self, "server")) {
    problem = g_strdup_printf (_("the webServer of Playwright's config did not start: %s"), line);
  } else if (result->tests->len > 0 || blames (self, "support")) {
    end = TDAD_RUN_UNSOUND;
    problem = g_strdup_printf (_("something failed outside the tests: %s"), line);
  } else if (blames (self, "app")) {
    problem = g_strdup_printf (_("the code under test does not load: %s"), line);
  } else {
    end = TDAD_RUN_TESTS_BROKEN;
    problem = g_strdup_printf (_("the tests do not load: %s"), line);
  }
  tdad_result_set_end (result, end, problem, text);
}
