#include "runner/evidence/tdad-capture.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "runner/evidence/tdad-lines.h"

/* The form in which a capture is stored, and in which resources/playwright/evidence.cjs sends it.
 */

static const char *const origin_ids[] = { NULL, "built", "guessed" };

static void
set_text (JsonObject *json, const char *name, const char *text)
{
  if (text != NULL)
    json_object_set_string_member (json, name, text);
}

static void
set_lines (JsonObject *json, const char *name, const GArray *lines)
{
  g_autofree char *text = tdad_lines_format (lines, G_MAXUINT);

  json_object_set_string_member (json, name, text);
}

static JsonObject *
append_to (JsonObject *json, const char *name)
{
  return tdad_json_append_object (tdad_json_ensure_array (json, name));
}

static void
write_call (const TdadApiCall *call, JsonObject *json)
{
  set_text (json, "method", call->method);
  set_text (json, "url", call->url);
  json_object_set_int_member (json, "status", call->status);
  set_text (json, "error", call->error);
  set_text (json, "requestBody", call->request_body);
  set_text (json, "responseBody", call->response_body);
  json_object_set_int_member (json, "duration", call->duration_ms);
}

void
tdad_capture_to_json (const TdadCapture *self, JsonObject *json)
{
  for (guint i = 0; i < self->frames->len; i++) {
    const TdadFrame *frame = self->frames->pdata[i];
    JsonObject *item = append_to (json, "frames");

    set_text (item, "file", frame->file);
    json_object_set_int_member (item, "line", frame->line);
    set_text (item, "func", frame->function);
  }
  for (guint i = 0; i < self->api_calls->len; i++)
    write_call (self->api_calls->pdata[i], append_to (json, "apiCalls"));
  for (guint i = 0; i < self->console->len; i++) {
    const TdadConsoleEntry *entry = self->console->pdata[i];
    JsonObject *item = append_to (json, "console");

    set_text (item, "type", entry->level);
    set_text (item, "text", entry->text);
    set_text (item, "location", entry->location);
  }
  for (guint i = 0; i < self->page_errors->len; i++)
    json_array_add_string_element (tdad_json_ensure_array (json, "pageErrors"),
                                   self->page_errors->pdata[i]);
  for (guint i = 0; i < self->executed->len; i++) {
    const TdadExecutedFile *executed = self->executed->pdata[i];
    JsonObject *item = append_to (json, "executed");

    set_text (item, "file", executed->file);
    set_lines (item, "lines", executed->lines);
    set_lines (item, "called", executed->called);
    set_lines (item, "changed", executed->changed);
    set_lines (item, "onlyFailing", executed->only_failing);
    json_object_set_int_member (item, "stackLine", executed->stack_line);
    json_object_set_boolean_member (item, "inBrowser", executed->in_browser);
    json_object_set_boolean_member (item, "onlyLoaded", executed->only_loaded);
    set_text (item, "origin", origin_ids[executed->origin]);
  }
  set_text (json, "output", self->output);
  set_text (json, "caughtErrors", self->caught_errors);
  set_text (json, "serverOutput", self->server_output);
  set_text (json, "snapshot", self->snapshot);
  set_text (json, "actionResult", self->action_result);
  set_text (json, "traceFile", self->trace_file);
  set_text (json, "screenshotFile", self->screenshot_file);
}

static char *
dup_text (JsonObject *json, const char *name)
{
  const char *text = tdad_json_get_string (json, name);

  return tdad_text_is_blank (text) ? NULL : tdad_text_from_output (text, strlen (text));
}

/* Never NULL. */
static char *
dup_line (JsonObject *json, const char *name)
{
  const char *text = tdad_json_get_string (json, name);

  return tdad_text_to_line (text != NULL ? text : "", G_MAXINT);
}

static void
read_frame (TdadCapture *self, JsonObject *json)
{
  g_autofree char *file = dup_line (json, "file");

  tdad_capture_add_frame (self, file, tdad_json_get_count (json, "line"),
                          tdad_json_get_string (json, "func"));
}

static void
read_call (TdadCapture *self, JsonObject *json)
{
  TdadApiCall *call = g_new0 (TdadApiCall, 1);

  call->method = dup_line (json, "method");
  call->url = dup_line (json, "url");
  call->status = tdad_json_get_count (json, "status");
  call->error = dup_text (json, "error");
  call->request_body = dup_text (json, "requestBody");
  call->response_body = dup_text (json, "responseBody");
  call->duration_ms = tdad_json_get_count (json, "duration");
  g_ptr_array_add (self->api_calls, call);
}

static void
read_entry (TdadCapture *self, JsonObject *json)
{
  TdadConsoleEntry *entry = g_new0 (TdadConsoleEntry, 1);
  char *text = dup_text (json, "text");

  entry->level = dup_line (json, "type");
  entry->text = text != NULL ? text : g_strdup ("");
  entry->location = dup_text (json, "location");
  g_ptr_array_add (self->console, entry);
}

static void
read_executed (TdadCapture *self, JsonObject *json)
{
  g_autofree char *file = dup_line (json, "file");
  TdadExecutedFile *executed = tdad_capture_ensure_executed (self, file);

  tdad_lines_parse (executed->lines, tdad_json_get_string (json, "lines"));
  tdad_lines_parse (executed->called, tdad_json_get_string (json, "called"));
  tdad_lines_parse (executed->changed, tdad_json_get_string (json, "changed"));
  tdad_lines_parse (executed->only_failing, tdad_json_get_string (json, "onlyFailing"));
  executed->stack_line = tdad_json_get_count (json, "stackLine");
  executed->in_browser = tdad_json_get_boolean (json, "inBrowser");
  executed->only_loaded = tdad_json_get_boolean (json, "onlyLoaded");
  for (guint i = 0; i < G_N_ELEMENTS (origin_ids); i++)
    if (g_strcmp0 (tdad_json_get_string (json, "origin"), origin_ids[i]) == 0)
      executed->origin = i;
}

static void
read_each (TdadCapture *self, JsonObject *json, const char *name,
           void (*read) (TdadCapture *, JsonObject *))
{
  JsonArray *items = tdad_json_get_array (json, name);

  for (guint i = 0; i < tdad_json_length (items); i++)
    read (self, tdad_json_object_at (items, i));
}

static void
read_text (char **text, JsonObject *json, const char *name)
{
  if (*text == NULL)
    *text = dup_text (json, name);
}

void
tdad_capture_add_from_json (TdadCapture *self, JsonObject *json)
{
  g_auto (GStrv) page_errors = tdad_json_dup_strings (json, "pageErrors");

  read_each (self, json, "frames", read_frame);
  read_each (self, json, "apiCalls", read_call);
  read_each (self, json, "console", read_entry);
  read_each (self, json, "executed", read_executed);
  for (char **text = page_errors; *text != NULL; text++)
    g_ptr_array_add (self->page_errors, tdad_text_from_output (*text, strlen (*text)));
  read_text (&self->output, json, "output");
  read_text (&self->caught_errors, json, "caughtErrors");
  read_text (&self->server_output, json, "serverOutput");
  read_text (&self->snapshot, json, "snapshot");
  read_text (&self->action_result, json, "actionResult");
  read_text (&self->trace_file, json, "traceFile");
  read_text (&self->screenshot_file, json, "screenshotFile");
}
