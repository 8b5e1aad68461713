#include "sandbox/tdad-toolchains.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "process/tdad-flatpak.h"
#include "process/tdad-host.h"
#include "process/tdad-program.h"
#include "process/tdad-search-path.h"
#include "sandbox/tdad-sandbox-data.h"
#include "stack/tdad-file-role.h"

/* Beyond this, a folder of programs is a distribution's, whose links stay within the system. */
#define MAX_PROGRAMS 400
#define MAX_NEIGHBOURS 100

void
tdad_toolchains_add_system (TdadMounts *mounts)
{
  g_autoptr (GPtrArray) paths = tdad_sandbox_expand_all (tdad_sandbox_data_get (), "system");

  for (guint i = 0; i < paths->len; i++) {
    /* The Flatpak has a system of its own, so only bubblewrap can look at the host's. */
    if (tdad_flatpak_get_host_folder () != NULL)
      tdad_mounts_set (mounts, TDAD_MOUNT_READ, paths->pdata[i], NULL);
    else
      tdad_mounts_add (mounts, TDAD_MOUNT_READ, paths->pdata[i]);
  }
}

/* A folder in which many things are kept, such as the home folder, ~/.config or /tmp. */
static gboolean
is_common_ground (const char *folder)
{
  g_autofree char *home = tdad_file_follow_links (tdad_sandbox_get_home (), NULL, NULL);

  return tdad_path_is_within (home, folder) || strrchr (folder, '/') == folder
         || (tdad_path_is_within (folder, home)
             && g_regex_match_simple (
                 "^/(\\.config|\\.cache|\\.local(/share|/state)?|\\.ssh|\\.cargo"
                 "|Desktop|Documents|Downloads)$",
                 folder + strlen (home), G_REGEX_RAW, 0));
}

static void
reveal (TdadMounts *mounts, const char *path)
{
  g_autofree char *real = tdad_file_follow_links (path, NULL, NULL);

  if (!g_file_test (real, G_FILE_TEST_IS_DIR) || !is_common_ground (real))
    tdad_mounts_reveal (mounts, path);
}

/* Programs in PREFIX/bin find their libraries beside it. */
static void
reveal_program_folder (TdadMounts *mounts, const char *folder)
{
  static const char *const parts[]
      = { "lib", "lib64", "libexec", "include", "share", "conf", "pyvenv.cfg" };
  g_autofree char *prefix = g_path_get_dirname (folder);

  reveal (mounts, folder);
  if (!g_str_has_suffix (folder, "/bin") || is_common_ground (prefix))
    return;
  /* Go's standard library is source code in its root. */
  if (tdad_file_exists (prefix, "src/runtime"))
    reveal (mounts, prefix);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    g_autofree char *part = g_build_filename (prefix, parts[i], NULL);

    reveal (mounts, part);
  }
}

/* Where installers put programs, as opposed to another project or a folder of dotfiles. */
static gboolean
is_installation (const char *folder)
{
  return g_regex_match_simple ("/(bin|libexec)$|/\\.local/(share|opt)/|/\\.cache/", folder,
                               G_REGEX_RAW, 0);
}

/* Reveals a file together with the package that it belongs to. A Node.js package also needs the
 * packages that are installed beside it. */
static void
reveal_file (TdadMounts *mounts, const char *path)
{
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return;

  g_autofree char *real = tdad_mounts_follow (mounts, path);
  g_autofree char *folder = g_path_get_dirname (real);
  char *packages = strstr (real, "/node_modules/");

  if (packages != NULL)
    packages[strlen ("/node_modules")] = '\0';
  else if (!g_file_test (real, G_FILE_TEST_IS_DIR) && is_installation (folder))
    reveal_program_folder (mounts, folder);
  reveal (mounts, real);
}

/* A script that a command names may load the code and the packages beside it. */
static void
reveal_script (TdadMounts *mounts, const char *path)
{
  g_autofree char *real = tdad_file_follow_links (path, NULL, NULL);
  g_autofree char *folder = g_path_get_dirname (real);

  reveal_file (mounts, path);
  if (!tdad_path_is_code (real) || is_common_ground (folder))
    return;

  g_autoptr (GPtrArray) names = tdad_file_list (folder, ".");
  for (guint i = 0; i < names->len && names->len <= MAX_NEIGHBOURS; i++) {
    g_autofree char *neighbour = g_build_filename (folder, names->pdata[i], NULL);

    if (tdad_path_is_code (neighbour) || g_str_has_suffix (neighbour, "/package.json")
        || g_str_has_suffix (neighbour, "/node_modules"))
      reveal (mounts, neighbour);
  }
}

/* What the symbolic links directly in @folder lead to. */
static void
reveal_linked (TdadMounts *mounts, const char *folder, guint limit)
{
  g_autoptr (GPtrArray) names = tdad_file_list (folder, ".");

  for (guint i = 0; i < names->len && names->len <= limit; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);

    if (g_file_test (path, G_FILE_TEST_IS_SYMLINK))
      reveal_file (mounts, path);
    else if (((char *)names->pdata[i])[0] == '@')
      reveal_linked (mounts, path, limit);
  }
}

