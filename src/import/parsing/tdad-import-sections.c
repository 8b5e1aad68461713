#include "import/parsing/tdad-import-sections.h"

#include "base/tdad-text.h"
#include "import/parsing/tdad-import-pattern.h"

#define PRIORITY "[(（](?:[^()（）]*[:：] ?)?P(\\d)\\b"
#define AFTER_TITLE                                                                                \
  " ?[(（]([^()（）:：]*[:：] ?)?P\\d[)）](\\W*MVP|\\W*$)?| #+$| ?\\*\\(mandatory\\)\\*$"
#define WISH                                                                                       \
  "(?i)\\bI (?:want|need|would like)(?: to(?= ))? (.{3,}?)(?:,? so (?:that|I|we|the)\\b|\\.?$)"
#define STORY "^\\*\\*[^*]+\\*\\*[:：]? ?(.+)$"
#define MOST_STORY_CHARS 100

typedef struct {
  const TdadImportFile *file;
  const TdadSectionsShape *shape;
  GPtrArray *blocks;
  GPtrArray *shared; /* the blocks outside all features */
  char *category;
  GPtrArray *items;
  gboolean has_lone_heading; /* among the shared blocks */
} Document;

static gboolean
is_heading (const TdadBlock *block, const char *pattern)
{
  return block->kind == TDAD_BLOCK_HEADING && pattern != NULL
         && tdad_import_matches (pattern, block->text->str);
}

/* Tools give all their files one name, and the folder the name of the plan. */
static char *
dup_category (const Document *self)
{
  g_autofree char *path = g_filename_display_name (self->file->path);

  for (guint i = 0; i < self->blocks->len; i++)
    if (is_heading (self->blocks->pdata[i], self->shape->name)) {
      const TdadBlock *block = self->blocks->pdata[i];
      g_autofree char *name = tdad_import_capture (self->shape->name, block->text->str);

      return tdad_markdown_dup_plain (name);
    }

  char *name = tdad_import_capture ("(?i)([^/]+?)(?:/spec|/requirements)?\\.\\w+$", path);
  return name != NULL ? g_strdelimit (name, "-", ' ') : g_strdup (self->shape->id);
}

/* Criteria belong to the feature above them, even under a heading of its own size. */
static guint
find_end (const Document *self, guint start)
{
  guint level = ((TdadBlock *)self->blocks->pdata[start])->level;
  guint end = start + 1;

  for (; end < self->blocks->len; end++) {
    const TdadBlock *block = self->blocks->pdata[end];

    if (is_heading (block, self->shape->heading)
        || (block->kind == TDAD_BLOCK_HEADING
            && block->level + tdad_import_is_criteria_label (block) <= level))
      break;
  }
  return end;
}

static char *
dup_story_title (GPtrArray *body)
{
  const TdadBlock *first = body->len > 0 ? body->pdata[0] : NULL;
  g_autofree char *wish = NULL;

  for (guint i = 0; wish == NULL && i < body->len; i++)
    wish = tdad_import_capture (WISH, ((TdadBlock *)body->pdata[i])->text->str);
  if (wish == NULL && first != NULL)
    wish = tdad_import_capture (STORY, first->text->str);
  if (wish == NULL)
    return NULL;

  g_autofree char *plain = tdad_markdown_dup_plain (wish);
  plain[0] = g_ascii_toupper (plain[0]);
  return tdad_text_to_line (plain, MOST_STORY_CHARS);
}

static char *
dup_title (const Document *self, const GMatchInfo *match, GPtrArray *body)
{
  g_autofree char *given = g_match_info_fetch_named (match, "title");
  g_autofree char *id = g_match_info_fetch_named (match, "id");
  g_autofree char *cut = tdad_import_replace (AFTER_TITLE, given != NULL ? given : "", "");
  g_autofree char *title = tdad_markdown_dup_plain (cut);

  if (title[0] != '\0')
    return g_steal_pointer (&title);
  if (tdad_text_is_blank (id))
    return g_strdup (self->category);

  g_autofree char *story = dup_story_title (body);
  return tdad_text_is_blank (story) ? g_strdup (g_match_info_get_string (match))
                                    : g_steal_pointer (&story);
}

