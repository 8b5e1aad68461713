#pragma once
#include <adwaita.h>

/* A button for each view, which activates `view.show` with the view's name. It belongs in the
 * header bar, whose least width it does not add to: in a narrow window the buttons move to the
 * `bottom-bar`, an AdwBin that is hidden otherwise. */
#define TDAD_TYPE_VIEW_SWITCHER (tdad_view_switcher_get_type ())
G_DECLARE_FINAL_TYPE (TdadViewSwitcher, tdad_view_switcher, TDAD, VIEW_SWITCHER, GtkWidget)

/* @name is also the button's name in style sheets. */
void tdad_view_switcher_add (TdadViewSwitcher *self, const char *name, const char *label,
                             const char *tooltip);

/* Shows @count on the button, unless it is 0. @description says what it counts. */
void tdad_view_switcher_set_count (TdadViewSwitcher *self, const char *name, guint count,
                                   const char *description);
