#pragma once
#include <gtk/gtk.h>

/* Asks the user for files or a folder, with the desktop's own file chooser. */

typedef struct {
  const char *title;
  GtkFileChooserAction action;
  const char *folder;          /* where it starts; may be NULL */
  const char *const *suffixes; /* of the files to show; NULL for all */
  gboolean takes_several;
  /* Not called if the user cancels. @paths are absolute, and there is at least one. */
  void (*chosen) (gpointer widget, const char *const *paths);
} TdadFileRequest;

/* Shows the desktop's file chooser, which goes when @widget does. */
void tdad_chooser_show (gpointer widget, const TdadFileRequest *request);
