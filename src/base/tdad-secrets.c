#include "base/tdad-secrets.h"

#include "base/tdad-mask-rules.h"
#include "base/tdad-text.h"

#define SHORTEST_VALUE 8
#define SHORTEST_VALUE_IN_ENV_FILE 4

/* Between a key's lines there may be escapes, quotes and the headers of an encrypted key. The first
 * line is the same in all keys of some types, so the second one is taken where there is one. */
#define KEY_GAP "(?:(?:Proc-Type|DEK-Info|Version|Comment):[^\\n\\\\]*|\\\\[nr]|[\\s\"'`+,])++"
#define KEY_LINE "[A-Za-z0-9+/=]{12,}+"
#define PRIVATE_KEY                                                                                \
  "-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----" KEY_GAP "(?:" KEY_LINE KEY_GAP ")?(" KEY_LINE ")"

#define TOKEN                                                                                      \
  "(?<![\\w+-])((?:[sr]k_(?:live|test)_|whsec_|gh[pousr]_|npm_|hf_|shpat_|dop_v1_)[A-Za-z0-9]{20," \
  "}"                                                                                              \
  "|(?:github_pat_|glpat-|xox[abprs]-|xapp-|sk-|pypi-|SG\\.|GOCSPX-)(?=[\\w.-]*\\d)"               \
  "(?=[\\w.-]*[A-Za-z0-9]{16})[\\w-][\\w.-]{18,}[\\w-]"                                            \
  "|AIza[\\w-]{35}(?![\\w+/-])|A[KS]IA[A-Z0-9]{16}(?![\\w+/]))"

#define MADE_UP                                                                                    \
  "(?i)example|placeholder|change.?(me|this)|dummy|fake|your[-_ ]|x{6}|0{12}|\\$\\{|^<.*>$"        \
  "|^(dev|development|test|local)[-_]|^(password|secret|postgres|admin|root|test|mysql)?\\d*!?$"
#define RANDOM "^(?=.*[A-Za-z])(?=(.*\\d){3})[\\w+/=.-]*[A-Za-z0-9]{20}[\\w+/=.-]*$"
#define PUBLIC_NAME "(?i)(^|_)(PUBLIC|PUBLISHABLE)_|^(VITE|REACT_APP)_"
/* As in TOKEN_URL or SECRET_HEADER, which are about a secret and do not hold one. */
#define SETTING_NAME                                                                               \
  "(?i)_(UR[LI]|PATH|FILE|DIR|NAME|HEADER|TYPE|ISSUER|AUDIENCE|ALGORITHM|IN|TTL)$"
#define ADDRESS_PASSWORD "://[^/:@]*:([^/@]+)@"
#define ENV_SHAPE "^[ \\t]*(#.*|(export[ \\t]+)?[A-Za-z_]\\w*=.*)?\\r?$"

struct TdadSecretFinder {
  GRegex *private_key;
  GRegex *token;
  GRegex *env_shape;
  GHashTable *env_values;
};

