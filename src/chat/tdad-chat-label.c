#include "chat/tdad-chat-label.h"

#define LONGEST_LINE 4096
#define LEAD "^[\\s>#*+-]*+(?:\\d++[.)]\\s++)?"
#define REMARK "[*:]*+(?:\\s++\\([^()]*+\\))?[*:\\s]*+$"
#define KEYWORD "(?:(?:new |updated )?file(?: ?name| ?path| \\d++)?|path)\\**+:[*\\s]*+"
#define LIST_REMARK "(?<=[^\\s,])\\s++\\([^()]*+\\)(?=[*.\\s]*+(,|$))|[.\\\\][*\\s]*+$"
#define BARE_PATH "([^\\s`*\"':]++)"
#define FILE_NAME "(^|/)(Makefile|Dockerfile|Procfile|Gemfile|LICENSE|[^/]*\\.[a-zA-Z][\\w-]*)$"

static char *
dup_without (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);

  return g_regex_replace_literal (regex, text, -1, 0, "", 0, NULL);
}

/* A chat's Copy button gives Markdown, such as `test\_add.py`. In a path from Windows, some
 * backslash stands before a letter. */
static char *
dup_unescaped (const char *text)
{
  return g_regex_match_simple ("\\\\[^\\W_]", text, 0, 0) ? g_strdup (text)
                                                          : dup_without ("\\\\(?=[][_()$])", text);
}

static char *
capture (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (strlen (text) > LONGEST_LINE || !g_regex_match (regex, text, 0, &match))
    return NULL;
  /* Of the alternatives, the last group is the one that matched. */
  g_autofree char *found = g_match_info_fetch (match, g_match_info_get_match_count (match) - 1);
  return dup_unescaped (found);
}

static char *
capture_file_name (const char *pattern, const char *text)
{
  g_autofree char *path = capture (pattern, text);

  return path != NULL && g_regex_match_simple (FILE_NAME, path, 0, 0) ? g_steal_pointer (&path)
                                                                      : NULL;
}

char *
tdad_chat_label_from_line (const char *line, gboolean *is_explicit)
{
  char *path = capture (LEAD KEYWORD "(?:`([^`]++)`|([^`*]+?))" REMARK, line);

  *is_explicit = path != NULL;
  return path != NULL ? path : capture_file_name (LEAD "(?:`([^`]++)`|" BARE_PATH ")" REMARK, line);
}

char *
tdad_chat_label_from_fence (const char *info)
{
  return capture_file_name ("^(?:[\\w+#-]++[:\\s]\\s*+)?(?:(?:title|file(?:name)?|path|name)=)?"
                            "(?:\"([^\"]++)\"|" BARE_PATH ")$",
                            info);
}

char *
tdad_chat_label_from_comment (const char *line)
{
  return capture_file_name (
      "^(?://|#(?!!)|--|/\\*|<!--)\\s*+(?:" KEYWORD ")?" BARE_PATH "\\s*+(?:\\*/|-->)?$", line);
}

GStrv
tdad_chat_label_list_announced (const char *line)
{
  g_autofree char *list = capture (LEAD "(?-i)FILES\\**+:[*\\s]*+(.+)$", line);
  g_autofree char *bare = list != NULL ? dup_without (LIST_REMARK, list) : NULL;
  GStrv paths = bare != NULL ? g_strsplit (bare, ",", -1) : NULL;

  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    g_strstrip (g_strdelimit (paths[i], "`*", ' '));
  return paths;
}
