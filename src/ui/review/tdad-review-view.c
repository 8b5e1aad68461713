#include "ui/review/tdad-review-view.h"
#include "store/tdad-store-reviews.h"
#include "ui/model/tdad-background-call.h"
#include "ui/review/tdad-inbox-list.h"
#include "ui/review/tdad-review-page.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadReviewView {
  AdwBin parent_instance;
  GtkStack *stack;
  GtkWidget *first_start_button;
  GtkWidget *outcome;
  GtkLabel *outcome_label;
  GtkWidget *start_button;
  AdwLeaflet *leaflet;
  TdadInboxList *list;
  GtkStack *item_stack;
  TdadReviewPage *page;
  TdadNavigator *navigator;
  TdadControl *control;
  TdadInbox *inbox;
  TdadInboxItem *item; /* the one that shows, or NULL */
  gboolean has_had_items;
  char *wanted_key; /* a feature to go to, once the inbox is up to date */
  char *wanted_path;
  gboolean is_loading;
  gboolean is_outdated;
  gboolean wants_focus;
  guint fold_source;
};

static void tdad_review_view_implement_view (TdadViewInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (TdadReviewView, tdad_review_view, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (TDAD_TYPE_VIEW,
                                                      tdad_review_view_implement_view))

guint
tdad_review_view_count (const TdadViewContext *context, char **description)
{
  const TdadStatus *status = tdad_navigator_get_status (context->navigator);
  guint count = tdad_status_get (status, status->project->graph->root)
                    ->tally.in_condition[TDAD_CONDITION_NEEDS_YOU];

  if (description)
    *description = tdad_condition_dup_count (TDAD_CONDITION_NEEDS_YOU, count);
  return count;
}

/* Which item shows */

static gboolean
hides_list (TdadReviewView *self)
{
  return adw_leaflet_get_folded (self->leaflet)
         && adw_leaflet_get_visible_child (self->leaflet) != GTK_WIDGET (self->list);
}

static gboolean
tdad_review_view_grab_focus (GtkWidget *widget)
{
  TdadReviewView *self = TDAD_REVIEW_VIEW (widget);

  self->wants_focus = !self->inbox;
  if (!self->inbox)
    return FALSE;
  return (!hides_list (self) && gtk_widget_get_mapped (GTK_WIDGET (self->list))
          && gtk_widget_grab_focus (GTK_WIDGET (self->list)))
         || (self->item && gtk_widget_grab_focus (GTK_WIDGET (self->page)))
         || gtk_widget_child_focus (gtk_widget_get_first_child (widget), GTK_DIR_TAB_FORWARD);
}

/* @item may be NULL. */
static void
show_item (TdadReviewView *self, TdadInboxItem *item, gboolean reveals)
{
  G_GNUC_UNUSED g_autoptr (TdadInboxItem) before = self->item;

  self->item = item ? tdad_inbox_item_ref (item) : NULL;
  tdad_inbox_list_select (self->list, item ? item->id : NULL, reveals);
  gtk_stack_set_visible_child_name (self->item_stack, item ? "item" : "done");
  /* An inbox that the user has emptied is caught up, which is more than having had nothing. */
  self->has_had_items |= item || self->inbox->items->len > 0 || self->inbox->problem;
  gtk_stack_set_visible_child_name (self->stack, self->has_had_items ? "inbox" : "nothing");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "inbox.toggle-seen",
                                 item && item->is_landing && !item->is_reverted);
  if (item)
    tdad_review_page_show (self->page, self->inbox->status, item);
}

