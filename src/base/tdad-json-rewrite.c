#include "base/tdad-json-rewrite.h"

#include "base/tdad-json-format.h"
#include "base/tdad-json.h"

#define SPACES " \t\r\n\f"
#define USUAL_INDENT "  " /* that of tdad_json_format() */

/* A stretch of the original text. */
typedef struct {
  const char *start, *end;
} Span;

/* A member of an object or an element of an array, as the original text has it. */
typedef struct {
  Span before; /* space and comments */
  Span name;   /* includes the colon and the space after it; empty in an array */
  Span text;
  Span before_comma;
  Span after; /* the comments on the rest of its line */
  gboolean has_comma;
  JsonNode *value;
  gboolean is_kept;
} Item;

/* A member or an element of the changed JSON. */
typedef struct {
  const char *name; /* NULL in an array */
  JsonNode *value;
  Item *old; /* NULL if it is new */
} Entry;

typedef struct {
  GString *out;
  const char *newline;
  const char *indent_step;     /* one level of indentation */
  gboolean is_in_line_comment; /* so the next token needs a new line */
} Writer;

/* Reading the original. It has passed tdad_json_parse(), so it is known to be well formed. */

/* Returns @p if no comment starts there. */
static const char *
skip_comment (const char *p)
{
  if (p[0] != '/' || (p[1] != '/' && p[1] != '*'))
    return p;

  const char *close = p[1] == '*' ? strstr (p + 2, "*/") : NULL;
  const char *line_end = p + strcspn (p, "\n");
  return close != NULL ? close + 2 : line_end - (line_end[-1] == '\r');
}

static const char *
skip_gap (const char *p)
{
  for (p += strspn (p, SPACES); skip_comment (p) != p; p += strspn (p, SPACES))
    p = skip_comment (p);
  return p;
}

static const char *
skip_comments_on_line (const char *p)
{
  for (const char *next; next = p + strspn (p, " \t"), skip_comment (next) != next;)
    p = skip_comment (next);
  return p;
}

/* Passes over one string, one comment or one other character. */
static const char *
skip_token (const char *p)
{
  if (*p != '"')
    return MAX (skip_comment (p), p + 1);
  for (p++; *p != '"'; p++)
    p += *p == '\\';
  return p + 1;
}

static const char *
skip_value (const char *p)
{
  int depth = 0;

  /* json-glib also takes a minus sign that stands apart from its number. */
  if (*p == '-')
    p = skip_gap (p + 1);
  if (strchr ("\"{[", *p) == NULL)
    return p + strcspn (p, SPACES ",]}/");
  do {
    depth += (*p == '{' || *p == '[') - (*p == '}' || *p == ']');
    p = skip_token (p);
  } while (depth > 0);
  return p;
}

static Item
read_item (const char *p, gboolean is_member)
{
  const char *name = skip_gap (p);
  const char *start = is_member ? skip_gap (skip_gap (skip_value (name)) + 1) : name;
  const char *end = skip_value (start);
  gboolean has_comma = *skip_gap (end) == ',';
  const char *comma = has_comma ? skip_gap (end) : end;
  const char *after = comma + has_comma;

  return (Item){ .before = { p, name },
                 .name = { name, start },
                 .text = { start, end },
                 .before_comma = { end, comma },
                 .after = { after, skip_comments_on_line (after) },
                 .has_comma = has_comma };
}

static GArray *
read_items (Span container)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));

  for (const char *p = container.start + 1; strchr (",]}", *skip_gap (p)) == NULL;) {
    Item item = read_item (p, *container.start == '{');

    g_array_append_val (items, item);
    p = item.after.end;
  }
  return items;
}

/* Matching the changed JSON to the original */

static char *
dup_member_name (const Item *item)
{
  g_autofree char *text
      = g_strdup_printf ("{%.*s0}", (int)(item->name.end - item->name.start), item->name.start);
  g_autoptr (JsonObject) object = tdad_json_parse (text, NULL);
  g_autoptr (GList) names = json_object_get_members (object);

  return g_strdup (names->data);
}

static char *
dup_element_identity (JsonNode *element)
{
  const char *id = JSON_NODE_HOLDS_OBJECT (element)
                       ? tdad_json_get_string (json_node_get_object (element), "id")
                       : NULL;

  return id != NULL ? g_strconcat ("id ", id, NULL) : tdad_json_format_value (element);
}

