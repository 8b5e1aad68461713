#include "autopilot/tdad-slot.h"

#include "autopilot/tdad-commits.h"
#include "autopilot/tdad-dependencies.h"
#include "autopilot/tdad-moved-packages.h"
#include "base/tdad-command.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-worktree.h"
#include "ops/tdad-test-turn.h"
#include "proof/tdad-store.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* Left once any worktree has had to install: what lands from it reaches the user's manifests, but
 * not the user's packages. */
#define INSTALLED_MARK TDAD_STATE_FOLDER "/worktrees-install"

TdadSlot *
tdad_slot_new (TdadIsolation *isolation, guint number)
{
  TdadSlot *self = g_new0 (TdadSlot, 1);

  self->isolation = isolation;
  self->number = number;
  self->worktree = number == TDAD_GATE_SLOT
                       ? g_strconcat (isolation->pool, "/gate", NULL)
                       : g_strdup_printf ("%s/job-%u", isolation->pool, number);
  self->root = g_canonicalize_filename (isolation->prefix, self->worktree);
  return self;
}

void
tdad_slot_free (TdadSlot *self)
{
  g_free (self->worktree);
  g_free (self->root);
  g_clear_pointer (&self->copied, g_ptr_array_unref);
  g_free (self->stamp);
  g_free (self);
}

/* Never by a link, through which an agent would change the user's own. */
static gboolean
copy_from_checkout (TdadSlot *self, const char *path, GError **error)
{
  g_autofree char *source = g_build_filename (self->isolation->top, path, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (TdadCommand) cp = NULL;

  if (tdad_file_exists (self->worktree, path))
    return TRUE;
  if (tdad_file_make_folder (self->worktree, folder, error))
    cp = tdad_command_run (self->worktree,
                           (const char *[]){ "cp", "-RHT", "--preserve=mode,timestamps",
                                             "--reflink=auto", "--", source, path, NULL },
                           NULL, error);
  return cp != NULL
         && (cp->exit_code == 0
             || tdad_fail_cannot_run (error, _("cannot copy %s into a worktree: %s"), path,
                                      cp->complaint))
         && tdad_moved_packages_mend (self->isolation->top, self->worktree, path, error);
}

static gboolean
has_packages (const TdadSlot *self)
{
  for (guint i = 0; i < self->copied->len; i++)
    if (g_str_has_suffix (self->copied->pdata[i], "node_modules")
        || g_str_has_suffix (self->copied->pdata[i], "venv"))
      return TRUE;
  return FALSE;
}

/* Husky and its kin keep them in an ignored folder, which each worktree looks for in itself. */
static void
add_hooks (TdadSlot *self)
{
  g_autofree char *setting = tdad_git_run (self->isolation->top, NULL, "config", "--local",
                                           "--includes", "core.hooksPath", NULL);
  char *folder = setting != NULL ? tdad_path_normalize (setting) : NULL;

  if (!tdad_text_is_blank (folder) && !tdad_path_is_within (folder, ".git")
      && tdad_file_exists (self->isolation->top, folder))
    g_ptr_array_add (self->copied, folder);
  else
    g_free (folder);
}

static gboolean
create (TdadSlot *self, const TdadConfig *config, const char *commit, GError **error)
{
  TdadIsolation *isolation = self->isolation;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&isolation->lock);

  g_clear_pointer (&self->copied, g_ptr_array_unref);
  g_clear_pointer (&self->stamp, g_free);
  if (!tdad_worktree_add (isolation->home, self->worktree, commit, error)
      || (self->copied
          = tdad_dependencies_list_copied (isolation->top, isolation->prefix, config, error))
             == NULL)
    return FALSE;
  add_hooks (self);
  /* Copied packages are those that the user's manifests asked for. */
  if (config->worktree_setup == NULL && has_packages (self)
      && !tdad_file_exists (isolation->home, INSTALLED_MARK))
    self->stamp = tdad_dependencies_dup_stamp (isolation->top, NULL);
  return TRUE;
}

gboolean
tdad_slot_check_out (TdadSlot *self, const TdadConfig *config, const char *commit,
                     const char *branch, GError **error)
{
  if ((self->copied == NULL || !tdad_file_exists (self->worktree, ".git"))
      && !create (self, config, commit, error))
    return FALSE;
  if (!tdad_worktree_check_out (self->worktree, commit, branch, self->copied, TRUE, error))
    return FALSE;
  if (self->setup_makes_files)
    g_clear_pointer (&self->stamp, g_free);
  for (guint i = 0; i < self->copied->len; i++)
    if (!copy_from_checkout (self, self->copied->pdata[i], error))
      return FALSE;
  return TRUE;
}