/* The same item in a newer inbox. Work that has landed meanwhile is followed to its landing. */
static TdadInboxItem *
dup_successor (TdadReviewView *self)
{
  const TdadGraph *graph = self->inbox->status->project->graph;
  const char *key = self->wanted_key ? self->wanted_key : self->item ? self->item->key : NULL;
  const TdadNode *feature = key ? tdad_graph_get_feature (graph, key) : NULL;

  for (guint i = 0; !self->wanted_key && self->item && i < self->inbox->items->len; i++)
    if (g_str_equal (((TdadInboxItem *)self->inbox->items->pdata[i])->id, self->item->id))
      return tdad_inbox_item_ref (self->inbox->items->pdata[i]);

  g_autoptr (TdadInboxItem) successor
      = feature ? tdad_inbox_dup_item_for (self->inbox, feature) : NULL;
  /* An answer can leave nothing to show, as when sealed tests are restored. */
  gboolean is_settled
      = successor && !self->wanted_key && self->item->section == TDAD_SECTION_NEEDS_YOU
        && !g_ptr_array_find (self->inbox->items, successor, NULL)
        && tdad_status_get (self->inbox->status, feature)->activity == TDAD_ACTIVITY_NONE;
  if (successor && !is_settled)
    return g_steal_pointer (&successor);

  TdadInboxItem *first = self->inbox->items->len > 0 ? self->inbox->items->pdata[0] : NULL;
  return first && first->section != TDAD_SECTION_SEEN ? tdad_inbox_item_ref (first) : NULL;
}

/* Also called when the page gets the focus, so that the page stays in view if the window narrows.
 */
static void
open_item (TdadReviewView *self)
{
  adw_leaflet_set_visible_child_name (self->leaflet, "item");
}

/* Loading */

static gpointer
load_inbox (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (TdadStatus) status = (TdadStatus *)call->constant;

  return tdad_inbox_load (status);
}

static void reload (TdadReviewView *self);

static void
on_loaded (gpointer owner, TdadBackgroundCall *call)
{
  TdadReviewView *self = owner;

  self->is_loading = FALSE;
  if (!self->navigator)
    return;

  G_GNUC_UNUSED g_autoptr (TdadInbox) before = self->inbox;
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->list)) != NULL;
  self->inbox = g_steal_pointer (&call->result);
  tdad_inbox_list_show (self->list, self->inbox);

  g_autoptr (TdadInboxItem) item = dup_successor (self);
  show_item (self, item, self->wanted_key != NULL);
  if (self->wanted_key) {
    open_item (self);
    tdad_review_page_go_to_file (self->page, self->wanted_path);
  }
  if (self->wants_focus || self->wanted_key
      || (had_focus && !gtk_widget_get_focus_child (GTK_WIDGET (self->list))))
    gtk_widget_grab_focus (owner);
  g_clear_pointer (&self->wanted_key, g_free);
  gtk_widget_action_set_enabled (owner, "inbox.mark-landed-seen",
                                 self->inbox->n_in_section[TDAD_SECTION_LANDED] > 0);
  if (self->is_outdated)
    reload (self);
}

static void
reload (TdadReviewView *self)
{
  self->is_outdated = self->is_loading || !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (self->is_outdated)
    return;
  self->is_loading = TRUE;
  tdad_background_call_start (
      self, &(TdadBackgroundCall){
                load_inbox, on_loaded, (GDestroyNotify)tdad_inbox_free,
                .constant = tdad_status_ref (tdad_navigator_get_status (self->navigator)) });
}

static void
on_navigated (TdadReviewView *self, TdadChange change)
{
  if (change & TDAD_CHANGE_STATUS)
    reload (self);
}

static void
tdad_review_view_map (GtkWidget *widget)
{
  gtk_widget_set_visible (GTK_WIDGET (TDAD_REVIEW_VIEW (widget)->stack), TRUE);
  GTK_WIDGET_CLASS (tdad_review_view_parent_class)->map (widget);
  reload (TDAD_REVIEW_VIEW (widget));
}

/* Unless the view is hidden, GTK 4.8 keeps offering its buttons to a screen reader. */
static void
tdad_review_view_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tdad_review_view_parent_class)->unmap (widget);
  gtk_widget_set_visible (GTK_WIDGET (TDAD_REVIEW_VIEW (widget)->stack), FALSE);
}

/* A feature's key, which a line end and the path of a changed file may follow. */
static void
go_to (TdadView *view, const char *target)
{
  TdadReviewView *self = TDAD_REVIEW_VIEW (view);
  const char *end = strchrnul (target, '\n');

  g_free (self->wanted_key);
  self->wanted_key = *target ? g_strndup (target, end - target) : NULL;
  g_free (self->wanted_path);
  self->wanted_path = *end ? g_strdup (end + 1) : NULL;
  reload (self);
}

