#include "chat/tdad-chat-answer.h"

#include "base/tdad-error.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "chat/tdad-chat-fault.h"
#include "chat/tdad-chat-label.h"
#include "stack/tdad-file-role.h"
#include <glib/gi18n.h>

#define MOST_BLOCKS 500
/* The clipboard often still holds the prompt, whose examples look like files. */
#define PROMPT_MARK "\n- `STUCK: <why>`: "
#define SHORTEST_FENCE 3
#define DOC_QUOTES "\"\"\""
#define DIFF_START                                                                                 \
  "\\A(diff --git |--- \\S.*\\n\\+\\+\\+ |@@ -\\d|<{7} SEARCH|\\*\\*\\* Begin Patch)"
#define PROGRAM                                                                                    \
  "(npm|npx|pnpm|yarn|bun|deno|node|python3?|pip3?|pytest|uv|poetry|source|cargo|go|make|docker|"  \
  "git|cd|mkdir|cp|chmod|curl|tdad|\\./[\\w./-]++)"
#define COMMAND                                                                                    \
  "^\\s*+(\\$ )?(export [A-Z_]++=|([A-Z_]++=\\S*+ |sudo )*+" PROGRAM "( (?![=(])|\\s*+$))"

typedef struct {
  char mark;
  gsize length; /* 0 if the line is no fence */
  gsize indent;
  const char *info;
} Fence;

typedef struct {
  GStrv lines;
  guint next;
  guint prose_start; /* the line after the last block */
  TdadChatAnswer *answer;
  GStrv announced;
} Parser;

static Fence
read_fence (const char *line)
{
  Fence fence = { .indent = strspn (line, " \t") };
  const char *start = line + fence.indent;

  fence.mark = *start;
  fence.length = strspn (start, fence.mark == '~' ? "~" : "`");
  fence.info = start + fence.length + strspn (start + fence.length, " \t");
  if (fence.length < SHORTEST_FENCE || strchr (fence.info, fence.mark) != NULL)
    fence.length = 0;
  return fence;
}

/* Whether @fence can close @open. A fence that is indented further is part of the file, as a doc
 * string in Gherkin is. */
static gboolean
can_close (Fence fence, Fence open)
{
  return fence.mark == open.mark && fence.length >= open.length && fence.indent <= open.indent;
}

static char *
dup_label_above (const Parser *self, guint index, gboolean *is_explicit)
{
  while (index > self->prose_start && tdad_text_is_blank (self->lines[index - 1]))
    index--;
  return index > self->prose_start ? tdad_chat_label_from_line (self->lines[index - 1], is_explicit)
                                   : NULL;
}

static gboolean
is_markdown (const char *path)
{
  return path != NULL && g_regex_match_simple ("\\.(mdx?|markdown)$", path, G_REGEX_CASELESS, 0);
}

/* In Markdown, the last line of a plain block may look like a label too. */
static gboolean
is_labelled (const Parser *self, guint index, const char *path_before)
{
  gboolean is_explicit = FALSE;
  g_autofree char *label = dup_label_above (self, index, &is_explicit);
  const char *first = self->lines[index + 1];
  g_autofree char *comment = first != NULL ? tdad_chat_label_from_comment (first) : NULL;

  if (!is_markdown (path_before))
    return label != NULL || comment != NULL;
  return label != NULL
         && (is_explicit
             || (self->announced != NULL
                 && g_strv_contains ((const char *const *)self->announced, label)));
}

/* The line that closes the block at @start, if that holds nothing but shell commands; else 0. */
static guint
find_end_of_commands (const Parser *self, guint start)
{
  gboolean has_command = FALSE;

  for (guint i = start + 1; self->lines[i] != NULL; i++) {
    if (can_close (read_fence (self->lines[i]), read_fence (self->lines[start])))
      return has_command ? i : 0;
    if (g_regex_match_simple (COMMAND, self->lines[i], 0, 0))
      has_command = TRUE;
    else if (!g_regex_match_simple ("^\\s*+(# |$)", self->lines[i], 0, 0)
             && !g_str_has_suffix (self->lines[i - 1], " \\"))
      return 0;
  }
  return 0;
}

/* Whether the fence at the parser could as well open a plain block within the file. What looks like
 * the next block would then be the file's last lines, and only prose ends with commands. */
static gboolean
is_end_in_doubt (const Parser *self, Fence open, const char *path)
{
  for (guint i = self->next + 1; self->lines[i] != NULL; i++) {
    Fence fence = read_fence (self->lines[i]);
    if (fence.length == 0)
      continue;
    if (!can_close (fence, open) || fence.info[0] != '\0' || is_labelled (self, i, path))
      return FALSE;
    if (g_regex_match_simple ("\\.(mdx?|markdown|txt|rst|adoc)$", path, G_REGEX_CASELESS, 0)
        || (i = find_end_of_commands (self, i)) == 0)
      return TRUE;
  }
  return FALSE;
}

