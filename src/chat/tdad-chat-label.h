#pragma once
#include <glib.h>

/* The ways in which chats name a file. Each returns the path, or NULL. Only text that is nothing
 * but a label counts, since a sentence about a file is as often followed by a command. */

/* `FILE: a.js`, `### a.js` or "**`a.js`** (new):". Sets whether it has a word such as FILE. */
char *tdad_chat_label_from_line (const char *line, gboolean *is_explicit);

/* What follows a fence: `js a.js`, `js:a.js`, `js title="a.js"` or `a.js`. */
char *tdad_chat_label_from_fence (const char *info);

/* A block's first line: `// a.js` or `<!-- File: a.html -->`. */
char *tdad_chat_label_from_comment (const char *line);

/* The paths in `FILES: a.js, b.js`, or NULL. */
GStrv tdad_chat_label_list_announced (const char *line);
