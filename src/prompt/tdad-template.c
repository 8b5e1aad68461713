#include "prompt/tdad-template.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_DEPTH 32
/* Nested loops multiply, so a shallow template can still ask for endless work. */
#define MAX_STEPS 1000000
#define MAX_BYTES ((gsize)64 << 20)

typedef enum { TEXT, VALUE, IF, EACH, ELSE, END_IF, END_EACH } Kind;

typedef struct {
  Kind kind;
  const char *start, *end; /* in the template */
  char *name;
  guint otherwise; /* of a block: the index of its `else`, or of its end if it has none */
  guint close;
} Token;

/* The variables, or one item of a loop. */
typedef struct Scope Scope;
struct Scope {
  const Scope *outer;
  JsonNode *value;
  guint number; /* from 1; 0 outside loops */
};

typedef struct {
  const char *path;
  const char *text;
  GArray *tokens;
  GString *output;
  guint steps;
} Template;

static Token *
token_at (const Template *self, guint index)
{
  return &g_array_index (self->tokens, Token, index);
}

static void
token_clear (gpointer token)
{
  g_free (((Token *)token)->name);
}

static gboolean
fail_at (const Template *self, const Token *token, const char *reason, GError **error)
{
  g_autofree char *source = g_strndup (token->start, token->end - token->start);
  g_autofree char *tag = tdad_text_to_line (g_strstrip (source), 60);
  guint line = 1;

  for (const char *at = self->text; at < token->start; at++)
    line += *at == '\n';
  return tdad_fail_invalid (error, "%s:%u: %s: %s", self->path, line, tag, reason);
}

static gboolean
starts_block (const char *tag, const char *keyword)
{
  gsize length = strlen (keyword);

  return strncmp (tag, keyword, length) == 0 && (!tag[length] || g_ascii_isspace (tag[length]));
}

static void
classify (Token *token)
{
  g_autofree char *tag = g_strndup (token->start + 2, token->end - token->start - 4);
  const char *name = g_strstrip (tag);

  if (starts_block (tag, "#if") || starts_block (tag, "#each")) {
    token->kind = tag[1] == 'i' ? IF : EACH;
    name += strcspn (tag, " \t");
  } else if (g_str_equal (tag, "else")) {
    token->kind = ELSE;
  } else if (g_str_equal (tag, "/if")) {
    token->kind = END_IF;
  } else if (g_str_equal (tag, "/each")) {
    token->kind = END_EACH;
  }
  token->name = g_strdup (name + strspn (name, " \t"));
}

/* A block tag that is alone on its line takes the line with it. */
static void
take_own_line (Token *token, const char *text)
{
  const char *start = token->start;
  const char *end = token->end + strspn (token->end, " \t\r");

  while (start > text && (start[-1] == ' ' || start[-1] == '\t'))
    start--;
  if ((start == text || start[-1] == '\n') && (*end == '\n' || *end == '\0')) {
    token->start = start;
    token->end = *end ? end + 1 : end;
  }
}

static void
add_text (Template *self, const char *start, const char *end)
{
  Token token = { .kind = TEXT, .start = start, .end = end };

  g_array_append_val (self->tokens, token);
}

static void
split (Template *self)
{
  const char *rest = self->text;
  const char *at = rest;

  while ((at = strstr (at, "{{"))) {
    const char *close = at + 2 + strcspn (at + 2, "{}\n");
    Token token = { .kind = VALUE, .start = at };

    if (close[0] != '}' || close[1] != '}') {
      at++;
      continue;
    }
    token.end = close + 2;
    classify (&token);
    if (token.kind != VALUE)
      take_own_line (&token, self->text);
    add_text (self, rest, token.start);
    g_array_append_val (self->tokens, token);
    at = rest = token.end;
  }
  add_text (self, rest, strchr (rest, '\0'));
}

static gboolean
pair_blocks (Template *self, GError **error)
{
  Token *open[MAX_DEPTH];
  guint depth = 0;

  for (guint i = 0; i < self->tokens->len; i++) {
    Token *token = token_at (self, i);
    Token *block = depth ? open[depth - 1] : NULL;

    if (token->kind == IF || token->kind == EACH) {
      if (!*token->name)
        return fail_at (self, token, _("this block needs a variable"), error);
      if (depth == MAX_DEPTH)
        return fail_at (self, token, _("blocks are nested too deeply"), error);
      open[depth++] = token;
    } else if (token->kind == ELSE) {
      if (!block || block->otherwise)
        return fail_at (self, token,
                        _("this tag is outside any block, or its block already has an else"),
                        error);
      block->otherwise = i;
    } else if (token->kind == END_IF || token->kind == END_EACH) {
      if (!block || (block->kind == IF) != (token->kind == END_IF))
        return fail_at (self, token, _("this does not close the block opened last"), error);
      block->close = i;
      block->otherwise = block->otherwise ? block->otherwise : i;
      depth--;
    }
  }
  return depth == 0 || fail_at (self, open[depth - 1], _("this block is never closed"), error);
}

