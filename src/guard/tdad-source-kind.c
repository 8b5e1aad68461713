#include "guard/tdad-source-kind.h"

#include "base/tdad-file.h"
#include "guard/tdad-glob.h"
#include "guard/tdad-test-text.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-language.h"

static gboolean
declares_tests (const char *root, const char *path)
{
  g_autofree char *text = tdad_file_read_text (root, path, NULL);
  g_autoptr (GHashTable) titles = tdad_test_text_list_titles (path, text);

  return g_hash_table_size (titles) > 0;
}

static gboolean
is_in_a_pair (const TdadConfig *config, const char *path, TdadSourceKind side)
{
  for (guint i = 0; config->guard_pairs[i] != NULL; i++) {
    g_auto (GStrv) pair = g_strsplit (config->guard_pairs[i], "=", 2);
    if (tdad_glob_matches (pair[side == TDAD_SOURCE_TEST], path))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_exempt (const TdadConfig *config, const char *path)
{
  for (guint i = 0; config->guard_exempt[i] != NULL; i++)
    if (tdad_glob_covers (config->guard_exempt[i], path))
      return TRUE;
  return FALSE;
}

TdadSourceKind
tdad_source_kind_of (const char *root, const TdadConfig *config, const char *path)
{
  const TdadLanguage *language = tdad_language_of (path);

  if (is_exempt (config, path))
    return TDAD_SOURCE_FREE;
  if (is_in_a_pair (config, path, TDAD_SOURCE_TEST))
    return TDAD_SOURCE_TEST;
  if (tdad_path_is_foreign (path))
    return TDAD_SOURCE_FREE;
  if (tdad_path_is_test_file (path) || tdad_path_is_cucumber_feature (path))
    return TDAD_SOURCE_TEST;
  if (is_in_a_pair (config, path, TDAD_SOURCE_IMPLEMENTATION) || tdad_path_is_cucumber_steps (path))
    return TDAD_SOURCE_IMPLEMENTATION;
  if (language == NULL || language->is_prose || tdad_path_is_config (path)
      || (config->docs_folder[0] != '\0' && tdad_path_is_within (path, config->docs_folder)))
    return TDAD_SOURCE_FREE;
  if (!tdad_path_is_test_side (path))
    return TDAD_SOURCE_IMPLEMENTATION;
  return language->has_plainly_named_tests && declares_tests (root, path) ? TDAD_SOURCE_TEST
                                                                          : TDAD_SOURCE_FREE;
}
