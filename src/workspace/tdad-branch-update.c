#include "workspace/tdad-branch-update.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "git/tdad-checkout.h"
#include "git/tdad-git-remote.h"
#include "git/tdad-git.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-later-spec.h"
#include "workspace/tdad-committable.h"
#include "workspace/tdad-repository.h"
#include <glib/gi18n.h>

static gboolean
is_bare_skeleton (const TdadProject *project, const TdadFeatureOwners *owners, const char *path)
{
  const TdadNode *feature = tdad_feature_owners_find (owners, path);

  for (TdadFeatureFile role = 0; feature != NULL && role < TDAD_N_FEATURE_FILES; role++) {
    g_autofree char *file = tdad_feature_find_file (project, feature, role);

    if (g_str_equal (file, path))
      return tdad_feature_has_bare_skeleton (project, feature, role);
  }
  return FALSE;
}

/* Keeps copies of the @uncommitted files that the landing replaces. Sets @aside if there are any.
 */
static gboolean
keep_copies (const TdadProject *project, GPtrArray *uncommitted, const TdadLandRequest *request,
             char **aside, GError **error)
{
  const char *home = project->root;
  g_autoptr (TdadFeatureOwners) owners = tdad_feature_owners_new (project);
  g_autoptr (GPtrArray) changed
      = tdad_git_list_difference (home, request->files_from, request->files_to, error);

  for (guint i = 0; changed != NULL && i < uncommitted->len; i++) {
    const char *path = uncommitted->pdata[i];

    if (!g_ptr_array_find_with_equal_func (changed, path, g_str_equal, NULL)
        || is_bare_skeleton (project, owners, path))
      continue;

    g_autofree char *version = tdad_version_of_path (home, path);
    if (*aside == NULL)
      *aside = tdad_blob_store_dup_aside_folder ();
    if (version != NULL
        && !(tdad_blob_store_keep (home, home, path, version, error)
             && tdad_blob_store_export (home, *aside, path, version, error)))
      return FALSE;
  }
  return changed != NULL;
}

static gboolean
is_never_replaceable (const char *file, gpointer data)
{
  return FALSE;
}

static gboolean
is_among (const char *path, gpointer paths)
{
  return g_hash_table_contains (paths, path);
}

/* @draft with the specs from @present that the user has edited since they were pushed, unless
 * someone else has changed them too. Takes @draft. */
static char *
keep_later_specs (const TdadRepository *repository, const TdadProject *project, const char *present,
                  char *draft, GError **error)
{
  g_autofree char *merged = draft;
  g_autoptr (GHashTable) pulls
      = merged != NULL ? tdad_store_read_pulls (repository->home, error) : NULL;
  g_autoptr (GList) all = pulls != NULL ? g_hash_table_get_values (pulls) : NULL;
  g_autoptr (GHashTable) specs = tdad_text_set_new ();

  if (pulls == NULL)
    return NULL;
  for (GList *each = all; each != NULL; each = each->next) {
    const TdadPull *pull = each->data;
    const TdadNode *feature = tdad_graph_get_feature (project->graph, pull->key);

    if (feature == NULL || pull->is_pulled || !tdad_later_spec_exists (project, feature, pull))
      continue;

    g_autofree char *path = tdad_feature_find_file (project, feature, TDAD_FILE_SPEC);
    g_autoptr (GBytes) pushed = tdad_git_read_file (repository->home, pull->head, path);
    g_autoptr (GBytes) arriving = tdad_git_read_file (repository->home, merged, path);
    g_autoptr (GBytes) edited = tdad_git_read_file (repository->home, present, path);
    if (pushed != NULL && arriving != NULL && edited != NULL && g_bytes_equal (pushed, arriving))
      g_hash_table_add (specs, g_strconcat (repository->prefix, path, NULL));
  }
  return tdad_draft_apply (repository->home, merged,
                           &(TdadDraftChange){ merged, present, is_among, .data = specs }, error);
}

static gboolean
move_forward (const TdadRepository *repository, const TdadProject *project, const char *from,
              const char *to, char **aside, GError **error)
{
  const char *home = repository->home;
  g_autoptr (GPtrArray) paths
      = tdad_checkout_recover (home, error) ? tdad_list_committable (home, NULL, error) : NULL;

  if (paths == NULL)
    return FALSE;
  tdad_keep_plan_files (project, paths);

  g_autofree char *present = tdad_checkout_draft_commit (home, paths, error);
  g_autofree char *merged
      = present != NULL
            ? tdad_draft_apply (home, to,
                                &(TdadDraftChange){ from, present, .merge = tdad_plan_files_merge },
                                error)
            : NULL;
  merged = keep_later_specs (repository, project, present, merged, error);

  g_autoptr (GPtrArray) in_the_way = g_ptr_array_new_with_free_func (g_free);
  TdadLandRequest request
      = { repository->branch, from, to, present, merged, is_never_replaceable, NULL, in_the_way };
  return merged != NULL && keep_copies (project, paths, &request, aside, error)
         && tdad_checkout_land (home, &request, error);
}

char *
tdad_update_branch (const char *root, GCancellable *cancel, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autoptr (TdadRepository) repository = tdad_problems_check (project->problems, NULL, error)
                                              ? tdad_repository_new (project, NULL, error)
                                              : NULL;

  if (repository == NULL)
    return NULL;
  if (repository->remote == NULL) {
    tdad_fail_invalid (
        error, "%s",
        _("`tdad pull` is only for projects whose features land by pull request; use `git pull`"));
    return NULL;
  }

  const char *home = repository->home;
  const char *name = tdad_git_shorten_branch (repository->branch);
  g_autofree char *base = g_strconcat (repository->remote, "/", repository->remote_branch, NULL);
  g_autofree char *to
      = tdad_git_remote_fetch (home, repository->remote, repository->remote_branch, cancel, error)
            ? tdad_repository_dup_base (repository, error)
            : NULL;
  g_autofree char *from = tdad_git_resolve (home, repository->branch);
  g_autofree char *aside = NULL;

  if (to == NULL)
    return NULL;
  if (from != NULL && tdad_git_is_ancestor (home, to, from))
    return g_strdup_printf (_("%s already has all commits of %s."), name, base);
  if (from == NULL || !tdad_git_is_ancestor (home, from, to)) {
    tdad_fail_cannot_run (error, _("%s has commits that %s lacks; use `git pull --rebase`"), name,
                          base);
    return NULL;
  }
  if (!move_forward (repository, project, from, to, &aside, error))
    return NULL;
  return aside != NULL ? g_strdup_printf (_("%s is up to date with %s. Your earlier versions of "
                                            "the plan's files are in %s."),
                                          name, base, aside)
                       : g_strdup_printf (_("%s is up to date with %s."), name, base);
}
