#include "stack/tdad-outline.h"

#include "stack/compiled/tdad-code-text.h"
#include <string.h>

#define MAX_DEPTH 200
#define OPERATORS ".=>|&+-*/?:,"

typedef struct {
  const char *at;
  gboolean is_indented; /* Python or Ruby */
  gboolean is_compiled; /* Go or Rust, whose literals are known exactly */
  TdadSyntax syntax;
  guint depth;
  gboolean is_too_deep;
} Reader;

void
tdad_outline_free (TdadOutline *self)
{
  g_free (self->token);
  g_clear_pointer (&self->statements, g_ptr_array_unref);
  g_free (self);
}

static GPtrArray *
new_statement (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_outline_free);
}

/* Takes @token. */
static TdadOutline *
new_node (char *token)
{
  TdadOutline *node = g_new0 (TdadOutline, 1);

  node->token = token;
  return node;
}

/* Skips white space and comments. Returns the column of the next token if that is on a later line,
 * else -1. */
static int
skip_gap (Reader *self)
{
  const char *line = NULL;

  for (;;) {
    const char *p = self->at;

    if (self->is_indented ? *p == '#' : g_str_has_prefix (p, "//")) {
      self->at += strcspn (p, "\n");
    } else if (!self->is_indented && g_str_has_prefix (p, "/*")) {
      const char *end = strstr (p + 2, "*/");
      self->at = end != NULL ? end + 2 : p + strlen (p);
    } else if (g_str_has_prefix (p, "\\\n")) {
      self->at += 2;
    } else if (g_ascii_isspace (*p)) {
      line = *self->at++ == '\n' ? self->at : line;
    } else {
      return line != NULL ? (int)(p - line) : -1;
    }
  }
}

/* The end of what @quote opens at @start, or NULL if it does not close. */
static const char *
find_closing (const char *start, const char *quote, gboolean spans_lines)
{
  gboolean is_in_class = FALSE;

  for (const char *p = start + strlen (quote); *p != '\0' && (spans_lines || *p != '\n'); p++) {
    if (*p == '\\' && p[1] != '\0')
      p++;
    else if (quote[0] == '/' && (*p == '[' || *p == ']'))
      is_in_class = *p == '[';
    else if (!is_in_class && g_str_has_prefix (p, quote))
      return p;
  }
  return NULL;
}

static gboolean
is_word_byte (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '$' || (guchar)c >= 0x80;
}

static gboolean
is_operator (const TdadOutline *node)
{
  return node->statements == NULL && strchr (OPERATORS, node->token[0]) != NULL;
}

/* @last is the token before it in its statement, or NULL. */
static char *
read_token (Reader *self, const TdadOutline *last)
{
  static const char *const quotes[] = { "\"\"\"", "'''", "\"", "'", "`", "/" };
  const char *start = self->at;
  const char *literal_end = self->is_compiled ? tdad_code_skip_literal (start, self->syntax) : NULL;

  if (literal_end != NULL) {
    self->at = literal_end;
    return g_strdup_printf ("\"%.*s", (int)MAX (0, literal_end - start - 2), start + 1);
  }
  for (guint i = 0; !self->is_compiled && i < G_N_ELEMENTS (quotes); i++) {
    gsize length = strlen (quotes[i]);
    gboolean divides
        = *start == '/' && (self->is_indented || (last != NULL && !is_operator (last)));
    const char *end = g_str_has_prefix (start, quotes[i]) && !divides
                          ? find_closing (start, quotes[i], length > 1 || *start == '`')
                          : NULL;

    if (end != NULL) {
      self->at = end + length;
      return g_strdup_printf ("\"%.*s", (int)(end - start - length), start + length);
    }
  }
  do
    self->at++;
  while (is_word_byte (*start) && is_word_byte (*self->at));
  return g_strndup (start, self->at - start);
}

