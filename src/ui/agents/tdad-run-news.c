#include "ui/agents/tdad-run-news.h"
#include "ui/agents/tdad-agents-view.h"
#include "ui/tdad-toasts.h"
#include <glib/gi18n.h>

/* On the overlay: whether this run has had an agent yet. */
#define HAS_AGENT_KEY "tdad-has-agent"

/* The toast has no timeout, since the user may be away. */
static AdwToast *
tell (AdwToastOverlay *toasts, const char *heading, const char *text, const char *button,
      const char *target)
{
  GtkBox *title = g_object_new (GTK_TYPE_BOX, "spacing", 9, NULL);
  AdwToast *toast = g_object_new (ADW_TYPE_TOAST, "custom-title", title, "timeout", 0,
                                  "button-label", button, "action-name", "view.go", "action-target",
                                  g_variant_new ("(ss)", "agents", target), NULL);

  gtk_box_append (title,
                  g_object_new (GTK_TYPE_LABEL, "label", heading, "ellipsize", PANGO_ELLIPSIZE_END,
                                "css-classes", (const char *[]){ "heading", NULL }, NULL));
  gtk_box_append (
      title, g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  tdad_toasts_replace (toasts, toast);
  return toast;
}

static void
on_finished (AdwToastOverlay *toasts, const TdadSummary *summary, TdadControl *control)
{
  g_autofree char *headline = tdad_summary_dup_headline (summary);
  AdwToast *toast
      = tell (toasts, summary->was_stopped ? _("Auto-Pilot Stopped") : _("Auto-Pilot Finished"),
              headline, _("Show Summary"), TDAD_AGENTS_RUN);

  g_signal_connect_object (control, "started", G_CALLBACK (adw_toast_dismiss), toast,
                           G_CONNECT_SWAPPED);
}

static void
on_attention (AdwToastOverlay *toasts, TdadAgentTerminal *agent)
{
  const TdadAgentInfo *info = tdad_agent_terminal_get_info (agent);

  if (tdad_agent_terminal_needs_user (agent))
    g_signal_connect_object (
        agent, "attention", G_CALLBACK (adw_toast_dismiss),
        tell (toasts, info->title, _("Its agent asks a question"), _("Show Terminal"), info->key),
        G_CONNECT_SWAPPED);
}

/* An interactive agent needs a terminal, and its user means to watch. So the first such agent of a
 * run opens the Agents view. */
static void
on_agent_started (AdwToastOverlay *toasts, TdadAgentTerminal *agent, TdadControl *control)
{
  const TdadAgentInfo *info = tdad_agent_terminal_get_info (agent);

  if (!tdad_control_is_attached (control))
    return;
  g_signal_connect_object (agent, "attention", G_CALLBACK (on_attention), toasts,
                           G_CONNECT_SWAPPED);
  if (info->is_interactive && tdad_control_is_busy (control)
      && !g_object_get_data (G_OBJECT (toasts), HAS_AGENT_KEY))
    gtk_widget_activate_action (GTK_WIDGET (toasts), "view.go", "(ss)", "agents", info->key);
  g_object_set_data (G_OBJECT (toasts), HAS_AGENT_KEY, GINT_TO_POINTER (TRUE));
}

/* A toast, because an interactive agent would draw over a line in its terminal. */
static void
on_billed (AdwToastOverlay *toasts, const char *key, const char *notice)
{
  tell (toasts, _("Billing"), notice, _("Show Terminal"), key);
}

static void
on_started (GObject *toasts)
{
  g_object_set_data (toasts, HAS_AGENT_KEY, NULL);
}

/* The agent of a single step is not in the status, so the count on the Agents button needs this
 * update. */
static void
recount (GtkWidget *toasts)
{
  gtk_widget_activate_action (toasts, "view.recount", NULL);
}

void
tdad_run_news_follow (AdwToastOverlay *toasts, TdadControl *control)
{
  g_signal_connect_object (tdad_control_get_feeds (control), "changed", G_CALLBACK (recount),
                           toasts, G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "started", G_CALLBACK (on_started), toasts, G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "agent-started", G_CALLBACK (on_agent_started), toasts,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "billed", G_CALLBACK (on_billed), toasts, G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "autopilot-finished", G_CALLBACK (on_finished), toasts,
                           G_CONNECT_SWAPPED);
}
