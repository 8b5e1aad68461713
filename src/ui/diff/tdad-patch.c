#include "ui/diff/tdad-patch.h"
#include "base/tdad-folders.h"
#include "base/tdad-path.h"
#include "base/tdad-visible-text.h"
#include "stack/tdad-file-role.h"
#include "status/tdad-strength-wording.h"

/* Keeps the sums of a damaged hunk from overflowing. */
#define HIGHEST_NUMBER 999999999
#define LONGEST_OPEN_COMMENT 60

typedef struct {
  TdadPatch *patch;
  TdadPatchFile *file;
  gboolean awaits_names; /* it has had git's own heading, and not yet `---` */
  guint old_number;      /* of the next line */
  guint new_number;
  guint old_left; /* in the hunk, where `--- ` is just a removed line */
  guint new_left;
} Parser;

static void
clear_mark (gpointer data)
{
  g_free (((TdadPatchMark *)data)->text);
}

static void
file_free (gpointer data)
{
  TdadPatchFile *self = data;

  g_free (self->path);
  g_free (self->old_path);
  g_free (self->old_mode);
  g_free (self->new_mode);
  g_free (self->remark);
  g_array_unref (self->lines);
  g_array_unref (self->marks);
  g_free (self);
}

static void
replace (char **field, char *value)
{
  g_free (*field);
  *field = value;
}

static void
begin_file (Parser *parser)
{
  parser->file = g_new0 (TdadPatchFile, 1);
  parser->file->path = g_strdup ("");
  parser->file->lines = g_array_new (FALSE, FALSE, sizeof (TdadPatchLine));
  parser->file->marks = g_array_new (FALSE, FALSE, sizeof (TdadPatchMark));
  g_array_set_clear_func (parser->file->marks, clear_mark);
  g_ptr_array_add (parser->patch->files, parser->file);
}

/* git quotes a name with unusual characters as C does, and ends one that has a space with a tab. */
static char *
read_name (const char *name)
{
  if (*name != '"')
    return g_strndup (name, strcspn (name, "\t"));

  g_autoptr (GString) bytes = g_string_new (NULL);
  for (const char *p = name + 1; *p && *p != '"'; p++) {
    static const char letters[] = "abfnrtv";
    char byte = *p;

    if (*p == '\\' && strspn (p + 1, "01234567") >= 3) {
      byte = (char)((p[1] - '0') << 6 | (p[2] - '0') << 3 | (p[3] - '0'));
      p += 3;
    } else if (*p == '\\' && p[1]) {
      const char *letter = strchr (letters, *++p);

      byte = letter ? "\a\b\f\n\r\t\v"[letter - letters] : *p;
    }
    g_string_append_c (bytes, byte);
  }

  g_autofree char *visible = tdad_visible_text_new (bytes->str, bytes->len);
  GString *line = g_string_new (visible);
  g_string_replace (line, "\r", "‹U+000D›", 0);
  g_string_replace (line, "\n", "‹U+000A›", 0);
  return g_string_free (line, FALSE);
}

/* Returns FALSE for a side on which there is no file. */
static gboolean
take_name (TdadPatchFile *file, const char *text)
{
  g_autofree char *name = read_name (text);

  if (g_str_equal (name, "/dev/null"))
    return FALSE;
  replace (
      &file->path,
      g_strdup (g_str_has_prefix (name, "a/") || g_str_has_prefix (name, "b/") ? name + 2 : name));
  return TRUE;
}

/* `a/NAME b/NAME`, where NAME may hold anything. Names that differ are repeated in later lines. */
static void
take_git_names (TdadPatchFile *file, const char *names)
{
  const char *middle = names + strlen (names) / 2;

  if (*middle == ' ')
    take_name (file, middle + 1);
}

/* `-3,7` has seven lines, and `-3` one. */
static void
read_range (const char *heading, char side, guint *first, guint *length)
{
  const char *range = strchr (heading, side);
  char *end = NULL;
  guint64 start = range ? g_ascii_strtoull (range + 1, &end, 10) : 1;
  guint64 count = end && *end == ',' ? g_ascii_strtoull (end + 1, NULL, 10) : 1;

  *first = CLAMP (start, 1, HIGHEST_NUMBER);
  *length = MIN (count, HIGHEST_NUMBER);
}

static void
begin_hunk (Parser *parser, const char *heading)
{
  TdadPatchLine line = { .kind = TDAD_LINE_HUNK, .text = heading, .length = strlen (heading) };

  parser->awaits_names = FALSE;
  read_range (heading, '-', &parser->old_number, &parser->old_left);
  read_range (heading, '+', &parser->new_number, &parser->new_left);
  g_array_append_val (parser->file->lines, line);
}

