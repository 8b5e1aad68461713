#include "ui/inspector/tdad-standing.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-count-link.h"
#include "ui/tdad-look.h"
#include "ui/tdad-meter.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define COMMIT_DIGITS 10

struct _TdadStanding {
  AdwBin parent_instance;
  GtkLabel *reason;
  GtkLabel *activity;
  TdadMeter *meter;
  GtkGrid *facts;
  GtkListBox *counts;
  GtkBox *flags;
  GtkWidget *refactor_button;
  TdadSubject *subject;
  int n_facts;
};

G_DEFINE_FINAL_TYPE (TdadStanding, tdad_standing, ADW_TYPE_BIN)

/* The grid's labels are used again, a row for each fact. */
static GtkLabel *
obtain_label (TdadStanding *self, int column)
{
  GtkWidget *label = gtk_grid_get_child_at (self->facts, column, self->n_facts);

  if (!label) {
    label = g_object_new (GTK_TYPE_LABEL, "xalign", (double)column, "hexpand", column, "ellipsize",
                          column ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL);
    gtk_widget_add_css_class (label, column ? "numeric" : "quiet");
    gtk_grid_attach (self->facts, label, column, self->n_facts, 1, 1);
  }
  return GTK_LABEL (label);
}

/* Takes @value. */
static void
add_fact (TdadStanding *self, const char *name, char *value)
{
  tdad_look_set_text (obtain_label (self, 0), name);
  tdad_look_set_text (obtain_label (self, 1), value);
  self->n_facts++;
  g_free (value);
}

static char *
dup_when (gint64 time, const char *otherwise)
{
  return time > 0 ? tdad_wording_dup_time (time) : g_strdup (otherwise);
}

static const char *
describe_seal (const TdadNodeStatus *status, const TdadExplanation *explanation)
{
  if (status->is_on_job_branch)
    return _("On Auto-Pilot’s branch");
  if (explanation->is_sealed)
    /* Translators: said of a feature's tests */
    return explanation->seal_diff ? _("Changed since sealed") : _("Unchanged since sealed");
  return status->awaits_pull ? _("Merged, not pulled yet") : _("Not sealed yet");
}

static void
add_feature_facts (TdadStanding *self, const TdadNodeStatus *status,
                   const TdadExplanation *explanation)
{
  const TdadRecord *record = explanation->record;

  if (!status->has_tests && record->ran_at == 0)
    return;
  add_fact (self, _("Last run"), dup_when (record->ran_at, _("Never")));
  add_fact (self, _("Seen red"),
            dup_when (record->seen_red_at, status->seen_red ? _("Yes") : _("Never")));
  add_fact (self, _("Tests"), g_strdup (describe_seal (status, explanation)));
  if (record->commit)
    add_fact (self, _("Commit"), g_strndup (record->commit, COMMIT_DIGITS));
}

static void
add_count (TdadStanding *self, const TdadNodeStatus *folder, TdadCondition condition)
{
  g_autofree char *count
      = tdad_condition_dup_count (condition, folder->tally.in_condition[condition]);
  AdwActionRow *row = tdad_rows_add (self->counts, count, NULL);

  tdad_row_add_badge (row, condition);
  adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                                NULL));
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  tdad_count_link_aim (GTK_ACTIONABLE (row), folder->node, TDAD_TRAIT_OF (condition));
}

static void
show_counts (TdadStanding *self, const TdadNodeStatus *status)
{
  g_autofree char *tally = tdad_tally_dup_text (&status->tally);
  g_autofree char *content = g_strconcat (status->node->key, "\n", tally, NULL);

  gtk_widget_set_visible (GTK_WIDGET (self->meter), status->tally.total > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->counts), status->tally.total > 0);
  tdad_meter_show (self->meter, status);
  if (!tdad_rows_renew (self->counts, content))
    return;
  for (TdadCondition each = 0; each < TDAD_N_CONDITIONS; each++)
    if (status->tally.in_condition[each] > 0)
      add_count (self, status, each);
}

static char *
dup_reason (const TdadNodeStatus *status)
{
  g_autofree char *counts = tdad_wording_dup_counts (status);

  if (status->node->kind == TDAD_NODE_FOLDER)
    return tdad_wording_dup_capitalized (counts);
  if (status->reason)
    return tdad_wording_dup_capitalized (status->reason);
  if (status->has_tests)
    return g_strdup (_("Its tests have not run yet"));
  return g_strdup (status->has_spec ? _("It has a spec, but no tests yet")
                                    : _("It has no spec yet"));
}

/* A sentence below the reason, where the reason alone would mislead. NULL if none is needed. */
static char *
dup_remark (const TdadNodeStatus *status)
{
  if (status->activity == TDAD_ACTIVITY_BLOCKED)
    return tdad_wording_dup_capitalized (status->activity_detail);
  if (status->is_outdated)
    return g_strdup (_("Files have changed since that run."));
  if (status->state == TDAD_STATE_RED && status->is_on_job_branch && !status->job_passes
      && status->tone != TDAD_TONE_RED)
    return g_strdup (
        _("That result is from Auto-Pilot’s unfinished work, not from your checkout."));
  return NULL;
}

static void
update (TdadStanding *self, gboolean is_other)
{
  const TdadNodeStatus *status = tdad_subject_get_node_status (self->subject);
  const TdadExplanation *explanation = tdad_subject_get_explanation (self->subject);
  g_autofree char *reason = dup_reason (status);
  g_autofree char *activity = dup_remark (status);

  tdad_look_set_text (self->reason, reason);
  tdad_look_show_text (self->activity, activity);
  /* The question about a change shows them itself. */
  tdad_rows_show_flags (self->flags, status->decision != TDAD_DECISION_DIFF ? status->flags : NULL);
  show_counts (self, status);
  gtk_widget_set_visible (self->refactor_button,
                          status->state == TDAD_STATE_GREEN && explanation && explanation->is_sealed
                              && !status->has_job
                              && (!explanation->refactor || explanation->refactor_caveat)
                              && !tdad_subject_get_status (self->subject)->autopilot_is_running);
  self->n_facts = 0;
  if (explanation)
    add_feature_facts (self, status, explanation);
  while (gtk_grid_get_child_at (self->facts, 0, self->n_facts))
    gtk_grid_remove_row (self->facts, self->n_facts);
  gtk_widget_set_visible (GTK_WIDGET (self->facts), self->n_facts > 0);
}

void
tdad_standing_bind (TdadStanding *self, TdadSubject *subject)
{
  self->subject = g_object_ref (subject);
  tdad_subject_watch (subject, self, G_CALLBACK (update));
}

static void
tdad_standing_dispose (GObject *object)
{
  TdadStanding *self = TDAD_STANDING (object);

  g_clear_object (&self->subject);
  G_OBJECT_CLASS (tdad_standing_parent_class)->dispose (object);
}

static void
tdad_standing_class_init (TdadStandingClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_standing_dispose;
  g_type_ensure (TDAD_TYPE_METER);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("standing"));
  gtk_widget_class_bind_template_child (widget_class, TdadStanding, reason);
  gtk_widget_class_bind_template_child (widget_class, TdadStanding, activity);
  gtk_widget_class_bind_template_child (widget_class, TdadStanding, meter);
  gtk_widget_class_bind_template_child (widget_class, TdadStanding, facts);
  gtk_widget_class_bind_template_child (widget_class, TdadStanding, counts);
  gtk_widget_class_bind_template_child (widget_class, TdadStanding, flags);
  gtk_widget_class_bind_template_child (widget_class, TdadStanding, refactor_button);
}

static void
tdad_standing_init (TdadStanding *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