/* A decorator or an attribute belongs to the definition that follows it. */
static gboolean
awaits_body (GPtrArray *statement)
{
  const TdadOutline *first = statement->pdata[0];
  const TdadOutline *last = statement->pdata[statement->len - 1];

  return strchr ("@#", first->token[0]) != NULL
         && (last->statements == NULL || strchr ("{:", last->token[0]) == NULL);
}

static gboolean
goes_on_in_next_line (const Reader *self, GPtrArray *statement)
{
  return awaits_body (statement)
         || (!self->is_indented
             && (is_operator (statement->pdata[statement->len - 1])
                 || strchr (OPERATORS "{", *self->at) != NULL));
}

static TdadOutline *read_group (Reader *self, char opening, int indent);

/* Returns FALSE at the end of its group. @indent is -1 inside brackets. */
static gboolean
read_statement (Reader *self, GPtrArray *statement, char opening, int indent)
{
  for (;;) {
    const char *before = self->at;
    int column = skip_gap (self);
    char next = *self->at;
    gboolean is_block = self->is_indented && indent >= 0 && column >= 0;

    if (next == '\0' || self->is_too_deep)
      return FALSE;
    if (is_block && column < indent) {
      self->at = before;
      return FALSE;
    }
    if (is_block && column > indent && statement->len > 0) {
      g_ptr_array_add (statement, read_group (self, ':', column));
    } else if (strchr (")]}", next) != NULL && indent < 0) {
      self->at++;
      return FALSE;
    } else if (next == ';' || (next == ',' && indent < 0)) {
      self->at++;
      return TRUE;
    } else if (column >= 0 && statement->len > 0
               && (indent >= 0 || (opening == '{' && !self->is_indented))
               && !goes_on_in_next_line (self, statement)) {
      return TRUE;
    } else if (strchr ("([{", next) != NULL) {
      self->at++;
      g_ptr_array_add (statement, read_group (self, next, -1));
    } else {
      g_ptr_array_add (
          statement, new_node (read_token (
                         self, statement->len > 0 ? statement->pdata[statement->len - 1] : NULL)));
    }
  }
}

static TdadOutline *
read_group (Reader *self, char opening, int indent)
{
  TdadOutline *group = new_node (g_strndup (&opening, 1));
  gboolean has_more = TRUE;

  group->statements = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  self->is_too_deep |= ++self->depth > MAX_DEPTH;
  while (has_more) {
    g_autoptr (GPtrArray) statement = new_statement ();

    has_more = read_statement (self, statement, opening, indent);
    if (statement->len > 0)
      g_ptr_array_add (group->statements, g_steal_pointer (&statement));
  }
  self->depth--;
  return group;
}

TdadOutline *
tdad_outline_parse (const char *path, const char *text)
{
  gboolean is_rust = g_str_has_suffix (path, ".rs");
  Reader reader
      = { text, .is_indented = g_str_has_suffix (path, ".py") || g_str_has_suffix (path, ".rb"),
          .is_compiled = is_rust || g_str_has_suffix (path, ".go"),
          .syntax = is_rust ? TDAD_SYNTAX_RUST : TDAD_SYNTAX_GO };
  g_autoptr (TdadOutline) file = read_group (&reader, ':', 0);

  return reader.is_too_deep ? NULL : g_steal_pointer (&file);
}

char *
tdad_outline_dup_shape (GPtrArray *statement)
{
  GString *shape = g_string_new (NULL);

  for (guint i = 0; i < statement->len; i++) {
    const char *token = ((TdadOutline *)statement->pdata[i])->token;
    g_string_append_printf (shape, "%s%s", i > 0 ? " " : "", token[0] == '"' ? "\"" : token);
  }
  return g_string_free (shape, FALSE);
}

void
tdad_outline_collect_tokens (GPtrArray *statement, GHashTable *tokens)
{
  for (guint i = 0; i < statement->len; i++) {
    TdadOutline *node = statement->pdata[i];

    if (node->statements == NULL)
      g_hash_table_add (tokens, node->token);
    for (guint j = 0; node->statements != NULL && j < node->statements->len; j++)
      tdad_outline_collect_tokens (node->statements->pdata[j], tokens);
  }
}
