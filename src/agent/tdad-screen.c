#include "agent/tdad-screen.h"

#define MAX_COLUMNS 512
#define MAX_ROWS 256
#define MAX_PENDING 64
#define ESCAPE '\033'

typedef enum { IN_TEXT, IN_ESCAPE, IN_CHARSET, IN_CONTROL, IN_STRING } State;

struct TdadScreen {
  gunichar *cells[MAX_ROWS]; /* 0 is blank */
  int columns, rows;
  int x, y; /* x is `columns` after the last cell of a row is written */
  int saved_x, saved_y;
  int top, bottom; /* the rows that scroll */
  gboolean takes_paste;
  State state;
  GString *pending; /* a control sequence's parameters, or the start of a character */
};

TdadScreen *
tdad_screen_new (guint columns, guint rows)
{
  TdadScreen *self = g_new0 (TdadScreen, 1);

  self->pending = g_string_new (NULL);
  tdad_screen_resize (self, columns, rows);
  return self;
}

void
tdad_screen_free (TdadScreen *self)
{
  for (int y = 0; y < MAX_ROWS; y++)
    g_free (self->cells[y]);
  g_string_free (self->pending, TRUE);
  g_free (self);
}

static void
move_to (TdadScreen *self, int x, int y)
{
  self->x = CLAMP (x, 0, self->columns - 1);
  self->y = CLAMP (y, 0, self->rows - 1);
}

static void
erase (TdadScreen *self, int y, int from, int to)
{
  for (int x = from; x < MIN (to, self->columns); x++)
    self->cells[y][x] = 0;
}

static void
erase_rows (TdadScreen *self, int from, int to)
{
  for (int y = from; y < to; y++)
    erase (self, y, 0, self->columns);
}

/* Moves the rows from @top to the bottom margin up, or with a negative @count down. */
static void
scroll (TdadScreen *self, int top, int count)
{
  int first = count > 0 ? top : self->bottom;
  int last = count > 0 ? self->bottom : top;
  int step = count > 0 ? 1 : -1;

  for (int i = 0; i < MIN (ABS (count), self->bottom - top + 1); i++) {
    gunichar *row = self->cells[first];

    for (int y = first; y != last; y += step)
      self->cells[y] = self->cells[y + step];
    self->cells[last] = row;
    erase_rows (self, last, last + 1);
  }
}

void
tdad_screen_resize (TdadScreen *self, guint columns, guint rows)
{
  int new_rows = CLAMP (rows, 1, MAX_ROWS);
  int lost = MAX (self->y + 1 - new_rows, 0);

  /* As a terminal does, keep the row that has the cursor. */
  self->bottom = self->rows - 1;
  scroll (self, 0, lost);
  erase_rows (self, new_rows, self->rows);
  self->columns = CLAMP (columns, 1, MAX_COLUMNS);
  self->rows = new_rows;
  self->top = 0;
  self->bottom = new_rows - 1;
  for (int y = 0; y < new_rows; y++)
    if (self->cells[y] == NULL)
      self->cells[y] = g_new0 (gunichar, MAX_COLUMNS);
  move_to (self, self->x, self->y - lost);
}

static void
feed_line (TdadScreen *self)
{
  if (self->y == self->bottom)
    scroll (self, self->top, 1);
  else
    self->y = MIN (self->y + 1, self->rows - 1);
}

static void
put (TdadScreen *self, gunichar character)
{
  if (g_unichar_iszerowidth (character))
    return;
  if (self->x >= self->columns) {
    self->x = 0;
    feed_line (self);
  }
  self->cells[self->y][self->x++] = character;
  if (g_unichar_iswide (character) && self->x < self->columns)
    self->cells[self->y][self->x++] = 0;
}

/* @part is 0 for after the cursor, 1 for before it, 2 for both. */
static void
erase_around (TdadScreen *self, int part, gboolean other_rows_too)
{
  if (part > 2)
    return;
  erase (self, self->y, part == 0 ? self->x : 0, part == 1 ? self->x + 1 : self->columns);
  if (other_rows_too)
    erase_rows (self, part == 0 ? self->y + 1 : 0, part == 1 ? self->y : self->rows);
}

static void
set_modes (TdadScreen *self, const char *modes, gboolean is_on)
{
  if (strstr (modes, "2004") != NULL)
    self->takes_paste = is_on;
  /* A switch to or from the alternate screen makes the old text irrelevant. */
  if (strstr (modes, "1049") != NULL)
    erase_rows (self, 0, self->rows);
}

static int
read_parameter (const char *text)
{
  return text != NULL && g_ascii_isdigit (*text) ? MIN (g_ascii_strtoull (text, NULL, 10), 9999)
                                                 : 0;
}

