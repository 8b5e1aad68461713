#include "sandbox/tdad-project-ports.h"

#include "base/tdad-env-values.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "process/tdad-host.h"
#include "sandbox/tdad-sandbox-data.h"

#define LOCAL "(?:localhost|127\\.0\\.0\\.1|\\[::1\\]|0\\.0\\.0\\.0)"
#define SERVICE_NAME                                                                               \
  "(^|_)(DB|PG|S3|AWS|MQ)(_|PORT|$)|DATABASE|POSTGRES|MYSQL|MARIA|MONGO|REDIS|VALKEY|CACHE|QUEUE"  \
  "|BROKER|KAFKA|RABBIT|AMQP|NATS|SMTP|MAIL|ELASTIC|SEARCH|MEILI|MINIO|STORAGE|SUPABASE|KEYCLOAK"  \
  "|EMULATOR|OLLAMA|OTEL|PROXY|REGISTRY|INDEX_URL"
#define COMPOSE_FILE "^(docker-)?compose.*\\.ya?ml$"

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

/* The files directly in @folder whose names match, one after the other. */
static char *
read_files (const char *root, const char *folder, const char *pattern)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, folder);
  GString *all = g_string_new (NULL);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    g_autofree char *text
        = matches (pattern, names->pdata[i]) ? tdad_file_read_text (root, path, NULL) : NULL;

    if (text != NULL)
      g_string_append_printf (all, "%s\n", text);
  }
  return g_string_free (all, FALSE);
}

static char *
read_runner_configs (const TdadProject *project)
{
  g_autofree char *own = read_files (project->root, TDAD_FOLDER, "^playwright\\.");
  g_autofree char *projects = read_files (project->root, "", "^playwright\\.");

  return g_strconcat (own, projects, NULL);
}

TdadAppAddress
tdad_project_find_app_address (const TdadProject *project)
{
  GPtrArray *servers = project->config->servers;
  gboolean has_own = FALSE;

  for (guint i = 0; i < servers->len; i++) {
    const TdadServerConfig *server = servers->pdata[i];

    if (server->url != NULL && matches ("^https?://(127\\.|" LOCAL ")", server->url))
      return TDAD_ADDRESS_USERS;
    has_own |= server->command != NULL;
  }
  if (servers->len > 0)
    return has_own ? TDAD_ADDRESS_FREE : TDAD_ADDRESS_USERS;

  g_autofree char *configs = read_runner_configs (project);
  if (matches ("^(?!\\s*(//|\\*)).*\\bwebServer\\b", configs))
    return TDAD_ADDRESS_FIXED;
  return matches ("^(?!\\s*(//|\\*)).*\\bbaseURL\\b", configs) ? TDAD_ADDRESS_USERS
                                                               : TDAD_ADDRESS_FREE;
}

static guint
parse_port (const char *text)
{
  guint64 port = 0;

  return text != NULL && g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT16, &port, NULL) ? port
                                                                                            : 0;
}

guint
tdad_project_ports_find_service (const char *name, const char *value)
{
  g_autofree char *upper = g_ascii_strup (name, -1);
  g_autofree char *port = tdad_text_capture (LOCAL ":(\\d+)", value);

  if (matches (SERVICE_NAME, upper))
    return parse_port (port == NULL && g_str_has_suffix (upper, "PORT") ? value : port);
  return matches ("^(?!https?:|wss?:)[\\w+:]+://", value) ? parse_port (port) : 0;
}

static void
add_ports (GHashTable *ports, const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *number = g_match_info_fetch (match, 1);

    g_hash_table_add (ports, GUINT_TO_POINTER (parse_port (number)));
  }
}

static void
add_socket (TdadProjectPorts *self, const char *value)
{
  g_autofree char *path = tdad_text_capture (
      "(/(?:var/)?run/(?:postgresql|mysqld|redis)|/[\\w/.-]*(?:mysqld?|redis)\\.sock)", value);

  if (path != NULL || matches ("^postgres(ql)?://([^/@]*@)?/", value))
    g_ptr_array_add (self->sockets, g_strdup (path != NULL ? path : "/var/run/postgresql"));
}

static void
add_variable (gpointer name, gpointer value, gpointer data)
{
  TdadProjectPorts *self = data;
  guint port = tdad_project_ports_find_service (name, value);

  g_hash_table_add (self->services, GUINT_TO_POINTER (port));
  add_socket (self, value);
}

static void
add_variables (TdadProjectPorts *self, GStrv variables)
{
  for (guint i = 0; variables[i] != NULL; i++) {
    g_auto (GStrv) parts = g_strsplit (variables[i], "=", 2);

    if (parts[0] != NULL && parts[1] != NULL && g_utf8_validate (variables[i], -1, NULL))
      add_variable (parts[0], parts[1], self);
  }
}

