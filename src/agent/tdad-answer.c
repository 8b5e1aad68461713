#include "agent/tdad-answer.h"

#include "base/tdad-text.h"

#define MAX_TEXT_CHARS 4000
#define DECORATION " \t\n#*_`" /* models like to answer in Markdown */

gboolean
tdad_answer_kind_is_unavailable (TdadAnswerKind kind)
{
  return kind == TDAD_ANSWER_LIMITED || kind == TDAD_ANSWER_OUTAGE || kind == TDAD_ANSWER_NO_CREDIT
         || kind == TDAD_ANSWER_NOT_LOGGED_IN;
}

TdadAnswer *
tdad_answer_new (TdadAnswerKind kind, const char *text)
{
  TdadAnswer *self = g_new0 (TdadAnswer, 1);

  self->kind = kind;
  self->refused = g_new0 (char *, 1);
  self->text
      = g_strstrip (g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), MAX_TEXT_CHARS)));
  return self;
}

TdadAnswer *
tdad_answer_parse (const char *text)
{
  static const char *const words[] = {
    [TDAD_ANSWER_DONE] = "DONE",
    [TDAD_ANSWER_STUCK] = "STUCK",
    [TDAD_ANSWER_DISPUTE] = "DISPUTE",
  };
  g_autofree char *plain = tdad_text_from_output (text, strlen (text));
  const char *start = plain + strspn (plain, DECORATION);

  if (tdad_text_is_blank (plain))
    return NULL;
  for (guint kind = 0; kind < G_N_ELEMENTS (words); kind++) {
    gsize length = strlen (words[kind]);

    if (g_ascii_strncasecmp (start, words[kind], length) == 0 && !g_ascii_isalnum (start[length]))
      return tdad_answer_new (kind, start + length + strspn (start + length, ":*_"));
  }
  return tdad_answer_new (TDAD_ANSWER_DONE, plain);
}

TdadAnswer *
tdad_answer_copy (const TdadAnswer *self)
{
  TdadAnswer *copy = g_memdup2 (self, sizeof *self);

  copy->text = g_strdup (self->text);
  copy->agent = g_strdup (self->agent);
  copy->refused = g_strdupv (self->refused);
  return copy;
}

void
tdad_answer_free (TdadAnswer *self)
{
  g_strfreev (self->refused);
  g_free (self->text);
  g_free (self->agent);
  g_free (self);
}
