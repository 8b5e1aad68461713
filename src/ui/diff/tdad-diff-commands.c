#include "ui/diff/tdad-diff-commands.h"
#include "base/tdad-text.h"
#include "ui/diff/tdad-comment-card.h"

typedef struct {
  GtkWidget *owner;
  TdadDiffLines *lines;
  const TdadDiffListener *listener;
  TdadLineComment *discarded; /* the last text that was deleted or cancelled */
  const TdadPatch *discarded_in;
} Commands;

static TdadDiffRows *
get_rows (Commands *self)
{
  return tdad_diff_lines_get_rows (self->lines);
}

static TdadDiffNotes *
get_notes (Commands *self)
{
  return tdad_diff_lines_get_notes (self->lines);
}

static const TdadPatchFile *
get_file (Commands *self, const TdadDiffRow *row)
{
  return tdad_patch_get_file (tdad_diff_lines_get_patch (self->lines), row->file);
}

/* The row that a button names, or else the current one, which it then gives the cursor. */
static const TdadDiffRow *
choose_row (Commands *self, GVariant *parameter)
{
  TdadDiffSelection selection = tdad_diff_lines_get_selection (self->lines);
  int row = parameter ? (int)g_variant_get_uint32 (parameter)
                      : tdad_diff_lines_get_current_row (self->lines);

  if (row < 0 || row >= (int)tdad_diff_rows_count (get_rows (self)))
    return NULL;
  if (row != (int)selection.cursor.row)
    tdad_diff_lines_select (self->lines, tdad_diff_selection_at (row, selection.side));
  return tdad_diff_rows_get (get_rows (self), row);
}

static void
remember_discarded (Commands *self, const TdadLineComment *comment, const char *text)
{
  if (tdad_text_is_blank (text))
    return;
  g_clear_pointer (&self->discarded, tdad_line_comment_free);
  self->discarded = tdad_diff_comment_copy (comment);
  g_free (self->discarded->text);
  self->discarded->text = g_strdup (text);
  self->discarded_in = tdad_diff_lines_get_patch (self->lines);
}

static void
end_draft (Commands *self, const char *text)
{
  gboolean has_changed = tdad_diff_notes_end (get_notes (self), text);

  tdad_diff_lines_refresh (self->lines);
  if (has_changed)
    self->listener->comments_changed (self->owner);
}

static char *
dup_typed (Commands *self)
{
  GtkWidget *editor = tdad_diff_lines_get_editor (self->lines);

  return editor ? tdad_comment_card_dup_text (TDAD_COMMENT_CARD (editor)) : NULL;
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *text = dup_typed (self);

  if (text)
    end_draft (self, text);
}

static void
cancel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const TdadLineComment *draft = tdad_diff_notes_get_draft (get_notes (self));
  g_autofree char *text = dup_typed (self);

  if (!text)
    return;
  if (g_strcmp0 (text, draft->text) != 0)
    remember_discarded (self, draft, text);
  end_draft (self, NULL);
}

static void
begin_draft (Commands *self, TdadLineComment *comment)
{
  int file = tdad_patch_find_file (tdad_diff_lines_get_patch (self->lines), comment->path);

  if (file >= 0)
    tdad_diff_rows_set_folded (get_rows (self), file, FALSE);
  tdad_diff_notes_begin (get_notes (self), comment);
  tdad_diff_lines_refresh (self->lines);
  tdad_diff_lines_go_to_row (self->lines, tdad_diff_rows_find_note (get_rows (self), comment),
                             TDAD_REVEAL_NEAR);
  gtk_widget_grab_focus (tdad_diff_lines_get_editor (self->lines));
}

static void
comment (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Commands *self = data;
  const TdadDiffRow *row = choose_row (self, parameter);
  TdadDiffSelection selection = tdad_diff_lines_get_selection (self->lines);
  int first;
  int last;

  if (!row || row->file < 0 || !tdad_diff_lines_get_can_comment (self->lines))
    return;
  tdad_diff_selection_get_lines (&selection, get_rows (self), &first, &last);

  TdadLineComment *fresh = tdad_diff_comment_new (get_file (self, row), first, last);
  save (NULL, NULL, self);
  begin_draft (self, fresh);
}

