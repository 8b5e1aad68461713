#include "ui/help/tdad-manual.h"
#include "base/tdad-text.h"
#include "import/parsing/tdad-markdown.h"

#define SPAN                                                                                       \
  "(?<ticks>`+) ?(?<code>.+?) ?\\k<ticks>(?!`)"                                                    \
  "|<kbd>(?<key>.*?)</kbd>"                                                                        \
  "|(?<picture>!)?\\[(?<label>[^]]*)\\]\\((?<address>[^)]*)\\)"                                    \
  "|\\*\\*(?<bold>.+?)\\*\\*"                                                                      \
  "|\\*(?<italic>[^*\\s][^*]*)\\*"                                                                 \
  "|\\\\(?<escaped>[[:punct:]])"
#define PAGE_LINK "\\[([^]]+)\\]\\(([\\w-]+\\.md)\\)"

static void append_spans (GString *markup, const char *text);

static void
append_text (GString *markup, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);

  g_string_append (markup, escaped);
}

static char *
dup_group (const GMatchInfo *match, const char *name)
{
  int start = -1;

  g_match_info_fetch_named_pos (match, name, &start, NULL);
  return start < 0 ? NULL : g_match_info_fetch_named (match, name);
}

static void
append_link (GString *markup, const char *label, const char *address)
{
  gboolean is_followed = g_str_has_prefix (address, "https://") || !strchr (address, '/');

  if (is_followed) {
    g_string_append (markup, "<a href=\"");
    append_text (markup, address, -1);
    g_string_append (markup, "\">");
  }
  append_spans (markup, label);
  if (is_followed)
    g_string_append (markup, "</a>");
}

static void
append_span (GString *markup, const GMatchInfo *match)
{
  static const struct {
    const char *group, *start, *end;
    gboolean has_spans;
  } styles[] = {
    { "code", "<span font_family=\"monospace\" size=\"92%\">", "</span>", FALSE },
    { "key", "", "", FALSE },
    { "escaped", "", "", FALSE },
    { "bold", "<b>", "</b>", TRUE },
    { "italic", "<i>", "</i>", TRUE },
  };
  g_autofree char *label = dup_group (match, "label"), *address = dup_group (match, "address");
  g_autofree char *picture = dup_group (match, "picture");

  if (label && !picture)
    append_link (markup, label, address);
  for (guint i = 0; i < G_N_ELEMENTS (styles); i++) {
    g_autofree char *text = dup_group (match, styles[i].group);

    if (!text)
      continue;
    g_string_append (markup, styles[i].start);
    if (styles[i].has_spans)
      append_spans (markup, text);
    else
      append_text (markup, text, -1);
    g_string_append (markup, styles[i].end);
  }
}

