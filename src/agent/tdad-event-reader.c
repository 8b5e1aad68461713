#include "agent/tdad-event-reader.h"

#include "base/tdad-text.h"
#include <glib/gi18n.h>

/* An event may hold a whole file, or an image. */
#define MAX_LINE_BYTES (2UL * 1024 * 1024)

struct TdadEventReader {
  const TdadEventFormat *format;
  TdadTranscript *transcript;
  GString *line;
  gboolean is_skipping;
  char *last_notice;
  TdadOutputFunc on_lines;
  gpointer data;
};

TdadEventReader *
tdad_event_reader_new (const TdadEventFormat *format, TdadOutputFunc on_lines, gpointer data)
{
  TdadEventReader *self = g_new0 (TdadEventReader, 1);

  self->format = format;
  self->transcript = tdad_transcript_new ();
  self->line = g_string_new (NULL);
  self->on_lines = on_lines;
  self->data = data;
  return self;
}

void
tdad_event_reader_free (TdadEventReader *self)
{
  tdad_transcript_free (self->transcript);
  g_string_free (self->line, TRUE);
  g_free (self->last_notice);
  g_free (self);
}

static gboolean
read_event (TdadEventReader *self, const char *line)
{
  if (self->format->read_event == NULL || line[0] != '{')
    return FALSE;

  g_autoptr (JsonObject) event = tdad_json_parse (line, NULL);
  const char *type = tdad_json_get_string (event, "type");

  if (type != NULL)
    self->format->read_event (self->transcript, type, event);
  return type != NULL;
}

static void
read_line (TdadEventReader *self)
{
  g_autofree char *line = tdad_text_from_output (self->line->str, self->line->len);

  if (read_event (self, line)
      || (self->format->read_line != NULL && self->format->read_line (self->transcript, line))
      || tdad_text_is_blank (line))
    return;
  tdad_transcript_add_notice (self->transcript, line);
  g_free (self->last_notice);
  self->last_notice = g_steal_pointer (&line);
}

static void
end_line (TdadEventReader *self)
{
  if (self->is_skipping)
    tdad_transcript_add_notice (self->transcript, _("(a very long line is left out)"));
  else
    read_line (self);
  self->is_skipping = FALSE;
  g_string_truncate (self->line, 0);
}

static void
pass_on (TdadEventReader *self)
{
  GString *lines = self->transcript->lines;
  g_autoptr (GBytes) bytes = g_bytes_new (lines->str, lines->len);

  g_string_truncate (lines, 0);
  if (g_bytes_get_size (bytes) > 0)
    self->on_lines (bytes, self->data);
}

void
tdad_event_reader_feed (TdadEventReader *self, GBytes *bytes)
{
  gsize left = 0;
  const char *start = g_bytes_get_data (bytes, &left);

  while (left > 0) {
    const char *newline = memchr (start, '\n', left);
    gsize length = newline != NULL ? (gsize)(newline - start) : left;

    self->is_skipping |= self->line->len + length > MAX_LINE_BYTES;
    if (!self->is_skipping)
      g_string_append_len (self->line, start, length);
    if (newline == NULL)
      break;
    end_line (self);
    start += length + 1;
    left -= length + 1;
  }
  pass_on (self);
}

void
tdad_event_reader_finish (TdadEventReader *self, int exit_code, const char *folder)
{
  TdadTranscript *transcript = self->transcript;

  end_line (self);
  if (self->format->read_exit != NULL)
    self->format->read_exit (transcript, exit_code, folder);
  /* It got over whatever it reported. */
  if (exit_code == 0 && !self->format->fails_with_zero && !transcript->is_hopeless)
    transcript->failure = TDAD_ANSWER_DONE;
  if (tdad_text_is_blank (transcript->reason)) {
    g_free (transcript->reason);
    transcript->reason = tdad_text_to_line (
        self->last_notice != NULL ? self->last_notice : _("it gave no reason"), 300);
  }
  tdad_transcript_add_usage (transcript);
  pass_on (self);
}

const TdadTranscript *
tdad_event_reader_get_transcript (TdadEventReader *self)
{
  return self->transcript;
}