/* Sets each item's value, and maps each identity to a queue of the items that have it. */
static GHashTable *
index_items (GArray *items, JsonNode *old)
{
  GHashTable *index
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
  gboolean is_object = JSON_NODE_HOLDS_OBJECT (old);

  for (guint i = 0; i < items->len; i++) {
    Item *item = &g_array_index (items, Item, i);
    g_autofree char *name = is_object ? dup_member_name (item) : NULL;

    item->value = is_object ? json_object_get_member (json_node_get_object (old), name)
                            : json_array_get_element (json_node_get_array (old), i);

    g_autofree char *identity = is_object ? g_strdup (name) : dup_element_identity (item->value);
    /* Of two members with one name, the parser has kept the later. */
    if (is_object || !g_hash_table_contains (index, identity))
      g_hash_table_insert (index, g_strdup (identity), g_queue_new ());
    g_queue_push_tail (g_hash_table_lookup (index, identity), item);
  }
  return index;
}

static void
add_entry (GArray *entries, GHashTable *index, const char *name, JsonNode *value)
{
  g_autofree char *identity = name != NULL ? g_strdup (name) : dup_element_identity (value);
  GQueue *candidates = g_hash_table_lookup (index, identity);
  Entry entry = { name, value, candidates != NULL ? g_queue_pop_head (candidates) : NULL };

  if (entry.old != NULL)
    entry.old->is_kept = TRUE;
  g_array_append_val (entries, entry);
}

static GArray *
match_entries (GArray *items, JsonNode *old, JsonNode *new)
{
  g_autoptr (GHashTable) index = index_items (items, old);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  if (JSON_NODE_HOLDS_ARRAY (new)) {
    for (guint i = 0; i < json_array_get_length (json_node_get_array (new)); i++)
      add_entry (entries, index, NULL, json_array_get_element (json_node_get_array (new), i));
    return entries;
  }

  g_autoptr (GList) names = json_object_get_members (json_node_get_object (new));
  for (GList *name = names; name != NULL; name = name->next)
    add_entry (entries, index, name->data,
               json_object_get_member (json_node_get_object (new), name->data));
  return entries;
}

/* Writing */

static gboolean
has_line_break (Span span)
{
  return memchr (span.start, '\n', span.end - span.start) != NULL;
}

static gboolean
is_blank (Span span)
{
  return span.start + strspn (span.start, SPACES) >= span.end;
}

/* The indentation of the last line of @span. */
static char *
dup_indent (Span span)
{
  const char *line = span.end;

  while (line > span.start && line[-1] != '\n')
    line--;
  return g_strndup (line, strspn (line, " \t"));
}

static char *
dup_current_indent (const Writer *self)
{
  return dup_indent ((Span){ self->out->str, self->out->str + self->out->len });
}

static void
start_line (Writer *self, const char *indent)
{
  g_string_append_printf (self->out, "%s%s", self->newline, indent);
  self->is_in_line_comment = FALSE;
}

static void
leave_line_comment (Writer *self)
{
  if (self->is_in_line_comment) {
    g_autofree char *indent = dup_current_indent (self);
    start_line (self, indent);
  }
}

static void
copy (Writer *self, Span span)
{
  if (!has_line_break (
          (Span){ span.start, MIN (span.start + strspn (span.start, SPACES), span.end) }))
    leave_line_comment (self);
  g_string_append_len (self->out, span.start, span.end - span.start);
  self->is_in_line_comment = FALSE;
}

/* Copies comments that may end with one that runs to the end of the line. */
static void
copy_comments (Writer *self, Span span)
{
  copy (self, span);
  for (const char *p = span.start; p < span.end; p = skip_token (p))
    self->is_in_line_comment = *p == '/' && (p[1] == '/' || strstr (p + 2, "*/") == NULL);
}

/* Writes each comment of @span, which is being removed, on a line of its own. */
static void
rescue_comments (Writer *self, Span span, const char *indent)
{
  for (const char *p = span.start; p < span.end; p = skip_token (p)) {
    if (skip_comment (p) == p)
      continue;
    start_line (self, indent);
    copy_comments (self, (Span){ p, skip_comment (p) });
  }
}

/* Rescues the comments of the removed items that come directly before the item at @end. */
static void
rescue_removed (Writer *self, GArray *items, guint end, const char *indent)
{
  guint first = end;

  while (first > 0 && !g_array_index (items, Item, first - 1).is_kept)
    first--;
  if (first < end)
    rescue_comments (self,
                     (Span){ g_array_index (items, Item, first).before.start,
                             g_array_index (items, Item, end - 1).after.end },
                     indent);
}

static void
write_new_value (Writer *self, JsonNode *value)
{
  leave_line_comment (self);

  g_autofree char *indent = dup_current_indent (self);
  g_autofree char *text = tdad_json_format_value (value);
  for (const char *p = text; *p != '\0'; p++)
    if (*p != '\n') {
      g_string_append_c (self->out, *p);
    } else {
      start_line (self, indent);
      for (; g_str_has_prefix (p + 1, USUAL_INDENT); p += strlen (USUAL_INDENT))
        g_string_append (self->out, self->indent_step);
    }
}