/* Whether @text stops within a doc string or a comment, which is where code holds fences. */
static gboolean
stops_in_prose (const char *path, const char *text)
{
  const char *comment = NULL;
  guint n_quotes = 0;

  if (g_str_has_suffix (path, ".py")) {
    for (const char *p = text; (p = strstr (p, DOC_QUOTES)) != NULL; p += strlen (DOC_QUOTES))
      n_quotes++;
    return n_quotes % 2 == 1;
  }
  comment = g_strrstr (text, "\n/*");
  if (comment == NULL && g_str_has_prefix (text, "/*"))
    comment = text;
  return comment != NULL && tdad_path_is_code (path) && strstr (comment, "*/") == NULL;
}

static gboolean
fail_unclear_end (const char *path, GError **error)
{
  return tdad_chat_fail (
      error,
      _("it is unclear where %s ends, since the file may contain code blocks itself; ask the chat "
        "to put it in a longer fence, and to send no code block that is not a file"),
      path);
}

static gboolean
fail_cut_off (const char *path, GError **error)
{
  return path != NULL ? tdad_chat_fail (error,
                                        _("the answer is cut off in %s; ask for that whole "
                                          "file again, and those after it"),
                                        path)
                      : tdad_chat_fail (error, "%s",
                                        _("the answer is cut off: its last code block has no "
                                          "end"));
}

/* Leaves the parser at the closing fence. Chats often give a Markdown file a fence that is no
 * longer than those within it. */
static gboolean
find_end (Parser *self, Fence open, const char *path, GError **error)
{
  gboolean is_nested = FALSE;

  for (; self->lines[self->next] != NULL; self->next++) {
    Fence fence = read_fence (self->lines[self->next]);
    gboolean is_explicit = FALSE;

    if (!can_close (fence, open))
      continue;
    if (fence.info[0] != '\0') {
      g_autofree char *label = dup_label_above (self, self->next, &is_explicit);

      if (path != NULL && (is_nested || is_explicit || !is_markdown (path)))
        break;
      is_nested = TRUE;
    } else if (is_nested) {
      is_nested = FALSE;
    } else {
      return path == NULL || !is_end_in_doubt (self, open, path) || fail_unclear_end (path, error);
    }
  }
  return fail_cut_off (path, error);
}

static char *
join_lines (const Parser *self, guint first, gsize indent)
{
  GString *text = g_string_new (NULL);

  for (guint i = first; i < self->next; i++) {
    gsize own = strspn (self->lines[i], " \t");

    g_string_append (text, self->lines[i] + MIN (own, indent));
    g_string_append_c (text, '\n');
  }
  return g_string_free (text, FALSE);
}

/* A heading such as `Node.js` is followed by commands more often than by a file of that name. */
static gboolean
contains_commands (const Parser *self, Fence fence, const char *path)
{
  return (g_regex_match_simple ("^(sh|bash|zsh|shell|console|powershell|cmd)$", fence.info,
                                G_REGEX_CASELESS, 0)
          || (fence.info[0] == '\0' && g_str_has_suffix (path, ".js")
              && find_end_of_commands (self, self->next) != 0))
         && !g_regex_match_simple ("\\.(sh|bash|zsh|ps1|cmd|bat)$|(^|/)\\.", path, 0, 0);
}

static char *
dup_label (const Parser *self, Fence fence, guint *first_line)
{
  gboolean is_explicit = FALSE;
  g_autofree char *above = dup_label_above (self, self->next, &is_explicit);
  g_autofree char *path = is_explicit ? NULL : tdad_chat_label_from_fence (fence.info);
  const char *first = self->lines[self->next + 1];

  *first_line = self->next + 1;
  if (is_explicit || (path == NULL && above != NULL && !contains_commands (self, fence, above)))
    return g_steal_pointer (&above);
  if (path == NULL && first != NULL) {
    path = tdad_chat_label_from_comment (first + strspn (first, " \t"));
    *first_line += path != NULL;
  }
  return path != NULL && !contains_commands (self, fence, path) ? g_steal_pointer (&path) : NULL;
}

