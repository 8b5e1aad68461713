#include "workspace/worktree/tdad-slot.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-untracked.h"
#include "git/tdad-worktree.h"
#include "process/tdad-command.h"
#include "proof/tdad-byproducts.h"
#include "proof/tdad-run.h"
#include "proof/tdad-test-turn.h"
#include "runner/tdad-install.h"
#include "stack/tdad-node-package.h"
#include "store/tdad-store.h"
#include "workspace/tdad-commits.h"
#include "workspace/tdad-env-databases.h"
#include "workspace/worktree/tdad-dependencies.h"
#include "workspace/worktree/tdad-generators.h"
#include "workspace/worktree/tdad-local-files.h"
#include "workspace/worktree/tdad-moved-packages.h"
#include "workspace/worktree/tdad-package-cache.h"
#include "workspace/worktree/tdad-tree-cache.h"
#include "workspace/worktree/tdad-worktree-needs.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* This file exists once any worktree has had to install packages. From then on, landed features may
 * have changed the user's manifests without changing the user's installed packages. */
#define INSTALLED_MARK TDAD_STATE_FOLDER "/worktrees-install"

#define MAX_OUTPUT_BYTES 16384

G_STATIC_ASSERT (TDAD_HAND_SLOT > TDAD_MAX_JOBS);

TdadSlot *
tdad_slot_new_named (TdadRepository *repository, const char *name)
{
  TdadSlot *self = g_new0 (TdadSlot, 1);

  self->repository = repository;
  self->number = TDAD_GATE_SLOT;
  self->spoiled = tdad_text_set_new ();
  self->worktree = g_strconcat (repository->pool, "/", name, NULL);
  self->packages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                          (GDestroyNotify)tdad_package_copy_free);
  self->root = g_canonicalize_filename (repository->prefix, self->worktree);
  return self;
}

TdadSlot *
tdad_slot_new (TdadRepository *repository, guint number)
{
  g_autofree char *name = g_strdup_printf ("job-%u", number);
  TdadSlot *self = tdad_slot_new_named (repository, number == TDAD_GATE_SLOT ? "gate" : name);

  self->number = number;
  return self;
}

void
tdad_slot_set_number (TdadSlot *self, guint number)
{
  /* The set-up command may have written the old one into a file. */
  if (number != self->number && self->has_run_setup)
    g_clear_pointer (&self->stamp, g_free);
  self->number = number;
}

void
tdad_slot_free (TdadSlot *self)
{
  g_free (self->worktree);
  g_free (self->root);
  g_clear_pointer (&self->copied, g_ptr_array_unref);
  g_clear_pointer (&self->agent_rules, g_ptr_array_unref);
  g_free (self->stamp);
  g_free (self->generated_from);
  g_free (self->failed_generator);
  g_free (self->generator_output);
  g_clear_pointer (&self->watch, tdad_ignored_work_free);
  g_clear_pointer (&self->kept, tdad_copy_watch_free);
  g_hash_table_unref (self->spoiled);
  g_hash_table_unref (self->packages);
  g_free (self);
}

GStrv
tdad_slot_dup_environment (const TdadSlot *self, const TdadConfig *config)
{
  /* Docker Compose names a project after its folder, and every pool has a job-1. */
  g_autofree char *name = g_ascii_strdown (
      self->worktree + (strrchr (self->repository->pool, '/') - self->repository->pool), -1);
  g_autofree char *compose
      = g_strconcat ("tdad", g_strcanon (name, G_CSET_a_2_z G_CSET_DIGITS, '-'), NULL);

  GStrv variables = tdad_env_databases_redirect (self->repository->home,
                                                 tdad_slot_dup_variables (self->number, config));

  return g_environ_setenv (variables, "COMPOSE_PROJECT_NAME", compose, FALSE);
}

/* This is a real copy, because through a link an agent would change the user's files. */
static gboolean
copy (TdadSlot *self, const char *source, const char *path, GError **error)
{
  g_autoptr (TdadCommand) cp
      = tdad_command_run (self->worktree,
                          (const char *[]){ "cp", "-RHT", "--preserve=mode,timestamps",
                                            "--reflink=auto", "--", source, path, NULL },
                          NULL, error);

  return cp != NULL
         && (cp->exit_code == 0
             || tdad_fail_cannot_run (error, _("cannot copy %s into a worktree: %s"), path,
                                      cp->complaint))
         && tdad_moved_packages_mend (self->repository->top, self->worktree, path, error);
}

