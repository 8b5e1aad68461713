#pragma once
#include <gtk/gtk.h>

/* Joins an entry row or a text view to a stored text. What the user types is committed on Enter or
 * when they leave, and until then no other text replaces it. Signals:
 *
 *   committed (const char *text)
 */
#define TDAD_TYPE_FIELD (tdad_field_get_type ())
G_DECLARE_FINAL_TYPE (TdadField, tdad_field, TDAD, FIELD, GObject)

/* It belongs to @widget. */
TdadField *tdad_field_attach (GtkWidget *widget);
TdadField *tdad_field_get_for (GtkWidget *widget);

/* Tells it what is stored now. */
void tdad_field_follow (TdadField *self, const char *stored);

/* Shows @stored whatever was typed. */
void tdad_field_reset (TdadField *self, const char *stored);

/* Does nothing unless something was typed. */
void tdad_field_commit (TdadField *self);
