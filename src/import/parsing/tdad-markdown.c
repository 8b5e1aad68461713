#include "import/parsing/tdad-markdown.h"

#include "import/parsing/tdad-import-pattern.h"

#define TAB_WIDTH 4
#define HEADING "^#{1,6}(?:\\s+|(?=\\p{Lu}))(.*)$"
#define ITEM                                                                                       \
  "^(?:[-*+•]|\\d{1,4}(?:\\.\\d{1,4})*[.)]|\\d{1,4}(?:\\.\\d{1,4})+)\\s+(?:\\[[ xX]\\]\\s+)?(.*)$"
#define BOLD "`[^`]*`(*SKIP)(*FAIL)|(?<![\\w/*])\\*\\*([^*\\s/][^*]*)\\*\\*"
#define RULE "^(-{3,}|\\*{3,}|_{3,})$"
#define FENCE "^(`{3,}(?=[^`]*$)|~{3,})"
#define GHERKIN_FENCE "(?i)^[`~]+\\s*(gherkin|feature|cucumber)$"
#define OPENING_LINE                                                                               \
  "^(\\*\\*[^*]+([:：]\\*\\*|\\*\\*[:：])|[*_]*(Given|GIVEN|When|WHEN|Then|THEN|And|But|Scenario)" \
  "\\b)"

typedef struct {
  GPtrArray *blocks;
  TdadBlock *last;
  gboolean is_open; /* the next line may continue the last block */
  char *fence;      /* the marks of the open one, or NULL */
  gboolean is_in_gherkin;
  gboolean is_in_comment;
} Parser;

static void
free_block (gpointer data)
{
  TdadBlock *block = data;

  g_string_free (block->text, TRUE);
  g_string_free (block->source, TRUE);
  g_free (block);
}

static void
begin_block (Parser *self, TdadBlockKind kind, const char *line, const char *text)
{
  TdadBlock block = { .kind = kind, .text = g_string_new (text), .source = g_string_new (NULL) };

  for (; *line == ' ' || *line == '\t'; line++)
    block.indent += *line == '\t' ? TAB_WIDTH : 1;
  block.level = kind == TDAD_BLOCK_HEADING ? strspn (line, "#") : 0;
  block.is_numbered = kind == TDAD_BLOCK_ITEM && g_ascii_isdigit (*line);
  self->last = g_memdup2 (&block, sizeof block);
  self->is_open = kind != TDAD_BLOCK_HEADING && kind != TDAD_BLOCK_RULE;
  g_ptr_array_add (self->blocks, self->last);
}

static void
read_text (Parser *self, const char *line, const char *bare)
{
  g_autofree char *heading = self->is_in_gherkin ? NULL : tdad_import_capture (HEADING, bare);
  g_autofree char *item = tdad_import_capture (ITEM, bare);
  gboolean is_in_table = self->is_open && self->last->kind == TDAD_BLOCK_VERBATIM;

  if (heading != NULL)
    begin_block (self, TDAD_BLOCK_HEADING, line, heading);
  else if (tdad_import_matches (RULE, bare))
    begin_block (self, TDAD_BLOCK_RULE, line, "");
  else if (item != NULL)
    begin_block (self, TDAD_BLOCK_ITEM, line, item);
  else if (bare[0] == '|' && !is_in_table)
    begin_block (self, TDAD_BLOCK_VERBATIM, line, "");
  else if (bare[0] == '|')
    return;
  else if (!self->is_open || is_in_table || tdad_import_matches (OPENING_LINE, bare))
    begin_block (self, TDAD_BLOCK_PARAGRAPH, line, bare);
  else
    g_string_append_printf (self->last->text, " %s", bare);
}