/* Saves the open editor, which may move the rows. Returns the comment that was chosen, if any. */
static TdadLineComment *
choose_comment (Commands *self, GVariant *parameter)
{
  const TdadDiffRow *row = choose_row (self, parameter);
  gconstpointer chosen = row && row->kind == TDAD_ROW_COMMENT ? row->data : NULL;
  guint index;

  if (!chosen || !tdad_diff_lines_get_can_comment (self->lines))
    return NULL;
  save (NULL, NULL, self);

  GPtrArray *comments = tdad_diff_notes_get_comments (get_notes (self));
  return g_ptr_array_find (comments, chosen, &index) ? comments->pdata[index] : NULL;
}

static void
edit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  TdadLineComment *chosen = choose_comment (self, parameter);

  if (chosen)
    begin_draft (self, chosen);
}

static void
delete_comment (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  TdadLineComment *chosen = choose_comment (self, parameter);

  if (!chosen)
    return;
  remember_discarded (self, chosen, chosen->text);
  tdad_diff_notes_begin (get_notes (self), chosen);
  end_draft (self, "");
  gtk_widget_grab_focus (GTK_WIDGET (((Commands *)self)->lines));
}

static void
bring_back (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Commands *self = data;

  if (!self->discarded || self->discarded_in != tdad_diff_lines_get_patch (self->lines)
      || !tdad_diff_lines_get_can_comment (self->lines))
    return;
  save (NULL, NULL, self);
  begin_draft (self, g_steal_pointer (&self->discarded));
}

static void
fold (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Commands *self = data;
  const TdadDiffRow *row = choose_row (self, parameter);
  int file = row ? row->file : -1;

  if (file < 0)
    return;
  save (NULL, NULL, self);

  gboolean was_folded = tdad_diff_rows_is_folded (get_rows (self), file);
  tdad_diff_rows_set_folded (get_rows (self), file, !was_folded);
  tdad_diff_lines_refresh (self->lines);
  /* At the bottom of the view, its lines would unfold out of sight. */
  if (was_folded)
    tdad_diff_lines_go_to_row (self->lines, tdad_diff_rows_find (get_rows (self), file, -1, 0),
                               TDAD_REVEAL_CONTEXT);
}

static void
activate (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const TdadDiffRow *row = choose_row (self, NULL);

  if (row)
    (row->kind == TDAD_ROW_HEADING   ? fold
     : row->kind == TDAD_ROW_COMMENT ? edit
                                     : comment) (NULL, NULL, self);
}

static void
open_file (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Commands *self = data;
  const TdadDiffRow *row = choose_row (self, parameter);

  if (!row || row->file < 0)
    return;

  const TdadPatchFile *file = get_file (self, row);
  self->listener->open_file (self->owner, file->path,
                             tdad_patch_file_find_number (
                                 file, MAX (row->lines[TDAD_DIFF_OLD], row->lines[TDAD_DIFF_NEW])));
}

static void
copy (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Commands *self = data;
  TdadDiffSelection selection = tdad_diff_lines_get_selection (self->lines);
  TdadDiffPlace from;
  TdadDiffPlace to;

  if (tdad_diff_rows_count (get_rows (self)) == 0)
    return;

  const TdadDiffRow *row = tdad_diff_rows_get (get_rows (self), selection.cursor.row);
  gboolean is_selected = tdad_diff_selection_get_bounds (&selection, &from, &to);
  g_autofree char *code = tdad_diff_rows_dup_text (
      get_rows (self), tdad_diff_selection_get_side (&selection, get_rows (self)), from, to);
  const char *text = is_selected || row->kind == TDAD_ROW_CODE ? code
                     : row->kind == TDAD_ROW_COMMENT ? ((const TdadLineComment *)row->data)->text
                     : row->data                     ? row->data
                                                     : get_file (self, row)->path;
  if (text)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (self->owner), text);
}

