#include "agent/tdad-event-reader.h"

#include "agent/tdad-failure.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

/* An event may hold a whole file, or an image. */
#define MAX_LINE_BYTES (2UL * 1024 * 1024)
/* A request for permission holds a file before and after an edit, and must be answered. */
#define MAX_ACP_LINE_BYTES (16UL * 1024 * 1024)
#define LINE_START_BYTES 500
#define MAX_NOTICES_BYTES 8192
#define MAX_CAUSE_CHARS 300
#define MAX_ERROR_LINES 20

static const TdadEventFormat acp_format = { .fails_with_zero = TRUE };

struct TdadEventReader {
  const TdadEventFormat *format;
  TdadAcpClient *client; /* may be NULL */
  TdadTranscript *transcript;
  GString *line;
  gboolean is_skipping;
  GString *notices; /* the end of the plain lines since the last event */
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
  self->notices = g_string_new (NULL);
  self->on_lines = on_lines;
  self->data = data;
  return self;
}

TdadEventReader *
tdad_event_reader_new_for_acp (const TdadAcpTask *task, TdadOutputFunc on_lines, gpointer data)
{
  TdadEventReader *self = tdad_event_reader_new (&acp_format, on_lines, data);

  self->client = tdad_acp_client_new (task, self->transcript);
  return self;
}

void
tdad_event_reader_free (TdadEventReader *self)
{
  g_clear_pointer (&self->client, tdad_acp_client_free);
  tdad_transcript_free (self->transcript);
  g_string_free (self->line, TRUE);
  g_string_free (self->notices, TRUE);
  g_free (self);
}

static gboolean
read_event (TdadEventReader *self, const char *line)
{
  if ((self->format->read_event == NULL && self->client == NULL) || line[0] != '{')
    return FALSE;

  g_autoptr (JsonObject) event = tdad_json_parse (line, NULL);
  const char *type = tdad_json_get_string (event, "type");

  if (self->client != NULL)
    return tdad_acp_client_read (self->client, event);
  if (type != NULL)
    self->format->read_event (self->transcript, type, event);
  return type != NULL;
}

static void
read_line (TdadEventReader *self)
{
  g_autofree char *line = tdad_text_from_output (self->line->str, self->line->len);

  if (read_event (self, line)) {
    g_string_truncate (self->notices, 0);
  } else if ((self->format->read_line == NULL || !self->format->read_line (self->transcript, line))
             && !tdad_text_is_blank (line)) {
    g_autoptr (GBytes) bytes = g_bytes_new_static (line, strlen (line));

    tdad_transcript_add_notice (self->transcript, line);
    tdad_text_keep_tail (g_string_append_c (self->notices, '\n'), bytes, MAX_NOTICES_BYTES);
  }
}

static void
skip_line (TdadEventReader *self)
{
  g_autofree char *start = tdad_text_from_output (self->line->str, LINE_START_BYTES);

  tdad_transcript_add_notice (self->transcript, _("(a very long line is left out)"));
  if (self->client != NULL)
    tdad_acp_client_skip (self->client, start);
}

static void
end_line (TdadEventReader *self)
{
  if (self->is_skipping)
    skip_line (self);
  else
    read_line (self);
  self->is_skipping = FALSE;
  g_string_truncate (self->line, 0);
}

void
tdad_event_reader_flush (TdadEventReader *self)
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
  gsize limit = self->client != NULL ? MAX_ACP_LINE_BYTES : MAX_LINE_BYTES;

  while (left > 0) {
    const char *newline = memchr (start, '\n', left);
    gsize length = newline != NULL ? (gsize)(newline - start) : left;

    if (!self->is_skipping)
      g_string_append_len (self->line, start, length);
    self->is_skipping = self->line->len > limit;
    if (newline == NULL)
      break;
    end_line (self);
    start += length + 1;
    left -= length + 1;
  }
  tdad_event_reader_flush (self);
}

TdadAcpClient *
tdad_event_reader_get_client (TdadEventReader *self)
{
  return self->client;
}

/* While all goes well, stderr holds only the program's log. */
static void
show_errors (TdadTranscript *transcript, const char *errors)
{
  g_auto (GStrv) lines = g_strsplit (errors, "\n", -1);
  guint count = g_strv_length (lines);

  for (guint i = count - MIN (count, MAX_ERROR_LINES); i < count; i++)
    tdad_transcript_add_notice (transcript, lines[i]);
}

/* The agent reported no reason for its failure, so the end of its output has to supply one. */
static void
explain_exit (TdadEventReader *self, int exit_code, const char *errors)
{
  g_autofree char *notices = tdad_text_from_output (self->notices->str, self->notices->len);
  g_autofree char *cause = tdad_failure_dup_cause (*errors != '\0' ? errors : notices);

  show_errors (self->transcript, errors);
  if (self->transcript->failure == TDAD_ANSWER_DONE)
    self->transcript->failure = tdad_failure_classify_exit (exit_code, cause);
  g_free (self->transcript->reason);
  self->transcript->reason
      = tdad_text_to_line (cause != NULL ? cause : _("it gave no reason"), MAX_CAUSE_CHARS);
}

void
tdad_event_reader_finish (TdadEventReader *self, int exit_code, const char *errors,
                          const char *folder)
{
  TdadTranscript *transcript = self->transcript;

  end_line (self);
  if (self->format->read_exit != NULL)
    self->format->read_exit (transcript, exit_code, folder);
  /* A clean exit means that the agent recovered from any error that it reported. */
  if (exit_code == 0 && !self->format->fails_with_zero && !transcript->is_hopeless)
    transcript->failure = TDAD_ANSWER_DONE;
  if (transcript->failure == TDAD_ANSWER_DONE
          ? (self->client != NULL ? !transcript->turn_ended : exit_code != 0)
          : tdad_text_is_blank (transcript->reason))
    explain_exit (self, exit_code, errors);
  tdad_transcript_add_usage (transcript);
  tdad_event_reader_flush (self);
}

const TdadTranscript *
tdad_event_reader_get_transcript (TdadEventReader *self)
{
  return self->transcript;
}