static void
add_env_files (TdadProjectPorts *self, const char *root)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, "");

  for (guint i = 0; i < names->len; i++) {
    g_autoptr (GHashTable) values = g_str_has_prefix (names->pdata[i], ".env")
                                        ? tdad_env_file_read (root, names->pdata[i])
                                        : NULL;

    if (values != NULL)
      g_hash_table_foreach (values, add_variable, self);
  }
}

/* Adds the ports that a Compose file publishes for ready-made images. A service that Compose builds
 * is the app itself. */
static void
add_compose_services (TdadProjectPorts *self, const char *root)
{
  g_autofree char *text = read_files (root, "", COMPOSE_FILE);
  g_autofree char *indent
      = tdad_text_capture ("(?m)^services:\\s*?\\n(?:\\s*(?:#.*)?\\n)*( +)", text);
  g_autofree char *start = indent != NULL ? g_strdup_printf ("^%s(?=\\w)", indent) : NULL;
  g_auto (GStrv) services
      = start != NULL ? g_regex_split_simple (start, text, G_REGEX_MULTILINE, 0) : NULL;

  for (guint i = 0; services != NULL && services[i] != NULL; i++)
    if (!matches ("^\\s+build:", services[i]))
      add_ports (self->services, "(?:^|[\\s\"':\\[-])(\\d+)\\}?:\\d+(?:/tcp)?[\"'\\s\\]]",
                 services[i]);
}

static gboolean
is_in (gpointer port, gpointer unused, gpointer ports)
{
  return g_hash_table_contains (ports, port);
}

/* If the app's port were forwarded, the tests could not start the app while the user's own server
 * runs. */
static void
drop_apps_from_services (TdadProjectPorts *self, const char *runner_configs)
{
  g_autoptr (GHashTable) started = g_hash_table_new (NULL, NULL);

  add_ports (started,
             "\\b(?:port:\\s*|(?:url|baseURL):\\s*\\W"
             "https?://" LOCAL ":)(\\d+)",
             runner_configs);
  g_hash_table_foreach_remove (self->services, is_in, started);
}

static void
add_apps (TdadProjectPorts *self, const TdadProject *project)
{
  g_autofree char *configs = read_runner_configs (project);
  g_autofree char *others
      = read_files (project->root, "", "^(package\\.json|\\.env.*|.*\\.config\\.[cm]?[jt]s)$");

  add_ports (self->apps, "\\b(\\d{4,5})\\b", configs);
  add_ports (self->apps, "\\b(\\d{4,5})\\b", others);
  drop_apps_from_services (self, configs);
}

TdadProjectPorts *
tdad_project_ports_new (const TdadProject *project)
{
  TdadProjectPorts *self = g_new0 (TdadProjectPorts, 1);
  JsonArray *usual = tdad_json_get_array (tdad_sandbox_data_get (), "servicePorts");
  g_auto (GStrv) environment = tdad_host_dup_environment ();

  self->address = tdad_project_find_app_address (project);
  self->services = g_hash_table_new (NULL, NULL);
  self->allowed = g_hash_table_new (NULL, NULL);
  self->apps = g_hash_table_new (NULL, NULL);
  self->sockets = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < tdad_json_length (usual); i++)
    g_hash_table_add (self->services, GUINT_TO_POINTER (json_array_get_int_element (usual, i)));
  for (char **port = project->config->sandbox_ports; *port != NULL; port++)
    g_hash_table_add (self->allowed, GUINT_TO_POINTER (parse_port (*port)));
  add_variables (self, environment);
  add_variables (self, project->config->worktree_env);
  add_env_files (self, project->root);
  add_compose_services (self, project->root);
  add_apps (self, project);
  return self;
}

void
tdad_project_ports_free (TdadProjectPorts *self)
{
  g_hash_table_unref (self->services);
  g_hash_table_unref (self->allowed);
  g_hash_table_unref (self->apps);
  g_ptr_array_unref (self->sockets);
  g_free (self);
}

GHashTable *
tdad_project_ports_choose (const TdadProjectPorts *self, GHashTable *listening,
                           gboolean is_for_agent)
{
  GHashTable *ports = g_hash_table_new (NULL, NULL);
  g_autoptr (GList) open = g_hash_table_get_keys (listening);
  g_autoptr (GList) allowed = g_hash_table_get_keys (self->allowed);

  /* A service's port is forwarded only while the host listens on it, since test.before may start
   * the same service inside the sandbox. */
  for (GList *port = open; port != NULL; port = port->next)
    if (g_hash_table_contains (self->services, port->data)
        || (is_for_agent && !g_hash_table_contains (self->apps, port->data)))
      g_hash_table_add (ports, port->data);
  for (GList *port = allowed; port != NULL; port = port->next)
    g_hash_table_add (ports, port->data);
  return ports;
}