/* Returns FALSE if @text is no line of the hunk, which has then ended early. */
static gboolean
take_hunk_line (Parser *parser, const char *text, guint length, gboolean has_cr)
{
  gboolean is_old = *text != '+';
  gboolean is_new = *text != '-';

  /* Editors and mail strip the space from an empty line. */
  if (!strchr ("+- ", *text) || (is_old && !parser->old_left) || (is_new && !parser->new_left)) {
    parser->old_left = parser->new_left = 0;
    return FALSE;
  }

  TdadPatchLine line = {
    .kind = !is_old   ? TDAD_LINE_ADDED
            : !is_new ? TDAD_LINE_REMOVED
                      : TDAD_LINE_CONTEXT,
    .text = text + (length > 0),
    .length = length - (length > 0),
    .old_number = is_old ? parser->old_number++ : 0,
    .new_number = is_new ? parser->new_number++ : 0,
    .has_cr = has_cr,
  };
  parser->old_left -= is_old;
  parser->new_left -= is_new;
  g_array_append_val (parser->file->lines, line);
  return TRUE;
}

/* What is said about the line above. */
static gboolean
take_footnote (TdadPatchFile *file, const char *text)
{
  int last = (int)file->lines->len - 1;

  if (last >= 0 && *text == '\\') {
    g_array_index (file->lines, TdadPatchLine, last).lacks_newline = TRUE;
    return TRUE;
  }
  if (last >= 0 && g_str_has_prefix (text, TDAD_DIFF_MARK)) {
    TdadPatchMark mark = { last, g_strdup (text + strlen (TDAD_DIFF_MARK)) };

    g_array_append_val (file->marks, mark);
    return TRUE;
  }
  return FALSE;
}

static const char *
skip (const char *text, const char *prefix)
{
  return g_str_has_prefix (text, prefix) ? text + strlen (prefix) : NULL;
}

/* `0000000..e69de29`, with SHA-1 or SHA-256. */
static gboolean
is_empty_blob_added (const char *hashes)
{
  return strstr (hashes, "..e69de29") || strstr (hashes, "..473a0f4");
}

static void
take_heading (Parser *parser, const char *text)
{
  TdadPatchFile *file = parser->file;
  const char *rest;

  if ((rest = skip (text, "+++ "))) {
    file->is_deleted = !take_name (file, rest);
  } else if ((rest = skip (text, "new file mode ")) || (rest = skip (text, "new mode "))) {
    file->is_new = g_str_has_prefix (text, "new file");
    replace (&file->new_mode, g_strdup (rest));
  } else if ((rest = skip (text, "old mode "))) {
    replace (&file->old_mode, g_strdup (rest));
  } else if (skip (text, "deleted file mode ")) {
    file->is_deleted = TRUE;
  } else if ((rest = skip (text, "rename from ")) || (rest = skip (text, "copy from "))) {
    file->is_copy = *text == 'c';
    replace (&file->old_path, read_name (rest));
  } else if ((rest = skip (text, "rename to ")) || (rest = skip (text, "copy to "))) {
    replace (&file->path, read_name (rest));
  } else if ((rest = skip (text, "index ")) && file->is_new && is_empty_blob_added (rest)) {
    parser->awaits_names = FALSE;
  } else if (skip (text, "Binary files ") || skip (text, "GIT binary patch")) {
    file->is_binary = TRUE;
  } else if ((rest = skip (text, "# "))) {
    replace (&file->remark, g_strdup (rest));
  }
}

/* A file that git shows without lines may be followed by one that has no heading of git's. */
static gboolean
is_old_name (const TdadPatchFile *file, const char *text)
{
  g_autofree char *name = read_name (text);

  if (file->is_binary)
    return FALSE;
  return file->is_new ? g_str_equal (name, "/dev/null")
                      : g_str_has_suffix (name, file->old_path ? file->old_path : file->path);
}

static void
take_line (Parser *parser, const char *text, guint length, gboolean has_cr)
{
  const char *rest;

  if (parser->file
      && (take_footnote (parser->file, text) || take_hunk_line (parser, text, length, has_cr)))
    return;
  if ((rest = skip (text, "diff --git "))) {
    begin_file (parser);
    take_git_names (parser->file, rest);
    parser->awaits_names = TRUE;
  } else if ((rest = skip (text, "--- "))) {
    if (!parser->awaits_names || !is_old_name (parser->file, rest))
      begin_file (parser);
    parser->awaits_names = FALSE;
    parser->file->is_new = !take_name (parser->file, rest);
  } else if (parser->file && skip (text, "@@ ")) {
    begin_hunk (parser, text);
  } else if (parser->file && parser->file->lines->len == 0) {
    take_heading (parser, text);
  }
}

