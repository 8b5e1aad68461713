#include "ui/dialogs/tdad-chooser.h"

#define CHOOSER_KEY "tdad-chooser"
#define REQUEST_KEY "tdad-request"

static void
on_response (GObject *widget, int response)
{
  g_autoptr (GObject) chooser = g_object_steal_data (widget, CHOOSER_KEY);
  g_autoptr (GListModel) files = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (chooser));
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  const TdadFileRequest *request = g_object_get_data (chooser, REQUEST_KEY);

  for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items (files); i++) {
    g_autoptr (GFile) file = g_list_model_get_item (files, i);

    if (g_file_peek_path (file))
      g_ptr_array_add (paths, g_file_get_path (file));
  }
  if (paths->len > 0)
    request->chosen (widget, (const char *const *)paths->pdata);
}

static void
set_filter (GtkFileChooser *chooser, const char *const *suffixes)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_autofree char *name = g_strjoinv (", ", (GStrv)suffixes);

  gtk_file_filter_set_name (filter, name);
  for (guint i = 0; suffixes[i]; i++)
    gtk_file_filter_add_suffix (filter, suffixes[i]);
  gtk_file_chooser_add_filter (chooser, filter);
}

void
tdad_chooser_show (gpointer widget, const TdadFileRequest *request)
{
  g_autoptr (GFile) folder = request->folder ? g_file_new_for_path (request->folder) : NULL;

  if (g_object_get_data (widget, CHOOSER_KEY))
    return;

  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      request->title, GTK_WINDOW (gtk_widget_get_root (widget)), request->action, NULL, NULL);
  g_object_set_data_full (widget, CHOOSER_KEY, chooser, g_object_unref);
  g_object_set_data_full (G_OBJECT (chooser), REQUEST_KEY, g_memdup2 (request, sizeof *request),
                          g_free);
  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser), request->takes_several);
  if (folder)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  if (request->suffixes)
    set_filter (GTK_FILE_CHOOSER (chooser), request->suffixes);
  g_signal_connect_object (chooser, "response", G_CALLBACK (on_response), widget,
                           G_CONNECT_SWAPPED);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
