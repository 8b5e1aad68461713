#include "stack/tdad-file-role.h"

#include "base/tdad-file.h"
#include "base/tdad-folders.h"
#include "base/tdad-path.h"
#include "stack/tdad-runner-kinds.h"

#define NAME "(^|/)"
#define SCRIPT "\\.[cm]?[jt]sx?"
#define TEST_FOLDER "(tests?|e2e|specs?|playwright)"
#define SERVED "(src|app|pages|routes|public|static|content|posts|lib)"

/* Compiles @pattern on first use, once for each place where it stands. */
#define MATCHES(pattern, path)                                                                     \
  ({                                                                                               \
    static GRegex *compiled;                                                                       \
    if (g_once_init_enter (&compiled))                                                             \
      g_once_init_leave (&compiled, g_regex_new (pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL)); \
    g_regex_match (compiled, path, 0, NULL);                                                       \
  })

/* For the questions that are asked of every file in a repository, where a pattern is too slow. */
static const char *
get_name (const char *path)
{
  const char *slash = strrchr (path, '/');

  return slash != NULL ? slash + 1 : path;
}

static gboolean
is_among (const char *text, const char *const *choices)
{
  for (; *choices != NULL; choices++)
    if (**choices == *text && g_str_equal (*choices, text))
      return TRUE;
  return FALSE;
}

#define IS_AMONG(text, ...) is_among (text, (const char *const[]){ __VA_ARGS__, NULL })

static const char *
get_ending (const char *name)
{
  const char *dot = strrchr (name, '.');

  return dot != NULL ? dot : "";
}

/* An app may well have a page at /tests. */
static gboolean
is_page (const char *path)
{
  return MATCHES (NAME "(pages|routes|public|static|content|posts)/(.*/)?" TEST_FOLDER "/", path)
             ? !MATCHES (NAME TEST_FOLDER "/(.*/)?(pages|routes|public|static|content|posts)/",
                         path)
             : MATCHES (NAME "app/(.*/)?" TEST_FOLDER
                             "/(.*/)?(page|layout|route|loading|error|template)" SCRIPT "$",
                        path);
}

gboolean
tdad_path_is_test_side (const char *path)
{
  if (MATCHES (NAME "\\.tdad(/|$)", path) || tdad_path_is_test_file (path)
      || MATCHES (NAME "(__(tests|mocks|snapshots|fixtures)__|test[-_](utils|helpers|support)"
                       "|testdata|cypress|features/support|step[-_]definitions)/"
                       "|\\.(test|spec)" SCRIPT "-snapshots/",
                  path))
    return TRUE;
  if (is_page (path))
    return FALSE;
  /* `spec/` as often holds the description of an API, or a plan. */
  return MATCHES (NAME "(tests?|e2e|playwright|specs?/(fixtures|support|factories|data))/", path)
         || (MATCHES (NAME "specs?/", path) && tdad_path_is_code (path)
             && !MATCHES (NAME SERVED "/(.*/)?specs?/", path));
}

static gboolean
is_config_of_a_runner (const char *path)
{
  static GRegex *compiled;

  if (g_once_init_enter (&compiled)) {
    g_autoptr (GString) pattern = g_string_new (NAME "((*FAIL)");

    for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
      if ((*kind)->files.config != NULL)
        g_string_append_printf (pattern, "|%s", (*kind)->files.config);
    g_string_append (pattern, ")$");
    g_once_init_leave (&compiled,
                       g_regex_new (pattern->str, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL));
  }
  return g_regex_match (compiled, path, 0, NULL);
}

gboolean
tdad_path_is_runner_config (const char *path)
{
  if (is_config_of_a_runner (path))
    return TRUE;
  return MATCHES (NAME
                  "(global[-.]?([Ss]etup|[Tt]eardown)" SCRIPT
                  "|(site|user)customize\\.py|(setup-?[Tt]ests|tests?[-.]setup)" SCRIPT ")$"
                  /* These would take the place of the runner's own modules, or of any package. */
                  "|^(src/)?((_?pytest|pluggy)(/|\\.py$)|[^/]*\\.dist-info/)|^__mocks__/"
                  "|^\\.tdad/(config\\.json|tdad-fixtures\\.js|\\.gitignore|prompts/.*|(.*/"
                  ")?(package|[jt]sconfig)\\.json)$",
                  path);
}

gboolean
tdad_path_is_config (const char *path)
{
  return MATCHES ("^config/|" NAME "([^/]*\\.(config|conf|d|stories)(\\.\\w+)?" SCRIPT
                  "|(gulpfile|Gruntfile|cucumber|knexfile)\\.[cm]?[jt]s"
                  "|(setup|noxfile|manage|settings|__init__)\\.py|build\\.rs|Package\\.swift)$",
                  path)
         || tdad_path_is_runner_config (path);
}

gboolean
tdad_path_is_foreign (const char *path)
{
  /* Below the source or its tests, `build` or `vendor` is as good a name for a module as any. */
  return MATCHES (NAME "(\\.[^/]+|node_modules|venv|site-packages|__pycache__)(/|$)"
                       "|^((?!(src|lib|app|tests?|__tests__|spec)/)[^/]+/)*"
                       "(dist|build|out|target|coverage|vendor)(/|$)",
                  path);
}

gboolean
tdad_path_is_cucumber_feature (const char *path)
{
  return tdad_language_of (path) == &tdad_language_gherkin && MATCHES (NAME "features/", path);
}

gboolean
tdad_path_is_cucumber_steps (const char *path)
{
  return strstr (path, "step") != NULL
         && MATCHES (NAME "features/(.*/)?step[-_]definitions/.*[._-]steps\\.\\w+$", path);
}

