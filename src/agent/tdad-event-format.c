#include "agent/tdad-event-format.h"

#include "agent/tdad-failure.h"

#define MAX_COUNT 1e11

gboolean
tdad_event_has (JsonObject *object, const char *name, const char *value)
{
  return g_strcmp0 (tdad_json_get_string (object, name), value) == 0;
}

gint64
tdad_event_get_count (JsonObject *object, const char *name)
{
  double number = tdad_json_get_number (object, name, 0);

  return number > 0 && number < MAX_COUNT ? (gint64)number : 0;
}

const char *
tdad_event_get_subject (JsonObject *arguments)
{
  static const char *const names[] = { "command", "file_path", "filePath", "pattern",    "path",
                                       "url",     "query",     "dir_path", "description" };
  const char *subject = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (names) && subject == NULL; i++)
    subject = tdad_json_get_string (arguments, names[i]);
  return subject;
}

void
tdad_event_fail (TdadTranscript *transcript, const char *code, gint64 http_status,
                 const char *message)
{
  tdad_transcript_fail (transcript, tdad_failure_classify (code, http_status, message),
                        message != NULL ? message : code);
}
