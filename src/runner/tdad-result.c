#include "runner/tdad-result.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-debug-files.h"

#define MAX_LINE_CHARS 400
#define GROUP_SEPARATOR " › "

static const char *const outcome_ids[]
    = { "passed", "failed", "skipped", "flaky", "expected-to-fail", "unfinished", NULL };
static const char *const end_ids[]
    = { "complete", "tests-broken", "app-broken", "unsound", "impossible", "cancelled", NULL };

static guint
find_id (const char *const *ids, const char *id, guint fallback)
{
  for (guint i = 0; ids[i] != NULL; i++)
    if (g_strcmp0 (ids[i], id) == 0)
      return i;
  return fallback;
}

static char *
dup_plain (const char *text)
{
  return tdad_text_is_blank (text) ? NULL : tdad_text_from_output (text, strlen (text));
}

static void
free_test (gpointer data)
{
  TdadTestResult *test = data;

  g_free (test->title);
  g_free (test->error);
  tdad_capture_clear (&test->capture);
  g_free (test);
}

TdadResult *
tdad_result_new (void)
{
  TdadResult *self = g_new0 (TdadResult, 1);

  self->tests = g_ptr_array_new_with_free_func (free_test);
  return self;
}

TdadResult *
tdad_result_new_ended (TdadRunEnd end, const char *problem, const char *detail)
{
  TdadResult *self = tdad_result_new ();

  tdad_result_set_end (self, end, problem, detail);
  return self;
}

void
tdad_result_free (TdadResult *self)
{
  g_free (self->problem);
  g_free (self->detail);
  g_free (self->server_output);
  g_ptr_array_unref (self->tests);
  g_free (self);
}

TdadTestResult *
tdad_result_add_test (TdadResult *self, const char *title, TdadTestOutcome outcome)
{
  TdadTestResult *test = g_new0 (TdadTestResult, 1);

  test->title = tdad_text_to_line (title, MAX_LINE_CHARS);
  test->outcome = outcome;
  test->assertions = -1;
  tdad_capture_init (&test->capture);
  g_ptr_array_add (self->tests, test);
  return test;
}

void
tdad_result_set_end (TdadResult *self, TdadRunEnd end, const char *problem, const char *detail)
{
  g_free (self->problem);
  g_free (self->detail);
  self->end = end;
  self->problem = problem != NULL ? tdad_text_to_line (problem, MAX_LINE_CHARS) : NULL;
  self->detail = dup_plain (detail);
}

guint
tdad_result_count (const TdadResult *self, TdadTestOutcome outcome)
{
  guint count = 0;

  for (guint i = 0; i < self->tests->len; i++)
    count += ((TdadTestResult *)self->tests->pdata[i])->outcome == outcome;
  return count;
}

GStrv
tdad_result_list_titles (const TdadResult *self, TdadTestOutcome outcome)
{
  g_autoptr (GStrvBuilder) titles = g_strv_builder_new ();

  for (guint i = 0; i < self->tests->len; i++) {
    const TdadTestResult *test = self->tests->pdata[i];

    if (test->outcome == outcome)
      g_strv_builder_add (titles, test->title);
  }
  return g_strv_builder_end (titles);
}

static void
mask_text (char **text, gpointer mask)
{
  g_autofree char *clear = *text;

  *text = tdad_mask_text (mask, clear);
}

void
tdad_result_mask (TdadResult *self, const TdadMask *mask)
{
  mask_text (&self->problem, (gpointer)mask);
  mask_text (&self->detail, (gpointer)mask);
  mask_text (&self->server_output, (gpointer)mask);
  for (guint i = 0; i < self->tests->len; i++) {
    TdadTestResult *test = self->tests->pdata[i];

    mask_text (&test->error, (gpointer)mask);
    tdad_capture_edit_text (&test->capture, mask_text, (gpointer)mask);
  }
}

void
tdad_result_copy_files (const TdadResult *self, const char *from_root, const char *to_root)
{
  for (guint i = 0; i < self->tests->len; i++) {
    const TdadCapture *capture = &((TdadTestResult *)self->tests->pdata[i])->capture;

    tdad_debug_files_copy (from_root, to_root, capture->trace_file);
    tdad_debug_files_copy (from_root, to_root, capture->screenshot_file);
  }
}