static gboolean
is_packages (const char *path)
{
  return g_str_has_suffix (path, "node_modules") || g_str_has_suffix (path, "venv");
}

static gboolean
copy_from_checkout (TdadSlot *self, const char *path, GError **error)
{
  g_autofree char *source = g_build_filename (self->repository->top, path, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  if (tdad_file_exists (self->worktree, path) || !g_file_test (source, G_FILE_TEST_EXISTS))
    return TRUE;
  if (!tdad_file_make_folder (self->worktree, folder, error))
    return FALSE;

  g_autoptr (TdadPackageCopy) packages
      = is_packages (path) ? tdad_package_copy_new (self->repository->top, self->worktree, path)
                           : NULL;
  if (packages == NULL)
    return copy (self, source, path, error);
  if (!tdad_package_copy_take_cached (packages)) {
    if (!copy (self, source, path, error))
      return FALSE;
    tdad_package_copy_note_made (packages);
  }
  g_hash_table_insert (self->packages, g_strdup (path), g_steal_pointer (&packages));
  return TRUE;
}

static gboolean
put_away (gpointer path, gpointer packages, gpointer unused)
{
  tdad_package_copy_put_away (packages);
  return TRUE;
}

static gboolean
has_packages (const TdadSlot *self)
{
  /* Its node_modules has only the caches of tools. */
  if (tdad_node_package_is_plug_and_play (self->repository->home))
    return FALSE;
  for (guint i = 0; i < self->copied->len; i++)
    if (is_packages (self->copied->pdata[i]))
      return TRUE;
  return FALSE;
}

/* Husky and similar tools keep hooks in an ignored folder with a relative path, so each worktree
 * needs a copy. */
static void
add_hooks (TdadSlot *self)
{
  g_autofree char *setting = tdad_git_run (self->repository->top, NULL, "config", "--local",
                                           "--includes", "core.hooksPath", NULL);
  char *folder = setting != NULL ? tdad_path_normalize (setting) : NULL;

  if (!tdad_text_is_blank (folder) && !tdad_path_is_within (folder, ".git")
      && tdad_file_exists (self->repository->top, folder))
    g_ptr_array_add (self->copied, folder);
  else
    g_free (folder);
}

/* Copied packages are those that the user's manifests asked for. */
static void
stamp_as_copied (TdadSlot *self, const TdadConfig *config)
{
  g_clear_pointer (&self->stamp, g_free);
  if (config->worktree_setup == NULL && has_packages (self)
      && !tdad_file_exists (self->repository->home, INSTALLED_MARK))
    self->stamp = tdad_dependencies_dup_stamp (self->repository->top, NULL);
}

static gboolean
create (TdadSlot *self, const TdadConfig *config, const char *commit, GError **error)
{
  TdadRepository *repository = self->repository;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&repository->lock);

  g_clear_pointer (&self->copied, g_ptr_array_unref);
  g_clear_pointer (&self->stamp, g_free);
  g_clear_pointer (&self->kept, tdad_copy_watch_free);
  g_clear_pointer (&self->agent_rules, g_ptr_array_unref);
  if (!tdad_worktree_add (repository->home, self->worktree, commit, error)
      || (self->agent_rules = tdad_local_files_list_agent_rules (repository->top, error)) == NULL
      || (self->copied = tdad_local_files_list_copied_with (repository->top, repository->prefix,
                                                            config, self->agent_rules, error))
             == NULL)
    return FALSE;
  tdad_tree_cache_take (self->worktree);
  add_hooks (self);
  stamp_as_copied (self, config);
  return TRUE;
}

/* The next job must not inherit what an agent did to the user's files. */
static void
drop_spoiled_copies (TdadSlot *self)
{
  g_autoptr (GPtrArray) spoiled = tdad_text_set_list (self->spoiled);

  for (guint i = 0; i < self->copied->len; i++)
    for (guint j = 0; j < spoiled->len; j++)
      if (tdad_path_is_within (spoiled->pdata[j], self->copied->pdata[i])) {
        tdad_file_remove_tree (self->worktree, self->copied->pdata[i]);
        /* The set-up command may have adapted the copy. */
        if (self->has_run_setup)
          g_clear_pointer (&self->stamp, g_free);
      }
  g_hash_table_remove_all (self->spoiled);
}

/* What one commit's tests did to the packages or the copies must not decide whether another commit
 * passes. */
