#include "project/spec/tdad-title-index.h"

/* A trie of bytes. Node 0 is its root, so as a link 0 means none. */
typedef struct {
  guint first_child;
  guint next_sibling;
  char byte;
  gpointer value;
} Node;

struct TdadTitleIndex {
  GArray *nodes;
  GDestroyNotify free_value;
};

static Node *
get_node (const TdadTitleIndex *self, guint index)
{
  return &g_array_index (self->nodes, Node, index);
}

static guint
find_child (const TdadTitleIndex *self, guint parent, char byte)
{
  guint child = get_node (self, parent)->first_child;

  while (child != 0 && get_node (self, child)->byte != byte)
    child = get_node (self, child)->next_sibling;
  return child;
}

TdadTitleIndex *
tdad_title_index_new (GDestroyNotify free_value)
{
  TdadTitleIndex *self = g_new0 (TdadTitleIndex, 1);

  self->nodes = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Node)), 1);
  self->free_value = free_value;
  return self;
}

void
tdad_title_index_free (TdadTitleIndex *self)
{
  for (guint i = 0; i < self->nodes->len; i++)
    if (get_node (self, i)->value != NULL)
      self->free_value (get_node (self, i)->value);
  g_array_unref (self->nodes);
  g_free (self);
}

gpointer *
tdad_title_index_ensure (TdadTitleIndex *self, const char *letters)
{
  guint at = 0;

  for (const char *p = letters; *p != '\0'; p++) {
    guint child = find_child (self, at, *p);

    if (child == 0) {
      Node node = { .next_sibling = get_node (self, at)->first_child, .byte = *p };

      child = get_node (self, at)->first_child = self->nodes->len;
      g_array_append_val (self->nodes, node);
    }
    at = child;
  }
  return &get_node (self, at)->value;
}

void
tdad_title_index_search (const TdadTitleIndex *self, const TdadTitle *title,
                         TdadTitleIndexFunc func, gpointer data)
{
  const GString *letters = title->letters;

  for (gsize start = 0; start < letters->len; start++) {
    guint at = 0;

    if (!tdad_title_has_break (title, start))
      continue;
    for (gsize end = start + 1;
         end <= letters->len && (at = find_child (self, at, letters->str[end - 1])) != 0; end++)
      if (get_node (self, at)->value != NULL && tdad_title_has_break (title, end))
        func (get_node (self, at)->value, end - start, end, data);
  }
}