static gboolean
read_block (Parser *self, Fence fence, GError **error)
{
  guint first = 0;
  g_autofree char *path = dup_label (self, fence, &first);

  self->next = first;
  if (!find_end (self, fence, path, error))
    return FALSE;
  self->prose_start = self->next + 1;
  if (self->answer->files->len + self->answer->n_unlabelled >= MOST_BLOCKS)
    return tdad_chat_fail (error, _("the answer has more than %d code blocks"), MOST_BLOCKS);

  g_autofree char *text = join_lines (self, first, fence.indent);
  gboolean is_patch_file = path != NULL && g_regex_match_simple ("\\.(diff|patch)$", path, 0, 0);
  if (!is_patch_file
      && (g_str_equal (fence.info, "diff") || g_regex_match_simple (DIFF_START, text, 0, 0)))
    return tdad_chat_fail (error, "%s", _("the answer holds a diff; ask for whole files"));
  if (path == NULL) {
    self->answer->n_unlabelled++;
    return TRUE;
  }
  if (fence.length == SHORTEST_FENCE && stops_in_prose (path, text))
    return fail_unclear_end (path, error);

  TdadChatFile file = { g_steal_pointer (&path), g_steal_pointer (&text) };
  g_ptr_array_add (self->answer->files, g_memdup2 (&file, sizeof file));
  return TRUE;
}

static gboolean
has_file (const Parser *self, const char *path)
{
  g_autofree char *wanted = tdad_path_normalize (path);

  for (guint i = 0; i < self->answer->files->len; i++) {
    g_autofree char *normal
        = tdad_path_normalize (((TdadChatFile *)self->answer->files->pdata[i])->path);
    if (g_strcmp0 (normal, wanted) == 0)
      return TRUE;
  }
  return FALSE;
}

/* If an answer is cut off between two files, only its `FILES:` line shows that. */
static gboolean
check_complete (const Parser *self, GError **error)
{
  gboolean is_explicit = FALSE;
  g_autofree char *last_label = dup_label_above (self, self->next, &is_explicit);

  if (last_label != NULL && is_explicit)
    return fail_cut_off (last_label, error);
  if (self->answer->files->len == 0 && self->answer->n_unlabelled > 0)
    return tdad_chat_fail (
        error, "%s",
        _("the answer has no file; each file needs a line “FILE: path” above its code block"));
  if (self->answer->files->len == 0)
    return tdad_fail_invalid (error, "%s",
                              _("the answer has no file, nor any code block. Copy it with the "
                                "chat’s own Copy button, which keeps the backticks"));
  for (guint i = 0; self->announced != NULL && self->announced[i] != NULL; i++)
    if (self->announced[i][0] != '\0' && !has_file (self, self->announced[i]))
      return tdad_chat_fail (error, _("the answer is cut off: it announces %s, which never comes"),
                             self->announced[i]);
  return TRUE;
}

static gboolean
read_all (Parser *self, GError **error)
{
  for (; self->lines[self->next] != NULL; self->next++) {
    const char *line = self->lines[self->next];
    Fence fence = read_fence (line);

    if (fence.length > 0 && !read_block (self, fence, error))
      return FALSE;
    if (fence.length == 0 && self->announced == NULL && strstr (line, "FILES") != NULL)
      self->announced = tdad_chat_label_list_announced (line);
  }
  return check_complete (self, error);
}

static void
free_file (gpointer data)
{
  g_free (((TdadChatFile *)data)->path);
  g_free (((TdadChatFile *)data)->text);
  g_free (data);
}

TdadChatAnswer *
tdad_chat_answer_parse (const char *text, GError **error)
{
  if (strlen (text) > (gsize)TDAD_CHAT_ANSWER_LIMIT_MB * 1024 * 1024) {
    tdad_fail_invalid (error, _("the answer is larger than the limit of %d MB"),
                       TDAD_CHAT_ANSWER_LIMIT_MB);
    return NULL;
  }

  g_autoptr (TdadChatAnswer) answer = g_new0 (TdadChatAnswer, 1);
  g_autofree char *with_lf = tdad_text_with_lf (tdad_text_skip_bom (text));
  g_auto (GStrv) lines = g_strsplit_set (with_lf, "\n", -1);
  Parser parser = { .lines = lines, .answer = answer };

  answer->files = g_ptr_array_new_with_free_func (free_file);
  if (strstr (with_lf, PROMPT_MARK) != NULL) {
    tdad_fail_invalid (error, "%s", _("this is the prompt; copy the chat’s answer to it"));
    return NULL;
  }

  gboolean is_read = read_all (&parser, error);
  g_strfreev (parser.announced);
  return is_read ? g_steal_pointer (&answer) : NULL;
}

void
tdad_chat_answer_free (TdadChatAnswer *self)
{
  g_ptr_array_unref (self->files);
  g_free (self);
}
