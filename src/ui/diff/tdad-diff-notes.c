#include "ui/diff/tdad-diff-notes.h"
#include "base/tdad-text.h"

struct TdadDiffNotes {
  GStrv flags;
  GPtrArray *comments;
  TdadLineComment *draft;
  gboolean is_draft_new; /* and so is not owned by `comments` */
};

static GPtrArray *
new_comments (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_line_comment_free);
}

TdadDiffNotes *
tdad_diff_notes_new (void)
{
  TdadDiffNotes *self = g_new0 (TdadDiffNotes, 1);

  self->flags = g_new0 (char *, 1);
  self->comments = new_comments ();
  return self;
}

void
tdad_diff_notes_free (TdadDiffNotes *self)
{
  tdad_diff_notes_end (self, NULL);
  g_ptr_array_unref (self->comments);
  g_strfreev (self->flags);
  g_free (self);
}

gboolean
tdad_diff_notes_set_flags (TdadDiffNotes *self, const char *const *flags)
{
  if (flags ? g_strv_equal (flags, (const char *const *)self->flags) : !self->flags[0])
    return FALSE;
  tdad_text_replace_strings (&self->flags, flags);
  return TRUE;
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const TdadLineComment *a = *(TdadLineComment *const *)first;
  const TdadLineComment *b = *(TdadLineComment *const *)second;
  int order = strcmp (a->path, b->path);

  return order != 0 ? order : (a->line > b->line) - (a->line < b->line);
}

static gboolean
are_same (GPtrArray *first, GPtrArray *second)
{
  for (guint i = 0; first->len == second->len && i < first->len; i++) {
    const TdadLineComment *a = first->pdata[i];
    const TdadLineComment *b = second->pdata[i];

    if (compare_places (&a, &b) != 0 || a->first_line != b->first_line || a->is_old != b->is_old
        || g_strcmp0 (a->text, b->text) != 0)
      return FALSE;
  }
  return first->len == second->len;
}

gboolean
tdad_diff_notes_set_comments (TdadDiffNotes *self, GPtrArray *comments)
{
  g_autoptr (GPtrArray) copies = new_comments ();

  for (guint i = 0; comments && i < comments->len; i++)
    g_ptr_array_add (copies, tdad_diff_comment_copy (comments->pdata[i]));
  g_ptr_array_sort (copies, compare_places);
  if (are_same (copies, self->comments))
    return FALSE;
  tdad_diff_notes_end (self, NULL);
  g_ptr_array_unref (self->comments);
  self->comments = g_steal_pointer (&copies);
  return TRUE;
}

GPtrArray *
tdad_diff_notes_get_comments (TdadDiffNotes *self)
{
  return self->comments;
}

void
tdad_diff_notes_begin (TdadDiffNotes *self, TdadLineComment *comment)
{
  g_assert (self->draft == NULL);
  self->draft = comment;
  self->is_draft_new = !g_ptr_array_find (self->comments, comment, NULL);
}

TdadLineComment *
tdad_diff_notes_get_draft (TdadDiffNotes *self)
{
  return self->draft;
}

gboolean
tdad_diff_notes_end (TdadDiffNotes *self, const char *text)
{
  TdadLineComment *draft = g_steal_pointer (&self->draft);
  g_autofree char *trimmed = text ? g_strstrip (g_strdup (text)) : NULL;

  if (!draft)
    return FALSE;
  if (self->is_draft_new && tdad_text_is_blank (trimmed)) {
    tdad_line_comment_free (draft);
    return FALSE;
  }
  if (!trimmed || g_strcmp0 (trimmed, draft->text) == 0)
    return FALSE;
  if (!*trimmed)
    return g_ptr_array_remove (self->comments, draft);

  g_free (draft->text);
  draft->text = g_steal_pointer (&trimmed);
  if (self->is_draft_new)
    g_ptr_array_add (self->comments, draft);
  g_ptr_array_sort (self->comments, compare_places);
  return TRUE;
}

/* The number in `… path:12`, or 0. */
static guint
read_line_named (const char *flag, const char *path)
{
  for (const char *found = flag; *path && (found = strstr (found, path)); found++) {
    const char *after = found + strlen (path);

    if ((found == flag || found[-1] == ' ') && *after == ':' && g_ascii_isdigit (after[1]))
      return (guint)g_ascii_strtoull (after + 1, NULL, 10);
  }
  return 0;
}

static void
add_note (GArray *notes, TdadDiffNote note)
{
  g_array_append_val (notes, note);
}

static void
place_marks (TdadDiffNotes *self, GArray *notes, const TdadPatchFile *file, int index)
{
  for (guint i = 0; i < file->marks->len; i++) {
    const TdadPatchMark *mark = &g_array_index (file->marks, TdadPatchMark, i);

    add_note (notes, (TdadDiffNote){ TDAD_ROW_UNTESTED, index, mark->line, mark->text });
  }
  for (char **flag = self->flags; *flag; flag++) {
    guint number = read_line_named (*flag, file->path);

    if (number > 0)
      add_note (notes, (TdadDiffNote){ TDAD_ROW_FLAG, index,
                                       tdad_patch_file_find_line (file, number), *flag });
  }
}

static void
place_comment (GArray *notes, const TdadPatch *patch, const TdadLineComment *comment)
{
  int file = tdad_patch_find_file (patch, comment->path);
  int line
      = file < 0 ? -1 : tdad_diff_comment_find_line (comment, tdad_patch_get_file (patch, file));

  add_note (notes, (TdadDiffNote){ TDAD_ROW_COMMENT, file, line, comment });
}

GArray *
tdad_diff_notes_place (TdadDiffNotes *self, const TdadPatch *patch)
{
  GArray *notes = g_array_new (FALSE, FALSE, sizeof (TdadDiffNote));

  for (guint i = 0; i < patch->files->len; i++)
    place_marks (self, notes, tdad_patch_get_file (patch, i), (int)i);
  for (guint i = 0; i < self->comments->len; i++)
    place_comment (notes, patch, self->comments->pdata[i]);
  if (self->draft && self->is_draft_new)
    place_comment (notes, patch, self->draft);
  return notes;
}

TdadNoteCount *
tdad_diff_notes_count (TdadDiffNotes *self, const TdadPatch *patch)
{
  g_autoptr (GArray) notes = tdad_diff_notes_place (self, patch);
  TdadNoteCount *counts = g_new0 (TdadNoteCount, patch->files->len);

  for (guint i = 0; i < notes->len; i++) {
    const TdadDiffNote *note = &g_array_index (notes, TdadDiffNote, i);

    if (note->file >= 0 && note->kind != TDAD_ROW_COMMENT)
      counts[note->file].n_marks++;
    else if (note->file >= 0 && ((const TdadLineComment *)note->data)->text)
      counts[note->file].n_comments++;
  }
  return counts;
}
