#include "base/tdad-reason.h"

#include "base/tdad-text.h"

#include <glib/gi18n.h>

/* No other text that we store starts with a control character. The code, its plural, the count and
 * the arguments follow, each as its length, a colon and its bytes. */
#define MARK '\037'
#define JOINED "%s; %s"
#define MAX_DEPTH 64
#define MAX_ARGUMENT_CHARS 1000

enum { CODE, PLURAL, COUNT, FIRST_ARGUMENT };

static void
append_field (GString *reason, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);

  g_string_append_printf (reason, "%zu:%s", strlen (valid), valid);
}

static void
append_text (GString *reason, const char *text)
{
  g_autofree char *line
      = text != NULL && text[0] != MARK ? tdad_text_to_line (text, MAX_ARGUMENT_CHARS) : NULL;

  append_field (reason, line != NULL ? line : text);
}

static void
append_number (GString *reason, guint number)
{
  g_autofree char *digits = g_strdup_printf ("%u", number);

  append_field (reason, digits);
}

static char *
pack (const char *code, const char *plural, guint count, va_list args)
{
  GString *reason = g_string_append_c (g_string_new (NULL), MARK);

  append_field (reason, code);
  append_field (reason, plural);
  append_number (reason, count);
  for (const char *p = code; (p = strchr (p, '%')) != NULL; p += 2) {
    g_assert (p[1] == 's' || p[1] == 'u');
    if (p[1] == 's')
      append_text (reason, va_arg (args, const char *));
    else
      append_number (reason, va_arg (args, guint));
  }
  return g_string_free (reason, FALSE);
}

char *
tdad_reason_new (const char *code, ...)
{
  va_list args;

  va_start (args, code);
  char *reason = pack (code, NULL, 0, args);
  va_end (args);
  return reason;
}

char *
tdad_reason_new_plural (const char *code, const char *plural, guint count, ...)
{
  va_list args;

  va_start (args, count);
  char *reason = pack (code, plural, count, args);
  va_end (args);
  return reason;
}

char *
tdad_reason_join (char *first, char *second)
{
  g_autofree char *one = first;
  g_autofree char *other = second;

  if (one == NULL || other == NULL)
    return one != NULL ? g_steal_pointer (&one) : g_steal_pointer (&other);
  return tdad_reason_new (JOINED, one, other);
}

gboolean
tdad_reason_is_coded (const char *reason)
{
  return reason[0] == MARK;
}

/* Stops at a field that is damaged or cut off. */
static GPtrArray *
unpack (const char *reason)
{
  GPtrArray *fields = g_ptr_array_new_with_free_func (g_free);
  const char *end = reason + strlen (reason);

  for (const char *p = reason + 1; p < end;) {
    char *colon = NULL;
    guint64 length = g_ascii_strtoull (p, &colon, 10);

    if (*colon != ':' || length >= (guint64)(end - colon))
      break;
    g_ptr_array_add (fields, g_strndup (colon + 1, length));
    p = colon + 1 + length;
  }
  return fields;
}

static const char *
choose_message (GPtrArray *fields, gboolean translates)
{
  const char *code = fields->pdata[CODE];
  const char *plural = fields->pdata[PLURAL];
  gulong count = strtoul (fields->pdata[COUNT], NULL, 10);

  if (plural[0] == '\0')
    return translates && code[0] != '\0' ? gettext (code) : code;
  if (translates)
    return ngettext (code, plural, count);
  return count == 1 ? code : plural;
}

/* Not through printf, since the code comes from a file. A translation may reorder with `%2$s`. */
static char *
word (const char *reason, gboolean translates, guint depth)
{
  if (reason == NULL || reason[0] != MARK)
    return g_strdup (reason);

  g_autoptr (GPtrArray) fields = unpack (reason);
  GString *text = g_string_new (NULL);
  const char *p = fields->len >= FIRST_ARGUMENT && depth < MAX_DEPTH
                      ? choose_message (fields, translates)
                      : "";

  for (guint64 next = 0; *p != '\0'; p++) {
    if (*p != '%' || p[1] == '\0') {
      g_string_append_c (text, *p);
      continue;
    }

    char *after = NULL;
    guint64 position = g_ascii_strtoull (++p, &after, 10);
    gboolean is_placed = position > 0 && after[0] == '$' && after[1] != '\0';
    guint64 index = is_placed ? position - 1 : next++;

    p = is_placed ? after + 1 : p;
    if (index < fields->len - FIRST_ARGUMENT) {
      g_autofree char *argument
          = word (fields->pdata[FIRST_ARGUMENT + index], translates, depth + 1);
      g_string_append (text, argument);
    }
  }
  g_autofree char *whole = g_string_free (text, FALSE);
  return tdad_text_to_line (whole, G_MAXINT);
}

char *
tdad_reason_word (const char *reason)
{
  return word (reason, TRUE, 0);
}

static void
word_each (GStrvBuilder *parts, const char *reason, guint depth)
{
  g_autoptr (GPtrArray) fields = reason[0] == MARK && depth < MAX_DEPTH ? unpack (reason) : NULL;

  if (fields != NULL && fields->len == FIRST_ARGUMENT + 2
      && g_str_equal (fields->pdata[CODE], JOINED)) {
    word_each (parts, fields->pdata[FIRST_ARGUMENT], depth + 1);
    word_each (parts, fields->pdata[FIRST_ARGUMENT + 1], depth + 1);
  } else if (reason[0] != '\0') {
    g_autofree char *text = tdad_reason_word (reason);

    g_strv_builder_add (parts, text);
  }
}

GStrv
tdad_reason_word_each (const char *reason)
{
  g_autoptr (GStrvBuilder) parts = g_strv_builder_new ();

  word_each (parts, reason != NULL ? reason : "", 0);
  return g_strv_builder_end (parts);
}

char *
tdad_reason_word_in_english (const char *reason)
{
  return word (reason, FALSE, 0);
}
