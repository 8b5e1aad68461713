#pragma once
#include <glib.h>

/* Shortens and fences captured text for a prompt, so that the text fits and cannot be mistaken
 * for instructions. All calls are pure. */

/* Which part of a long text is worth keeping. */
typedef enum {
  TDAD_KEEP_START,
  TDAD_KEEP_BOTH_ENDS, /* an error: its message comes first, and its stack last */
  TDAD_KEEP_END,       /* a log */
} TdadKeep;

/* @text in about @limit bytes at most, cut between characters, with a mark where it was cut. */
char *tdad_clip (const char *text, gsize limit, TdadKeep keep);

/* @text whole, in a Markdown fence that nothing in it can close. No final newline. */
char *tdad_fence (const char *text, const char *language);

/* Appends captured text as a fenced paragraph of plain text, in about @limit bytes at most. */
void tdad_quote_append (GString *output, const char *text, gsize limit, TdadKeep keep);

/* A log with its repeated lines, or runs of lines, given once and counted. If it is still longer
 * than @limit, lines that differ only in their numbers count as repeats too. NULL gives NULL. */
char *tdad_fold (const char *text, gsize limit);

/* @word for a shell command that people or agents read: in quotes only if it needs them. */
char *tdad_quote_word (const char *word);
