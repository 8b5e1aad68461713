#include "runner/evidence/tdad-excerpt.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"

#define LINES_AROUND 2
/* A longer line is generated code, and half of it could hold half a secret. */
#define MAX_LINE_BYTES 400

#define PLAIN_LINES "(?:^ *\\d* \\|.*\\n?)*"
#define EXCERPT PLAIN_LINES "^ *> *(\\d+) \\|.*\\n?" PLAIN_LINES

static GMatchInfo *
match (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) info = NULL;

  return g_regex_match (regex, text, 0, &info) ? g_steal_pointer (&info) : NULL;
}

static guint
fetch_number (const GMatchInfo *info, int group)
{
  g_autofree char *digits = g_match_info_fetch (info, group);

  return (guint)g_ascii_strtoull (digits, NULL, 10);
}

static char *
quote (const char *source, guint line)
{
  g_autofree char *text = g_strchomp (tdad_text_with_lf (source));
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  guint last = MIN (line + LINES_AROUND, g_strv_length (lines));
  g_autoptr (GString) quoted = g_string_new ("\n");

  if (line == 0 || line > last)
    return NULL;
  for (guint i = MAX (line, LINES_AROUND + 1) - LINES_AROUND; i <= last; i++)
    g_string_append_printf (quoted, "\n%c %4u | %s", i == line ? '>' : ' ', i,
                            strlen (lines[i - 1]) > MAX_LINE_BYTES ? "…" : lines[i - 1]);
  g_string_append_c (quoted, '\n');
  return tdad_text_from_output (quoted->str, quoted->len);
}

void
tdad_excerpt_ensure (const char *root, TdadTestResult *test)
{
  if (test->error == NULL || test->capture.frames->len == 0)
    return;

  const TdadFrame *frame = test->capture.frames->pdata[0];
  g_autoptr (GMatchInfo) present = match (EXCERPT, test->error);
  g_autofree char *source = present == NULL ? tdad_file_read_text (root, frame->file, NULL) : NULL;
  g_autofree char *quoted = source != NULL ? quote (source, frame->line) : NULL;

  if (quoted == NULL)
    return;

  const char *stack = strstr (test->error, "\n    at ");
  g_autofree char *old = test->error;
  g_autofree char *message = g_strndup (old, stack != NULL ? (gsize)(stack - old) : strlen (old));
  test->error = g_strconcat (g_strchomp (message), quoted, stack, NULL);
}

/* Frames may begin with those of a server or a page, which the error does not name. */
static char *
dup_file_at (const TdadTestResult *test, guint line)
{
  for (guint i = 0; i < test->capture.frames->len; i++) {
    const TdadFrame *frame = test->capture.frames->pdata[i];

    if (frame->line == line && strstr (test->error, frame->file) != NULL)
      return g_strdup (frame->file);
  }
  return NULL;
}

static void
read_code (TdadExcerpt *self, const char *quoted)
{
  g_autoptr (GMatchInfo) line = match ("^[ >]*(\\d+) \\| ?(.*)$", quoted);
  GString *code = g_string_new (NULL);

  self->first_line = fetch_number (line, 1);
  for (const char *gap = ""; g_match_info_matches (line); g_match_info_next (line, NULL)) {
    g_autofree char *text = g_match_info_fetch (line, 2);

    g_string_append_printf (code, "%s%s", gap, text);
    gap = "\n";
  }
  self->code = g_string_free (code, FALSE);
}

TdadExcerpt *
tdad_excerpt_find (const TdadTestResult *test)
{
  TdadExcerpt *self = g_new0 (TdadExcerpt, 1);
  g_autoptr (GMatchInfo) found = match (EXCERPT, test->error);
  int start = (int)strlen (test->error);
  int end = start;

  if (found != NULL) {
    g_autofree char *quoted = g_match_info_fetch (found, 0);

    g_match_info_fetch_pos (found, 0, &start, &end);
    read_code (self, quoted);
    self->failing_line = fetch_number (found, 1);
    self->file = dup_file_at (test, self->failing_line);
  }
  self->before = g_strchomp (g_strndup (test->error, start));
  self->after = g_strstrip (g_strdup (test->error + end));
  if (self->file != NULL && strchr (self->after, '\n') == NULL
      && strstr (self->after, self->file) != NULL)
    self->after[0] = '\0';
  return self;
}

void
tdad_excerpt_free (TdadExcerpt *self)
{
  g_free (self->before);
  g_free (self->code);
  g_free (self->after);
  g_free (self->file);
  g_free (self);
}
