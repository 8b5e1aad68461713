#include "git/tdad-git-config.h"

#define LEFT_OUT                                                                                   \
  "^(credential|include|includeif|sendemail|gpg|maintenance)\\.|(token|password|secret)[^.]*$|://" \
  "[^/"                                                                                            \
  "]*:.*@"                                                                                         \
  "|\\.(extraheader|cookiefile|sslkey|sslcert|gpgsign|signingkey|pushurl|pushinsteadof)$"          \
  "|^url\\.https?://[^/]*@|^core\\.(worktree|bare|fsmonitor|sshcommand|askpass)$"                  \
  "|^extensions\\.(worktreeconfig|refstorage)$"
#define NAMES_FILE                                                                                 \
  "^(core\\.(hookspath|excludesfile|attributesfile)|commit\\.template|http\\.sslcainfo)$"

#define RUNS_PROGRAM                                                                               \
  "^(filter\\..*\\.(clean|smudge|process)|merge\\..*\\.driver|diff\\..*\\.(textconv|command))$"

static void
append_quoted (GString *config, const char *text, gssize length)
{
  g_autoptr (GString) quoted = g_string_new_len (text, length);

  g_string_replace (quoted, "\\", "\\\\", 0);
  g_string_replace (quoted, "\"", "\\\"", 0);
  g_string_replace (quoted, "\n", "\\n", 0);
  g_string_append_printf (config, "\"%s\"", quoted->str);
}

/* @key is `section.name` or `section.subsection.name`. @value is NULL for a bare name. */
static void
append_setting (GString *config, const char *key, const char *value)
{
  const char *first = strchr (key, '.'), *last = strrchr (key, '.');

  g_string_append_printf (config, "[%.*s", (int)(first - key), key);
  if (first != last)
    append_quoted (g_string_append_c (config, ' '), first + 1, last - first - 1);
  g_string_append_printf (config, "]\n%s", last + 1);
  if (value != NULL)
    append_quoted (g_string_append (config, " = "), value, (gssize)strlen (value));
  g_string_append_c (config, '\n');
}

static void
note_file (GPtrArray *named_files, const char *value)
{
  if (g_str_has_prefix (value, "~/"))
    g_ptr_array_add (named_files, g_build_filename (g_get_home_dir (), value + 2, NULL));
  else if (g_path_is_absolute (value) && !g_str_equal (value, "/dev/null"))
    g_ptr_array_add (named_files, g_strdup (value));
}

/* Any word of a command may be the program, or a script that it runs. */
static void
note_programs (GPtrArray *named_files, const char *command)
{
  g_auto (GStrv) words = NULL;

  for (guint i = 0;
       (words != NULL || g_shell_parse_argv (command, NULL, &words, NULL)) && words[i] != NULL; i++)
    if (strpbrk (words[i], "./") != NULL && !g_path_is_absolute (words[i]) && words[i][0] != '~')
      g_ptr_array_add (named_files, g_strdup (words[i]));
    else
      note_file (named_files, words[i]);
}

char *
tdad_git_config_rewrite (GBytes *listing, gboolean is_global, GPtrArray *named_files)
{
  g_autoptr (GRegex) left_out = g_regex_new (LEFT_OUT, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) names_file = g_regex_new (NAMES_FILE, G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) login = g_regex_new ("(?<=http://|https://)[^/\\s]*@", G_REGEX_RAW, 0, NULL);
  gsize size = 0;
  const char *scope = g_bytes_get_data (listing, &size);
  /* An entry that was cut off before its NUL is left out. */
  const char *end = size > 0 ? memrchr (scope, '\0', size) : NULL;
  GString *config = g_string_new (NULL);

  for (const char *entry; end != NULL && scope < end && (entry = scope + strlen (scope) + 1) < end;
       scope = entry + strlen (entry) + 1) {
    g_auto (GStrv) parts = g_strsplit (entry, "\n", 2);
    gboolean is_wanted = is_global
                             ? g_str_equal (scope, "global")
                             : g_str_equal (scope, "local") || g_str_equal (scope, "worktree");

    if (!is_wanted || parts[0] == NULL || strchr (parts[0], '.') == NULL
        || g_regex_match (left_out, parts[0], 0, NULL))
      continue;

    g_autofree char *value
        = parts[1] != NULL ? g_regex_replace_literal (login, parts[1], -1, 0, "", 0, NULL) : NULL;
    append_setting (config, parts[0], value);
    if (value != NULL && g_regex_match (names_file, parts[0], 0, NULL))
      note_file (named_files, value);
    if (value != NULL && g_regex_match_simple (RUNS_PROGRAM, parts[0], G_REGEX_RAW, 0))
      note_programs (named_files, value);
  }
  return g_string_free (config, FALSE);
}
