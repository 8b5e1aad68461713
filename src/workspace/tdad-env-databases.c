#include "workspace/tdad-env-databases.h"

#include "base/tdad-env-values.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-mask-rules.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "process/tdad-host.h"
#include "workspace/tdad-repository.h"
#include "workspace/worktree/tdad-local-files.h"
#include <glib/gi18n.h>

#define SERVER_KINDS                                                                               \
  "postgres|mysql|maria|mongo|redis|valkey|mssql|sqlserver|oracle|cockroach|libsql|prisma"         \
  "|clickhouse|neo4j|couch|cassandra"
#define URL_VARIABLE "(DATABASE|(^|_)DB|SUPABASE|ELASTIC\\w*|" SERVER_KINDS ")\\w*_(UR[LI]|DSN)"
#define HOST_VARIABLE "(DATABASE|(^|_)DB|^PG|" SERVER_KINDS ")\\w*?_?(HOST(NAME)?|SERVER)$"
#define NAME_VARIABLE "(DB_(NAME|DATABASE)|PGDATABASE)$"
#define ABOUT_DATABASE "DATABASE|SCHEMA|(^|_)DB|^PG|" SERVER_KINDS
#define ADDRESS_PART HOST_VARIABLE "|" NAME_VARIABLE
#define THIS_MACHINE                                                                               \
  "^(|(.*\\.)?localhost|127\\.[\\d.]+|0\\.0\\.0\\.0|\\[?::1\\]?|host\\.docker\\.internal|\\."      \
  "|\\(local.*|/.*|%2f.*)$"

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static char *
dup_group (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, text, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}

/* A password may hold any character, so the host is what follows the last `@`. */
static char *
dup_named_host (const char *variable, const char *value)
{
  if (matches ("^(file|sqlite\\w*)[:+]", value))
    return NULL;
  if (matches ("^(jdbc:)?(" SERVER_KINDS ")[\\w+]*://", value)
      || (matches (URL_VARIABLE, variable) && strstr (value, "://") != NULL))
    return dup_group ("://(?:.*@)?(\\[[^]]*\\]|[^:/?;,\\s]*)", value);
  if (matches (HOST_VARIABLE, variable) && value[0] != '\0')
    return dup_group ("^(?:\\w+://)?(?:.*@)?(\\[[^]]*\\]|::1|/|[^:/,\\s]*)", value);
  if (matches (URL_VARIABLE "|CONNECTION_?STRING", variable))
    return dup_group (
        "(?:(?:^|[; ])(?:host|server|data source)=(?:tcp:)?|@tcp\\()([^:;,\\\\\\s)]+)", value);
  return NULL;
}

char *
tdad_env_databases_find_host (const char *variable, const char *value)
{
  g_autofree char *host = dup_named_host (variable, value);

  if (host == NULL)
    return NULL;
  return matches (THIS_MACHINE, host) || g_ascii_strcasecmp (host, g_get_host_name ()) == 0
             ? g_strdup ("")
             : g_ascii_strdown (host, -1);
}

static gboolean
is_env_file (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return g_regex_match (tdad_mask_rules_get_named ("ENV_FILE"), name, 0, NULL);
}

/* The .env files that agents and tests will find, as paths from @top, which this sets. In place, as
 * without git, they find all those in the project's own folder. */
static GPtrArray *
list_env_files_in (const char *root, const TdadConfig *config, gboolean is_in_place, char **top)
{
  *top = tdad_git_is_repository (root) ? tdad_git_dup_top (root, NULL) : NULL;

  gboolean has_git = *top != NULL && tdad_path_is_within (root, *top);
  if (!has_git) {
    g_free (*top);
    *top = g_strdup (root);
  }

  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);
  const char *below = root + strlen (*top);
  g_autofree char *prefix = below[0] != '\0' ? g_strconcat (below + 1, "/", NULL) : g_strdup ("");
  g_autoptr (GPtrArray) names = is_in_place || !has_git ? tdad_file_list (root, "") : NULL;

  for (guint i = 0; names != NULL && i < names->len; i++)
    if (is_env_file (names->pdata[i]))
      g_ptr_array_add (files, g_strconcat (prefix, names->pdata[i], NULL));
  if (!has_git)
    return files;

  g_autoptr (GPtrArray) configured = tdad_local_files_list_configured (*top, prefix, config, NULL);
  g_autoptr (GPtrArray) included = tdad_local_files_list_included (*top, prefix, NULL);
  GPtrArray *lists[] = { configured, included };

  for (guint l = 0; l < G_N_ELEMENTS (lists); l++) {
    for (guint i = 0; lists[l] != NULL && i < lists[l]->len; i++) {
      g_autoptr (GPtrArray) inside = tdad_local_files_expand (*top, lists[l]->pdata[i], 1000);

      for (guint j = 0; j < inside->len; j++)
        if (is_env_file (inside->pdata[j]))
          g_ptr_array_add (files, g_strdup (inside->pdata[j]));
    }
  }

  /* Other tracked files, such as those of fixtures and deployments, are not loaded by default. */
  static const char *const usual[] = { ".env", ".env.local", ".env.development", ".env.test" };
  for (guint i = 0; i < G_N_ELEMENTS (usual); i++) {
    const char *folders[] = { prefix, "" };

    for (guint j = 0; j < G_N_ELEMENTS (folders); j++) {
      g_autofree char *path = g_strconcat (folders[j], usual[i], NULL);

      if (tdad_git_is_tracked (*top, path))
        g_ptr_array_add (files, g_steal_pointer (&path));
    }
  }
  return files;
}

