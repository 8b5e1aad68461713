#include "ui/terminal/tdad-panel.h"
#include "base/tdad-text.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-inner-buttons.h"
#include "ui/tdad-look.h"
#include "ui/terminal/tdad-agent-view.h"
#include "ui/terminal/tdad-log-button.h"
#include "ui/terminal/tdad-summary-view.h"
#include "ui/terminal/tdad-terminal-pane.h"
#include <glib/gi18n.h>

/* Tabs are found by id. A feature's is its key, and no key starts with a slash. */
#define LOG_TAB "/log"
#define OUTPUT_TAB "/output"
#define SUMMARY_TAB "/summary"

#define INTERACTIVE_SHARE 0.62
#define MAX_TABS 24

struct _TdadPanel {
  AdwBin parent_instance;
  GtkStack *stack;
  GtkWidget *tab_bar;
  AdwTabView *tabs;
  TdadLogButton *log_button;
  GHashTable *pages; /* id → AdwTabPage */
  TdadNavigator *navigator;
};

G_DEFINE_FINAL_TYPE (TdadPanel, tdad_panel, ADW_TYPE_BIN)

static const TdadGraph *
get_graph (TdadPanel *self)
{
  return tdad_navigator_get_status (self->navigator)->project->graph;
}

static void
set_icon (AdwTabPage *page, const char *name)
{
  g_autoptr (GIcon) icon = g_themed_icon_new (name);

  if (!g_icon_equal (icon, adw_tab_page_get_icon (page)))
    adw_tab_page_set_icon (page, icon);
}

static AdwTabPage *
add_page (TdadPanel *self, const char *id, GtkWidget *child, const char *title, const char *icon)
{
  AdwTabPage *page = adw_tab_view_append (self->tabs, child);

  adw_tab_page_set_title (page, title);
  set_icon (page, icon);
  tdad_name_inner_buttons (self->tab_bar, "tab-close-button", _("Close Tab"));
  g_hash_table_insert (self->pages, g_strdup (id), page);
  gtk_stack_set_visible_child_name (self->stack, "tabs");
  return page;
}

static void
close_page (TdadPanel *self, const char *id)
{
  AdwTabPage *page = g_hash_table_lookup (self->pages, id);

  if (page)
    adw_tab_view_close_page (self->tabs, page);
}

static void
select_page (TdadPanel *self, const char *id)
{
  adw_tab_view_set_selected_page (self->tabs, g_hash_table_lookup (self->pages, id));
}

static TdadTerminal *
obtain_log (TdadPanel *self, const char *id, const char *title, const char *icon)
{
  AdwTabPage *page = g_hash_table_lookup (self->pages, id);

  if (!page)
    page = add_page (self, id, tdad_terminal_pane_new_log (title), title, icon);
  return tdad_terminal_pane_get_terminal (TDAD_TERMINAL_PANE (adw_tab_page_get_child (page)));
}

static TdadTerminal *
obtain_test_output (TdadPanel *self)
{
  return obtain_log (self, OUTPUT_TAB, _("Test output"), "tdad-terminal-symbolic");
}

static TdadTerminal *
obtain_autopilot_log (TdadPanel *self)
{
  return obtain_log (self, LOG_TAB, _("Progress"), "tdad-list-symbolic");
}

static gboolean
is_live (AdwTabPage *page)
{
  GtkWidget *child = adw_tab_page_get_child (page);

  return TDAD_IS_AGENT_VIEW (child) && tdad_agent_view_is_live (TDAD_AGENT_VIEW (child));
}

/* From the left, until only @n_kept tabs are left. Each terminal holds files for its scrollback,
 * and Past Logs still has what it showed. */
static void
close_ended_agents (TdadPanel *self, int n_kept)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs)
                  && adw_tab_view_get_n_pages (self->tabs) > n_kept;) {
    AdwTabPage *page = adw_tab_view_get_nth_page (self->tabs, i);

    if (TDAD_IS_AGENT_VIEW (adw_tab_page_get_child (page)) && !is_live (page)
        && (n_kept == 0 || !adw_tab_page_get_selected (page)))
      adw_tab_view_close_page (self->tabs, page);
    else
      i++;
  }
}

static void
on_started (TdadPanel *self, TdadControl *control)
{
  gboolean is_autopilot = tdad_control_is_attached (control);

  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  if (tdad_control_get_running (control) == TDAD_RUNNING_AGENT)
    return;
  close_page (self, OUTPUT_TAB);
  if (is_autopilot) {
    close_page (self, SUMMARY_TAB);
    close_page (self, LOG_TAB);
    close_ended_agents (self, 0);
    obtain_autopilot_log (self);
  }
  obtain_test_output (self);
  select_page (self, is_autopilot ? LOG_TAB : OUTPUT_TAB);
}