/* Returns whether the line belongs to the source of the last block. */
static gboolean
read_line (Parser *self, const char *line, const char *bare)
{
  if (self->fence != NULL && g_str_has_prefix (bare, self->fence)
      && bare[strspn (bare, "`~")] == '\0') {
    gboolean was_gherkin = self->is_in_gherkin;

    g_clear_pointer (&self->fence, g_free);
    self->is_open = self->is_in_gherkin = FALSE;
    return !was_gherkin;
  }
  if (self->fence != NULL && !self->is_in_gherkin)
    return TRUE;
  if (self->fence == NULL && (self->fence = tdad_import_capture (FENCE, bare)) != NULL) {
    self->is_open = FALSE;
    self->is_in_gherkin = tdad_import_matches (GHERKIN_FENCE, bare);
    if (!self->is_in_gherkin)
      begin_block (self, TDAD_BLOCK_VERBATIM, line, "");
    return !self->is_in_gherkin;
  }
  if (bare[0] == '\0')
    self->is_open = FALSE;
  else
    read_text (self, line, bare);
  return self->last != NULL;
}

/* What follows a comment that begins the line or is still open. A comment that is never closed is
 * text, since it would hide all the rest. */
static const char *
skip_comment (Parser *self, const char *line, gboolean is_closed_later)
{
  const char *end = strstr (line, "-->");

  if (self->fence == NULL && is_closed_later
      && g_str_has_prefix (line + strspn (line, " \t"), "<!--"))
    self->is_in_comment = TRUE;
  if (!self->is_in_comment)
    return line;
  self->is_in_comment = end == NULL;
  return end != NULL ? end + strlen ("-->") : "";
}

/* Lines end in LF, and what word processors leave behind is plain. */
static char *
dup_clean (const char *text)
{
  GString *clean = g_string_sized_new (strlen (text));

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p)) {
    gunichar c = g_utf8_get_char (p);

    if (c == '\n' || (c == '\r' && p[1] != '\n') || c == '\v' || c == 0x85 || c == 0x2028
        || c == 0x2029)
      g_string_append_c (clean, '\n');
    else if (c == 0xa0)
      g_string_append_c (clean, ' ');
    else if (c == '\t' || (!g_unichar_iscntrl (c) && c != 0xfeff && c != 0x200b))
      g_string_append_unichar (clean, c);
  }
  return g_string_free (clean, FALSE);
}

GPtrArray *
tdad_markdown_parse (const char *text)
{
  g_autofree char *clean = dup_clean (text);
  const char *last_comment_end = g_strrstr (clean, "-->");
  Parser parser = { .blocks = g_ptr_array_new_with_free_func (free_block) };

  for (char *rest = clean, *start; (start = strsep (&rest, "\n")) != NULL;) {
    const char *line = skip_comment (&parser, g_strchomp (start),
                                     last_comment_end != NULL && start <= last_comment_end);

    if (line != start && line[0] == '\0')
      continue;
    if (read_line (&parser, line, line + strspn (line, " \t")))
      g_string_append_printf (parser.last->source, "%s\n", line);
  }
  g_free (parser.fence);
  return parser.blocks;
}

char *
tdad_markdown_join (GPtrArray *blocks)
{
  GString *text = g_string_new (NULL);
  gsize length = 0;

  for (guint i = 0; i < blocks->len; i++) {
    const TdadBlock *block = blocks->pdata[i];
    const TdadBlock *next = i + 1 < blocks->len ? blocks->pdata[i + 1] : NULL;
    gboolean is_bare
        = block->kind == TDAD_BLOCK_RULE || (block->level > 0 && next != NULL && next->level > 0);

    if (is_bare && length == 0)
      continue;

    g_autofree char *plain = block->kind == TDAD_BLOCK_VERBATIM
                                 ? g_strdup (block->source->str)
                                 : tdad_import_replace (BOLD, block->source->str, "\\1");
    if (block->kind == TDAD_BLOCK_HEADING)
      g_string_append_printf (text, "%s:\n", block->text->str);
    else
      g_string_append (text, plain);
    if (block->kind != TDAD_BLOCK_RULE)
      length = text->len;
  }
  return g_strchomp (g_string_free (g_string_truncate (text, length), FALSE));
}

char *
tdad_markdown_dup_plain (const char *text)
{
  return g_strstrip (tdad_import_replace ("`([^`]*)`|\\*\\*", text, "\\1"));
}
