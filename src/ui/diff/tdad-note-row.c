#include "ui/diff/tdad-note-row.h"
#include <glib/gi18n.h>

#define WIDEST 760
#define MARGIN 12

struct _TdadNoteRow {
  GtkWidget parent_instance;
  GtkWidget *note;
  int indent;
  gboolean is_split;
  gboolean is_right;
};

G_DEFINE_FINAL_TYPE (TdadNoteRow, tdad_note_row, GTK_TYPE_WIDGET)

GtkWidget *
tdad_note_row_new (GtkWidget *note)
{
  TdadNoteRow *self = g_object_new (TDAD_TYPE_NOTE_ROW, NULL);

  self->note = note;
  gtk_widget_set_parent (note, GTK_WIDGET (self));
  return GTK_WIDGET (self);
}

GtkWidget *
tdad_note_row_new_mark (const TdadDiffRow *row)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  gtk_widget_add_css_class (box, "diff-mark");
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label",
                                row->kind == TDAD_ROW_FLAG ? _("Flag") : _("Untested"), "yalign",
                                0.0, "css-classes", (const char *[]){ "kind", NULL }, NULL));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", row->data, "xalign", 0.0, "wrap", TRUE,
                                "wrap-mode", PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, NULL));
  return tdad_note_row_new (box);
}

void
tdad_note_row_place (TdadNoteRow *self, const TdadDiffRow *row, const TdadCodeMetrics *metrics)
{
  gboolean has_line = MAX (row->lines[TDAD_DIFF_OLD], row->lines[TDAD_DIFF_NEW]) >= 0;

  self->indent = has_line ? tdad_code_metrics_get_indent (metrics, row->is_split) : MARGIN;
  self->is_split = row->is_split;
  self->is_right = row->is_split && row->lines[TDAD_DIFF_NEW] >= 0;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static int
get_note_width (TdadNoteRow *self, int width)
{
  int room = width / (self->is_split ? 2 : 1) - self->indent - MARGIN;
  int least;

  gtk_widget_measure (self->note, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  return MAX (MIN (room, WIDEST), least);
}

static GtkSizeRequestMode
tdad_note_row_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
tdad_note_row_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  TdadNoteRow *self = TDAD_NOTE_ROW (widget);

  if (orientation == GTK_ORIENTATION_VERTICAL)
    gtk_widget_measure (self->note, orientation,
                        get_note_width (self, for_size < 0 ? G_MAXINT : for_size), minimum, natural,
                        NULL, NULL);
}

static void
tdad_note_row_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TdadNoteRow *self = TDAD_NOTE_ROW (widget);
  int x = (self->is_right ? width / 2 : 0) + self->indent;

  gtk_widget_size_allocate (self->note,
                            &(GtkAllocation){ x, 0, get_note_width (self, width), height }, -1);
}

static void
tdad_note_row_dispose (GObject *object)
{
  g_clear_pointer (&TDAD_NOTE_ROW (object)->note, gtk_widget_unparent);
  G_OBJECT_CLASS (tdad_note_row_parent_class)->dispose (object);
}

static void
tdad_note_row_class_init (TdadNoteRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_note_row_dispose;
  widget_class->get_request_mode = tdad_note_row_get_request_mode;
  widget_class->measure = tdad_note_row_measure;
  widget_class->size_allocate = tdad_note_row_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "tdad-note-row");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST_ITEM);
}

static void
tdad_note_row_init (TdadNoteRow *self)
{
}