static void
drop_changed_by_tests (TdadSlot *self, const TdadConfig *config)
{
  g_autoptr (GPtrArray) changed
      = self->kept != NULL ? tdad_copy_watch_list_changed (self->kept) : NULL;
  gboolean needs_install = FALSE;

  for (guint i = 0; changed != NULL && i < changed->len; i++) {
    g_debug ("%s has changed in %s", (char *)changed->pdata[i], self->worktree);
    tdad_file_remove_tree (self->worktree, changed->pdata[i]);
    needs_install |= self->has_run_setup || is_packages (changed->pdata[i]);
  }
  if (needs_install)
    stamp_as_copied (self, config);
}

/* After TDAD's own install or generators, which may write wherever they need to. */
static void
watch_afresh (TdadSlot *self)
{
  if (self->kept == NULL)
    return;
  tdad_copy_watch_free (self->kept);
  self->kept = tdad_copy_watch_new (self->worktree, self->copied);
}

gboolean
tdad_slot_check_out (TdadSlot *self, const TdadConfig *config, const char *commit,
                     const char *branch, GError **error)
{
  if ((self->copied == NULL || !tdad_file_exists (self->worktree, ".git"))
      && !create (self, config, commit, error))
    return FALSE;
  drop_changed_by_tests (self, config);
  drop_spoiled_copies (self);
  g_clear_pointer (&self->failed_generator, g_free);
  g_clear_pointer (&self->generated_from, g_free);
  if (!tdad_worktree_check_out (self->worktree, commit, branch, self->copied, TRUE, error))
    return FALSE;
  if (self->setup_makes_files)
    g_clear_pointer (&self->stamp, g_free);
  for (guint i = 0; i < self->copied->len; i++)
    if (!copy_from_checkout (self, self->copied->pdata[i], error))
      return FALSE;

  g_autoptr (TdadWorktreeNeeds) needs = tdad_worktree_needs_load (self->repository->home);
  for (guint i = 0; needs->files[i] != NULL; i++) {
    /* It may be a folder of which the worktree has only a part so far. */
    tdad_file_remove_tree (self->worktree, needs->files[i]);
    if (!copy_from_checkout (self, needs->files[i], error))
      return FALSE;
  }
  g_clear_pointer (&self->kept, tdad_copy_watch_free);
  if (branch == NULL)
    self->kept = tdad_copy_watch_new (self->worktree, self->copied);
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
  g_autoptr (GPtrArray) paths = tdad_git_list_untracked (self->worktree, TRUE, NULL);

  return paths != NULL ? g_strjoinv ("\n", (char **)paths->pdata) : NULL;
}

static gboolean
install_packages (TdadSlot *self, const TdadConfig *config, GCancellable *cancel, GError **error)
{
  g_autofree char *wanted = tdad_dependencies_dup_stamp (self->worktree, error);

  if (wanted == NULL || g_strcmp0 (wanted, self->stamp) == 0)
    return wanted != NULL;

  g_auto (GStrv) variables = tdad_slot_dup_environment (self, config);
  g_autofree char *before = list_ignored (self);
  g_clear_pointer (&self->stamp, g_free);
  if (!tdad_dependencies_install (self->worktree, self->root, config,
                                  (const char *const *)variables, cancel, error))
    return FALSE;

  /* What it generates goes with the next check-out, and must then be made again. */
  g_autofree char *after = list_ignored (self);
  watch_afresh (self);
  self->has_run_setup |= config->worktree_setup != NULL;
  self->setup_makes_files |= g_strcmp0 (before, after) != 0;
  self->stamp = tdad_dependencies_dup_stamp (self->worktree, error);
  return self->stamp != NULL
         && tdad_file_write_text (self->repository->home, INSTALLED_MARK, "", error);
}

/* The shell lines that generate code and build before tests, from the worktree's top. */
static GPtrArray *
list_generators (const TdadSlot *self, const TdadConfig *config, GError **error)
{
  if (config->worktree_generate != NULL) {
    GPtrArray *own = g_ptr_array_new_with_free_func (g_free);

    g_ptr_array_add (
        own, tdad_generators_dup_line (self->repository->prefix, config->worktree_generate));
    return own;
  }

  g_autoptr (TdadWorktreeNeeds) needs = tdad_worktree_needs_load (self->repository->home);
  GPtrArray *commands = tdad_generators_list (self->worktree, error);

  for (guint i = commands != NULL ? commands->len : 0; i-- > 0;)
    if (g_strv_contains ((const char *const *)needs->skipped, commands->pdata[i]))
      g_ptr_array_remove_index (commands, i);
  if (commands != NULL && needs->build != NULL)
    g_ptr_array_add (commands, g_strdup (needs->build));
  return commands;
}

