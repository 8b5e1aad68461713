#include "ui/diff/tdad-diff-view.h"
#include "status/tdad-strength-wording.h"
#include "ui/diff/tdad-diff-commands.h"
#include "ui/diff/tdad-diff-files.h"
#include "ui/diff/tdad-diff-find-bar.h"
#include "ui/diff/tdad-diff-input.h"
#include "ui/diff/tdad-diff-wording.h"
#include "ui/diff/tdad-file-title.h"
#include "ui/model/tdad-window-state.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadDiffView {
  AdwBin parent_instance;
  GtkLabel *size;
  GtkLabel *added;
  GtkLabel *removed;
  GtkBox *tools;
  GtkToggleButton *find_toggle;
  GtkToggleButton *split_toggle;
  TdadDiffFindBar *find_bar;
  GtkStack *stack;
  AdwFlap *flap;
  TdadDiffFiles *files;
  TdadDiffLines *lines;
  gboolean has_made_room;
  char *diff;
  char *marked; /* the same, with its survivors */
};

enum { COMMENTS_CHANGED, OPEN_FILE, N_SIGNALS };
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (TdadDiffView, tdad_diff_view, ADW_TYPE_BIN)

static TdadDiffNotes *
get_notes (TdadDiffView *self)
{
  return tdad_diff_lines_get_notes (self->lines);
}

static void
show_summary (TdadDiffView *self)
{
  const TdadPatch *patch = tdad_diff_lines_get_patch (self->lines);
  g_autofree char *size = tdad_diff_describe_size (patch);
  gboolean has_rows = tdad_diff_rows_count (tdad_diff_lines_get_rows (self->lines)) > 0;

  tdad_look_set_text (self->size, size);
  tdad_file_title_show_counts (self->added, self->removed, patch->n_added, patch->n_removed);
  tdad_diff_files_show (self->files, patch, tdad_diff_notes_count (get_notes (self), patch));
  gtk_stack_set_visible_child_name (self->stack, has_rows ? "diff" : "empty");
}

void
tdad_diff_view_set_diff (TdadDiffView *self, const char *diff, const TdadStrength *strength,
                         const char *const *flags)
{
  diff = diff ? diff : "";

  g_autofree char *marked
      = strength && strength->survivors->len > 0 ? tdad_strength_mark_diff (strength, diff) : NULL;
  gboolean has_same_lines = g_strcmp0 (diff, self->diff) == 0;
  gboolean has_new_flags = tdad_diff_notes_set_flags (get_notes (self), flags);

  if (has_same_lines && !has_new_flags && g_strcmp0 (marked, self->marked) == 0)
    return;
  tdad_diff_lines_set_patch (self->lines, tdad_patch_parse (marked ? marked : diff),
                             has_same_lines);
  g_free (self->diff);
  self->diff = g_strdup (diff);
  g_free (self->marked);
  self->marked = g_steal_pointer (&marked);
  show_summary (self);
  tdad_diff_find_bar_renew (self->find_bar);
}

gboolean
tdad_diff_view_go_to (TdadDiffView *self, const char *path, guint line)
{
  const TdadPatch *patch = tdad_diff_lines_get_patch (self->lines);
  int file = tdad_patch_find_file (patch, path);

  if (file >= 0)
    tdad_diff_lines_go_to (self->lines, file,
                           tdad_patch_file_find_line (tdad_patch_get_file (patch, file), line), 0);
  return file >= 0;
}

void
tdad_diff_view_add_tool (TdadDiffView *self, GtkWidget *widget)
{
  gtk_box_append (self->tools, widget);
}

void
tdad_diff_view_set_can_comment (TdadDiffView *self, gboolean can_comment)
{
  if (!can_comment)
    tdad_diff_view_finish_comment (self);
  tdad_diff_lines_set_can_comment (self->lines, can_comment);
}

void
tdad_diff_view_set_comments (TdadDiffView *self, GPtrArray *comments)
{
  if (!tdad_diff_notes_set_comments (get_notes (self), comments))
    return;
  tdad_diff_lines_refresh (self->lines);
  show_summary (self);
}

GPtrArray *
tdad_diff_view_get_comments (TdadDiffView *self)
{
  return tdad_diff_notes_get_comments (get_notes (self));
}

void
tdad_diff_view_finish_comment (TdadDiffView *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "lines.save", NULL);
}

