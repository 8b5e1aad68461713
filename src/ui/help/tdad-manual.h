#pragma once
#include <glib.h>

/* Parses the pages of docs/, which are built into the program, into parts that GtkLabels can
 * show. It understands only as much Markdown as those pages use, and never fails. */

#define TDAD_MANUAL_FOLDER "docs"
#define TDAD_MANUAL_CONTENTS "README.md"

typedef enum {
  TDAD_PART_HEADING,
  TDAD_PART_PARAGRAPH,
  TDAD_PART_ITEM,
  TDAD_PART_CODE,
  TDAD_PART_TABLE,
} TdadPartKind;

typedef struct {
  TdadPartKind kind;
  guint level;      /* of a heading; of an item, how deep it is in lists, from 0 */
  char *mark;       /* a heading's anchor, or an item's bullet or number */
  GPtrArray *cells; /* Pango markup with links: one, or a table's, row by row */
  guint n_columns;
} TdadManualPart;

/* Returns TdadManualParts. Pictures are left out, and so are links that lead out of docs/ to
 * anything but the web. */
GPtrArray *tdad_manual_parse (const char *markdown);

typedef struct {
  char *group;
  char *title;
  char *file;
} TdadManualEntry;

/* A TdadManualEntry for each page that the table of contents links to, in its order. */
GPtrArray *tdad_manual_parse_contents (const char *markdown);
