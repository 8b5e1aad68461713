#include "cli/tdad-console.h"

#include "base/tdad-text.h"
#include "base/tdad-visible-text.h"
#include <unistd.h>

#define STATE_WIDTH 9
#define MAX_PENDING_BYTES 65536

static gboolean
has_colour (FILE *stream)
{
  static int answers[] = { [STDOUT_FILENO] = -1, [STDERR_FILENO] = -1 };
  int fd = fileno (stream);

  if (answers[fd] < 0)
    answers[fd] = isatty (fd) && tdad_text_is_blank (g_getenv ("NO_COLOR"))
                  && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;
  return answers[fd];
}

void
tdad_console_print (FILE *stream, TdadInk ink, const char *format, ...)
{
  static const int codes[] = { 0, 1, 2, 32, 33, 31, 34 };
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  g_autofree char *plain = tdad_text_from_output (text, strlen (text));
  /* Where both streams go to one file, they stay in order. */
  if (stream == stderr)
    fflush (stdout);
  if (ink != TDAD_INK_PLAIN && has_colour (stream))
    fprintf (stream, "\033[%dm%s\033[0m", codes[ink], plain);
  else
    fputs (plain, stream);
}

void
tdad_console_print_column (TdadInk ink, const char *text, glong width)
{
  glong padding = MAX (width - g_utf8_strlen (text, -1), 1);

  tdad_console_print (stdout, ink, "%s%*s", text, (int)padding, "");
}

TdadInk
tdad_console_get_ink (TdadTone tone)
{
  static const TdadInk inks[TDAD_N_TONES] = {
    [TDAD_TONE_AMBER] = TDAD_INK_AMBER, [TDAD_TONE_RED] = TDAD_INK_RED,
    [TDAD_TONE_BLUE] = TDAD_INK_BLUE,   [TDAD_TONE_GREY] = TDAD_INK_DIM,
    [TDAD_TONE_GREEN] = TDAD_INK_GREEN,
  };

  return inks[tone];
}

static void
print_labelled (TdadCondition condition, const char *label, glong width)
{
  static const char *const symbols[TDAD_N_CONDITIONS] = {
    [TDAD_CONDITION_NEEDS_YOU] = "?", [TDAD_CONDITION_RED] = "✗",
    [TDAD_CONDITION_ERROR] = "!",     [TDAD_CONDITION_WORKING] = "▸",
    [TDAD_CONDITION_STAGED] = "↑",    [TDAD_CONDITION_IN_REVIEW] = "↑",
    [TDAD_CONDITION_STALE] = "◌",     [TDAD_CONDITION_GREEN] = "✓",
  };
  TdadInk ink = tdad_console_get_ink (tdad_condition_get_tone (condition));

  tdad_console_print_column (ink, symbols[condition] != NULL ? symbols[condition] : "·", 2);
  tdad_console_print_column (ink, label, MAX (width, STATE_WIDTH));
}

void
tdad_console_print_condition (TdadCondition condition, glong width)
{
  print_labelled (condition, tdad_condition_get_label (condition), width);
}

void
tdad_console_print_state (TdadState state)
{
  print_labelled (tdad_condition_derive (&(TdadConditionFacts){ .state = state }),
                  tdad_state_get_label (state), 0);
}

static TdadInk
choose_diff_ink (const char *line)
{
  if (g_str_has_prefix (line, "--- ") || g_str_has_prefix (line, "+++ "))
    return TDAD_INK_BOLD;
  if (line[0] == '+' || line[0] == '-')
    return line[0] == '+' ? TDAD_INK_GREEN : TDAD_INK_RED;
  return line[0] == ' ' ? TDAD_INK_PLAIN : TDAD_INK_DIM;
}

void
tdad_console_print_diff (const char *diff)
{
  /* A person must see what is invisible, while a program needs the text as it is. */
  g_autofree char *visible
      = isatty (STDOUT_FILENO) ? tdad_visible_text_new (diff, strlen (diff)) : NULL;
  g_auto (GStrv) lines = g_strsplit_set (visible != NULL ? visible : diff, "\n", -1);

  for (guint i = 0; lines[i] != NULL && (lines[i][0] != '\0' || lines[i + 1] != NULL); i++)
    tdad_console_print (stdout, choose_diff_ink (lines[i]), "%s\n", lines[i]);
}

void
tdad_console_print_lines (GString *pending, GBytes *bytes, const char *indent)
{
  gsize start = 0;

  if (bytes != NULL)
    g_string_append_len (pending, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  while (start < pending->len) {
    const char *newline = memchr (pending->str + start, '\n', pending->len - start);
    gsize length = newline != NULL ? (gsize)(newline - pending->str) - start : pending->len - start;

    if (newline == NULL && bytes != NULL && length < MAX_PENDING_BYTES)
      break;

    g_autofree char *line = tdad_text_from_output (pending->str + start, length);
    tdad_console_print (stderr, indent[0] != '\0' ? TDAD_INK_DIM : TDAD_INK_PLAIN, "%s%s\n", indent,
                        line);
    start += length + 1;
  }
  g_string_erase (pending, 0, MIN (start, pending->len));
}

gboolean
tdad_console_can_ask (void)
{
  return isatty (STDIN_FILENO) && isatty (STDOUT_FILENO);
}

char *
tdad_console_read_line (const char *prompt)
{
  char reply[BUFSIZ];

  tdad_console_print (stdout, TDAD_INK_BOLD, "%s ", prompt);
  if (fflush (stdout) != 0 || fgets (reply, sizeof reply, stdin) == NULL)
    return NULL;
  return g_utf8_make_valid (g_strstrip (reply), -1);
}

gboolean
tdad_console_ask (const char *question)
{
  g_autofree char *reply = tdad_console_can_ask () ? tdad_console_read_line (question) : NULL;

  return reply != NULL && rpmatch (reply) == 1;
}
