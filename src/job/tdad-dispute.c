#include "job/tdad-dispute.h"

#include "base/tdad-text.h"
#include "proof/tdad-check-config.h"
#include "proof/tdad-seal.h"
#include "proof/tdad-snapshot.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-runner-section.h"

/* A shorter test title could appear in a dispute by chance. */
#define MIN_TITLE_LENGTH 8

static gboolean
has_word (const char *text, const char *word)
{
  g_autofree char *escaped = g_regex_escape_string (word, -1);
  g_autofree char *pattern = g_strconcat ("(?<![\\w-])", escaped, "(?![\\w-])", NULL);

  return g_regex_match_simple (pattern, text, G_REGEX_CASELESS, 0);
}

static gboolean
names_test (const char *dispute, const char *title)
{
  const char *last_group = g_strrstr (title, "› ");
  const char *own = last_group != NULL ? last_group + strlen ("› ") : title;
  const char *tag_end = own[0] == '[' ? strstr (own, "] ") : NULL;
  const char *name = tag_end != NULL ? tag_end + strlen ("] ") : own;

  return strlen (name) >= MIN_TITLE_LENGTH && has_word (dispute, name);
}

static gboolean
names_feature (const char *dispute, const TdadNode *feature, const TdadSeal *seal)
{
  g_autofree char *test_file = g_strconcat (feature->name, ".test", NULL);
  g_autofree char *action_file = g_strconcat (feature->name, ".action", NULL);

  for (guint i = 0; seal->tests != NULL && seal->tests[i] != NULL; i++)
    if (names_test (dispute, seal->tests[i]))
      return TRUE;
  return has_word (dispute, feature->key) || has_word (dispute, test_file)
         || has_word (dispute, action_file);
}

GStrv
tdad_dispute_list_named (const char *dispute, const TdadProject *project, const TdadNode *own)
{
  g_autoptr (GStrvBuilder) keys = g_strv_builder_new ();

  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];
    g_autoptr (TdadSeal) seal = node->kind == TDAD_NODE_FEATURE && node != own
                                    ? tdad_proof_read (project->root, node, NULL)
                                    : NULL;

    if (seal != NULL && names_feature (dispute, node, seal))
      g_strv_builder_add (keys, node->key);
  }
  return g_strv_builder_end (keys);
}

gboolean
tdad_dispute_is_about_action (const char *dispute)
{
  return g_regex_match_simple ("\\b(actions?|helpers?|selectors?|locators?)\\b|Action\\b", dispute,
                               G_REGEX_CASELESS, 0)
         && !g_regex_match_simple ("\\.(test|spec)\\.[jt]s|\\.feature\\b|\\b(tests?|scenario) "
                                   "(\\S+ )?(expects?|asserts?|contradicts?|is wrong)\\b",
                                   dispute, G_REGEX_CASELESS, 0);
}

static GPtrArray *
list_protected (const TdadProject *project, const TdadSeal *own_seal)
{
  g_autoptr (TdadSnapshot) snapshot = tdad_snapshot_take (project->root, NULL, NULL);
  g_auto (GStrv) parts = tdad_check_config_list_parts (project);
  g_autoptr (TdadRunnerConfig) runner = tdad_runner_config_read (project, snapshot);
  GPtrArray *paths
      = snapshot != NULL ? tdad_text_set_list (snapshot->versions) : g_ptr_array_new ();

  for (guint i = paths->len; i-- > 0;) {
    const char *path = paths->pdata[i];
    gboolean is_protected
        = tdad_path_is_test_side (path) || tdad_path_is_runner_config (path)
          || g_hash_table_contains (runner->files, path) || tdad_path_is_manifest (path)
          || tdad_path_has_runner_section (path) || tdad_check_config_needs_content (path)
          || tdad_check_config_is_weakened ((const char *const *)parts, path, "", "");

    if (!is_protected || strstr (path, TDAD_FOLDER "/") != NULL || !g_utf8_validate (path, -1, NULL)
        || (own_seal != NULL && g_hash_table_contains (own_seal->files, path)))
      g_ptr_array_remove_index (paths, i);
  }
  return paths;
}

/* Returns the @paths that @text names. A file name without its folder matches only if no other file
 * has that name. */
static GStrv
list_named_in (const char *text, GPtrArray *paths)
{
  g_autoptr (GStrvBuilder) named = g_strv_builder_new ();
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint pass = 0; pass < 2; pass++) {
    for (guint i = 0; i < paths->len; i++) {
      char *path = paths->pdata[i];
      char *name = strrchr (path, '/') != NULL ? strrchr (path, '/') + 1 : path;
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, name));

      if (pass == 0)
        g_hash_table_insert (counts, name, GUINT_TO_POINTER (count + 1));
      else if (strstr (text, name) != NULL
               && has_word (text, count == 1 && strchr (name, '.') != NULL ? name : path))
        g_strv_builder_add (named, path);
    }
  }
  return g_strv_builder_end (named);
}

GStrv
tdad_dispute_list_files (const char *dispute, const char *evidence, const TdadProject *project,
                         const TdadSeal *own_seal)
{
  g_autoptr (GPtrArray) paths = list_protected (project, own_seal);
  g_auto (GStrv) named = list_named_in (dispute, paths);

  if (named[0] != NULL || evidence == NULL)
    return g_steal_pointer (&named);
  for (guint i = paths->len; i-- > 0;)
    if (!tdad_path_is_test_side (paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  return list_named_in (evidence, paths);
}
