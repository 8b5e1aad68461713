#include "proof/tdad-later-spec.h"

#include "project/tdad-feature-files.h"
#include "proof/tdad-version.h"
#include <glib/gi18n.h>

char *
tdad_later_spec_dup_version (const TdadProject *project, const TdadNode *feature)
{
  g_autofree char *path = tdad_feature_find_file (project, feature, TDAD_FILE_SPEC);
  g_autofree char *version = tdad_version_of_path (project->root, path);

  return version != NULL ? tdad_version_dup_content (version) : NULL;
}

gboolean
tdad_later_spec_exists (const TdadProject *project, const TdadNode *feature, const TdadPull *pull)
{
  g_autofree char *version = tdad_later_spec_dup_version (project, feature);

  return pull->spec != NULL && g_strcmp0 (version, pull->spec) != 0
         && tdad_feature_has_real (project, feature, TDAD_FILE_SPEC);
}

const char *
tdad_later_spec_get_note (void)
{
  return _("its pull request was merged without your latest edit of the spec; run `tdad pull`, "
           "then Auto-Pilot");
}
