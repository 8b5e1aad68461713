#include "ui/welcome/tdad-first-run-page.h"
#include "agent/tdad-preset.h"
#include "import/tdad-import-read.h"
#include "setup/tdad-first-run.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

struct _TdadFirstRunPage {
  AdwBin parent_instance;
  GtkLabel *title;
  GtkWidget *spinner;
  GtkWidget *form;
  AdwComboRow *agent_row;
  GtkEditable *command_row;
  AdwComboRow *runner_row;
  AdwActionRow *checks_row;
  GtkSwitch *checks_switch;
  GtkEditable *own_check_row;
  GtkSwitch *sandbox_switch;
  AdwActionRow *import_row;
  GtkSwitch *import_switch;
  GtkWidget *missing_box;
  GtkLabel *missing_label;
  GtkLabel *failure;
  GtkWidget *save_button;
  TdadFirstRun *run; /* NULL until the folder has been looked at */
};

G_DEFINE_FINAL_TYPE (TdadFirstRunPage, tdad_first_run_page, ADW_TYPE_BIN)

static guint saved_signal;

static TdadFirstRunAnswers
get_answers (TdadFirstRunPage *self)
{
  return (TdadFirstRunAnswers){ .agent = adw_combo_row_get_selected (self->agent_row),
                                .agent_command = gtk_editable_get_text (self->command_row),
                                .runner = adw_combo_row_get_selected (self->runner_row),
                                .skips_checks = !gtk_switch_get_active (self->checks_switch),
                                .own_check = gtk_editable_get_text (self->own_check_row),
                                .skips_sandbox = !gtk_switch_get_active (self->sandbox_switch) };
}

/* Commands are between backticks. */
static void
append_markup (GString *markup, const char *message)
{
  g_autofree char *sentence = tdad_feedback_dup_sentence (message);
  g_auto (GStrv) parts = g_strsplit (sentence, "`", -1);

  for (guint i = 0; parts[i]; i++) {
    g_autofree char *text = g_markup_escape_text (parts[i], -1);

    g_string_append_printf (
        markup, i % 2 ? "<span face='monospace' size='90%%' allow_breaks='false'>%s</span>" : "%s",
        text);
  }
}

static void
show_answers (TdadFirstRunPage *self)
{
  if (!self->run)
    return;

  TdadFirstRunAnswers answers = get_answers (self);
  const TdadRunnerOffer *offer = self->run->runners->pdata[answers.runner];
  g_auto (GStrv) missing = tdad_first_run_list_missing (self->run, &answers);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; missing[i]; i++) {
    g_string_append (text, i > 0 ? "\n\n" : "");
    append_markup (text, missing[i]);
  }
  gtk_label_set_markup (self->missing_label, text->str);
  gtk_widget_set_visible (self->missing_box, text->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->command_row), answers.agent >= self->run->agents->len);
  tdad_row_set_subtitle (ADW_ACTION_ROW (self->runner_row), offer->details);
}

static void
show_failure (TdadFirstRunPage *self, const GError *error)
{
  g_autofree char *sentence = error ? tdad_feedback_dup_sentence (error->message) : NULL;

  tdad_look_show_text (self->failure, sentence);
}

static void
set_busy (TdadFirstRunPage *self, gboolean is_busy)
{
  /* GTK 4.8 warns if a text field becomes insensitive while it has the focus. */
  gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self), !is_busy);
  if (!is_busy)
    gtk_widget_grab_focus (self->save_button);
}

/* The call keeps the page, and so its run, alive. */
static gpointer
save_in_thread (const TdadBackgroundCall *call, GError **error)
{
  g_autofree TdadFirstRunAnswers *answers = (TdadFirstRunAnswers *)call->constant;

  answers->agent_command = call->text;
  answers->own_check = call->detail;
  tdad_first_run_save (TDAD_FIRST_RUN_PAGE (call->kept)->run, answers, error);
  return NULL;
}

/* Installing runs the project's commands, so it is left to a dialog that shows them and asks. */
static const char *
choose_next_action (TdadFirstRunPage *self)
{
  const TdadRunnerOffer *offer = self->run->runners->pdata[get_answers (self).runner];

  if (gtk_widget_get_visible (GTK_WIDGET (self->import_row))
      && gtk_switch_get_active (self->import_switch))
    return "ways.import-found";
  /* A runner that is only the fallback, as in an empty folder, is not worth installing yet. */
  return offer->detection->installs->len > 0 && (offer->is_in_use || offer->saves_servers)
             ? "ways.detect"
             : NULL;
}

static void
on_saved (gpointer owner, TdadBackgroundCall *call)
{
  TdadFirstRunPage *self = owner;

  if (!gtk_widget_get_root (owner))
    return;
  set_busy (self, FALSE);
  show_failure (self, call->error);
  if (!call->error)
    g_signal_emit (self, saved_signal, 0, self->run->root, choose_next_action (self));
}

