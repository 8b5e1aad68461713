#include "base/tdad-json.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include <glib/gi18n.h>

/* json-glib does the parsing. One pass beforehand covers what its older versions get wrong: they
 * overflow the stack on deep nesting, cut strings at \u0000, give invalid UTF-8 for half an emoji,
 * take any escape, and do not say that a file was cut off. */

#define MAX_DEPTH 128
#define ESCAPE_LENGTH 6 /* \uXXXX */

/* The code unit of the escape at @p, or -1 if there is none. */
static int
read_escape (const char *p)
{
  int unit = 0;

  if (p[0] != '\\' || p[1] != 'u')
    return -1;
  for (int i = 2; i < ESCAPE_LENGTH; i++) {
    if (!g_ascii_isxdigit (p[i]))
      return -1;
    unit = unit * 16 + g_ascii_xdigit_value (p[i]);
  }
  return unit;
}

static gboolean
is_surrogate (int unit, int first)
{
  return unit >= first && unit < first + 0x400;
}

/* Returns the closing quote of the string that opens at @p, else the backslash of an escape that
 * JSON does not have, else the end of the text. */
static char *
mend_string (char *p)
{
  for (p += 1 + strcspn (p + 1, "\"\\"); *p == '\\'; p += strcspn (p, "\"\\")) {
    int unit = read_escape (p);

    if (unit < 0 && strchr ("\"\\/bfnrt", p[1]) == NULL)
      return p;
    if (is_surrogate (unit, 0xD800) && is_surrogate (read_escape (p + ESCAPE_LENGTH), 0xDC00)) {
      p += ESCAPE_LENGTH;
    } else if (unit == 0 || is_surrogate (unit, 0xD800) || is_surrogate (unit, 0xDC00)) {
      p[2] = p[3] = p[4] = 'f';
      p[5] = 'd';
    }
    p += p[1] != '\0' ? 2 : 1;
  }
  return p;
}

/* Blanks the comment that opens at @p, and returns its last character. */
static char *
blank_comment (char *p)
{
  const char *close = p[1] == '*' ? strstr (p + 2, "*/") : NULL;
  const char *end = close != NULL ? close + 2 : p + strcspn (p, "\n");

  for (; p < end; p++)
    if (*p != '\n')
      *p = ' ';
  return p - 1;
}

static gboolean
fail_at (GError **error, const char *text, const char *place, const char *cause)
{
  guint line = 1;

  for (const char *p = text; p < place; p++)
    line += *p == '\n';
  return tdad_fail_invalid (error, _("line %u: %s"), line, cause);
}

static gboolean
prepare (char *text, GError **error)
{
  char *last = NULL; /* that is not space or a comment */
  int depth = 0;

  for (char *p = text; *p != '\0'; p++) {
    if (*p == '/' && (p[1] == '/' || p[1] == '*'))
      p = blank_comment (p);
    if (g_ascii_isspace (*p))
      continue;
    if (depth == 0 && last != NULL)
      return fail_at (error, text, p, _("there is more text after the closing brace"));
    if (depth == 0 && *p != '{')
      return fail_at (error, text, p, _("expected a JSON object, which starts with “{”"));

    if (*p == '"') {
      char *open = p;
      p = mend_string (p);
      if (*p == '\0' || memchr (open, '\n', p - open) != NULL)
        return fail_at (error, text, open, _("a string is not closed; is the file cut off?"));
      if (*p == '\\')
        return fail_at (error, text, p, _("a backslash in JSON must be doubled, as in “a\\\\b”"));
    } else if (*p == '\'' || (guchar)*p >= 0x80) {
      return fail_at (error, text, p, _("JSON needs plain double quotes and spaces"));
    } else if (*p == '{' || *p == '[') {
      if (++depth > MAX_DEPTH)
        return fail_at (error, text, p, _("the JSON is nested too deeply"));
    } else if (*p == '}' || *p == ']') {
      if (last != NULL && *last == ',')
        *last = ' ';
      depth--;
    }
    last = p;
  }
  if (last == NULL)
    return tdad_fail_invalid (error, _("the file is empty"));
  return depth == 0 || fail_at (error, text, last, _("the JSON ends early; is the file cut off?"));
}

JsonObject *
tdad_json_parse (const char *text, GError **error)
{
  g_autofree char *prepared = g_strdup (text);
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) cause = NULL;

  if (!prepare (prepared, error))
    return NULL;
  if (!json_parser_load_from_data (parser, prepared, -1, &cause)) {
    /* Its message starts `<data>:LINE:COLUMN: `. */
    g_auto (GStrv) parts = g_strsplit (cause->message, ":", 4);
    if (g_strv_length (parts) == 4)
      tdad_fail_invalid (error, _("line %s: invalid JSON:%s"), parts[1], parts[3]);
    else
      tdad_fail_invalid (error, "%s", cause->message);
    return NULL;
  }
  return json_node_dup_object (json_parser_get_root (parser));
}

JsonObject *
tdad_json_read (const char *root, const char *path, GError **error)
{
  g_autofree char *text = tdad_file_read_text (root, path, error);
  JsonObject *object = NULL;

  if (text == NULL)
    return NULL;
  object = tdad_json_parse (text, error);
  if (object == NULL)
    g_prefix_error (error, "%s: ", path);
  return object;
}
