#include "workspace/worktree/tdad-local-files.h"

#include "agent/tdad-preset.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-untracked.h"
#include "project/tdad-project.h"
#include "runner/tdad-python.h"
#include "stack/tdad-file-role.h"
#include "workspace/worktree/tdad-dependencies.h"
#include "workspace/worktree/tdad-imported-files.h"

#define INCLUDE_FILE ".worktreeinclude"
#define DEPLOYED_ENV_FILE "(?i)\\.(prod(uction)?|prd|live|stag(e|ing))([._-]|$)"

static gboolean
matches (GRegex **compiled, const char *pattern, const char *path)
{
  if (g_once_init_enter (compiled))
    g_once_init_leave (compiled, g_regex_new (pattern, G_REGEX_RAW, 0, NULL));
  return g_regex_match (*compiled, path, 0, NULL);
}

gboolean
tdad_local_files_is_disposable (const char *path)
{
  static GRegex *compiled;

  return tdad_path_is_litter (path)
         || matches (&compiled,
                     "(^|/)(node_modules|\\.?venv|\\.tox|\\.nox|\\.pnpm-store|[^/]*\\.egg-info"
                     "|__pycache__|\\.[^/]*cache|\\.turbo|\\.nx|\\.vite|\\.gradle|\\.hypothesis"
                     "|\\.?coverage|htmlcov|\\.nyc_output|test-results|playwright-report|logs"
                     "|\\.git|\\.idea|\\.vscode|\\.husky|\\.aider\\.(chat|input|tags)[^/"
                     "]*|\\.claude/worktrees"
                     "|\\" TDAD_FOLDER ")(/|$)|\\.(log|pid|tsbuildinfo)$",
                     path);
}

gboolean
tdad_local_files_is_build_output (const char *path)
{
  static GRegex *compiled;

  return matches (&compiled, "(^|/)(dist|_?build|out|target|\\.(next|nuxt|output|svelte-kit))(/|$)",
                  path);
}

gboolean
tdad_local_files_contain (GPtrArray *paths, const char *path)
{
  for (guint i = 0; i < paths->len; i++)
    if (tdad_path_is_within (path, paths->pdata[i]))
      return TRUE;
  return FALSE;
}

static GPtrArray *
list_outermost (GHashTable *found)
{
  GPtrArray *paths = tdad_text_set_list (found);

  for (guint i = paths->len; i-- > 0;) {
    g_autofree char *folder = tdad_path_dup_folder (paths->pdata[i]);

    if (folder[0] != '\0' && tdad_path_look_up (found, folder) != NULL)
      g_ptr_array_remove_index (paths, i);
  }
  return paths;
}

/* Takes @paths, which may be NULL after a failure. */
static gboolean
add_all (GHashTable *found, GPtrArray *paths)
{
  g_autoptr (GPtrArray) taken = paths;

  for (guint i = 0; taken != NULL && i < taken->len; i++)
    g_hash_table_add (found, g_strdup (taken->pdata[i]));
  return taken != NULL;
}

