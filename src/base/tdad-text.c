#include "base/tdad-text.h"

#include <glib/gi18n.h>

#define ESCAPE '\033'
#define NAMES_LISTED 5

/* Returns the first character after the escape sequence at @p. */
static const char *
skip_escape (const char *p)
{
  p++;
  if (*p == ']') {
    p += strcspn (p, "\a\033\n");
    return *p == '\a' ? p + 1 : p;
  }
  /* Parameters, then one final letter. */
  char last_parameter = *p == '[' ? '?' : '/';
  if (*p == '[')
    p++;
  while (*p >= ' ' && *p <= last_parameter)
    p++;
  return g_ascii_isgraph (*p) ? p + 1 : p;
}

char *
tdad_text_from_output (const char *bytes, gsize length)
{
  g_autofree char *valid = g_utf8_make_valid (length > 0 ? bytes : "", length);
  GString *text = g_string_sized_new (length);

  for (const char *p = valid; *p != '\0';) {
    if (*p == ESCAPE) {
      p = skip_escape (p);
      continue;
    }
    const char *next = g_utf8_next_char (p);
    if (*p == '\n' || *p == '\t' || !g_unichar_iscntrl (g_utf8_get_char (p)))
      g_string_append_len (text, p, next - p);
    p = next;
  }
  return g_string_free (text, FALSE);
}

char *
tdad_text_to_line (const char *text, glong max_chars)
{
  g_autofree char *line = tdad_text_from_output (text, strlen (text));

  g_strstrip (g_strdelimit (line, "\n\t", ' '));
  if (g_utf8_strlen (line, -1) <= max_chars)
    return g_steal_pointer (&line);
  *g_utf8_offset_to_pointer (line, max_chars - 1) = '\0';
  return g_strconcat (line, "…", NULL);
}

char *
tdad_text_with_lf (const char *text)
{
  char *copy = g_malloc (strlen (text) + 1);
  char *end = copy;

  for (const char *p = text; *p != '\0'; p++)
    if (p[0] != '\r' || p[1] != '\n')
      *end++ = *p;
  *end = '\0';
  return copy;
}

gboolean
tdad_text_is_blank (const char *text)
{
  return text == NULL || text[strspn (text, " \t\r\n")] == '\0';
}

char *
tdad_text_list (GPtrArray *names)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint listed = MIN (names->len, NAMES_LISTED);
  guint more = names->len - listed;

  for (guint i = 0; i < listed; i++) {
    g_autofree char *name = tdad_text_to_line (names->pdata[i], 120);
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", name);
  }
  if (more == 0)
    return g_strdup (list->str);
  return g_strdup_printf (ngettext ("%s and %u more", "%s and %u more", more), list->str, more);
}

char *
tdad_text_list_strings (const char *const *names)
{
  g_autoptr (GPtrArray) array = g_ptr_array_new ();

  for (guint i = 0; names[i] != NULL; i++)
    g_ptr_array_add (array, (gpointer)names[i]);
  return tdad_text_list (array);
}

void
tdad_text_replace_strings (GStrv *list, const char *const *strings)
{
  GStrv copy = strings != NULL ? g_strdupv ((GStrv)strings) : g_new0 (char *, 1);

  g_strfreev (*list);
  *list = copy;
}

static const char *
find_value (const char *name, gsize length, va_list pairs)
{
  for (const char *candidate; (candidate = va_arg (pairs, const char *)) != NULL;) {
    const char *value = va_arg (pairs, const char *);
    if (strlen (candidate) == length && strncmp (candidate, name, length) == 0)
      return value;
  }
  return NULL;
}

char *
tdad_text_fill (const char *text, ...)
{
  GString *filled = g_string_new (NULL);

  while (*text != '\0') {
    const char *close = *text == '{' ? strchr (text, '}') : NULL;
    const char *value = NULL;

    if (close != NULL) {
      va_list pairs;
      va_start (pairs, text);
      value = find_value (text + 1, close - text - 1, pairs);
      va_end (pairs);
    }
    if (value != NULL) {
      g_string_append (filled, value);
      text = close + 1;
    } else {
      g_string_append_c (filled, *text++);
    }
  }
  return g_string_free (filled, FALSE);
}

void
tdad_text_keep_tail (GString *tail, GBytes *bytes, gsize limit)
{
  g_string_append_len (tail, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  if (tail->len > 2 * limit)
    g_string_erase (tail, 0, tail->len - limit);
}

int
tdad_text_compare (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *)a, *(const char *const *)b);
}

GHashTable *
tdad_text_set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

GPtrArray *
tdad_text_set_list (GHashTable *set)
{
  GPtrArray *list = g_ptr_array_new_null_terminated (g_hash_table_size (set) + 1, g_free, TRUE);
  GHashTableIter iter;
  gpointer key = NULL;

  for (g_hash_table_iter_init (&iter, set); g_hash_table_iter_next (&iter, &key, NULL);)
    g_ptr_array_add (list, g_strdup (key));
  g_ptr_array_sort (list, tdad_text_compare);
  return list;
}

const char *
tdad_text_skip_bom (const char *text)
{
  return g_str_has_prefix (text, "\xEF\xBB\xBF") ? g_utf8_next_char (text) : text;
}

char *
tdad_text_capture (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return text != NULL && g_regex_match (regex, text, 0, &match) ? g_match_info_fetch (match, 1)
                                                                : NULL;
}

gboolean
tdad_text_matches (const char *pattern, const char *text)
{
  return text != NULL && g_regex_match_simple (pattern, text, G_REGEX_RAW, 0);
}
