#include "ui/features/tdad-selection-actions.h"
#include "graph/tdad-lookup.h"
#include "service/tdad-request.h"
#include "status/tdad-node-wording.h"
#include "ui/dialogs/tdad-trust-dialog.h"
#include "ui/editing/tdad-name-dialog.h"
#include "ui/editing/tdad-pickers.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-action-states.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-save-first.h"
#include <glib/gi18n.h>

/* It lives as long as its widget. */
G_DECLARE_FINAL_TYPE (TdadSelectionActions, tdad_selection_actions, TDAD, SELECTION_ACTIONS,
                      GSimpleActionGroup)

struct _TdadSelectionActions {
  GSimpleActionGroup parent_instance;
  GtkWidget *widget;
  TdadFeatureTable *table;
  TdadEditor *editor;
  TdadControl *control;
};

G_DEFINE_FINAL_TYPE (TdadSelectionActions, tdad_selection_actions, G_TYPE_SIMPLE_ACTION_GROUP)

typedef gboolean (*Test) (const TdadNodeStatus *feature);

static gboolean
is_any (const TdadNodeStatus *feature)
{
  return TRUE;
}

static gboolean
has_tests (const TdadNodeStatus *feature)
{
  return feature->has_tests_here;
}

static gboolean
can_retry (const TdadNodeStatus *feature)
{
  return feature->decision == TDAD_DECISION_STUCK || feature->decision == TDAD_DECISION_FAULT
         || feature->decision == TDAD_DECISION_FLAKY;
}

/* Returns nodes of the navigator's newest status, which the editor and its dialogs need. */
static GPtrArray *
list_selected (TdadSelectionActions *self, Test test)
{
  TdadStatus *status = tdad_navigator_get_status (tdad_editor_get_navigator (self->editor));
  g_autoptr (GPtrArray) selected = tdad_feature_table_list_selected (self->table);
  GPtrArray *features = g_ptr_array_new ();

  for (guint i = 0; i < selected->len; i++) {
    const TdadNode *feature = tdad_status_find_same (status, selected->pdata[i]);

    if (feature && test (tdad_status_get (status, feature)))
      g_ptr_array_add (features, (gpointer)feature);
  }
  return features;
}

static GStrv
list_targets (TdadSelectionActions *self, Test test)
{
  g_autoptr (GPtrArray) features = list_selected (self, test);
  GStrv targets = g_new0 (char *, features->len + 1);

  for (guint i = 0; i < features->len; i++)
    targets[i] = tdad_node_dup_target (features->pdata[i]);
  return targets;
}

static void
run_trusted (GtkWidget *widget, TdadProject *project, gpointer data)
{
  TdadSelectionActions *self = data;
  g_auto (GStrv) targets = list_targets (self, has_tests);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) features
      = targets[0] ? tdad_project_select (project, (const char *const *)targets, &error) : NULL;

  if (features)
    tdad_control_run_tests (self->control, project, features);
  tdad_feedback_failure (widget, _("Cannot Run the Tests"), error);
}

static void
run (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TdadSelectionActions *self = data;

  if (!tdad_save_first (self->widget, "selection.run", NULL))
    tdad_trust_dialog_ask (self->widget, tdad_editor_get_navigator (self->editor), run_trusted,
                           g_object_ref (self), g_object_unref);
}

static void
start_autopilot (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TdadSelectionActions *self = data;
  g_auto (GStrv) targets = list_targets (self, is_any);

  gtk_widget_activate_action (self->widget, "project.start-autopilot-on", "^as", targets);
}

/* Returns a sentence for a toast. If one feature cannot be retried, the others still are. */
static gpointer
retry_each (const TdadBackgroundCall *call, GError **error)
{
  g_auto (GStrv) targets = (GStrv)call->constant;
  g_autofree char *sentence = NULL;
  guint count = 0;

  for (guint i = 0; targets[i]; i++) {
    g_free (sentence);
    sentence = tdad_request_answer (call->root, targets[i], TDAD_CHOICE_RETRY, NULL,
                                    *error ? NULL : error);
    count += sentence != NULL;
  }
  if (count < 2)
    return g_steal_pointer (&sentence);
  return g_strdup_printf (ngettext ("Auto-Pilot will try %u feature again",
                                    "Auto-Pilot will try %u features again", count),
                          count);
}

static void
on_retried (gpointer widget, TdadBackgroundCall *call)
{
  if (call->result)
    tdad_feedback_toast (widget, "%s", (char *)call->result);
  tdad_feedback_failure (widget, _("Cannot Retry"), call->error);
}

static void
retry (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TdadSelectionActions *self = data;

  tdad_background_call_start (
      self->widget,
      &(TdadBackgroundCall){ .work = retry_each,
                             .done = on_retried,
                             .free_result = g_free,
                             .is_in_turn = TRUE,
                             .root = tdad_feature_table_get_status (self->table)->project->root,
                             .constant = list_targets (self, can_retry) });
}

