#include "autopilot/tdad-landing.h"

#include "base/tdad-error.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-own-files.h"
#include <glib/gi18n.h>

#define MAX_SUBJECT_CHARS 72

static gboolean
holds_secrets (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return (g_str_equal (name, ".env") || g_str_has_prefix (name, ".env."))
         && !g_str_has_suffix (name, ".example") && !g_str_has_suffix (name, ".sample")
         && !g_str_has_suffix (name, ".template");
}

static GPtrArray *
list_committable (const char *root, GError **error)
{
  GPtrArray *paths = tdad_git_list_changed (root, error);

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;)
    if (tdad_own_files_is_local (paths->pdata[i]) || holds_secrets (paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  return paths;
}

gboolean
tdad_landing_commit_plan (const char *root, GError **error)
{
  if (!tdad_git_is_repository (root))
    return TRUE;

  g_autoptr (GPtrArray) changed = list_committable (root, error);
  g_autoptr (GPtrArray) plan = g_ptr_array_new ();
  g_autofree char *commit = NULL;

  if (changed == NULL)
    return FALSE;
  for (guint i = 0; i < changed->len; i++)
    if (tdad_path_is_within (changed->pdata[i], TDAD_FOLDER))
      g_ptr_array_add (plan, changed->pdata[i]);
  if (plan->len == 0)
    return TRUE;
  commit = tdad_git_commit_paths (root, plan, "chore(tdad): update the plan", error);
  return commit != NULL;
}

/* A conventional commit, whose subject starts in lower case unless it starts with an acronym. */
static char *
write_message (const TdadNode *feature, const char *verdict)
{
  g_autofree char *title = tdad_text_to_line (feature->title, MAX_SUBJECT_CHARS);
  g_autofree char *key = tdad_text_to_line (feature->key, G_MAXINT);
  const char *folder = feature->parent->key;

  if (title[0] != '\0' && !g_ascii_isupper (title[1]))
    title[0] = g_ascii_tolower (title[0]);
  return g_strdup_printf ("feat%s%s%s: %s\n\nTDAD: %s.\n\nTdad-Feature: %s", folder[0] ? "(" : "",
                          folder, folder[0] ? ")" : "", title, verdict, key);
}

static char *
commit_own (const TdadProject *project, const TdadNode *feature, TdadLedger *ledger,
            const char *verdict, GError **error)
{
  g_autoptr (GPtrArray) changed = list_committable (project->root, error);
  g_autoptr (GPtrArray) own = g_ptr_array_new ();
  g_autoptr (GPtrArray) mixed = g_ptr_array_new ();

  if (changed == NULL || !tdad_ledger_sort_out (ledger, changed, own, mixed, error))
    return NULL;
  if (mixed->len > 0) {
    g_autofree char *list = tdad_text_list (mixed);
    tdad_fail_cannot_run (error, _("its changes are mixed with other uncommitted edits in %s"),
                          list);
    return NULL;
  }
  /* Skeletons are written between the agents' steps. */
  for (guint i = 0; i < changed->len; i++)
    if (tdad_path_is_within (changed->pdata[i], feature->dir))
      g_ptr_array_add (own, changed->pdata[i]);
  if (own->len == 0)
    return g_strdup (_("nothing to commit"));

  g_autofree char *message = write_message (feature, verdict);
  g_autofree char *commit = tdad_git_commit_paths (project->root, own, message, error);
  return commit != NULL ? g_strdup_printf (_("commit %s"), commit) : NULL;
}

char *
tdad_landing_commit_feature (const TdadProject *project, const TdadNode *feature,
                             TdadLedger *ledger, const char *verdict, GError **error)
{
  g_autofree char *outcome = tdad_git_is_repository (project->root)
                                 ? commit_own (project, feature, ledger, verdict, error)
                                 : g_strdup (_("no commit, since there is no git repository"));

  return outcome != NULL && tdad_ledger_clear (ledger, error) ? g_steal_pointer (&outcome) : NULL;
}
