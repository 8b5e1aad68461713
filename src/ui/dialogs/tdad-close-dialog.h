#pragma once
#include "ui/model/tdad-control.h"
#include "ui/model/tdad-documents.h"
#include <adwaita.h>

/* The questions that a window asks before it closes. Each call presents its dialog, which GTK
 * owns. The caller connects to the dialog's `response` signal. */

/* Its responses are `cancel`, `discard` and `save`, which it carries out. Steps ask it too. */
AdwMessageDialog *tdad_close_dialog_ask_to_save (GtkWindow *window, TdadDocuments *documents);

/* Its responses are `close`, for the dialog only, and `stop`. For Auto-Pilot there is also `leave`:
 * the window closes, and the run goes on. */
AdwMessageDialog *tdad_close_dialog_ask_to_stop (GtkWindow *window, TdadRunning running);

/* Says why @document is still unsaved. */
void tdad_close_dialog_report (GtkWindow *window, TdadDocument *document);
