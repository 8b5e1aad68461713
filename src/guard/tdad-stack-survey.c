#include "guard/tdad-stack-survey.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "guard/tdad-runner-choice.h"
#include "guard/tdad-source-files.h"
#include "guard/tdad-source-kind.h"
#include "project/tdad-problem.h"
#include "stack/tdad-package-manager.h"
#include <glib/gi18n.h>

/* More than this tell nothing new. */
#define MAX_FILES_SAMPLED 2000

static gboolean
depends_on (JsonObject *package, const char *name)
{
  return tdad_json_get_string (tdad_json_get_object (package, "dependencies"), name) != NULL
         || tdad_json_get_string (tdad_json_get_object (package, "devDependencies"), name) != NULL;
}

static void
recommend (TdadStackSurvey *self, const char *runner, const char *reason)
{
  self->runner = runner;
  self->reason = reason;
}

static void
recommend_for_javascript (TdadStackSurvey *self, const char *root, gboolean needs_compiling)
{
  g_autoptr (JsonObject) package = tdad_json_read (root, "package.json", NULL);
  TdadRunnerKind kind = TDAD_RUNNER_NODE;

  if (tdad_runner_find_in_package (root, &kind))
    recommend (self, tdad_runner_kind_get_id (kind), _("the project already uses it"));
  else if (depends_on (package, "react-native"))
    recommend (self, "jest", _("React Native's tools are made for it"));
  else if (depends_on (package, "vite"))
    recommend (self, "vitest", _("it shares the project's Vite config"));
  else if (needs_compiling || depends_on (package, "react") || depends_on (package, "typescript"))
    recommend (self, "vitest", _("it runs TypeScript and JSX without further tools"));
  else
    recommend (self, "node", _("the code is plain JavaScript, and it comes with Node.js"));
}

TdadStackSurvey
tdad_stack_survey_take (const char *root)
{
  TdadStackSurvey self = { .package_manager = tdad_package_manager_get (root, "")->name };
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  g_autoptr (TdadConfig) config = tdad_config_load (root, problems);
  g_autoptr (GPtrArray) paths = tdad_source_files_list (root);
  guint counts[TDAD_N_LANGUAGES] = { 0 };
  gboolean needs_compiling = FALSE;
  TdadLanguage main_language = TDAD_LANGUAGE_JAVASCRIPT;

  /* A project that has no code yet goes by its manifest. */
  counts[TDAD_LANGUAGE_JAVASCRIPT] = tdad_file_exists (root, "package.json");
  counts[TDAD_LANGUAGE_GO] = tdad_file_exists (root, "go.mod");
  counts[TDAD_LANGUAGE_PYTHON] = tdad_runner_kind_is_called_for (root, NULL, TDAD_RUNNER_PYTEST);
  for (guint i = 0; i < paths->len; i += 1 + paths->len / MAX_FILES_SAMPLED) {
    const char *path = paths->pdata[i];
    TdadSourceKind kind = tdad_source_kind_of (root, config, path);

    self.has_tests |= kind == TDAD_SOURCE_TEST;
    if (kind == TDAD_SOURCE_IMPLEMENTATION) {
      counts[tdad_language_of (path)]++;
      needs_compiling
          |= g_regex_match_simple ("\\.([cm]?ts|[jt]sx|vue|svelte)$", path, G_REGEX_RAW, 0);
    }
  }
  for (TdadLanguage language = TDAD_LANGUAGE_PYTHON; language < TDAD_N_LANGUAGES; language++)
    if (counts[language] > counts[main_language])
      main_language = language;

  if (main_language == TDAD_LANGUAGE_JAVASCRIPT)
    recommend_for_javascript (&self, root, needs_compiling);
  else if (main_language == TDAD_LANGUAGE_PYTHON)
    recommend (&self, "pytest", _("the code is mostly Python"));
  else if (main_language == TDAD_LANGUAGE_GO)
    recommend (&self, "go", _("the code is mostly Go, which brings its own"));
  else
    recommend (&self, "junit", _("the guard can read any runner's JUnit XML"));
  return self;
}
