#include "ui/inspector/tdad-code-card.h"
#include "ui/diff/tdad-code-colors.h"
#include "ui/tdad-look.h"
#include "ui/tdad-source-view.h"

#define NUMBER_PADDING 6
#define WRAP_INDENT 28
#define MARK_ALPHA 0.16F

struct _TdadCodeCard {
  AdwBin parent_instance;
  GtkWidget *button;
  GtkLabel *place;
  TdadSourceView *view;
  guint first_line;
};

G_DEFINE_FINAL_TYPE (TdadCodeCard, tdad_code_card, ADW_TYPE_BIN)

static void
number_line (TdadCodeCard *self, GObject *lines, guint index, GtkSourceGutterRendererText *numbers)
{
  g_autofree char *number = g_strdup_printf ("%u", self->first_line + index);

  gtk_source_gutter_renderer_text_set_text (numbers, number, -1);
}

/* The view's own numbers would start at 1. */
static void
add_numbers (TdadCodeCard *self, GtkTextBuffer *buffer)
{
  g_autofree char *widest
      = g_strdup_printf ("%u", self->first_line + gtk_text_buffer_get_line_count (buffer) - 1);
  GtkSourceGutterRenderer *numbers = gtk_source_gutter_renderer_text_new ();
  int width = 0;

  gtk_source_gutter_insert (
      gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self->view), GTK_TEXT_WINDOW_LEFT), numbers, 0);
  gtk_source_gutter_renderer_text_measure (GTK_SOURCE_GUTTER_RENDERER_TEXT (numbers), widest,
                                           &width, NULL);
  g_object_set (numbers, "width-request", width + 2 * NUMBER_PADDING, "xpad", NUMBER_PADDING,
                "xalign", 1.0, "yalign", 0.0, "alignment-mode",
                GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_FIRST, NULL);
  g_signal_connect_object (numbers, "query-data", G_CALLBACK (number_line), self,
                           G_CONNECT_SWAPPED);
}

static void
mark_line (TdadCodeCard *self, GtkTextBuffer *buffer, int index)
{
  GdkRGBA color = tdad_look_get_tone_color (GTK_WIDGET (self), TDAD_TONE_RED);
  GtkTextIter start;
  GtkTextIter end;

  color.alpha = MARK_ALPHA;
  gtk_text_buffer_get_iter_at_line (buffer, &start, index);
  gtk_text_buffer_get_iter_at_line (buffer, &end, index + 1);
  gtk_text_buffer_place_cursor (buffer, &start);
  gtk_text_buffer_apply_tag (
      buffer, gtk_text_buffer_create_tag (buffer, NULL, "paragraph-background-rgba", &color, NULL),
      &start, &end);
}

/* The inspector is narrow. A hyphen where a line breaks would read as code. */
static void
wrap_as_code (GtkTextBuffer *buffer)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_apply_tag (buffer,
                             gtk_text_buffer_create_tag (buffer, NULL, "wrap-mode", GTK_WRAP_CHAR,
                                                         "insert-hyphens", FALSE, "indent",
                                                         -WRAP_INDENT, NULL),
                             &start, &end);
}

static const char *
guess_language (const char *file)
{
  GtkSourceLanguage *language = file ? tdad_code_colors_guess_language (file) : NULL;

  return language ? gtk_source_language_get_id (language) : "js";
}

static void
show_place (TdadCodeCard *self, const TdadExcerpt *excerpt)
{
  g_autofree char *name = g_path_get_basename (excerpt->file);
  g_autofree char *place = g_strdup_printf ("%s:%u", name, excerpt->failing_line);

  gtk_label_set_text (self->place, place);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  place, -1);
  g_object_set (self->button, "tooltip-text", excerpt->file, "action-target",
                g_variant_new ("(su)", excerpt->file, excerpt->failing_line), "action-name",
                "results.edit", NULL);
}

GtkWidget *
tdad_code_card_new (const TdadExcerpt *excerpt)
{
  TdadCodeCard *self = g_object_new (TDAD_TYPE_CODE_CARD, NULL);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));

  self->first_line = excerpt->first_line;
  tdad_source_view_show (self->view, guess_language (excerpt->file), excerpt->code);
  add_numbers (self, buffer);
  wrap_as_code (buffer);
  mark_line (self, buffer, (int)(excerpt->failing_line - excerpt->first_line));
  gtk_widget_set_visible (self->button, excerpt->file != NULL);
  if (excerpt->file)
    show_place (self, excerpt);
  return GTK_WIDGET (self);
}

static void
tdad_code_card_class_init (TdadCodeCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (TDAD_TYPE_SOURCE_VIEW);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("code-card"));
  gtk_widget_class_bind_template_child (widget_class, TdadCodeCard, button);
  gtk_widget_class_bind_template_child (widget_class, TdadCodeCard, place);
  gtk_widget_class_bind_template_child (widget_class, TdadCodeCard, view);
}

static void
tdad_code_card_init (TdadCodeCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_object_set (self->view, "top-margin", 3, "bottom-margin", 6, "left-margin", 3, NULL);
}
