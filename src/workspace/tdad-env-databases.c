#include "workspace/tdad-env-databases.h"

#include "base/tdad-env-values.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-mask-rules.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "process/tdad-host.h"
#include "workspace/worktree/tdad-local-files.h"
#include <glib/gi18n.h>

#define SERVER_KINDS                                                                               \
  "postgres|mysql|maria|mongo|redis|valkey|mssql|sqlserver|oracle|cockroach|libsql|prisma"         \
  "|clickhouse|neo4j|couch|cassandra"
#define URL_VARIABLE "(DATABASE|(^|_)DB|SUPABASE|ELASTIC\\w*|" SERVER_KINDS ")\\w*_(UR[LI]|DSN)"
#define HOST_VARIABLE "(DATABASE|(^|_)DB|^PG|" SERVER_KINDS ")\\w*?_?(HOST(NAME)?|SERVER)$"
#define NAME_VARIABLE "(DB_(NAME|DATABASE)|PGDATABASE)$"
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

/* Sets @top, from which the paths start. */
static GPtrArray *
list_env_files (const TdadProject *project, char **top)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);

  *top = tdad_git_dup_top (project->root, NULL);
  if (*top == NULL || !tdad_path_is_within (project->root, *top))
    return files;

  const char *below = project->root + strlen (*top);
  g_autofree char *prefix = below[0] != '\0' ? g_strconcat (below + 1, "/", NULL) : g_strdup ("");
  g_autoptr (GPtrArray) configured
      = tdad_local_files_list_configured (*top, prefix, project->config, NULL);
  g_autoptr (GPtrArray) included = tdad_local_files_list_included (*top, prefix, NULL);
  GPtrArray *lists[] = { configured, included };

  for (guint l = 0; l < G_N_ELEMENTS (lists); l++) {
    for (guint i = 0; lists[l] != NULL && i < lists[l]->len; i++) {
      g_autoptr (GPtrArray) inside = tdad_local_files_expand (*top, lists[l]->pdata[i], 1000);

      for (guint j = 0; j < inside->len; j++) {
        g_autofree char *name = g_path_get_basename (inside->pdata[j]);

        if (g_regex_match (tdad_mask_rules_get_named ("ENV_FILE"), name, 0, NULL))
          g_ptr_array_add (files, g_strdup (inside->pdata[j]));
      }
    }
  }
  return files;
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
names_database (const char *top, const char *file)
{
  g_auto (GStrv) settings = list_settings (top, file);
  g_autofree char *variable = find_database (settings, NULL);

  return variable != NULL;
}

gboolean
tdad_env_databases_are_shared (const TdadProject *project)
{
  for (guint i = 0; project->config->worktree_env[i] != NULL; i++)
    if (strstr (project->config->worktree_env[i], "{slot}") != NULL)
      return FALSE;

  g_autofree char *top = NULL;
  g_autoptr (GPtrArray) files = list_env_files (project, &top);
  for (guint i = 0; i < files->len; i++)
    if (names_database (top, files->pdata[i]))
      return TRUE;
  /* These may be tracked, and so not among the copied files. */
  return names_database (project->root, ".env") || names_database (project->root, ".env.test");
}

/* In the order in which they override each other. */
static const char *const test_files[] = { ".env.test.local", ".env.test", ".env.testing", NULL };

static gboolean
is_replaced_for_tests (const TdadConfig *config, const char *top, const char *file,
                       const char *variable, const char *value)
{
  g_autofree char *folder = tdad_path_dup_folder (file);
  g_autofree char *other = g_strdup (g_environ_getenv (config->worktree_env, variable));

  for (guint i = 0; other == NULL && test_files[i] != NULL; i++) {
    g_autofree char *path = g_build_filename (folder, test_files[i], NULL);
    g_autoptr (GHashTable) values = tdad_env_file_read (top, path);

    other = dup_value (values, variable);
  }
  return other != NULL && !g_str_equal (other, value);
}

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
  /* It may be tracked, or the project may have no git. */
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
dup_consent_file (const TdadProject *project, const char *host)
{
  g_autofree char *lower = g_ascii_strdown (host, -1);
  g_autofree char *both = g_strconcat (project->root, "\n", lower, NULL);
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, both, -1);

  return g_build_filename (g_get_user_state_dir (), "tdad", "databases", name, NULL);
}

static gboolean
has_consent (const TdadProject *project, const char *host)
{
  g_autofree char *file = dup_consent_file (project, host);

  return g_file_test (file, G_FILE_TEST_EXISTS);
}

GPtrArray *
tdad_env_databases_list_unconfirmed (const TdadProject *project)
{
  GPtrArray *databases = g_ptr_array_new_with_free_func (free_database);
  g_autoptr (GHashTable) hosts = tdad_text_set_new ();
  g_autofree char *top = NULL;
  g_autoptr (GPtrArray) files = list_env_files (project, &top);

  for (guint f = 0; f < files->len; f++) {
    const char *file = files->pdata[f];
    g_autofree char *name = g_path_get_basename (file);
    g_autoptr (GHashTable) values = tdad_env_file_read (top, file);
    g_autoptr (GPtrArray) variables = tdad_text_set_list (values);

    for (guint i = 0; i < variables->len && !g_strv_contains (test_files, name); i++) {
      const char *variable = variables->pdata[i];
      g_autofree char *value = dup_value (values, variable);
      g_autofree char *host = tdad_env_databases_find_host (variable, value);

      if (tdad_text_is_blank (host) || has_consent (project, host)
          || is_replaced_for_tests (project->config, top, file, variable, value)
          || !g_hash_table_add (hosts, g_strdup (host)))
        continue;

      TdadRemoteDatabase *database = g_new (TdadRemoteDatabase, 1);
      *database
          = (TdadRemoteDatabase){ g_strdup (file), g_strdup (variable), g_steal_pointer (&host) };
      g_ptr_array_add (databases, database);
    }
  }
  return databases;
}

char *
tdad_env_databases_describe (GPtrArray *databases)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < databases->len; i++) {
    const TdadRemoteDatabase *database = databases->pdata[i];

    g_string_append_printf (text, _("%s in %s names a database on another machine, %s."),
                            database->variable, database->file, database->host);
    g_string_append_c (text, ' ');
  }
  g_string_append (text, _("Agents and tests would get this address, and tests often delete data. "
                           "To give them another database, set the same variable in .env.test or "
                           "in worktree.env."));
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
  g_autofree char *file = dup_consent_file (project, host);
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
