#include "setup/detect/tdad-detect.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-feature-files.h"
#include "runner/tdad-install.h"
#include "runner/tdad-playwright-setup.h"
#include "setup/detect/tdad-packages.h"
#include "stack/tdad-package-manager.h"
#include <glib/gi18n.h>

#define QUOTED "\\s*:[^'\"`\\n]*['\"`]([^'\"`\\n$]+)['\"`]"
#define NO_COMMENT "(?m)^(?!\\s*(?://|/?\\*))[^\\n]*?"

/* Apps that have no script to start them. */
static const struct {
  const char *file;
  const char *sign;
  const char *command;
} entry_points[] = {
  { "server.js", "listen", "node server.js" },
  { "manage.py", "django", "{python} manage.py runserver {port} --noreload" },
  { "main.py", "app = FastAPI(", "{python} -m uvicorn main:app --port {port}" },
  { "app/main.py", "app = FastAPI(", "{python} -m uvicorn app.main:app --port {port}" },
  { "app.py", "Flask(", "{python} -m flask run --port {port}" },
  { "index.html", "<", "python3 -m http.server {port} --bind 127.0.0.1" },
};

/* A runner stays once the user has chosen it, or features have tests for it. */
static const TdadRunnerKind *
choose_runner (const TdadProject *project)
{
  g_autoptr (JsonObject) config = tdad_json_read (project->root, TDAD_CONFIG_FILE, NULL);
  gboolean is_settled
      = tdad_json_get_string (tdad_json_get_object (config, "test"), "runner") != NULL
        || project->config->servers->len > 0;

  for (guint i = 0; !is_settled && i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    is_settled
        = node->kind == TDAD_NODE_FEATURE && tdad_feature_has_real (project, node, TDAD_FILE_TEST);
  }
  return is_settled ? tdad_config_get_runner (project->config)
                    : tdad_runner_detect_in_app (project->root);
}

