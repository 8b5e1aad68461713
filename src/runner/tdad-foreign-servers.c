#include "runner/tdad-foreign-servers.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-folders.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "process/tdad-command.h"
#include <glib/gi18n.h>

/* A row of /proc/net/tcp in the state LISTEN. The groups are its port and its socket's inode. */
#define LISTENING "(?m)^\\s*\\d+: \\w+:(\\w+) \\S+ 0A(?: +\\S+){5} +(\\d+)"
#define LOCAL_HOST "^((.*\\.)?localhost|127\\.[\\d.]+|0\\.0\\.0\\.0|::1?)$"
#define LIST_SOCKETS "find /proc/[0-9]*/fd -lname 'socket:*' -printf '%l %h\\n'"
/* Prints the working directory and then each word of the command line, with NUL after each. */
#define DESCRIBE_PROCESS "readlink -z \"$1/cwd\" && cat \"$1/cmdline\""

typedef struct {
  guint port;
  char *project;
  gboolean runs_its_file; /* otherwise the server was only started in that project's folder */
} Server;

static void
clear_server (gpointer data)
{
  g_free (((Server *)data)->project);
}

/* The root of the project that contains @path, unless that project also contains @own_root. */
static char *
find_other_project (const char *path, const char *own_root)
{
  g_autofree char *root = tdad_file_find_upwards (path, TDAD_FOLDER);

  return root != NULL && !tdad_path_is_within (own_root, root) ? g_steal_pointer (&root) : NULL;
}

/* @process is a folder in /proc. */
static void
add_if_foreign (GArray *servers, guint port, const char *process, const char *own_root)
{
  g_autoptr (TdadCommand) command = tdad_command_run (
      "/", (const char *[]){ "/bin/sh", "-c", DESCRIBE_PROCESS, "sh", process, NULL }, NULL, NULL);
  Server server = { .port = port };
  gsize size = 0;

  if (command == NULL || command->exit_code != 0)
    return;

  const char *folder = g_bytes_get_data (command->output, &size);
  const char *program = folder + strlen (folder) + 1;
  for (const char *word = program; word < folder + size && server.project == NULL;
       word += strlen (word) + 1) {
    g_autofree char *file = g_canonicalize_filename (word, folder);

    if (word != program && strstr (file, "/node_modules/") == NULL
        && g_file_test (file, G_FILE_TEST_EXISTS))
      server.project = find_other_project (file, own_root);
  }
  server.runs_its_file = server.project != NULL;
  if (server.project == NULL)
    server.project = find_other_project (folder, own_root);
  if (server.project != NULL)
    g_array_append_val (servers, server);
}

/* Maps each listening socket, as /proc names it, to its port. With @only_port 0, all ports count.
 */
static GHashTable *
index_listening (guint only_port)
{
  static const char *const tables[] = { "/proc/net/tcp", "/proc/net/tcp6" };
  g_autoptr (GRegex) listening = g_regex_new (LISTENING, G_REGEX_RAW, 0, NULL);
  GHashTable *ports = tdad_text_set_new ();

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++) {
    g_autofree char *table = NULL;
    g_autoptr (GMatchInfo) row = NULL;

    if (!g_file_get_contents (tables[i], &table, NULL, NULL))
      continue;
    for (g_regex_match (listening, table, 0, &row); g_match_info_matches (row);
         g_match_info_next (row, NULL)) {
      g_autofree char *digits = g_match_info_fetch (row, 1);
      guint port = (guint)g_ascii_strtoull (digits, NULL, 16);

      if (only_port == 0 || port == only_port)
        g_hash_table_insert (ports, g_match_info_expand_references (row, "socket:[\\2]", NULL),
                             GUINT_TO_POINTER (port));
    }
  }
  return ports;
}