static void
on_comments_changed (gpointer self)
{
  show_summary (self);
  g_signal_emit (self, signals[COMMENTS_CHANGED], 0);
}

static void
on_open_file (gpointer self, const char *path, guint line)
{
  g_signal_emit (self, signals[OPEN_FILE], 0, path, line);
}

static gboolean
has_room_to_split (TdadDiffView *self, gpointer widget)
{
  return gtk_widget_get_width (widget) >= tdad_diff_lines_get_split_width (self->lines);
}

/* Hides the list of files if side by side needs its room. This happens once, so that the user can
 * show the list again. */
static void
make_room_to_split (TdadDiffView *self)
{
  if (!gtk_toggle_button_get_active (self->split_toggle) || !has_room_to_split (self, self->flap)) {
    if (self->has_made_room && !adw_flap_get_folded (self->flap))
      adw_flap_set_reveal_flap (self->flap, TRUE);
    self->has_made_room = FALSE;
  } else if (!self->has_made_room && !has_room_to_split (self, self->lines)) {
    self->has_made_room = TRUE;
    adw_flap_set_reveal_flap (self->flap, FALSE);
  }
}

static void
on_moved (TdadDiffView *self)
{
  int row = tdad_diff_lines_get_current_row (self->lines);
  gboolean has_room = has_room_to_split (self, self->flap);

  tdad_diff_files_set_current (
      self->files,
      row < 0 ? -1 : tdad_diff_rows_get (tdad_diff_lines_get_rows (self->lines), row)->file);
  make_room_to_split (self);
  if (has_room == gtk_widget_get_sensitive (GTK_WIDGET (self->split_toggle)))
    return;
  gtk_widget_set_sensitive (GTK_WIDGET (self->split_toggle), has_room);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->split_toggle),
                               has_room ? _("Side by Side") : _("Side by side needs more room"));
}

static void
on_file_chosen (TdadDiffView *self, guint file, gboolean is_final)
{
  if (!is_final) {
    tdad_diff_lines_go_to_row (
        self->lines, tdad_diff_rows_find (tdad_diff_lines_get_rows (self->lines), file, -1, 0),
        TDAD_REVEAL_TOP);
    return;
  }
  tdad_diff_lines_go_to (self->lines, file, -1, 0);
  gtk_widget_grab_focus (GTK_WIDGET (self->lines));
  if (adw_flap_get_folded (self->flap))
    adw_flap_set_reveal_flap (self->flap, FALSE);
}

static void
on_split_toggled (TdadDiffView *self)
{
  tdad_diff_lines_set_split (self->lines, gtk_toggle_button_get_active (self->split_toggle));
  make_room_to_split (self);
}

static void
toggle_split (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkToggleButton *toggle = TDAD_DIFF_VIEW (widget)->split_toggle;

  if (gtk_widget_get_sensitive (GTK_WIDGET (toggle)))
    gtk_toggle_button_set_active (toggle, !gtk_toggle_button_get_active (toggle));
  else
    gtk_widget_error_bell (widget);
}

static void
toggle_files (GtkWidget *widget, const char *name, GVariant *parameter)
{
  TdadDiffView *self = TDAD_DIFF_VIEW (widget);
  gboolean is_shown = !adw_flap_get_reveal_flap (self->flap);

  adw_flap_set_reveal_flap (self->flap, is_shown);
  gtk_widget_grab_focus (is_shown ? GTK_WIDGET (self->files) : GTK_WIDGET (self->lines));
}

static void
find (GtkWidget *widget, const char *name, GVariant *parameter)
{
  tdad_diff_find_bar_open (TDAD_DIFF_VIEW (widget)->find_bar);
}

static void
step (GtkWidget *widget, const char *name, GVariant *parameter)
{
  int direction = strstr (name, "next") ? 1 : -1;

  if (g_str_has_suffix (name, "match"))
    tdad_diff_find_bar_step (TDAD_DIFF_VIEW (widget)->find_bar, direction);
  else
    gtk_widget_activate_action (
        widget, g_str_has_suffix (name, "file") ? "lines.step-file" : "lines.step-change", "i",
        direction);
}

static gboolean
tdad_diff_view_grab_focus (GtkWidget *widget)
{
  TdadDiffView *self = TDAD_DIFF_VIEW (widget);

  return tdad_diff_lines_get_current_row (self->lines) >= 0
         && gtk_widget_grab_focus (GTK_WIDGET (self->lines));
}

