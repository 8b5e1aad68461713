#pragma once
#include <glib.h>

/* Markdown as a flat list of blocks, which is as much of it as plans need. */

typedef enum {
  TDAD_BLOCK_HEADING,
  TDAD_BLOCK_PARAGRAPH,
  TDAD_BLOCK_ITEM,     /* of a list; an item within it is another block, indented further */
  TDAD_BLOCK_VERBATIM, /* fenced code, or a table */
  TDAD_BLOCK_RULE,
} TdadBlockKind;

typedef struct {
  TdadBlockKind kind;
  guint level; /* of a heading */
  guint indent;
  gboolean is_numbered;
  GString *text;   /* on one line, without the marks of a heading or a list */
  GString *source; /* its lines as they were written, with the blank ones that follow */
} TdadBlock;

/* Returns TdadBlocks. @text is UTF-8. HTML comments are left out, and a fence of Gherkin is read as
 * if it were not fenced. Each line that begins a step, a scenario or a bold label begins a block.
 */
GPtrArray *tdad_markdown_parse (const char *text);

/* @blocks as a description, which cards show as it is: without the marks of headings and bold type,
 * and without rules at its ends. */
char *tdad_markdown_join (GPtrArray *blocks);

/* @text without the marks of bold type and code, for a title. */
char *tdad_markdown_dup_plain (const char *text);
