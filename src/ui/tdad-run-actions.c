#include "ui/tdad-run-actions.h"
#include "ui/dialogs/tdad-trust-dialog.h"
#include "ui/model/tdad-step-offer.h"
#include "ui/tdad-save-first.h"

typedef enum { SELECTED, FOLDER, ALL, STALE, N_SCOPES } Scope;

static const char *const names[N_SCOPES] = { "selected", "folder", "all", "stale" };

/* It lives as long as its widget. */
G_DECLARE_FINAL_TYPE (TdadRunAction, tdad_run_action, TDAD, RUN_ACTION, GObject)

struct _TdadRunAction {
  GObject parent_instance;
  GtkWidget *widget;
  TdadNavigator *navigator;
  TdadControl *control;
  GSimpleAction *action;
  Scope scope;
};

G_DEFINE_FINAL_TYPE (TdadRunAction, tdad_run_action, G_TYPE_OBJECT)

static GPtrArray *
list_features (TdadRunAction *self)
{
  const TdadStatus *status = tdad_navigator_get_status (self->navigator);
  const TdadNode *node = status->project->graph->root;

  if (self->scope == SELECTED)
    node = tdad_navigator_get_selected (self->navigator);
  else if (self->scope == FOLDER)
    node = tdad_navigator_get_folder (self->navigator);
  return node ? tdad_list_runnable (status, node, self->scope == STALE) : g_ptr_array_new ();
}

static void
run_trusted (GtkWidget *widget, TdadProject *project, gpointer self)
{
  g_autoptr (GPtrArray) features = list_features (self);

  if (features->len > 0)
    tdad_control_run_tests (TDAD_RUN_ACTION (self)->control, project, features);
}

static void
on_activated (TdadRunAction *self)
{
  g_autofree char *action = g_strconcat ("run.", names[self->scope], NULL);

  if (tdad_save_first (self->widget, action, NULL))
    return;
  tdad_trust_dialog_ask (self->widget, self->navigator, run_trusted, g_object_ref (self),
                         g_object_unref);
}

static void
update (TdadRunAction *self)
{
  g_autoptr (GPtrArray) features = list_features (self);

  g_simple_action_set_enabled (self->action, features->len > 0
                                                 && tdad_control_get_running (self->control)
                                                        == TDAD_RUNNING_NOTHING);
}

static void
tdad_run_action_finalize (GObject *object)
{
  TdadRunAction *self = TDAD_RUN_ACTION (object);

  g_object_unref (self->navigator);
  g_object_unref (self->control);
  g_object_unref (self->action);
  G_OBJECT_CLASS (tdad_run_action_parent_class)->finalize (object);
}

static void
tdad_run_action_class_init (TdadRunActionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_run_action_finalize;
}

static void
tdad_run_action_init (TdadRunAction *self)
{
}

void
tdad_run_actions_install (GtkWidget *widget, TdadNavigator *navigator, TdadControl *control)
{
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  for (Scope scope = 0; scope < N_SCOPES; scope++) {
    TdadRunAction *self = g_object_new (tdad_run_action_get_type (), NULL);

    self->widget = widget;
    self->navigator = g_object_ref (navigator);
    self->control = g_object_ref (control);
    self->action = g_simple_action_new (names[scope], NULL);
    self->scope = scope;
    g_signal_connect_object (self->action, "activate", G_CALLBACK (on_activated), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (navigator, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object (control, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
    update (self);
    g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (self->action));
    g_object_set_data_full (G_OBJECT (group), names[scope], self, g_object_unref);
  }
  gtk_widget_insert_action_group (widget, "run", G_ACTION_GROUP (group));
}
