#include "workspace/tdad-review-comments.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-project.h"
#include "prompt/tdad-prompt.h"
#include "prompt/tdad-quote.h"
#include "store/tdad-store-refactors.h"
#include "workspace/tdad-workspace-record.h"
#include <glib/gi18n.h>

#define COMMENT "\\A(.+?):(\\d{1,9})(?:-(\\d{1,9}))?:\\s*(\\S.*)\\z"
#define LINES_AROUND 2
#define MOST_LINES 20
#define LINE_BYTES 200

/* Sets @commit to the one that holds the waiting change, or to NULL if that is in the checkout. */
static gboolean
find_change (const char *root, const char *key, char **commit, GError **error)
{
  g_autoptr (TdadWorkspaceRecord) job = tdad_workspace_record_load (root, key);
  g_autoptr (TdadRefactor) refactor = tdad_store_read_proposal (root, key, NULL);

  if (job == NULL && refactor == NULL)
    return tdad_fail_invalid (error, _("“%s” has no waiting change to comment on"), key);
  *commit = g_strdup (job == NULL ? refactor->head : job->is_in_place ? NULL : job->head);
  return TRUE;
}

static GStrv
read_lines (const char *root, const char *commit, const char *path, GError **error)
{
  g_autoptr (GBytes) content = commit != NULL ? tdad_git_read_file (root, commit, path)
                                              : tdad_file_read (root, path, NULL);

  if (content == NULL) {
    tdad_fail_invalid (error, _("%s: the change has no such file; name it as `tdad diff` does"),
                       path);
    return NULL;
  }

  g_autofree char *text
      = tdad_text_from_output (g_bytes_get_data (content, NULL), g_bytes_get_size (content));
  if (g_str_has_suffix (text, "\n"))
    text[strlen (text) - 1] = '\0';
  return g_strsplit_set (tdad_text_skip_bom (text), "\n", -1);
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

/* It goes into a prompt, so it is in English. */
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
  g_string_append_printf (note, "%sOn `%s:%u`:\n\n%s\n\n%s", note->len > 0 ? "\n\n" : "",
                          path != NULL ? path : typed, first, quoted, text);
  return TRUE;
}

char *
tdad_review_comments_dup_note (const char *root, const char *target, const char *note,
                               const char *const *comments, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  const TdadNode *feature = tdad_project_find_feature (project, target, error);
  g_autoptr (GString) whole = g_string_new (note);
  g_autofree char *commit = NULL;

  if (feature == NULL || !find_change (project->root, feature->key, &commit, error))
    return NULL;
  for (guint i = 0; comments[i] != NULL; i++)
    if (!append_comment (whole, project->root, commit, comments[i], error))
      return NULL;
  if (whole->len <= TDAD_MAX_NOTE_BYTES)
    return g_strdup (whole->str);
  tdad_fail_invalid (error,
                     _("with their lines, these comments take %u bytes, and a prompt has room for "
                       "%u; send some now, and the rest in the next review"),
                     (guint)whole->len, TDAD_MAX_NOTE_BYTES);
  return NULL;
}
