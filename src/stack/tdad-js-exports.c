#include "stack/tdad-js-exports.h"

#include "base/tdad-text.h"

#include <string.h>

#define NAME "[\\p{L}_$][\\p{L}\\p{N}_$]*+"
#define MAX_FUNCTIONS 64
#define MAX_PARAMETER_CHARS 300

/* Two copies of the source with the same offsets: one to search, and one to quote. */
typedef struct {
  const char *code; /* without comments or the contents of strings */
  const char *text; /* without comments */
  GPtrArray *functions;
} Module;

static void
function_free (gpointer data)
{
  TdadJsFunction *self = data;

  g_free (self->name);
  g_free (self->parameters);
  g_free (self);
}

static gsize
measure_comment (const char *at)
{
  const char *end;

  if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
    return 0;
  if (at[1] == '/')
    return strcspn (at, "\n");
  end = strstr (at + 2, "*/");
  return end ? (gsize)(end + 2 - at) : strlen (at);
}

/* A quote in a regular expression looks like a string's, so one also ends with its line. */
static gsize
measure_string_contents (const char *quote)
{
  const char *at = quote + 1;

  while (*at && *at != *quote && (*at != '\n' || *quote == '`'))
    at += *at == '\\' && at[1] ? 2 : 1;
  return at - quote - 1;
}

static void
blank (char *start, gsize length)
{
  for (gsize i = 0; i < length; i++)
    start[i] = ' ';
}

static void
blank_out (char *code, char *text)
{
  for (gsize i = 0; code[i]; i++) {
    gsize length = measure_comment (code + i);

    if (length > 0) {
      blank (code + i, length);
      blank (text + i, length);
      i += length - 1;
    } else if (code[i] == '\\' && code[i + 1]) {
      i++;
    } else if (strchr ("'\"`", code[i])) {
      length = measure_string_contents (code + i);
      blank (code + i + 1, length);
      i += length + (code[i + 1 + length] != '\0');
    }
  }
}

/* The offset of the bracket that closes the one at @open, or of the end. */
static gsize
find_closing (const char *code, gsize open)
{
  guint depth = 0;
  gsize i;

  for (i = open; code[i]; i++) {
    if (strchr ("([{", code[i]))
      depth++;
    else if (strchr (")]}", code[i]) && --depth == 0)
      break;
  }
  return i;
}

static GMatchInfo *
match (const char *pattern, const char *subject)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  GMatchInfo *found = NULL;

  g_regex_match (regex, subject, 0, &found);
  return found;
}

static gsize
get_match_end (const GMatchInfo *found)
{
  int end = 0;

  g_match_info_fetch_pos (found, 0, NULL, &end);
  return end;
}

static char *
dup_parameters_at (const Module *self, gsize open)
{
  g_autofree char *list
      = g_strndup (self->text + open + 1, find_closing (self->code, open) - open - 1);
  g_autoptr (GRegex) spaces = g_regex_new ("\\s+", 0, 0, NULL);
  g_autofree char *joined
      = g_regex_replace_literal (spaces, g_strstrip (list), -1, 0, " ", 0, NULL);
  g_autofree char *line = NULL;

  if (g_str_has_suffix (joined, ","))
    joined[strlen (joined) - 1] = '\0';
  line = tdad_text_to_line (joined, MAX_PARAMETER_CHARS);
  return g_strdup_printf ("(%s)", line);
}

/* NULL unless the module defines a function of that name. */
static char *
dup_parameters (const Module *self, const char *name)
{
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  g_autofree char *pattern = g_strdup_printf (
      "\\b(?:function|async)\\s+%s\\s*\\("
      "|(?<![\\w$])%s\\s*[=:]\\s*(?:async\\b\\s*)?(?:(?:function\\b[^(]*)?\\(|(" NAME ")\\s*=>)",
      escaped, escaped);
  g_autoptr (GMatchInfo) found = match (pattern, self->code);
  g_autofree char *bare = NULL;

  if (!g_match_info_matches (found))
    return NULL;
  bare = g_match_info_fetch (found, 1);
  if (!tdad_text_is_blank (bare))
    return g_strdup_printf ("(%s)", bare);
  return dup_parameters_at (self, get_match_end (found) - 1);
}

static void
add_export (Module *self, const char *name, const char *local_name)
{
  TdadJsFunction function = { .parameters = dup_parameters (self, name) };

  if (!function.parameters && !tdad_text_is_blank (local_name))
    function.parameters = dup_parameters (self, local_name);
  if (!function.parameters || g_str_equal (name, "default")) {
    g_free (function.parameters);
    return;
  }
  function.name = g_strdup (name);
  g_ptr_array_add (self->functions, g_memdup2 (&function, sizeof function));
}

/* @pattern has the groups `name` and, if the export may rename something, `local`. */
static void
add_matches (Module *self, const char *pattern, const char *subject)
{
  g_autoptr (GMatchInfo) found = match (pattern, subject);

  for (guint i = 0; i < MAX_FUNCTIONS && g_match_info_matches (found); i++) {
    g_autofree char *name = g_match_info_fetch_named (found, "name");
    g_autofree char *local_name = g_match_info_fetch_named (found, "local");

    add_export (self, name, local_name);
    g_match_info_next (found, NULL);
  }
}

/* The list that opens at @open, with what is nested in its entries blanked out. */
static char *
dup_list (const char *code, gsize open)
{
  char *list = g_strndup (code + open, find_closing (code, open) - open);

  for (gsize i = 1; list[i]; i++)
    if (strchr ("([{", list[i]))
      blank (list + i, find_closing (list, i) - i);
  return list;
}

static void
add_lists (Module *self, const char *opening, const char *entry)
{
  g_autoptr (GMatchInfo) found = match (opening, self->code);

  for (guint i = 0; i < MAX_FUNCTIONS && g_match_info_matches (found); i++) {
    g_autofree char *list = dup_list (self->code, get_match_end (found) - 1);

    add_matches (self, entry, list);
    g_match_info_next (found, NULL);
  }
}

GPtrArray *
tdad_js_list_exported_functions (const char *source)
{
  g_autofree char *code = g_strdup (source);
  g_autofree char *text = g_strdup (source);
  Module self = { code, text, g_ptr_array_new_with_free_func (function_free) };

  blank_out (code, text);
  add_matches (&self, "\\bexport\\s+(?:async\\s+)?(?:function|const|let|var)\\s+(?<name>" NAME ")",
               code);
  add_matches (&self, "\\bexports\\.(?<name>" NAME ")\\s*=\\s*(?<local>" NAME ")?", code);
  add_lists (&self, "\\bexport\\s*\\{",
             "[{,]\\s*(?:(?<local>" NAME ")\\s+as\\s+)?(?<name>" NAME ")");
  add_lists (&self, "\\bmodule\\.exports\\s*=\\s*\\{",
             "[{,]\\s*(?:async\\s+)?(?<name>" NAME ")(?:\\s*:\\s*(?<local>" NAME "))?");
  return self.functions;
}
