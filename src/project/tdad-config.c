#include "project/tdad-config.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "project/tdad-config-reader.h"
#include "project/tdad-editor-settings.h"
#include "project/tdad-problem.h"

static TdadConfig *
complete (TdadConfig *self)
{
  g_autofree char *docs_folder = self->docs_folder;

  self->docs_folder = tdad_path_normalize (docs_folder);
  if (self->docs_folder == NULL)
    self->docs_folder = g_steal_pointer (&docs_folder);
  if (self->test_layers[0] == NULL) {
    g_strfreev (self->test_layers);
    self->test_layers = g_strdupv ((GStrv)tdad_config_layers);
  }
  return self;
}

TdadConfig *
tdad_config_load (const char *root, GPtrArray *problems)
{
  TdadConfig *self = tdad_config_new_with_defaults ();
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) json = tdad_json_read (root, TDAD_CONFIG_FILE, &error);
  guint first_problem = problems->len;

  if (json != NULL) {
    tdad_config_read (self, problems, json);
  } else if (!tdad_file_is_missing (error)) {
    tdad_problems_add_unreadable (problems, TDAD_CONFIG_FILE, error);
  } else {
    json = tdad_editor_settings_to_config (root, problems);
    tdad_config_read (self, problems, json);
    /* Those settings are only a starting point, so nothing in them stops the work. */
    for (guint i = first_problem; i < problems->len; i++) {
      TdadProblem *problem = problems->pdata[i];
      problem->severity = TDAD_SEVERITY_WARNING;
      g_free (problem->file);
      problem->file = g_strdup (TDAD_EDITOR_SETTINGS_FILE);
    }
  }
  return complete (self);
}

TdadConfig *
tdad_config_from_json (JsonObject *json)
{
  TdadConfig *self = tdad_config_new_with_defaults ();
  g_autoptr (GPtrArray) problems = tdad_problems_new ();

  tdad_config_read (self, problems, json);
  return complete (self);
}

gboolean
tdad_config_check (JsonObject *json, GError **error)
{
  g_autoptr (TdadConfig) self = tdad_config_new_with_defaults ();
  g_autoptr (GPtrArray) problems = tdad_problems_new ();

  tdad_config_read (self, problems, json);
  for (guint i = 0; i < problems->len; i++) {
    const TdadProblem *problem = problems->pdata[i];
    if (problem->severity == TDAD_SEVERITY_ERROR)
      return tdad_fail_invalid (error, "%s", problem->message);
  }
  return TRUE;
}