gboolean
tdad_path_is_manifest (const char *path)
{
  const char *name = get_name (path);

  return (IS_AMONG (name, "package.json", "pyproject.toml", "Pipfile", "Cargo.toml", "go.mod",
                    "go.sum", "go.work.sum")
          || (g_str_has_prefix (name, "requirements") && g_str_has_suffix (name, ".txt")))
         && !tdad_path_is_within (path, TDAD_FOLDER);
}

gboolean
tdad_path_is_lockfile (const char *path)
{
  return IS_AMONG (get_name (path), "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml",
                   "bun.lock", "bun.lockb", "yarn.lock", "uv.lock", "poetry.lock", "Pipfile.lock",
                   "Cargo.lock");
}

gboolean
tdad_path_is_code (const char *path)
{
  return MATCHES (
      "(" SCRIPT
      "|\\.(py|rb|go|rs|java|kt|php|cs|c|h|cc|cpp|swift|sh|sql|html?|s?css|vue|svelte|astro))$",
      path);
}

/* README and its kin, in any case. */
static gboolean
is_project_text (const char *name, const char *ending)
{
  static const char *const stems[]
      = { "README", "CHANGELOG", "CONTRIBUTING", "LICENSE", "LICENCE", "COPYING", "NOTES", "TODO" };
  gsize length = strlen (name) - strlen (ending);

  if (ending[0] != '\0' && g_ascii_strcasecmp (ending, ".md") != 0
      && g_ascii_strcasecmp (ending, ".txt") != 0 && g_ascii_strcasecmp (ending, ".rst") != 0)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (stems); i++)
    if (length == strlen (stems[i]) && g_ascii_strncasecmp (name, stems[i], length) == 0)
      return TRUE;
  return FALSE;
}

gboolean
tdad_path_is_documentation (const char *path, const char *docs_folder)
{
  if (docs_folder != NULL && docs_folder[0] != '\0' && tdad_path_is_within (path, docs_folder))
    return !tdad_path_is_code (path);

  const char *name = get_name (path);
  const char *ending = get_ending (name);
  return (IS_AMONG (ending, ".md", ".rst", ".adoc") && !MATCHES (NAME SERVED "/", path))
         || is_project_text (name, ending);
}

gboolean
tdad_path_is_tooling (const char *path)
{
  while (g_str_has_prefix (path, "../"))
    path += strlen ("../");
  /* Only at the top: deeper down, such a file may be a template, or the data of a test. */
  if (path[0] != '.' && strchr (path, '/') != NULL)
    return FALSE;
  return MATCHES (
             "^(\\.(circleci|buildkite|woodpecker|azure-pipelines|devcontainer|vscode|idea|zed)/.*"
             "|\\.(github|gitlab|gitea|forgejo)/((workflows|ci|\\w+_(TEMPLATE|templates))/.*"
             "|(dependabot|FUNDING|labeler|release)\\.ya?ml|CODEOWNERS|renovate\\.json5?)"
             "|\\.?(gitlab-ci|travis|drone|cirrus|woodpecker|appveyor|azure-pipelines"
             "|bitbucket-pipelines|codecov|pre-commit-config)\\.ya?ml"
             "|\\.(editorconfig|mailmap|git-blame-ignore-revs|devcontainer\\.json)"
             "|Jenkinsfile|CODEOWNERS|renovate\\.json5?|[^/]*\\.code-workspace)$",
             path)
         && !tdad_path_is_code (path);
}

gboolean
tdad_path_is_litter (const char *path)
{
  const char *name = get_name (path);
  const char *ending = get_ending (name);

  if (g_str_has_suffix (name, "~") || g_str_equal (ending, ".pyc")
      || (g_str_has_prefix (ending, ".sw") && ending[3] >= 'a' && ending[3] <= 'p'
          && ending[4] == '\0'))
    return TRUE;
  return (name[0] == '.' || strstr (path, "cache") != NULL)
         && MATCHES (NAME "(\\.DS_Store$|(__pycache__|\\.pytest_cache)/|\\" TDAD_DRAFT_PREFIX
                          "[0-9a-f-]+$)",
                     path);
}

gboolean
tdad_path_is_junk (const char *path)
{
  return MATCHES ("(\\.log|\\.(db|sqlite3?)(-wal|-shm|-journal)?|" NAME "nohup\\.out)$"
                  "|" NAME "(\\.aider|(test-results|playwright-report|\\.nyc_output)/)"
                  "|" NAME "\\.(claude|gemini|codex|cursor|opencode)/(settings|hooks|plugins)"
                  "|" NAME "\\.github/hooks/",
                  path);
}

gboolean
tdad_path_is_test_file (const char *path)
{
  return MATCHES ("\\.(test|spec|test-d|cy)(" SCRIPT "|\\.vue|\\.svelte)$|_test\\.(py|go)$"
                  "|" NAME "(test_[^/]*\\.py|tests\\.rs)$|Tests?\\.(java|kt|scala|cs|php|swift)$"
                  "|(" NAME "test[-_][^/]*|[._](test|spec))\\.(rb|rs|c|cc|cpp|exs?|dart)$",
                  path);
}

gboolean
tdad_path_holds_secrets (const char *path)
{
  return MATCHES (NAME "\\.env(rc|\\.(?!(example|sample|template)$)[^/]*)?$", path);
}

gboolean
tdad_path_is_proof (const char *path)
{
  return g_str_has_suffix (path, ".proof.json");
}

gboolean
tdad_path_is_workflow (const char *path)
{
  return g_str_has_suffix (path, ".workflow.json");
}

gboolean
tdad_path_lists_packages (const char *path)
{
  return tdad_path_is_manifest (path) || tdad_path_is_lockfile (path);
}
