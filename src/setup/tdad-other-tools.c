#include "setup/tdad-other-tools.h"

#include "base/tdad-file.h"
#include "base/tdad-folders.h"
#include "base/tdad-json.h"
#include "project/tdad-config-runner.h"
#include "stack/tdad-monorepo.h"
#include <glib/gi18n.h>

static const struct {
  const char *package;
  const char *unfit_versions; /* a pattern, or NULL */
  const char *file;
  const char *text;
} exemptions[] = {
  /* Prettier's JSON parser takes no notice of `requirePragma`. */
  { "prettier", NULL, TDAD_FOLDER "/.prettierrc.yaml",
    "# Prettier passes over this folder, since no file in it has a pragma.\n"
    "requirePragma: true\n"
    "parser: yaml\n" },
  /* Biome reads nested configurations from version 2 on. */
  { "@biomejs/biome", "^\\D*[01]\\.", TDAD_FOLDER "/biome.jsonc",
    "// Biome passes over this folder.\n"
    "{\n"
    "  \"root\": false,\n"
    "  \"formatter\": { \"enabled\": false },\n"
    "  \"linter\": { \"enabled\": false },\n"
    "  \"assist\": { \"enabled\": false }\n"
    "}\n" },
};

static char *
find_version_in (const char *folder, const char *name)
{
  g_autoptr (JsonObject) package = tdad_json_read (folder, "package.json", NULL);
  const char *version
      = tdad_json_get_string (tdad_json_get_object (package, "devDependencies"), name);

  return g_strdup (version != NULL ? version
                                   : tdad_json_get_string (
                                         tdad_json_get_object (package, "dependencies"), name));
}

gboolean
tdad_other_tools_write_exemptions (const TdadProject *project, GError **error)
{
  g_autofree char *top = tdad_monorepo_find_top (project->root);

  for (guint i = 0; i < G_N_ELEMENTS (exemptions); i++) {
    g_autofree char *version = find_version_in (project->root, exemptions[i].package);

    if (version == NULL && top != NULL)
      version = find_version_in (top, exemptions[i].package);
    if (version == NULL || tdad_file_exists (project->root, exemptions[i].file)
        || (exemptions[i].unfit_versions != NULL
            && g_regex_match_simple (exemptions[i].unfit_versions, version, 0, 0)))
      continue;
    if (!tdad_file_write_text (project->root, exemptions[i].file, exemptions[i].text, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
is_kept_out (const char *root, const TdadRunnerCollection *collection)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, "");
  g_autofree char *pattern = g_strconcat (collection->narrows, "|\\.tdad\\b", NULL);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *text
        = g_regex_match_simple (collection->configs, names->pdata[i], G_REGEX_RAW, 0)
              ? tdad_file_read_text (root, names->pdata[i], NULL)
              : NULL;

    if (text != NULL && g_regex_match_simple (pattern, text, 0, 0))
      return TRUE;
  }
  return FALSE;
}

char *
tdad_other_tools_find_clash (const TdadProject *project)
{
  if (!tdad_config_get_runner (project->config)->is_end_to_end)
    return NULL;

  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++) {
    const TdadRunnerCollection *collection = &(*kind)->collection;
    g_autofree char *version
        = collection->remedy != NULL ? find_version_in (project->root, (*kind)->package) : NULL;

    if (version != NULL && !is_kept_out (project->root, collection))
      return g_strdup_printf (_("%s would collect the Playwright tests in .tdad/, and fail on "
                                "them; add this to its configuration: %s"),
                              (*kind)->label, collection->remedy);
  }
  return NULL;
}