static void
append_spans (GString *markup, const char *text)
{
  static GRegex *span;
  g_autoptr (GMatchInfo) match = NULL;
  int done = 0;

  if (g_once_init_enter (&span))
    g_once_init_leave (&span, g_regex_new (SPAN, 0, 0, NULL));
  for (g_regex_match (span, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    int start, end;

    g_match_info_fetch_pos (match, 0, &start, &end);
    append_text (markup, text + done, start - done);
    append_span (markup, match);
    done = end;
  }
  append_text (markup, text + done, -1);
}

static void
add_cell (TdadManualPart *part, const char *text)
{
  GString *markup = g_string_new (NULL);

  append_spans (markup, text);
  g_ptr_array_add (part->cells, g_strstrip (g_string_free (markup, FALSE)));
}

/* As GitHub makes it, so that one link works there and here. */
static char *
dup_anchor (const char *heading)
{
  GString *anchor = g_string_new (NULL);

  for (const char *each = heading; *each; each = g_utf8_next_char (each)) {
    gunichar c = g_utf8_get_char (each);

    if (g_unichar_isalnum (c) || c == '-' || c == '_' || c == ' ')
      g_string_append_unichar (anchor, c == ' ' ? '-' : g_unichar_tolower (c));
  }
  return g_string_free (anchor, FALSE);
}

static void
read_table (TdadManualPart *part, GStrv lines)
{
  for (guint row = 0; lines[row]; row++) {
    g_auto (GStrv) cells = g_regex_split_simple ("(?<!\\\\)\\|", lines[row], 0, 0);

    /* Each line begins and ends with a bar, and the second only rules off the headings. */
    for (guint i = 1; row != 1 && cells[i] && cells[i + 1]; i++) {
      g_autoptr (GString) cell = g_string_new (cells[i]);

      g_string_replace (cell, "\\|", "|", 0);
      add_cell (part, cell->str);
    }
    if (row == 0)
      part->n_columns = part->cells->len;
  }
}

static void
read_verbatim (TdadManualPart *part, const TdadBlock *block)
{
  g_auto (GStrv) lines = g_strsplit (g_strchomp (block->source->str), "\n", -1);
  g_autoptr (GString) code = g_string_new (NULL);

  part->kind = lines[0][block->indent] == '|' ? TDAD_PART_TABLE : TDAD_PART_CODE;
  if (part->kind == TDAD_PART_TABLE) {
    read_table (part, lines);
    return;
  }
  for (guint i = 1; lines[i] && lines[i + 1]; i++)
    g_string_append_printf (code, "%s%s", i > 1 ? "\n" : "",
                            lines[i] + MIN (strspn (lines[i], " "), block->indent));
  g_ptr_array_add (part->cells, g_markup_escape_text (code->str, -1));
}

static void
free_part (gpointer data)
{
  TdadManualPart *part = data;

  g_free (part->mark);
  g_ptr_array_unref (part->cells);
  g_free (part);
}

static TdadManualPart *
make_part (const TdadBlock *block)
{
  TdadManualPart *part = g_new0 (TdadManualPart, 1);

  part->kind = TDAD_PART_PARAGRAPH;
  part->cells = g_ptr_array_new_with_free_func (g_free);
  part->n_columns = 1;
  if (block->kind == TDAD_BLOCK_VERBATIM) {
    read_verbatim (part, block);
    return part;
  }
  add_cell (part, block->text->str);
  if (block->kind == TDAD_BLOCK_HEADING) {
    part->kind = TDAD_PART_HEADING;
    part->level = block->level;
    part->mark = dup_anchor (block->text->str);
  } else if (block->kind == TDAD_BLOCK_ITEM) {
    part->kind = TDAD_PART_ITEM;
    part->level = block->indent > 0;
    part->mark
        = block->is_numbered ? tdad_text_capture ("(\\S+)", block->source->str) : g_strdup ("•");
  }
  return part;
}

/* The Markdown parser was made for importing plans, and starts a new block at each line that looks
 * like a step of a scenario. Such blocks are joined again. */
static gboolean
continues (const TdadBlock *block, const TdadBlock *before)
{
  return block->kind == TDAD_BLOCK_PARAGRAPH && !g_str_has_suffix (before->source->str, "\n\n")
         && (before->kind == TDAD_BLOCK_PARAGRAPH || before->kind == TDAD_BLOCK_ITEM);
}

GPtrArray *
tdad_manual_parse (const char *markdown)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func (free_part);
  g_autoptr (GString) text = g_string_new (markdown);

  /* The Markdown parser would read a fenced Gherkin example as prose. */
  g_string_replace (text, "```gherkin", "```", 0);

  g_autoptr (GPtrArray) blocks = tdad_markdown_parse (text->str);
  for (guint i = 0; i < blocks->len; i++) {
    const TdadBlock *block = blocks->pdata[i];

    for (; i + 1 < blocks->len && continues (blocks->pdata[i + 1], blocks->pdata[i]); i++)
      g_string_append_printf (block->text, " %s", ((TdadBlock *)blocks->pdata[i + 1])->text->str);

    TdadManualPart *part = make_part (block);
    if (part->kind == TDAD_PART_PARAGRAPH && tdad_text_is_blank (part->cells->pdata[0]))
      free_part (part);
    else
      g_ptr_array_add (parts, part);
  }
  return parts;
}

static void
free_entry (gpointer data)
{
  TdadManualEntry *entry = data;

  g_free (entry->group);
  g_free (entry->title);
  g_free (entry->file);
  g_free (entry);
}

GPtrArray *
tdad_manual_parse_contents (const char *markdown)
{
  GPtrArray *entries = g_ptr_array_new_with_free_func (free_entry);
  g_autoptr (GPtrArray) blocks = tdad_markdown_parse (markdown);
  g_autoptr (GRegex) link = g_regex_new ("^" PAGE_LINK, 0, 0, NULL);
  const char *group = "";

  for (guint i = 0; i < blocks->len; i++) {
    const TdadBlock *block = blocks->pdata[i];
    g_autoptr (GMatchInfo) match = NULL;

    if (block->kind == TDAD_BLOCK_HEADING)
      group = block->text->str;
    if (block->kind == TDAD_BLOCK_ITEM && g_regex_match (link, block->text->str, 0, &match)) {
      TdadManualEntry entry
          = { g_strdup (group), g_match_info_fetch (match, 1), g_match_info_fetch (match, 2) };

      g_ptr_array_add (entries, g_memdup2 (&entry, sizeof entry));
    }
  }
  return entries;
}
