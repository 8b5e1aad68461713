#pragma once
#include <gtk/gtk.h>

/* Connects an entry row or a text view to a stored text.
 *
 * Call tdad_field_follow() whenever the stored text changes, and store the text when `committed`
 * is emitted. That happens on Enter, or when the focus leaves. While the user is typing, a new
 * stored text does not replace what they have typed.
 *
 * Signals:
 *
 *   committed (const char *text)
 */
#define TDAD_TYPE_FIELD (tdad_field_get_type ())
G_DECLARE_FINAL_TYPE (TdadField, tdad_field, TDAD, FIELD, GObject)

/* It belongs to @widget. */
TdadField *tdad_field_attach (GtkWidget *widget);
TdadField *tdad_field_get_for (GtkWidget *widget);

/* Shows @stored, unless the user is typing. */
void tdad_field_follow (TdadField *self, const char *stored);

/* Shows @stored whatever was typed. */
void tdad_field_reset (TdadField *self, const char *stored);

/* Does nothing unless something was typed. */
void tdad_field_commit (TdadField *self);
