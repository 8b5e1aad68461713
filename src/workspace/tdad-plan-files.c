#include "workspace/tdad-plan-files.h"

#include "base/tdad-folders.h"
#include "base/tdad-json-merge.h"
#include "base/tdad-json-rewrite.h"
#include "base/tdad-json.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"

gboolean
tdad_is_plan_file (const TdadFeatureOwners *owners, const char *path)
{
  return tdad_path_is_within (path, TDAD_FOLDER) || tdad_feature_owners_find (owners, path) != NULL;
}

void
tdad_keep_plan_files (const TdadProject *project, GPtrArray *paths)
{
  g_autoptr (TdadFeatureOwners) owners = tdad_feature_owners_new (project);

  for (guint i = paths->len; i-- > 0;)
    if (!tdad_is_plan_file (owners, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
}

static JsonObject *
parse (GBytes *bytes)
{
  g_autofree char *text
      = bytes != NULL ? g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)) : NULL;

  return text != NULL ? tdad_json_parse (tdad_text_skip_bom (text), NULL) : NULL;
}

GBytes *
tdad_plan_files_merge (const char *path, GBytes *base, GBytes *ours, GBytes *theirs)
{
  if (!g_str_has_suffix (path, ".workflow.json") && !g_str_has_suffix (path, TDAD_CONFIG_FILE))
    return NULL;

  g_autoptr (JsonObject) in_base = parse (base);
  g_autoptr (JsonObject) in_ours = parse (ours);
  g_autoptr (JsonObject) in_theirs = parse (theirs);
  if (in_ours == NULL || in_theirs == NULL)
    return NULL;

  /* If the result equals one side, that side is used as it is, which keeps its formatting. */
  g_autoptr (JsonObject) merged = tdad_json_merge (in_base, in_ours, in_theirs);
  if (json_object_equal (merged, in_theirs))
    return NULL;
  if (json_object_equal (merged, in_ours))
    return g_bytes_ref (ours);

  g_autofree char *our_text = g_strndup (g_bytes_get_data (ours, NULL), g_bytes_get_size (ours));
  char *text = tdad_json_rewrite (tdad_text_skip_bom (our_text), merged);
  return g_bytes_new_take (text, strlen (text));
}