static void
control (TdadScreen *self, const char *parameters, char letter)
{
  const char *separator = strchr (parameters, ';');
  int first = read_parameter (parameters);
  int second = read_parameter (separator != NULL ? separator + 1 : NULL);
  int count = MAX (first, 1);

  switch (letter) {
  case 'A':
  case 'F':
    move_to (self, letter == 'A' ? self->x : 0, self->y - count);
    break;
  case 'B':
  case 'E':
    move_to (self, letter == 'B' ? self->x : 0, self->y + count);
    break;
  case 'C':
  case 'D':
    move_to (self, self->x + (letter == 'C' ? count : -count), self->y);
    break;
  case 'G':
    move_to (self, count - 1, self->y);
    break;
  case 'd':
    move_to (self, self->x, count - 1);
    break;
  case 'H':
  case 'f':
    move_to (self, second - 1, count - 1);
    break;
  case 'J':
  case 'K':
    erase_around (self, first, letter == 'J');
    break;
  case 'X':
    erase (self, self->y, self->x, self->x + count);
    break;
  case 'L':
  case 'M':
    scroll (self, self->y, letter == 'M' ? count : -count);
    break;
  case 'S':
  case 'T':
    scroll (self, self->top, letter == 'S' ? count : -count);
    break;
  case 'r':
    self->bottom = (second > 0 ? MIN (second, self->rows) : self->rows) - 1;
    self->top = MIN (count - 1, self->bottom);
    move_to (self, 0, 0);
    break;
  default:
    break;
  }
}

static State
read_control (TdadScreen *self, char byte)
{
  const char *parameters = self->pending->str;

  if (byte < '@') {
    if (self->pending->len < MAX_PENDING)
      g_string_append_c (self->pending, byte);
    return IN_CONTROL;
  }
  if (*parameters == '?' && (byte == 'h' || byte == 'l'))
    set_modes (self, parameters, byte == 'h');
  else if (parameters[strspn (parameters, "0123456789;")] == '\0')
    control (self, parameters, byte);
  g_string_truncate (self->pending, 0);
  return IN_TEXT;
}

static State
read_escape (TdadScreen *self, char byte)
{
  if (byte == '[')
    return IN_CONTROL;
  if (strchr ("]P_^X", byte) != NULL)
    return IN_STRING;
  if (byte == '7') {
    self->saved_x = self->x;
    self->saved_y = self->y;
  } else if (byte == '8') {
    move_to (self, self->saved_x, self->saved_y);
  } else if (byte == 'M' && self->y == self->top) {
    scroll (self, self->top, -1);
  } else if (byte == 'M') {
    move_to (self, self->x, self->y - 1);
  }
  return byte == '(' || byte == ')' ? IN_CHARSET : IN_TEXT;
}

static void
read_text (TdadScreen *self, char byte)
{
  if (byte == '\n') {
    feed_line (self);
  } else if (byte == '\r' || byte == '\b' || byte == '\t') {
    move_to (self, byte == '\r' ? 0 : byte == '\b' ? self->x - 1 : (self->x | 7) + 1, self->y);
  } else if (!g_ascii_iscntrl (byte)) {
    g_string_append_c (self->pending, byte);

    gunichar character = g_utf8_get_char_validated (self->pending->str, self->pending->len);
    if (character == (gunichar)-2)
      return;
    if (character != (gunichar)-1)
      put (self, character);
  }
  g_string_truncate (self->pending, 0);
}

void
tdad_screen_feed (TdadScreen *self, const char *bytes, gsize length)
{
  for (gsize i = 0; i < length; i++) {
    if (bytes[i] == ESCAPE) {
      self->state = IN_ESCAPE;
      g_string_truncate (self->pending, 0);
    } else if (self->state == IN_TEXT) {
      read_text (self, bytes[i]);
    } else if (self->state == IN_ESCAPE) {
      self->state = read_escape (self, bytes[i]);
    } else if (self->state == IN_CONTROL) {
      self->state = read_control (self, bytes[i]);
    } else if (self->state == IN_CHARSET || bytes[i] == '\a') {
      self->state = IN_TEXT;
    }
  }
}

char *
tdad_screen_dup_text (const TdadScreen *self)
{
  GString *text = g_string_new (NULL);

  for (int y = 0; y < self->rows; y++) {
    for (int x = 0; x < self->columns; x++)
      g_string_append_unichar (text, self->cells[y][x] != 0 ? self->cells[y][x] : ' ');
    while (text->len > 0 && text->str[text->len - 1] == ' ')
      g_string_truncate (text, text->len - 1);
    g_string_append_c (text, '\n');
  }
  return g_string_free (text, FALSE);
}

gboolean
tdad_screen_takes_paste (const TdadScreen *self)
{
  return self->takes_paste;
}
