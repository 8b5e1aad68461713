#include "ui/agents/tdad-run-page.h"
#include "ui/agents/tdad-summary-view.h"
#include "ui/model/tdad-queue-entry.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/terminal/tdad-terminal-pane.h"
#include <glib/gi18n.h>

struct _TdadRunPage {
  AdwBin parent_instance;
  GtkLabel *title;
  GtkLabel *standing;
  GtkWidget *switcher;
  GtkStack *stack;
  AdwBin *summary;
  TdadTerminalPane *pane;
  gint64 summary_at; /* of the one that is shown, or 0 */
  char *looks;       /* of its rows, or NULL */
};

G_DEFINE_FINAL_TYPE (TdadRunPage, tdad_run_page, ADW_TYPE_BIN)

static const char *
get_title (gboolean is_on, const TdadSummary *summary)
{
  if (is_on)
    return _("Auto-Pilot Is Running");
  if (!summary)
    return _("Last Run");
  return summary->was_stopped ? _("Auto-Pilot Stopped") : _("Auto-Pilot Finished");
}

static char *
dup_standing (TdadJobItem *run, const TdadQueue *queue)
{
  g_autofree char *lead = run->stage != TDAD_JOB_STAGE_RUNNING
                              ? tdad_wording_dup_time (run->ended_at / 1000)
                          : queue ? tdad_queue_dup_full_run (queue)
                                  : NULL;

  return g_strjoin (" · ", lead ? lead : run->standing, *run->effort ? run->effort : NULL, NULL);
}

static GtkWidget *
new_without_summary (void)
{
  return g_object_new (ADW_TYPE_STATUS_PAGE, "title", _("This Run Has No Summary"), "description",
                       _("Choose a job to see its story and its logs."), "css-classes",
                       (const char *[]){ "compact", NULL }, NULL);
}

void
tdad_run_page_show (TdadRunPage *self, TdadJobItem *run, const TdadRunRecord *record,
                    const TdadQueue *queue, const TdadStatus *status)
{
  gboolean is_on = run->stage == TDAD_JOB_STAGE_RUNNING;
  const TdadSummary *summary = record && !is_on ? record->summary : NULL;
  gint64 summary_at = summary ? record->summary_at : 0;
  g_autofree char *standing = dup_standing (run, queue);
  g_autofree char *looks = summary ? tdad_summary_view_dup_looks (summary, status) : NULL;
  gboolean is_other = summary_at != self->summary_at || !adw_bin_get_child (self->summary);
  gboolean has_progress = !tdad_feed_is_empty (run->feed);

  tdad_look_set_text (self->title, get_title (is_on, summary));
  tdad_look_set_text (self->standing, standing);
  tdad_terminal_pane_set_feed (self->pane, run->feed);
  gtk_widget_set_visible (self->switcher, summary && has_progress);
  if (is_other || g_strcmp0 (looks, self->looks) != 0) {
    self->summary_at = summary_at;
    g_free (self->looks);
    self->looks = g_steal_pointer (&looks);
    adw_bin_set_child (self->summary,
                       summary ? tdad_summary_view_new (summary, status) : new_without_summary ());
  }
  if (is_other)
    gtk_stack_set_visible_child_name (self->stack, "summary");
  if (!summary)
    gtk_stack_set_visible_child_name (self->stack, is_on || has_progress ? "progress" : "summary");
}

static void
tdad_run_page_finalize (GObject *object)
{
  g_free (TDAD_RUN_PAGE (object)->looks);
  G_OBJECT_CLASS (tdad_run_page_parent_class)->finalize (object);
}

static void
tdad_run_page_class_init (TdadRunPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_run_page_finalize;
  g_type_ensure (TDAD_TYPE_TERMINAL_PANE);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("run-page"));
  gtk_widget_class_bind_template_child (widget_class, TdadRunPage, title);
  gtk_widget_class_bind_template_child (widget_class, TdadRunPage, standing);
  gtk_widget_class_bind_template_child (widget_class, TdadRunPage, switcher);
  gtk_widget_class_bind_template_child (widget_class, TdadRunPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadRunPage, summary);
  gtk_widget_class_bind_template_child (widget_class, TdadRunPage, pane);
}

static void
tdad_run_page_init (TdadRunPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_terminal_pane_set_name (self->pane, _("Auto-Pilot’s progress"));
}