static void
edit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TdadSelectionActions *self = data;
  const char *name = g_action_get_name (G_ACTION (action));
  g_autoptr (GPtrArray) features = list_selected (self, is_any);

  if (features->len == 0)
    return;
  if (g_str_equal (name, "move"))
    tdad_pick_folder (self->widget, self->editor, features);
  else if (g_str_equal (name, "rename"))
    tdad_name_dialog_rename (self->widget, self->editor, features->pdata[0]);
  else if (g_str_equal (name, "add-prerequisite"))
    tdad_pick_prerequisite (self->widget, self->editor, features->pdata[0]);
  else
    tdad_editor_remove (self->editor, NULL, features);
}

static void
go_to_view (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TdadSelectionActions *self = data;
  const char *view = g_action_get_name (G_ACTION (action));
  g_autoptr (GPtrArray) features = list_selected (self, is_any);
  const TdadNode *feature = features->len > 0 ? features->pdata[0] : NULL;

  if (feature && g_str_equal (view, "canvas"))
    gtk_widget_activate_action (self->widget, "project.show-feature", "s", feature->key);
  else if (feature)
    gtk_widget_activate_action (self->widget, "view.go", "(ss)", view, feature->key);
}

static void
clear (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  tdad_feature_table_select (TDAD_SELECTION_ACTIONS (data)->table, NULL, NULL);
}

static void
undo_or_redo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  if (g_str_equal (g_action_get_name (G_ACTION (action)), "undo"))
    tdad_editor_undo (TDAD_SELECTION_ACTIONS (data)->editor);
  else
    tdad_editor_redo (TDAD_SELECTION_ACTIONS (data)->editor);
}

static void
update (TdadSelectionActions *self)
{
  const TdadStatus *status = tdad_feature_table_get_status (self->table);
  g_autoptr (GPtrArray) features = tdad_feature_table_list_selected (self->table);
  const TdadNodeStatus *alone
      = features->len == 1 ? tdad_status_get (status, features->pdata[0]) : NULL;
  gboolean is_idle = tdad_control_get_running (self->control) == TDAD_RUNNING_NOTHING;
  gboolean any_has_tests = FALSE, any_can_retry = FALSE;

  for (guint i = 0; i < features->len; i++) {
    any_has_tests |= has_tests (tdad_status_get (status, features->pdata[i]));
    any_can_retry |= can_retry (tdad_status_get (status, features->pdata[i]));
  }

  const TdadActionState states[] = {
    { "run", is_idle && any_has_tests },
    { "autopilot", is_idle && features->len > 0 },
    { "retry", any_can_retry },
    { "move", features->len > 0 },
    { "delete", features->len > 0 },
    { "clear", features->len > 0 },
    { "rename", alone != NULL },
    { "add-prerequisite", alone != NULL },
    { "canvas", alone != NULL },
    { "review", alone && (alone->tone == TDAD_TONE_AMBER || alone->has_proof) },
    { "agents", alone && alone->condition == TDAD_CONDITION_WORKING },
    { "undo", tdad_editor_can_undo (self->editor) },
    { "redo", tdad_editor_can_redo (self->editor) },
  };
  tdad_action_states_apply (G_ACTION_MAP (self), states, G_N_ELEMENTS (states));
}

static void
tdad_selection_actions_finalize (GObject *object)
{
  TdadSelectionActions *self = TDAD_SELECTION_ACTIONS (object);

  g_object_unref (self->table);
  g_object_unref (self->editor);
  g_object_unref (self->control);
  G_OBJECT_CLASS (tdad_selection_actions_parent_class)->finalize (object);
}

static void
tdad_selection_actions_class_init (TdadSelectionActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_selection_actions_finalize;
}

static void
tdad_selection_actions_init (TdadSelectionActions *self)
{
  static const GActionEntry entries[] = {
    { .name = "run", .activate = run },
    { .name = "autopilot", .activate = start_autopilot },
    { .name = "retry", .activate = retry },
    { .name = "move", .activate = edit },
    { .name = "delete", .activate = edit },
    { .name = "rename", .activate = edit },
    { .name = "add-prerequisite", .activate = edit },
    { .name = "canvas", .activate = go_to_view },
    { .name = "review", .activate = go_to_view },
    { .name = "agents", .activate = go_to_view },
    { .name = "clear", .activate = clear },
    { .name = "undo", .activate = undo_or_redo },
    { .name = "redo", .activate = undo_or_redo },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}

void
tdad_selection_actions_install (GtkWidget *widget, TdadFeatureTable *table,
                                const TdadViewContext *context)
{
  g_autoptr (TdadSelectionActions) self = g_object_new (tdad_selection_actions_get_type (), NULL);

  self->widget = widget;
  self->table = g_object_ref (table);
  self->editor = g_object_ref (context->editor);
  self->control = g_object_ref (context->control);
  g_signal_connect_object (table, "selection-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->control, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  gtk_widget_insert_action_group (widget, "selection", G_ACTION_GROUP (self));
}
