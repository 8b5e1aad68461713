#include "ui/welcome/tdad-brief-form.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-config-runner.h"
#include "ui/dialogs/tdad-chooser.h"
#include "ui/preferences/tdad-setting.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define MOST_FAULTS 50
#define N_FIELDS 3

struct _TdadBriefForm {
  AdwBin parent_instance;
  GtkStack *stack;
  GtkTextView *idea_view;
  GtkListBox *document_list;
  GtkListBox *fault_list;
  AdwActionRow *source_row;
  AdwActionRow *plan_row;
  TdadNavigator *navigator;
  GPtrArray *settings;
  GPtrArray *documents;
  GHashTable *unchosen; /* of the documents, so that a new one starts out chosen */
  char *source;
  char *plan_file; /* or NULL */
};

G_DEFINE_FINAL_TYPE (TdadBriefForm, tdad_brief_form, ADW_TYPE_BIN)

/* Each takes any text, and suggests some. */
static const struct {
  const char *member, *row, *button;
  const char *suggestions[9];
} fields[N_FIELDS] = {
  { TDAD_BRIEF_TYPE,
    "type_row",
    "type_button",
    { N_("Web app"), N_("HTTP API"), N_("Command-line tool"), N_("Library"), N_("Desktop app"),
      N_("Mobile app"), N_("Game") } },
  { TDAD_BRIEF_STACK,
    "stack_row",
    "stack_button",
    { "Next.js, TypeScript", "React, Vite, Express", "Vue, Vite, Express", "SvelteKit", "Node.js",
      "Python, FastAPI", "Python, Django", "Go" } },
  { TDAD_BRIEF_DATABASE,
    "database_row",
    "database_button",
    { "SQLite", "PostgreSQL", "MySQL", "MongoDB", N_("No database") } },
};

static const char *const runner_rows[] = { "scaffold_runner_row", "runner_row", "map_runner_row" };
static const char *const other_settings[] = { "docs_row", "ui_switch", "api_switch" };
static const char *const layer_rows[] = { "ui_row", "api_row" };

static gpointer
get_child (TdadBriefForm *self, const char *id)
{
  return gtk_widget_get_template_child (GTK_WIDGET (self), TDAD_TYPE_BRIEF_FORM, id);
}

static TdadProject *
get_project (TdadBriefForm *self)
{
  return tdad_navigator_get_status (self->navigator)->project;
}

static void
suggest (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *row, *text;

  g_variant_get (parameter, "(&s&s)", &row, &text);
  gtk_editable_set_text (get_child (TDAD_BRIEF_FORM (widget), row), text);
}

static void
set_source (TdadBriefForm *self, const char *folder)
{
  g_free (self->source);
  self->source = g_filename_display_name (folder ? folder : "");
  tdad_row_set_subtitle (self->source_row, *self->source ? self->source : _("The whole project"));
}

static void
on_source_chosen (gpointer self, const char *const *paths)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = tdad_file_resolve (get_project (self)->root, paths[0], &error);

  if (folder)
    set_source (self, folder);
  else
    tdad_feedback_error (self, _("Choose a Folder in the Project"), error->message);
}

static void
choose_source (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_chooser_show (widget,
                     &(TdadFileRequest){ .title = _("Choose Source Folder"),
                                         .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                         .folder = get_project (TDAD_BRIEF_FORM (widget))->root,
                                         .chosen = on_source_chosen });
}

static void
on_document_toggled (TdadBriefForm *self, GtkCheckButton *check)
{
  const char *path = gtk_widget_get_name (GTK_WIDGET (check));

  if (gtk_check_button_get_active (check))
    g_hash_table_remove (self->unchosen, path);
  else
    g_hash_table_add (self->unchosen, g_strdup (path));
}

