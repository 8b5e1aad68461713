#include "agent/tdad-transcript.h"

#include "base/tdad-text.h"
#include <glib/gi18n.h>

#define DIM "\033[2m"
#define RED "\033[31m"
#define YELLOW "\033[33m"
#define CYAN "\033[36m"
#define RESET "\033[0m"

#define MAX_LINE_CHARS 500
#define MAX_OUTPUT_LINES 8
#define MAX_REFUSED 50
#define MAX_OPEN_CALLS 256

TdadTranscript *
tdad_transcript_new (void)
{
  TdadTranscript *self = g_new0 (TdadTranscript, 1);

  self->lines = g_string_new (NULL);
  self->refused = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->calls = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
tdad_transcript_free (TdadTranscript *self)
{
  g_string_free (self->lines, TRUE);
  g_free (self->reason);
  g_ptr_array_unref (self->refused);
  g_hash_table_unref (self->calls);
  g_free (self);
}

static char *
dup_line (const char *text)
{
  return tdad_text_to_line (text != NULL ? text : "", MAX_LINE_CHARS);
}

static void
end_sentence (TdadTranscript *self)
{
  if (self->is_in_sentence)
    g_string_append (self->lines, "\r\n");
  self->is_in_sentence = FALSE;
}

static void
add_line (TdadTranscript *self, const char *colour, const char *lead, const char *text)
{
  g_autofree char *line = dup_line (text);

  end_sentence (self);
  g_string_append_printf (self->lines, "%s%s%s" RESET "\r\n", colour, lead, line);
}

void
tdad_transcript_add_piece (TdadTranscript *self, const char *text)
{
  g_autofree char *plain = tdad_text_from_output (text, text != NULL ? strlen (text) : 0);

  for (const char *p = plain; *p != '\0'; p++) {
    if (*p == '\n')
      g_string_append_c (self->lines, '\r');
    g_string_append_c (self->lines, *p);
    self->is_in_sentence = *p != '\n';
  }
}

void
tdad_transcript_add_message (TdadTranscript *self, const char *text)
{
  end_sentence (self);
  tdad_transcript_add_piece (self, text);
  end_sentence (self);
}

void
tdad_transcript_add_notice (TdadTranscript *self, const char *text)
{
  if (!tdad_text_is_blank (text))
    add_line (self, DIM, "", text);
}

void
tdad_transcript_add_heading (TdadTranscript *self, const char *text)
{
  add_line (self, CYAN, "● ", text);
}

void
tdad_transcript_add_question (TdadTranscript *self, const char *text)
{
  add_line (self, YELLOW, "? ", text);
}

void
tdad_transcript_add_item (TdadTranscript *self, const char *text)
{
  add_line (self, "", "  ", text);
}

void
tdad_transcript_start_call (TdadTranscript *self, const char *id, const char *tool,
                            const char *subject)
{
  g_autofree char *name = dup_line (tool);
  g_autofree char *lead = g_strconcat ("● ", name, RESET " ", NULL);

  add_line (self, CYAN, lead, subject);
  if (g_hash_table_size (self->calls) >= MAX_OPEN_CALLS)
    g_hash_table_remove_all (self->calls);
  g_hash_table_insert (self->calls, dup_line (id), dup_line (subject != NULL ? subject : tool));
}

static void
add_output (TdadTranscript *self, const char *colour, const char *output)
{
  g_auto (GStrv) lines = g_strsplit (output != NULL ? output : "", "\n", MAX_OUTPUT_LINES + 1);

  for (guint i = 0; lines[i] != NULL; i++)
    if (!tdad_text_is_blank (lines[i]))
      add_line (self, colour, "  ", i < MAX_OUTPUT_LINES ? lines[i] : "…");
}

void
tdad_transcript_end_call (TdadTranscript *self, const char *id, TdadCallEnd end, const char *output)
{
  g_autofree char *key = dup_line (id);
  const char *subject = g_hash_table_lookup (self->calls, key);

  if (end != TDAD_CALL_REFUSED) {
    add_output (self, end == TDAD_CALL_FAILED ? RED : DIM, output);
  } else if (subject != NULL) {
    g_autofree char *line = g_strdup_printf (_("Refused: %s"), subject);

    add_line (self, YELLOW, "  ", line);
    if (self->refused->len < MAX_REFUSED
        && !g_ptr_array_find_with_equal_func (self->refused, subject, g_str_equal, NULL))
      g_ptr_array_add (self->refused, g_strdup (subject));
  }
  g_hash_table_remove (self->calls, key);
}

void
tdad_transcript_fail (TdadTranscript *self, TdadAnswerKind kind, const char *reason)
{
  g_autofree char *before = self->reason;

  self->failure = kind;
  self->reason = dup_line (reason);
  if (g_strcmp0 (before, self->reason) != 0)
    add_line (self, RED, "✗ ", reason);
}

void
tdad_transcript_add_usage (TdadTranscript *self)
{
  g_autoptr (GString) line = g_string_new (NULL);

  end_sentence (self);
  if (self->input_tokens + self->output_tokens > 0)
    g_string_printf (line, _("%.0f tokens in, %.0f out"), (double)self->input_tokens,
                     (double)self->output_tokens);
  if (self->cost_usd > 0)
    g_string_append_printf (line, "%s$%.4f", line->len > 0 ? " · " : "", self->cost_usd);
  tdad_transcript_add_notice (self, line->str);
}