static gboolean
has_command (const TdadConfig *config)
{
  for (guint i = 0; i < config->servers->len; i++)
    if (((TdadServerConfig *)config->servers->pdata[i])->command != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
has_server (const TdadDetection *self, const char *name)
{
  for (guint i = 0; i < self->servers->len; i++)
    if (g_str_equal (((TdadDetectedServer *)self->servers->pdata[i])->name, name))
      return TRUE;
  return FALSE;
}

static void
add_configured (TdadDetection *self, const TdadProject *project)
{
  gboolean is_ours = tdad_file_exists (project->root, TDAD_CONFIG_FILE);

  for (guint i = 0; i < project->config->servers->len; i++) {
    const TdadServerConfig *server = project->config->servers->pdata[i];

    if (!has_server (self, server->name))
      tdad_detection_add_server (
          self, server->name, g_strdup (server->command != NULL ? server->command : server->url),
          g_strdup (is_ours ? TDAD_CONFIG_FILE : _("the VS Code extension’s settings")))
          ->ready_path
          = g_strdup (server->ready_path);
  }
}

static void
add_entry_point (TdadDetection *self, const char *root)
{
  const char *python = tdad_file_exists (root, ".venv/bin/python") ? ".venv/bin/python" : "python3";

  for (guint i = 0; self->servers->len == 0 && i < G_N_ELEMENTS (entry_points); i++) {
    g_autofree char *text = tdad_file_read_text (root, entry_points[i].file, NULL);

    if (text != NULL && strstr (text, entry_points[i].sign) != NULL)
      tdad_detection_add_server (self, "ui",
                                 tdad_text_fill (entry_points[i].command, "python", python, NULL),
                                 g_strdup (entry_points[i].file));
  }
}

static void
add_found (TdadDetection *self, const TdadProject *project)
{
  g_autofree char *path = tdad_playwright_find_config (project->root);
  g_autofree char *text = path != NULL ? tdad_file_read_text (project->root, path, NULL) : NULL;
  g_autofree char *web_server = tdad_text_capture (NO_COMMENT "\\bcommand" QUOTED, text);
  g_autofree char *base_url = tdad_text_capture (NO_COMMENT "\\bbaseURL" QUOTED, text);

  tdad_packages_add_servers (self, project->root, web_server);
  if (web_server == NULL)
    add_entry_point (self, project->root);
  self->needs_our_servers = self->servers->len > 0 && web_server == NULL && base_url == NULL;
  add_configured (self, project);
  if (self->servers->len > 0)
    return;
  if (web_server != NULL)
    g_ptr_array_add (self->notes, g_strdup_printf (_("%s starts the app itself, with “%s”."), path,
                                                   web_server));
  else if (base_url != NULL && g_str_has_prefix (base_url, "http"))
    tdad_detection_add_server (self, "ui", g_steal_pointer (&base_url), g_steal_pointer (&path));
  else
    g_ptr_array_add (
        self->notes,
        g_strdup_printf (_("No server was found. Browser and API tests need one: add a "
                           "command that listens on the port in PORT under “servers” in "
                           "%s, or under Servers in Preferences."),
                         TDAD_CONFIG_FILE));
}

static gboolean
lacks_packages (const char *root, const char *folder, JsonObject *package)
{
  g_autofree char *installed = g_build_filename (folder, "node_modules", NULL);
  JsonObject *lists[] = { tdad_json_get_object (package, "dependencies"),
                          tdad_json_get_object (package, "devDependencies") };

  return !tdad_file_exists (root, installed)
         && ((lists[0] != NULL && json_object_get_size (lists[0]) > 0)
             || (lists[1] != NULL && json_object_get_size (lists[1]) > 0)
             || json_object_has_member (package, "workspaces"));
}

static void
add_package_installs (TdadDetection *self, const char *root)
{
  g_autoptr (GPtrArray) folders = tdad_packages_list (root);

  for (guint i = 0; i < folders->len; i++) {
    const char *folder = folders->pdata[i];
    g_autofree char *path = g_build_filename (folder, "package.json", NULL);
    g_autoptr (JsonObject) package = tdad_json_read (root, path, NULL);
    g_autofree char *command
        = g_strconcat (tdad_package_manager_get (root, folder)->name, " install", NULL);

    if (package != NULL && lacks_packages (root, folder, package))
      g_ptr_array_add (self->installs, tdad_packages_dup_command (folder, command));
    /* The top's install covers them all. */
    if (tdad_file_exists (root, "pnpm-workspace.yaml")
        || (package != NULL && json_object_has_member (package, "workspaces")))
      return;
  }
}

static void
add_runner_installs (TdadDetection *self, const TdadProject *project)
{
  TdadConfig config = *project->config;
  TdadProject candidate = *project;

  config.runner = (char *)self->runner->id;
  candidate.config = &config;

  g_autofree char *offer = tdad_install_dup_offer (&candidate, NULL);
  g_auto (GStrv) commands = g_strsplit (offer != NULL ? offer : "", "\n", -1);
  for (guint i = 0; commands[i] != NULL; i++)
    if (!g_ptr_array_find_with_equal_func (self->installs, commands[i], g_str_equal, NULL))
      g_ptr_array_add (self->installs, g_strdup (commands[i]));
}

TdadDetection *
tdad_detect_for (const TdadProject *project, const TdadRunnerKind *runner)
{
  TdadDetection *self = tdad_detection_new ();

  self->runner = runner;
  /* The other runners' tests call the code, and a server would only slow each run. */
  if (self->runner->is_end_to_end && !has_command (project->config))
    add_found (self, project);
  else
    add_configured (self, project);
  add_package_installs (self, project->root);
  add_runner_installs (self, project);
  return self;
}

TdadDetection *
tdad_detect (const TdadProject *project)
{
  return tdad_detect_for (project, choose_runner (project));
}