static GPtrArray *
list_env_files (const TdadProject *project, char **top)
{
  return list_env_files_in (project->root, project->config, FALSE, top);
}

static gboolean
append_reference (const GMatchInfo *match, GString *result, gpointer values)
{
  g_autofree char *name = g_match_info_fetch (match, 1);
  g_autofree char *fallback = g_match_info_fetch (match, 2);
  const char *value = g_hash_table_lookup (values, name);

  g_string_append (result, value != NULL                    ? value
                           : !tdad_text_is_blank (fallback) ? fallback
                                                            : name);
  return FALSE;
}

/* With each `${NAME}` replaced, since an address is often put together from its parts. */
static char *
dup_value (GHashTable *values, const char *variable)
{
  g_autoptr (GRegex) reference = g_regex_new ("\\$\\{(\\w+)(?::?-([^}]*))?\\}", 0, 0, NULL);
  const char *value = g_hash_table_lookup (values, variable);

  return value != NULL
             ? g_regex_replace_eval (reference, value, -1, 0, 0, append_reference, values, NULL)
             : NULL;
}

static gboolean
is_database (const char *variable, const char *value)
{
  g_autofree char *host = tdad_env_databases_find_host (variable, value);

  return host != NULL || (matches (NAME_VARIABLE, variable) && value[0] != '\0');
}

/* As `NAME=value`. */
static GStrv
list_settings (const char *top, const char *file)
{
  g_autoptr (GHashTable) values = tdad_env_file_read (top, file);
  g_autoptr (GPtrArray) variables = tdad_text_set_list (values);
  GStrv settings = g_new0 (char *, variables->len + 1);

  for (guint i = 0; i < variables->len; i++) {
    g_autofree char *value = dup_value (values, variables->pdata[i]);

    settings[i] = g_strconcat (variables->pdata[i], "=", value, NULL);
  }
  return settings;
}

/* A host and a name are parts of one address, so either stands for both. */
static gboolean
sets_address (GStrv settings, const char *variable)
{
  for (guint i = 0; settings != NULL && settings[i] != NULL; i++) {
    g_autofree char *name = g_strndup (settings[i], strcspn (settings[i], "="));

    if (g_str_equal (name, variable)
        || (matches (ADDRESS_PART, name) && matches (ADDRESS_PART, variable)))
      return TRUE;
  }
  return FALSE;
}

/* The first variable of @settings that names a database which @replacements leave as it is. */
static char *
find_database (GStrv settings, GStrv replacements)
{
  for (guint i = 0; settings[i] != NULL; i++) {
    g_auto (GStrv) pair = g_strsplit (settings[i], "=", 2);

    if (g_strv_length (pair) == 2 && is_database (pair[0], pair[1])
        && !sets_address (replacements, pair[0]))
      return g_strdup (pair[0]);
  }
  return NULL;
}

static gboolean
names_database (GStrv settings)
{
  g_autofree char *variable = find_database (settings, NULL);

  return variable != NULL;
}

/* A `{slot}` in another setting, such as a port, does not keep the jobs' data apart. */
static gboolean
has_database_for_each_slot (GStrv settings)
{
  for (guint i = 0; settings[i] != NULL; i++) {
    g_auto (GStrv) pair = g_strsplit (settings[i], "=", 2);

    if (g_strv_length (pair) == 2 && strstr (pair[1], "{slot}") != NULL
        && (matches (ABOUT_DATABASE, pair[0]) || is_database (pair[0], pair[1])))
      return TRUE;
  }
  return FALSE;
}

gboolean
tdad_env_databases_are_shared (const TdadProject *project)
{
  if (has_database_for_each_slot (project->config->worktree_env))
    return FALSE;

  g_auto (GStrv) environment = tdad_host_dup_environment ();
  g_autofree char *top = NULL;
  g_autoptr (GPtrArray) files = list_env_files (project, &top);
  for (guint i = 0; i < files->len; i++) {
    g_auto (GStrv) settings = list_settings (top, files->pdata[i]);

    if (names_database (settings))
      return TRUE;
  }
  return names_database (project->config->worktree_env) || names_database (environment);
}