static GPtrArray *
drop_disposable (GPtrArray *paths)
{
  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;)
    if (tdad_local_files_is_disposable (paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  return paths;
}

static void
add_if_present (GHashTable *found, const char *top, const char *folder, const char *name)
{
  g_autofree char *joined = g_build_filename (folder, name, NULL);
  g_autofree char *path = tdad_path_normalize (joined);

  if (!tdad_text_is_blank (path) && tdad_file_exists (top, path))
    g_hash_table_add (found, g_steal_pointer (&path));
}

/* Without .env.test, tests would fall back on .env and its development database. No test needs the
 * keys of a deployment, so agents get those only if the user lists the file. */
static void
add_env_family (GHashTable *found, const char *top, const char *folder, const char *name)
{
  g_autofree char *joined = g_build_filename (folder, name, NULL);
  g_autofree char *file = tdad_path_normalize (joined);

  if (file == NULL || !g_regex_match_simple ("(^|/)\\.env(\\.local)?$", file, G_REGEX_RAW, 0))
    return;

  g_autofree char *home = tdad_path_dup_folder (file);
  g_autoptr (GPtrArray) names = tdad_file_list (top, home);
  for (guint i = 0; i < names->len; i++)
    if (g_str_has_prefix (names->pdata[i], ".env.") && !tdad_path_is_litter (names->pdata[i])
        && !g_regex_match_simple (DEPLOYED_ENV_FILE, names->pdata[i], G_REGEX_RAW, 0))
      add_if_present (found, top, home, names->pdata[i]);
}

GPtrArray *
tdad_local_files_list_configured (const char *top, const char *prefix, const TdadConfig *config,
                                  GError **error)
{
  g_autoptr (GPtrArray) manifests = tdad_dependencies_list_manifests (top, error);
  g_autoptr (GHashTable) found = tdad_text_set_new ();

  if (manifests == NULL)
    return NULL;
  g_ptr_array_add (manifests, g_strconcat (prefix, "package.json", NULL));
  g_ptr_array_add (manifests, g_strdup ("package.json"));
  for (guint i = 0; i < manifests->len; i++) {
    g_autofree char *folder = g_path_get_dirname (manifests->pdata[i]);
    g_autofree char *home = g_canonicalize_filename (folder, top);
    const char *environment = tdad_python_find_environment (home);

    for (guint j = 0; config->worktree_copy[j] != NULL; j++) {
      add_if_present (found, top, folder, config->worktree_copy[j]);
      add_env_family (found, top, folder, config->worktree_copy[j]);
    }
    if (environment != NULL)
      add_if_present (found, top, folder, environment);
  }

  /* A tracked file comes from the commit, which may also have deleted it. */
  GPtrArray *paths = list_outermost (found);
  for (guint i = paths->len; i-- > 0;)
    if (!tdad_file_is_folder (top, paths->pdata[i]) && tdad_git_is_tracked (top, paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  return paths;
}

GPtrArray *
tdad_local_files_list_agent_rules (const char *top, GError **error)
{
  g_auto (GStrv) patterns = tdad_preset_list_rule_patterns ();

  return drop_disposable (tdad_git_list_matching (top, (const char *const *)patterns, error));
}

GPtrArray *
tdad_local_files_list_included (const char *top, const char *prefix, GError **error)
{
  g_autofree char *in_project = g_strconcat (prefix, INCLUDE_FILE, NULL);
  g_autoptr (GHashTable) found = tdad_text_set_new ();

  if ((tdad_file_exists (top, INCLUDE_FILE) || tdad_file_exists (top, in_project))
      && !add_all (found, tdad_git_list_matching_file (top, INCLUDE_FILE, error)))
    return NULL;

  /* Our own state and other worktrees are never copied, and packages only as a whole. */
  GPtrArray *paths = list_outermost (found);
  for (guint i = paths->len; i-- > 0;)
    if (g_regex_match_simple ("(^|/)(\\" TDAD_FOLDER "/(state|logs|tasks)(/|$)|\\" TDAD_FOLDER
                              "$|node_modules/|\\.claude/worktrees(/|$))",
                              paths->pdata[i], G_REGEX_RAW, 0))
      g_ptr_array_remove_index (paths, i);
  return paths;
}

GPtrArray *
tdad_local_files_list_ignored (const char *top, GError **error)
{
  g_autoptr (GHashTable) found = tdad_text_set_new ();

  return add_all (found, tdad_git_list_ignored (top, error))
             ? drop_disposable (list_outermost (found))
             : NULL;
}

static void
add_files (GPtrArray *files, const char *top, const char *path, guint limit)
{
  if (files->len >= limit || tdad_local_files_is_disposable (path))
    return;
  if (!tdad_file_is_folder (top, path)) {
    g_ptr_array_add (files, g_strdup (path));
    return;
  }

  g_autoptr (GPtrArray) names = tdad_file_list (top, path);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *child = g_build_filename (path, names->pdata[i], NULL);
    add_files (files, top, child, limit);
  }
}

GPtrArray *
tdad_local_files_expand (const char *top, const char *path, guint limit)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);

  add_files (files, top, path, limit);
  return files;
}

/* A copy of the user's build would stay as it is, whatever an agent does to the source. */
static GPtrArray *
list_imported (const char *top, GError **error)
{
  g_autoptr (GPtrArray) ignored = tdad_local_files_list_ignored (top, error);

  for (guint i = ignored != NULL ? ignored->len : 0; i-- > 0;)
    if (tdad_local_files_is_build_output (ignored->pdata[i]))
      g_ptr_array_remove_index (ignored, i);
  return ignored != NULL ? tdad_imported_files_select (top, ignored, error) : NULL;
}

GPtrArray *
tdad_local_files_list_copied_with (const char *top, const char *prefix, const TdadConfig *config,
                                   GPtrArray *agent_rules, GError **error)
{
  g_autoptr (GHashTable) found = tdad_text_set_new ();

  return add_all (found, tdad_local_files_list_configured (top, prefix, config, error))
                 && add_all (found, g_ptr_array_ref (agent_rules))
                 && add_all (found, tdad_local_files_list_included (top, prefix, error))
                 && add_all (found, list_imported (top, error))
             ? list_outermost (found)
             : NULL;
}

GPtrArray *
tdad_local_files_list_copied (const char *top, const char *prefix, const TdadConfig *config,
                              GError **error)
{
  g_autoptr (GPtrArray) rules = tdad_local_files_list_agent_rules (top, error);

  return rules != NULL ? tdad_local_files_list_copied_with (top, prefix, config, rules, error)
                       : NULL;
}
