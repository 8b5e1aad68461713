#pragma once
#include "status/tdad-tone.h"
#include <adwaita.h>

/* Rows for boxed lists. All text is plain, and a subtitle may be NULL. */

AdwActionRow *tdad_rows_add (GtkListBox *list, const char *title, const char *subtitle);
void tdad_rows_clear (GtkListBox *list);

/* Clears @list and returns TRUE, unless it was last renewed for the same @content. Rows that stay
 * keep the focus and a screen reader's place. */
gboolean tdad_rows_renew (GtkListBox *list, const char *content);

void tdad_row_set_subtitle (AdwActionRow *row, const char *subtitle);

/* Returns the badge. */
GtkWidget *tdad_row_add_badge (AdwActionRow *row, TdadCondition condition);

/* Cuts the title and the subtitle to so many lines, where 0 is no limit. Use this, not the row's
 * own properties. */
void tdad_row_limit_lines (AdwActionRow *row, int title_lines, int subtitle_lines);

/* These take a floating @target. */
void tdad_row_set_action (AdwActionRow *row, const char *action, GVariant *target);
void tdad_row_add_button (AdwActionRow *row, const char *icon, const char *name, const char *action,
                          GVariant *target);

/* Fills @box with a row for each of @flags, which may be NULL, and hides it if there are none.
 * The box's first child is kept, and must be a heading that wraps. If the box were ever empty, GTK
 * would go on assuming that its height does not depend on its width. */
void tdad_rows_show_flags (GtkBox *box, GStrv flags);
