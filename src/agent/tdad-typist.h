#pragma once
#include "process/tdad-process.h"

/* Watches the screen of an agent that has an interface of its own, and types messages to it, but
 * never into a dialog. Main thread only. */
typedef struct TdadTypist TdadTypist;

/* @dialog is a regular expression for a screen that shows one. With @needs_paste, the agent counts
 * as not ready until it asks for bracketed paste. @process must outlive the typist. */
TdadTypist *tdad_typist_new (TdadProcess *process, const char *dialog, gboolean needs_paste);
void tdad_typist_free (TdadTypist *self);

void tdad_typist_watch (TdadTypist *self, GBytes *output);
void tdad_typist_resize (TdadTypist *self, guint columns, guint rows);

/* Stays TRUE for a moment after the dialog has gone, since a redraw erases it first. */
gboolean tdad_typist_sees_dialog (TdadTypist *self);

/* @text has no control characters but newlines and tabs. Returns whether it was typed. */
gboolean tdad_typist_type (TdadTypist *self, const char *text);
