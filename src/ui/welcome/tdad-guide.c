#include "ui/welcome/tdad-guide.h"
#include "base/tdad-json.h"
#include "ui/dialogs/tdad-trust-dialog.h"
#include "ui/model/tdad-agent-search.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-prompt-copy.h"
#include "ui/welcome/tdad-brief-form.h"
#include "ui/welcome/tdad-step-outcome.h"
#include "ui/welcome/tdad-survey-watch.h"
#include <glib/gi18n.h>

struct _TdadGuide {
  AdwBin parent_instance;
  GtkLabel *title;
  GtkWidget *tabs;
  GtkViewport *viewport;
  TdadBriefForm *form; /* made when it first opens, which most windows never need */
  GtkMenuButton *agent_button;
  GtkWidget *outcome;
  GtkImage *outcome_icon;
  GtkLabel *outcome_title;
  GtkLabel *outcome_detail;
  GtkButton *next_button;
  TdadNavigator *navigator;
  TdadControl *control;
  GtkWidget *rival;
  GSimpleAction *step_action;
  TdadSurveyWatch *watch; /* NULL while it is closed */
  TdadKickoffStep step;
  TdadNext next;
  char *document; /* to plan from once the form is there, or NULL */
  gboolean seeks_open_step;
  gboolean has_hidden_rival;
};

G_DEFINE_FINAL_TYPE (TdadGuide, tdad_guide, ADW_TYPE_BIN)

static TdadProject *
get_project (TdadGuide *self)
{
  return tdad_navigator_get_status (self->navigator)->project;
}

static void
show_outcome (TdadGuide *self)
{
  const char *labels[] = { [TDAD_NEXT_NOTHING] = "",
                           [TDAD_NEXT_STEP] = _("Next"),
                           [TDAD_NEXT_DETECT] = _("Try…"),
                           [TDAD_NEXT_MEND] = _("Fix Problems"),
                           [TDAD_NEXT_FINISH] = _("Finish") };
  g_auto (TdadStepOutcome) outcome
      = tdad_step_outcome_make (tdad_survey_watch_get (self->watch), self->step);
  gboolean has_arrived = outcome.next != TDAD_NEXT_NOTHING && !outcome.is_faulty;

  self->next = outcome.next;
  tdad_look_set_text (self->outcome_title, outcome.title);
  tdad_look_set_text (self->outcome_detail, outcome.detail);
  tdad_look_set_class (self->outcome, "arrived", has_arrived);
  tdad_look_set_class (self->outcome, "faulty", outcome.is_faulty);
  gtk_image_set_from_icon_name (self->outcome_icon, outcome.is_faulty ? "dialog-warning-symbolic"
                                                    : has_arrived
                                                        ? "tdad-green-symbolic"
                                                        : "document-open-recent-symbolic");
  gtk_button_set_label (self->next_button, labels[outcome.next]);
  gtk_widget_set_visible (GTK_WIDGET (self->next_button), outcome.next != TDAD_NEXT_NOTHING);
  /* One main button at a time: the agent's, until there is a next step to take. */
  tdad_look_set_class (GTK_WIDGET (self->agent_button), "suggested-action",
                       outcome.next == TDAD_NEXT_NOTHING);
}

static void
show_step (TdadGuide *self, TdadKickoffStep step)
{
  const char *id = tdad_kickoff_step_get_id (step);

  self->step = step;
  g_simple_action_set_state (self->step_action, g_variant_new_string (id));
  gtk_label_set_text (self->title, step == TDAD_KICKOFF_MAP    ? _("Map Codebase")
                                   : step == TDAD_KICKOFF_MEND ? _("Fix the Plan")
                                                               : _("Start New Project"));
  gtk_widget_set_visible (self->tabs, step <= TDAD_KICKOFF_BLUEPRINT);
  tdad_brief_form_show_step (self->form, id);
  show_outcome (self);
}

static void
on_step_chosen (TdadGuide *self, GVariant *id)
{
  TdadKickoffStep step = TDAD_KICKOFF_DOCS;

  if (self->watch && tdad_kickoff_step_parse (g_variant_get_string (id, NULL), &step))
    show_step (self, step);
}

