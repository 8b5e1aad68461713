#include "stack/tdad-runner-kinds.h"

#include "base/tdad-file.h"
#include "base/tdad-folders.h"
#include "base/tdad-json.h"
#include "stack/tdad-imports.h"
#include "stack/tdad-node-package.h"

/* Each line registers the descriptor tdad_runner_NAME, from runners/tdad-runner-NAME.c. */
#define EACH_RUNNER(RUNNER)                                                                        \
  RUNNER (playwright)                                                                              \
  RUNNER (jest)                                                                                    \
  RUNNER (vitest)                                                                                  \
  RUNNER (mocha)                                                                                   \
  RUNNER (node)                                                                                    \
  RUNNER (pytest)                                                                                  \
  RUNNER (go)                                                                                      \
  RUNNER (cargo)                                                                                   \
  RUNNER (cucumber)                                                                                \
  RUNNER (junit)

#define DECLARE(name) extern const TdadRunnerKind tdad_runner_##name;
#define ADDRESS(name) &tdad_runner_##name,

EACH_RUNNER (DECLARE)

const TdadRunnerKind *const tdad_runner_kinds[] = { EACH_RUNNER (ADDRESS) NULL };

const TdadRunnerKind *
tdad_runner_kinds_find (const char *id)
{
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if (g_str_equal ((*kind)->id, id))
      return *kind;
  return NULL;
}

const TdadRunnerKind *
tdad_runner_kinds_get_default (void)
{
  return &tdad_runner_playwright;
}

const TdadRunnerKind *
tdad_runner_kinds_get_generic (void)
{
  return &tdad_runner_junit;
}

const TdadRunnerKind *
tdad_runner_kinds_get_usual (const TdadLanguage *language)
{
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if ((*kind)->language == language && (*kind)->guard.find != NULL)
      return *kind;
  return NULL;
}

const char *const *
tdad_runner_kinds_get_choices (void)
{
  static const char *ids[G_N_ELEMENTS (tdad_runner_kinds)];
  static gsize is_filled;

  if (g_once_init_enter (&is_filled)) {
    guint count = 0;

    for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
      if (!(*kind)->is_guard_only)
        ids[count++] = (*kind)->id;
    g_once_init_leave (&is_filled, TRUE);
  }
  return ids;
}

gboolean
tdad_runner_kinds_own_package (const char *name)
{
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if (g_strv_contains ((*kind)->files.npm_packages, name))
      return TRUE;
  return FALSE;
}

const TdadRunnerKind *
tdad_runner_detect_in_command (const char *command)
{
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if ((*kind)->signs.command != NULL
        && g_regex_match_simple ((*kind)->signs.command, command, 0, 0))
      return *kind;
  return NULL;
}

const TdadRunnerKind *
tdad_runner_detect_in_test (const char *text)
{
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if ((*kind)->signs.module != NULL && tdad_imports_have_module (text, (*kind)->signs.module))
      return *kind;
  return NULL;
}

static gboolean
has_file (const char *root, const char *folder, const char *pattern)
{
  if (pattern == NULL)
    return FALSE;

  g_autoptr (GPtrArray) names = tdad_file_list (root, folder);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  for (guint i = 0; i < names->len; i++)
    if (g_regex_match (regex, names->pdata[i], 0, NULL))
      return TRUE;
  return FALSE;
}

gboolean
tdad_runner_has_files_in (const TdadRunnerKind *kind, const char *folder)
{
  return has_file (folder, "", kind->signs.files);
}

static gboolean
is_called_for (const TdadRunnerKind *kind, const char *folder, JsonObject *package)
{
  return (kind->package != NULL && tdad_node_package_depends_on (package, kind->package))
         || tdad_runner_has_files_in (kind, folder);
}

gboolean
tdad_runner_is_used_in (const TdadRunnerKind *kind, const char *folder)
{
  g_autoptr (JsonObject) package = tdad_json_read (folder, "package.json", NULL);

  return is_called_for (kind, folder, package)
         || has_file (folder, TDAD_FOLDER, kind->signs.tdad_files);
}

/* With a @language, the search is for a runner of unit tests; without, for a test.runner. */
static gboolean
is_candidate (const TdadRunnerKind *kind, const TdadLanguage *language)
{
  if (language == NULL)
    return !kind->is_guard_only;
  return kind->language == language && !kind->is_end_to_end && kind->guard.find == NULL;
}

/* The `test` script shows what is really in use, so it counts for more than packages and files. */
static const TdadRunnerKind *
detect (const char *folder, const TdadLanguage *language)
{
  g_autoptr (JsonObject) package = tdad_json_read (folder, "package.json", NULL);
  const char *script = tdad_json_get_string (tdad_json_get_object (package, "scripts"), "test");
  const TdadRunnerKind *started = script != NULL ? tdad_runner_detect_in_command (script) : NULL;

  if (started != NULL && !is_candidate (started, language))
    started = NULL;
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if (is_candidate (*kind, language) && (started == NULL || (*kind)->signs.outranks_script)
        && is_called_for (*kind, folder, package))
      return *kind;
  return started;
}

const TdadRunnerKind *
tdad_runner_detect_in_package (const char *folder, const TdadLanguage *language)
{
  g_return_val_if_fail (language != NULL, NULL);

  /* Hooks call this, so nothing is read for a language that has only its usual runner. */
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if (is_candidate (*kind, language))
      return detect (folder, language);
  return NULL;
}

const TdadRunnerKind *
tdad_runner_detect_in_app (const char *root)
{
  const TdadRunnerKind *kind = detect (root, NULL);

  return kind != NULL ? kind : tdad_runner_kinds_get_default ();
}

const TdadRunnerKind *
tdad_runner_detect (const char *root)
{
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++)
    if (has_file (root, TDAD_FOLDER, (*kind)->signs.tdad_files))
      return *kind;
  return tdad_runner_detect_in_app (root);
}
