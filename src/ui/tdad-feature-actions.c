#include "ui/tdad-feature-actions.h"
#include "autopilot/tdad-revert.h"
#include "job/tdad-change-request.h"
#include "project/tdad-app-spec.h"
#include "ui/dialogs/tdad-change-dialog.h"
#include "ui/dialogs/tdad-commit-dialog.h"
#include "ui/dialogs/tdad-preview-dialog.h"
#include "ui/dialogs/tdad-proposal-dialog.h"
#include "ui/dialogs/tdad-run-consent.h"
#include "ui/dialogs/tdad-take-over-dialog.h"
#include "ui/dialogs/tdad-trust-dialog.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-action-states.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-save-first.h"
#include <adwaita.h>
#include <glib/gi18n.h>

#define ACTIONS_KEY "tdad-feature-actions"

/* It lives as long as its widget. */
G_DECLARE_FINAL_TYPE (TdadFeatureActions, tdad_feature_actions, TDAD, FEATURE_ACTIONS,
                      GSimpleActionGroup)

struct _TdadFeatureActions {
  GSimpleActionGroup parent_instance;
  GtkWidget *widget;
  TdadNavigator *navigator;
  TdadControl *control;
  gboolean awaits_proposal;
};

G_DEFINE_FINAL_TYPE (TdadFeatureActions, tdad_feature_actions, G_TYPE_SIMPLE_ACTION_GROUP)

static TdadFeatureActions *
get_for (gpointer widget)
{
  return g_object_get_data (widget, ACTIONS_KEY);
}

static TdadProject *
get_project (TdadFeatureActions *self)
{
  return tdad_navigator_get_status (self->navigator)->project;
}

static const TdadNode *
get_feature (TdadFeatureActions *self)
{
  const TdadNode *node = tdad_navigator_get_selected (self->navigator);

  return node && node->kind == TDAD_NODE_FEATURE ? node : NULL;
}

static gboolean
must_save_first (TdadFeatureActions *self, GSimpleAction *action)
{
  g_autofree char *name = g_strconcat ("feature.", g_action_get_name (G_ACTION (action)), NULL);

  return tdad_save_first (self->widget, name, NULL);
}

/* Runs of the engine */

static void
start_agreed (GtkWidget *widget, TdadProject *project, gpointer data)
{
  const TdadAutopilotOptions *options = data;

  get_for (widget)->awaits_proposal = options->purpose == TDAD_RUN_TO_REPLAN;
  tdad_control_run_autopilot (get_for (widget)->control, project->root, options);
}

static void
start_run (TdadFeatureActions *self, TdadRunPurpose purpose, const char *const *targets)
{
  tdad_run_consent_ask (self->widget, self->navigator, start_agreed,
                        &(TdadAutopilotOptions){ targets, .purpose = purpose });
}

static gpointer
plan_revert (const TdadBackgroundCall *call, GError **error)
{
  return tdad_revert_plan_new (call->project, call->node->key, error);
}

static void
on_revert_chosen (TdadFeatureActions *self, const char *response, GObject *dialog)
{
  start_run (self, TDAD_RUN_TO_REVERT, g_object_get_data (dialog, "keys"));
}

