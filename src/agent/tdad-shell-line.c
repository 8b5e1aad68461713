#include "agent/tdad-shell-line.h"

#include "agent/tdad-allow-list.h"
#include "base/tdad-file.h"

#define SEPARATORS ";&|\n"
#define HARMLESS_REDIRECTION "\\G>(&[12]| */dev/null)(?![^\\s;&|])"
#define HARMLESS_VARIABLES "^((PORT|CI)=\\w+ +)*"
#define QUOTED "'[^']*+'|\"(\\\\.|[^\"\\\\])*+\"|\\\\."
/* Braces and wildcards that may become `..`, `~` or `/`. A quoted part is written as one quote. */
#define EXPANDS_OUTWARDS "[\\s.']\\{|[{,][.']|[\\s/]\\.\\.?[*?[]"
/* After a symbolic link, `..` does not lead back. With that option, git writes to any file. */
#define UNSAFE_WORD "(^|[/=}])\\.\\.([/>{]|$)|^--output(=|$)"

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

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_RAW, 0);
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

  if (bare == NULL || matches (EXPANDS_OUTWARDS, bare) || matches ("\\$[\\w@*!]", command)
      || !g_shell_parse_argv (command, NULL, &words, NULL))
    return FALSE;
  /* Without a folder, or with a dash, `cd` leaves the project. */
  if (g_str_equal (words[0], "cd") && (words[1] == NULL || matches ("^-|>", words[1])))
    return FALSE;
  for (guint i = 1; words[i] != NULL; i++) {
    const char *path = find_path (words[i]);
    g_autofree char *inside = tdad_file_resolve (root, path, NULL);

    if (path[0] == '~' || matches (UNSAFE_WORD, words[i])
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
