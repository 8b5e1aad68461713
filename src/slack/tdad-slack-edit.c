#include "slack/tdad-slack-edit.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "edit/tdad-edit-fields.h"
#include "edit/tdad-edit-undo.h"
#include "graph/tdad-lookup.h"
#include "project/tdad-feature-files.h"
#include "slack/views/tdad-slack-text.h"
#include "status/tdad-node-wording.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

/* A form carries a version of each field: a digest of the text that it showed, or NOT_SHOWN. */
#define NOT_SHOWN "-"

/* Slack sometimes returns an untouched field as empty. So an empty field means “unchanged”, and
 * these values stand for “none”. */
#define NO_DESCRIPTION "-"
#define NO_LAYERS "project"

typedef enum { TITLE, DESCRIPTION, LAYERS, SPEC, N_FIELDS } Field;

static const struct {
  const char *name;
  const char *label;
  guint limit;
} fields[N_FIELDS] = {
  [TITLE] = { "title", N_("Title"), TDAD_MAX_TITLE_CHARS },
  [DESCRIPTION] = { "description", N_("Description"), TDAD_SLACK_TEXT_LIMIT },
  [LAYERS] = { "layers", N_("Test layers"), TDAD_SLACK_TEXT_LIMIT },
  [SPEC] = { "spec", N_("Spec"), TDAD_SLACK_TEXT_LIMIT },
};

/* A field as it is on disk now. */
typedef struct {
  char *stored; /* with LF line endings */
  gboolean has_crlf;
  char *shown;
  char *version;
  char *obstacle; /* why it cannot be edited in a form, or NULL */
} Value;

static void
value_clear (Value *value)
{
  g_free (value->stored);
  g_free (value->shown);
  g_free (value->version);
  g_free (value->obstacle);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Value, value_clear)

/* Slack may trim what it gives back. */
static char *
dup_version (const char *text)
{
  g_autofree char *trimmed = g_strstrip (tdad_text_with_lf (text));

  return tdad_slack_text_digest (trimmed, NULL);
}

static char *
read_spec (const TdadSlackScene *scene, const TdadProject *project, const TdadNode *feature,
           GError **error)
{
  const TdadNode *known = tdad_graph_get_feature (scene->status->project->graph, feature->key);
  g_autofree char *path = tdad_feature_find_file (project, feature, TDAD_FILE_SPEC);
  g_autoptr (TdadRecord) record = tdad_store_read_record (project->root, feature->key, error);

  if (record == NULL)
    return NULL;
  if (record->draft_spec != NULL
      || tdad_activity_is_busy (tdad_status_get (scene->status, known)->activity)) {
    tdad_fail_invalid (error, "%s", _("Auto-Pilot's work on this feature has not landed yet"));
    return NULL;
  }
  return tdad_file_exists (project->root, path) ? tdad_file_read_text (project->root, path, error)
                                                : g_strdup ("");
}

static const char *
get_layers_choice (const TdadNode *feature)
{
  const char *const *layers = (const char *const *)feature->test_layers;

  if (g_strv_contains (layers, "ui"))
    return g_strv_contains (layers, "api") ? "ui,api" : "ui";
  return g_strv_contains (layers, "api") ? "api" : NO_LAYERS;
}

static Value
read_value (const TdadSlackScene *scene, const TdadProject *project, const TdadNode *node,
            Field field)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = field == SPEC ? read_spec (scene, project, node, &error)
                          : field == LAYERS
                              ? g_strdup (get_layers_choice (node))
                              : g_strdup (field == TITLE ? node->title : node->description);
  Value value = { 0 };

  if (error != NULL)
    return (Value){ .obstacle = g_strdup (error->message) };
  value.has_crlf = strstr (text, "\r\n") != NULL;
  value.stored = tdad_text_with_lf (text);
  value.shown
      = field == LAYERS ? g_strdup (text) : tdad_slack_text_clean (scene->mask, value.stored);
  value.version = dup_version (value.shown);

  g_autofree char *round_trip = tdad_slack_text_unmask (value.stored, value.shown, value.shown);
  if (tdad_slack_text_length (value.shown) > fields[field].limit)
    value.obstacle = g_strdup_printf (_("its text is longer than Slack's limit of %u characters"),
                                      fields[field].limit);
  else if (g_strcmp0 (round_trip, value.stored) != 0)
    value.obstacle
        = g_strdup (_("its text has secrets or control characters that a form would lose"));
  return value;
}

static Field
count_fields (const TdadNode *node)
{
  return node->kind == TDAD_NODE_FOLDER ? LAYERS : N_FIELDS;
}

static void
add_field (TdadSlackPage *page, Field field, const char *text)
{
  const char *layers[] = { NO_LAYERS, _("Project Default"), "ui", _("UI"), "api", _("API"),
                           "ui,api",  _("UI and API"),      NULL };
  const char *hint = strstr (text, TDAD_MASKED) != NULL
                         ? _("Leave the lines with [masked] as they are.")
                         : NULL;

  tdad_slack_page_add_input (
      page,
      &(TdadSlackInput){ fields[field].name, _ (fields[field].label), hint, text,
                         fields[field].limit, .is_optional = field == DESCRIPTION || field == SPEC,
                         .choices = field == LAYERS ? layers : NULL });
}