static TdadPatchGroup
choose_group (const char *path)
{
  /* The rest of .tdad/ holds tests, and the settings that decide how they run. */
  gboolean is_record = tdad_path_is_within (path, TDAD_FOLDER)
                       && (tdad_path_is_proof (path) || tdad_path_is_workflow (path));

  if (is_record || tdad_path_is_lockfile (path))
    return TDAD_PATCH_GENERATED;
  if (tdad_path_is_test_side (path))
    return TDAD_PATCH_TESTS;
  return tdad_path_is_documentation (path, NULL) || tdad_path_is_tooling (path) ? TDAD_PATCH_OTHER
                                                                                : TDAD_PATCH_APP;
}

static void
finish_file (gpointer data, gpointer patch)
{
  TdadPatchFile *file = data;
  gboolean has_ending[2] = { FALSE, FALSE };

  for (guint i = 0; i < file->lines->len; i++) {
    const TdadPatchLine *line = tdad_patch_file_get_line (file, i);

    file->n_added += line->kind == TDAD_LINE_ADDED;
    file->n_removed += line->kind == TDAD_LINE_REMOVED;
    file->highest_number = MAX (file->highest_number, MAX (line->old_number, line->new_number));
    if (line->kind != TDAD_LINE_HUNK && !line->lacks_newline)
      has_ending[line->has_cr] = TRUE;
  }
  file->has_mixed_endings = has_ending[FALSE] && has_ending[TRUE];
  file->group = choose_group (file->path);
  ((TdadPatch *)patch)->n_added += file->n_added;
  ((TdadPatch *)patch)->n_removed += file->n_removed;
}

static int
compare_groups (gconstpointer a, gconstpointer b)
{
  return (int)(*(TdadPatchFile *const *)a)->group - (int)(*(TdadPatchFile *const *)b)->group;
}

TdadPatch *
tdad_patch_parse (const char *diff)
{
  TdadPatch *self = g_new0 (TdadPatch, 1);
  Parser parser = { .patch = self };

  self->files = g_ptr_array_new_with_free_func (file_free);
  self->text = tdad_visible_text_new (diff, strlen (diff));
  for (char *line = self->text, *next; *line; line = next) {
    char *end = strchrnul (line, '\n');
    gboolean has_cr = end > line && end[-1] == '\r';

    next = *end ? end + 1 : end;
    end -= has_cr;
    *end = '\0';
    take_line (&parser, line, end - line, has_cr);
  }
  g_ptr_array_foreach (self->files, finish_file, self);
  g_ptr_array_sort (self->files, compare_groups);
  return self;
}

void
tdad_patch_free (TdadPatch *self)
{
  g_ptr_array_unref (self->files);
  g_free (self->text);
  g_free (self);
}

int
tdad_patch_find_file (const TdadPatch *self, const char *path)
{
  for (guint i = 0; i < self->files->len; i++)
    if (g_str_equal (tdad_patch_get_file (self, i)->path, path))
      return (int)i;
  return -1;
}

int
tdad_patch_file_find_line (const TdadPatchFile *self, guint number)
{
  for (guint i = 0; number > 0 && i < self->lines->len; i++)
    if (tdad_patch_file_get_line (self, i)->new_number == number)
      return (int)i;
  return -1;
}

guint
tdad_patch_file_find_number (const TdadPatchFile *self, int line)
{
  guint number = 0;
  gboolean is_reached = FALSE;

  for (int i = 0; i < (int)self->lines->len; i++) {
    const TdadPatchLine *each = tdad_patch_file_get_line (self, i);

    if (is_reached && each->kind == TDAD_LINE_HUNK && number > 0)
      break;
    is_reached |= line < 0 ? (each->old_number > 0) != (each->new_number > 0) : i == line;
    number = MAX (number, each->new_number);
    if (is_reached && each->new_number > 0)
      break;
  }
  return number;
}

/* Quotes at the end of a line open a string if they follow `=` or `(`, or stand alone under `:`. */
static gboolean
opens_string (const char *above, const char *text, const char *quotes)
{
  g_autofree char *before = g_strstrip (g_strndup (text, quotes - text));

  if (*before == '\0')
    return g_str_has_suffix (above, ":");
  return g_regex_match_simple ("[=(,] ?[a-z]{0,2}$", before, 0, 0);
}

const char *
tdad_patch_file_find_open_comment (const TdadPatchFile *self, int line, const char *start,
                                   const char *end)
{
  const TdadPatchLine *first = tdad_patch_file_get_line (self, line);
  const char *above = "";

  if (!start || !end || first->new_number == 1 || first->old_number == 1)
    return NULL;
  for (int i = line; i < MIN (line + LONGEST_OPEN_COMMENT, (int)self->lines->len); i++) {
    const TdadPatchLine *each = tdad_patch_file_get_line (self, i);
    const char *opening = strstr (each->text, start);
    const char *closing = strstr (each->text, end);

    if (each->kind == TDAD_LINE_HUNK || (opening && opening != closing))
      break;
    if (closing)
      return closing[strlen (end)] == '\0'
                     && !(opening && opens_string (above, each->text, opening))
                 ? start
                 : NULL;
    above = each->text;
  }
  return NULL;
}
