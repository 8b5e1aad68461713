#include "prompt/tdad-regression-context.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "prompt/tdad-quote.h"
#include "proof/tdad-regressed-tests.h"
#include "store/history/tdad-history-tests.h"

#define LIST_BYTES 700
#define LINE_CHARS 160
#define MAX_GROUPS 2

static void
add_line (GString *list, const char *text)
{
  g_autofree char *line = tdad_text_to_line (text, LINE_CHARS);

  g_string_append_printf (list, "%s\n", line);
}

/* Anyone can write a title, a subject or a path, so they are fenced as data. Frees @list. */
static void
add_list (GString *text, const char *lead, GString *list)
{
  if (list->len > 0) {
    g_string_append_printf (text, "%s\n\n", lead);
    tdad_quote_append (text, list->str, LIST_BYTES, TDAD_KEEP_START);
  }
  g_string_free (list, TRUE);
}

static void
add_changes (GString *text, JsonObject *regression)
{
  JsonArray *commits = tdad_json_get_array (regression, "commits");
  JsonArray *files = tdad_json_get_array (regression, "files");
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < tdad_json_length (commits); i++) {
    JsonObject *commit = tdad_json_object_at (commits, i);

    g_string_append_printf (list, "%.7s ", tdad_json_get_string (commit, "commit"));
    add_line (list, tdad_json_get_string (commit, "subject"));
  }
  add_list (text, "Commits since, newest first:", list);
  list = g_string_new (NULL);
  for (guint i = 0; i < tdad_json_length (files); i++)
    add_line (list, tdad_json_string_at (files, i));
  add_list (text, "Files changed since:", list);
}

/* Takes the first of @regressions out, with all that share its last good run. */
static void
add_group (GString *text, JsonArray *regressions)
{
  g_autoptr (JsonObject) first = json_object_ref (tdad_json_object_at (regressions, 0));
  JsonObject *good = tdad_json_get_object (first, "lastGood");
  const char *commit = tdad_json_get_string (good, "commit");
  GString *titles = g_string_new (NULL);

  for (guint i = 0; i < tdad_json_length (regressions);) {
    JsonObject *each = tdad_json_object_at (regressions, i);

    if (json_object_equal (tdad_json_get_object (each, "lastGood"), good)) {
      add_line (titles, tdad_json_get_string (each, "test"));
      json_array_remove_element (regressions, i);
    } else {
      i++;
    }
  }
  add_list (text, "This is a regression. These tests passed before:", titles);
  if (commit != NULL && tdad_json_get_string (good, "subject") != NULL
      && tdad_json_length (tdad_json_get_array (first, "files")) == 0)
    g_string_append (text, "No source file has changed since they passed. Look for the cause in "
                           "data, ignored files, installed packages or timing.\n\n");
  else if (commit != NULL)
    g_string_append_printf (text,
                            "The last good commit is `%.7s`%s. Look for the cause in `git diff "
                            "%.7s`, and fix it without undoing what those changes were for.\n\n",
                            commit,
                            tdad_json_get_boolean (good, "withEdits")
                                ? ", with edits that were not committed then"
                                : "",
                            commit);
  add_changes (text, first);
}

char *
tdad_regression_context_describe (const char *home, const TdadProject *project,
                                  const TdadNode *feature)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();

  g_ptr_array_add (features, (gpointer)feature);

  g_autoptr (JsonArray) regressions = tdad_regressed_tests_read (home, project, features, NULL);
  g_autoptr (JsonArray) flaky = tdad_history_read_flaky (home, features, NULL);
  GString *text = g_string_new (NULL);
  GString *titles = g_string_new (NULL);
  for (guint i = 0; i < MAX_GROUPS && tdad_json_length (regressions) > 0; i++)
    add_group (text, regressions);
  for (guint i = 0; i < tdad_json_length (flaky); i++)
    add_line (titles, tdad_json_get_string (tdad_json_object_at (flaky, i), "test"));
  add_list (text,
            "These tests are flaky: they have both passed and failed on the same source. Look for "
            "a race, or for data that one run leaves to the next:",
            titles);
  return g_strchomp (g_string_free (text, FALSE));
}
