#include "ui/tdad-source-view.h"
#include "ui/tdad-direction.h"
#include <adwaita.h>

/* Sets the rest of a wrapped line apart from the next line, however deeply that is indented. */
#define WRAP_INDENT 48

struct _TdadSourceView {
  GtkSourceView parent_instance;
  gboolean has_buffer; /* asking for one would make one, even while it is disposed */
};

G_DEFINE_FINAL_TYPE (TdadSourceView, tdad_source_view, GTK_SOURCE_TYPE_VIEW)

static void
apply_scheme (TdadSourceView *self)
{
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  if (self->has_buffer)
    gtk_source_buffer_set_style_scheme (
        GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self))),
        gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                    is_dark ? "Adwaita-dark" : "Adwaita"));
}

void
tdad_source_view_show (TdadSourceView *self, const char *language, const char *text)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *shown = NULL;

  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (buffer),
                                  gtk_source_language_manager_get_language (
                                      gtk_source_language_manager_get_default (), language));
  gtk_source_buffer_set_highlight_matching_brackets (GTK_SOURCE_BUFFER (buffer), FALSE);
  g_object_get (buffer, "text", &shown, NULL);
  if (!g_str_equal (shown, valid))
    g_object_set (buffer, "text", valid, NULL);
}

static void
tdad_source_view_constructed (GObject *object)
{
  G_OBJECT_CLASS (tdad_source_view_parent_class)->constructed (object);
  TDAD_SOURCE_VIEW (object)->has_buffer = TRUE;
  tdad_keep_left_to_right (object);
  apply_scheme (TDAD_SOURCE_VIEW (object));
}

static void
tdad_source_view_dispose (GObject *object)
{
  TDAD_SOURCE_VIEW (object)->has_buffer = FALSE;
  G_OBJECT_CLASS (tdad_source_view_parent_class)->dispose (object);
}

static void
tdad_source_view_class_init (TdadSourceViewClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = tdad_source_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = tdad_source_view_dispose;
}

static void
tdad_source_view_init (TdadSourceView *self)
{
  g_object_set (self, "monospace", TRUE, "wrap-mode", GTK_WRAP_WORD_CHAR, "top-margin", 9,
                "bottom-margin", 9, "left-margin", 9, "right-margin", 9, "tab-width", 2,
                "insert-spaces-instead-of-tabs", TRUE, "auto-indent", TRUE, "indent", -WRAP_INDENT,
                NULL);
  g_signal_connect (self, "notify::buffer", G_CALLBACK (apply_scheme), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (apply_scheme), self, G_CONNECT_SWAPPED);
}
