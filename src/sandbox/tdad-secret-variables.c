#include "sandbox/tdad-secret-variables.h"

#include "base/tdad-file.h"
#include "base/tdad-mask-rules.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "process/tdad-host.h"

#define SECRET_NAME                                                                                \
  "TOKEN(?!S|IZ)|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|APIKEY|WEBHOOK"                          \
  "|_(KEY(_ID)?|PASS|PWD|PAT|AUTH|DSN|COOKIE|JWT)$|^(BW|OP)_SESSION"

/* Without these no package could be installed, even if their addresses hold a login. */
#define WAY_OUT "_PROXY$|^GOPROXY$|_REGISTRY$|_INDEX(_URL)?$"

gboolean
tdad_variable_is_secret (const char *name, const char *value)
{
  const GPtrArray *shapes = tdad_mask_rules_get ();

  if (g_regex_match_simple (WAY_OUT, name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return FALSE;
  if (g_regex_match_simple (SECRET_NAME, name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return TRUE;
  for (guint i = 0; i < shapes->len; i++)
    if (g_regex_match (shapes->pdata[i], value, 0, NULL))
      return TRUE;
  return FALSE;
}

/* CI files and documents are not searched. They mention secrets that no test needs, such as a token
 * for publishing. */
static char *
dup_tracked_mentions (const char *top, const char *pattern)
{
  return tdad_git_run (top, NULL, "grep", "-I", "-h", "-o", "-w", "-E", "--no-color",
                       "--no-line-number", "--no-column", "-e", pattern, "--", ":!.github",
                       ":!.gitlab*", ":!.circleci", ":!.travis.yml", ":!.buildkite", ":!*.md",
                       ":!*.rst", ":!*release*", ":!*publish*", ":!*deploy*", ":!.tdad/state",
                       NULL);
}

static GString *
read_mentions (const TdadProject *project, const char *top, GPtrArray *names)
{
  g_autofree char *pattern = g_strjoinv ("|", (GStrv)names->pdata);
  g_autofree char *tracked = top != NULL ? dup_tracked_mentions (top, pattern) : NULL;
  g_autoptr (GPtrArray) files = tdad_file_list (project->root, ".");
  GString *mentions = g_string_new (tracked);

  g_ptr_array_add (files, g_strdup (TDAD_CONFIG_FILE));
  for (guint i = 0; i < files->len; i++) {
    const char *file = files->pdata[i];
    g_autofree char *text = g_str_has_prefix (file, ".env") || g_str_equal (file, ".npmrc")
                                    || g_str_equal (file, TDAD_CONFIG_FILE)
                                ? tdad_file_read_text (project->root, file, NULL)
                                : NULL;

    g_string_append_printf (mentions, "\n%s", text != NULL ? text : "");
  }
  return mentions;
}

GPtrArray *
tdad_secret_variables_list (const TdadProject *project, const char *top)
{
  g_auto (GStrv) environment = tdad_host_dup_environment ();
  g_autoptr (GHashTable) secrets = tdad_text_set_new ();
  g_autoptr (GHashTable) plain = tdad_text_set_new ();

  for (guint i = 0; environment[i] != NULL; i++) {
    g_auto (GStrv) parts = g_strsplit (environment[i], "=", 2);

    if (parts[0] == NULL || parts[1] == NULL || !tdad_variable_is_secret (parts[0], parts[1])
        || g_strv_contains ((const char *const *)project->config->sandbox_env, parts[0]))
      continue;
    g_hash_table_add (secrets, g_strdup (parts[0]));
    if (g_regex_match_simple ("^\\w+$", parts[0], G_REGEX_RAW, 0))
      g_hash_table_add (plain, g_strdup (parts[0]));
  }

  g_autoptr (GPtrArray) names = tdad_text_set_list (plain);
  g_autoptr (GString) mentions = names->len > 0 ? read_mentions (project, top, names) : NULL;
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *word = g_strconcat ("\\b", names->pdata[i], "\\b", NULL);

    if (g_regex_match_simple (word, mentions->str, G_REGEX_RAW, 0))
      g_hash_table_remove (secrets, names->pdata[i]);
  }
  return tdad_text_set_list (secrets);
}
