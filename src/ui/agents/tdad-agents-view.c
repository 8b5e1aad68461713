#include "ui/agents/tdad-agents-view.h"
#include "ui/agents/tdad-job-page.h"
#include "ui/agents/tdad-job-row.h"
#include "ui/agents/tdad-log-button.h"
#include "ui/agents/tdad-message-bar.h"
#include "ui/agents/tdad-run-page.h"
#include "ui/agents/tdad-wall.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

#define TDAD_TYPE_AGENTS_VIEW (tdad_agents_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadAgentsView, tdad_agents_view, TDAD, AGENTS_VIEW, AdwBin)

struct _TdadAgentsView {
  AdwBin parent_instance;
  GtkWidget *sidebar;
  GtkListView *rows;
  TdadLogButton *log_button;
  GtkStack *pages;
  TdadWall *wall;
  TdadJobPage *job_page;
  TdadRunPage *run_page;
  TdadMessageBar *message_bar;

  TdadNavigator *navigator;
  TdadControl *control;
  TdadJobList *list;
  GtkSingleSelection *selection;
  gboolean is_updating;   /* so a change of the selection is not the user's */
  gboolean had_row_focus; /* before that update */

  /* The view chooses an item by itself until `is_settled`, and when the chosen item is no longer
   * listed. Otherwise only the user changes the choice.
   */
  TdadJobItem *chosen;
  gboolean is_settled;
  gboolean shows_wall;
  char *wanted; /* a target that waits for the history to be read, or NULL */
};

static void tdad_view_iface_init (TdadViewInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (TdadAgentsView, tdad_agents_view, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (TDAD_TYPE_VIEW, tdad_view_iface_init))

/* GTK_INVALID_LIST_POSITION if it is not listed. */
static guint
find_position (TdadAgentsView *self, TdadJobItem *item)
{
  guint position = 0;

  return item
                 && g_list_store_find (G_LIST_STORE (tdad_job_list_get_model (self->list)), item,
                                       &position)
             ? position
             : GTK_INVALID_LIST_POSITION;
}

static gboolean
is_running_job (TdadJobItem *item)
{
  return item && item->kind == TDAD_ROW_OF_JOB && item->stage == TDAD_JOB_STAGE_RUNNING;
}

static void
show_page (TdadAgentsView *self)
{
  TdadJobItem *item = self->chosen;
  TdadStatus *status = tdad_navigator_get_status (self->navigator);
  const TdadRunRecord *record = tdad_job_list_get_record (self->list);
  gboolean is_job = item && item->kind == TDAD_ROW_OF_JOB;

  /* A job that ends while it is watched keeps its terminal. */
  self->shows_wall
      = is_running_job (item) || (self->shows_wall && tdad_wall_has (self->wall, item));
  if (is_job && !self->shows_wall)
    tdad_job_page_show (self->job_page, status, item);
  else if (item && !is_job)
    tdad_run_page_show (self->run_page, item, record,
                        tdad_live_queue_get (tdad_control_get_queue (self->control)), status);
  gtk_stack_set_visible_child_name (self->pages, self->shows_wall ? "wall"
                                                 : is_job         ? "job"
                                                 : item           ? "run"
                                                 : record         ? "empty"
                                                                  : "reading");
  gtk_widget_set_visible (self->sidebar, item != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->message_bar),
                          self->shows_wall || (is_job && item->stage == TDAD_JOB_STAGE_QUEUED));
  if (is_job)
    tdad_message_bar_show (self->message_bar, item);
}

static void
show_choice (TdadAgentsView *self)
{
  self->is_updating = TRUE;
  tdad_wall_show (self->wall, tdad_job_list_get_running (self->list), self->chosen);
  gtk_single_selection_set_selected (self->selection, find_position (self, self->chosen));
  show_page (self);
  self->is_updating = FALSE;
}