TdadSecretFinder *
tdad_secret_finder_new (void)
{
  TdadSecretFinder *self = g_new0 (TdadSecretFinder, 1);

  self->private_key = g_regex_new (PRIVATE_KEY, G_REGEX_RAW, 0, NULL);
  self->token = g_regex_new (TOKEN, G_REGEX_RAW, 0, NULL);
  self->env_shape = g_regex_new (ENV_SHAPE, G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
  self->env_values = tdad_text_set_new ();
  return self;
}

void
tdad_secret_finder_free (TdadSecretFinder *self)
{
  g_regex_unref (self->private_key);
  g_regex_unref (self->token);
  g_regex_unref (self->env_shape);
  g_hash_table_unref (self->env_values);
  g_free (self);
}

/* The secret that a line of a .env file sets, or NULL. */
static char *
dup_secret (const GMatchInfo *assignment, gboolean counts_random)
{
  g_autofree char *name = g_match_info_fetch (assignment, 1);
  /* Of the ways to quote it, the last group is the one that matched. */
  g_autofree char *value
      = g_match_info_fetch (assignment, g_match_info_get_match_count (assignment) - 1);
  g_auto (GStrv) address = g_regex_split_simple (ADDRESS_PASSWORD, value, G_REGEX_RAW, 0);
  gboolean has_password = g_strv_length (address) > 1;
  const char *secret = has_password ? address[1] : g_strstrip (value);
  gboolean is_named_so = g_regex_match (tdad_mask_rules_get_named ("ENV_SECRET"), name, 0, NULL)
                         && !tdad_text_matches (SETTING_NAME, name);

  if (tdad_text_matches (PUBLIC_NAME, name) || tdad_text_matches (MADE_UP, secret)
      || g_regex_match (tdad_mask_rules_get_named ("ENV_HARMLESS"), secret, 0, NULL))
    return NULL;
  return has_password || is_named_so || (counts_random && tdad_text_matches (RANDOM, secret))
             ? g_strdup (secret)
             : NULL;
}

void
tdad_secret_finder_add_env (TdadSecretFinder *self, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (tdad_mask_rules_get_named ("ENV_LINE"), text, 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL)) {
    g_autofree char *secret = dup_secret (match, TRUE);

    if (secret != NULL && strlen (secret) >= SHORTEST_VALUE)
      g_hash_table_add (self->env_values, g_steal_pointer (&secret));
  }
}

static void
free_secret (gpointer data)
{
  g_free (((TdadSecret *)data)->value);
  g_free (data);
}

static void
add_secret (GPtrArray *found, TdadSecretKind kind, const char *text, gsize offset,
            const char *value)
{
  TdadSecret *secret = g_new0 (TdadSecret, 1);

  *secret = (TdadSecret){ kind, 1, g_strdup (value) };
  for (gsize i = 0; i < offset; i++)
    secret->line += text[i] == '\n';
  g_ptr_array_add (found, secret);
}

static void
find_by_shape (GPtrArray *found, TdadSecretKind kind, const GRegex *shape, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (shape, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *value = g_match_info_fetch (match, 1);
    int start = 0;

    g_match_info_fetch_pos (match, 0, &start, NULL);
    if (!tdad_text_matches (MADE_UP, value))
      add_secret (found, kind, text, start, value);
  }
}

static gboolean
has_env_shape (const TdadSecretFinder *self, const char *text)
{
  for (const char *line = text; *line != '\0';) {
    gsize length = strcspn (line, "\n");

    if (!g_regex_match_full (self->env_shape, line, (gssize)length, 0, 0, NULL, NULL))
      return FALSE;
    line += length + (line[length] != '\0');
  }
  return TRUE;
}

static void
find_in_env_file (GPtrArray *found, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (tdad_mask_rules_get_named ("ENV_LINE"), text, 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL)) {
    /* A file of versions and checksums has the same shape. */
    g_autofree char *secret = dup_secret (match, FALSE);
    int start = 0;

    g_match_info_fetch_pos (match, 0, &start, NULL);
    if (secret != NULL && strlen (secret) >= SHORTEST_VALUE_IN_ENV_FILE)
      add_secret (found, TDAD_SECRET_ENV_FILE, text, start, secret);
  }
}

GPtrArray *
tdad_secret_finder_find (const TdadSecretFinder *self, const char *text)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (free_secret);
  g_autoptr (GPtrArray) values = tdad_text_set_list (self->env_values);

  find_by_shape (found, TDAD_SECRET_PRIVATE_KEY, self->private_key, text);
  find_by_shape (found, TDAD_SECRET_TOKEN, self->token, text);
  for (guint i = 0; i < values->len; i++) {
    const char *place = strstr (text, values->pdata[i]);

    if (place != NULL)
      add_secret (found, TDAD_SECRET_ENV_VALUE, text, place - text, values->pdata[i]);
  }
  if (has_env_shape (self, text))
    find_in_env_file (found, text);
  return found;
}
