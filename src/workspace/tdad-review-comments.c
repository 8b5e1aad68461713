#include "workspace/tdad-review-comments.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "prompt/tdad-prompt.h"
#include "prompt/tdad-quote.h"
#include <glib/gi18n.h>

#define COMMENT "\\A(.+?):(\\d{1,9})(?:-(\\d{1,9}))?:\\s*(\\S.*)\\z"
#define LINES_AROUND 2
#define MOST_LINES 20
#define LINE_BYTES 200

static GStrv
split_lines (GBytes *content)
{
  g_autofree char *text
      = tdad_text_from_output (g_bytes_get_data (content, NULL), g_bytes_get_size (content));

  if (g_str_has_suffix (text, "\n"))
    text[strlen (text) - 1] = '\0';
  return g_strsplit_set (tdad_text_skip_bom (text), "\n", -1);
}

static GStrv
read_lines (const char *root, const char *commit, const char *path, GError **error)
{
  g_autoptr (GBytes) content = commit != NULL ? tdad_git_read_file (root, commit, path)
                                              : tdad_file_read (root, path, NULL);

  if (content != NULL)
    return split_lines (content);
  tdad_fail_invalid (error, _("%s: the change has no such file; name it as `tdad diff` does"),
                     path);
  return NULL;
}

static char *
quote_lines (const char *root, GStrv lines, guint first, guint last)
{
  g_autoptr (GString) excerpt = g_string_new (NULL);
  g_autoptr (TdadMask) mask = tdad_mask_new (root);
  guint start = first > LINES_AROUND ? first - LINES_AROUND : 1;
  guint end = MIN (MIN (last + LINES_AROUND, start + MOST_LINES), g_strv_length (lines));

  for (guint number = start; number <= end; number++) {
    g_autofree char *masked = tdad_mask_text (mask, lines[number - 1]);
    g_autofree char *line = tdad_clip (masked, LINE_BYTES, TDAD_KEEP_START);

    g_string_append_printf (excerpt, "%c %4u  %s\n", number >= first && number <= last ? '>' : ' ',
                            number, line);
  }
  return tdad_fence (excerpt->str, "");
}

static guint
fetch_number (const GMatchInfo *match, int group)
{
  g_autofree char *digits = g_match_info_fetch (match, group);

  return (guint)g_ascii_strtoull (digits, NULL, 10);
}

/* These go into a prompt, so they are in English. @quoted may be NULL. */
static void
append_entry (GString *note, const char *place, const char *quoted, const char *text)
{
  g_string_append_printf (note, "%sOn %s:\n\n%s%s%s", note->len > 0 ? "\n\n" : "", place,
                          quoted != NULL ? quoted : "", quoted != NULL ? "\n\n" : "", text);
}

static char *
finish_note (const GString *note, GError **error)
{
  if (note->len <= TDAD_MAX_NOTE_BYTES)
    return g_strdup (note->str);
  tdad_fail_invalid (error,
                     _("with their lines, these comments take %u bytes, and a prompt has room for "
                       "%u; send some now, and the rest in the next review"),
                     (guint)note->len, TDAD_MAX_NOTE_BYTES);
  return NULL;
}

static gboolean
append_comment (GString *note, const char *root, const char *commit, const char *comment,
                GError **error)
{
  g_autoptr (GRegex) form = g_regex_new (COMMENT, G_REGEX_DOTALL, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_regex_match (form, comment, 0, &match))
    return tdad_fail_invalid (error, _("“%s” is not of the form FILE:LINE:TEXT"), comment);

  g_autofree char *typed = g_match_info_fetch (match, 1);
  g_autofree char *path = tdad_path_normalize (typed);
  g_autofree char *text = g_match_info_fetch (match, 4);
  guint first = fetch_number (match, 2), last = MAX (first, fetch_number (match, 3));
  g_auto (GStrv) lines = read_lines (root, commit, path != NULL ? path : typed, error);
  if (lines == NULL)
    return FALSE;
  if (first == 0 || last > g_strv_length (lines))
    return tdad_fail_invalid (error, _("%s: has no line %u in the change"), typed,
                              first == 0 ? 0 : last);

  g_autofree char *quoted = quote_lines (root, lines, first, last);
  g_autofree char *place = g_strdup_printf ("`%s:%u`", path != NULL ? path : typed, first);
  append_entry (note, place, quoted, text);
  return TRUE;
}

char *
tdad_review_comments_dup_note (const char *root, const char *commit, const char *note,
                               const char *const *comments, GError **error)
{
  g_autoptr (GString) whole = g_string_new (note);

  for (guint i = 0; comments[i] != NULL; i++)
    if (!append_comment (whole, root, commit, comments[i], error))
      return NULL;
  return finish_note (whole, error);
}

/* Comments from the window */

void
tdad_line_comment_free (TdadLineComment *self)
{
  g_free (self->path);
  g_free (self->code);
  g_free (self->text);
  g_free (self);
}

/* The nearest line that still has the comment's code, or 0. */
static guint
find_line (GStrv lines, const TdadLineComment *comment)
{
  g_autofree char *wanted = comment->code != NULL ? g_strchomp (g_strdup (comment->code)) : NULL;
  gint64 nearest = 0, line = comment->line;

  for (guint i = 0; lines[i] != NULL; i++)
    if ((wanted != NULL ? g_str_equal (g_strchomp (lines[i]), wanted) : i + 1 == line)
        && (nearest == 0 || ABS (i + 1 - line) < ABS (nearest - line)))
      nearest = i + 1;
  return (guint)nearest;
}

static void
append_line_comment (GString *note, const TdadChangeVersions *change,
                     const TdadLineComment *comment)
{
  g_autoptr (GBytes) content = tdad_change_versions_read (
      change, comment->path, comment->is_old ? TDAD_SIDE_BEFORE : TDAD_SIDE_AFTER);
  g_auto (GStrv) lines = content != NULL && comment->line > 0 ? split_lines (content) : NULL;
  guint last = lines != NULL ? find_line (lines, comment) : 0;
  guint span
      = comment->first_line > 0 ? comment->line - MIN (comment->first_line, comment->line) : 0;
  guint first = last > span ? last - span : 1;
  g_autofree char *quoted = NULL;
  g_autofree char *place = NULL;

  if (last > 0) {
    quoted = quote_lines (change->root, lines, first, last);
    place = g_strdup_printf ("`%s:%u`%s", comment->path, first,
                             comment->is_old ? ", as it was before the change" : "");
  } else if (comment->line > 0 && comment->code != NULL) {
    quoted = quote_lines (change->root, (char *[]){ comment->code, NULL }, 1, 1);
    place = g_strdup_printf ("a line that `%s` no longer has", comment->path);
  } else {
    place = g_strdup_printf ("`%s`", comment->path);
  }
  append_entry (note, place, quoted, comment->text);
}

char *
tdad_line_comments_dup_note (GPtrArray *comments, const TdadChangeVersions *change,
                             const char *note, GError **error)
{
  g_autoptr (GString) whole = g_string_new (note);

  for (guint i = 0; i < comments->len; i++)
    append_line_comment (whole, change, comments->pdata[i]);
  return finish_note (whole, error);
}
