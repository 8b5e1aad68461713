#include "prompt/tdad-failure.h"

#include "base/tdad-text.h"
#include "prompt/tdad-quote.h"
#include "runner/evidence/tdad-lines.h"

/* A part with less room than this says nothing, and is left to the trace. */
#define MIN_PART_BYTES 110
/* Shorter text is given again, since a reference to it would be no shorter. */
#define MIN_REPEAT_BYTES 40
#define FENCE_BYTES 20
#define URL_CHARS 200
#define FAILED_BODY_CHARS 700
#define BODY_CHARS 300
#define MAX_FILES 12
#define MAX_RANGES 8
#define PATH_CHARS 300

typedef struct {
  const char *label;
  char *(*describe) (const TdadTestResult *test, gsize limit); /* may overshoot, or give NULL */
  TdadKeep keep;
  guint weight;
} Part;

static char *
describe_error (const TdadTestResult *test, gsize limit)
{
  return g_strdup (test->error);
}

static void
append_body (GString *text, const char *label, const char *body, glong max_chars)
{
  g_autofree char *line = body != NULL ? tdad_text_to_line (body, max_chars) : NULL;

  if (line != NULL)
    g_string_append_printf (text, "  %s: %s\n", label, line);
}

/* A response that is an HTML page is left out, since the snapshot of the page says more. */
static char *
describe_call (const TdadApiCall *call, gboolean with_bodies)
{
  gboolean has_failed = tdad_api_call_failed (call);
  g_autofree char *url = tdad_text_to_line (call->url, URL_CHARS);
  GString *text = g_string_new (NULL);
  glong body_chars = has_failed ? FAILED_BODY_CHARS : BODY_CHARS;

  g_string_printf (text, "%s %s %s", has_failed ? "FAILED" : "ok", call->method, url);
  if (call->status > 0)
    g_string_append_printf (text, " → %u", call->status);
  g_string_append_c (text, '\n');
  append_body (text, "error", call->error, BODY_CHARS);
  if (with_bodies) {
    append_body (text, "sent", call->request_body, body_chars);
    if (has_failed || (call->response_body != NULL && call->response_body[0] != '<'))
      append_body (text, "got", call->response_body, body_chars);
  }
  return g_string_free (text, FALSE);
}

static char *
join_calls (GPtrArray *texts, guint left_out)
{
  g_autofree char *all = g_strjoinv ("", (GStrv)texts->pdata);
  g_autofree char *folded = tdad_fold (all, G_MAXSIZE);

  return left_out > 0 ? g_strdup_printf ("%s[… and %u that were ok …]", folded, left_out)
                      : g_steal_pointer (&folded);
}

/* To fit, calls that went well lose their bodies and then go, oldest first. The last one stays. */
static char *
describe_calls (const TdadTestResult *test, gsize limit)
{
  GPtrArray *calls = test->capture.api_calls;
  g_autoptr (GPtrArray) texts = g_ptr_array_new_null_terminated (calls->len + 1, g_free, TRUE);
  guint left_out = 0;

  for (guint i = 0; i < calls->len; i++)
    g_ptr_array_add (texts, describe_call (calls->pdata[i], TRUE));

  g_autofree char *text = join_calls (texts, 0);
  for (guint round = 0; round < 2; round++) {
    for (guint i = 0; i + 1 < calls->len && strlen (text) > limit; i++) {
      if (tdad_api_call_failed (calls->pdata[i]))
        continue;
      g_free (texts->pdata[i]);
      texts->pdata[i] = round == 0 ? describe_call (calls->pdata[i], FALSE) : g_strdup ("");
      left_out += round;
      g_free (text);
      text = join_calls (texts, left_out);
    }
  }
  return tdad_fold (text, limit);
}

/* Frameworks log an uncaught error as well. */
static gboolean
is_page_error (const TdadTestResult *test, const char *text)
{
  for (guint i = 0; strlen (text) >= MIN_REPEAT_BYTES && i < test->capture.page_errors->len; i++)
    if (strstr (test->capture.page_errors->pdata[i], text) != NULL)
      return TRUE;
  return FALSE;
}

static char *
describe_console (const TdadTestResult *test, gsize limit)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < test->capture.console->len; i++) {
    const TdadConsoleEntry *entry = test->capture.console->pdata[i];

    if (is_page_error (test, entry->text))
      continue;
    g_string_append (text, entry->level);
    if (entry->location != NULL)
      g_string_append_printf (text, " at %s", entry->location);
    g_string_append_printf (text, ": %s\n", entry->text);
  }
  return tdad_fold (text->str, limit);
}

