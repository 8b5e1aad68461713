#include "workspace/worktree/tdad-submodule-edits.h"

#include "base/tdad-path.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-submodules.h"
#include "proof/tdad-blob-store.h"
#include <glib/gi18n.h>

static gboolean
is_in_submodule (const TdadSlot *slot, GPtrArray *submodules, const char *path)
{
  g_autofree char *file = g_canonicalize_filename (path, slot->root);

  for (guint i = 0; i < submodules->len; i++)
    if (tdad_path_is_within (file + strlen (slot->worktree) + 1, submodules->pdata[i]))
      return TRUE;
  return FALSE;
}

char *
tdad_submodule_edits_set_aside (TdadSlot *slot, TdadChangeSet *files, GPtrArray *changed)
{
  g_autoptr (GPtrArray) submodules = tdad_submodules_list (slot->worktree, NULL);
  g_autoptr (GPtrArray) edits = g_ptr_array_new ();
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();
  g_autoptr (GError) error = NULL;

  for (guint i = 0; submodules != NULL && i < changed->len; i++) {
    if (!is_in_submodule (slot, submodules, changed->pdata[i]))
      continue;
    g_ptr_array_add (edits, changed->pdata[i]);
    tdad_change_set_remove (files, changed->pdata[i]);
    if (error == NULL)
      tdad_blob_store_set_aside (slot->repository->home, aside, slot->root, changed->pdata[i],
                                 &error);
  }
  if (edits->len == 0)
    return NULL;

  g_autofree char *list = tdad_text_list (edits);
  if (error != NULL)
    return tdad_reason_new (N_("the agent changed files inside a submodule, which TDAD cannot "
                               "commit: %s. Keeping a copy failed: %s"),
                            list, error->message);
  return tdad_reason_new (N_("the agent changed files inside a submodule, which TDAD cannot "
                             "commit: %s. The agent's versions are in %s. Commit that change in "
                             "the submodule yourself, or retry with a note to leave "
                             "the submodule alone"),
                          list, aside);
}
