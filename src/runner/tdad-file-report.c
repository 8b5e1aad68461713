#include "runner/tdad-file-report.h"

#include "base/tdad-json.h"

TdadFileReport *
tdad_file_report_new (void)
{
  TdadFileReport *self = g_new0 (TdadFileReport, 1);

  self->result = tdad_result_new ();
  return self;
}

void
tdad_file_report_free (TdadFileReport *self)
{
  g_clear_pointer (&self->result, tdad_result_free);
  g_free (self->error);
  g_free (self->stray_module);
  g_free (self);
}

static void
add_line (TdadCapture *capture, const char *file, double line)
{
  if (line >= 1 && line < G_MAXINT)
    tdad_capture_add_executed (capture, file, (guint)line, (guint)line);
}

static void
add_lines (TdadCapture *capture, JsonObject *lines)
{
  g_autoptr (GList) files = lines != NULL ? json_object_get_members (lines) : NULL;

  for (GList *file = files; file != NULL; file = file->next) {
    JsonArray *numbers = tdad_json_get_array (lines, file->data);

    for (guint i = 0; i < tdad_json_length (numbers); i++)
      if (tdad_json_is_number (json_array_get_element (numbers, i)))
        add_line (capture, file->data, json_array_get_double_element (numbers, i));
  }
}

static void
add_event (TdadFileReport *self, JsonObject *event)
{
  const char *kind = tdad_json_get_string (event, "event");
  const char *text = tdad_json_get_string (event, "text");

  self->is_whole = g_strcmp0 (kind, "end") == 0;
  if (g_strcmp0 (kind, "test") == 0) {
    add_lines (&tdad_result_add_test_from_json (self->result, event)->capture,
               tdad_json_get_object (event, "lines"));
  } else if (g_strcmp0 (kind, "error") == 0 && self->error == NULL) {
    self->error = g_strdup (text != NULL ? text : "");
    self->stray_module = g_strdup (tdad_json_get_string (event, "strayModule"));
  }
}

TdadFileReport *
tdad_file_report_parse_events (const char *text)
{
  TdadFileReport *self = tdad_file_report_new ();
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);

  for (guint i = 0; lines[i] != NULL && lines[i][0] != '\0'; i++) {
    g_autoptr (JsonObject) event = tdad_json_parse (lines[i], NULL);

    add_event (self, event);
    if (event == NULL)
      break;
  }
  return self;
}

void
tdad_file_report_add_coverage (TdadCapture *capture, JsonObject *coverage)
{
  g_autoptr (GList) files = json_object_get_members (coverage);

  for (GList *file = files; file != NULL; file = file->next) {
    JsonObject *entry = tdad_json_get_object (coverage, file->data);
    JsonObject *statements = tdad_json_get_object (entry, "statementMap");
    g_autoptr (GList) ids = statements != NULL ? json_object_get_members (statements) : NULL;

    /* Only its first line: the rest may be a branch or a function that never ran. */
    for (GList *id = ids; id != NULL; id = id->next) {
      JsonObject *start
          = tdad_json_get_object (tdad_json_get_object (statements, id->data), "start");

      if (tdad_json_get_number (tdad_json_get_object (entry, "s"), id->data, 0) > 0)
        add_line (capture, file->data, tdad_json_get_number (start, "line", 0));
    }
  }
}
