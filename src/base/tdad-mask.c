#include "base/tdad-mask.h"

#include "base/tdad-env-values.h"
#include "base/tdad-literals.h"
#include "base/tdad-mask-rules.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

/* A line that never ends is passed on at this size, except for its last bytes. */
#define LONGEST_HELD_LINE 65536
#define KEPT_OF_LINE 4096

struct TdadMask {
  char *root;
  GPtrArray *values;
  TdadLiterals *spared; /* or NULL */
};

struct TdadMaskStream {
  TdadMask *mask;
  GString *held;
  TdadOutputFunc on_output;
  gpointer data;
};

/* The longest first, since one value may be part of another. */
static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  return (int)strlen (*(const char *const *)b) - (int)strlen (*(const char *const *)a);
}

TdadMask *
tdad_mask_new (const char *root)
{
  TdadMask *self = g_new0 (TdadMask, 1);

  self->root = g_strdup (root);
  self->values = tdad_env_values_read (root);
  g_ptr_array_sort (self->values, compare_lengths);
  return self;
}

void
tdad_mask_free (TdadMask *self)
{
  g_free (self->root);
  g_ptr_array_unref (self->values);
  g_clear_pointer (&self->spared, tdad_literals_free);
  g_free (self);
}

void
tdad_mask_spare_tests (TdadMask *self, const char *test_file)
{
  if (self->spared == NULL)
    self->spared = tdad_literals_new (self->root);
  if (tdad_path_is_within (test_file, self->root))
    tdad_literals_add_file (self->spared, test_file + strlen (self->root) + 1);
}

void
tdad_mask_add_values (TdadMask *self, const char *const *values)
{
  for (guint i = 0; values[i] != NULL; i++)
    if (values[i][0] != '\0')
      g_ptr_array_add (self->values, g_strdup (values[i]));
  g_ptr_array_sort (self->values, compare_lengths);
}

/* Copies @bytes from *@done up to a secret into @masked, and steps over the secret. */
static void
skip_secret (GString *masked, const GString *bytes, gsize *done, gsize start, gsize end)
{
  g_string_append_len (masked, bytes->str + *done, start - *done);
  g_string_append (masked, TDAD_MASKED);
  *done = end;
}

static void
replace_start (GString *bytes, gsize length, const GString *masked)
{
  g_string_erase (bytes, 0, length);
  g_string_prepend_len (bytes, masked->str, masked->len);
}

static void
mask_value (GString *bytes, const char *value)
{
  g_autoptr (GString) masked = g_string_new (NULL);
  gsize length = strlen (value);
  gsize done = 0;

  for (const char *found; (found = memmem (bytes->str + done, bytes->len - done, value, length));)
    skip_secret (masked, bytes, &done, found - bytes->str, found - bytes->str + length);
  replace_start (bytes, done, masked);
}

static void
mask_pattern (GString *bytes, const GRegex *pattern, TdadLiterals *spared)
{
  g_autoptr (GString) masked = g_string_new (NULL);
  g_autoptr (GMatchInfo) match = NULL;
  gsize done = 0;
  int start = 0;
  int end = 0;

  for (g_regex_match_full (pattern, bytes->str, bytes->len, 0, 0, &match, NULL);
       g_match_info_matches (match) && g_match_info_fetch_pos (match, 0, &start, &end);
       g_match_info_next (match, NULL))
    if (spared == NULL || !tdad_literals_contain (spared, bytes->str + start, end - start))
      skip_secret (masked, bytes, &done, start, end);
  replace_start (bytes, done, masked);
}

static void
mask_by (const TdadMask *self, const GPtrArray *rules, GString *bytes)
{
  for (guint i = 0; i < self->values->len; i++)
    mask_value (bytes, self->values->pdata[i]);
  for (guint i = 0; i < rules->len; i++)
    mask_pattern (bytes, rules->pdata[i],
                  tdad_mask_rule_holds_always (rules->pdata[i]) ? NULL : self->spared);
}

void
tdad_mask_bytes (const TdadMask *self, GString *bytes)
{
  mask_by (self, tdad_mask_rules_get (), bytes);
}

char *
tdad_mask_last_words (const char *root, const char *output, glong max_chars)
{
  g_autoptr (TdadMask) mask = tdad_mask_new (root);
  g_autofree char *masked = tdad_mask_text (mask, output);
  glong length = g_utf8_strlen (masked, -1);

  if (length == 0)
    return g_strdup (_("it printed nothing"));
  return tdad_text_to_line (g_utf8_offset_to_pointer (masked, MAX (length - max_chars, 0)),
                            max_chars);
}

char *
tdad_mask_file (const TdadMask *self, const char *path, const char *text)
{
  g_autoptr (GString) bytes = g_string_new (text);
  gboolean quotes_its_text = g_regex_match_simple (
      "\\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|php|cs|[ch]|cc|cpp|swift|vue|svelte|astro)$", path,
      G_REGEX_RAW, 0);

  mask_by (self, quotes_its_text ? tdad_mask_rules_get_for_code () : tdad_mask_rules_get (), bytes);
  return g_utf8_make_valid (bytes->str, bytes->len);
}

char *
tdad_mask_text (const TdadMask *self, const char *text)
{
  if (text == NULL)
    return NULL;

  g_autoptr (GString) bytes = g_string_new (text);
  tdad_mask_bytes (self, bytes);
  return g_utf8_make_valid (bytes->str, bytes->len);
}

TdadMaskStream *
tdad_mask_stream_new (const char *root, TdadOutputFunc on_output, gpointer data)
{
  TdadMaskStream *self = g_new0 (TdadMaskStream, 1);

  *self = (TdadMaskStream){ tdad_mask_new (root), g_string_new (NULL), on_output, data };
  return self;
}

TdadMask *
tdad_mask_stream_get_mask (TdadMaskStream *self)
{
  return self->mask;
}

static void
pass_on (TdadMaskStream *self, gsize length)
{
  if (length == 0)
    return;

  GString *ready = g_string_new_len (self->held->str, length);
  g_string_erase (self->held, 0, length);
  tdad_mask_bytes (self->mask, ready);

  g_autoptr (GBytes) bytes = g_string_free_to_bytes (ready);
  self->on_output (bytes, self->data);
}

void
tdad_mask_stream_write (GBytes *bytes, gpointer stream)
{
  TdadMaskStream *self = stream;
  GString *held = self->held;
  gsize before = held->len;

  g_string_append_len (held, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  for (gsize end = held->len; end > before; end--) {
    if (held->str[end - 1] == '\n' || held->str[end - 1] == '\r') {
      pass_on (self, end);
      break;
    }
  }
  if (held->len > LONGEST_HELD_LINE) {
    /* Whole first, so that the cut cannot fall within a secret. */
    tdad_mask_bytes (self->mask, held);
    pass_on (self, held->len - MIN (held->len, KEPT_OF_LINE));
  }
}

void
tdad_mask_stream_free (TdadMaskStream *self)
{
  pass_on (self, self->held->len);
  tdad_mask_free (self->mask);
  g_string_free (self->held, TRUE);
  g_free (self);
}
