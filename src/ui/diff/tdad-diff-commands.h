#pragma once
#include "ui/diff/tdad-diff-lines.h"

/* What the user can do with the lines of a diff: the actions `lines.…`. */

typedef struct {
  void (*comments_changed) (gpointer owner);
  void (*open_file) (gpointer owner, const char *path, guint line);
} TdadDiffListener;

/* Puts the actions on @owner, which holds @lines, so that its other parts can use them too. */
void tdad_diff_commands_install (GtkWidget *owner, TdadDiffLines *lines,
                                 const TdadDiffListener *listener);