static void write_value (Writer *self, Span text, JsonNode *old, JsonNode *new);

/* How an object or an array of the original is laid out. */
typedef struct {
  gboolean has_lines; /* each item starts a line */
  gboolean has_trailing_comma;
  const char *indent; /* of the items */
} Style;

static void
write_entry (Writer *self, const Entry *entry, const Style *style, gboolean is_first,
             gboolean is_last)
{
  const Item *old = entry->old;
  gboolean needs_space = !is_first && !self->is_in_line_comment;

  /* Plain spaces before an old item stay only if they still follow the same character. */
  if (old != NULL
      && (has_line_break (old->before) || !is_blank (old->before)
          || (!needs_space && old->before.start[-1] == self->out->str[self->out->len - 1])))
    copy (self, old->before);
  else if (style->has_lines && old == NULL)
    start_line (self, style->indent);
  else if (needs_space)
    g_string_append_c (self->out, ' ');
  leave_line_comment (self);

  if (old != NULL) {
    copy (self, old->name);
    write_value (self, old->text, old->value, entry->value);
    copy (self, old->before_comma);
  } else {
    g_autofree char *name = entry->name != NULL ? tdad_json_quote (entry->name) : NULL;

    if (name != NULL)
      g_string_append_printf (self->out, "%s: ", name);
    write_new_value (self, entry->value);
  }
  if (!is_last || style->has_trailing_comma)
    g_string_append_c (self->out, ',');
  if (old != NULL)
    copy_comments (self, old->after);
}

static void
write_container (Writer *self, Span text, JsonNode *old, JsonNode *new)
{
  g_autoptr (GArray) items = read_items (text);
  g_autoptr (GArray) entries = match_entries (items, old, new);
  const Item *first = (Item *)items->data;
  const Item *last = items->len > 0 ? first + items->len - 1 : NULL;
  g_autofree char *outer_indent = dup_current_indent (self);
  g_autofree char *indent = last != NULL && has_line_break (last->before)
                                ? dup_indent (last->before)
                                : g_strconcat (outer_indent, self->indent_step, NULL);
  Style style
      = { last == NULL || has_line_break (last->before), last != NULL && last->has_comma, indent };
  Span closing = { last != NULL ? last->after.end : text.start + 1, text.end - 1 };

  g_string_append_c (self->out, *text.start);
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);

    if (entry->old != NULL)
      rescue_removed (self, items, entry->old - first, indent);
    write_entry (self, entry, &style, i == 0, i + 1 == entries->len);
  }
  rescue_removed (self, items, items->len, indent);

  /* A container that was empty, or has become so, gets the usual layout. */
  if (last == NULL || entries->len == 0) {
    rescue_comments (self, closing, indent);
    if (self->out->str[self->out->len - 1] != *text.start || self->is_in_line_comment
        || entries->len > 0)
      start_line (self, outer_indent);
  } else {
    copy (self, closing);
  }
  g_string_append_c (self->out, text.end[-1]);
}

static void
write_value (Writer *self, Span text, JsonNode *old, JsonNode *new)
{
  if (json_node_equal (old, new)) {
    copy (self, text);
  } else if (JSON_NODE_TYPE (old) == JSON_NODE_TYPE (new) && strchr ("{[", *text.start) != NULL) {
    write_container (self, text, old, new);
  } else {
    g_autofree char *indent = dup_current_indent (self);

    rescue_comments (self, text, indent);
    write_new_value (self, new);
  }
}

/* The first member of the top level shows how the file is indented. */
static char *
dup_indent_step (Span text)
{
  Span gap = { text.start + 1, skip_gap (text.start + 1) };
  g_autofree char *step = has_line_break (gap) ? dup_indent (gap) : g_strdup ("");

  return g_strdup (step[0] != '\0' ? step : USUAL_INDENT);
}

char *
tdad_json_rewrite (const char *original, JsonObject *changed)
{
  g_autoptr (JsonObject) parsed = original != NULL ? tdad_json_parse (original, NULL) : NULL;

  if (parsed == NULL)
    return tdad_json_format (changed);

  g_autoptr (JsonNode) old = json_node_init_object (json_node_alloc (), parsed);
  g_autoptr (JsonNode) new = json_node_init_object (json_node_alloc (), changed);
  Span text = { skip_gap (original), skip_value (skip_gap (original)) };
  g_autofree char *indent_step = dup_indent_step (text);
  Writer writer = { .indent_step = indent_step,
                    .out = g_string_new_len (original, text.start - original),
                    .newline = strstr (original, "\r\n") != NULL ? "\r\n" : "\n" };

  write_value (&writer, text, old, new);
  return g_string_free (g_string_append (writer.out, text.end), FALSE);
}