static void
choose (TdadAgentsView *self, TdadJobItem *item)
{
  g_clear_pointer (&self->wanted, g_free);
  self->is_settled = TRUE;
  self->shows_wall = FALSE;
  g_set_object (&self->chosen, item);
  show_choice (self);
}

/* A job that asks, else the first that runs, else the run, else the last single step. */
static TdadJobItem *
find_first_choice (TdadAgentsView *self)
{
  GPtrArray *running = tdad_job_list_get_running (self->list);
  g_autoptr (TdadJobItem) below_heading
      = g_list_model_get_item (tdad_job_list_get_model (self->list), 1);

  for (guint i = 0; i < running->len; i++)
    if (((TdadJobItem *)running->pdata[i])->condition == TDAD_CONDITION_NEEDS_YOU)
      return running->pdata[i];
  if (running->len > 0)
    return running->pdata[0];
  return tdad_job_list_get_run (self->list) ? tdad_job_list_get_run (self->list) : below_heading;
}

static TdadJobItem *
find_target (TdadAgentsView *self, const char *target)
{
  return g_str_equal (target, TDAD_AGENTS_RUN) ? tdad_job_list_get_run (self->list)
                                               : tdad_job_list_find (self->list, target);
}

static void
focus_row (TdadAgentsView *self, guint position)
{
  gtk_widget_activate_action (GTK_WIDGET (self->rows), "list.scroll-to-item", "u", position);
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows)); row;
       row = gtk_widget_get_next_sibling (row))
    if (gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED)
      gtk_widget_grab_focus (row);
}

static gboolean
tdad_agents_view_grab_focus (GtkWidget *widget)
{
  TdadAgentsView *self = TDAD_AGENTS_VIEW (widget);

  if (!self->chosen)
    return gtk_widget_child_focus (GTK_WIDGET (self->pages), GTK_DIR_TAB_FORWARD);
  focus_row (self, find_position (self, self->chosen));
  return TRUE;
}

static void
on_updating (TdadAgentsView *self)
{
  self->is_updating = TRUE;
  self->had_row_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->rows)) != NULL;
}

static void
on_updated (TdadAgentsView *self)
{
  TdadJobItem *wanted = self->wanted ? find_target (self, self->wanted) : NULL;
  gboolean was_empty = self->chosen == NULL;
  guint position = gtk_single_selection_get_selected (self->selection);

  if (wanted || tdad_job_list_get_record (self->list))
    g_clear_pointer (&self->wanted, g_free);
  if (wanted || !self->is_settled
      || find_position (self, self->chosen) == GTK_INVALID_LIST_POSITION) {
    TdadJobItem *item = wanted != NULL ? wanted : find_first_choice (self);

    g_set_object (&self->chosen, item);
    self->is_settled = wanted || is_running_job (self->chosen);
  }
  show_choice (self);

  /* A row that has moved is a new widget. */
  gboolean has_moved = position != gtk_single_selection_get_selected (self->selection);
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  if (gtk_widget_get_mapped (GTK_WIDGET (self))
      && ((self->had_row_focus && has_moved) || (was_empty && !gtk_root_get_focus (root))))
    tdad_agents_view_grab_focus (GTK_WIDGET (self));
}

static void
on_selected (TdadAgentsView *self)
{
  TdadJobItem *item = gtk_single_selection_get_selected_item (self->selection);

  if (!self->is_updating)
    choose (self, item ? item : self->chosen);
}

static void
on_row_activated (TdadAgentsView *self)
{
  choose (self, self->chosen);
  if (!gtk_widget_grab_focus (gtk_stack_get_visible_child (self->pages)))
    gtk_widget_child_focus (GTK_WIDGET (self->pages), GTK_DIR_TAB_FORWARD);
}

static void
on_started (TdadAgentsView *self)
{
  if (tdad_control_get_running (self->control) != TDAD_RUNNING_TESTS)
    self->is_settled = FALSE;
}

