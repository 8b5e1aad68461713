#include "ui/review/tdad-inbox-list.h"
#include "status/report/tdad-report-wording.h"
#include "ui/review/tdad-inbox-row.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadInboxList {
  GtkBox parent_instance;
  GtkWidget *run;
  GtkLabel *run_time;
  GtkLabel *headline;
  GtkLabel *problem;
  GtkListView *list;
  GtkToggleButton *seen_toggle;
  const TdadInbox *inbox;
  GListStore *entries;
  GtkSingleSelection *selection;
  char *selected_id;
  gboolean is_changing; /* so a change of the selection is not the user's */
};

G_DEFINE_FINAL_TYPE (TdadInboxList, tdad_inbox_list, GTK_TYPE_BOX)

enum { SELECTED, ACTIVATED, N_SIGNALS };
static guint signals[N_SIGNALS];

/* NULL past the end. The store keeps it alive. */
static TdadInboxEntry *
get_entry (TdadInboxList *self, guint position)
{
  g_autoptr (TdadInboxEntry) entry = g_list_model_get_item (G_LIST_MODEL (self->entries), position);

  return entry;
}

static guint
find_position (TdadInboxList *self, const char *id)
{
  for (guint i = 0; id && get_entry (self, i); i++)
    if (g_str_equal (tdad_inbox_entry_get_item (get_entry (self, i))->id, id))
      return i;
  return GTK_INVALID_LIST_POSITION;
}

static void
restore_selection (TdadInboxList *self)
{
  self->is_changing = TRUE;
  gtk_single_selection_set_selected (self->selection, find_position (self, self->selected_id));
  self->is_changing = FALSE;
}

/* Keeps the entries that @items still has in the same section and order. Their rows stay, and so do
 * the focus and the scroll position. */
static void
remove_gone (TdadInboxList *self, GPtrArray *items, guint count)
{
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  guint next_place = G_MAXUINT;

  for (guint i = 0; i < count; i++)
    g_hash_table_insert (places, ((TdadInboxItem *)items->pdata[i])->id, GUINT_TO_POINTER (i + 1));
  for (guint i = g_list_model_get_n_items (G_LIST_MODEL (self->entries)); i-- > 0;) {
    const TdadInboxItem *item = tdad_inbox_entry_get_item (get_entry (self, i));
    guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, item->id));

    if (place > 0 && place < next_place
        && ((TdadInboxItem *)items->pdata[place - 1])->section == item->section)
      next_place = place;
    else
      g_list_store_remove (self->entries, i);
  }
}

static void
add_new (TdadInboxList *self, GPtrArray *items, guint count)
{
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < count; i++) {
    TdadInboxItem *item = items->pdata[i];
    gboolean is_first = i == 0 || ((TdadInboxItem *)items->pdata[i - 1])->section != item->section;
    TdadInboxEntry *entry = get_entry (self, i - added->len);

    if (entry && g_str_equal (tdad_inbox_entry_get_item (entry)->id, item->id)) {
      if (added->len > 0)
        g_list_store_splice (self->entries, i - added->len, 0, added->pdata, added->len);
      g_ptr_array_set_size (added, 0);
    } else {
      entry = g_object_new (TDAD_TYPE_INBOX_ENTRY, NULL);
      g_ptr_array_add (added, entry);
    }
    tdad_inbox_entry_set (entry, item, is_first ? self->inbox->n_in_section[item->section] : 0);
  }
  if (added->len > 0)
    g_list_store_splice (self->entries, count - added->len, 0, added->pdata, added->len);
}

static void
fill (TdadInboxList *self)
{
  GPtrArray *items = self->inbox->items;
  guint n_seen = self->inbox->n_in_section[TDAD_SECTION_SEEN];
  gboolean shows_seen = gtk_toggle_button_get_active (self->seen_toggle);
  guint count = shows_seen ? items->len : items->len - n_seen;
  g_autofree char *label
      = shows_seen ? g_strdup (_("Hide Seen"))
                   : g_strdup_printf (ngettext ("Show %u Seen", "Show %u Seen", n_seen), n_seen);

  self->is_changing = TRUE;
  remove_gone (self, items, count);
  add_new (self, items, count);
  restore_selection (self);
  gtk_widget_set_visible (GTK_WIDGET (self->seen_toggle), n_seen > 0);
  if (g_strcmp0 (gtk_button_get_label (GTK_BUTTON (self->seen_toggle)), label) != 0)
    gtk_button_set_label (GTK_BUTTON (self->seen_toggle), label);
}

static char *
describe_run (const TdadInbox *inbox)
{
  const TdadLastRun *run = &inbox->last_run;
  g_autofree char *began = tdad_inbox_dup_short_time (run->began_at / 1000);
  g_autofree char *length
      = tdad_wording_dup_duration ((double)(run->ended_at - run->began_at) / 1000);

  return inbox->status->autopilot_is_running
             /* Translators: %s is a time or a day */
             ? g_strdup_printf (_("Latest run · %s"), began)
             /* Translators: when it began, and how long it took */
             : g_strdup_printf (_("Last run · %s · %s"), began, length);
}