/* In the order in which they override each other. */
static const char *const test_files[] = { ".env.test.local", ".env.test", ".env.testing", NULL };

static char *
find_users_in_file (const TdadConfig *config, const char *top, const char *file)
{
  g_autofree char *folder = tdad_path_dup_folder (file);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_addv (builder, (const char **)config->worktree_env);
  for (guint i = 0; test_files[i] != NULL; i++) {
    g_autofree char *path = g_build_filename (folder, test_files[i], NULL);
    g_auto (GStrv) for_tests = list_settings (top, path);

    g_strv_builder_addv (builder, (const char **)for_tests);
  }

  g_auto (GStrv) replacements = g_strv_builder_end (builder);
  g_auto (GStrv) settings = list_settings (top, file);
  return find_database (settings, replacements);
}

char *
tdad_env_databases_find_users (const TdadProject *project)
{
  g_auto (GStrv) environment = tdad_host_dup_environment ();
  g_autofree char *top = NULL;
  g_autoptr (GPtrArray) files = list_env_files (project, &top);
  /* No file overrides the environment. */
  char *variable = find_database (environment, project->config->worktree_env);

  for (guint i = 0; variable == NULL && i < files->len; i++)
    variable = find_users_in_file (project->config, top, files->pdata[i]);
  /* A run in place reads this file even if worktree.copy leaves it out. */
  return variable != NULL ? variable : find_users_in_file (project->config, project->root, ".env");
}

static void
free_database (gpointer data)
{
  TdadRemoteDatabase *database = data;

  g_free (database->file);
  g_free (database->variable);
  g_free (database->host);
  g_free (database);
}

/* An empty file, so that two answers at once cannot overwrite each other. */
static char *
dup_consent_file (const char *home, const char *host)
{
  g_autofree char *lower = g_ascii_strdown (host, -1);
  g_autofree char *both = g_strconcat (home, "\n", lower, NULL);
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, both, -1);

  return g_build_filename (g_get_user_state_dir (), "tdad", "databases", name, NULL);
}

/* The host of the remote database that a variable names, unless the user has allowed that host. */
static char *
find_unconfirmed_host (const char *home, const char *variable, const char *value)
{
  g_autofree char *host = value != NULL ? tdad_env_databases_find_host (variable, value) : NULL;
  g_autofree char *file = tdad_text_is_blank (host) ? NULL : dup_consent_file (home, host);

  return file != NULL && !g_file_test (file, G_FILE_TEST_EXISTS) ? g_steal_pointer (&host) : NULL;
}

/* Whether the environment or one of @files gives @variable a remote address
 * other than @for_tests. */
static gboolean
has_other_remote_value (const char *home, const char *top, GPtrArray *files, const char *variable,
                        const char *for_tests)
{
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (candidates, g_strdup (tdad_host_getenv (variable)));
  for (guint i = 0; i < files->len; i++) {
    g_autofree char *name = g_path_get_basename (files->pdata[i]);

    if (g_strv_contains (test_files, name))
      continue;

    g_autoptr (GHashTable) values = tdad_env_file_read (top, files->pdata[i]);
    g_ptr_array_add (candidates, dup_value (values, variable));
  }
  for (guint i = 0; i < candidates->len; i++) {
    g_autofree char *host = find_unconfirmed_host (home, variable, candidates->pdata[i]);

    if (host != NULL && !g_str_equal (candidates->pdata[i], for_tests))
      return TRUE;
  }
  return FALSE;
}

GStrv
tdad_env_databases_redirect (const char *home, GStrv variables)
{
  g_autoptr (GHashTable) seen = tdad_text_set_new ();
  g_autofree char *top = NULL;
  g_autoptr (GPtrArray) files = NULL;

  for (guint f = 0; test_files[f] != NULL; f++) {
    g_autoptr (GHashTable) values = tdad_env_file_read (home, test_files[f]);
    g_autoptr (GPtrArray) names = tdad_text_set_list (values);

    for (guint i = 0; i < names->len; i++) {
      const char *name = names->pdata[i];
      const char *value = g_hash_table_lookup (values, name);

      /* Loaders expand `$` in different ways, so only a plain value can be passed on. Some treat an
       * empty variable as unset. */
      if (!g_hash_table_add (seen, g_strdup (name)) || value[0] == '\0'
          || strchr (value, '$') != NULL
          || !(matches (ABOUT_DATABASE, name) || is_database (name, value)))
        continue;
      if (files == NULL) {
        g_autoptr (GPtrArray) problems = tdad_problems_new ();
        g_autoptr (TdadConfig) config = tdad_config_load (home, problems);

        files = list_env_files_in (home, config, TRUE, &top);
      }
      if (has_other_remote_value (home, top, files, name, value))
        variables = g_environ_setenv (variables, name, value, FALSE);
    }
  }
  return variables;
}

