#include "chat/tdad-chat-answer.h"

#include "chat/tdad-chat-fault.h"
#include <glib/gi18n.h>

#define LONGEST_NOTE 200

/* Phrases that stand in for code. A comment that describes code uses the same words otherwise:
 * “the rest of the line is a name”, “returns the list unchanged”. */
static const char vocabulary[]
    = "(?(DEFINE)"
      "(?<dots>\\.\\.\\.|…)"
      "(?<open>(?://|#|--|\\{?/\\*|<!--)[\\s*/#-]*+)"
      "(?<close>\\s*+(?:(?:\\*/|-->)[\\s})\\];,]*+)?)"
      "(?<part>(?:code|file|content|implementation|logic|class|component|function|method|route"
      "|import|test|style|section|line|handler|scenario|node|config|setup|markup|html|css"
      "|document)s?)"
      "(?<stays>(?:(?:is|are|(?:stay|remain|continue)s?|go(?:es)?) )?"
      "(?:unchanged|the same|as (?:it|they) (?:is|are|was|were)|as before|as is|omitted))"
      "(?<rest>rest of (?:the |your |this )?(?:\\w++ )?(?&part)"
      "|(?:existing|previous|remaining|original) (?:\\w++ )?(?&part))"
      "(?<phrase>(?:the |all |your )?(?:(?&rest)(?:,? (?:(?&stays)|(?:go(?:es)? )?here))?"
      "|(?:rest|everything else|.*\\b(?&part)),? (?&stays))|unchanged|omitted"
      "|same as (?:before|above)|no (?:other |further )?changes(?: \\w++)?"
      "|keep (?:the |your |all )?(?:existing|rest)\\b[\\w ]*|.*\\bfor brevity)"
      "(?<note>[\\[(<]?\\s*+(?&dots)?\\s*+[\\[(]?(?&phrase)[\\])]?\\s*+(?&dots)?\\.?[\\])>]?))";

/* A comment that is such a note, even after code; one that starts with dots; or either, bare. */
static const char in_code[]
    = "(?:^|\\s)(?&open)(?&note)(?&close)$"
      "|^(?&open)(?:(?&dots)(?:\\s.*)?|.*\\b(?:existing|unchanged|rest of)\\b.*(?&dots))(?&close)$"
      "|^(?=[\\[(<]|(?&dots)\\s)(?&note),?$|^(?&dots),?$";

/* In prose, `#` starts a heading, and dots alone may be the author's. */
static const char in_prose[] = "^(?:<!--\\s*+|[*_]*+(?=[\\[(]|(?&dots)))(?&note)[*_]*+(?&close)$";

/* These words are common in real comments, so they are a sign only in a file that has shrunk. */
static const char hint[]
    = "^(?://|#|--|\\{?/\\*|<!--).*\\b(?:unchanged|omitted|truncated|snip|rest of|as before"
      "|(?:stay|remain)s? the same)\\b";

static gboolean
has_line (GStrv lines, const char *line)
{
  for (guint i = 0; lines[i] != NULL; i++)
    if (g_str_equal (g_strstrip (lines[i]), line))
      return TRUE;
  return FALSE;
}

/* In Python and YAML, three dots alone are syntax. They count only where the file has shrunk. */
static gboolean
is_syntax (const TdadChatFile *file, const char *line, const char *before)
{
  return g_str_equal (line, "...") && g_regex_match_simple ("\\.(pyi?|ya?ml)$", file->path, 0, 0)
         && (before == NULL || strlen (before) <= strlen (file->text));
}

/* Chats also put `// existing routes` above the routes themselves. */
static gboolean
keeps_all (GStrv lines, GStrv old_lines)
{
  GStrv rest = lines;

  for (GStrv old = old_lines; *old != NULL; old++) {
    if (g_strstrip (*old)[0] == '\0')
      continue;
    while (*rest != NULL && !g_str_equal (g_strstrip (*rest), *old))
      rest++;
    if (*rest++ == NULL)
      return FALSE;
  }
  return rest != lines;
}

gboolean
tdad_chat_file_check_whole (const TdadChatFile *self, const char *before, GError **error)
{
  gboolean is_prose = g_regex_match_simple ("\\.(mdx?|txt|rst)$", self->path, G_REGEX_CASELESS, 0);
  g_autofree char *pattern = g_strconcat (is_prose ? in_prose : in_code, vocabulary, NULL);
  g_autoptr (GRegex) elision = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
  g_auto (GStrv) old_lines = g_strsplit_set (before != NULL ? before : "", "\n", -1);
  g_auto (GStrv) lines = g_strsplit_set (self->text, "\n", -1);
  gboolean has_shrunk
      = !is_prose && before != NULL && strlen (self->text) < strlen (before) / 3 * 2;
  gboolean has_kept_all = keeps_all (lines, old_lines);

  for (guint i = 0; lines[i] != NULL; i++) {
    const char *line = g_strstrip (lines[i]);

    /* These may also stand for new code. */
    if (has_kept_all && strstr (line, "...") == NULL && strstr (line, "…") == NULL
        && strstr (line, "omitted") == NULL && strstr (line, "brevity") == NULL)
      continue;
    if (strlen (line) <= LONGEST_NOTE
        && (g_regex_match (elision, line, 0, NULL)
            || (has_shrunk && g_regex_match_simple (hint, line, G_REGEX_CASELESS, 0)))
        && !is_syntax (self, line, before) && !has_line (old_lines, line))
      return tdad_chat_fail (error,
                             _("%s: line %u, “%s”, leaves out part of the file; ask for the "
                               "whole file"),
                             self->path, i + 1, line);
  }
  return TRUE;
}
