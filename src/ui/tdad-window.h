#pragma once
#include <adwaita.h>

/* The main window. It shows one project, or the welcome page if it has none. It owns the models
 * that last as long as the project is open, and asks about unsaved files and running work before
 * it closes. */
#define TDAD_TYPE_WINDOW (tdad_window_get_type ())
G_DECLARE_FINAL_TYPE (TdadWindow, tdad_window, TDAD, WINDOW, AdwApplicationWindow)

TdadWindow *tdad_window_new (GtkApplication *application);

/* Shows the project at or above @folder, and returns its window: the one that has it already, else
 * this one if it has no project, else a new one. A window that is left without a project closes. */
TdadWindow *tdad_window_open (TdadWindow *self, GFile *folder);

/* Stops what is running, without asking, and closes once that has ended. Unsaved typing is
 * set aside for the next window. */
void tdad_window_stop_and_close (TdadWindow *self);