static JsonNode *
get_member (JsonNode *node, const char *name)
{
  if (!node || !JSON_NODE_HOLDS_OBJECT (node))
    return NULL;
  return json_object_get_member (json_node_get_object (node), name);
}

/* NULL if there is no such variable. */
static JsonNode *
dup_value (const Scope *scope, const char *name)
{
  g_auto (GStrv) parts = NULL;
  JsonNode *node = NULL;

  for (; g_str_has_prefix (name, "../"); name += 3)
    scope = scope->outer ? scope->outer : scope;
  if (g_str_equal (name, "@index"))
    return scope->number ? json_node_init_int (json_node_alloc (), scope->number) : NULL;
  if (!*name)
    return NULL;

  parts = g_strsplit (name, ".", -1);
  if (g_str_equal (parts[0], "this"))
    node = scope->number ? scope->value : NULL;
  else
    for (; scope && !node; scope = scope->outer)
      node = get_member (scope->value, parts[0]);
  for (guint i = 1; parts[i]; i++)
    node = get_member (node, parts[i]);
  return node ? json_node_ref (node) : NULL;
}

static gboolean
is_true (JsonNode *node)
{
  if (!node || JSON_NODE_HOLDS_NULL (node))
    return FALSE;
  if (JSON_NODE_HOLDS_OBJECT (node))
    return TRUE;
  if (JSON_NODE_HOLDS_ARRAY (node))
    return json_array_get_length (json_node_get_array (node)) > 0;
  if (json_node_get_value_type (node) == G_TYPE_STRING)
    return !tdad_text_is_blank (json_node_get_string (node));
  return json_node_get_double (node) != 0;
}

static void
append_value (GString *output, JsonNode *node)
{
  g_autofree char *json = NULL;

  if (JSON_NODE_HOLDS_NULL (node))
    return;
  if (json_node_get_value_type (node) != G_TYPE_STRING)
    json = json_to_string (node, FALSE);
  g_string_append (output, json ? json : json_node_get_string (node));
}

static gboolean render_range (Template *self, guint from, guint to, const Scope *scope,
                              GError **error);

static gboolean
render_block (Template *self, guint index, JsonNode *value, const Scope *scope, GError **error)
{
  const Token *block = token_at (self, index);
  JsonArray *items;

  if (!is_true (value) || (block->kind == EACH && !JSON_NODE_HOLDS_ARRAY (value)))
    return render_range (self, block->otherwise + 1, block->close, scope, error);
  if (block->kind == IF)
    return render_range (self, index + 1, block->otherwise, scope, error);

  items = json_node_get_array (value);
  for (guint i = 0; i < json_array_get_length (items); i++) {
    Scope item = { scope, json_array_get_element (items, i), i + 1 };

    self->steps++;
    if (!render_range (self, index + 1, block->otherwise, &item, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
render_range (Template *self, guint from, guint to, const Scope *scope, GError **error)
{
  for (guint i = from; i < to; i++) {
    const Token *token = token_at (self, i);
    g_autoptr (JsonNode) value = token->kind == TEXT ? NULL : dup_value (scope, token->name);

    if (token->kind != TEXT && (++self->steps > MAX_STEPS || self->output->len > MAX_BYTES))
      return fail_at (self, token, _("the loops of this template produce too much text"), error);
    if (token->kind == IF || token->kind == EACH) {
      if (!render_block (self, i, value, scope, error))
        return FALSE;
      i = token->close;
    } else if (value) {
      append_value (self->output, value);
    } else {
      g_string_append_len (self->output, token->start, token->end - token->start);
    }
  }
  return TRUE;
}

char *
tdad_template_render (const char *path, const char *text, JsonObject *variables, GError **error)
{
  g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (Token));
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), variables);
  Template self = { .path = path, .text = text, .tokens = tokens, .output = output };
  Scope scope = { .value = root };

  g_array_set_clear_func (tokens, token_clear);
  split (&self);
  if (!pair_blocks (&self, error) || !render_range (&self, 0, tokens->len, &scope, error))
    return NULL;
  return g_string_free (g_steal_pointer (&output), FALSE);
}
