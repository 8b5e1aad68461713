#include "stack/tdad-test-home.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-node-package.h"
#include "stack/tdad-runner-kinds.h"
#include "stack/tdad-runner-section.h"
#include "stack/tdad-scripts.h"

#define LISTS_PROJECTS "\\b(projects|workspace)[\"']?\\s*:"
#define CONFIG_OPTION "\\s(?:--config[= ]|-c )\\s*[\"']?([^\\s\"']+)"

/* The commands that start the runner when the package's `test` script runs. */
static GPtrArray *
list_starts (const TdadRunnerKind *kind, JsonObject *package)
{
  JsonObject *scripts = tdad_json_get_object (package, "scripts");
  const char *test = tdad_json_get_string (scripts, "test");
  g_autofree char *text = test != NULL ? tdad_scripts_dup_reached_text (scripts, test) : NULL;
  g_auto (GStrv) commands = g_strsplit_set (text != NULL ? text : "", "\n&|;", -1);
  GPtrArray *starts = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; commands[i] != NULL; i++)
    if (g_regex_match_simple (kind->signs.command, commands[i], 0, 0))
      g_ptr_array_add (starts, g_strdup (commands[i]));
  return starts;
}

static gboolean
starts_runner (const TdadRunnerKind *kind, JsonObject *package)
{
  g_autoptr (GPtrArray) starts = list_starts (kind, package);

  return starts->len > 0;
}

/* Only a file that is watched while an agent works may decide where tests run. */
static gboolean
may_list_projects (const TdadRunnerKind *kind, const char *name)
{
  return kind->collection.configs != NULL
         && g_regex_match_simple (kind->collection.configs, name, G_REGEX_RAW, 0)
         && (tdad_path_is_runner_config (name) || tdad_path_has_runner_section (name));
}

static gboolean
file_lists_projects (const char *name, const char *text)
{
  return text != NULL
         && (strstr (name, ".workspace.") != NULL
             || g_regex_match_simple (LISTS_PROJECTS, text, 0, 0));
}

static gboolean
lists_projects (const TdadRunnerKind *kind, const char *root)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, "");

  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *text
        = may_list_projects (kind, name) ? tdad_file_read_text (root, name, NULL) : NULL;

    if (file_lists_projects (name, text))
      return TRUE;
  }
  return FALSE;
}

/* What the root of the project does about its packages' tests. It is read when first needed. */
typedef struct {
  gboolean is_read;
  gboolean starts_runner;
  gboolean lists_projects;
} Top;

static gboolean
runs_own_tests (const TdadRunnerKind *kind, const char *root, const char *folder, Top *top)
{
  g_autoptr (JsonObject) package = tdad_node_package_read (root, folder);
  g_autofree char *absolute = g_build_filename (root, folder, NULL);

  if (package == NULL)
    return FALSE;
  if (!top->is_read) {
    g_autoptr (JsonObject) top_package = tdad_node_package_read (root, "");

    *top = (Top){ TRUE, starts_runner (kind, top_package), lists_projects (kind, root) };
  }
  if (starts_runner (kind, package))
    return !top->starts_runner || !top->lists_projects;
  return !top->starts_runner && !top->lists_projects && tdad_runner_has_files_in (kind, absolute);
}

char *
tdad_test_home_find (const TdadRunnerKind *kind, const char *root, const char *file)
{
  char *folder = kind->language == &tdad_language_javascript && !tdad_path_is_foreign (file)
                     ? tdad_path_dup_folder (file)
                     : g_strdup ("");
  Top top = { FALSE };

  while (folder[0] != '\0' && !runs_own_tests (kind, root, folder, &top)) {
    g_autofree char *inner = folder;

    folder = tdad_path_dup_folder (inner);
  }
  return folder;
}

static char *
dup_named_config (const TdadRunnerKind *kind, JsonObject *package, const char *home)
{
  g_autoptr (GPtrArray) starts = list_starts (kind, package);
  g_autofree char *named
      = starts->len == 1 ? tdad_text_capture (CONFIG_OPTION, starts->pdata[0]) : NULL;
  g_autofree char *joined = named != NULL ? g_build_filename (home, named, NULL) : NULL;
  g_autofree char *path = joined != NULL ? tdad_path_normalize (joined) : NULL;

  /* Only a file that agents may not change can decide how tests run. */
  return path != NULL && tdad_path_is_runner_config (path) ? g_steal_pointer (&path) : NULL;
}

char *
tdad_test_home_dup_config (const TdadRunnerKind *kind, const char *root, const char *home)
{
  g_autoptr (JsonObject) package
      = kind->package != NULL ? tdad_node_package_read (root, home) : NULL;
  g_autofree char *path = dup_named_config (kind, package, home);

  return path != NULL && tdad_file_exists (root, path) ? g_steal_pointer (&path) : NULL;
}

/* Everything in one file that decides a test's home or config, as text to compare. */
static char *
dup_deciding_facts (const TdadRunnerKind *kind, const char *path, const char *text,
                    gboolean has_choice)
{
  g_autofree char *folder = tdad_path_dup_folder (path);
  g_autoptr (JsonObject) package
      = text != NULL && g_str_has_suffix (path, ".json") ? tdad_json_parse (text, NULL) : NULL;
  g_autofree char *config = dup_named_config (kind, package, folder);
  GString *facts = g_string_new (config);

  if (has_choice)
    g_string_append_printf (facts, "\n%d %d %d", package != NULL, starts_runner (kind, package),
                            may_list_projects (kind, path) && file_lists_projects (path, text));
  return g_string_free (facts, FALSE);
}

gboolean
tdad_test_home_may_differ (const TdadRunnerKind *kind, const char *path, const char *before,
                           const char *after, gboolean has_choice)
{
  gboolean is_package = g_regex_match_simple ("(^|/)package\\.json$", path, G_REGEX_RAW, 0);

  if (!is_package && !may_list_projects (kind, path))
    return FALSE;
  /* It is new, and a link or not yet written. */
  if (before == NULL && after == NULL)
    return is_package && has_choice;

  g_autofree char *old = dup_deciding_facts (kind, path, before, has_choice);
  g_autofree char *new = dup_deciding_facts (kind, path, after, has_choice);
  return !g_str_equal (old, new);
}
