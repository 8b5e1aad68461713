#include "project/tdad-runner-kind.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "project/tdad-project.h"

static const struct {
  const char *id;
  const char *label;
  const char *package;
  const char *script; /* a pattern for a command that starts it */
  const char *files;  /* a pattern for the names of files that call for it */
} kinds[] = {
  [TDAD_RUNNER_PLAYWRIGHT] = { "playwright", "Playwright", "@playwright/test", "\\bplaywright\\b",
                               "^playwright\\.config\\." },
  [TDAD_RUNNER_JEST] = { "jest", "Jest", "jest", "\\bjest\\b", "^jest\\.config\\." },
  [TDAD_RUNNER_VITEST] = { "vitest", "Vitest", "vitest", "\\bvitest\\b", "^vitest\\.config\\." },
  [TDAD_RUNNER_MOCHA] = { "mocha", "Mocha", "mocha", "\\b_?mocha\\b", "^\\.mocharc\\." },
  [TDAD_RUNNER_NODE] = { "node", "node --test", NULL, "\\b(node|tsx)\\b[^&|;]* --test\\b", NULL },
  [TDAD_RUNNER_PYTEST]
  = { "pytest", "pytest", NULL, "\\bpytest\\b",
      "^(pytest\\.ini|conftest\\.py|pyproject\\.toml|setup\\.(py|cfg)|tox\\.ini|Pipfile|"
      "requirements.*\\.txt)$" },
  [TDAD_RUNNER_JUNIT]
  = { "junit", "test.command", NULL, NULL,
      "^(Cargo\\.toml|go\\.mod|meson\\.build|CMakeLists\\.txt|pom\\.xml|build\\.gradle(\\.kts)?|"
      "Gemfile|composer\\.json|mix\\.exs|Package\\.swift|.*\\.(sln|csproj))$" },
};

TdadRunnerKind
tdad_config_get_runner (const TdadConfig *config)
{
  for (guint kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    if (g_str_equal (kinds[kind].id, config->runner))
      return kind;
  g_return_val_if_reached (TDAD_RUNNER_PLAYWRIGHT);
}

const char *
tdad_runner_kind_get_id (TdadRunnerKind kind)
{
  return kinds[kind].id;
}

const char *
tdad_runner_kind_get_label (TdadRunnerKind kind)
{
  return kinds[kind].label;
}

const char *
tdad_runner_kind_get_package (TdadRunnerKind kind)
{
  return kinds[kind].package;
}

gboolean
tdad_runner_kind_from_command (const char *command, TdadRunnerKind *kind)
{
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    if (kinds[i].script != NULL && g_regex_match_simple (kinds[i].script, command, 0, 0)) {
      *kind = i;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
has_file (const char *root, const char *folder, const char *pattern)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, folder);

  for (guint i = 0; pattern != NULL && i < names->len; i++)
    if (g_regex_match_simple (pattern, names->pdata[i], G_REGEX_RAW, 0))
      return TRUE;
  return FALSE;
}

gboolean
tdad_runner_kind_is_called_for (const char *root, JsonObject *package, TdadRunnerKind kind)
{
  static const char *const sections[] = { "dependencies", "devDependencies" };

  for (guint i = 0; kinds[kind].package != NULL && i < G_N_ELEMENTS (sections); i++)
    if (tdad_json_get_string (tdad_json_get_object (package, sections[i]), kinds[kind].package))
      return TRUE;
  return has_file (root, "", kinds[kind].files);
}

TdadRunnerKind
tdad_runner_kind_detect_in_app (const char *root)
{
  g_autoptr (JsonObject) package = tdad_json_read (root, "package.json", NULL);
  const char *script = tdad_json_get_string (tdad_json_get_object (package, "scripts"), "test");
  TdadRunnerKind started = TDAD_RUNNER_PLAYWRIGHT;

  if (tdad_runner_kind_is_called_for (root, package, TDAD_RUNNER_PLAYWRIGHT))
    return TDAD_RUNNER_PLAYWRIGHT;
  if (script != NULL && tdad_runner_kind_from_command (script, &started))
    return started;
  for (guint kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    if (tdad_runner_kind_is_called_for (root, package, kind))
      return kind;
  return TDAD_RUNNER_PLAYWRIGHT;
}

TdadRunnerKind
tdad_runner_kind_detect (const char *root)
{
  /* Features that the VS Code extension made have Playwright tests, whatever else is there. */
  return has_file (root, TDAD_FOLDER, "^(playwright\\.config\\.|tdad-fixtures\\.js$)")
             ? TDAD_RUNNER_PLAYWRIGHT
             : tdad_runner_kind_detect_in_app (root);
}
