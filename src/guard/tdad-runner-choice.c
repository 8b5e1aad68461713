#include "guard/tdad-runner-choice.h"

#include "base/tdad-file.h"
#include "guard/tdad-pairing.h"

/* In a monorepo, the runner may be that of a package further up. Takes @package. */
static char *
find_package_with_runner (const char *root, char *package, const TdadLanguage *language,
                          const TdadRunnerKind **kind)
{
  g_autofree char *owned = package;
  g_autofree char *folder = g_build_filename (root, package, NULL);

  *kind = tdad_runner_detect_in_package (folder, language);
  if (*kind != NULL)
    return g_steal_pointer (&owned);
  return package[0] != '\0' ? find_package_with_runner (
                                  root, tdad_pairing_find_package (root, package), language, kind)
                            : NULL;
}

static void
use_runner (TdadRunnerChoice *self, const TdadRunnerKind *kind, const char *package,
            const char *command)
{
  g_autofree char *old_package = self->package;

  self->kind = kind;
  self->package = g_strdup (package);
  self->command = g_strdup (command);
}

/* A language's usual runner starts in the test's own package, unless test.command says otherwise.
 */
static gboolean
can_use_configured (const TdadConfig *config, const TdadLanguage *language)
{
  const TdadRunnerKind *kind = tdad_config_get_runner (config);

  return kind->language == language && !kind->is_end_to_end
         && (kind->guard.find == NULL || config->test_command != NULL);
}

/* What the test imports counts most, then an inner package's runner, then the project's. */
static void
choose_by_signs (TdadRunnerChoice *self, const char *root, const TdadConfig *config,
                 const char *test, const TdadLanguage *language)
{
  g_autofree char *text = tdad_file_read_text (root, test, NULL);
  const TdadRunnerKind *configured = tdad_config_get_runner (config);
  const TdadRunnerKind *imported = tdad_runner_detect_in_test (text);
  const TdadRunnerKind *found = NULL;
  g_autofree char *package
      = find_package_with_runner (root, g_strdup (self->package), language, &found);
  gboolean has_inner_runner = package != NULL && package[0] != '\0';

  if (imported != NULL && imported->language != language)
    imported = NULL;
  if (can_use_configured (config, language) && (imported == NULL || imported == configured)
      && !has_inner_runner)
    use_runner (self, configured, "", config->test_command);
  else if (package != NULL && (imported == NULL || imported == found))
    use_runner (self, found, package, NULL);
  else if (imported != NULL)
    use_runner (self, imported, self->package, NULL);
}

TdadRunnerChoice
tdad_runner_choose (const char *root, const TdadConfig *config, const char *test)
{
  TdadRunnerChoice self = { .package = tdad_pairing_find_package (root, test) };
  const TdadLanguage *language = tdad_language_of (test);
  const TdadRunnerKind *configured = tdad_config_get_runner (config);
  const TdadRunnerKind *usual = tdad_runner_kinds_get_usual (language);
  gboolean has_own_command = configured->language == NULL && config->test_command != NULL;

  if (language != NULL)
    choose_by_signs (&self, root, config, test, language);
  /* The usual runner outranks the project's own command only if the project has installed it. */
  if (self.kind == NULL && usual != NULL && (!has_own_command || usual->package != NULL)
      && usual->guard.find (root, self.package, &self.command))
    self.kind = usual;
  if (self.kind == NULL && has_own_command)
    use_runner (&self, configured, "", config->test_command);
  return self;
}

void
tdad_runner_choice_clear (TdadRunnerChoice *self)
{
  g_clear_pointer (&self->command, g_free);
  g_clear_pointer (&self->package, g_free);
}
