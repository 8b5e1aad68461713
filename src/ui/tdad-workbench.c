#include "ui/tdad-workbench.h"
#include "ui/agents/tdad-run-news.h"
#include "ui/canvas/tdad-canvas-page.h"
#include "ui/help/tdad-palette.h"
#include "ui/inspector/tdad-inspector.h"
#include "ui/model/tdad-agent-search.h"
#include "ui/model/tdad-step-offer.h"
#include "ui/preferences/tdad-preferences.h"
#include "ui/tdad-autopilot-button.h"
#include "ui/tdad-breadcrumbs.h"
#include "ui/tdad-feature-actions.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-main-menu.h"
#include "ui/tdad-pane.h"
#include "ui/tdad-problem-bar.h"
#include "ui/tdad-project-button.h"
#include "ui/tdad-run-actions.h"
#include "ui/tdad-save-first.h"
#include "ui/tdad-step-bar.h"
#include "ui/tdad-toasts.h"
#include "ui/tdad-view-choice.h"
#include "ui/terminal/tdad-panel.h"
#include "ui/terminal/tdad-past-log.h"
#include "ui/welcome/tdad-ways-in.h"
#include <glib/gi18n.h>

struct _TdadWorkbench {
  AdwBin parent_instance;
  TdadBreadcrumbs *breadcrumbs;
  TdadProjectButton *project_button;
  GtkMenuButton *main_menu;
  TdadAutopilotButton *autopilot_button;
  TdadProblemBar *problem_bar;
  GtkWidget *elsewhere_notice;
  GtkWidget *stale_button;
  GtkPaned *paned;
  GtkPaned *side_paned;
  TdadInspector *inspector;
  AdwToastOverlay *toasts;
  TdadCanvasPage *canvas_page;
  TdadStepBar *step_bar;
  GtkStack *views;
  TdadViewSwitcher *switcher;
  GtkWidget *inspector_toggle;
  GtkWidget *inspector_pane;
  GtkWidget *step_pane;
  TdadPanel *panel;
  TdadGuide *guide;
  TdadNavigator *navigator;
  TdadEditor *editor;
  TdadControl *control;
  TdadDocuments *documents;
  TdadSlackLink *slack_link;
};

G_DEFINE_FINAL_TYPE (TdadWorkbench, tdad_workbench, ADW_TYPE_BIN)

static const TdadGraph *
get_graph (TdadWorkbench *self)
{
  return tdad_navigator_get_status (self->navigator)->project->graph;
}

static void
open_folder (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadWorkbench *self = TDAD_WORKBENCH (widget);
  const char *key = g_variant_get_string (parameter, NULL);
  const TdadNode *folder
      = *key ? tdad_graph_get_folder (get_graph (self), key) : get_graph (self)->root;

  gtk_widget_activate_action (widget, "view.show", "s", "canvas");
  gtk_widget_grab_focus (widget);
  if (folder)
    tdad_navigator_open (self->navigator, folder);
}

static void
go_up (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadNavigator *navigator = TDAD_WORKBENCH (widget)->navigator;
  const TdadNode *parent = tdad_navigator_get_folder (navigator)->parent;

  if (parent)
    tdad_navigator_open (navigator, parent);
}

static void
show_feature (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadWorkbench *self = TDAD_WORKBENCH (widget);
  const char *key = g_variant_get_string (parameter, NULL);

  gtk_widget_activate_action (widget, "view.show", "s", "canvas");
  tdad_navigator_select (self->navigator, tdad_graph_get_feature (get_graph (self), key));
  gtk_widget_grab_focus (widget);
}

static void
open_log (GtkWidget *widget, const char *action, GVariant *path_and_title)
{
  const TdadStatus *status = tdad_navigator_get_status (TDAD_WORKBENCH (widget)->navigator);
  const char *path = NULL, *title = NULL;

  g_variant_get (path_and_title, "(&s&s)", &path, &title);
  tdad_past_log_open_window (widget, status->project->root, path, title);
}

