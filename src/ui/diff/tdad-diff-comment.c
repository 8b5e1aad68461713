#include "ui/diff/tdad-diff-comment.h"

TdadLineComment *
tdad_diff_comment_copy (const TdadLineComment *self)
{
  TdadLineComment *copy = g_memdup2 (self, sizeof *self);

  copy->path = g_strdup (self->path);
  copy->code = g_strdup (self->code);
  copy->text = g_strdup (self->text);
  return copy;
}

static guint
get_number (const TdadLineComment *self, const TdadPatchLine *line)
{
  return self->is_old ? line->old_number : line->new_number;
}

TdadLineComment *
tdad_diff_comment_new (const TdadPatchFile *file, int first, int last)
{
  TdadLineComment *self = g_new0 (TdadLineComment, 1);

  self->path = g_strdup (file->path);
  if (last < 0)
    return self;

  const TdadPatchLine *line = tdad_patch_file_get_line (file, last);
  self->is_old = line->kind == TDAD_LINE_REMOVED;
  self->line = get_number (self, line);
  self->code = g_strdup (line->text);
  for (int i = MAX (first, 0); i < last && self->first_line == 0; i++)
    self->first_line = get_number (self, tdad_patch_file_get_line (file, i));
  return self;
}

int
tdad_diff_comment_find_line (const TdadLineComment *self, const TdadPatchFile *file)
{
  /* A line such as `}` occurs many times, so a comment on it matches only at the same line number.
   */
  gboolean may_move = self->code && self->code[strspn (self->code, " \t{}()[];,")] != '\0';
  guint nearest = may_move ? G_MAXUINT : 1;
  int found = -1;

  for (guint i = 0; self->line > 0 && i < file->lines->len; i++) {
    const TdadPatchLine *line = tdad_patch_file_get_line (file, i);
    guint number = get_number (self, line);
    guint distance = MAX (number, self->line) - MIN (number, self->line);

    if (number > 0 && distance < nearest && (!self->code || g_str_equal (line->text, self->code))) {
      nearest = distance;
      found = (int)i;
    }
  }
  return found;
}