static void
on_test_output (TdadPanel *self, GBytes *bytes)
{
  tdad_terminal_feed_lines (obtain_test_output (self), g_bytes_get_data (bytes, NULL),
                            g_bytes_get_size (bytes));
}

static void
on_tests_finished (TdadPanel *self, GPtrArray *runs)
{
  for (guint i = 0; runs && i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    tdad_terminal_feed_remark (obtain_test_output (self), run->feature->title,
                               run->verdict->reason);
  }
  if (!runs)
    tdad_terminal_feed_remark (obtain_test_output (self), _("Cancelled"), "");
}

static void
on_log_opened (TdadPanel *self, const char *path, const char *title, GBytes *content)
{
  g_autofree char *id = g_strconcat ("/", path, NULL);

  close_page (self, id);
  tdad_terminal_feed (obtain_log (self, id, title, "document-open-recent-symbolic"),
                      g_bytes_get_data (content, NULL), g_bytes_get_size (content));
  select_page (self, id);
  gtk_widget_show (GTK_WIDGET (self));
}

void
tdad_panel_open_log (TdadPanel *self, GVariant *path_and_title)
{
  gtk_widget_activate_action_variant (GTK_WIDGET (self->log_button), "log.open", path_and_title);
}

static void
on_progress (TdadPanel *self, const char *feature_key, const char *line)
{
  tdad_terminal_feed_remark (obtain_autopilot_log (self), feature_key ? feature_key : "", line);
}

static void
on_failed (TdadPanel *self, const char *heading, const char *message, TdadControl *control)
{
  gboolean is_autopilot = tdad_control_is_attached (control);

  if (tdad_control_get_running (control) != TDAD_RUNNING_AGENT)
    tdad_terminal_feed_remark (
        is_autopilot ? obtain_autopilot_log (self) : obtain_test_output (self), heading, message);
}

/* Keys meant for one agent must not reach another. */
static void
select_unless_typing (TdadPanel *self, const char *id)
{
  if (!gtk_widget_get_focus_child (GTK_WIDGET (self->tabs)))
    select_page (self, id);
}

static void
on_attention (TdadPanel *self, TdadAgentTerminal *agent)
{
  const char *id = tdad_agent_terminal_get_info (agent)->key;
  AdwTabPage *page = g_hash_table_lookup (self->pages, id);

  if (page)
    adw_tab_page_set_needs_attention (page, tdad_agent_terminal_needs_user (agent));
  if (page && tdad_agent_terminal_needs_user (agent)) {
    gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
    select_unless_typing (self, id);
  }
}

static gboolean
is_done (const TdadNodeStatus *status)
{
  return status->activity == TDAD_ACTIVITY_STAGED
         || (status->state <= TDAD_STATE_STALE && status->activity == TDAD_ACTIVITY_NONE);
}

/* Keeps a long run to about a tab for each job. */
static void
close_green_pages (TdadPanel *self)
{
  g_autoptr (GPtrArray) ids = tdad_text_set_list (self->pages);

  for (guint i = 0; i < ids->len; i++) {
    AdwTabPage *page = g_hash_table_lookup (self->pages, ids->pdata[i]);
    const TdadNode *feature = tdad_graph_get_feature (get_graph (self), ids->pdata[i]);
    const TdadNodeStatus *status
        = feature ? tdad_status_get (tdad_navigator_get_status (self->navigator), feature) : NULL;

    if (status && is_done (status) && !is_live (page) && !adw_tab_page_get_selected (page))
      adw_tab_view_close_page (self->tabs, page);
  }
}

/* With several jobs, the view would otherwise jump at each one's every step. */
static gboolean
shows_job_at_work (TdadPanel *self)
{
  AdwTabPage *shown = adw_tab_view_get_selected_page (self->tabs);

  return shown && adw_tab_page_get_loading (shown);
}

/* An agent's own interface cuts its dialogs short in a terminal of a few lines. */
static void
make_room (TdadPanel *self)
{
  GtkWidget *paned = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_PANED);
  int position = (int)(gtk_widget_get_height (paned) * (1 - INTERACTIVE_SHARE));

  if (gtk_paned_get_position (GTK_PANED (paned)) > position)
    gtk_paned_set_position (GTK_PANED (paned), position);
}

static void
on_agent_started (TdadPanel *self, TdadAgentTerminal *agent)
{
  const TdadAgentInfo *task = tdad_agent_terminal_get_info (agent);
  AdwTabPage *page = g_hash_table_lookup (self->pages, task->key);

  if (!page) {
    close_green_pages (self);
    close_ended_agents (self, MAX_TABS - 1);
    if (task->is_interactive)
      make_room (self);
    page = add_page (self, task->key, GTK_WIDGET (tdad_agent_view_new ()), task->title,
                     tdad_look_get_state_icon (TDAD_STATE_PENDING));
  }
  /* The steps for the whole project share a tab. */
  if (!*task->key)
    adw_tab_page_set_title (page, task->title);
  if (!shows_job_at_work (self))
    select_unless_typing (self, task->key);
  g_signal_connect_object (agent, "attention", G_CALLBACK (on_attention), self, G_CONNECT_SWAPPED);
  tdad_agent_view_attach (TDAD_AGENT_VIEW (adw_tab_page_get_child (page)), agent);
}