static void
show_documents (TdadBriefForm *self, GPtrArray *documents)
{
  g_autofree char *content = g_strjoinv ("\n", (GStrv)documents->pdata);

  g_clear_pointer (&self->documents, g_ptr_array_unref);
  self->documents = g_ptr_array_ref (documents);
  if (!tdad_rows_renew (self->document_list, content))
    return;
  for (guint i = 0; i < documents->len; i++) {
    const char *path = documents->pdata[i];
    AdwActionRow *row = tdad_rows_add (self->document_list, path, NULL);
    GtkWidget *check
        = g_object_new (GTK_TYPE_CHECK_BUTTON, "name", path, "valign", GTK_ALIGN_CENTER, "active",
                        !g_hash_table_contains (self->unchosen, path), NULL);

    gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, path,
                                    -1);
    g_signal_connect_object (check, "toggled", G_CALLBACK (on_document_toggled), self,
                             G_CONNECT_SWAPPED);
    adw_action_row_add_prefix (row, check);
    adw_action_row_set_activatable_widget (row, check);
  }
}

static void
show_faults (TdadBriefForm *self, GPtrArray *faults)
{
  g_autoptr (GString) content = g_string_new (NULL);
  guint count = MIN (faults->len, MOST_FAULTS);

  for (guint i = 0; i < count; i++) {
    const TdadProblem *fault = faults->pdata[i];
    g_string_append_printf (content, "%s\n%s\n", fault->file, fault->message);
  }
  if (!tdad_rows_renew (self->fault_list, content->str))
    return;
  for (guint i = 0; i < count; i++) {
    const TdadProblem *fault = faults->pdata[i];
    g_autofree char *message = tdad_feedback_dup_sentence (fault->message);

    tdad_rows_add (self->fault_list, message, fault->file + strlen (TDAD_WORKFLOWS_FOLDER "/"));
  }
}

void
tdad_brief_form_show_survey (TdadBriefForm *self, const TdadKickoffSurvey *survey)
{
  gboolean has_layers = tdad_config_get_runner (get_project (self)->config)->is_end_to_end;

  show_documents (self, survey->documents);
  show_faults (self, survey->faults);
  for (guint i = 0; i < G_N_ELEMENTS (layer_rows); i++)
    gtk_widget_set_visible (get_child (self, layer_rows[i]), has_layers);
}

void
tdad_brief_form_set_plan_file (TdadBriefForm *self, const char *path)
{
  g_free (self->plan_file);
  self->plan_file = g_strdup (path);
  tdad_row_set_subtitle (self->plan_row, path);
  gtk_widget_set_visible (GTK_WIDGET (self->plan_row), path != NULL);
  gtk_widget_set_visible (get_child (self, "docs_row"), path == NULL);
}

static void
drop_plan_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_brief_form_set_plan_file (TDAD_BRIEF_FORM (widget), NULL);
}

void
tdad_brief_form_show_step (TdadBriefForm *self, const char *step_id)
{
  gtk_stack_set_visible_child_name (self->stack, step_id);
}

char *
tdad_brief_form_format (TdadBriefForm *self)
{
  g_autoptr (JsonObject) brief = json_object_new ();
  g_autofree char *idea = NULL;

  g_object_get (gtk_text_view_get_buffer (self->idea_view), "text", &idea, NULL);
  json_object_set_string_member (brief, TDAD_BRIEF_IDEA, idea);
  json_object_set_string_member (brief, TDAD_BRIEF_SOURCE, self->source);
  if (self->plan_file)
    json_object_set_string_member (brief, TDAD_BRIEF_PLAN_FILE, self->plan_file);
  for (guint i = 0; i < N_FIELDS; i++)
    json_object_set_string_member (brief, fields[i].member,
                                   gtk_editable_get_text (get_child (self, fields[i].row)));
  for (guint i = 0; self->documents && i < self->documents->len; i++) {
    JsonArray *chosen = tdad_json_ensure_array (brief, TDAD_BRIEF_DOCUMENTS);

    if (!g_hash_table_contains (self->unchosen, self->documents->pdata[i]))
      json_array_add_string_element (chosen, self->documents->pdata[i]);
  }
  return tdad_json_format (brief);
}

static void
on_written (TdadBriefForm *self, const char *refusal)
{
  if (refusal)
    tdad_feedback_toast (GTK_WIDGET (self), "%s", refusal);
}

static void
attach_setting (TdadBriefForm *self, const char *id)
{
  TdadSetting *setting = tdad_setting_attach (get_child (self, id), self->navigator);

  g_signal_connect_object (setting, "written", G_CALLBACK (on_written), self, G_CONNECT_SWAPPED);
  g_ptr_array_add (self->settings, setting);
}

