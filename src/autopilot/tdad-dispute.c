#include "autopilot/tdad-dispute.h"

#include "proof/tdad-seal.h"

/* A shorter title may be there by chance. */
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
