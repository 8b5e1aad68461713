#include "ui/agents/tdad-message-bar.h"
#include "base/tdad-text.h"
#include "service/tdad-request.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadMessageBar {
  AdwBin parent_instance;
  GtkEntry *entry;
  GtkWidget *send_button;
  GtkLabel *hint;
  TdadNavigator *navigator;
  TdadControl *control;
  TdadJobItem *job;
  GHashTable *drafts; /* key → text, for the other jobs */
  char *outcome;      /* of the last message, until the next is typed; else NULL */
  gboolean is_sending;
};

G_DEFINE_FINAL_TYPE (TdadMessageBar, tdad_message_bar, ADW_TYPE_BIN)

static const char *
get_text (TdadMessageBar *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->entry));
}

/* Sets @can_send. A message can wait for the next prompt only in an Auto-Pilot run, since a single
 * step has no next prompt. */
static const char *
describe_delivery (TdadMessageBar *self, gboolean *can_send)
{
  TdadAgentTerminal *agent = tdad_job_item_get_agent (self->job);
  gboolean listens = agent && tdad_agent_terminal_get_info (agent)->takes_messages;
  gboolean has_prompts = tdad_live_queue_get (tdad_control_get_queue (self->control)) != NULL;
  gboolean is_single = tdad_control_get_running (self->control) == TDAD_RUNNING_AGENT;

  *can_send = FALSE;
  if (self->job->stage >= TDAD_JOB_STAGE_ENDED)
    return _("This job has ended.");
  if (!has_prompts && !(is_single && listens))
    return _("This agent takes no messages from here.");
  *can_send = TRUE;
  if (listens)
    return _("Your message goes to the agent at once.");
  return agent ? _("This agent takes no messages while it works. Yours goes into the job’s next "
                   "prompt.")
               : _("No agent is working on this job now. Your message goes into the job’s next "
                   "prompt.");
}

static void
update (TdadMessageBar *self)
{
  gboolean can_send = FALSE;
  const char *delivery = describe_delivery (self, &can_send);

  /* The entry keeps the focus, so that keys meant for it reach no terminal. */
  gtk_editable_set_editable (GTK_EDITABLE (self->entry), can_send);
  tdad_look_set_class (GTK_WIDGET (self->entry), "dim-label", !can_send);
  gtk_widget_set_sensitive (self->send_button,
                            can_send && !self->is_sending && !tdad_text_is_blank (get_text (self)));
  tdad_look_set_text (self->hint, self->outcome && can_send ? self->outcome : delivery);
}

static void
on_typed (TdadMessageBar *self)
{
  g_clear_pointer (&self->outcome, g_free);
  if (self->job)
    update (self);
}

/* Takes @outcome. The text stays unless it was sent. */
static void
finish (TdadMessageBar *self, const char *sent, char *outcome)
{
  if (g_strcmp0 (sent, get_text (self)) == 0)
    gtk_editable_set_text (GTK_EDITABLE (self->entry), "");
  g_free (self->outcome);
  self->outcome = outcome;
  update (self);
}

static gpointer
say (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (TdadStatus) status = (TdadStatus *)call->constant;

  return tdad_request_say (status, call->node, call->text, error);
}

static void
on_said (gpointer owner, TdadBackgroundCall *call)
{
  TdadMessageBar *self = owner;
  gboolean is_shown = self->job && g_str_equal (call->name, self->job->key);

  self->is_sending = FALSE;
  tdad_feedback_failure (GTK_WIDGET (self), _("The Message Was Not Sent"), call->error);
  if (!call->error && !is_shown)
    g_hash_table_remove (self->drafts, call->name);
  if (self->job)
    finish (self, call->result && is_shown ? call->text : NULL,
            is_shown ? g_strdup (call->result) : NULL);
}

static void
on_send (TdadMessageBar *self)
{
  TdadStatus *status = tdad_navigator_get_status (self->navigator);
  const TdadNode *feature = tdad_graph_get_feature (status->project->graph, self->job->key);

  if (!gtk_widget_get_sensitive (self->send_button))
    return;
  if (tdad_control_get_running (self->control) == TDAD_RUNNING_AGENT) {
    gboolean is_sent = tdad_control_say (self->control, get_text (self));

    finish (self, is_sent ? get_text (self) : NULL,
            g_strdup (is_sent ? _("Delivered to its agent.")
                              : _("Not sent: the agent takes no message just now.")));
  } else if (feature) {
    self->is_sending = TRUE;
    update (self);
    tdad_background_call_start (self, &(TdadBackgroundCall){ .work = say,
                                                             .done = on_said,
                                                             .free_result = g_free,
                                                             .constant = tdad_status_ref (status),
                                                             .node = feature,
                                                             .name = feature->key,
                                                             .text = get_text (self) });
  }
}

void
tdad_message_bar_show (TdadMessageBar *self, TdadJobItem *job)
{
  if (self->job != job) {
    g_autofree char *placeholder = g_strdup_printf (_("Message to the agent of “%s”"), job->title);

    if (self->job)
      g_hash_table_insert (self->drafts, g_strdup (self->job->key), g_strdup (get_text (self)));

    const char *draft = g_hash_table_lookup (self->drafts, job->key);
    g_set_object (&self->job, job);
    g_clear_pointer (&self->outcome, g_free);
    gtk_entry_set_placeholder_text (self->entry, placeholder);
    gtk_editable_set_text (GTK_EDITABLE (self->entry), draft ? draft : "");
  }
  update (self);
}

void
tdad_message_bar_bind (TdadMessageBar *self, TdadNavigator *navigator, TdadControl *control)
{
  self->navigator = g_object_ref (navigator);
  self->control = g_object_ref (control);
}

static gboolean
tdad_message_bar_grab_focus (GtkWidget *widget)
{
  return gtk_entry_grab_focus_without_selecting (TDAD_MESSAGE_BAR (widget)->entry);
}

static void
tdad_message_bar_dispose (GObject *object)
{
  TdadMessageBar *self = TDAD_MESSAGE_BAR (object);

  g_clear_object (&self->job);
  g_clear_object (&self->navigator);
  g_clear_object (&self->control);
  G_OBJECT_CLASS (tdad_message_bar_parent_class)->dispose (object);
}

static void
tdad_message_bar_finalize (GObject *object)
{
  g_hash_table_unref (TDAD_MESSAGE_BAR (object)->drafts);
  g_free (TDAD_MESSAGE_BAR (object)->outcome);
  G_OBJECT_CLASS (tdad_message_bar_parent_class)->finalize (object);
}

static void
tdad_message_bar_class_init (TdadMessageBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_message_bar_dispose;
  G_OBJECT_CLASS (klass)->finalize = tdad_message_bar_finalize;
  widget_class->grab_focus = tdad_message_bar_grab_focus;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("message-bar"));
  gtk_widget_class_bind_template_child (widget_class, TdadMessageBar, entry);
  gtk_widget_class_bind_template_child (widget_class, TdadMessageBar, send_button);
  gtk_widget_class_bind_template_child (widget_class, TdadMessageBar, hint);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_send);
}

static void
tdad_message_bar_init (TdadMessageBar *self)
{
  self->drafts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}
