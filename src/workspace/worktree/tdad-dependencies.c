#include "workspace/worktree/tdad-dependencies.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "proof/tdad-version.h"
#include "runner/tdad-install.h"
#include "runner/tdad-python.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-package-manager.h"

#define VENV_PIP "PATH=.venv/bin:venv/bin:$PATH python -m pip install --require-virtualenv"

static const char *const package_sections[]
    = { "dependencies",     "devDependencies", "optionalDependencies",
        "peerDependencies", "overrides",       "resolutions" };

/* The rest of package.json, such as its scripts, changes without any need to install. */
static char *
dup_wanted_packages (const char *top, const char *path)
{
  g_autoptr (JsonObject) package = tdad_json_read (top, path, NULL);
  g_autoptr (JsonObject) wanted = json_object_new ();

  for (guint i = 0; i < G_N_ELEMENTS (package_sections); i++) {
    JsonObject *section = tdad_json_get_object (package, package_sections[i]);
    if (section != NULL && json_object_get_size (section) > 0)
      json_object_set_object_member (wanted, package_sections[i], json_object_ref (section));
  }
  return json_object_get_size (wanted) > 0 ? tdad_json_format (wanted) : NULL;
}

GPtrArray *
tdad_dependencies_list_manifests (const char *top, GError **error)
{
  return tdad_git_list_tracked (top, tdad_path_lists_packages, error);
}

char *
tdad_dependencies_dup_stamp (const char *top, GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_dependencies_list_manifests (top, error);
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; paths != NULL && i < paths->len; i++) {
    const char *path = paths->pdata[i];
    g_autofree char *version = tdad_version_of_path (top, path);
    g_autofree char *content = g_str_has_suffix (path, "package.json")
                                   ? dup_wanted_packages (top, path)
                                   : tdad_version_dup_content (version != NULL ? version : "");

    if (content != NULL)
      g_string_append_printf (all, "%s\n%s\n", path, content);
  }
  return paths != NULL ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, all->str, -1) : NULL;
}

/* Packages are installed only into the project's own environment, never into the user's Python. */
static const char *
get_pip_command (const char *root)
{
  const char *environment = tdad_python_find_environment (root);
  g_autofree char *manifest = tdad_file_read_text (root, "pyproject.toml", NULL);
  g_autofree char *pip = g_build_filename (environment != NULL ? environment : "", "bin/pip", NULL);

  if (environment == NULL || !tdad_file_exists (root, pip))
    return NULL;
  if (tdad_file_exists (root, "requirements.txt"))
    return "for list in requirements*.txt; do " VENV_PIP " -r \"$list\" || exit; done";
  return manifest != NULL && strstr (manifest, "dependencies") != NULL ? VENV_PIP " -e ." : NULL;
}

/* Sets @folder to where it runs, which is @root or @top. */
static const char *
get_command (const char *top, const char *root, const TdadConfig *config, const char **folder)
{
  static const char *const python_commands[][2] = {
    { "uv.lock", "uv sync" },
    { "poetry.lock", "POETRY_VIRTUALENVS_IN_PROJECT=true poetry install" },
  };
  const char *folders[] = { root, top };

  *folder = root;
  if (config->worktree_setup != NULL)
    return config->worktree_setup;
  for (guint f = 0; f < G_N_ELEMENTS (folders); f++) {
    const TdadPackageManager *manager = tdad_package_manager_find (folders[f], "");
    const char *command = manager != NULL ? manager->install : NULL;

    for (guint i = 0; command == NULL && i < G_N_ELEMENTS (python_commands); i++)
      if (tdad_file_exists (folders[f], python_commands[i][0]))
        command = python_commands[i][1];
    if (command != NULL) {
      *folder = folders[f];
      return command;
    }
  }

  g_autofree char *wanted = dup_wanted_packages (root, "package.json");
  return wanted != NULL ? "npm install --no-audit --no-fund --no-package-lock"
                        : get_pip_command (root);
}

gboolean
tdad_dependencies_install (const char *top, const char *root, const TdadConfig *config,
                           const char *const *variables, GCancellable *cancel, GError **error)
{
  const char *folder = NULL;
  const char *command = get_command (top, root, config, &folder);

  return command == NULL
         || tdad_install_run (folder, command,
                              &(TdadRunOptions){ .variables = variables, .cancel = cancel }, error);
}