static void
find (TdadView *view)
{
  TdadReviewView *self = TDAD_REVIEW_VIEW (view);

  if (!self->item)
    return;
  open_item (self);
  tdad_review_page_find (self->page);
}

/* The user's moves */

static void
on_selected (TdadReviewView *self, TdadInboxItem *item)
{
  show_item (self, item, FALSE);
}

static void
on_activated (TdadReviewView *self)
{
  open_item (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->page));
}

static void
go_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  adw_leaflet_set_visible_child_name (TDAD_REVIEW_VIEW (widget)->leaflet, "list");
  gtk_widget_grab_focus (widget);
}

static void
step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadReviewView *self = TDAD_REVIEW_VIEW (widget);
  TdadInboxItem *item
      = tdad_inbox_list_get_neighbour (self->list, g_str_equal (action, "inbox.next") ? 1 : -1);

  if (item)
    show_item (self, item, TRUE);
  else
    gtk_widget_error_bell (widget);
}

/* After the user has dealt with the item: to the nearest that still waits for them, if any does. */
static gboolean
move_on (TdadReviewView *self)
{
  for (int offset = 1; offset >= -1; offset -= 2) {
    TdadInboxItem *item = tdad_inbox_list_get_neighbour (self->list, offset);

    if (item && item->section <= TDAD_SECTION_LANDED) {
      show_item (self, item, TRUE);
      return TRUE;
    }
  }
  return FALSE;
}

static void
follow_fold (gpointer data)
{
  TdadReviewView *self = data;
  gboolean is_folded = adw_leaflet_get_folded (self->leaflet);

  self->fold_source = 0;
  tdad_inbox_list_set_opens_on_click (self->list, is_folded);
  tdad_review_page_set_shows_back (self->page, is_folded);
}

/* A leaflet folds while the window is laid out, when no widget may change. */
static void
on_folded (TdadReviewView *self)
{
  if (self->fold_source == 0 && self->navigator)
    self->fold_source = g_idle_add_once (follow_fold, self);
}

/* Seen */

static gpointer
write_seen (const TdadBackgroundCall *call, GError **error)
{
  g_auto (GStrv) ids = (GStrv)call->constant;

  tdad_store_write_seen (call->root, (const char *const *)ids, call->option, error);
  return NULL;
}

static void
on_seen_written (gpointer owner, TdadBackgroundCall *call)
{
  TdadReviewView *self = owner;

  tdad_feedback_failure (owner, _("Cannot Save What You Have Seen"), call->error);
  if (self->navigator)
    reload (self);
}

/* Takes @ids. */
static void
mark (TdadReviewView *self, GStrv ids, gboolean is_seen)
{
  tdad_background_call_start (
      self, &(TdadBackgroundCall){ write_seen, on_seen_written, .is_in_turn = TRUE,
                                   .root = self->inbox->status->project->root, .constant = ids,
                                   .option = is_seen });
}

static void
toggle_seen (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadReviewView *self = TDAD_REVIEW_VIEW (widget);
  gboolean is_seen = self->item->section != TDAD_SECTION_SEEN;

  mark (self, g_strdupv ((char *[]){ self->item->id, NULL }), is_seen);
  if (is_seen && !move_on (self))
    show_item (self, NULL, FALSE);
}

/* Only the section Landed. The user marks the items under Worth a Look one by one. */
static void
mark_landed_seen (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadReviewView *self = TDAD_REVIEW_VIEW (widget);
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (guint i = 0; i < self->inbox->items->len; i++) {
    const TdadInboxItem *item = self->inbox->items->pdata[i];

    if (item->section == TDAD_SECTION_LANDED)
      g_strv_builder_add (ids, item->id);
  }
  mark (self, g_strv_builder_end (ids), TRUE);
  if (self->item && self->item->section == TDAD_SECTION_LANDED)
    show_item (self, NULL, FALSE);
}

/* What follows an answer */