static void
go_on (TdadGuide *self)
{
  if (self->next == TDAD_NEXT_DETECT)
    gtk_widget_activate_action (GTK_WIDGET (self), "ways.detect", NULL);
  else if (self->next == TDAD_NEXT_FINISH)
    tdad_guide_close (self);
  else if (self->next != TDAD_NEXT_NOTHING)
    show_step (self, self->next == TDAD_NEXT_MEND ? TDAD_KICKOFF_MEND : self->step + 1);
}

static gpointer
write_brief (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (JsonObject) brief = tdad_json_parse (call->text, error);

  if (brief)
    tdad_brief_write (call->root, brief, error);
  return NULL;
}

static void
on_brief_written (gpointer self, TdadBackgroundCall *call)
{
  if (call->error)
    tdad_feedback_error (self, _("What You Typed Is Not Saved"), call->error->message);
}

/* Returns the brief, as JSON. */
static char *
keep_brief (TdadGuide *self)
{
  char *brief = tdad_brief_form_format (self->form);

  tdad_background_call_start (self, &(TdadBackgroundCall){ .work = write_brief,
                                                           .done = on_brief_written,
                                                           .is_in_turn = TRUE,
                                                           .root = get_project (self)->root,
                                                           .text = brief });
  return brief;
}

/* This runs after earlier writes, and loads the project again, so that it sees a setting that the
 * user has only just changed. */
static gpointer
make_prompt (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (call->root);
  g_autoptr (JsonObject) brief = tdad_json_parse (call->text, NULL);

  return tdad_kickoff_prompt (project, call->option, brief, call->name != NULL, error);
}

static void
on_prompt_made (gpointer self, TdadBackgroundCall *call)
{
  tdad_prompt_copy_deliver (self, call, call->name != NULL,
                            _("Prompt copied. Paste it to your agent."));
}

static void
copy (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TdadGuide *self = data;
  g_autofree char *brief = keep_brief (self);
  gboolean for_chat = g_str_equal (g_action_get_name (G_ACTION (action)), "copy-for-chat");

  tdad_background_call_start (self, &(TdadBackgroundCall){ .work = make_prompt,
                                                           .done = on_prompt_made,
                                                           .free_result = g_free,
                                                           .is_in_turn = TRUE,
                                                           .root = get_project (self)->root,
                                                           .name = for_chat ? "chat" : NULL,
                                                           .text = brief,
                                                           .option = self->step });
}

static void
send_trusted (GtkWidget *widget, TdadProject *project, gpointer agent)
{
  TdadGuide *self = TDAD_GUIDE (widget);
  g_autofree char *brief = keep_brief (self);

  tdad_control_send_kickoff (self->control, project, self->step, brief, agent);
}

static void
send_to_agent (GSimpleAction *action, GVariant *agent, gpointer self)
{
  tdad_trust_dialog_ask (self, TDAD_GUIDE (self)->navigator, send_trusted,
                         g_variant_dup_string (agent, NULL), g_free);
}

static void
fill_agent_menu (GtkWidget *button, GPtrArray *presets)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < presets->len; i++) {
    const TdadPreset *preset = presets->pdata[i];
    g_autoptr (GMenuItem) item = g_menu_item_new (preset->label, NULL);

    g_menu_item_set_action_and_target (item, "guide.send", "s", preset->id);
    g_menu_append_item (menu, item);
  }
  if (presets->len == 0)
    g_menu_append (menu, _("Set Up an Agent…"), "project.preferences");
  gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (button), G_MENU_MODEL (menu));
}

static void
open_agent_menu (GtkMenuButton *button, gpointer self)
{
  tdad_agent_search_open_menu (button, get_project (self), fill_agent_menu);
}

static void
on_control_changed (TdadGuide *self)
{
  gtk_widget_set_sensitive (GTK_WIDGET (self->agent_button),
                            tdad_control_get_running (self->control) == TDAD_RUNNING_NOTHING);
}

