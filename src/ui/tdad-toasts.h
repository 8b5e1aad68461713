#pragma once
#include "ui/editing/tdad-editor.h"
#include <adwaita.h>

/* News replaces older news instead of queueing behind it. @text is plain. */
void tdad_toasts_show (AdwToastOverlay *overlay, const char *text);

/* The same for a toast of any kind, which it takes. */
void tdad_toasts_replace (AdwToastOverlay *overlay, AdwToast *toast);

/* Shows what @editor announces, with Undo where it offers that. */
void tdad_toasts_follow (AdwToastOverlay *overlay, TdadEditor *editor);

/* Takes @toast. */
void tdad_toasts_add_to_preferences (AdwPreferencesWindow *window, AdwToast *toast);
