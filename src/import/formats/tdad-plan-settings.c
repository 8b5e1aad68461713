#include "import/formats/tdad-plan-settings.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "edit/tdad-settings.h"
#include "project/tdad-config-runner.h"
#include <glib/gi18n.h>

#define THEIR_FOLDER ".tdd"
#define THEIR_FILE THEIR_FOLDER "/config.json"
#define SCRIPT_COMMAND "^(npm|pnpm|yarn|bun)( run)? test\\b"
/* What starts the runner in a way of the project's own, such as `uv run pytest`. Their arguments
 * go, since TDAD names the file to run. */
#define OWN_START "^(?!npx )([\\w./@ -]+[ /]\\Q%s\\E)(?: [^&|;<>]*)?$"

typedef struct {
  const TdadProject *project;
  JsonObject *theirs;
  JsonObject *ours;
  GPtrArray *notes;
  gboolean has_changed;
} Settings;

static gboolean
is_set (Settings *self, const char *section, const char *key)
{
  JsonObject *object = tdad_json_get_object (self->ours, section);

  return object != NULL && json_object_has_member (object, key)
         && !json_object_get_null_member (object, key);
}

/* Takes @value. */
static gboolean
take (Settings *self, const char *their_key, const char *section, const char *key, JsonNode *value,
      GError **error)
{
  g_autoptr (JsonObject) alone = json_object_new ();
  g_autofree char *shown = json_to_string (value, FALSE);

  json_object_set_member (tdad_json_ensure_object (alone, section), key, value);
  if (!tdad_config_check (alone, error)) {
    g_prefix_error (error, "%s: %s: ", THEIR_FILE, their_key);
    return FALSE;
  }
  if (!is_set (self, section, key)) {
    json_object_set_member (tdad_json_ensure_object (self->ours, section), key,
                            json_node_copy (value));
    g_ptr_array_add (self->notes, g_strdup_printf (_("Set %s.%s to %s, from %s."), section, key,
                                                   shown, their_key));
    self->has_changed = TRUE;
  } else if (!json_node_equal (
                 json_object_get_member (tdad_json_get_object (self->ours, section), key), value)) {
    g_ptr_array_add (self->notes, g_strdup_printf (_("Kept your %s.%s, although %s gives %s."),
                                                   section, key, their_key, shown));
  }
  return TRUE;
}

static gboolean
take_number (Settings *self, const char *their_key, const char *section, const char *key,
             GError **error)
{
  JsonNode *value = json_object_get_member (self->theirs, their_key);

  return value == NULL || JSON_NODE_HOLDS_NULL (value)
         || take (self, their_key, section, key, json_node_copy (value), error);
}

/* It is a count in some plans and a switch in others. Ours is above one by default. */
static gboolean
take_jobs (Settings *self, GError **error)
{
  const char *key = "parallel_features";
  JsonNode *value = json_object_get_member (self->theirs, key);

  if (value == NULL || json_node_get_value_type (value) != G_TYPE_BOOLEAN)
    return take_number (self, key, "autopilot", "jobs", error);
  return json_node_get_boolean (value)
         || take (self, key, "autopilot", "jobs", json_node_init_int (json_node_alloc (), 1),
                  error);
}

static gboolean
take_text (Settings *self, const char *key, const char *text, GError **error)
{
  return take (self, "test_command", "test", key, json_node_init_string (json_node_alloc (), text),
               error);
}

/* NULL for a command whose results TDAD cannot read. */
static const TdadRunnerKind *
find_runner (const char *root, const char *command)
{
  g_autoptr (JsonObject) package = tdad_json_read (root, "package.json", NULL);
  const char *script = tdad_json_get_string (tdad_json_get_object (package, "scripts"), "test");
  const TdadRunnerKind *kind = tdad_runner_detect_in_command (command);

  if (strstr (command, "{report}") != NULL)
    return tdad_runner_kinds_get_generic ();
  if (kind == NULL && script != NULL && g_regex_match_simple (SCRIPT_COMMAND, command, 0, 0))
    return tdad_runner_detect_in_command (script);
  return kind;
}

/* What test.command becomes. NULL if TDAD can start the runner by itself. */
static char *
dup_own_start (const TdadRunnerKind *kind, const char *command)
{
  if (tdad_runner_kind_needs_command (kind))
    return g_strdup (command);
  if (kind->command.name == NULL)
    return NULL;

  g_autofree char *pattern = g_strdup_printf (OWN_START, kind->command.name);
  g_auto (GStrv) parts = g_regex_split_simple (pattern, command, 0, 0);
  return g_strdup (parts[1]);
}

static gboolean
take_command (Settings *self, GError **error)
{
  const char *command = tdad_json_get_string (self->theirs, "test_command");
  const TdadRunnerKind *ours = tdad_config_get_runner (self->project->config);
  gboolean is_in_use
      = is_set (self, "test", "runner") || g_hash_table_size (self->project->graph->features) > 0;

  if (tdad_text_is_blank (command))
    return TRUE;

  const TdadRunnerKind *kind = find_runner (self->project->root, command);
  if (kind == NULL) {
    g_ptr_array_add (
        self->notes,
        g_strdup_printf (_("Left out the test_command “%s”, whose results TDAD cannot "
                           "read. Set test.runner to junit, and test.command to a "
                           "command that runs {file} and writes {report}."),
                         command));
    return TRUE;
  }
  if (kind != ours && is_in_use) {
    g_ptr_array_add (self->notes,
                     g_strdup_printf (_("Left out the test_command “%s”: this project uses %s."),
                                      command, ours->label));
    return TRUE;
  }

  g_autofree char *start = dup_own_start (kind, command);
  return take_text (self, "runner", kind->id, error)
         && (start == NULL || take_text (self, "command", start, error));
}

gboolean
tdad_plan_take_settings (TdadTransaction *edit, const char *plan, GPtrArray *notes, GError **error)
{
  const TdadProject *project = tdad_transaction_get_project (edit);
  g_autofree char *folder = g_path_get_dirname (plan);
  const char *path = g_str_has_suffix (folder, "/" THEIR_FOLDER) ? "config.json" : THEIR_FILE;

  if (!tdad_file_exists (folder, path))
    return TRUE;

  g_autoptr (JsonObject) theirs = tdad_json_read (folder, path, error);
  g_autoptr (JsonObject) ours = theirs != NULL ? tdad_settings_read (project->root, error) : NULL;
  Settings settings = { project, theirs, ours, notes, FALSE };
  if (ours == NULL || !take_command (&settings, error)
      || !take_number (&settings, "test_timeout_seconds", "test", "timeoutSeconds", error)
      || !take_number (&settings, "max_retries_per_feature", "autopilot", "maxFixes", error)
      || !take_jobs (&settings, error))
    return FALSE;
  return !settings.has_changed || tdad_settings_replace_in (edit, ours, error);
}