static void
select_file (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Commands *self = data;
  const TdadDiffRow *row = choose_row (self, NULL);
  TdadDiffSelection selection = tdad_diff_lines_get_selection (self->lines);

  if (!row || row->file < 0)
    return;
  selection.anchor.row = tdad_diff_rows_find (get_rows (self), row->file, -1, 0);
  while (selection.cursor.row + 1 < tdad_diff_rows_count (get_rows (self))
         && tdad_diff_rows_get (get_rows (self), selection.cursor.row + 1)->file == row->file)
    selection.cursor.row++;
  selection.is_by_line = TRUE;
  tdad_diff_lines_select (self->lines, selection);
}

static void
step_change (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Commands *self = data;
  int from = tdad_diff_lines_get_current_row (self->lines);
  int row = from < 0 ? -1
                     : tdad_diff_rows_find_change (get_rows (self), from,
                                                   g_variant_get_int32 (parameter));

  gtk_widget_grab_focus (GTK_WIDGET (self->lines));
  if (row >= 0)
    tdad_diff_lines_go_to_row (self->lines, row, TDAD_REVEAL_CONTEXT);
  else
    gtk_widget_error_bell (self->owner);
}

/* Back goes to the start of this file first. Folded files stay folded. */
static void
step_file (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Commands *self = data;
  int from = tdad_diff_lines_get_current_row (self->lines);
  const TdadDiffRow *row = from < 0 ? NULL : tdad_diff_rows_get (get_rows (self), from);
  int file = !row                                  ? -1
             : g_variant_get_int32 (parameter) > 0 ? row->file + 1
                                                   : row->file - (row->kind == TDAD_ROW_HEADING);

  gtk_widget_grab_focus (GTK_WIDGET (self->lines));
  if (file >= 0 && file < (int)tdad_diff_lines_get_patch (self->lines)->files->len)
    tdad_diff_lines_go_to_row (self->lines, tdad_diff_rows_find (get_rows (self), file, -1, 0),
                               TDAD_REVEAL_TOP);
  else
    gtk_widget_error_bell (self->owner);
}

static void
commands_free (gpointer data)
{
  g_clear_pointer (&((Commands *)data)->discarded, tdad_line_comment_free);
  g_free (data);
}

void
tdad_diff_commands_install (GtkWidget *owner, TdadDiffLines *lines,
                            const TdadDiffListener *listener)
{
  static const GActionEntry actions[] = {
    { .name = "activate", .activate = activate },
    { .name = "bring-back", .activate = bring_back },
    { .name = "cancel", .activate = cancel },
    { .name = "comment", .activate = comment },
    { .name = "comment-on", .activate = comment, .parameter_type = "u" },
    { .name = "copy", .activate = copy },
    { .name = "delete", .activate = delete_comment, .parameter_type = "u" },
    { .name = "delete-here", .activate = delete_comment },
    { .name = "edit", .activate = edit, .parameter_type = "u" },
    { .name = "fold", .activate = fold, .parameter_type = "u" },
    { .name = "fold-here", .activate = fold },
    { .name = "open", .activate = open_file, .parameter_type = "u" },
    { .name = "open-here", .activate = open_file },
    { .name = "save", .activate = save },
    { .name = "select-file", .activate = select_file },
    { .name = "step-change", .activate = step_change, .parameter_type = "i" },
    { .name = "step-file", .activate = step_file, .parameter_type = "i" },
  };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  Commands *self = g_new0 (Commands, 1);

  *self = (Commands){ .owner = owner, .lines = lines, .listener = listener };
  g_object_set_data_full (G_OBJECT (group), "commands", self, commands_free);
  g_action_map_add_action_entries (G_ACTION_MAP (group), actions, G_N_ELEMENTS (actions), self);
  gtk_widget_insert_action_group (owner, "lines", G_ACTION_GROUP (group));
}
