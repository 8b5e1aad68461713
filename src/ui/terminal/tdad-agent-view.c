#include "ui/terminal/tdad-agent-view.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/terminal/tdad-terminal-pane.h"
#include <glib/gi18n.h>

struct _TdadAgentView {
  AdwBin parent_instance;
  TdadTerminalPane *pane;
  TdadTerminal *terminal;
  GtkLabel *agent_label;
  GtkLabel *status_label;
  TdadAgentTerminal *agent; /* NULL once it has finished */
};

G_DEFINE_FINAL_TYPE (TdadAgentView, tdad_agent_view, ADW_TYPE_BIN)

static char *
describe_task (const TdadAgentInfo *task)
{
  /* The steps for the whole project are of one kind, and only their titles tell them apart. */
  if (task->step == TDAD_STEP_BLUEPRINT)
    return g_strdup (task->title);
  return tdad_wording_dup_step (tdad_step_get_id (task->step), task->attempt);
}

static void
show_status (TdadAgentView *self, const char *status)
{
  g_autofree char *task = describe_task (tdad_agent_terminal_get_info (self->agent));
  g_autofree char *text = g_strdup_printf ("%s · %s", task, status);

  gtk_label_set_text (self->status_label, text);
}

static void
release_agent (TdadAgentView *self)
{
  if (self->agent)
    g_signal_handlers_disconnect_by_data (self->agent, self);
  g_clear_object (&self->agent);
}

static void
on_output (TdadAgentView *self, GBytes *bytes)
{
  tdad_terminal_feed (self->terminal, g_bytes_get_data (bytes, NULL),
                      (gssize)g_bytes_get_size (bytes));
}

static void
on_finished (TdadAgentView *self, guint ending)
{
  show_status (self, tdad_wording_get_answer (ending));
  tdad_terminal_feed (self->terminal, TDAD_TERMINAL_RESTORE_MODES TDAD_HIDE_CURSOR "\r\n\033[J",
                      -1);
  release_agent (self);
}

static void
on_attention (TdadAgentView *self)
{
  show_status (self, tdad_agent_terminal_needs_user (self->agent) ? _("asks you something")
                                                                  : _("running"));
}

static void
on_commit (TdadAgentView *self, const char *bytes, guint length)
{
  if (self->agent)
    tdad_agent_terminal_send (self->agent, bytes, length);
}

static void
send_size (TdadAgentView *self)
{
  VteTerminal *terminal = VTE_TERMINAL (self->terminal);

  if (self->agent)
    tdad_agent_terminal_resize (self->agent, vte_terminal_get_column_count (terminal),
                                vte_terminal_get_row_count (terminal));
}

void
tdad_agent_view_attach (TdadAgentView *self, TdadAgentTerminal *agent)
{
  const TdadAgentInfo *task = tdad_agent_terminal_get_info (agent);
  g_autofree char *name = g_strdup_printf (_("Agent terminal: %s"), task->title);
  g_autofree char *heading = describe_task (task);

  release_agent (self);
  self->agent = g_object_ref (agent);
  g_signal_connect_object (agent, "output", G_CALLBACK (on_output), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (agent, "finished", G_CALLBACK (on_finished), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (agent, "attention", G_CALLBACK (on_attention), self, G_CONNECT_SWAPPED);
  send_size (self);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->terminal), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
  gtk_label_set_text (self->agent_label, task->label);
  show_status (self, _("running"));
  tdad_terminal_feed (self->terminal, TDAD_TERMINAL_RESTORE_MODES, -1);
  tdad_terminal_feed_remark (self->terminal, heading, "");
}

gboolean
tdad_agent_view_is_live (TdadAgentView *self)
{
  return self->agent != NULL;
}

static void
tdad_agent_view_dispose (GObject *object)
{
  release_agent (TDAD_AGENT_VIEW (object));
  G_OBJECT_CLASS (tdad_agent_view_parent_class)->dispose (object);
}

static void
tdad_agent_view_class_init (TdadAgentViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_agent_view_dispose;
  g_type_ensure (TDAD_TYPE_TERMINAL_PANE);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("agent-view"));
  gtk_widget_class_bind_template_child (widget_class, TdadAgentView, pane);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentView, agent_label);
  gtk_widget_class_bind_template_child (widget_class, TdadAgentView, status_label);
}

static void
tdad_agent_view_init (TdadAgentView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->terminal = tdad_terminal_pane_get_terminal (self->pane);
  g_signal_connect_object (self->terminal, "commit", G_CALLBACK (on_commit), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->terminal, "grid-changed", G_CALLBACK (send_size), self,
                           G_CONNECT_SWAPPED);
}

TdadAgentView *
tdad_agent_view_new (void)
{
  return g_object_new (TDAD_TYPE_AGENT_VIEW, NULL);
}
