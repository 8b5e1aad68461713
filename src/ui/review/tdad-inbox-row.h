#pragma once
#include "review/tdad-inbox.h"
#include <gtk/gtk.h>

/* An item's place in the list. It stays the same object while the item stays in its section.
 * Signals:
 *
 *   changed ()
 */
#define TDAD_TYPE_INBOX_ENTRY (tdad_inbox_entry_get_type ())
G_DECLARE_FINAL_TYPE (TdadInboxEntry, tdad_inbox_entry, TDAD, INBOX_ENTRY, GObject)

/* @n_in_section is 0 unless it is the first of its section, and so shows the heading. */
void tdad_inbox_entry_set (TdadInboxEntry *self, TdadInboxItem *item, guint n_in_section);
TdadInboxItem *tdad_inbox_entry_get_item (TdadInboxEntry *self);

/* Shows an entry. */
#define TDAD_TYPE_INBOX_ROW (tdad_inbox_row_get_type ())
G_DECLARE_FINAL_TYPE (TdadInboxRow, tdad_inbox_row, TDAD, INBOX_ROW, GtkBox)

/* @entry may be NULL. */
void tdad_inbox_row_set_entry (TdadInboxRow *self, TdadInboxEntry *entry);
TdadInboxEntry *tdad_inbox_row_get_entry (TdadInboxRow *self);

/* `06:12` for today, and else `3 Mar`. Empty for 0. */
char *tdad_inbox_dup_short_time (gint64 time);