static void
show_toast (GtkWidget *widget, const char *action, GVariant *text)
{
  tdad_toasts_show (TDAD_WORKBENCH (widget)->toasts, g_variant_get_string (text, NULL));
}

static void
show_inspector (GtkWidget *widget, const char *action, GVariant *page)
{
  TdadWorkbench *self = TDAD_WORKBENCH (widget);

  if (!gtk_widget_get_sensitive (self->inspector_toggle))
    gtk_widget_activate_action (widget, "view.show", "s", "canvas");
  gtk_widget_set_visible (GTK_WIDGET (self->inspector), TRUE);
  if (page)
    gtk_widget_activate_action_variant (GTK_WIDGET (self->inspector), "inspector.show-page", page);
}

static void
toggle_inspector (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadWorkbench *self = TDAD_WORKBENCH (widget);

  if (gtk_widget_get_visible (self->inspector_pane))
    gtk_widget_set_visible (GTK_WIDGET (self->inspector), FALSE);
  else
    show_inspector (widget, action, NULL);
}

static void
toggle_panel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GtkWidget *panel = GTK_WIDGET (TDAD_WORKBENCH (widget)->panel);

  gtk_widget_set_visible (panel, !gtk_widget_get_visible (panel));
}

static void
show_palette (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_palette_present (widget, tdad_navigator_get_status (TDAD_WORKBENCH (widget)->navigator));
}

static void
on_agents_found (GtkWidget *widget, GPtrArray *presets)
{
  TdadWorkbench *self = TDAD_WORKBENCH (widget);

  gtk_widget_action_set_enabled (widget, "project.preferences", TRUE);
  gtk_window_present (tdad_preferences_new (GTK_WINDOW (gtk_widget_get_root (widget)),
                                            self->navigator, self->documents, presets,
                                            self->slack_link));
}

static void
show_preferences (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_action_set_enabled (widget, "project.preferences", FALSE);
  tdad_agent_search_start (widget,
                           tdad_navigator_get_status (TDAD_WORKBENCH (widget)->navigator)->project,
                           on_agents_found);
}

/* Menus, the inspector and Insights are not children of the Auto-Pilot button, so they cannot
 * activate its actions. The workbench forwards these. */
static const char *const autopilot_actions[][2] = {
  { "project.start-autopilot", "autopilot.start" },
  { "project.mend-regressions", "autopilot.mend" },
  { "project.refactor", "autopilot.refactor" },
  { "project.land", "autopilot.land" },
};

static void
start_autopilot_on (GtkWidget *widget, const char *action, GVariant *targets)
{
  gtk_widget_activate_action_variant (GTK_WIDGET (TDAD_WORKBENCH (widget)->autopilot_button),
                                      "autopilot.start-on", targets);
}

static void
start_autopilot (GtkWidget *widget, const char *action, GVariant *parameter)
{
  for (guint i = 0; i < G_N_ELEMENTS (autopilot_actions); i++)
    if (g_str_equal (action, autopilot_actions[i][0]))
      gtk_widget_activate_action (GTK_WIDGET (TDAD_WORKBENCH (widget)->autopilot_button),
                                  autopilot_actions[i][1], NULL);
}

static void
show_stale (TdadWorkbench *self)
{
  g_autoptr (GPtrArray) stale = tdad_list_runnable (tdad_navigator_get_status (self->navigator),
                                                    get_graph (self)->root, TRUE);
  g_autofree char *label
      = g_strdup_printf (ngettext ("Run %u Stale", "Run %u Stale", stale->len), stale->len);
  TdadRunning running = tdad_control_get_running (self->control);

  /* The button is useless during an Auto-Pilot run, and a narrow window needs its room for the
   * run's controls. */
  gtk_widget_set_visible (self->stale_button, stale->len > 0 && running != TDAD_RUNNING_AUTOPILOT
                                                  && running != TDAD_RUNNING_ELSEWHERE);
  if (g_strcmp0 (gtk_button_get_label (GTK_BUTTON (self->stale_button)), label) != 0)
    gtk_button_set_label (GTK_BUTTON (self->stale_button), label);
}

