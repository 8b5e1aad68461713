#include "ui/welcome/tdad-ways-in.h"
#include "base/tdad-file.h"
#include "edit/tdad-graph-faults.h"
#include "import/tdad-import-issues.h"
#include "ui/dialogs/tdad-answer-dialog.h"
#include "ui/dialogs/tdad-chooser.h"
#include "ui/dialogs/tdad-detection-dialog.h"
#include "ui/editing/tdad-editor-ways.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include <glib/gi18n.h>

#define PATH_KEY "tdad-document"
#define WAYS_KEY "tdad-ways-in"

/* The widget owns this struct, and is the data of every callback here. */
typedef struct {
  TdadEditor *editor;
  TdadNavigator *navigator;
  TdadGuide *guide;
  GSimpleActionGroup *actions;
} Ways;

static Ways *
get_ways (gpointer widget)
{
  return g_object_get_data (widget, WAYS_KEY);
}

static TdadProject *
get_project (gpointer widget)
{
  return tdad_navigator_get_status (get_ways (widget)->navigator)->project;
}

static void
open_guide (GSimpleAction *action, GVariant *parameter, gpointer widget)
{
  TdadKickoffStep step = TDAD_KICKOFF_DOCS;

  tdad_kickoff_step_parse (g_action_get_name (G_ACTION (action)), &step);
  tdad_guide_open (get_ways (widget)->guide, step);
}

/* Returns the document's path in the project. One from elsewhere is copied under a free name. */
static gpointer
bring_document (const TdadBackgroundCall *call, GError **error)
{
  const char *root = call->project->root;
  g_autofree char *real = tdad_file_follow_links (call->name, NULL, NULL);

  if (tdad_path_is_within (real, root))
    return tdad_file_resolve (root, real, error);

  g_autofree char *above = g_path_get_dirname (real);
  g_autofree char *name = g_path_get_basename (real);
  g_autofree char *text = tdad_file_read_text (above, name, error);
  for (guint i = 1; text; i++) {
    g_autofree char *free_name = i > 1 ? g_strdup_printf ("%u-%s", i, name) : g_strdup (name);
    g_autofree char *path = g_build_filename (call->project->config->docs_folder, free_name, NULL);
    g_autofree char *there = tdad_file_read_text (root, path, NULL);

    if (!tdad_file_exists (root, path) || g_strcmp0 (there, text) == 0)
      return tdad_file_write_text (root, path, text, error) ? g_steal_pointer (&path) : NULL;
  }
  return NULL;
}

static void
on_document_brought (gpointer widget, TdadBackgroundCall *call)
{
  if (call->error)
    tdad_feedback_error (widget, _("Cannot Plan from This File"), call->error->message);
  else
    tdad_guide_plan_from (get_ways (widget)->guide, call->result);
}

static void
on_planning_chosen (GObject *dialog, const char *response, gpointer widget)
{
  tdad_background_call_start (
      widget, &(TdadBackgroundCall){ .work = bring_document,
                                     .done = on_document_brought,
                                     .free_result = g_free,
                                     .is_in_turn = TRUE,
                                     .project = get_project (widget),
                                     .name = g_object_get_data (dialog, PATH_KEY) });
}