static void
save (TdadFirstRunPage *self)
{
  TdadFirstRunAnswers answers = get_answers (self);

  set_busy (self, TRUE);
  tdad_background_call_start (
      self, &(TdadBackgroundCall){ .work = save_in_thread,
                                   .done = on_saved,
                                   .is_in_turn = TRUE,
                                   .kept = self,
                                   .text = answers.agent_command,
                                   .detail = answers.own_check,
                                   .constant = g_memdup2 (&answers, sizeof answers) });
}

static void
show_choices (TdadFirstRunPage *self, const TdadFirstRun *run)
{
  GtkStringList *agents = GTK_STRING_LIST (adw_combo_row_get_model (self->agent_row));
  GtkStringList *runners = GTK_STRING_LIST (adw_combo_row_get_model (self->runner_row));

  for (guint i = 0; i < run->agents->len; i++)
    gtk_string_list_append (agents, ((TdadPreset *)run->agents->pdata[i])->label);
  gtk_string_list_append (agents, run->agents->len > 0 ? _("Another, or None") : _("None Found"));
  for (guint i = 0; i < run->runners->len; i++)
    gtk_string_list_append (runners,
                            ((TdadRunnerOffer *)run->runners->pdata[i])->detection->runner->label);

  g_autofree char *checks
      = g_strjoin ("\n",
                   run->checks ? _("Auto-Pilot commits no change that breaks these commands:")
                               : _("No build, linter or test suite was found in the project."),
                   run->checks, NULL);
  tdad_row_set_subtitle (self->checks_row, checks);
  gtk_widget_set_visible (GTK_WIDGET (self->checks_switch), run->checks != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->own_check_row), run->checks == NULL);
  if (run->checks)
    adw_action_row_set_activatable_widget (self->checks_row, GTK_WIDGET (self->checks_switch));
}

typedef struct {
  TdadFirstRun *run;
  char *plans; /* other tools' plans in the folder, one a line; NULL if there are none */
} Findings;

static void
free_findings (gpointer data)
{
  Findings *findings = data;

  g_clear_pointer (&findings->run, tdad_first_run_free);
  g_free (findings->plans);
  g_free (findings);
}

static gpointer
look (const TdadBackgroundCall *call, GError **error)
{
  TdadFirstRun *run = tdad_first_run_new (call->root, error);

  if (!run)
    return NULL;

  g_autoptr (GArray) plans = tdad_import_find_plans (run->root);
  g_auto (GStrv) lines = g_new0 (char *, plans->len + 1);
  for (guint i = 0; i < plans->len; i++)
    lines[i] = tdad_found_plan_describe (&g_array_index (plans, TdadFoundPlan, i));

  Findings findings = { run, plans->len > 0 ? g_strjoinv ("\n", lines) : NULL };
  return g_memdup2 (&findings, sizeof findings);
}

static void
on_looked (gpointer owner, TdadBackgroundCall *call)
{
  TdadFirstRunPage *self = owner;
  Findings *findings = call->result;

  gtk_widget_set_visible (self->spinner, FALSE);
  show_failure (self, call->error);
  if (!findings)
    return;
  show_choices (self, findings->run);
  self->run = g_steal_pointer (&findings->run);
  tdad_row_set_subtitle (self->import_row, findings->plans);
  gtk_widget_set_visible (GTK_WIDGET (self->import_row), findings->plans != NULL);
  show_answers (self);
  gtk_widget_set_visible (self->form, TRUE);
  gtk_widget_set_sensitive (self->save_button, TRUE);
  gtk_widget_grab_focus (self->save_button);
}

GtkWidget *
tdad_first_run_page_new (const char *folder)
{
  TdadFirstRunPage *self = g_object_new (TDAD_TYPE_FIRST_RUN_PAGE, NULL);
  g_autofree char *name = g_filename_display_basename (folder);
  g_autofree char *title = g_strdup_printf (_("Set Up “%s”"), name);

  gtk_label_set_text (self->title, title);
  tdad_background_call_start (
      self, &(TdadBackgroundCall){
                .work = look, .done = on_looked, .free_result = free_findings, .root = folder });
  return GTK_WIDGET (self);
}

static void
tdad_first_run_page_finalize (GObject *object)
{
  g_clear_pointer (&TDAD_FIRST_RUN_PAGE (object)->run, tdad_first_run_free);
  G_OBJECT_CLASS (tdad_first_run_page_parent_class)->finalize (object);
}

static void
tdad_first_run_page_class_init (TdadFirstRunPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_first_run_page_finalize;
  saved_signal = g_signal_new ("saved", TDAD_TYPE_FIRST_RUN_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "welcome.cancel", NULL);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("first-run"));
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, title);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, spinner);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, form);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, agent_row);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, command_row);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, runner_row);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, checks_row);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, checks_switch);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, own_check_row);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, sandbox_switch);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, import_row);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, import_switch);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, missing_box);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, missing_label);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, failure);
  gtk_widget_class_bind_template_child (widget_class, TdadFirstRunPage, save_button);
  gtk_widget_class_bind_template_callback (widget_class, show_answers);
  gtk_widget_class_bind_template_callback (widget_class, save);
}

static void
tdad_first_run_page_init (TdadFirstRunPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