static void
tdad_diff_view_finalize (GObject *object)
{
  g_free (TDAD_DIFF_VIEW (object)->diff);
  g_free (TDAD_DIFF_VIEW (object)->marked);
  G_OBJECT_CLASS (tdad_diff_view_parent_class)->finalize (object);
}

static void
install_keys (GtkWidgetClass *widget_class)
{
  static const char *const keys[][2] = {
    { "n", "diff.next-change" },
    { "<Shift>n", "diff.previous-change" },
    { "bracketright", "diff.next-file" },
    { "bracketleft", "diff.previous-file" },
    { "<Control>f|slash", "diff.find" },
    { "<Control>g|F3", "diff.next-match" },
    { "<Control><Shift>g|<Shift>F3", "diff.previous-match" },
    { "d", "diff.toggle-split" },
    { "f", "diff.toggle-files" },
    { "c", "lines.comment" },
    { "x", "lines.fold-here" },
    { "o", "lines.open-here" },
    { "<Control>a", "lines.select-file" },
    { "<Control>c", "lines.copy" },
    { "<Control>z", "lines.bring-back" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++) {
    g_autoptr (GtkShortcut) shortcut = gtk_shortcut_new (
        gtk_shortcut_trigger_parse_string (keys[i][0]), gtk_named_action_new (keys[i][1]));

    gtk_widget_class_add_shortcut (widget_class, shortcut);
    if (g_str_has_prefix (keys[i][1], "diff.next")
        || g_str_has_prefix (keys[i][1], "diff.previous"))
      gtk_widget_class_install_action (widget_class, keys[i][1], NULL, step);
  }
}

static void
tdad_diff_view_class_init (TdadDiffViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_diff_view_finalize;
  widget_class->grab_focus = tdad_diff_view_grab_focus;
  signals[COMMENTS_CHANGED] = g_signal_new ("comments-changed", G_TYPE_FROM_CLASS (klass),
                                            G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[OPEN_FILE] = g_signal_new ("open-file", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_UINT);
  gtk_widget_class_install_action (widget_class, "diff.find", NULL, find);
  gtk_widget_class_install_action (widget_class, "diff.toggle-split", NULL, toggle_split);
  gtk_widget_class_install_action (widget_class, "diff.toggle-files", NULL, toggle_files);
  install_keys (widget_class);

  g_type_ensure (TDAD_TYPE_DIFF_FILES);
  g_type_ensure (TDAD_TYPE_DIFF_FIND_BAR);
  g_type_ensure (TDAD_TYPE_DIFF_LINES);
  gtk_widget_class_set_css_name (widget_class, "tdad-diff-view");
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("diff-view"));
  gtk_widget_class_bind_template_child (widget_class, TdadDiffView, size);
  gtk_widget_class_bind_template_child (widget_class, TdadDiffView, added);
  gtk_widget_class_bind_template_child (widget_class, TdadDiffView, removed);
  gtk_widget_class_bind_template_child (widget_class, TdadDiffView, tools);
  gtk_widget_class_bind_template_child (widget_class, TdadDiffView, find_toggle);
  gtk_widget_class_bind_template_child (widget_class, TdadDiffView, split_toggle);
  gtk_widget_class_bind_template_child (widget_class, TdadDiffView, find_bar);
  gtk_widget_class_bind_template_child (widget_class, TdadDiffView, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadDiffView, flap);
  gtk_widget_class_bind_template_child (widget_class, TdadDiffView, files);
  gtk_widget_class_bind_template_child (widget_class, TdadDiffView, lines);
  gtk_widget_class_bind_template_callback (widget_class, on_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_file_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_split_toggled);
}

static void
tdad_diff_view_init (TdadDiffView *self)
{
  static const TdadDiffListener listener = { on_comments_changed, on_open_file };
  g_autoptr (GSettings) state = tdad_window_state_open ();

  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_diff_commands_install (GTK_WIDGET (self), self->lines, &listener);
  tdad_diff_input_install (self->lines);
  tdad_diff_find_bar_attach (self->find_bar, self->lines, self->find_toggle);
  if (state)
    g_settings_bind (state, "diff-side-by-side", self->split_toggle, "active",
                     G_SETTINGS_BIND_NO_SENSITIVITY);
  tdad_diff_view_set_diff (self, NULL, NULL, NULL);
}
