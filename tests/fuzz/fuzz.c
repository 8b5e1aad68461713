/* libFuzzer's entry into our parsers. TDAD_FUZZ names one; see build-aux/fuzz. */
#include "agent/tdad-agent-kinds.h"
#include "agent/tdad-event-reader.h"
#include "agent/tdad-screen.h"
#include "agent/tdad-shell-line.h"
#include "base/tdad-json-rewrite.h"
#include "base/tdad-reason.h"
#include "chat/tdad-chat-answer.h"
#include "guard/tdad-hook-call.h"
#include "import/tdad-import-read.h"
#include "project/spec/tdad-scenario-match.h"
#include "project/tdad-config.h"
#include "prompt/tdad-template.h"
#include "runner/tdad-error-text.h"
#include "runner/tdad-file-report.h"
#include "runner/tdad-playwright-report.h"
#include "stack/tdad-js-exports.h"
#include "targets.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

typedef void (*Target) (GBytes *bytes, const char *text);

static void
fuzz_template (GBytes *bytes, const char *text)
{
  g_autoptr (JsonObject) variables = tdad_json_parse (
      "{\"a\": \"{{a}}\", \"n\": 1.5, \"no\": false, \"list\": [{\"a\": [1, null]}, \"b\"]}", NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *rendered = tdad_template_render ("fuzz.md", text, variables, &error);

  g_assert_true (rendered != NULL ? g_utf8_validate (rendered, -1, NULL) : error != NULL);
}

/* The spec's own lines stand in for the titles of tests. */
static void
fuzz_gherkin (GBytes *bytes, const char *text)
{
  g_autoptr (TdadGherkin) spec = tdad_gherkin_parse (text);
  g_autofree char *problem = tdad_reason_word (spec->problem);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  guint n_tests = g_strv_length (lines);
  g_autofree TdadScenarioTest *tests = g_new0 (TdadScenarioTest, n_tests);

  for (guint i = 0; i < n_tests; i++)
    tests[i].title = lines[i];

  g_autoptr (GPtrArray) gaps = tdad_scenarios_match (spec, tests, n_tests);
  g_assert_true (gaps->len > 0 || n_tests >= tdad_gherkin_count_needed_tests (spec));
  for (guint i = 0; i < gaps->len; i++)
    g_assert_true (g_utf8_validate (gaps->pdata[i], -1, NULL));
  for (guint i = 0; i < spec->scenarios->len; i++)
    g_assert_true (g_utf8_validate (((TdadScenario *)spec->scenarios->pdata[i])->name, -1, NULL));
  g_assert_true (problem == NULL || g_utf8_validate (problem, -1, NULL));
}

static void
fuzz_junit (GBytes *bytes, const char *text)
{
  tdad_file_report_free (tdad_file_report_parse_junit (bytes, "a.test.js"));
}

static void
fuzz_reports (GBytes *bytes, const char *text)
{
  g_autoptr (TdadPlaywrightReport) report = tdad_playwright_report_parse (text);
  g_autoptr (TdadFileReport) events = tdad_file_report_parse_events (text);
  g_autoptr (TdadResult) result = tdad_playwright_report_dup_result (report, "/p/a.test.js");

  tdad_playwright_report_mentions (report, "a");
  if (report->errors->len > 0)
    tdad_playwright_report_explain (report, result);
  for (guint i = 0; i < result->tests->len; i++)
    tdad_error_text_digest ("/p", result->tests->pdata[i]);
  g_free (tdad_error_text_dup_headline ("/p", text));
}

static void
fuzz_hooks (GBytes *bytes, const char *text)
{
  for (guint i = 0; i < tdad_dialect_count (); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (TdadHookCall) call = tdad_hook_call_parse (
        tdad_dialect_get (i), g_bytes_get_size (bytes) % 2 ? TDAD_HOOK_BEFORE_TOOL : TDAD_HOOK_STOP,
        text, &error);

    g_assert_true ((call == NULL) == (error != NULL));
  }
}

static void
check_shown (GBytes *lines, gpointer data)
{
  gsize size = 0;
  const char *shown = g_bytes_get_data (lines, &size);

  g_assert_true (g_utf8_validate_len (shown, size, NULL));
}

static void
fuzz_events (GBytes *bytes, const char *text)
{
  for (guint i = 0; tdad_agent_kinds[i] != NULL; i++) {
    g_autoptr (TdadEventReader) reader
        = tdad_event_reader_new (&tdad_agent_kinds[i]->events, check_shown, NULL);

    tdad_event_reader_feed (reader, bytes);
    tdad_event_reader_finish (reader, 1, "", "/nonexistent");
  }

  g_autoptr (TdadAnswer) answer = tdad_answer_parse (text);
  g_assert_true (answer == NULL || answer->text != NULL);
}

static void
check_sent (const char *line, gpointer data)
{
  g_autoptr (JsonObject) message = tdad_json_parse (line, NULL);

  g_assert_nonnull (message);
  g_assert_true (strchr (line, '\n') == line + strlen (line) - 1);
}

/* The input follows an opening of each length, so that it reaches every step of a conversation. */
static void
fuzz_acp (GBytes *bytes, const char *text)
{
  static const char *const opening[] = {
    "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{\"protocolVersion\":1}}\n",
    "{\"jsonrpc\":\"2.0\",\"id\":2,\"result\":{\"sessionId\":\"s\"}}\n",
  };
  const char *commands[] = { "npm test", NULL };

  for (guint length = 0; length <= G_N_ELEMENTS (opening); length++) {
    TdadAcpTask task = { "task",
                         length == 1 ? "model" : NULL,
                         { "/nonexistent", commands, .asks_user = TRUE },
                         { check_sent, NULL } };
    g_autoptr (TdadEventReader) reader = tdad_event_reader_new_for_acp (&task, check_shown, NULL);
    TdadAcpClient *client = tdad_event_reader_get_client (reader);

    for (guint i = 0; i < length; i++) {
      g_autoptr (GBytes) line = g_bytes_new_static (opening[i], strlen (opening[i]));
      tdad_event_reader_feed (reader, line);
    }
    tdad_event_reader_feed (reader, bytes);
    tdad_acp_permissions_press (tdad_acp_client_get_permissions (client), "n", 1);
    tdad_acp_client_skip (client, text);
    tdad_acp_client_cancel (client);
    tdad_event_reader_finish (reader, 1, text, "/nonexistent");
  }
  tdad_shell_line_is_allowed (text, commands, "/nonexistent");
}

/* However the output is split between reads, the screen is the same. */
static void
fuzz_screen (GBytes *bytes, const char *text)
{
  g_autoptr (TdadScreen) whole = tdad_screen_new (20, 5);
  g_autoptr (TdadScreen) split = tdad_screen_new (20, 5);
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);

  tdad_screen_feed (whole, data, size);
  for (gsize i = 0; i < size; i++)
    tdad_screen_feed (split, data + i, 1);

  g_autofree char *expected = tdad_screen_dup_text (whole);
  g_autofree char *shown = tdad_screen_dup_text (split);
  g_assert_true (g_utf8_validate (shown, -1, NULL));
  g_assert_cmpstr (shown, ==, expected);
  tdad_screen_resize (whole, 1 + size % 30, 1 + size % 7);
  tdad_screen_feed (whole, data, size);
}