static void
on_navigated (TdadWorkbench *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->breadcrumbs),
                          tdad_navigator_get_folder (self->navigator)->parent != NULL);
  show_stale (self);
}

static void
on_control_changed (TdadWorkbench *self, TdadControl *control)
{
  gtk_widget_set_visible (self->elsewhere_notice,
                          tdad_control_get_running (control) == TDAD_RUNNING_ELSEWHERE);
  show_stale (self);
}

static void
follow (TdadWorkbench *self, TdadControl *control)
{
  g_signal_connect_object (self->navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "changed", G_CALLBACK (on_control_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "failed", G_CALLBACK (tdad_feedback_error), self,
                           G_CONNECT_SWAPPED);
  on_navigated (self);
  on_control_changed (self, control);
}

GtkWidget *
tdad_workbench_new (TdadLiveStatus *live_status, TdadStatus *status, TdadControl *control,
                    TdadDocuments *documents)
{
  TdadWorkbench *self = g_object_new (TDAD_TYPE_WORKBENCH, NULL);

  self->navigator = tdad_navigator_new (status);
  self->control = g_object_ref (control);
  g_signal_connect_object (live_status, "loaded", G_CALLBACK (tdad_navigator_set_status),
                           self->navigator, G_CONNECT_SWAPPED);
  self->editor = tdad_editor_new (live_status, self->navigator, documents);
  g_signal_connect_object (self->editor, "failed", G_CALLBACK (tdad_feedback_error), self,
                           G_CONNECT_SWAPPED);
  tdad_toasts_follow (self->toasts, self->editor);
  tdad_project_button_bind (self->project_button, self->navigator);
  tdad_breadcrumbs_bind (self->breadcrumbs, self->navigator);
  tdad_problem_bar_bind (self->problem_bar, self->navigator);
  tdad_canvas_page_bind (self->canvas_page, self->editor);
  tdad_autopilot_button_bind (self->autopilot_button, self->navigator, control);
  tdad_step_bar_bind (self->step_bar, self->navigator, control);
  tdad_panel_bind (self->panel, control, self->views);
  tdad_run_news_follow (self->toasts, control);
  self->documents = g_object_ref (documents);
  g_signal_connect_object (live_status, "loaded", G_CALLBACK (tdad_documents_reload), documents,
                           G_CONNECT_SWAPPED);
  tdad_inspector_bind (self->inspector, self->editor, documents);
  tdad_save_first_install (GTK_WIDGET (self), self->inspector, self->editor, documents);
  tdad_run_actions_install (GTK_WIDGET (self), self->navigator, control);
  tdad_feature_actions_install (GTK_WIDGET (self), self->editor, control);
  tdad_guide_bind (self->guide, self->navigator, control, GTK_WIDGET (self->inspector));
  tdad_ways_in_install (GTK_WIDGET (self), self->editor, self->guide,
                        GTK_WIDGET (self->canvas_page));
  g_signal_connect_object (self->editor, "remarked", G_CALLBACK (tdad_feedback_error), self,
                           G_CONNECT_SWAPPED);
  tdad_view_choice_install (
      GTK_WIDGET (self),
      &(TdadViewParts){ self->views, self->switcher, GTK_WIDGET (self->inspector),
                        self->inspector_toggle, self->inspector_pane, self->step_pane },
      &(TdadViewContext){ self->navigator, self->editor, control, documents });
  self->slack_link = tdad_slack_link_new (status->project->root, live_status, control);
  g_signal_connect_object (self->slack_link, "failed", G_CALLBACK (tdad_feedback_error), self,
                           G_CONNECT_SWAPPED);
  follow (self, control);
  return GTK_WIDGET (self);
}

void
tdad_workbench_remember (TdadWorkbench *self, GSettings *state)
{
  tdad_pane_remember (self->paned, state, "panel-height");
  tdad_pane_remember (self->side_paned, state, "inspector-width");
  g_settings_bind (state, "inspector-visible", self->inspector, "visible",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET | G_SETTINGS_BIND_GET_NO_CHANGES
                       | G_SETTINGS_BIND_NO_SENSITIVITY);
}

TdadEditor *
tdad_workbench_get_editor (TdadWorkbench *self)
{
  return self->editor;
}

void
tdad_workbench_commit (TdadWorkbench *self)
{
  tdad_save_first_cancel (GTK_WIDGET (self));
  tdad_inspector_commit (self->inspector);
  tdad_guide_close (self->guide);
}

static gboolean
tdad_workbench_grab_focus (GtkWidget *widget)
{
  return tdad_view_choice_grab_focus (TDAD_WORKBENCH (widget)->views);
}

static void
tdad_workbench_dispose (GObject *object)
{
  gtk_widget_insert_action_group (GTK_WIDGET (object), "view", NULL);
  g_clear_object (&TDAD_WORKBENCH (object)->slack_link);
  g_clear_object (&TDAD_WORKBENCH (object)->documents);
  g_clear_object (&TDAD_WORKBENCH (object)->editor);
  g_clear_object (&TDAD_WORKBENCH (object)->control);
  g_clear_object (&TDAD_WORKBENCH (object)->navigator);
  G_OBJECT_CLASS (tdad_workbench_parent_class)->dispose (object);
}

static void
tdad_workbench_class_init (TdadWorkbenchClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_workbench_dispose;
  widget_class->grab_focus = tdad_workbench_grab_focus;

  g_type_ensure (TDAD_TYPE_AUTOPILOT_BUTTON);
  g_type_ensure (TDAD_TYPE_BREADCRUMBS);
  g_type_ensure (TDAD_TYPE_CANVAS_PAGE);
  g_type_ensure (TDAD_TYPE_GUIDE);
  g_type_ensure (TDAD_TYPE_INSPECTOR);
  g_type_ensure (TDAD_TYPE_PROJECT_BUTTON);
  g_type_ensure (TDAD_TYPE_PANEL);
  g_type_ensure (TDAD_TYPE_PROBLEM_BAR);
  g_type_ensure (TDAD_TYPE_STEP_BAR);
  g_type_ensure (TDAD_TYPE_VIEW_SWITCHER);

  gtk_widget_class_install_action (widget_class, "project.open-folder", "s", open_folder);
  gtk_widget_class_install_action (widget_class, "project.go-up", NULL, go_up);
  gtk_widget_class_install_action (widget_class, "project.show-feature", "s", show_feature);
  gtk_widget_class_install_action (widget_class, "project.inspect", NULL, show_inspector);
  gtk_widget_class_install_action (widget_class, "project.inspect-page", "s", show_inspector);
  gtk_widget_class_install_action (widget_class, "project.toggle-inspector", NULL,
                                   toggle_inspector);
  gtk_widget_class_install_action (widget_class, "project.toggle-panel", NULL, toggle_panel);
  gtk_widget_class_install_action (widget_class, "project.palette", NULL, show_palette);
  gtk_widget_class_install_action (widget_class, "project.preferences", NULL, show_preferences);
  for (guint i = 0; i < G_N_ELEMENTS (autopilot_actions); i++)
    gtk_widget_class_install_action (widget_class, autopilot_actions[i][0], NULL, start_autopilot);
  gtk_widget_class_install_action (widget_class, "project.start-autopilot-on", "as",
                                   start_autopilot_on);
  gtk_widget_class_install_action (widget_class, "project.open-log", "(ss)", open_log);
  gtk_widget_class_install_action (widget_class, "project.toast", "s", show_toast);

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("workbench"));
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, breadcrumbs);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, project_button);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, main_menu);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, autopilot_button);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, problem_bar);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, elsewhere_notice);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, paned);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, toasts);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, canvas_page);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, step_bar);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, panel);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, guide);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, stale_button);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, side_paned);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, inspector);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, inspector_pane);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, step_pane);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, views);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, switcher);
  gtk_widget_class_bind_template_child (widget_class, TdadWorkbench, inspector_toggle);
}

static void
tdad_workbench_init (TdadWorkbench *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_main_menu_attach (self->main_menu, TRUE);
}