static void
offer_planning (GtkWidget *widget, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (widget)), _("Plan from This File?"), NULL));

  adw_message_dialog_format_body (
      dialog,
      tdad_path_is_within (path, get_project (widget)->root)
          ? _("“%s” is in no format that TDAD can import. Your agent or a chat can read it, and "
              "plan the features.")
          : _("“%s” is in no format that TDAD can import. Your agent or a chat can plan the "
              "features from a copy, which goes to the project’s documents."),
      name);
  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "plan", _("_Plan Features"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "plan", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "plan");
  g_object_set_data_full (G_OBJECT (dialog), PATH_KEY, g_strdup (path), g_free);
  g_signal_connect_object (dialog, "response::plan", G_CALLBACK (on_planning_chosen), widget, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
submit_import (gpointer widget, const char *const *paths)
{
  Ways *ways = get_ways (widget);

  tdad_editor_import (ways->editor, tdad_navigator_get_folder (ways->navigator), paths);
}

static gpointer
try_reading (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (TdadImportBatch) batch = tdad_import_batch_new (call->project->root);

  tdad_import_read (batch, call->name, error);
  return NULL;
}

static void
on_read (gpointer widget, TdadBackgroundCall *call)
{
  if (!gtk_widget_get_root (widget))
    return;
  if (g_error_matches (call->error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    offer_planning (widget, call->name);
  else
    submit_import (widget, (const char *[]){ call->name, NULL });
}

/* One Markdown file may turn out to be for an agent to plan from. */
static void
import_paths (gpointer widget, const char *const *paths)
{
  g_autofree char *name = g_filename_display_basename (paths[0]);

  if (paths[1] || !g_regex_match_simple (TDAD_IMPORT_MARKDOWN_NAME, name, G_REGEX_CASELESS, 0))
    submit_import (widget, paths);
  else
    tdad_background_call_start (widget, &(TdadBackgroundCall){ .work = try_reading,
                                                               .done = on_read,
                                                               .project = get_project (widget),
                                                               .name = paths[0] });
}

static gpointer
list_plans (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (GArray) plans = tdad_import_find_plans (call->project->root);
  GStrv paths = g_new0 (char *, plans->len + 1);

  for (guint i = 0; i < plans->len; i++)
    paths[i] = g_build_filename (call->project->root, g_array_index (plans, TdadFoundPlan, i).path,
                                 NULL);
  return paths;
}

static void
on_plans_listed (gpointer widget, TdadBackgroundCall *call)
{
  if (gtk_widget_get_root (widget))
    submit_import (widget, call->result);
}

static void
import_found (GSimpleAction *action, GVariant *parameter, gpointer widget)
{
  tdad_background_call_start (widget,
                              &(TdadBackgroundCall){ .work = list_plans,
                                                     .done = on_plans_listed,
                                                     .free_result = (GDestroyNotify)g_strfreev,
                                                     .project = get_project (widget) });
}

static void
import (GSimpleAction *action, GVariant *parameter, gpointer widget)
{
  tdad_chooser_show (
      widget,
      &(TdadFileRequest){ .title = _("Import Features"),
                          .folder = get_project (widget)->root,
                          .suffixes = (const char *[]){ "feature", "md", "json", "jsonl", NULL },
                          .takes_several = TRUE,
                          .chosen = import_paths });
}

/* What was typed is numbers, or else a label. */
static gpointer
fetch_issues (const TdadBackgroundCall *call, GError **error)
{
  g_autofree char *typed = g_strstrip (g_strdup (call->text));
  gboolean is_label = typed[strspn (typed, G_CSET_DIGITS "#, ")] != '\0';
  g_auto (GStrv) numbers = g_str_tokenize_and_fold (is_label ? "" : typed, NULL, NULL);

  return tdad_import_fetch_issues (call->project, (const char *const *)numbers,
                                   is_label ? typed : NULL, NULL, error);
}

static void
on_issues_fetched (gpointer widget, TdadBackgroundCall *call)
{
  if (call->error) {
    g_autofree char *message = tdad_feedback_dup_sentence (call->error->message);

    tdad_feedback_error (widget, _("Nothing Was Imported"), message);
  } else if (gtk_widget_get_root (widget)) {
    Ways *ways = get_ways (widget);

    tdad_editor_import_issues (ways->editor, tdad_navigator_get_folder (ways->navigator),
                               call->result);
  }
}

static void
on_issues_chosen (AdwMessageDialog *dialog, const char *response, gpointer widget)
{
  GtkEditable *entry = GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog));

  tdad_feedback_toast (widget, "%s", _("Asking GitHub…"));
  tdad_background_call_start (widget,
                              &(TdadBackgroundCall){ .work = fetch_issues,
                                                     .done = on_issues_fetched,
                                                     .free_result = g_free,
                                                     .project = get_project (widget),
                                                     .text = gtk_editable_get_text (entry) });
}

static void
import_issues (GSimpleAction *action, GVariant *parameter, gpointer widget)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), _("Import GitHub Issues"),
                              _("Each issue becomes a feature. Leave this empty for all open "
                                "issues by the project’s members.")));
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _("Numbers or a label"),
                                   "activates-default", TRUE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _("Numbers or a label"), -1);
  adw_message_dialog_set_extra_child (dialog, entry);
  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "import", _("_Import"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "import", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "import");
  g_signal_connect_object (dialog, "response::import", G_CALLBACK (on_issues_chosen), widget, 0);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

static gboolean
on_dropped (GtkWidget *widget, const GValue *value)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  /* A file without a path is passed on as its address, so that the error names it. */
  for (GSList *each = g_value_get_boxed (value); each; each = each->next)
    g_ptr_array_add (paths, g_file_peek_path (each->data) ? g_file_get_path (each->data)
                                                          : g_file_get_uri (each->data));
  if (paths->len > 0)
    import_paths (widget, (const char *const *)paths->pdata);
  return paths->len > 0;
}

