#include "ui/diff/tdad-diff-wording.h"
#include <glib/gi18n.h>

char *
tdad_diff_describe_size (const TdadPatch *patch)
{
  return g_strdup_printf (ngettext ("%u file", "%u files", patch->files->len), patch->files->len);
}

const char *
tdad_diff_describe_group (TdadPatchGroup group)
{
  static const char *const names[] = {
    [TDAD_PATCH_APP] = N_("App"),
    [TDAD_PATCH_TESTS] = N_("Tests"),
    [TDAD_PATCH_OTHER] = N_("Docs and Tooling"),
    [TDAD_PATCH_GENERATED] = N_("Generated"),
  };

  return gettext (names[group]);
}

static const char *
describe_mode (const TdadPatchFile *file)
{
  if (g_strcmp0 (file->new_mode, "100755") == 0)
    return _("Executable");
  if (g_strcmp0 (file->new_mode, "120000") == 0)
    return _("Symbolic link");
  if (g_strcmp0 (file->new_mode, "160000") == 0)
    return _("Submodule");
  return g_strcmp0 (file->old_mode, "100755") == 0 ? _("No longer executable") : NULL;
}

char *
tdad_diff_describe_fate (const TdadPatchFile *file)
{
  g_autofree char *origin = !file->old_path ? NULL
                            : file->is_copy
                                ? g_strdup_printf (_("Copied from %s"), file->old_path)
                                : g_strdup_printf (_("Renamed from %s"), file->old_path);
  const char *fate = file->is_new ? _("New") : file->is_deleted ? _("Deleted") : origin;
  const char *mode = describe_mode (file);

  return fate && mode ? g_strconcat (fate, " · ", mode, NULL) : g_strdup (fate ? fate : mode);
}

char *
tdad_diff_describe_file (const TdadPatchFile *file)
{
  g_autofree char *fate = tdad_diff_describe_fate (file);
  g_autofree char *name = g_strjoin (", ", file->path, fate, NULL);

  /* Translators: a file's name, and how many of its lines were added and removed. */
  return g_strdup_printf (_("%s, %u added, %u removed"), name, file->n_added, file->n_removed);
}

const char *
tdad_diff_describe_no_lines (const TdadPatchFile *file)
{
  if (file->is_binary)
    return _("A binary file, which cannot be shown.");
  if (file->remark)
    return file->remark;
  if (file->is_new || file->is_deleted)
    return _("An empty file.");
  return file->old_path || file->new_mode
             ? _("Its content is unchanged.")
             : _("Only its line endings or permissions have changed.");
}

const char *
tdad_diff_describe_ending (const TdadPatchLine *line, gboolean has_mixed_endings)
{
  if (line->kind == TDAD_LINE_CONTEXT)
    return NULL;
  if (line->lacks_newline)
    return _("no newline at end of file");
  return has_mixed_endings && line->has_cr ? "CRLF" : NULL;
}

char *
tdad_diff_describe_place (const TdadLineComment *comment, gboolean has_path)
{
  guint first = comment->first_line;
  guint last = comment->line;
  g_autofree char *lines
      = last == 0 ? g_strdup (_("Whole file"))
        : first == 0
            ? g_strdup_printf (comment->is_old ? _("Removed line %u") : _("Line %u"), last)
        : comment->is_old ? g_strdup_printf (_("Removed lines %u–%u"), first, last)
                          : g_strdup_printf (_("Lines %u–%u"), first, last);

  return has_path ? g_strconcat (comment->path, " · ", lines, NULL) : g_steal_pointer (&lines);
}

static void
append_code (GString *words, const TdadPatchFile *file, TdadDiffRows *rows, guint index,
             TdadDiffSide side)
{
  TdadTextRange range;
  const TdadPatchLine *line = tdad_diff_rows_get_text (rows, index, side, &range);

  if (!line)
    return;

  g_autofree char *text = g_strndup (line->text + range.start, range.end - range.start);
  const char *ending = tdad_diff_describe_ending (line, file->has_mixed_endings);
  if (words->len > 0)
    g_string_append_c (words, '\n');
  if (line->kind == TDAD_LINE_REMOVED)
    g_string_append_printf (words, _("Removed line %u: %s"), line->old_number, text);
  else if (line->kind == TDAD_LINE_ADDED)
    g_string_append_printf (words, _("Added line %u: %s"), line->new_number, text);
  else
    g_string_append_printf (words, _("Line %u: %s"), line->new_number, text);
  if (ending)
    g_string_append_printf (words, " (%s)", ending);
}

static char *
describe_comment (const TdadDiffRow *row)
{
  const TdadLineComment *comment = row->data;
  g_autofree char *place = tdad_diff_describe_place (comment, row->file < 0);

  /* Translators: the first is a place, such as “Line 3”. */
  return g_strdup_printf (_("Comment (%s): %s"), place, comment->text ? comment->text : "");
}

char *
tdad_diff_describe_row (const TdadPatch *patch, TdadDiffRows *rows, guint index)
{
  const TdadDiffRow *row = tdad_diff_rows_get (rows, index);

  if (row->kind == TDAD_ROW_COMMENT)
    return describe_comment (row);

  const TdadPatchFile *file = tdad_patch_get_file (patch, row->file);
  switch (row->kind) {
  case TDAD_ROW_HEADING:
    return tdad_diff_describe_file (file);
  case TDAD_ROW_NO_LINES:
    return g_strdup (tdad_diff_describe_no_lines (file));
  case TDAD_ROW_HUNK:
    return g_strdup (tdad_patch_file_get_line (file, row->lines[TDAD_DIFF_NEW])->text);
  case TDAD_ROW_UNTESTED:
    return g_strdup_printf (_("Untested: %s"), (const char *)row->data);
  case TDAD_ROW_FLAG:
    return g_strdup_printf (_("Flag: %s"), (const char *)row->data);
  default:
    break;
  }

  GString *words = g_string_new (NULL);
  if (row->lines[TDAD_DIFF_OLD] != row->lines[TDAD_DIFF_NEW])
    append_code (words, file, rows, index, TDAD_DIFF_OLD);
  append_code (words, file, rows, index, TDAD_DIFF_NEW);
  return g_string_free (words, FALSE);
}