static void
on_autopilot_finished (TdadPanel *self, const TdadSummary *summary)
{
  g_autofree char *headline = tdad_summary_dup_headline (summary);

  add_page (self, SUMMARY_TAB, tdad_summary_view_new (summary, get_graph (self)), _("Summary"),
            "tdad-flag-symbolic");
  select_page (self, SUMMARY_TAB);
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    tdad_feedback_toast (GTK_WIDGET (self), "%s", headline);
}

static void
show_feature_status (AdwTabPage *page, const TdadNodeStatus *status)
{
  g_autofree char *title = tdad_wording_dup_title (status->node);
  g_autofree char *activity = tdad_wording_dup_activity (status);
  /* A tab is narrow, and its spinner already says that work goes on. */
  gboolean is_notable = status->activity == TDAD_ACTIVITY_NEEDS_YOU;
  g_autofree char *text = is_notable ? g_strdup_printf ("%s · %s", title, activity) : NULL;

  adw_tab_page_set_title (page, text ? text : title);
  adw_tab_page_set_loading (page, (tdad_activity_is_busy (status->activity) && !is_done (status))
                                      || is_live (page));
  set_icon (page, tdad_look_get_state_icon (status->state));
}

static void
on_navigated (TdadPanel *self)
{
  GHashTableIter iter;
  gpointer id, page;

  g_hash_table_iter_init (&iter, self->pages);
  while (g_hash_table_iter_next (&iter, &id, &page)) {
    const TdadNode *feature = tdad_graph_get_feature (get_graph (self), id);

    if (feature)
      show_feature_status (page,
                           tdad_status_get (tdad_navigator_get_status (self->navigator), feature));
  }
}

static gboolean
is_same_page (gpointer id, gpointer page, gpointer wanted)
{
  return page == wanted;
}

static gboolean
on_close_page (TdadPanel *self, AdwTabPage *page)
{
  if (is_live (page))
    tdad_feedback_toast (GTK_WIDGET (self), _("This agent is still working. Stop it first."));
  else
    g_hash_table_foreach_remove (self->pages, is_same_page, page);
  adw_tab_view_close_page_finish (self->tabs, page, !is_live (page));
  if (g_hash_table_size (self->pages) == 0)
    gtk_stack_set_visible_child_name (self->stack, "empty");
  return GDK_EVENT_STOP;
}

void
tdad_panel_bind (TdadPanel *self, TdadNavigator *navigator, TdadControl *control)
{
  const struct {
    const char *signal;
    GCallback handler;
  } handlers[] = {
    { "started", G_CALLBACK (on_started) },
    { "agent-started", G_CALLBACK (on_agent_started) },
    { "agent-started", G_CALLBACK (on_navigated) },
    { "test-output", G_CALLBACK (on_test_output) },
    { "progress", G_CALLBACK (on_progress) },
    { "tests-finished", G_CALLBACK (on_tests_finished) },
    { "autopilot-finished", G_CALLBACK (on_autopilot_finished) },
    { "failed", G_CALLBACK (on_failed) },
  };

  self->navigator = g_object_ref (navigator);
  tdad_log_button_bind (self->log_button, navigator);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  for (guint i = 0; i < G_N_ELEMENTS (handlers); i++)
    g_signal_connect_object (control, handlers[i].signal, handlers[i].handler, self,
                             G_CONNECT_SWAPPED);
  if (tdad_control_is_attached (control))
    on_started (self, control);
}

static void
tdad_panel_finalize (GObject *object)
{
  g_clear_object (&TDAD_PANEL (object)->navigator);
  g_hash_table_unref (TDAD_PANEL (object)->pages);
  G_OBJECT_CLASS (tdad_panel_parent_class)->finalize (object);
}

static void
tdad_panel_class_init (TdadPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_panel_finalize;
  g_type_ensure (TDAD_TYPE_LOG_BUTTON);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("panel"));
  gtk_widget_class_bind_template_child (widget_class, TdadPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadPanel, tab_bar);
  gtk_widget_class_bind_template_child (widget_class, TdadPanel, tabs);
  gtk_widget_class_bind_template_child (widget_class, TdadPanel, log_button);
  gtk_widget_class_bind_template_callback (widget_class, on_log_opened);
  gtk_widget_class_bind_template_callback (widget_class, on_close_page);
}

static void
tdad_panel_init (TdadPanel *self)
{
  self->pages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}