static void
tdad_agents_view_map (GtkWidget *widget)
{
  TdadAgentsView *self = TDAD_AGENTS_VIEW (widget);

  GTK_WIDGET_CLASS (tdad_agents_view_parent_class)->map (widget);
  tdad_job_list_set_shown (self->list, TRUE);
  /* What has ended while the user was away is no longer worth watching. */
  tdad_wall_remove_ended (self->wall);
  if (self->shows_wall && !is_running_job (self->chosen)) {
    self->is_settled = FALSE;
    on_updated (self);
  }
}

static void
tdad_agents_view_unmap (GtkWidget *widget)
{
  if (TDAD_AGENTS_VIEW (widget)->list)
    tdad_job_list_set_shown (TDAD_AGENTS_VIEW (widget)->list, FALSE);
  GTK_WIDGET_CLASS (tdad_agents_view_parent_class)->unmap (widget);
}

static void
go_to (TdadView *view, const char *target)
{
  TdadAgentsView *self = TDAD_AGENTS_VIEW (view);

  if (find_target (self, target)) {
    choose (self, find_target (self, target));
    tdad_agents_view_grab_focus (GTK_WIDGET (self));
  } else {
    g_free (self->wanted);
    self->wanted = g_strdup (target);
  }
}

/* Actions */

/* By the key in @parameter, or with none the chosen one. NULL if that is no job. */
static TdadJobItem *
find_job (TdadAgentsView *self, GVariant *parameter)
{
  if (parameter)
    return tdad_job_list_find (self->list, g_variant_get_string (parameter, NULL));
  return self->chosen && self->chosen->kind == TDAD_ROW_OF_JOB ? self->chosen : NULL;
}

static void
choose_on_wall (GtkWidget *widget, const char *action, GVariant *key)
{
  TdadAgentsView *self = TDAD_AGENTS_VIEW (widget);
  TdadJobItem *job = self->is_updating ? NULL : find_job (self, key);

  self->is_settled |= job != NULL;
  if (job && g_set_object (&self->chosen, job))
    show_choice (self);
}

static void
enlarge (GtkWidget *widget, const char *action, GVariant *key)
{
  choose_on_wall (widget, action, key);
  tdad_wall_toggle_enlarged (TDAD_AGENTS_VIEW (widget)->wall);
}

static void
stop (GtkWidget *widget, const char *action, GVariant *key)
{
  TdadAgentsView *self = TDAD_AGENTS_VIEW (widget);
  TdadJobItem *job = find_job (self, key);

  if (is_running_job (job) || (job && job->stage == TDAD_JOB_STAGE_QUEUED))
    tdad_control_stop_job (self->control, job->key);
}

static void
resume (GtkWidget *widget, const char *action, GVariant *key)
{
  tdad_live_queue_steer (
      tdad_control_get_queue (TDAD_AGENTS_VIEW (widget)->control),
      &(TdadSteer){ TDAD_STEER_ENQUEUE, .key = g_variant_get_string (key, NULL) });
}

static void
write_message (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GtkWidget *bar = GTK_WIDGET (TDAD_AGENTS_VIEW (widget)->message_bar);

  if (gtk_widget_get_visible (bar))
    gtk_widget_grab_focus (bar);
}

/* This also moves the focus to the list, which gives the keyboard a way out of a terminal. */
static void
move (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadAgentsView *self = TDAD_AGENTS_VIEW (widget);
  int step = g_str_equal (action, "agents.next") ? 1 : -1;

  for (guint position = find_position (self, self->chosen) + step;; position += step) {
    g_autoptr (TdadJobItem) item = g_list_model_get_item (G_LIST_MODEL (self->selection), position);

    if (item && item->kind == TDAD_ROW_OF_HEADING)
      continue;
    if (item)
      choose (self, item);
    tdad_agents_view_grab_focus (widget);
    return;
  }
}

