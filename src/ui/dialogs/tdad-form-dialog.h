#pragma once
#include "ui/model/tdad-background-call.h"
#include <adwaita.h>

/* A modal dialog with a Cancel and a confirm button, around fields that the caller adds.
 *
 * Add the fields, connect to `confirmed`, and present the dialog. In that handler, start a
 * background call whose `done` is tdad_form_dialog_take_news(). If the call fails, the dialog
 * shows the error and stays open with what was typed.
 *
 * Signals:
 *
 *   confirmed ()    the dialog is busy until tdad_form_dialog_take_news()
 */
#define TDAD_TYPE_FORM_DIALOG (tdad_form_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TdadFormDialog, tdad_form_dialog, TDAD, FORM_DIALOG, AdwWindow)

/* @parent is a widget of the workbench, and @verb has a mnemonic. */
TdadFormDialog *tdad_form_dialog_new (GtkWidget *parent, const char *title, const char *verb);

/* Adds the one text field, and returns it. The confirm button is disabled while the field is empty.
 * @label has a mnemonic. */
GtkTextView *tdad_form_dialog_add_text (TdadFormDialog *self, const char *label, const char *text);
char *tdad_form_dialog_dup_text (TdadFormDialog *self);

void tdad_form_dialog_add_hint (TdadFormDialog *self, const char *text);

/* An empty list, for about @n_lines of text. It scrolls if those are many. */
GtkListBox *tdad_form_dialog_add_list (TdadFormDialog *self, const char *label, guint n_lines);

void tdad_form_dialog_add_widget (TdadFormDialog *self, GtkWidget *widget);

/* Cancelled when the dialog closes. */
GCancellable *tdad_form_dialog_get_cancellable (TdadFormDialog *self);

/* The `done` of a background call that the dialog owns, and whose result is text. An error shows
 * in the dialog, for the user to try again. Else the dialog closes, and the workbench shows the
 * text. */
void tdad_form_dialog_take_news (gpointer self, TdadBackgroundCall *call);