const char *
tdad_test_result_get_own_title (const TdadTestResult *self)
{
  const char *separator = g_strrstr (self->title, GROUP_SEPARATOR);

  return separator != NULL ? separator + strlen (GROUP_SEPARATOR) : self->title;
}

const char *
tdad_test_outcome_get_id (TdadTestOutcome outcome)
{
  return outcome_ids[outcome];
}

JsonObject *
tdad_result_to_json (const TdadResult *self)
{
  JsonObject *json = json_object_new ();
  JsonArray *tests = tdad_json_ensure_array (json, "tests");

  json_object_set_string_member (json, "end", end_ids[self->end]);
  json_object_set_string_member (json, "problem", self->problem);
  json_object_set_string_member (json, "detail", self->detail);
  json_object_set_string_member (json, "serverOutput", self->server_output);
  for (guint i = 0; i < self->tests->len; i++) {
    const TdadTestResult *test = self->tests->pdata[i];
    JsonObject *entry = tdad_json_append_object (tests);

    json_object_set_string_member (entry, "title", test->title);
    json_object_set_string_member (entry, "outcome", outcome_ids[test->outcome]);
    json_object_set_string_member (entry, "error", test->error);
    json_object_set_int_member (entry, "durationMs", test->duration_ms);
    json_object_set_int_member (entry, "assertions", test->assertions);
    json_object_set_int_member (entry, "failedAssertions", test->failed_assertions);
    if (test->is_repeat)
      json_object_set_boolean_member (entry, "isRepeat", TRUE);
    tdad_capture_to_json (&test->capture, entry);
  }
  return json;
}

static int
get_count (JsonObject *json, const char *name, int least)
{
  double number = tdad_json_get_number (json, name, least);

  return (int)CLAMP (number, least, G_MAXINT);
}

TdadTestResult *
tdad_result_add_test_from_json (TdadResult *self, JsonObject *json)
{
  const char *title = tdad_json_get_string (json, "title");
  const char *outcome = tdad_json_get_string (json, "outcome");
  TdadTestResult *test = tdad_result_add_test (
      self, title != NULL ? title : "", find_id (outcome_ids, outcome, TDAD_TEST_UNFINISHED));

  test->error = dup_plain (tdad_json_get_string (json, "error"));
  test->duration_ms = get_count (json, "durationMs", 0);
  test->assertions = get_count (json, "assertions", -1);
  test->failed_assertions = get_count (json, "failedAssertions", 0);
  test->is_repeat = tdad_json_get_boolean (json, "isRepeat");
  tdad_capture_add_from_json (&test->capture, json);
  return test;
}

TdadResult *
tdad_result_from_json (JsonObject *json)
{
  TdadResult *self = tdad_result_new ();
  JsonArray *tests = tdad_json_get_array (json, "tests");

  tdad_result_set_end (
      self, find_id (end_ids, tdad_json_get_string (json, "end"), TDAD_RUN_IMPOSSIBLE),
      tdad_json_get_string (json, "problem"), tdad_json_get_string (json, "detail"));
  self->server_output = dup_plain (tdad_json_get_string (json, "serverOutput"));
  for (guint i = 0; i < tdad_json_length (tests); i++)
    tdad_result_add_test_from_json (self, tdad_json_object_at (tests, i));
  return self;
}

TdadResult *
tdad_result_copy (const TdadResult *self)
{
  g_autoptr (JsonObject) json = tdad_result_to_json (self);

  return tdad_result_from_json (json);
}

const char *
tdad_result_find_error (const TdadResult *self, const char *part)
{
  for (guint i = 0; i < self->tests->len; i++) {
    const char *error = ((TdadTestResult *)self->tests->pdata[i])->error;
    if (error != NULL && strstr (error, part) != NULL)
      return error;
  }
  return NULL;
}

gboolean
tdad_result_failed_in_app (const TdadResult *self)
{
  return self->end == TDAD_RUN_APP_BROKEN
         || ((self->end == TDAD_RUN_COMPLETE || self->end == TDAD_RUN_UNSOUND)
             && tdad_result_count (self, TDAD_TEST_FAILED) > 0);
}