static void
fill_field (TdadBriefForm *self, guint index, const char *text)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (const char *const *each = fields[index].suggestions; *each; each++) {
    g_autoptr (GMenuItem) item = g_menu_item_new (_ (*each), NULL);

    g_menu_item_set_action_and_target (item, "form.suggest", "(ss)", fields[index].row, _ (*each));
    g_menu_append_item (menu, item);
  }
  gtk_menu_button_set_menu_model (get_child (self, fields[index].button), G_MENU_MODEL (menu));
  gtk_editable_set_text (get_child (self, fields[index].row), text ? text : "");
}

TdadBriefForm *
tdad_brief_form_new (TdadNavigator *navigator, JsonObject *brief)
{
  TdadBriefForm *self = g_object_new (TDAD_TYPE_BRIEF_FORM, NULL);
  const char *idea = tdad_json_get_string (brief, TDAD_BRIEF_IDEA);

  self->navigator = g_object_ref (navigator);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->idea_view), idea ? idea : "", -1);
  set_source (self, tdad_json_get_string (brief, TDAD_BRIEF_SOURCE));
  for (guint i = 0; i < N_FIELDS; i++)
    fill_field (self, i, tdad_json_get_string (brief, fields[i].member));
  for (guint i = 0; i < G_N_ELEMENTS (runner_rows); i++) {
    for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
      if (!(*kind)->is_guard_only)
        tdad_setting_offer (get_child (self, runner_rows[i]), (*kind)->id,
                            tdad_runner_kind_needs_command (*kind) ? _("Other (JUnit XML)")
                                                                   : (*kind)->label);
    attach_setting (self, runner_rows[i]);
  }
  for (guint i = 0; i < G_N_ELEMENTS (other_settings); i++)
    attach_setting (self, other_settings[i]);
  tdad_brief_form_set_plan_file (self, tdad_json_get_string (brief, TDAD_BRIEF_PLAN_FILE));
  return self;
}

static void
tdad_brief_form_dispose (GObject *object)
{
  TdadBriefForm *self = TDAD_BRIEF_FORM (object);

  g_clear_pointer (&self->settings, g_ptr_array_unref);
  g_clear_pointer (&self->documents, g_ptr_array_unref);
  g_clear_pointer (&self->unchosen, g_hash_table_unref);
  g_clear_pointer (&self->source, g_free);
  g_clear_pointer (&self->plan_file, g_free);
  g_clear_object (&self->navigator);
  G_OBJECT_CLASS (tdad_brief_form_parent_class)->dispose (object);
}

static void
bind_children (GtkWidgetClass *widget_class, const char *const *ids, gsize count)
{
  for (gsize i = 0; i < count; i++)
    gtk_widget_class_bind_template_child_full (widget_class, ids[i], FALSE, 0);
}

static void
tdad_brief_form_class_init (TdadBriefFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_brief_form_dispose;
  gtk_widget_class_install_action (widget_class, "form.suggest", "(ss)", suggest);
  gtk_widget_class_install_action (widget_class, "form.choose-source", NULL, choose_source);
  gtk_widget_class_install_action (widget_class, "form.drop-plan-file", NULL, drop_plan_file);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("brief-form"));
  gtk_widget_class_bind_template_child (widget_class, TdadBriefForm, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadBriefForm, idea_view);
  gtk_widget_class_bind_template_child (widget_class, TdadBriefForm, document_list);
  gtk_widget_class_bind_template_child (widget_class, TdadBriefForm, fault_list);
  gtk_widget_class_bind_template_child (widget_class, TdadBriefForm, source_row);
  gtk_widget_class_bind_template_child (widget_class, TdadBriefForm, plan_row);
  bind_children (widget_class, runner_rows, G_N_ELEMENTS (runner_rows));
  bind_children (widget_class, other_settings, G_N_ELEMENTS (other_settings));
  bind_children (widget_class, layer_rows, G_N_ELEMENTS (layer_rows));
  for (guint i = 0; i < N_FIELDS; i++)
    bind_children (widget_class, (const char *[]){ fields[i].row, fields[i].button }, 2);
}

static void
tdad_brief_form_init (TdadBriefForm *self)
{
  self->settings = g_ptr_array_new_with_free_func (g_object_unref);
  self->unchosen = tdad_text_set_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