/* The guide appears only with the first survey, so that it never opens on the wrong step. */
static void
on_surveyed (TdadGuide *self)
{
  const TdadKickoffSurvey *survey = tdad_survey_watch_get (self->watch);
  gboolean is_opening = !gtk_widget_get_visible (GTK_WIDGET (self));

  if (!self->form) {
    self->form = tdad_brief_form_new (self->navigator, survey->brief);
    gtk_viewport_set_child (self->viewport, GTK_WIDGET (self->form));
  }
  if (self->document)
    tdad_brief_form_set_plan_file (self->form, self->document);
  g_clear_pointer (&self->document, g_free);
  tdad_brief_form_show_survey (self->form, survey);
  show_step (self, self->seeks_open_step ? tdad_step_outcome_find_open_step (survey) : self->step);
  self->seeks_open_step = FALSE;
  if (!is_opening)
    return;
  self->has_hidden_rival = gtk_widget_get_visible (self->rival);
  gtk_widget_set_visible (self->rival, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_child_focus (GTK_WIDGET (self->form), GTK_DIR_TAB_FORWARD);
}

void
tdad_guide_open (TdadGuide *self, TdadKickoffStep step)
{
  self->step = step;
  self->seeks_open_step = step == TDAD_KICKOFF_DOCS;
  if (!self->watch) {
    self->watch = tdad_survey_watch_new (self->navigator);
    g_signal_connect_object (self->watch, "surveyed", G_CALLBACK (on_surveyed), self,
                             G_CONNECT_SWAPPED);
  } else if (tdad_survey_watch_get (self->watch)) {
    on_surveyed (self);
  }
}

void
tdad_guide_plan_from (TdadGuide *self, const char *document)
{
  g_free (self->document);
  self->document = g_strdup (document);
  tdad_guide_open (self, TDAD_KICKOFF_BLUEPRINT);
}

void
tdad_guide_close (TdadGuide *self)
{
  g_clear_object (&self->watch);
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  g_free (keep_brief (self));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  if (self->has_hidden_rival)
    gtk_widget_set_visible (self->rival, TRUE);
}

static void
close_guide (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tdad_guide_close (self);
}

void
tdad_guide_bind (TdadGuide *self, TdadNavigator *navigator, TdadControl *control, GtkWidget *rival)
{
  self->navigator = g_object_ref (navigator);
  self->control = g_object_ref (control);
  self->rival = rival;
  g_signal_connect_object (control, "changed", G_CALLBACK (on_control_changed), self,
                           G_CONNECT_SWAPPED);
  on_control_changed (self);
}

static void
tdad_guide_dispose (GObject *object)
{
  TdadGuide *self = TDAD_GUIDE (object);

  g_clear_object (&self->watch);
  g_clear_object (&self->navigator);
  g_clear_object (&self->control);
  g_clear_pointer (&self->document, g_free);
  G_OBJECT_CLASS (tdad_guide_parent_class)->dispose (object);
}

static void
tdad_guide_class_init (TdadGuideClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_guide_dispose;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("guide"));
  gtk_widget_class_bind_template_child (widget_class, TdadGuide, title);
  gtk_widget_class_bind_template_child (widget_class, TdadGuide, tabs);
  gtk_widget_class_bind_template_child (widget_class, TdadGuide, viewport);
  gtk_widget_class_bind_template_child (widget_class, TdadGuide, agent_button);
  gtk_widget_class_bind_template_child (widget_class, TdadGuide, outcome);
  gtk_widget_class_bind_template_child (widget_class, TdadGuide, outcome_icon);
  gtk_widget_class_bind_template_child (widget_class, TdadGuide, outcome_title);
  gtk_widget_class_bind_template_child (widget_class, TdadGuide, outcome_detail);
  gtk_widget_class_bind_template_child (widget_class, TdadGuide, next_button);
}

static void
tdad_guide_init (TdadGuide *self)
{
  static const GActionEntry entries[] = {
    { .name = "copy", .activate = copy },
    { .name = "copy-for-chat", .activate = copy },
    { .name = "send", .activate = send_to_agent, .parameter_type = "s" },
    { .name = "close", .activate = close_guide },
    { .name = "step", .parameter_type = "s", .state = "'docs'" },
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "guide", G_ACTION_GROUP (actions));
  self->step_action = G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (actions), "step"));
  g_signal_connect_swapped (self->step_action, "activate", G_CALLBACK (on_step_chosen), self);
  g_signal_connect_swapped (self->next_button, "clicked", G_CALLBACK (go_on), self);
  gtk_menu_button_set_create_popup_func (self->agent_button, open_agent_menu, self, NULL);
}
