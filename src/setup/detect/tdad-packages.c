#include "setup/detect/tdad-packages.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "prompt/tdad-quote.h"
#include "stack/tdad-package-manager.h"
#include <glib/gi18n.h>

#define NOT_THE_APP "^(\\.|(node_modules|docs?|examples?|tests?|e2e|dist|build|vendor)$)"
#define LAST_COMMAND "(?:^|[\\s/])"
#define ITS_OPTIONS "(?:\\s[^&|;]*)?$"
#define VITE LAST_COMMAND "vite(?: dev| serve)?(?:\\s+-[^&|;]*)?$"
#define NODE_SERVER                                                                                \
  LAST_COMMAND "(?:(?:node|nodemon|tsx|ts-node(?:-dev)?|bun)\\b(?! run )|nest start)"
/* It starts other scripts, whose ports cannot be set through it. */
#define ORCHESTRATOR "\\b(concurrently|npm-run-all|run-[ps]|turbo|nx|lerna|cd)\\s|[^&]&[^&]"
#define FIXED_PORT "\\bPORT=\\d+"

/* These take their port as an option. The last one given counts, so it overrides the script's. */
static const struct {
  const char *pattern;
  const char *options;
} page_servers[] = {
  { VITE, "--port {port} --strictPort" },
  { LAST_COMMAND "next(?: dev| start)?(?:\\s+-[^&|;]*)?$", "--port {port}" },
  { LAST_COMMAND "(?:(?:astro|nuxt|nuxi|react-router) dev|remix vite:dev|"
                 "(?:ng|webpack|vue-cli-service) serve|webpack-dev-server)" ITS_OPTIONS,
    "--port {port}" },
  { LAST_COMMAND "react-scripts start$", NULL },
};

static const char *const script_names[]
    = { "dev:ui",      "dev:client", "dev:web", "dev:frontend", "client", "dev:api", "dev:server",
        "dev:backend", "server",     "api",     "dev",          "start",  "serve",   NULL };

typedef struct {
  char *folder;
  char *name; /* NULL for a command that is no script */
  char *body;
  const char *options;
} Script;

typedef struct {
  Script pages;
  Script node;
} Found;

static void
add_packages_in (const char *root, const char *parent, GPtrArray *folders)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, parent);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *folder = g_build_filename (parent, names->pdata[i], NULL);
    g_autofree char *manifest = g_build_filename (folder, "package.json", NULL);

    if (g_utf8_validate (folder, -1, NULL) && tdad_file_exists (root, manifest)
        && !g_regex_match_simple (NOT_THE_APP, names->pdata[i], 0, 0))
      g_ptr_array_add (folders, g_steal_pointer (&folder));
  }
}

GPtrArray *
tdad_packages_list (const char *root)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);

  if (tdad_file_exists (root, "package.json"))
    g_ptr_array_add (folders, g_strdup (""));
  add_packages_in (root, "", folders);
  add_packages_in (root, "apps", folders);
  add_packages_in (root, "packages", folders);
  return folders;
}

char *
tdad_packages_dup_command (const char *folder, const char *command)
{
  g_autofree char *relative = g_strconcat (folder[0] == '-' ? "./" : "", folder, NULL);
  g_autofree char *word = tdad_quote_word (relative);

  return folder[0] != '\0' ? g_strdup_printf ("cd %s && %s", word, command) : g_strdup (command);
}

static void
clear_script (Script *script)
{
  g_clear_pointer (&script->folder, g_free);
  g_clear_pointer (&script->name, g_free);
  g_clear_pointer (&script->body, g_free);
}

static gboolean
matches (const char *pattern, const char *text)
{
  return text != NULL && g_regex_match_simple (pattern, text, 0, 0);
}

static void
consider (Found *found, const char *folder, const char *name, const char *body)
{
  Script *slot = NULL;
  const char *options = NULL;

  if (body == NULL || matches (ORCHESTRATOR, body))
    return;
  for (guint i = 0; slot == NULL && i < G_N_ELEMENTS (page_servers); i++) {
    if (matches (page_servers[i].pattern, body)) {
      slot = &found->pages;
      options = page_servers[i].options;
    }
  }
  if (slot == NULL && matches (NODE_SERVER, body))
    slot = &found->node;
  if (slot != NULL && slot->body == NULL)
    *slot = (Script){ g_strdup (folder), g_strdup (name), g_strdup (body), options };
}

static void
search_packages (Found *found, const char *root, const char *web_server)
{
  g_autoptr (GPtrArray) folders = tdad_packages_list (root);
  g_autofree char *named
      = tdad_text_capture ("^(?:npm|pnpm|yarn|bun)(?: run)? ([\\w:-]+)$", web_server);

  if (named == NULL)
    consider (found, "", NULL, web_server);
  for (guint i = 0; i < folders->len; i++) {
    g_autofree char *path = g_build_filename (folders->pdata[i], "package.json", NULL);
    g_autoptr (JsonObject) package = tdad_json_read (root, path, NULL);
    JsonObject *scripts = tdad_json_get_object (package, "scripts");

    if (i == 0 && named != NULL)
      consider (found, folders->pdata[i], named, tdad_json_get_string (scripts, named));
    for (const char *const *name = script_names; *name != NULL; name++)
      consider (found, folders->pdata[i], *name, tdad_json_get_string (scripts, *name));
  }
}

