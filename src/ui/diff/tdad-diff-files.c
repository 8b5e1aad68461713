#include "ui/diff/tdad-diff-files.h"
#include "ui/diff/tdad-diff-wording.h"
#include "ui/diff/tdad-file-title.h"
#include "ui/diff/tdad-row-scroller.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

#define USUAL_HEIGHT 42

typedef struct {
  int file;    /* for a heading, the first of its group */
  int heading; /* its row */
} Row;

struct _TdadDiffFiles {
  AdwBin parent_instance;
  TdadRowScroller *scroller;
  const TdadPatch *patch;
  TdadNoteCount *counts;
  GArray *rows;
  int current;
};

static guint chosen_signal;

G_DEFINE_FINAL_TYPE (TdadDiffFiles, tdad_diff_files, ADW_TYPE_BIN)

/* -1 for a heading. */
static int
get_file (TdadDiffFiles *self, guint index)
{
  const Row *row = &g_array_index (self->rows, Row, index);

  return row->heading == (int)index ? -1 : row->file;
}

static void
decorate (gpointer owner, guint row, GtkWidget *widget)
{
  int file = get_file (owner, row);

  if (file < 0)
    return;
  tdad_look_set_class (widget, "current", file == TDAD_DIFF_FILES (owner)->current);
  gtk_accessible_update_state (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_STATE_SELECTED,
                               file == TDAD_DIFF_FILES (owner)->current, -1);
}

static GtkWidget *
create (gpointer owner, guint row)
{
  TdadDiffFiles *self = owner;
  int index = g_array_index (self->rows, Row, row).file;
  const TdadPatchFile *file = tdad_patch_get_file (self->patch, index);
  GtkWidget *widget
      = get_file (self, row) >= 0
            ? tdad_file_title_new_entry (file, self->counts[index])
            : g_object_new (GTK_TYPE_LABEL, "label", tdad_diff_describe_group (file->group),
                            "xalign", 0.0, "css-classes", (const char *[]){ "diff-group", NULL },
                            NULL);

  decorate (self, row, widget);
  return widget;
}

static int
estimate_height (gpointer owner, guint row, int width)
{
  return USUAL_HEIGHT;
}

static int
find_heading (gpointer owner, guint row)
{
  return g_array_index (TDAD_DIFF_FILES (owner)->rows, Row, row).heading;
}

void
tdad_diff_files_show (TdadDiffFiles *self, const TdadPatch *patch, TdadNoteCount *counts)
{
  int y = 0;
  guint top = patch == self->patch ? tdad_row_scroller_get_top (self->scroller, &y) : 0;
  Row row = { 0 };

  g_free (self->counts);
  self->counts = counts;
  self->current = patch == self->patch ? self->current : -1;
  self->patch = patch;
  g_array_set_size (self->rows, 0);
  for (; row.file < (int)patch->files->len; row.file++) {
    if (row.file == 0
        || tdad_patch_get_file (patch, row.file)->group
               != tdad_patch_get_file (patch, row.file - 1)->group) {
      row.heading = (int)self->rows->len;
      g_array_append_val (self->rows, row);
    }
    g_array_append_val (self->rows, row);
  }
  tdad_row_scroller_reset (self->scroller, self->rows->len, top, y);
}

void
tdad_diff_files_set_current (TdadDiffFiles *self, int file)
{
  if (file == self->current)
    return;
  self->current = file;
  tdad_row_scroller_foreach (self->scroller, decorate);
  for (guint row = MAX (file, 0); file >= 0 && row < self->rows->len; row++)
    if (get_file (self, row) == file) {
      g_autofree char *words = tdad_diff_describe_file (tdad_patch_get_file (self->patch, file));

      gtk_accessible_update_property (GTK_ACCESSIBLE (self->scroller),
                                      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words, -1);
      tdad_row_scroller_reveal (self->scroller, row, TDAD_REVEAL_NEAR);
      break;
    }
}

static gboolean
choose (TdadDiffFiles *self, int file, gboolean is_final)
{
  if (file >= 0 && file < (int)self->patch->files->len) {
    tdad_diff_files_set_current (self, file);
    g_signal_emit (self, chosen_signal, 0, (guint)file, is_final);
  }
  return TRUE;
}

static void
on_released (TdadDiffFiles *self, int n_presses, double x, double y)
{
  int row = tdad_row_scroller_pick (self->scroller, y);

  if (row >= 0
      && gtk_widget_pick (GTK_WIDGET (self->scroller), x, y, 0) != GTK_WIDGET (self->scroller))
    choose (self, get_file (self, row), TRUE);
}

static gboolean
on_key (TdadDiffFiles *self, guint key, guint code, GdkModifierType state)
{
  if (!self->patch || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return FALSE;
  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    return choose (self, self->current + (key == GDK_KEY_Up ? -1 : 1), FALSE);
  if (key == GDK_KEY_Home || key == GDK_KEY_End)
    return choose (self, key == GDK_KEY_Home ? 0 : (int)self->patch->files->len - 1, FALSE);
  return (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)
         && choose (self, self->current, TRUE);
}

static gboolean
tdad_diff_files_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TDAD_DIFF_FILES (widget)->scroller));
}

static void
tdad_diff_files_finalize (GObject *object)
{
  g_array_unref (TDAD_DIFF_FILES (object)->rows);
  g_free (TDAD_DIFF_FILES (object)->counts);
  G_OBJECT_CLASS (tdad_diff_files_parent_class)->finalize (object);
}

static void
tdad_diff_files_class_init (TdadDiffFilesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_diff_files_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = tdad_diff_files_grab_focus;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "tdad-diff-files");
  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_BOOLEAN);
}

static void
tdad_diff_files_init (TdadDiffFiles *self)
{
  static const TdadRowSource source = { NULL, estimate_height, create, find_heading, 0 };
  GtkScrolledWindow *window = GTK_SCROLLED_WINDOW (gtk_scrolled_window_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->scroller = g_object_new (TDAD_TYPE_ROW_SCROLLER, NULL);
  tdad_row_scroller_set_source (self->scroller, &source, self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scroller), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _("Changed Files"), -1);
  gtk_scrolled_window_set_policy (window, GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC);
  gtk_scrolled_window_set_child (window, GTK_WIDGET (self->scroller));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (window));

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self->scroller), keys);
  gtk_widget_add_controller (GTK_WIDGET (self->scroller), GTK_EVENT_CONTROLLER (click));
}
