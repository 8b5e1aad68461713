#pragma once
#include <gio/gio.h>

/* Makes the application light or dark, as the key `style` of @state says, and gives it the action
 * `app.style`. It also adds our style sheets for dark and for high contrast while they apply.
 * @state may be NULL, and must otherwise last as long as the application. */
void tdad_style_install (GApplication *application, GSettings *state);
