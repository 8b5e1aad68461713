#include "agent/tdad-shell-line.h"

#include "agent/tdad-allow-list.h"
#include "agent/tdad-event-format.h"
#include "base/tdad-file.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"

#define SEPARATORS ";&|\n"
#define HARMLESS_REDIRECTION "\\G>(&[12]| */dev/null)(?![^\\s;&|])"
#define HARMLESS_VARIABLES "^((PORT|CI)=\\w+ +)*"
#define QUOTED "'[^']*+'|\"(\\\\.|[^\"\\\\])*+\"|\\\\."
/* Braces and wildcards that may become `..`, `~` or `/`. A quoted part is written as one quote. */
#define EXPANDS_OUTWARDS "[\\s.']\\{|[{,][.']|[\\s/]\\.\\.?[*?[]"
/* After a symbolic link, `..` does not lead back. With that option, git writes to any file. */
#define UNSAFE_WORD "(^|[/=}])\\.\\.([/>{]|$)|^--output(=|$)"

#define WORD "(?:" QUOTED "|[^\\s;&|<>()])++"
/* The text of a here-document is data. The second group is the rest of the line that starts it. */
#define HERE_DOCUMENT "(?m)<<-? *['\"]?(\\w+)['\"]?(.*)\\n(?s:.*?)^\\t*\\1$"
/* The target of a redirection, or the arguments of mkdir, outside quotes. */
#define WRITTEN_WORDS                                                                              \
  "(?:" QUOTED ")(*SKIP)(*FAIL)|(?:>\\|? *|(?:^|[;&|(\\n]) *mkdir(?<many>) +)(?<words>" WORD       \
  "(?(<many>)(?: +" WORD ")*))"

/* Whether the shell would run, read or write something here that the words do not show. */
static gboolean
hides_something (const char *line, const char *at, char quote)
{
  if (quote == '\'')
    return FALSE;
  /* A backslash may join the next line, which starts with the parenthesis. */
  if (*at == '`' || (*at == '$' && at[1] != '\0' && strchr ("({['\\", at[1]) != NULL))
    return TRUE;
  /* A quote in a comment would swallow the commands that follow it. */
  return quote == '\0'
         && (strchr ("()<>", *at) != NULL || g_str_has_prefix (at, "$\"")
             || (*at == '#' && (at == line || strchr (" \t" SEPARATORS, at[-1]) != NULL)));
}

static int
measure (GRegex *regex, const char *text, gssize length, int start)
{
  g_autoptr (GMatchInfo) match = NULL;
  int end = start;

  if (g_regex_match_full (regex, text, length, start, 0, &match, NULL))
    g_match_info_fetch_pos (match, 0, NULL, &end);
  return end - start;
}

/* NULL if the line hides something. */
static GPtrArray *
split (const char *line)
{
  g_autoptr (GRegex) redirection = g_regex_new (HARMLESS_REDIRECTION, G_REGEX_RAW, 0, NULL);
  g_autoptr (GPtrArray) commands = g_ptr_array_new_with_free_func (g_free);
  gssize length = (gssize)strlen (line);
  const char *start = line;
  char quote = '\0';

  for (const char *p = line; *p != '\0'; p++) {
    int skipped
        = quote == '\0' && *p == '>' ? measure (redirection, line, length, (int)(p - line)) : 0;

    if (skipped > 0) {
      p += skipped - 1;
    } else if (*p == '\\' && quote != '\'' && p[1] != '\0') {
      p++;
    } else if (hides_something (line, p, quote)) {
      return NULL;
    } else if (quote != '\0') {
      quote = *p == quote ? '\0' : quote;
    } else if (*p == '"' || *p == '\'') {
      quote = *p;
    } else if (strchr (SEPARATORS, *p) != NULL) {
      g_ptr_array_add (commands, g_strstrip (g_strndup (start, p - start)));
      start = p + 1;
    }
  }
  g_ptr_array_add (commands, g_strstrip (g_strdup (start)));
  return quote == '\0' ? g_steal_pointer (&commands) : NULL;
}

