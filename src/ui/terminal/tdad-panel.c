#include "ui/terminal/tdad-panel.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/terminal/tdad-terminal-pane.h"
#include <glib/gi18n.h>

#define INTERACTIVE_SHARE 0.62

struct _TdadPanel {
  AdwBin parent_instance;
  GtkWidget *bar;
  GtkLabel *agent_status;
  GtkStack *stack;
  GtkStackPage *empty_page;
  GtkStackPage *tests_page;
  GtkStackPage *agent_page;
  TdadFeed *agent_feed; /* of the last single step, or NULL */
  gboolean has_stepped_aside;
};

G_DEFINE_FINAL_TYPE (TdadPanel, tdad_panel, ADW_TYPE_BIN)

/* A terminal is made when it is first needed, which keeps the window quick to open. */
static void
show_feed (TdadPanel *self, GtkStackPage *page, TdadFeed *feed, const char *name)
{
  AdwBin *holder = ADW_BIN (gtk_stack_page_get_child (page));

  if (!adw_bin_get_child (holder))
    adw_bin_set_child (holder, g_object_new (TDAD_TYPE_TERMINAL_PANE, NULL));
  tdad_terminal_pane_set_feed (TDAD_TERMINAL_PANE (adw_bin_get_child (holder)), feed);
  tdad_terminal_pane_set_name (TDAD_TERMINAL_PANE (adw_bin_get_child (holder)), name);
  gtk_stack_page_set_visible (page, TRUE);
  gtk_stack_page_set_visible (self->empty_page, FALSE);
  gtk_widget_set_visible (self->bar, TRUE);
}

static void
reveal (TdadPanel *self, GtkStackPage *page)
{
  gtk_stack_set_visible_child (self->stack, gtk_stack_page_get_child (page));
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

static void
show_agent_status (TdadPanel *self)
{
  if (!self->agent_feed)
    return;

  const TdadAgentInfo *info = tdad_feed_get_info (self->agent_feed);
  TdadAgentTerminal *agent = tdad_feed_get_agent (self->agent_feed);
  gboolean asks = agent && tdad_agent_terminal_needs_user (agent);
  g_autofree char *step = tdad_agent_info_dup_task (info);
  g_autofree char *text
      = g_strjoin (" · ", info->label, step,
                   !agent ? tdad_wording_get_answer (tdad_feed_get_ending (self->agent_feed))
                   : asks ? _("asks you something")
                          : _("running"),
                   NULL);

  gtk_label_set_text (self->agent_status, text);
  gtk_stack_page_set_needs_attention (self->agent_page, asks);
  gtk_widget_set_visible (GTK_WIDGET (self->agent_status),
                          gtk_stack_get_visible_child (self->stack)
                              == gtk_stack_page_get_child (self->agent_page));
}

static void
on_full_run_output (TdadPanel *self, GBytes *bytes, TdadFeed *feed)
{
  g_signal_handlers_disconnect_by_data (feed, self);
  show_feed (self, self->tests_page, feed, _("Test output"));
}

static void
on_started (TdadPanel *self, TdadControl *control)
{
  TdadFeed *tests = tdad_feeds_get_tests (tdad_control_get_feeds (control));

  if (tdad_control_get_running (control) == TDAD_RUNNING_TESTS) {
    show_feed (self, self->tests_page, tests, _("Test output"));
    reveal (self, self->tests_page);
  } else if (tdad_control_is_attached (control)) {
    g_signal_connect_object (tests, "output", G_CALLBACK (on_full_run_output), self,
                             G_CONNECT_SWAPPED);
  }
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
on_agent_started (TdadPanel *self, TdadAgentTerminal *agent, TdadControl *control)
{
  const TdadAgentInfo *info = tdad_agent_terminal_get_info (agent);
  g_autofree char *name = g_strdup_printf (_("Agent terminal: %s"), info->title);

  if (tdad_control_get_running (control) != TDAD_RUNNING_AGENT)
    return;
  if (self->agent_feed)
    g_signal_handlers_disconnect_by_data (self->agent_feed, self);
  g_set_object (&self->agent_feed, tdad_feeds_obtain (tdad_control_get_feeds (control), info->key));
  g_signal_connect_object (self->agent_feed, "changed", G_CALLBACK (show_agent_status), self,
                           G_CONNECT_SWAPPED);
  gtk_stack_page_set_title (self->agent_page, info->title);
  show_feed (self, self->agent_page, self->agent_feed, name);
  reveal (self, self->agent_page);
  show_agent_status (self);
  if (info->is_interactive)
    make_room (self);
}

static void
on_view_changed (TdadPanel *self, GParamSpec *property, GtkStack *views)
{
  gboolean shows_agents = g_strcmp0 (gtk_stack_get_visible_child_name (views), "agents") == 0;
  gboolean is_visible = gtk_widget_get_visible (GTK_WIDGET (self));

  gtk_widget_set_visible (GTK_WIDGET (self),
                          !shows_agents && (is_visible || self->has_stepped_aside));
  self->has_stepped_aside = shows_agents && is_visible;
}

void
tdad_panel_bind (TdadPanel *self, TdadControl *control, GtkStack *views)
{
  g_signal_connect_object (views, "notify::visible-child-name", G_CALLBACK (on_view_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "started", G_CALLBACK (on_started), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "agent-started", G_CALLBACK (on_agent_started), self,
                           G_CONNECT_SWAPPED);
  on_started (self, control);
}

static void
tdad_panel_dispose (GObject *object)
{
  g_clear_object (&TDAD_PANEL (object)->agent_feed);
  G_OBJECT_CLASS (tdad_panel_parent_class)->dispose (object);
}

static void
tdad_panel_class_init (TdadPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_panel_dispose;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("panel"));
  gtk_widget_class_bind_template_child (widget_class, TdadPanel, bar);
  gtk_widget_class_bind_template_child (widget_class, TdadPanel, agent_status);
  gtk_widget_class_bind_template_child (widget_class, TdadPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadPanel, empty_page);
  gtk_widget_class_bind_template_child (widget_class, TdadPanel, tests_page);
  gtk_widget_class_bind_template_child (widget_class, TdadPanel, agent_page);
  gtk_widget_class_bind_template_callback (widget_class, show_agent_status);
}

static void
tdad_panel_init (TdadPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