void
tdad_inbox_list_show (TdadInboxList *self, const TdadInbox *inbox)
{
  self->inbox = inbox;
  if (!inbox)
    return;

  g_autofree char *headline = tdad_inbox_dup_headline (inbox);
  g_autofree char *when = headline ? describe_run (inbox) : NULL;
  gtk_widget_set_visible (self->run, headline != NULL);
  tdad_look_show_text (self->headline, headline);
  tdad_look_show_text (self->run_time, when);
  tdad_look_show_text (self->problem, inbox->problem);
  fill (self);
}

/* A list has rows only near what it shows, and for its selection. */
static gboolean
focus_selected (TdadInboxList *self)
{
  gpointer entry = gtk_single_selection_get_selected_item (self->selection);

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->list)); entry && child;
       child = gtk_widget_get_next_sibling (child)) {
    GtkWidget *row = gtk_widget_get_first_child (child);

    if (TDAD_IS_INBOX_ROW (row) && tdad_inbox_row_get_entry (TDAD_INBOX_ROW (row)) == entry)
      return gtk_widget_grab_focus (child);
  }
  return FALSE;
}

void
tdad_inbox_list_select (TdadInboxList *self, const char *id, gboolean reveals)
{
  g_autofree char *before = self->selected_id;

  self->selected_id = g_strdup (id);
  restore_selection (self);

  guint position = gtk_single_selection_get_selected (self->selection);
  if (!reveals || position == GTK_INVALID_LIST_POSITION)
    return;
  gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", position);
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->list)))
    focus_selected (self);
}

TdadInboxItem *
tdad_inbox_list_get_neighbour (TdadInboxList *self, int offset)
{
  guint selected = gtk_single_selection_get_selected (self->selection);
  gint64 position = selected == GTK_INVALID_LIST_POSITION ? 0 : (gint64)selected + offset;
  TdadInboxEntry *entry = position >= 0 ? get_entry (self, (guint)position) : NULL;

  return entry ? tdad_inbox_entry_get_item (entry) : NULL;
}

void
tdad_inbox_list_set_opens_on_click (TdadInboxList *self, gboolean opens_on_click)
{
  gtk_list_view_set_single_click_activate (self->list, opens_on_click);
}

static void
on_selection_changed (TdadInboxList *self)
{
  TdadInboxEntry *entry = gtk_single_selection_get_selected_item (self->selection);

  if (!self->is_changing && entry)
    g_signal_emit (self, signals[SELECTED], 0, tdad_inbox_entry_get_item (entry));
}

static void
on_activated (TdadInboxList *self, guint position)
{
  gtk_single_selection_set_selected (self->selection, position);
  g_signal_emit (self, signals[ACTIVATED], 0);
}

static void
set_up_row (GtkListItemFactory *factory, GtkListItem *place)
{
  gtk_list_item_set_child (place, g_object_new (TDAD_TYPE_INBOX_ROW, NULL));
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *place)
{
  tdad_inbox_row_set_entry (TDAD_INBOX_ROW (gtk_list_item_get_child (place)),
                            gtk_list_item_get_item (place));
}

static gboolean
tdad_inbox_list_grab_focus (GtkWidget *widget)
{
  TdadInboxList *self = TDAD_INBOX_LIST (widget);

  return focus_selected (self) || gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
}

static void
tdad_inbox_list_dispose (GObject *object)
{
  TdadInboxList *self = TDAD_INBOX_LIST (object);

  self->is_changing = TRUE;
  g_clear_object (&self->selection);
  g_clear_pointer (&self->selected_id, g_free);
  G_OBJECT_CLASS (tdad_inbox_list_parent_class)->dispose (object);
}

static void
tdad_inbox_list_class_init (TdadInboxListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_inbox_list_dispose;
  widget_class->grab_focus = tdad_inbox_list_grab_focus;
  signals[SELECTED] = g_signal_new ("selected", TDAD_TYPE_INBOX_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[ACTIVATED] = g_signal_new ("activated", TDAD_TYPE_INBOX_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("inbox-list"));
  gtk_widget_class_bind_template_child (widget_class, TdadInboxList, run);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxList, run_time);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxList, headline);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxList, problem);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxList, list);
  gtk_widget_class_bind_template_child (widget_class, TdadInboxList, seen_toggle);
  gtk_widget_class_bind_template_callback (widget_class, fill);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
tdad_inbox_list_init (TdadInboxList *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->entries = g_list_store_new (TDAD_TYPE_INBOX_ENTRY);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->entries));
  g_object_set (self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  g_signal_connect_object (self->selection, "notify::selected-item",
                           G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_row), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  g_object_set (self->list, "factory", factory, "model", self->selection, NULL);
}
