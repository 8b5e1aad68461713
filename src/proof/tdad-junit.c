#include "proof/tdad-junit.h"

#include "base/tdad-text.h"
#include "proof/tdad-feature-run.h"

#define MAX_MESSAGE_CHARS 400

/* XML cannot hold control characters or noncharacters, even escaped. */
static char *
escape (const char *text)
{
  g_autofree char *plain = tdad_text_from_output (text, strlen (text));
  g_autoptr (GString) allowed = g_string_new (plain);

  g_string_replace (allowed, "\xEF\xBF\xBE", "", 0);
  g_string_replace (allowed, "\xEF\xBF\xBF", "", 0);
  return g_markup_escape_text (allowed->str, -1);
}

/* @fault is `failure`, `error` or NULL. */
static void
append_case (GString *xml, const char *key, const char *name, guint duration_ms, const char *fault,
             const char *detail)
{
  g_autofree char *suite = escape (key);
  g_autofree char *title = escape (name);

  g_string_append_printf (xml, "    <testcase classname=\"%s\" name=\"%s\" time=\"%u.%03u\"", suite,
                          title, duration_ms / 1000, duration_ms % 1000);
  if (fault == NULL) {
    g_string_append (xml, "/>\n");
    return;
  }

  g_autofree char *first_line = g_strndup (detail, strcspn (detail, "\n"));
  g_autofree char *line = tdad_text_to_line (first_line, MAX_MESSAGE_CHARS);
  g_autofree char *message = escape (line);
  g_autofree char *body = escape (detail);
  g_string_append_printf (xml, ">\n      <%s message=\"%s\">%s</%s>\n    </testcase>\n", fault,
                          message, body, fault);
}

static void
append_suite (GString *xml, const TdadFeatureRun *run)
{
  const TdadResult *result = run->result;
  const char *key = run->feature->key;
  gboolean is_error
      = run->verdict->state == TDAD_STATE_ERROR || run->verdict->state == TDAD_STATE_PENDING;
  gboolean is_failure = !is_error && run->verdict->state != TDAD_STATE_GREEN;
  g_autofree char *name = escape (key);
  g_autofree char *detail = g_strjoin ("\n\n", run->verdict->reason, result->detail, NULL);

  g_string_append_printf (
      xml, "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"%d\">\n", name,
      result->tests->len + 1,
      result->tests->len - tdad_result_count (result, TDAD_TEST_PASSED) + is_failure, is_error);
  for (guint i = 0; i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];
    append_case (xml, key, test->title, test->duration_ms,
                 test->outcome != TDAD_TEST_PASSED ? "failure" : NULL,
                 test->outcome == TDAD_TEST_FAILED && test->error != NULL
                     ? test->error
                     : tdad_test_outcome_get_id (test->outcome));
  }
  append_case (xml, key, run->seal != NULL ? "is green under its seal" : "is green (unsealed)", 0,
               is_error     ? "error"
               : is_failure ? "failure"
                            : NULL,
               detail);
  g_string_append (xml, "  </testsuite>\n");
}

char *
tdad_junit_format (GPtrArray *runs)
{
  GString *xml = g_string_new (
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"tdad verify\">\n");

  for (guint i = 0; i < runs->len; i++)
    append_suite (xml, runs->pdata[i]);
  g_string_append (xml, "</testsuites>\n");
  return g_string_free (xml, FALSE);
}