static void
fuzz_chat (GBytes *bytes, const char *text)
{
  g_autoptr (TdadChatAnswer) answer = tdad_chat_answer_parse (text, NULL);

  for (guint i = 0; answer != NULL && i < answer->files->len; i++)
    tdad_chat_file_check_whole (answer->files->pdata[i], NULL, NULL);
}

static void
fuzz_exports (GBytes *bytes, const char *text)
{
  g_ptr_array_unref (tdad_js_list_exported_functions (text));
}

/* What we write reads back as the same. */
static void
fuzz_json (GBytes *bytes, const char *text)
{
  g_autoptr (JsonObject) json = tdad_json_parse (text, NULL);

  if (json == NULL)
    return;

  g_autofree char *once = tdad_json_format (json);
  g_autoptr (JsonObject) again = tdad_json_parse (once, NULL);
  g_assert_nonnull (again);

  g_autofree char *twice = tdad_json_format (again);
  g_assert_cmpstr (twice, ==, once);
  tdad_config_check (json, NULL);

  /* Changing one member makes the rewriter take the whole top level apart. */
  json_object_set_string_member (json, "id", text);
  g_autofree char *rewritten = tdad_json_rewrite (text, json);
  g_autoptr (JsonObject) changed = tdad_json_parse (rewritten, NULL);
  g_assert_nonnull (changed);
}

/* Whatever a plan says, its specs can be read. */
static void
fuzz_plans (GBytes *bytes, const char *text)
{
  static const char *const names[] = { "/p/.kiro/specs/a/requirements.md", "a.json", "a.jsonl" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (TdadImportBatch) batch = tdad_import_batch_new ("/p");
    g_autoptr (GError) error = NULL;
    gboolean is_read = tdad_import_read_text (batch, names[i], text, &error);

    g_assert_true (is_read == (error == NULL));
    for (guint j = 0; is_read && j < batch->items->len; j++) {
      const TdadImportItem *item = batch->items->pdata[j];
      g_autoptr (TdadGherkin) spec = tdad_gherkin_parse (item->spec);

      g_assert_true (g_utf8_validate (item->title, -1, NULL));
      g_assert_true (g_utf8_validate (item->description, -1, NULL));
      g_assert_true (item->spec == NULL || g_utf8_validate (item->spec, -1, NULL));
      g_assert_null (spec->problem);
    }
  }
}

static Target
find_target (const char *name)
{
  static const struct {
    const char *name;
    Target target;
  } targets[] = {
    { "acp", fuzz_acp },           { "chat", fuzz_chat },           { "checks", fuzz_checks },
    { "code", fuzz_code },         { "compilers", fuzz_compilers }, { "diff", fuzz_diff },
    { "events", fuzz_events },     { "exports", fuzz_exports },     { "gherkin", fuzz_gherkin },
    { "git", fuzz_git },           { "hooks", fuzz_hooks },         { "json", fuzz_json },
    { "junit", fuzz_junit },       { "manifests", fuzz_manifests }, { "plans", fuzz_plans },
    { "protocol", fuzz_protocol }, { "records", fuzz_records },     { "reports", fuzz_reports },
    { "screen", fuzz_screen },     { "secrets", fuzz_secrets },     { "slack", fuzz_slack },
    { "template", fuzz_template },
  };

  for (guint i = 0; i < G_N_ELEMENTS (targets); i++)
    if (g_strcmp0 (targets[i].name, name) == 0)
      return targets[i].target;
  g_error ("TDAD_FUZZ names no parser");
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autofree char *text = g_utf8_make_valid ((const char *)data, (gssize)size);

  find_target (g_getenv ("TDAD_FUZZ")) (bytes, text);
  return 0;
}