/* @file is NULL for the environment. @overrides are the variables that TDAD sets itself. */
static void
add_unconfirmed (GPtrArray *databases, const char *home, const char *file, GStrv settings,
                 GStrv overrides)
{
  for (guint i = 0; settings[i] != NULL; i++) {
    g_auto (GStrv) pair = g_strsplit (settings[i], "=", 2);
    g_autofree char *host = pair[0] != NULL ? find_unconfirmed_host (home, pair[0], pair[1]) : NULL;
    const char *override = host != NULL ? g_environ_getenv (overrides, pair[0]) : NULL;
    gboolean is_new = host != NULL && (override == NULL || g_str_equal (override, pair[1]));

    for (guint j = 0; is_new && j < databases->len; j++)
      is_new = !g_str_equal (((TdadRemoteDatabase *)databases->pdata[j])->host, host);
    if (is_new) {
      TdadRemoteDatabase found = { g_strdup (file), g_strdup (pair[0]), g_steal_pointer (&host) };

      g_ptr_array_add (databases, g_memdup2 (&found, sizeof found));
    }
  }
}

GPtrArray *
tdad_env_databases_list_unconfirmed (const TdadProject *project)
{
  const char *home = project->root;
  GPtrArray *databases = g_ptr_array_new_with_free_func (free_database);
  g_auto (GStrv) overrides
      = tdad_env_databases_redirect (home, g_strdupv (project->config->worktree_env));
  g_auto (GStrv) environment = tdad_host_dup_environment ();
  g_autofree char *top = NULL;
  g_autoptr (TdadRepository) repository = tdad_repository_new (project, NULL, NULL);
  g_autoptr (GPtrArray) files = list_env_files_in (
      home, project->config, repository != NULL && repository->in_place_reason != NULL, &top);

  for (guint i = 0; i < files->len; i++) {
    g_autofree char *name = g_path_get_basename (files->pdata[i]);
    g_auto (GStrv) settings = list_settings (top, files->pdata[i]);

    if (!g_strv_contains (test_files, name))
      add_unconfirmed (databases, home, files->pdata[i], settings, overrides);
  }
  add_unconfirmed (databases, home, NULL, environment, overrides);
  return databases;
}

char *
tdad_env_databases_describe (GPtrArray *databases)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < databases->len; i++) {
    const TdadRemoteDatabase *database = databases->pdata[i];

    if (database->file != NULL)
      g_string_append_printf (text, _("%s in %s names a database on another machine, %s."),
                              database->variable, database->file, database->host);
    else
      g_string_append_printf (
          text, _("The environment variable %s names a database on another machine, %s."),
          database->variable, database->host);
    g_string_append_c (text, ' ');
  }
  g_string_append (text, _("Agents and tests would get this address, and tests often delete data. "
                           "To give them another database, set the same variable in the project's "
                           ".env.test, written out in full, or in worktree.env."));
  return g_string_free (text, FALSE);
}

gboolean
tdad_env_databases_check (const TdadProject *project, GError **error)
{
  g_autoptr (GPtrArray) databases = tdad_env_databases_list_unconfirmed (project);
  g_autoptr (GString) command = g_string_new ("tdad autopilot");

  if (databases->len == 0)
    return TRUE;
  for (guint i = 0; i < databases->len; i++) {
    const char *host = ((TdadRemoteDatabase *)databases->pdata[i])->host;
    g_autofree char *word = matches ("^[\\w.-]+$", host) ? g_strdup (host) : g_shell_quote (host);

    g_string_append_printf (command, " --allow-database %s", word);
  }

  g_autofree char *description = tdad_env_databases_describe (databases);
  return tdad_fail_cannot_run (error, _("%s To use this database anyway, run `%s` once."),
                               description, command->str);
}

gboolean
tdad_env_databases_allow (const TdadProject *project, const char *host, GError **error)
{
  g_autofree char *file = dup_consent_file (project->root, host);
  g_autofree char *folder = g_path_get_dirname (file);

  /* If this fails, so does the write, which says why. */
  g_mkdir_with_parents (folder, 0700);
  return g_file_set_contents (file, "", 0, error);
}

gboolean
tdad_env_databases_allow_all (const TdadProject *project, GPtrArray *databases, GError **error)
{
  for (guint i = 0; i < databases->len; i++)
    if (!tdad_env_databases_allow (project, ((TdadRemoteDatabase *)databases->pdata[i])->host,
                                   error))
      return FALSE;
  return TRUE;
}