static char *
describe_page_errors (const TdadTestResult *test, gsize limit)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < test->capture.page_errors->len; i++)
    g_string_append_printf (text, "%s\n", (const char *)test->capture.page_errors->pdata[i]);
  return tdad_fold (text->str, limit);
}

static char *
describe_server_output (const TdadTestResult *test, gsize limit)
{
  return tdad_fold (test->capture.server_output, limit);
}

static char *
describe_output (const TdadTestResult *test, gsize limit)
{
  return tdad_fold (test->capture.output, limit);
}

static char *
describe_caught_errors (const TdadTestResult *test, gsize limit)
{
  return g_strdup (test->capture.caught_errors);
}

static char *
describe_action_result (const TdadTestResult *test, gsize limit)
{
  return g_strdup (test->capture.action_result);
}

static char *
describe_snapshot (const TdadTestResult *test, gsize limit)
{
  return g_strdup (test->capture.snapshot);
}

static void
append_changes (GString *text, const TdadExecutedFile *executed)
{
  g_autoptr (GArray) run = tdad_executed_file_dup_changed_and_run (executed);
  g_autofree char *lines = tdad_lines_format (run->len > 0 ? run : executed->changed, MAX_RANGES);

  if (run->len > 0 && tdad_lines_count (run) == tdad_lines_count (executed->lines))
    g_string_append (text, " | all that ran has changed");
  else if (executed->changed->len > 0)
    g_string_append_printf (text, " | %s: %s", run->len > 0 ? "changed and ran" : "changed", lines);
}

static void
append_executed (GString *text, const TdadExecutedFile *executed)
{
  g_autofree char *file = tdad_text_to_line (executed->file, PATH_CHARS);
  g_autofree char *lines
      = tdad_lines_format (tdad_executed_file_get_main_lines (executed), MAX_RANGES);
  g_autofree char *only_failing = tdad_lines_format (executed->only_failing, MAX_RANGES);

  g_string_append (text, file);
  if (executed->origin != TDAD_EXECUTED_SOURCE)
    g_string_append (text, executed->origin == TDAD_EXECUTED_BUILT ? " | built" : " | a guess");
  if (executed->stack_line > 0)
    g_string_append_printf (text, " | in the stack: %u", executed->stack_line);
  append_changes (text, executed);
  if (only_failing[0] != '\0')
    g_string_append_printf (text, " | only failing tests ran: %s", only_failing);
  if (lines[0] != '\0' && !g_str_equal (lines, only_failing))
    g_string_append_printf (text, " | %s: %s",
                            executed->only_loaded       ? "ran on loading"
                            : executed->called->len > 0 ? "ran in calls"
                                                        : "ran",
                            lines);
  g_string_append_c (text, '\n');
}

static char *
describe_executed (const TdadTestResult *test, gsize limit)
{
  GPtrArray *executed = test->capture.executed;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (executed->len, MAX_FILES); i++) {
    gsize before = text->len;

    append_executed (text, executed->pdata[i]);
    if (i > 0 && text->len > limit) {
      g_string_truncate (text, before);
      break;
    }
  }
  return g_string_free (text, FALSE);
}

static const Part parts[] = {
  { NULL, describe_error, TDAD_KEEP_BOTH_ENDS, 8 },
  { "Errors that the test or its actions caught", describe_caught_errors, TDAD_KEEP_END, 4 },
  { "API calls, oldest first", describe_calls, TDAD_KEEP_END, 3 },
  { "The browser's console", describe_console, TDAD_KEEP_END, 2 },
  { "Uncaught errors in the page", describe_page_errors, TDAD_KEEP_BOTH_ENDS, 2 },
  { "The server's output during this test", describe_server_output, TDAD_KEEP_END, 3 },
  { "What the test printed", describe_output, TDAD_KEEP_END, 2 },
  { "The action's result", describe_action_result, TDAD_KEEP_START, 1 },
  { "The page at the end", describe_snapshot, TDAD_KEEP_BOTH_ENDS, 2 },
  { "Executed lines, the likeliest place first", describe_executed, TDAD_KEEP_START, 4 },
};

#define N_PARTS G_N_ELEMENTS (parts)

static gsize
measure_frame (const Part *part)
{
  return FENCE_BYTES + (part->label != NULL ? strlen (part->label) + strlen (":\n\n") : 0);
}

