#pragma once
#include "review/tdad-inbox.h"
#include <gtk/gtk.h>

/* The inbox by sections, below a headline for the last run. What was seen shows on request.
 * Signals:
 *
 *   selected (TdadInboxItem *item)    by the user
 *   activated ()                      the user wants to go into the selected item
 */
#define TDAD_TYPE_INBOX_LIST (tdad_inbox_list_get_type ())
G_DECLARE_FINAL_TYPE (TdadInboxList, tdad_inbox_list, TDAD, INBOX_LIST, GtkBox)

/* Borrows @inbox until the next call. NULL ends that. */
void tdad_inbox_list_show (TdadInboxList *self, const TdadInbox *inbox);

/* Selects nothing unless the item with @id is listed. @id may be NULL. With @reveals, it scrolls to
 * the item, and the focus follows if the list has it. */
void tdad_inbox_list_select (TdadInboxList *self, const char *id, gboolean reveals);

/* The item so many rows below the selected one, or NULL. Without a selection, the first. */
TdadInboxItem *tdad_inbox_list_get_neighbour (TdadInboxList *self, int offset);

void tdad_inbox_list_set_opens_on_click (TdadInboxList *self, gboolean opens_on_click);
