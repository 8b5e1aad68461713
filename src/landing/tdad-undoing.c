#include "landing/tdad-undoing.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-feature-owners.h"
#include "project/tdad-scaffold.h"
#include "proof/tdad-seal-book.h"
#include "stack/tdad-file-role.h"

typedef enum {
  ROLE_CODE,   /* goes back; an agent resolves its conflicts */
  ROLE_OWN,    /* goes back whatever has happened to it since */
  ROLE_OTHERS, /* goes back only together with its feature's seal */
  ROLE_KEPT,
} Role;

struct TdadUndoing {
  TdadWorkspace *workspace;
  TdadProject *at_tip;
  const TdadNode *feature; /* of that project, or NULL */
  TdadFeatureOwners *owners;
  GHashTable *sealed_by_others; /* paths */
  TdadSeal *own_seal;           /* or NULL */
  char *spec;                   /* its path, or NULL */
  gboolean has_lost_lockfile;
};

static void
read_seals (TdadUndoing *self)
{
  GPtrArray *nodes = self->at_tip->graph->nodes;

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];
    g_autoptr (TdadSeal) seal
        = node->kind == TDAD_NODE_FEATURE ? tdad_proof_read (self->at_tip->root, node, NULL) : NULL;
    g_autoptr (GPtrArray) paths = seal != NULL ? tdad_text_set_list (seal->files) : NULL;

    if (node == self->feature)
      self->own_seal = g_steal_pointer (&seal);
    for (guint j = 0; seal != NULL && j < paths->len; j++)
      g_hash_table_add (self->sealed_by_others, g_strdup (paths->pdata[j]));
  }
}

TdadUndoing *
tdad_undoing_new (TdadWorkspace *workspace, const char *tip, GError **error)
{
  g_autoptr (TdadProject) home = tdad_project_load (workspace->home);

  if (!tdad_slot_check_out (workspace->slot, home->config, tip, NULL, error))
    return NULL;

  TdadUndoing *self = g_new0 (TdadUndoing, 1);
  self->workspace = workspace;
  self->at_tip = tdad_project_load (workspace->root);
  self->feature = tdad_graph_get_feature (self->at_tip->graph, workspace->key);
  self->owners = tdad_feature_owners_new (self->at_tip);
  self->sealed_by_others = tdad_text_set_new ();
  if (self->feature != NULL)
    self->spec = tdad_feature_find_file (self->at_tip, self->feature, TDAD_FILE_SPEC);
  read_seals (self);

  workspace->record->base = g_strdup (tip);
  workspace->record->head = g_strdup (tip);
  workspace->project = tdad_project_ref (self->at_tip);
  workspace->feature = self->feature;
  return self;
}

void
tdad_undoing_free (TdadUndoing *self)
{
  tdad_feature_owners_free (self->owners);
  tdad_project_unref (self->at_tip);
  g_hash_table_unref (self->sealed_by_others);
  g_clear_pointer (&self->own_seal, tdad_seal_free);
  g_free (self->spec);
  g_free (self);
}

/* @path is from the top of the repository. NULL if it lies outside the project. */
static const char *
get_in_project (const TdadUndoing *self, const char *path)
{
  const char *prefix = self->workspace->repository->prefix;

  return g_str_has_prefix (path, prefix) ? path + strlen (prefix) : NULL;
}

static const TdadNode *
find_owner (const TdadUndoing *self, const char *from_top)
{
  const char *path = get_in_project (self, from_top);

  return path != NULL ? tdad_feature_owners_find (self->owners, path) : NULL;
}

static Role
find_role (const TdadUndoing *self, const char *from_top)
{
  const char *path = get_in_project (self, from_top);
  const TdadNode *owner = find_owner (self, from_top);

  if (path == NULL)
    return ROLE_CODE;
  if (owner != NULL && owner != self->feature)
    return ROLE_OTHERS;
  /* A test that the user attached is theirs, and the plan names it. */
  if (g_strcmp0 (path, self->spec) == 0 || g_hash_table_contains (self->sealed_by_others, path)
      || (owner != NULL && g_strcmp0 (path, owner->stored_test) == 0
          && tdad_feature_has_attached_test (self->at_tip, owner)))
    return ROLE_KEPT;
  if (owner != NULL)
    return ROLE_OWN;
  if (!tdad_path_is_within (path, TDAD_FOLDER))
    return ROLE_CODE;
  return self->own_seal != NULL && g_hash_table_contains (self->own_seal->files, path) ? ROLE_OWN
                                                                                       : ROLE_KEPT;
}

