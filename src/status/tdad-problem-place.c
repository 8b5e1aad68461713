#include "status/tdad-problem-place.h"

#include <glib/gi18n.h>

/* A workflow file knows its own features by their ids. */
static const TdadNode *
find_named (const TdadGraph *graph, const char *file, const char *name)
{
  for (guint i = 0; i < graph->nodes->len; i++) {
    const TdadNode *node = graph->nodes->pdata[i];

    if (node->kind == TDAD_NODE_FEATURE && g_strcmp0 (node->parent->workflow_file, file) == 0
        && (g_str_equal (node->id, name) || g_str_equal (node->key, name)))
      return node;
  }
  return NULL;
}

const TdadNode *
tdad_problem_find_feature (const TdadProblem *problem, const TdadGraph *graph)
{
  const TdadNode *feature = tdad_graph_find_owner (graph, problem->file);
  /* Names are in quotation marks, which differ by language, or in a cycle between arrows. */
  g_auto (GStrv) parts = g_regex_split_simple ("[“”„«»]|: | → ", problem->message, 0, 0);

  for (guint i = 0; feature == NULL && parts[i] != NULL; i++)
    feature = find_named (graph, problem->file, parts[i]);
  return feature;
}

guint
tdad_problem_get_line (const TdadProblem *problem)
{
  const char *format = _("line %u: %s");
  gsize length = strcspn (format, "%");

  return strncmp (problem->message, format, length) == 0
             ? (guint)g_ascii_strtoull (problem->message + length, NULL, 10)
             : 0;
}
