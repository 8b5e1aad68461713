#include "workspace/worktree/tdad-tree-cache.h"

#include "base/tdad-file.h"
#include "base/tdad-log.h"
#include "git/tdad-git-status.h"
#include "git/tdad-git.h"
#include "git/tdad-submodules.h"
#include "workspace/worktree/tdad-copy-cache.h"
#include <glib/gstdio.h>

/* Fewer files are so quick to write that a cache would gain nothing. */
#define LEAST_FILES 2000

/* With its time, by which git knows which of its entries it cannot trust. */
static gboolean
move_index (const char *from_folder, const char *to_folder)
{
  g_autoptr (GFile) from = g_file_new_build_filename (from_folder, "index", NULL);
  g_autoptr (GFile) to = g_file_new_build_filename (to_folder, "index", NULL);

  return g_file_move (from, to, G_FILE_COPY_OVERWRITE | G_FILE_COPY_ALL_METADATA, NULL, NULL, NULL,
                      NULL);
}

static gboolean
is_large (const char *worktree)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (worktree, NULL);
  g_autoptr (TdadIndexFile) index = place != NULL ? tdad_index_file_load (place, NULL, NULL) : NULL;

  /* An agent may have removed its .git, or put a link in its place. */
  return index != NULL && index->entries->len >= LEAST_FILES && g_str_equal (place->top, worktree);
}

void
tdad_tree_cache_put_away (const char *worktree)
{
  if (!is_large (worktree) || tdad_submodules_exist (worktree))
    return;

  /* Copies of .env files are among what goes. */
  g_autofree char *cleaned = tdad_git_run (worktree, NULL, "clean", "-ffdxq", NULL);
  g_autofree char *head = tdad_git_resolve (worktree, "HEAD");
  g_autoptr (TdadGitStatus) status = tdad_git_status_take_thoroughly (worktree, NULL);
  g_autofree char *place = tdad_copy_cache_dup_place (worktree);
  if (cleaned == NULL || status == NULL || !tdad_git_status_matches (status, head)
      || !tdad_copy_cache_make_place (place))
    return;

  g_autofree char *files = g_build_filename (place, "files", NULL);
  if (g_rename (worktree, files) != 0 || !move_index (status->place->git_folder, place))
    tdad_copy_cache_remove_place (place);
  else
    tdad_file_remove_tree (files, ".git");
}

/* A split index is of no use without the git directory that it was in. */
static gboolean
has_whole_index (const char *place, GChecksumType object_hash)
{
  g_autofree char *file = g_build_filename (place, "index", NULL);
  g_autoptr (GMappedFile) mapped = g_mapped_file_new (file, FALSE, NULL);
  g_autoptr (GBytes) content = mapped != NULL ? g_mapped_file_get_bytes (mapped) : NULL;
  g_autoptr (TdadIndexFile) index
      = content != NULL ? tdad_index_file_parse (content, object_hash) : NULL;

  return index != NULL;
}

void
tdad_tree_cache_take (const char *worktree)
{
  g_autofree char *place = tdad_copy_cache_dup_place (worktree);

  if (!tdad_file_is_folder (place, "files"))
    return;

  g_autoptr (TdadGitPlace) git = tdad_git_place_find (worktree, NULL);
  g_autofree char *files = g_build_filename (place, "files", NULL);
  g_autofree char *pointer = g_build_filename (worktree, ".git", NULL);
  g_autofree char *moved_pointer = g_build_filename (files, ".git", NULL);
  if (git != NULL && has_whole_index (place, git->object_hash)
      && g_rename (pointer, moved_pointer) == 0) {
    if (g_rename (files, worktree) != 0)
      g_rename (moved_pointer, pointer);
    else if (move_index (place, git->git_folder))
      g_debug ("The files of %s are taken from the cache", worktree);
  }
  tdad_copy_cache_remove_place (place);
}
