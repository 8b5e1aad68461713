#pragma once
#include <gtk/gtk.h>

/* What the charts' axes share. */

/* The smallest of 1, 2, 5, 10, 20… of which @count reach @top. */
double tdad_axis_find_step (double top, guint count);

/* Draws a small dim label, whose point at the fraction @xalign of its width is at @x, and whose
 * middle is at @y. It stays within @widget. */
void tdad_axis_draw_label (GtkWidget *widget, GtkSnapshot *snapshot, const char *text, float x,
                           float y, float xalign);

/* Fills @box with the text's colour at @opacity: a grid line, or a highlight. */
void tdad_axis_draw_tint (GtkWidget *widget, GtkSnapshot *snapshot, const graphene_rect_t *box,
                          float opacity);