/* Reduces @sizes until their sum fits @room. A part that needs less than its share stays whole. */
static void
share_out (gsize sizes[N_PARTS], gsize room)
{
  gboolean is_settled[N_PARTS] = { FALSE };
  gsize weights = 0;

  for (guint i = 0; i < N_PARTS; i++)
    weights += parts[i].weight;
  for (guint round = 0; round < N_PARTS; round++) {
    for (guint i = 0; i < N_PARTS; i++) {
      if (!is_settled[i] && sizes[i] * weights <= room * parts[i].weight) {
        is_settled[i] = TRUE;
        room -= sizes[i];
        weights -= parts[i].weight;
      }
    }
  }
  for (guint i = 0; i < N_PARTS; i++)
    if (!is_settled[i] && weights > 0)
      sizes[i] = room * parts[i].weight / weights;
}

/* Returns whether there was room for it. */
static gboolean
append_part (GString *output, const Part *part, const TdadTestResult *test, gsize size)
{
  gsize room = size - MIN (size, measure_frame (part));
  g_autofree char *text = part->describe (test, room);

  if (tdad_text_is_blank (text) || (room < MIN_PART_BYTES && strlen (text) > room))
    return FALSE;
  if (part->label != NULL)
    g_string_append_printf (output, "%s:\n\n", part->label);
  tdad_quote_append (output, text, room + FENCE_BYTES, part->keep);
  return TRUE;
}

static void
append_path (GString *output, const char *label, const char *path)
{
  g_autofree char *line = path != NULL ? tdad_text_to_line (path, PATH_CHARS) : NULL;

  if (line != NULL)
    g_string_append_printf (output, "%s: `%s`\n\n", label, g_strdelimit (line, "`", '\''));
}

static void
append_build_hint (GString *output, const TdadTestResult *test, GHashTable *shown)
{
  static const char hint[] = "The app ran from built files that have no source maps, so the lines "
                             "of its source are not\n"
                             "known. Files marked `a guess` resemble a built file's name or the "
                             "failure's words. Edit the\n"
                             "source, never what is built. With source maps on in the build, the "
                             "next run names the lines.\n\n";

  for (guint i = 0; i < test->capture.executed->len; i++) {
    const TdadExecutedFile *executed = test->capture.executed->pdata[i];

    if (executed->origin == TDAD_EXECUTED_BUILT && !g_hash_table_contains (shown, hint)) {
      g_hash_table_insert (shown, g_strdup (hint), NULL);
      g_string_append (output, hint);
    }
  }
}

void
tdad_failure_append (GString *output, const TdadTestResult *test, const char *title,
                     GHashTable *shown, gsize limit)
{
  g_autoptr (GString) end = g_string_new (NULL);
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  gsize sizes[N_PARTS] = { 0 };
  gsize start = output->len;

  for (guint i = 0; i < N_PARTS; i++) {
    g_autofree char *whole = parts[i].describe (test, G_MAXINT);
    char *key = g_strdup_printf ("%u%s", i, whole != NULL ? whole : "");
    const char *twin = g_hash_table_lookup (shown, key);

    g_ptr_array_add (keys, key);
    if (whole == NULL || tdad_text_is_blank (whole))
      continue;
    if (twin != NULL && parts[i].label == NULL) {
      g_string_append_printf (output, "The same error as in: %s\n\n", twin);
      limit = MIN (limit, TDAD_FAILURE_MIN_BYTES);
    } else if (twin != NULL && strlen (whole) >= MIN_REPEAT_BYTES + strlen (twin)) {
      g_string_append_printf (end, "%s, as in: %s\n\n", parts[i].label, twin);
    } else {
      g_autofree char *text = parts[i].describe (test, limit);

      sizes[i] = tdad_text_is_blank (text) ? 0 : strlen (text) + measure_frame (&parts[i]);
    }
  }
  append_build_hint (end, test, shown);
  append_path (end, "The full trace", test->capture.trace_file);
  append_path (end, "Screenshot", test->capture.screenshot_file);
  share_out (sizes, limit - MIN (limit, end->len + output->len - start));
  for (guint i = 0; i < N_PARTS; i++)
    if (sizes[i] > 0 && append_part (output, &parts[i], test, sizes[i]))
      g_hash_table_insert (shown, g_steal_pointer (&keys->pdata[i]), g_strdup (title));
  g_string_append (output, end->str);
}
