#include "project/tdad-app-spec.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-naming.h"
#include <glib/gi18n.h>

static char *
read_text (const char *root, const char *path, GError **error)
{
  g_autofree char *text = tdad_file_read_text (root, path, error);

  return text != NULL ? tdad_text_with_lf (text) : NULL;
}

char *
tdad_app_spec_read (const char *root, GError **error)
{
  return read_text (root, TDAD_SPEC_FILE, error);
}

char *
tdad_app_spec_read_planned (const char *root)
{
  if (tdad_file_exists (root, TDAD_PLANNED_SPEC_FILE))
    return read_text (root, TDAD_PLANNED_SPEC_FILE, NULL);

  g_autofree char *workflow = tdad_name_workflow_file ("");
  g_autofree char *commit = tdad_git_run (root, NULL, "log", "-1", "--no-show-signature",
                                          "--format=%H", "--diff-filter=A", "--", workflow, NULL);
  g_autoptr (GBytes) content
      = !tdad_text_is_blank (commit) ? tdad_git_read_file (root, commit, TDAD_SPEC_FILE) : NULL;
  if (content == NULL || g_bytes_get_size (content) == 0)
    return NULL;

  g_autofree char *text
      = g_utf8_make_valid (g_bytes_get_data (content, NULL), (gssize)g_bytes_get_size (content));
  return tdad_text_with_lf (tdad_text_skip_bom (text));
}

gboolean
tdad_app_spec_mark_planned (const char *root, GError **error)
{
  g_autofree char *text = tdad_app_spec_read (root, error);

  return text != NULL && tdad_file_write_text (root, TDAD_PLANNED_SPEC_FILE, text, error);
}

gboolean
tdad_app_spec_has_changed (const char *root)
{
  g_autofree char *now = tdad_app_spec_read (root, NULL);
  g_autofree char *planned = now != NULL ? tdad_app_spec_read_planned (root) : NULL;

  return planned != NULL && !g_str_equal (g_strstrip (now), g_strstrip (planned));
}

const char *
tdad_app_spec_get_notice (void)
{
  return _("app_spec.md has changed since the features were planned. `tdad replan` has an agent "
           "propose what to add, change and remove.");
}