/* It is the commit that is tested, so generated code that git tracks must be current in it. */
static gboolean
take_back_changes (TdadSlot *self, GPtrArray *changed_before, GError **error)
{
  g_autoptr (GPtrArray) changed = tdad_git_list_changed (self->worktree, error);

  for (guint i = 0; changed != NULL && i < changed->len; i++) {
    if (tdad_local_files_contain (changed_before, changed->pdata[i]))
      continue;
    tdad_file_remove_tree (self->worktree, changed->pdata[i]);
    if (!tdad_worktree_take_file (self->worktree, "HEAD", changed->pdata[i], error))
      return FALSE;
  }
  return changed != NULL;
}

static void
keep_output (GBytes *bytes, gpointer output)
{
  tdad_text_keep_tail (output, bytes, MAX_OUTPUT_BYTES);
}

static gboolean
generate (TdadSlot *self, const TdadConfig *config, const char *command, GCancellable *cancel,
          GError **error)
{
  g_auto (GStrv) variables = tdad_slot_dup_environment (self, config);
  g_autoptr (GPtrArray) changed = tdad_git_list_changed (self->worktree, error);

  if (changed == NULL)
    return FALSE;

  g_autoptr (GString) output = g_string_new (NULL);
  gboolean has_run
      = tdad_install_run (self->worktree, command,
                          &(TdadRunOptions){ .on_output = keep_output,
                                             .output_data = output,
                                             .variables = (const char *const *)variables,
                                             .cancel = cancel },
                          error);
  if (!has_run) {
    g_autoptr (TdadMask) mask = tdad_mask_new (self->root);
    g_autofree char *text = tdad_text_from_output (output->str, output->len);

    self->failed_generator = g_strdup (command);
    self->generator_output = tdad_mask_text (mask, text);
  }
  return take_back_changes (self, changed, has_run ? error : NULL) && has_run;
}

/* No generator says what it reads, so any file outside .tdad/ counts as its input. */
static char *
dup_source_hash (const TdadSlot *self, GError **error)
{
  g_autofree char *own
      = g_strconcat (":(exclude,literal)", self->repository->prefix, TDAD_FOLDER, NULL);
  g_autofree char *index
      = tdad_git_run (self->worktree, error, "ls-files", "--stage", "--", own, NULL);

  return index != NULL ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, index, -1) : NULL;
}

gboolean
tdad_slot_install (TdadSlot *self, const TdadConfig *config, GCancellable *cancel, GError **error)
{
  g_clear_pointer (&self->failed_generator, g_free);
  g_clear_pointer (&self->generator_output, g_free);

  g_autoptr (GPtrArray) commands = install_packages (self, config, cancel, error)
                                       ? list_generators (self, config, error)
                                       : NULL;

  if (commands == NULL || commands->len == 0)
    return commands != NULL;

  g_autofree char *source = dup_source_hash (self, error);
  if (source == NULL || g_strcmp0 (source, self->generated_from) == 0)
    return source != NULL;
  g_clear_pointer (&self->generated_from, g_free);
  for (guint i = 0; i < commands->len; i++)
    if (!generate (self, config, commands->pdata[i], cancel, error))
      return FALSE;
  self->generated_from = g_steal_pointer (&source);
  watch_afresh (self);
  return TRUE;
}

gboolean
tdad_slot_begin_step (TdadSlot *self, GStrv *variables, GError **error)
{
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  g_autoptr (TdadConfig) config = tdad_config_load (self->root, problems);
  g_autoptr (GPtrArray) commands = list_generators (self, config, error);
  g_autofree char *top = g_shell_quote (self->worktree);
  g_autoptr (GString) line = g_string_new (NULL);

  if (commands == NULL)
    return FALSE;
  g_string_printf (line, "cd %s", top);
  for (guint i = 0; i < commands->len; i++)
    g_string_append_printf (line, " && (%s\n)", (char *)commands->pdata[i]);
  if (commands->len > 0)
    *variables = g_environ_setenv (*variables, TDAD_GENERATE_VARIABLE, line->str, TRUE);
  g_clear_pointer (&self->watch, tdad_ignored_work_free);
  self->watch = tdad_ignored_work_watch (self->worktree);
  return TRUE;
}