static void
paste (GSimpleAction *action, GVariant *parameter, gpointer widget)
{
  tdad_answer_dialog_paste (widget, get_ways (widget)->editor);
}

static void
adopt (GSimpleAction *action, GVariant *parameter, gpointer widget)
{
  tdad_editor_adopt_strays (get_ways (widget)->editor);
}

static void
detect (GSimpleAction *action, GVariant *parameter, gpointer widget)
{
  tdad_detection_dialog_present (widget, get_project (widget));
}

static void
on_tests_chosen (gpointer widget, const char *const *paths)
{
  Ways *ways = get_ways (widget);

  tdad_editor_add_tests (ways->editor, tdad_navigator_get_folder (ways->navigator), paths);
}

static void
add_tests (GSimpleAction *action, GVariant *parameter, gpointer widget)
{
  tdad_chooser_show (widget, &(TdadFileRequest){ .title = _("Add Existing Tests"),
                                                 .folder = get_project (widget)->root,
                                                 .takes_several = TRUE,
                                                 .chosen = on_tests_chosen });
}

static const TdadNode *
get_feature (gpointer widget)
{
  const TdadNode *node = tdad_navigator_get_selected (get_ways (widget)->navigator);

  return node && node->kind == TDAD_NODE_FEATURE ? node : NULL;
}

static void
on_test_chosen (gpointer widget, const char *const *paths)
{
  if (get_feature (widget))
    tdad_editor_attach_test (get_ways (widget)->editor, get_feature (widget), paths[0]);
}

static void
attach_test (GSimpleAction *action, GVariant *parameter, gpointer widget)
{
  tdad_chooser_show (widget, &(TdadFileRequest){ .title = _("Attach Test"),
                                                 .folder = get_project (widget)->root,
                                                 .chosen = on_test_chosen });
}

static void
detach_test (GSimpleAction *action, GVariant *parameter, gpointer widget)
{
  tdad_editor_attach_test (get_ways (widget)->editor, get_feature (widget), NULL);
}

static void
enable (gpointer widget, const char *name, gboolean is_enabled)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (get_ways (widget)->actions), name);

  g_simple_action_set_enabled (G_SIMPLE_ACTION (action), is_enabled);
}

static void
update (GtkWidget *widget)
{
  const TdadNode *feature = get_feature (widget);
  TdadFileFaults faults = tdad_graph_count_file_faults (get_project (widget));

  enable (widget, "mend", faults.n_all > 0);
  enable (widget, "adopt", faults.n_strays > 0);
  enable (widget, "attach-test", feature != NULL);
  enable (widget, "detach-test",
          feature && feature->stored_test
              && !tdad_path_is_within (feature->stored_test, TDAD_FOLDER));
}

static void
free_ways (gpointer data)
{
  g_object_unref (((Ways *)data)->editor);
  g_object_unref (((Ways *)data)->actions);
  g_free (data);
}

void
tdad_ways_in_install (GtkWidget *widget, TdadEditor *editor, TdadGuide *guide, GtkWidget *drop_area)
{
  static const GActionEntry entries[] = {
    { .name = "from-idea", .activate = open_guide },
    { .name = "map", .activate = open_guide },
    { .name = "mend", .activate = open_guide },
    { .name = "import", .activate = import },
    { .name = "import-found", .activate = import_found },
    { .name = "import-issues", .activate = import_issues },
    { .name = "paste", .activate = paste },
    { .name = "adopt", .activate = adopt },
    { .name = "detect", .activate = detect },
    { .name = "add-tests", .activate = add_tests },
    { .name = "attach-test", .activate = attach_test },
    { .name = "detach-test", .activate = detach_test },
  };
  Ways ways = { g_object_ref (editor), tdad_editor_get_navigator (editor), guide,
                g_simple_action_group_new () };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_object_set_data_full (G_OBJECT (widget), WAYS_KEY, g_memdup2 (&ways, sizeof ways), free_ways);
  g_action_map_add_action_entries (G_ACTION_MAP (ways.actions), entries, G_N_ELEMENTS (entries),
                                   widget);
  gtk_widget_insert_action_group (widget, "ways", G_ACTION_GROUP (ways.actions));
  g_signal_connect_object (ways.navigator, "changed", G_CALLBACK (update), widget,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (drop, "drop", G_CALLBACK (on_dropped), widget, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (drop_area, GTK_EVENT_CONTROLLER (drop));
  update (widget);
}