GPtrArray *
tdad_undoing_take_back (TdadUndoing *self, const char *commit, GError **error)
{
  TdadWorkspace *workspace = self->workspace;
  const char *worktree = workspace->slot->worktree;
  g_autofree char *before = g_strconcat (commit, "^", NULL);
  g_autoptr (GPtrArray) all = tdad_worktree_apply (worktree, commit, before, error);
  g_autoptr (GPtrArray) open = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; all != NULL && i < all->len; i++) {
    const char *path = all->pdata[i];
    Role role = find_role (self, path);

    self->has_lost_lockfile |= tdad_path_is_lockfile (path);
    if (role == ROLE_CODE && !tdad_path_is_lockfile (path))
      g_ptr_array_add (open, g_strdup (path));
    else if (!tdad_worktree_take_file (worktree, role == ROLE_OWN ? before : "HEAD", path, error))
      return NULL;
  }
  return all != NULL && workspace->form->save (workspace, error) ? g_steal_pointer (&open) : NULL;
}

/* Whether @other's tests are back as they were under an earlier seal. Its helpers stay as they are
 * at the tip, so that seal is renewed for them. */
static gboolean
reseal (TdadUndoing *self, const TdadNode *other)
{
  const TdadProject *project = self->at_tip;
  g_autoptr (TdadSeal) seal = tdad_proof_read (project->root, other, NULL);
  g_autoptr (GPtrArray) broken = seal != NULL ? tdad_seal_list_broken (seal, project, other) : NULL;

  for (guint i = 0; broken != NULL && i < broken->len; i++) {
    if (tdad_feature_owners_find (self->owners, broken->pdata[i]) != NULL)
      return FALSE;
    tdad_seal_update_file (seal, project->root, broken->pdata[i]);
  }
  return seal != NULL && tdad_proof_write (project->root, other, seal, NULL)
         && tdad_seal_book_enter (self->workspace->home, project->root, other->key, seal, NULL);
}

static gboolean
keep (TdadUndoing *self, const char *path, GError **error)
{
  return tdad_worktree_take_file (self->workspace->slot->worktree, self->workspace->record->base,
                                  path, error);
}

/* The feature may have changed other features' tests, with the user's consent. Those go back with
 * the behaviour that they check. */
static gboolean
settle_others (TdadUndoing *self, GPtrArray *changed, GError **error)
{
  g_autoptr (GHashTable) resealed = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < changed->len; i++) {
    const char *path = changed->pdata[i];
    const TdadNode *other = find_role (self, path) == ROLE_OTHERS ? find_owner (self, path) : NULL;

    if (other != NULL && !tdad_path_is_proof (path) && !g_hash_table_contains (resealed, other)
        && reseal (self, other))
      g_hash_table_add (resealed, (gpointer)other);
  }
  for (guint i = 0; i < changed->len; i++)
    if (find_role (self, changed->pdata[i]) == ROLE_OTHERS
        && !g_hash_table_contains (resealed, find_owner (self, changed->pdata[i]))
        && !keep (self, changed->pdata[i], error))
      return FALSE;
  return TRUE;
}

gboolean
tdad_undoing_finish (TdadUndoing *self, GCancellable *cancel, GError **error)
{
  TdadWorkspace *workspace = self->workspace;
  g_autoptr (GPtrArray) changed = tdad_git_list_difference (
      workspace->slot->worktree, workspace->record->base, workspace->record->head, error);
  g_autofree char *proof = self->feature != NULL ? tdad_proof_dup_path (self->feature) : NULL;
  const char *output = NULL;

  for (guint i = 0; changed != NULL && i < changed->len; i++)
    if (find_role (self, changed->pdata[i]) == ROLE_KEPT && !keep (self, changed->pdata[i], error))
      return FALSE;
  if (changed == NULL || !settle_others (self, changed, error))
    return FALSE;
  /* Tests that the user had sealed before stay, but they no longer prove anything, so the proof
   * file is removed. */
  if (proof != NULL)
    tdad_file_remove_tree (workspace->root, proof);
  /* An install brings the lockfile into line with the manifest. */
  return workspace->form->save (workspace, error)
         && (!self->has_lost_lockfile
             || (workspace->form->install (workspace, cancel, &output, error)
                 && workspace->form->save (workspace, error)));
}