static gboolean
add_feature (Document *self, guint start, guint end, gboolean is_withdrawn, GError **error)
{
  const char *heading = ((TdadBlock *)self->blocks->pdata[start])->text->str;
  g_autoptr (GPtrArray) body = g_ptr_array_new ();
  g_autoptr (GMatchInfo) match = NULL;

  for (guint i = start + 1; i < end; i++)
    g_ptr_array_add (body, self->blocks->pdata[i]);
  g_regex_match (tdad_import_get_regex (self->shape->heading), heading, 0, &match);

  g_autofree char *title = dup_title (self, match, body);
  if (is_withdrawn) {
    tdad_import_omit (self->file->omissions, TDAD_OMITTED_WITHDRAWN, title);
    return TRUE;
  }

  TdadImportItem *item = tdad_import_items_add (self->items, self->file->shown, title, error);
  if (item == NULL)
    return FALSE;

  g_autoptr (GPtrArray) rest
      = tdad_import_take_criteria (item, body, self->shape->criteria, self->file->omissions);
  g_autofree char *text = tdad_markdown_join (rest);
  g_autofree char *priority = tdad_import_capture (PRIORITY, heading);
  item->description = g_str_equal (title, item->title) ? g_steal_pointer (&text)
                                                       : g_strconcat (title, "\n\n", text, NULL);
  item->identity = g_strjoin ("/", self->shape->id, self->category, item->title, NULL);
  item->is_tied_to_file = TRUE;
  item->context_file = g_strdup (self->file->in_project);
  item->id = g_match_info_fetch_named (match, "id");
  item->category = g_strdup (self->category);
  if (priority != NULL)
    item->priority = g_ascii_digit_value (priority[0]);
  return TRUE;
}

/* Names the headings that have text of their own outside the features. Returns whether there is any
 * such text. */
static gboolean
name_shared_parts (const Document *self)
{
  const TdadBlock *heading = NULL;
  gboolean has_text = FALSE;

  for (guint i = 0; i < self->shared->len; i++) {
    const TdadBlock *block = self->shared->pdata[i];

    if (block->kind == TDAD_BLOCK_HEADING)
      heading = block;
    if (block->kind == TDAD_BLOCK_HEADING || block->kind == TDAD_BLOCK_RULE)
      continue;
    has_text = TRUE;
    if (heading != NULL && heading->level > 1) {
      g_autofree char *name = tdad_import_replace (AFTER_TITLE, heading->text->str, "");

      tdad_import_omit (self->file->omissions, TDAD_OMITTED_SECTION, name);
    }
    heading = NULL;
  }
  return has_text;
}

/* A heading with nothing below it may be a requirement by itself. */
static gboolean
is_lone_heading (GPtrArray *blocks, guint index)
{
  const TdadBlock *block = blocks->pdata[index];
  const TdadBlock *next = index + 1 < blocks->len ? blocks->pdata[index + 1] : NULL;

  return index > 0 && block->kind == TDAD_BLOCK_HEADING
         && (next == NULL || (next->kind == TDAD_BLOCK_HEADING && next->level <= block->level));
}

static void
share_background (const Document *self, guint first_item)
{
  if (!name_shared_parts (self) && !self->has_lone_heading)
    return;

  /* The folder has a title already. */
  if (((TdadBlock *)self->shared->pdata[0])->level == 1)
    g_ptr_array_remove_index (self->shared, 0);

  g_autofree char *text = tdad_markdown_join (self->shared);
  g_autoptr (GRefString) background = g_ref_string_new (text);
  for (guint i = first_item; i < self->items->len; i++)
    ((TdadImportItem *)self->items->pdata[i])->background = g_ref_string_acquire (background);
}

TdadImportOutcome
tdad_import_read_sections (const TdadImportFile *file, const TdadSectionsShape *shape,
                           const char *category, GPtrArray *items, GError **error)
{
  g_autoptr (GPtrArray) blocks = tdad_markdown_parse (file->text);
  g_autoptr (GPtrArray) shared = g_ptr_array_new ();
  Document document = { file, shape, blocks, shared, .items = items };
  g_autofree char *name = category != NULL ? g_strdup (category) : dup_category (&document);
  gboolean is_withdrawn = FALSE;
  guint first_item = items->len;

  document.category = name;
  for (guint i = 0, end; i < blocks->len; i = end) {
    const TdadBlock *block = blocks->pdata[i];
    gboolean is_feature = is_heading (block, shape->heading);

    end = is_feature ? find_end (&document, i) : i + 1;
    if (is_feature && !add_feature (&document, i, end, is_withdrawn, error))
      return TDAD_IMPORT_FAILED;
    if (!is_feature)
      g_ptr_array_add (shared, blocks->pdata[i]);
    document.has_lone_heading |= !is_feature && is_lone_heading (blocks, i);
    if (!is_feature && block->kind == TDAD_BLOCK_HEADING)
      is_withdrawn = is_heading (block, shape->withdrawn);
  }
  if (shared->len == blocks->len)
    return TDAD_IMPORT_OTHER_FORMAT;
  if (items->len > first_item)
    share_background (&document, first_item);
  else
    tdad_import_omit (file->omissions, TDAD_OMITTED_GROUP, name);
  return TDAD_IMPORT_READ;
}
