#include "base/tdad-mask-rules.h"

#include "base/tdad-file.h"

/* By default the byte 0x85 ends a line too, and it is a part of letters such as Å. */
#define FLAGS (G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF)

typedef struct {
  GPtrArray *rules;
  GPtrArray *for_code;
  GPtrArray *always;
  GHashTable *named;
} Rules;

static gboolean
append_named (const GMatchInfo *match, GString *pattern, gpointer named)
{
  g_autofree char *name = g_match_info_fetch (match, 1);

  g_string_append (pattern, g_regex_get_pattern (g_hash_table_lookup (named, name)));
  return FALSE;
}

static gpointer
compile (gpointer unused)
{
  static Rules all;
  g_auto (GStrv) lines = g_strsplit (tdad_resource_get_text (TDAD_MASK_RULES_FILE), "\n", -1);
  g_autoptr (GRegex) reference = g_regex_new ("<([A-Z_]+)>", 0, 0, NULL);
  const char *comment = "";

  all.rules = g_ptr_array_new ();
  all.for_code = g_ptr_array_new ();
  all.always = g_ptr_array_new ();
  all.named = g_hash_table_new (g_str_hash, g_str_equal);
  for (char **line = lines; *line != NULL; line++) {
    if (**line == '#')
      comment = *line;
    if (**line == '\0' || **line == '#')
      continue;

    g_autofree char *text
        = g_regex_replace_eval (reference, *line, -1, 0, 0, append_named, all.named, NULL);
    const char *is = g_ascii_isupper (text[0]) ? strstr (text, " = ") : NULL;
    if (is != NULL)
      g_hash_table_insert (all.named, g_strndup (text, is - text),
                           g_regex_new (is + strlen (" = "), FLAGS, 0, NULL));
    else
      g_ptr_array_add (all.rules, g_regex_new (text, FLAGS | G_REGEX_OPTIMIZE, 0, NULL));
    if (is == NULL && g_str_has_prefix (comment, "# Always:"))
      g_ptr_array_add (all.always, all.rules->pdata[all.rules->len - 1]);
    if (is == NULL && !g_str_has_prefix (comment, "# Not in code:"))
      g_ptr_array_add (all.for_code, all.rules->pdata[all.rules->len - 1]);
  }
  /* The first match compiles to machine code, which two threads must not do at once. */
  for (guint i = 0; i < all.rules->len; i++)
    g_regex_match (all.rules->pdata[i], "", 0, NULL);
  return &all;
}

static const Rules *
get_rules (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, compile, NULL);
}

const GPtrArray *
tdad_mask_rules_get (void)
{
  return get_rules ()->rules;
}

const GPtrArray *
tdad_mask_rules_get_for_code (void)
{
  return get_rules ()->for_code;
}

const GRegex *
tdad_mask_rules_get_named (const char *name)
{
  return g_hash_table_lookup (get_rules ()->named, name);
}

gboolean
tdad_mask_rule_holds_always (const GRegex *rule)
{
  return g_ptr_array_find (get_rules ()->always, rule, NULL);
}