static gboolean
starts_with_any (const char *command, const char *const *starts)
{
  for (; *starts != NULL; starts++)
    if (g_str_has_prefix (command, *starts) && strchr (" \t", command[strlen (*starts)]) != NULL)
      return TRUE;
  return FALSE;
}

/* The part of @word that may be a path, as in `--file=PATH` or `-fPATH`. */
static const char *
find_path (const char *word)
{
  const char *value = strchr (word, '=');

  if (word[0] != '-')
    return word;
  return value != NULL ? value + 1 : word + strcspn (word, "/~.");
}

static gboolean
stays_inside (const char *command, const char *root)
{
  g_autoptr (GRegex) quoted = g_regex_new (QUOTED, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
  g_autofree char *bare = g_regex_replace_literal (quoted, command, -1, 0, "'", 0, NULL);
  g_auto (GStrv) words = NULL;

  if (bare == NULL || tdad_text_matches (EXPANDS_OUTWARDS, bare)
      || tdad_text_matches ("\\$[\\w@*!]", command)
      || !g_shell_parse_argv (command, NULL, &words, NULL))
    return FALSE;
  /* Without a folder, or with a dash, `cd` leaves the project. */
  if (g_str_equal (words[0], "cd") && (words[1] == NULL || tdad_text_matches ("^-|>", words[1])))
    return FALSE;
  for (guint i = 1; words[i] != NULL; i++) {
    const char *path = find_path (words[i]);
    g_autofree char *inside = tdad_file_resolve (root, path, NULL);

    if (path[0] == '~' || tdad_text_matches (UNSAFE_WORD, words[i])
        || (inside == NULL && !g_str_equal (path, "/dev/null")))
      return FALSE;
  }
  return TRUE;
}

gboolean
tdad_shell_line_is_allowed (const char *line, const char *const *allowed, const char *root)
{
  g_autoptr (GRegex) variables = g_regex_new (HARMLESS_VARIABLES, G_REGEX_RAW, 0, NULL);
  g_autoptr (GPtrArray) commands = split (line);

  for (guint i = 0; commands != NULL && i < commands->len; i++) {
    const char *whole = commands->pdata[i];
    const char *command = whole + measure (variables, whole, -1, 0);

    if (*whole != '\0' && !starts_with_any (whole, allowed) && !starts_with_any (command, allowed)
        && !(starts_with_any (command, tdad_allow_list_basics) && stays_inside (command, root)))
      return FALSE;
  }
  return commands != NULL;
}

/* With @folder NULL, a relative path cannot be judged. */
static gboolean
is_outside (const char *word, const char *folder, const char *root)
{
  g_autofree char *in_home = tdad_text_capture ("^(?:~|\\$HOME|\\$\\{HOME\\})(/.*)", word);
  const char *base = in_home != NULL ? g_get_home_dir () : g_path_is_absolute (word) ? "/" : folder;

  if (base == NULL)
    return FALSE;

  g_autofree char *joined = g_build_filename (base, in_home != NULL ? in_home : word, NULL);
  g_autofree char *path = g_canonicalize_filename (joined, "/");
  g_autofree char *inside = tdad_file_resolve (root, path, NULL);
  gboolean is_temporary = in_home == NULL && tdad_path_is_within (path, g_get_tmp_dir ());
  return inside == NULL && !is_temporary && !tdad_path_is_within (path, "/dev");
}

char *
tdad_shell_line_find_outside_write (const char *line, const char *folder, const char *root)
{
  g_autoptr (GRegex) document = g_regex_new (HERE_DOCUMENT, G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) written = g_regex_new (WRITTEN_WORDS, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
  g_autofree char *commands = g_regex_replace (document, line, -1, 0, "\\2", 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (commands == NULL)
    return NULL;

  gboolean changes_folder = tdad_text_matches ("\\b(cd|pushd) ", commands);
  for (g_regex_match (written, commands, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *text = g_match_info_fetch_named (match, "words");
    g_auto (GStrv) words = NULL;

    g_shell_parse_argv (text, NULL, &words, NULL);
    for (guint i = 0; words != NULL && words[i] != NULL; i++)
      if (is_outside (words[i], changes_folder ? NULL : folder, root))
        return g_strdup (words[i]);
  }
  return NULL;
}