/* If @keys is empty, the dialog has only the @decline button. */
static void
offer_revert (TdadFeatureActions *self, const char *heading, const char *body, const char *decline,
              const char *verb, GStrv keys)
{
  GtkRoot *window = gtk_widget_get_root (self->widget);

  if (!window)
    return;

  AdwMessageDialog *dialog
      = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (window), heading, body));
  adw_message_dialog_add_response (dialog, "close", decline);
  if (keys[0]) {
    adw_message_dialog_add_response (dialog, "revert", verb);
    adw_message_dialog_set_response_appearance (dialog, "revert", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_enabled (
        dialog, "revert", tdad_control_get_running (self->control) == TDAD_RUNNING_NOTHING);
  }
  g_object_set_data_full (G_OBJECT (dialog), "keys", g_strdupv (keys), (GDestroyNotify)g_strfreev);
  g_signal_connect_object (dialog, "response::revert", G_CALLBACK (on_revert_chosen), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* Deleting a feature that was only planned needs no dialog. The editor's toast is enough. */
static void
on_removed (TdadFeatureActions *self, const char *heading, const TdadRemoval *removal)
{
  g_autofree char *body = tdad_removal_describe (removal);

  if (removal->leaves_code || removal->keeps_a_branch)
    offer_revert (self, heading, body, _("_Close"), _("_Revert Its Code"),
                  (GStrv)removal->landed->pdata);
}

static void
confirm_revert (gpointer widget, TdadBackgroundCall *call)
{
  const TdadRevertPlan *plan = call->result;

  if (!plan) {
    tdad_feedback_failure (widget, _("Cannot Revert"), call->error);
    return;
  }

  g_autofree char *title = tdad_wording_dup_title (call->node);
  g_autofree char *warning = tdad_revert_plan_dup_warning (plan);
  g_autofree char *heading = g_strdup_printf (_("Revert “%s”?"), title);
  g_autofree char *body
      = g_strjoin ("\n\n",
                   _("A new commit removes the feature’s code and tests, if all other features "
                     "still pass. The feature keeps its spec, and becomes pending again."),
                   warning, NULL);

  offer_revert (get_for (widget), heading, body, _("_Cancel"), _("_Revert"),
                (char *[]){ plan->key, NULL });
}

static void
revert (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TdadFeatureActions *self = data;

  if (!must_save_first (self, action))
    tdad_background_call_start (
        self->widget, &(TdadBackgroundCall){ .work = plan_revert,
                                             .done = confirm_revert,
                                             .free_result = (GDestroyNotify)tdad_revert_plan_free,
                                             .project = get_project (self),
                                             .node = get_feature (self) });
}

static gpointer
load_proposal (const TdadBackgroundCall *call, GError **error)
{
  g_autofree char *spec = tdad_app_spec_read (call->root, error);

  return spec ? tdad_plan_proposal_load (call->root) : NULL;
}

static void
on_proposal_loaded (gpointer widget, TdadBackgroundCall *call)
{
  gboolean may_start = call->option;

  if (call->error)
    tdad_feedback_failure (widget, _("Cannot Update the Plan"), call->error);
  else if (call->result)
    tdad_proposal_dialog_show (widget, call->root, call->result);
  else if (may_start && gtk_widget_get_root (widget))
    start_run (get_for (widget), TDAD_RUN_TO_REPLAN, NULL);
}

static void
look_for_proposal (TdadFeatureActions *self, gboolean may_start)
{
  tdad_background_call_start (
      self->widget, &(TdadBackgroundCall){ .work = load_proposal,
                                           .done = on_proposal_loaded,
                                           .free_result = (GDestroyNotify)tdad_plan_proposal_free,
                                           .root = get_project (self)->root,
                                           .option = may_start });
}

static void
replan (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (!must_save_first (self, action))
    look_for_proposal (self, TRUE);
}

static void
on_run_finished (TdadFeatureActions *self)
{
  if (self->awaits_proposal)
    look_for_proposal (self, FALSE);
  self->awaits_proposal = FALSE;
}

/* Actions that need no engine */

static void
change (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TdadFeatureActions *self = data;

  if (!must_save_first (self, action))
    tdad_change_dialog_show (self->widget, get_project (self), get_feature (self));
}

static void
take_over (GSimpleAction *action, GVariant *key, gpointer data)
{
  TdadFeatureActions *self = data;
  const TdadNode *feature
      = tdad_graph_get_feature (get_project (self)->graph, g_variant_get_string (key, NULL));

  if (feature && !tdad_save_first (self->widget, "feature.take-over", key))
    tdad_take_over_dialog_show (self->widget, get_project (self), feature);
}

static void
commit_trusted (GtkWidget *widget, TdadProject *project, gpointer key)
{
  tdad_commit_dialog_show (widget, project->root, key);
}

static void
preview_trusted (GtkWidget *widget, TdadProject *project, gpointer key)
{
  tdad_preview_dialog_show (widget, project->root, key);
}

/* Committing and previewing run the project's commands, so they need the user's trust. */
static void
commit_or_preview (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TdadFeatureActions *self = data;
  const char *name = g_action_get_name (G_ACTION (action));

  if (!must_save_first (self, action))
    tdad_trust_dialog_ask (
        self->widget, self->navigator,
        g_str_equal (name, "commit") ? commit_trusted : preview_trusted,
        g_str_equal (name, "preview-app") ? NULL : g_strdup (get_feature (self)->key), g_free);
}

static void
update (TdadFeatureActions *self)
{
  const TdadNode *node = get_feature (self);
  const TdadNodeStatus *feature
      = node ? tdad_status_get (tdad_navigator_get_status (self->navigator), node) : NULL;
  gboolean is_idle = tdad_control_get_running (self->control) == TDAD_RUNNING_NOTHING;
  gboolean is_free = is_idle && feature && !feature->has_job;
  gboolean has_server = get_project (self)->config->servers->len > 0;
  const TdadActionState states[] = {
    { "change", feature && tdad_change_needs_agents (feature) },
    { "preview", feature && has_server },
    { "preview-app", has_server },
    { "commit", is_free && feature->has_tests && feature->state <= TDAD_STATE_STALE },
    { "revert", is_free && feature->state != TDAD_STATE_PENDING },
    { "replan", is_idle },
    { "take-over", is_idle },
  };

  tdad_action_states_apply (G_ACTION_MAP (self), states, G_N_ELEMENTS (states));
}

static void
tdad_feature_actions_finalize (GObject *object)
{
  g_object_unref (TDAD_FEATURE_ACTIONS (object)->navigator);
  g_object_unref (TDAD_FEATURE_ACTIONS (object)->control);
  G_OBJECT_CLASS (tdad_feature_actions_parent_class)->finalize (object);
}

static void
tdad_feature_actions_class_init (TdadFeatureActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_feature_actions_finalize;
}

static void
tdad_feature_actions_init (TdadFeatureActions *self)
{
  static const GActionEntry entries[] = {
    { .name = "change", .activate = change },
    { .name = "preview", .activate = commit_or_preview },
    { .name = "preview-app", .activate = commit_or_preview },
    { .name = "commit", .activate = commit_or_preview },
    { .name = "revert", .activate = revert },
    { .name = "replan", .activate = replan },
    { .name = "take-over", .activate = take_over, .parameter_type = "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}

void
tdad_feature_actions_install (GtkWidget *widget, TdadEditor *editor, TdadControl *control)
{
  TdadNavigator *navigator = tdad_editor_get_navigator (editor);
  TdadFeatureActions *self = g_object_new (tdad_feature_actions_get_type (), NULL);

  self->widget = widget;
  self->navigator = g_object_ref (navigator);
  self->control = g_object_ref (control);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "autopilot-finished", G_CALLBACK (on_run_finished), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "removed", G_CALLBACK (on_removed), self, G_CONNECT_SWAPPED);
  update (self);
  g_object_set_data_full (G_OBJECT (widget), ACTIONS_KEY, self, g_object_unref);
  gtk_widget_insert_action_group (widget, "feature", G_ACTION_GROUP (self));
}
