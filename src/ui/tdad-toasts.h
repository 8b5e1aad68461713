#pragma once
#include "ui/editing/tdad-editor.h"
#include <adwaita.h>

/* Shows @text, which is plain text, as a toast. A new toast replaces the one that is showing,
 * instead of waiting behind it. */
void tdad_toasts_show (AdwToastOverlay *overlay, const char *text);

/* Shows @toast in place of the current toast, and takes ownership of it. */
void tdad_toasts_replace (AdwToastOverlay *overlay, AdwToast *toast);

/* Shows what @editor announces, with Undo where it offers that. */
void tdad_toasts_follow (AdwToastOverlay *overlay, TdadEditor *editor);

/* Takes @toast. */
void tdad_toasts_add_to_preferences (AdwPreferencesWindow *window, AdwToast *toast);