static void
tdad_agents_view_dispose (GObject *object)
{
  TdadAgentsView *self = TDAD_AGENTS_VIEW (object);

  self->is_updating = TRUE;
  if (self->list) {
    g_signal_handlers_disconnect_by_data (self->list, self);
    tdad_job_list_set_shown (self->list, FALSE);
  }
  G_OBJECT_CLASS (tdad_agents_view_parent_class)->dispose (object);
  g_clear_object (&self->list);
  g_clear_object (&self->selection);
  g_clear_object (&self->chosen);
  g_clear_object (&self->navigator);
  g_clear_object (&self->control);
  g_clear_pointer (&self->wanted, g_free);
}

static void
tdad_view_iface_init (TdadViewInterface *iface)
{
  iface->go_to = go_to;
}

static void
tdad_agents_view_class_init (TdadAgentsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_agents_view_dispose;
  widget_class->map = tdad_agents_view_map;
  widget_class->unmap = tdad_agents_view_unmap;
  widget_class->grab_focus = tdad_agents_view_grab_focus;
  g_type_ensure (TDAD_TYPE_JOB_PAGE);
  g_type_ensure (TDAD_TYPE_LOG_BUTTON);
  g_type_ensure (TDAD_TYPE_MESSAGE_BAR);
  g_type_ensure (TDAD_TYPE_RUN_PAGE);
  g_type_ensure (TDAD_TYPE_WALL);
  gtk_widget_class_install_action (widget_class, "agents.choose", "s", choose_on_wall);
  gtk_widget_class_install_action (widget_class, "agents.enlarge", "s", enlarge);
  gtk_widget_class_install_action (widget_class, "agents.enlarge-chosen", NULL, enlarge);
  gtk_widget_class_install_action (widget_class, "agents.stop", "s", stop);
  gtk_widget_class_install_action (widget_class, "agents.stop-chosen", NULL, stop);
  gtk_widget_class_install_action (widget_class, "agents.resume", "s", resume);
  gtk_widget_class_install_action (widget_class, "agents.write", NULL, write_message);
  gtk_widget_class_install_action (widget_class, "agents.next", NULL, move);
  gtk_widget_class_install_action (widget_class, "agents.previous", NULL, move);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("agents-view"));
  gtk_widget_class_bind_template_child (widget_class, TdadAgentsView, sidebar);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentsView, rows);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentsView, log_button);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentsView, pages);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentsView, wall);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentsView, job_page);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentsView, run_page);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentsView, message_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
tdad_agents_view_init (TdadAgentsView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
tdad_agents_view_new (const TdadViewContext *context)
{
  TdadAgentsView *self = g_object_new (TDAD_TYPE_AGENTS_VIEW, NULL);
  g_autoptr (GtkListItemFactory) factory = tdad_job_row_factory_new ();

  self->navigator = g_object_ref (context->navigator);
  self->control = g_object_ref (context->control);
  self->list = tdad_job_list_new (context->navigator, context->control);
  self->selection = g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect",
                                  TRUE, "model", tdad_job_list_get_model (self->list), NULL);
  g_object_set (self->rows, "factory", factory, "model", self->selection, NULL);
  tdad_log_button_bind (self->log_button, context->navigator);
  tdad_message_bar_bind (self->message_bar, context->navigator, context->control);
  g_signal_connect_swapped (self->list, "updating", G_CALLBACK (on_updating), self);
  g_signal_connect_swapped (self->list, "updated", G_CALLBACK (on_updated), self);
  g_signal_connect_object (self->selection, "notify::selected-item", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context->control, "started", G_CALLBACK (on_started), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

guint
tdad_agents_view_count (const TdadViewContext *context, char **description)
{
  guint count = tdad_job_list_count_running (tdad_navigator_get_status (context->navigator),
                                             context->control);

  *description
      = g_strdup_printf (ngettext ("%u job is running", "%u jobs are running", count), count);
  return count;
}