void
tdad_toolchains_add_installed (TdadMounts *mounts)
{
  g_autoptr (GPtrArray) known = tdad_sandbox_expand_all (tdad_sandbox_data_get (), "toolchains");
  g_autofree char *path = tdad_search_path_dup ();
  g_auto (GStrv) folders = g_strsplit (path, ":", -1);

  for (guint i = 0; i < known->len; i++)
    reveal (mounts, known->pdata[i]);
  for (guint i = 0; folders[i] != NULL; i++) {
    if (!g_path_is_absolute (folders[i]))
      continue;

    g_autofree char *folder = g_canonicalize_filename (folders[i], NULL);
    if (g_str_has_suffix (folder, "/node_modules/.bin"))
      reveal_file (mounts, folder);
    reveal_program_folder (mounts, folder);
    if (!g_regex_match_simple ("^(/usr)?/s?bin$", folder, G_REGEX_RAW, 0))
      reveal_linked (mounts, folder, MAX_PROGRAMS);
  }
  tdad_program_add_mounts (mounts);
}

static void
reveal_arguments (TdadMounts *mounts, const char *const *words)
{
  for (guint i = 0; words[i] != NULL; i++) {
    const char *value = strchr (words[i], '=');
    g_autoptr (GPtrArray) paths
        = tdad_sandbox_expand (words[i][0] == '-' && value != NULL ? value + 1 : words[i]);

    /* A socket, such as Docker's, must be asked for in the settings. */
    for (guint j = 0; j < paths->len; j++)
      if (g_file_test (paths->pdata[j], G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR)
          && !g_regex_match_simple ("^/(proc|dev)(/|$)", paths->pdata[j], G_REGEX_RAW, 0))
        reveal_script (mounts, paths->pdata[j]);
  }
}

void
tdad_toolchains_add_command (TdadMounts *mounts, const char *const *argv)
{
  g_autofree char *program = tdad_search_path_find (argv[0]);

  if (program != NULL)
    reveal_script (mounts, program);
  reveal_arguments (mounts, argv + 1);
}

/* @line may be NULL. */
static void
reveal_shell_line (TdadMounts *mounts, const char *line)
{
  g_auto (GStrv) words = NULL;

  if (line != NULL && g_shell_parse_argv (line, NULL, &words, NULL))
    reveal_arguments (mounts, (const char *const *)words);
}

/* A browser needs the data files beside its program. */
static void
reveal_browser (TdadMounts *mounts, const char *name)
{
  g_autofree char *program = tdad_search_path_find (name);
  g_autofree char *real = program != NULL ? tdad_mounts_follow (mounts, program) : NULL;
  g_autofree char *folder = real != NULL ? g_path_get_dirname (real) : NULL;

  if (real != NULL) {
    reveal (mounts, folder);
    reveal (mounts, real);
  }
}

static void
reveal_packages (TdadMounts *mounts, const char *folder)
{
  static const char *const places[] = { "node_modules", ".venv/bin", "venv/bin" };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    g_autofree char *place = g_build_filename (folder, places[i], NULL);

    if (g_file_test (place, G_FILE_TEST_IS_SYMLINK))
      reveal_file (mounts, place);
    reveal_linked (mounts, place, G_MAXUINT);
  }
}

/* Node.js looks for packages in every folder above, too. */
static void
reveal_packages_above (TdadMounts *mounts, const char *top)
{
  g_autofree char *folder = g_strdup (top);

  for (char *end; (end = strrchr (folder, '/')) != NULL;) {
    *end = '\0';

    g_autofree char *packages = g_strconcat (folder, "/node_modules", NULL);
    reveal (mounts, packages);
  }
}

void
tdad_toolchains_add_projects (TdadMounts *mounts, const TdadProject *project, const char *top)
{
  const TdadConfig *config = project->config;
  const char *lines[] = { config->test_command,
                          config->before,
                          config->after,
                          config->worktree_setup,
                          config->worktree_generate,
                          tdad_host_getenv ("NODE_OPTIONS") };

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    reveal_shell_line (mounts, lines[i]);
  for (guint i = 0; i < config->servers->len; i++)
    reveal_shell_line (mounts, ((TdadServerConfig *)config->servers->pdata[i])->command);
  for (guint i = 0; config->checks != NULL && config->checks[i] != NULL; i++)
    reveal_shell_line (mounts, strchr (config->checks[i], '=') + 1);
  if (config->browser_path != NULL)
    reveal_browser (mounts, config->browser_path);
  reveal_packages (mounts, project->root);
  if (!g_str_equal (top, project->root))
    reveal_packages (mounts, top);
  reveal_packages_above (mounts, top);
}
