#pragma once
#include <adwaita.h>

/* Shows one project, or says how to get one. */
#define TDAD_TYPE_WINDOW (tdad_window_get_type ())
G_DECLARE_FINAL_TYPE (TdadWindow, tdad_window, TDAD, WINDOW, AdwApplicationWindow)

TdadWindow *tdad_window_new (GtkApplication *application);

/* Opens the project at or above @folder: here, or in a new window if this one has a project. */
void tdad_window_open (TdadWindow *self, GFile *folder);

/* Stops what is running, without asking, and closes once that has ended. Unsaved typing is
 * set aside for the next window. */
void tdad_window_stop_and_close (TdadWindow *self);