static char *
dup_command (const char *root, const Script *script, const char *more_options)
{
  const char *manager = tdad_package_manager_get (root, script->folder)->name;
  gboolean is_direct = script->name == NULL || matches (FIXED_PORT, script->body);
  g_autoptr (GRegex) fixed_port = g_regex_new (FIXED_PORT, 0, 0, NULL);
  g_autofree char *body
      = g_regex_replace_literal (fixed_port, script->body, -1, 0, "PORT={port}", 0, NULL);
  g_autoptr (GString) command = g_string_new (NULL);

  if (matches ("react-scripts", script->body))
    g_string_append (command, "BROWSER=none ");
  if (is_direct)
    g_string_append_printf (command, "PATH=\"node_modules/.bin:$PATH\" %s", body);
  else
    g_string_append_printf (command, "%s run %s", manager, script->name);
  if (script->options != NULL)
    g_string_append_printf (command, "%s %s%s",
                            !is_direct && g_str_equal (manager, "npm") ? " --" : "",
                            script->options, more_options);
  return tdad_packages_dup_command (script->folder, command->str);
}

static char *
dup_origin (const Script *script)
{
  g_autofree char *path = g_build_filename (script->folder, "package.json", NULL);

  return script->name != NULL ? g_strdup_printf (_("the script “%s” in %s"), script->name, path)
                              : g_strdup (_("the webServer in Playwright’s config"));
}

/* The path of a Vite config that forwards requests to a local port, or NULL. */
static char *
find_vite_proxy (const char *root, const Script *pages, gboolean *follows_us)
{
  static const char *const endings[] = { "js", "mjs", "ts", "mts", "cjs", "cts" };

  for (guint i = 0; matches (VITE, pages->body) && i < G_N_ELEMENTS (endings); i++) {
    g_autofree char *name = g_strconcat ("vite.config.", endings[i], NULL);
    g_autofree char *path = g_build_filename (pages->folder, name, NULL);
    g_autofree char *text = tdad_file_read_text (root, path, NULL);

    *follows_us = matches ("TDAD_URL_API", text) || matches ("\\s(-c|--config)\\b", pages->body);
    if (matches ("\\bproxy\\b", text))
      return g_steal_pointer (&path);
  }
  return NULL;
}

/* The port that the server's own file insists on, or NULL. */
static char *
find_fixed_port (const char *root, const Script *node)
{
  g_autofree char *entry = tdad_text_capture ("\\s([\\w./-]+\\.[cm]?[jt]s)\\b", node->body);
  g_autofree char *path = entry != NULL ? g_build_filename (node->folder, entry, NULL) : NULL;
  g_autofree char *text = path != NULL ? tdad_file_read_text (root, path, NULL) : NULL;

  if (text == NULL
      || matches ("(?s)\\benv\\b.{0,3}PORT\\b|\\bPORT\\b.{0,80}\\}\\s*=\\s*process", text))
    return NULL;
  return tdad_text_capture ("(?i)(?:\\.listen\\(|\\b(?:const|let|var) port\\s*=)\\s*(\\d{2,5})\\b",
                            text);
}

/* Returns whether TDAD starts it. */
static gboolean
add_node_server (TdadDetection *self, const char *root, const Script *node, const char *name)
{
  g_autofree char *port = find_fixed_port (root, node);

  tdad_detection_add_server (self, name,
                             port != NULL ? g_strconcat ("http://localhost:", port, NULL)
                                          : dup_command (root, node, ""),
                             dup_origin (node));
  if (port != NULL)
    g_ptr_array_add (self->notes,
                     g_strdup_printf (_("“%s” always listens on port %s, so start it yourself. If "
                                        "it read process.env.PORT, TDAD would start it, and could "
                                        "run several jobs at once."),
                                      node->body, port));
  return port == NULL;
}

static void
add_found (TdadDetection *self, const char *root, const Found *found)
{
  gboolean follows_us = FALSE;
  g_autofree char *proxy = find_vite_proxy (root, &found->pages, &follows_us);
  g_autofree char *wrapper = NULL;
  /* Beside a dev server, `start` is usually the same app as it is deployed. */
  gboolean has_api = found->node.body != NULL
                     && (proxy != NULL || g_strcmp0 (found->node.folder, found->pages.folder) != 0
                         || g_strcmp0 (found->node.name, "start") != 0);

  if (found->pages.body == NULL) {
    if (found->node.body != NULL)
      add_node_server (self, root, &found->node, "ui");
    return;
  }

  TdadDetectedServer *ui = tdad_detection_add_server (self, "ui", NULL, dup_origin (&found->pages));
  if (has_api && add_node_server (self, root, &found->node, "api") && proxy != NULL
      && !follows_us) {
    g_autofree char *path = tdad_path_for_import (found->pages.folder, TDAD_VITE_WRAPPER);

    wrapper = g_strconcat (" --config ", path, NULL);
    g_ptr_array_add (self->notes,
                     g_strdup_printf (_("%s wraps %s, so that its proxy finds the API on the port "
                                        "that each run gives it."),
                                      TDAD_VITE_WRAPPER, proxy));
    self->vite_config = g_steal_pointer (&proxy);
  }
  ui->start = dup_command (root, &found->pages, wrapper != NULL ? wrapper : "");
}

void
tdad_packages_add_servers (TdadDetection *self, const char *root, const char *web_server)
{
  Found found = { 0 };

  search_packages (&found, root, web_server);
  add_found (self, root, &found);
  clear_script (&found.pages);
  clear_script (&found.node);
}
