#include "stack/compiled/tdad-code-text.h"

#include <string.h>

static gboolean
is_word_byte (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar)c >= 0x80;
}

static const char *
skip_past (const char *at, const char *closing)
{
  const char *end = strstr (at, closing);

  return end != NULL ? end + strlen (closing) : at + strlen (at);
}

static const char *
skip_quoted (const char *at, gboolean spans_lines)
{
  const char *p = at + 1;

  for (; *p != '\0' && *p != *at && (spans_lines || *p != '\n'); p++)
    p += *p == '\\' && p[1] != '\0';
  return p + (*p == *at);
}

/* `r"…"`, `br#"…"#` */
static const char *
skip_raw_string (const char *at)
{
  const char *r = at + (*at == 'b' || *at == 'c');
  gsize hashes = *r == 'r' ? strspn (r + 1, "#") : 0;

  if (*r != 'r' || r[1 + hashes] != '"')
    return NULL;

  g_autofree char *closing = g_strnfill (1 + hashes, '#');
  closing[0] = '"';
  return skip_past (r + 2 + hashes, closing);
}

/* `'a` is a lifetime, and `'a'` a character. */
static gboolean
is_lifetime (const char *at)
{
  const char *end = at + 1;

  while (is_word_byte (*end))
    end++;
  return end > at + 1 && *end != '\'';
}

const char *
tdad_code_skip_literal (const char *at, TdadSyntax syntax)
{
  if (*at == '"')
    return skip_quoted (at, syntax == TDAD_SYNTAX_RUST);
  if (*at == '\'')
    return syntax == TDAD_SYNTAX_RUST && is_lifetime (at) ? NULL : skip_quoted (at, FALSE);
  if (syntax == TDAD_SYNTAX_GO)
    return *at == '`' ? skip_past (at + 1, "`") : NULL;
  return skip_raw_string (at);
}

static const char *
skip_comment (const char *at, TdadSyntax syntax)
{
  guint depth = 1;

  if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
    return NULL;
  if (at[1] == '/')
    return at + strcspn (at, "\n");
  for (at += 2; *at != '\0' && depth > 0; at++) {
    if (at[0] == '*' && at[1] == '/') {
      depth--;
      at++;
    } else if (at[0] == '/' && at[1] == '*' && syntax == TDAD_SYNTAX_RUST) {
      depth++;
      at++;
    }
  }
  return at;
}

char *
tdad_code_blank (const char *text, TdadSyntax syntax)
{
  char *code = g_strdup (text);

  for (const char *p = text; *p != '\0';) {
    const char *end = skip_comment (p, syntax);

    if (end == NULL)
      end = tdad_code_skip_literal (p, syntax);
    if (end == NULL) {
      gboolean is_word = is_word_byte (*p++);

      while (is_word && is_word_byte (*p))
        p++;
    }
    for (; end != NULL && p < end; p++)
      code[p - text] = *p == '\n' ? '\n' : ' ';
  }
  return code;
}

GPtrArray *
tdad_code_find_all (const char *pattern, const char *code)
{
  g_autoptr (GRegex) regex
      = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GPtrArray *found = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (g_regex_match (regex, code, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    g_ptr_array_add (found, g_match_info_fetch (match, 0));
  return found;
}