/* Restores the user's instructions for agents, so that one agent cannot change what the next ones
 * are told. */
static gboolean
restore_agent_rules (TdadSlot *self, GError **error)
{
  GPtrArray *rules = self->agent_rules;

  for (guint i = 0; i < rules->len; i++) {
    g_autoptr (GBytes) users = tdad_file_read (self->repository->top, rules->pdata[i], NULL);
    g_autoptr (GBytes) copy = tdad_file_read (self->worktree, rules->pdata[i], NULL);

    if (users != NULL && copy != NULL && g_bytes_equal (users, copy))
      continue;
    if (tdad_file_exists (self->repository->top, rules->pdata[i])
        && !tdad_git_is_tracked (self->worktree, rules->pdata[i]))
      tdad_file_remove_tree (self->worktree, rules->pdata[i]);
    if (!copy_from_checkout (self, rules->pdata[i], error))
      return FALSE;
  }
  return TRUE;
}

gboolean
tdad_slot_end_step (TdadSlot *self, const char *job, GError **error)
{
  g_autoptr (GPtrArray) written
      = self->watch != NULL ? tdad_ignored_work_list_written (self->watch)
                            : tdad_ignored_work_list_unlike (self->worktree, self->repository->top);

  g_clear_pointer (&self->watch, tdad_ignored_work_free);
  for (guint i = 0; i < written->len; i++)
    g_hash_table_add (self->spoiled, g_strdup (written->pdata[i]));
  return tdad_ignored_work_keep (self->repository->home, job, self->worktree, written, error)
         && (self->copied == NULL || restore_agent_rules (self, error));
}

gboolean
tdad_slot_run_tests (TdadSlot *self, const TdadProject *project, GPtrArray *runs,
                     const TdadRunOptions *options, GError **error)
{
  g_auto (GStrv) variables = tdad_slot_dup_environment (self, project->config);
  TdadRunOptions in_slot = *options;
  G_GNUC_UNUSED g_autoptr (TdadLock) turn
      = tdad_test_turn_take (self->repository->home, options->cancel);

  in_slot.variables = (const char *const *)variables;
  return tdad_feature_runs_execute (self->repository->home, project, runs, &in_slot, error);
}

/* An agent's own `tdad run` records the files that tests wrote in the worktree's store, not in the
 * user's. */
static GHashTable *
read_byproducts (const TdadSlot *self, GError **error)
{
  g_autoptr (GHashTable) local = tdad_byproducts_read (self->root, NULL);
  g_autoptr (GPtrArray) paths = local != NULL ? tdad_text_set_list (local) : g_ptr_array_new ();

  if (!tdad_store_add_byproducts (self->repository->home, paths, error))
    return NULL;
  return tdad_byproducts_read (self->repository->home, error);
}

/* A slot that recovers a killed run's worktree has copied nothing itself. */
static GPtrArray *
list_copied (const TdadSlot *self, GError **error)
{
  if (self->copied != NULL)
    return g_ptr_array_ref (self->copied);

  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  g_autoptr (TdadConfig) config = tdad_config_load (self->repository->home, problems);
  return tdad_local_files_list_copied (self->repository->top, self->repository->prefix, config,
                                       error);
}

char *
tdad_slot_save (TdadSlot *self, const char *message, GError **error)
{
  g_autoptr (GHashTable) byproducts = read_byproducts (self, error);
  g_autoptr (GPtrArray) paths
      = byproducts != NULL ? tdad_list_committable_in (self->repository->home, self->worktree,
                                                       self->repository->prefix, byproducts, error)
                           : NULL;

  g_autoptr (GPtrArray) copied = paths != NULL ? list_copied (self, error) : NULL;

  if (copied == NULL)
    return NULL;
  for (guint i = paths->len; i-- > 0;)
    if (tdad_local_files_contain (copied, paths->pdata[i])
        && !tdad_git_is_tracked (self->worktree, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  return tdad_worktree_save (self->worktree, paths, message, error);
}

void
tdad_slot_remove (TdadSlot *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->repository->lock);

  g_hash_table_foreach_remove (self->packages, put_away, NULL);
  if (self->copied != NULL)
    tdad_tree_cache_put_away (self->worktree);
  if (self->copied != NULL || g_file_test (self->worktree, G_FILE_TEST_EXISTS))
    tdad_worktree_remove (self->repository->home, self->worktree);
  g_clear_pointer (&self->copied, g_ptr_array_unref);
  g_rmdir (self->repository->pool);
}