static GArray *
list_servers (const char *own_root, guint only_port)
{
  g_autoptr (GHashTable) ports = index_listening (only_port);
  g_autoptr (TdadCommand) sockets
      = g_hash_table_size (ports) > 0
            ? tdad_command_run ("/", (const char *[]){ "/bin/sh", "-c", LIST_SOCKETS, NULL }, NULL,
                                NULL)
            : NULL;
  g_auto (GStrv) lines
      = g_strsplit (sockets != NULL ? g_bytes_get_data (sockets->output, NULL) : "", "\n", -1);
  GArray *servers = g_array_new (FALSE, FALSE, sizeof (Server));

  g_array_set_clear_func (servers, clear_server);
  for (char **line = lines; *line != NULL && strchr (*line, ' ') != NULL; line++) {
    g_autofree char *socket = g_strndup (*line, strcspn (*line, " "));
    g_autofree char *process = g_path_get_dirname (*line + strlen (socket) + 1);
    guint port = GPOINTER_TO_UINT (g_hash_table_lookup (ports, socket));

    /* A server's workers share its socket, and the first of them is enough. */
    if (g_hash_table_remove (ports, socket))
      add_if_foreign (servers, port, process, own_root);
  }
  return servers;
}

JsonObject *
tdad_foreign_servers_list (const char *root)
{
  g_autoptr (GArray) servers = list_servers (root, 0);
  JsonObject *by_port = json_object_new ();

  for (guint i = 0; i < servers->len; i++) {
    g_autofree char *port = g_strdup_printf ("%u", g_array_index (servers, Server, i).port);
    g_autofree char *project = g_filename_display_name (g_array_index (servers, Server, i).project);

    json_object_set_string_member (by_port, port, project);
  }
  return by_port;
}

/* 0 unless @url is on this machine. */
static guint
find_local_port (const char *url)
{
  g_autoptr (GUri) uri = g_uri_parse (url, G_URI_FLAGS_SCHEME_NORMALIZE, NULL);
  const char *host = uri != NULL ? g_uri_get_host (uri) : NULL;

  return host != NULL && g_regex_match_simple (LOCAL_HOST, host, G_REGEX_CASELESS, 0)
             ? (guint)MAX (g_uri_get_port (uri), 0)
             : 0;
}

/* All checkouts of a project share the repository's first commit, and the project's place in it.
 * NULL outside a repository. */
static char *
dup_identity (const char *root)
{
  g_autofree char *first
      = tdad_git_run (root, NULL, "rev-list", "--first-parent", "--max-parents=0", "HEAD", NULL);
  g_autofree char *place = tdad_git_run (root, NULL, "rev-parse", "--show-prefix", NULL);

  return first != NULL ? g_strjoin ("\n", first, place, NULL) : NULL;
}

static gboolean
is_same_project (const char *root, const char *other_root)
{
  g_autofree char *identity = dup_identity (root);
  g_autofree char *other = dup_identity (other_root);

  return identity != NULL && g_strcmp0 (identity, other) == 0;
}

static gboolean
check_server (const TdadProject *project, const TdadServerConfig *config, GError **error)
{
  guint port = config->url != NULL ? find_local_port (config->url) : 0;
  g_autoptr (GArray) servers = port != 0 ? list_servers (project->root, port) : NULL;

  for (guint i = 0; servers != NULL && i < servers->len; i++) {
    const Server *server = &g_array_index (servers, Server, i);
    g_autofree char *folder = g_filename_display_name (server->project);

    /* A further server may be a tool, such as a mail catcher, that was merely started there. */
    if ((server->runs_its_file || config == tdad_config_get_main_server (project->config))
        && is_same_project (project->root, server->project))
      return tdad_fail_cannot_run (
          error,
          _("the server “%s” at %s runs from another checkout, %s; start it from this checkout, "
            "or give it a command in %s"),
          config->name, config->url, folder, TDAD_CONFIG_FILE);
  }
  return TRUE;
}

gboolean
tdad_foreign_servers_check (const TdadProject *project, GError **error)
{
  for (guint i = 0; i < project->config->servers->len; i++)
    if (!check_server (project, project->config->servers->pdata[i], error))
      return FALSE;
  return TRUE;
}
