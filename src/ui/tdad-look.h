#pragma once
#include "status/tdad-tone.h"
#include <gtk/gtk.h>

/* Small helpers that give the window's widgets the same colours, icons and sizes. A *tone* is
 * the colour that stands for a group of conditions; see status/tdad-tone.h. */

#define TDAD_RESOURCE_BASE "/app/tdad/Desktop"
#define TDAD_TEMPLATE(name) TDAD_RESOURCE_BASE "/" name ".ui"

/* A colour that the style sheet defines. */
GdkRGBA tdad_look_get_color (GtkWidget *widget, const char *name);
GdkRGBA tdad_look_get_tone_color (GtkWidget *widget, TdadTone tone);

const char *tdad_look_get_condition_icon (TdadCondition condition);

/* Gives @widget the style class `tone-<id>`, and no other tone's. The style sheet colours a widget
 * that also has one of the classes `badge`, `chip` or `toned` (for text). */
void tdad_look_set_tone (GtkWidget *widget, TdadTone tone);

/* For an image with the style class `badge`: sets its icon and its tone. */
void tdad_look_show_condition (GtkImage *badge, TdadCondition condition);

void tdad_look_set_class (GtkWidget *widget, const char *name, gboolean is_set);

/* Leaves a label that has this text alone, which spares it a new layout. */
void tdad_look_set_text (GtkLabel *label, const char *text);

/* Sets the text in the same way, and hides the label if @text is NULL or empty. */
void tdad_look_show_text (GtkLabel *label, const char *text);

void tdad_look_clear_box (GtkBox *box);

/* Makes @scroller as tall as its content is at @width, up to @tallest. By itself it leaves no room
 * for text that wraps. */
void tdad_look_fit_scroller (GtkScrolledWindow *scroller, int width, int tallest);

/* How many times as large as GNOME's usual text @widget's is; at least 1. For room that is counted
 * in pixels but holds text. */
double tdad_look_get_text_scale (GtkWidget *widget);