gboolean
tdad_slot_tidy (TdadSlot *self, const char *commit, const char *branch, GError **error)
{
  return tdad_worktree_check_out (self->worktree, commit, branch, self->copied, FALSE, error);
}

static char *
list_ignored (const TdadSlot *self)
{
  return tdad_git_run (self->worktree, NULL, "clean", "-ndx", "--exclude=node_modules",
                       "--exclude=.venv", "--exclude=venv", NULL);
}

gboolean
tdad_slot_install (TdadSlot *self, const TdadConfig *config, GCancellable *cancel, GError **error)
{
  g_autofree char *wanted = tdad_dependencies_dup_stamp (self->worktree, error);

  if (wanted == NULL || g_strcmp0 (wanted, self->stamp) == 0)
    return wanted != NULL;

  g_auto (GStrv) variables = tdad_slot_dup_variables (self->number, config);
  g_autofree char *before = list_ignored (self);
  g_clear_pointer (&self->stamp, g_free);
  if (!tdad_dependencies_install (self->worktree, self->root, config,
                                  (const char *const *)variables, cancel, error))
    return FALSE;

  /* What it generates goes with the next check-out, and must then be made again. */
  g_autofree char *after = list_ignored (self);
  self->setup_makes_files |= g_strcmp0 (before, after) != 0;
  self->stamp = tdad_dependencies_dup_stamp (self->worktree, error);
  return self->stamp != NULL
         && tdad_file_write_text (self->isolation->home, INSTALLED_MARK, "", error);
}

gboolean
tdad_slot_run_tests (TdadSlot *self, const TdadProject *project, GPtrArray *runs,
                     const TdadRunOptions *options, GError **error)
{
  g_auto (GStrv) variables = tdad_slot_dup_variables (self->number, project->config);
  TdadRunOptions in_slot = *options;
  G_GNUC_UNUSED g_autoptr (TdadLock) turn
      = tdad_test_turn_take (self->isolation->home, options->cancel);

  in_slot.variables = (const char *const *)variables;
  return tdad_check_run (self->isolation->home, project, runs, &in_slot, error);
}

static gboolean
is_copied (const TdadSlot *self, const char *path)
{
  for (guint i = 0; self->copied != NULL && i < self->copied->len; i++)
    if (tdad_path_is_within (path, self->copied->pdata[i]))
      return TRUE;
  return FALSE;
}

/* An agent's own `tdad run` notes them in the worktree. */
static GHashTable *
read_byproducts (const TdadSlot *self, GError **error)
{
  g_autoptr (GHashTable) local = tdad_store_read_byproducts (self->root, NULL);
  g_autoptr (GPtrArray) paths = local != NULL ? tdad_text_set_list (local) : g_ptr_array_new ();

  if (!tdad_store_add_byproducts (self->isolation->home, paths, error))
    return NULL;
  return tdad_store_read_byproducts (self->isolation->home, error);
}

char *
tdad_slot_save (TdadSlot *self, const char *message, GError **error)
{
  g_autoptr (GHashTable) byproducts = read_byproducts (self, error);
  g_autoptr (GPtrArray) paths
      = byproducts != NULL
            ? tdad_list_committable (self->worktree, self->isolation->prefix, byproducts, error)
            : NULL;

  if (paths == NULL)
    return NULL;
  for (guint i = paths->len; i-- > 0;) {
    g_autofree char *literal = g_strconcat (":(literal)", (char *)paths->pdata[i], NULL);
    g_autofree char *tracked
        = is_copied (self, paths->pdata[i])
              ? tdad_git_run (self->worktree, NULL, "ls-files", "--", literal, NULL)
              : NULL;

    if (tracked != NULL && tracked[0] == '\0')
      g_ptr_array_remove_index (paths, i);
  }
  return tdad_worktree_save (self->worktree, paths, message, error);
}

GStrv
tdad_slot_dup_variables (guint number, const TdadConfig *config)
{
  g_autofree char *slot = g_strdup_printf ("%u", number);
  GStrv variables = g_new0 (char *, g_strv_length (config->worktree_env) + 1);

  for (guint i = 0; config->worktree_env[i] != NULL; i++)
    variables[i] = tdad_text_fill (config->worktree_env[i], "slot", slot, NULL);
  return variables;
}

void
tdad_slot_remove (TdadSlot *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->isolation->lock);

  if (self->copied != NULL || g_file_test (self->worktree, G_FILE_TEST_EXISTS))
    tdad_worktree_remove (self->isolation->home, self->worktree);
  g_clear_pointer (&self->copied, g_ptr_array_unref);
  g_rmdir (self->isolation->pool);
}
