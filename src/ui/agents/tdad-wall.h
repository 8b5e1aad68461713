#pragma once
#include "ui/agents/tdad-job-item.h"
#include <gtk/gtk.h>

/* The running jobs' terminals side by side, as many as fit. The chosen one is always among them.
 * Each keeps its place: one whose job has ended stays until another job needs that place. */
#define TDAD_TYPE_WALL (tdad_wall_get_type ())
G_DECLARE_FINAL_TYPE (TdadWall, tdad_wall, TDAD, WALL, GtkWidget)

/* @running has TdadJobItems. @chosen may be NULL, or a job that is not on the wall. */
void tdad_wall_show (TdadWall *self, GPtrArray *running, TdadJobItem *chosen);

gboolean tdad_wall_has (TdadWall *self, TdadJobItem *job);
void tdad_wall_remove_ended (TdadWall *self);

/* Between the chosen one alone, and all. */
void tdad_wall_toggle_enlarged (TdadWall *self);