TdadSlackPage *
tdad_slack_edit_form_new (const TdadSlackScene *scene, const TdadNode *node)
{
  TdadSlackPage *page = tdad_slack_scene_new_page (scene, node);
  g_autoptr (GString) versions = g_string_new (NULL);

  for (Field field = 0; field < count_fields (node); field++) {
    g_auto (Value) value = read_value (scene, scene->status->project, node, field);

    g_string_append_printf (versions, "%s,", value.obstacle == NULL ? value.version : NOT_SHOWN);
    if (value.obstacle == NULL) {
      add_field (page, field, value.shown);
    } else {
      g_autofree char *why
          = g_strdup_printf (_("This field cannot be edited here: %s."), value.obstacle);
      tdad_slack_page_add_row (page, _ (fields[field].label), why);
    }
  }
  tdad_slack_page_add_note (page, _("A field that you leave empty is not changed. To remove the "
                                    "description, type only “-” in its field."));
  tdad_slack_scene_set_submit (
      scene, page, node,
      (TdadSlackButton){ _("Save"), .action = TDAD_SLACK_SAVE, .argument = versions->str });
  return page;
}

typedef struct {
  const TdadSlackScene *scene;
  const char *target;
  GStrv versions;
  JsonObject *values;
  const char **field;
} Submission;

/* The field's new text. NULL without an error if the person left it alone. */
static char *
dup_change (const Submission *self, const TdadProject *project, const TdadNode *node, Field field,
            GError **error)
{
  g_autofree char *typed = tdad_slack_text_dup_typed (self->values, fields[field].name);
  g_autofree char *version = dup_version (typed);
  const char *shown = field < g_strv_length (self->versions) ? self->versions[field] : NOT_SHOWN;

  if (tdad_text_is_blank (typed) || g_str_equal (shown, NOT_SHOWN) || g_str_equal (shown, version))
    return NULL;

  g_auto (Value) now = read_value (self->scene, project, node, field);
  g_autofree char *text
      = now.obstacle == NULL ? tdad_slack_text_unmask (now.stored, now.shown, typed) : NULL;
  if (now.version != NULL && !g_str_equal (now.version, shown))
    tdad_fail_invalid (
        error, "%s",
        _("Not saved: this field was changed elsewhere after the form opened. Copy your "
          "text, and open the form again."));
  else if (now.obstacle != NULL)
    tdad_fail_invalid (error, _("Not saved: %s."), now.obstacle);
  else if (text == NULL)
    tdad_fail_invalid (error, "%s",
                       _("Not saved: you changed a line with [masked], which hides a secret. Undo "
                         "that change, or edit the line on your computer."));
  else if (field == DESCRIPTION && g_str_equal (g_strstrip (typed), NO_DESCRIPTION))
    return g_strdup ("");
  else {
    GString *result = g_string_new (text);

    if (field == SPEC && !g_str_has_suffix (text, "\n"))
      g_string_append_c (result, '\n');
    if (now.has_crlf)
      g_string_replace (result, "\n", "\r\n", 0);
    return g_string_free (result, FALSE);
  }
  return NULL;
}

static gboolean
write_change (TdadTransaction *edit, const char *target, Field field, const char *text,
              GError **error)
{
  const TdadProject *project = tdad_transaction_get_project (edit);
  g_auto (GStrv) layers = g_strsplit (g_str_equal (text, NO_LAYERS) ? "" : text, ",", -1);

  if (field == TITLE)
    return tdad_edit_set_title_in (edit, target, text, error);
  if (field == DESCRIPTION)
    return tdad_edit_set_description_in (edit, target, text, error);
  if (field == LAYERS)
    return tdad_edit_set_layers_in (edit, target, (const char *const *)layers, error);

  g_autofree char *path = tdad_feature_find_file (
      project, tdad_project_find_feature (project, target, NULL), TDAD_FILE_SPEC);
  return tdad_journal_write (tdad_transaction_get_journal (edit), path, text, error)
         && tdad_transaction_commit (edit, error);
}

/* All fields are compared before any is written. The spec is written before the title, because a
 * new title rewrites a spec that is still a skeleton. */
static gboolean
save (TdadTransaction *edit, gpointer data, GError **error)
{
  const Submission *self = data;
  const TdadProject *project = tdad_transaction_get_project (edit);
  const TdadNode *node = tdad_project_find_target (project, self->target, error);
  g_autoptr (GPtrArray) changes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) cause = NULL;

  if (node == NULL)
    return FALSE;
  for (Field field = 0; cause == NULL && field < count_fields (node); field++) {
    *self->field = fields[field].name;
    g_ptr_array_add (changes, dup_change (self, project, node, field, &cause));
  }
  for (guint field = changes->len; cause == NULL && field-- > 0;) {
    *self->field = fields[field].name;
    if (changes->pdata[field] != NULL)
      write_change (edit, self->target, field, changes->pdata[field], &cause);
  }
  if (cause == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

gboolean
tdad_slack_edit_save (const TdadSlackScene *scene, const TdadNode *node, const char *versions,
                      JsonObject *values, const char **field, GError **error)
{
  g_autofree char *target = tdad_node_dup_target (node);
  g_auto (GStrv) each = g_strsplit (versions, ",", -1);
  g_autoptr (TdadUndo) done
      = tdad_edit_run (scene->status->project->root, save,
                       &(Submission){ scene, target, each, values, field }, error);

  return done != NULL;
}
