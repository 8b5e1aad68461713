#pragma once
#include "status/tdad-tone.h"
#include <stdio.h>

/* Printing to the terminal, and asking the user. Results go to stdout, and progress and errors to
 * stderr. */

typedef enum {
  TDAD_INK_PLAIN,
  TDAD_INK_BOLD,
  TDAD_INK_DIM,
  TDAD_INK_GREEN,
  TDAD_INK_AMBER,
  TDAD_INK_RED,
  TDAD_INK_BLUE,
} TdadInk;

/* Prints UTF-8, in colour on a terminal. Control characters in the text are dropped, so that a
 * title or a test's output cannot drive the terminal. */
void tdad_console_print (FILE *stream, TdadInk ink, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Prints @text, then spaces up to @width characters. */
void tdad_console_print_column (TdadInk ink, const char *text, glong width);

TdadInk tdad_console_get_ink (TdadTone tone);

/* `✓ green   `, as a column on stdout. Its label gets at least @width characters. */
void tdad_console_print_condition (TdadCondition condition, glong width);

/* The same for what one run of tests has found. */
void tdad_console_print_state (TdadState state);

/* A unified diff, on stdout. */
void tdad_console_print_diff (const char *diff);

/* Prints a program's output on stderr as it comes, in whole lines that start with @indent. The
 * rest waits in @pending, until @bytes is NULL. */
void tdad_console_print_lines (GString *pending, GBytes *bytes, const char *indent);

/* Whether somebody is at a terminal to answer. */
gboolean tdad_console_can_ask (void);

/* The line that the user types, without surrounding white space. NULL at the end of input. */
char *tdad_console_read_line (const char *prompt);

/* Whether the user answers yes. With nobody to ask, the answer is no. */
gboolean tdad_console_ask (const char *question);