static void
on_answered (TdadReviewView *self, TdadInboxItem *item, const char *sentence)
{
  g_autofree char *text = g_strdup_printf (_("%s: %s"), item->title, sentence);

  gtk_label_set_text (self->outcome_label, text);
  gtk_widget_set_visible (self->outcome, TRUE);
  if (self->item && g_str_equal (self->item->id, item->id)) {
    /* Its row may have moved already. */
    TdadInboxItem *first = self->inbox->items->len > 0 ? self->inbox->items->pdata[0] : NULL;

    if (self->item->section == item->section)
      move_on (self);
    else if (first && first->section <= TDAD_SECTION_LANDED)
      show_item (self, first, TRUE);
    gtk_widget_grab_focus (GTK_WIDGET (self));
  }
  reload (self);
}

static void
dismiss (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_set_visible (TDAD_REVIEW_VIEW (widget)->outcome, FALSE);
}

static void
on_control_changed (TdadReviewView *self)
{
  gboolean is_idle = tdad_control_get_running (self->control) == TDAD_RUNNING_NOTHING;

  /* The outcome may tell the user to start Auto-Pilot, which is wrong once a run has begun. */
  if (!is_idle && gtk_widget_get_visible (self->start_button))
    gtk_widget_set_visible (self->outcome, FALSE);
  gtk_widget_set_visible (self->start_button, is_idle);
  gtk_widget_set_visible (self->first_start_button, is_idle);
}

GtkWidget *
tdad_review_view_new (const TdadViewContext *context)
{
  TdadReviewView *self = g_object_new (TDAD_TYPE_REVIEW_VIEW, NULL);

  self->navigator = g_object_ref (context->navigator);
  self->control = g_object_ref (context->control);
  tdad_review_page_bind (self->page, context);
  g_signal_connect_object (self->navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->control, "changed", G_CALLBACK (on_control_changed), self,
                           G_CONNECT_SWAPPED);
  on_control_changed (self);
  return GTK_WIDGET (self);
}

static void
tdad_review_view_dispose (GObject *object)
{
  TdadReviewView *self = TDAD_REVIEW_VIEW (object);

  if (self->navigator)
    tdad_inbox_list_show (self->list, NULL);
  g_clear_handle_id (&self->fold_source, g_source_remove);
  g_clear_object (&self->navigator);
  g_clear_object (&self->control);
  g_clear_pointer (&self->item, tdad_inbox_item_unref);
  g_clear_pointer (&self->inbox, tdad_inbox_free);
  g_clear_pointer (&self->wanted_path, g_free);
  g_clear_pointer (&self->wanted_key, g_free);
  G_OBJECT_CLASS (tdad_review_view_parent_class)->dispose (object);
}

static void
tdad_review_view_implement_view (TdadViewInterface *iface)
{
  iface->go_to = go_to;
  iface->find = find;
}

static void
tdad_review_view_class_init (TdadReviewViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_review_view_dispose;
  widget_class->map = tdad_review_view_map;
  widget_class->unmap = tdad_review_view_unmap;
  widget_class->grab_focus = tdad_review_view_grab_focus;
  g_type_ensure (TDAD_TYPE_INBOX_LIST);
  g_type_ensure (TDAD_TYPE_REVIEW_PAGE);

  gtk_widget_class_install_action (widget_class, "inbox.next", NULL, step);
  gtk_widget_class_install_action (widget_class, "inbox.previous", NULL, step);
  gtk_widget_class_install_action (widget_class, "inbox.back", NULL, go_back);
  gtk_widget_class_install_action (widget_class, "inbox.toggle-seen", NULL, toggle_seen);
  gtk_widget_class_install_action (widget_class, "inbox.mark-landed-seen", NULL, mark_landed_seen);
  gtk_widget_class_install_action (widget_class, "inbox.dismiss", NULL, dismiss);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "inbox.back", NULL);

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("review-view"));
  gtk_widget_class_bind_template_child (widget_class, TdadReviewView, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewView, first_start_button);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewView, outcome);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewView, outcome_label);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewView, start_button);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewView, leaflet);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewView, list);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewView, item_stack);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewView, page);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_answered);
  gtk_widget_class_bind_template_callback (widget_class, on_folded);
  gtk_widget_class_bind_template_callback (widget_class, open_item);
}

static void
tdad_review_view_init (TdadReviewView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "inbox.toggle-seen", FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "inbox.mark-landed-seen", FALSE);
}
