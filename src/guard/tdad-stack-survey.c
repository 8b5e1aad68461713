#include "guard/tdad-stack-survey.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "guard/tdad-source-files.h"
#include "guard/tdad-source-kind.h"
#include "project/tdad-problem.h"
#include "stack/tdad-package-manager.h"
#include "stack/tdad-runner-kinds.h"
#include <glib/gi18n.h>

/* More than this tell nothing new. */
#define MAX_FILES_SAMPLED 2000

static void
recommend (TdadStackSurvey *self, const char *root, const TdadLanguage *language,
           gboolean needs_compiling)
{
  g_autoptr (JsonObject) package = tdad_json_read (root, "package.json", NULL);

  self->runner = tdad_runner_detect_in_package (root, language);
  self->reason = self->runner != NULL ? _("the project already uses it") : NULL;
  /* The last runner suits any language. */
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; self->reason == NULL && *kind != NULL;
       kind++) {
    self->runner = *kind;
    if ((*kind)->guard.recommend != NULL
        && ((*kind)->language == language || (*kind)->language == NULL))
      self->reason = (*kind)->guard.recommend (package, needs_compiling);
  }
}

/* A project that has no code yet goes by its manifest, if TDAD has a runner for that language. */
static gboolean
is_declared (const char *root, const TdadLanguage *language)
{
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if ((*kind)->language == language
        && (tdad_language_has_manifest (language, root)
            || ((*kind)->guard.find != NULL && tdad_runner_has_files_in (*kind, root))))
      return TRUE;
  return FALSE;
}

/* @languages has an element for each source file. The first language wins a tie. */
static const TdadLanguage *
find_main_language (const char *root, GPtrArray *languages)
{
  const TdadLanguage *main_language = tdad_languages[0];
  guint most = 0;

  for (const TdadLanguage *const *language = tdad_languages; *language != NULL; language++) {
    guint count = is_declared (root, *language);

    for (guint i = 0; i < languages->len; i++)
      count += languages->pdata[i] == *language;
    if (count > most) {
      most = count;
      main_language = *language;
    }
  }
  return main_language;
}

TdadStackSurvey
tdad_stack_survey_take (const char *root)
{
  TdadStackSurvey self = { .package_manager = tdad_package_manager_get (root, "")->name };
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  g_autoptr (TdadConfig) config = tdad_config_load (root, problems);
  g_autoptr (GPtrArray) paths = tdad_source_files_list (root);
  g_autoptr (GPtrArray) languages = g_ptr_array_new ();
  gboolean needs_compiling = FALSE;

  for (guint i = 0; i < paths->len; i += 1 + paths->len / MAX_FILES_SAMPLED) {
    const char *path = paths->pdata[i];
    TdadSourceKind kind = tdad_source_kind_of (root, config, path);

    self.has_tests |= kind == TDAD_SOURCE_TEST;
    if (kind == TDAD_SOURCE_IMPLEMENTATION) {
      g_ptr_array_add (languages, (gpointer)tdad_language_of (path));
      needs_compiling
          |= g_regex_match_simple ("\\.([cm]?ts|[jt]sx|vue|svelte)$", path, G_REGEX_RAW, 0);
    }
  }
  recommend (&self, root, find_main_language (root, languages), needs_compiling);
  return self;
}
