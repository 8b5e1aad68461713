#include "ui/canvas/tdad-arrangement.h"
#include "graph/tdad-lookup.h"
#include <graphviz/gvc.h>
#include <math.h>

/* dot cannot be interrupted, and its time grows much faster than the number of cards. Above
 * MOST_FOR_BEST cards it makes fewer passes. Above MOST_FOR_DOT it is not used, and the cards go
 * into plain columns. */
#define MOST_FOR_BEST 300
#define MOST_FOR_DOT 2000

typedef struct {
  char *folder_key;
  GPtrArray *targets;
  GArray *links;
} Job;

/* Graphviz keeps its state in globals. */
G_LOCK_DEFINE_STATIC (graphviz);

static void
free_job (gpointer data)
{
  g_free (((Job *)data)->folder_key);
  g_ptr_array_unref (((Job *)data)->targets);
  g_array_unref (((Job *)data)->links);
  g_free (data);
}

static void
set_default (Agraph_t *graph, int kind, const char *name, const char *value)
{
  agattr (graph, kind, (char *)name, (char *)value);
}

static void
set_length (Agraph_t *graph, int kind, const char *name, double pixels)
{
  char inches[G_ASCII_DTOSTR_BUF_SIZE];

  set_default (graph, kind, name, g_ascii_dtostr (inches, sizeof inches, pixels / POINTS_PER_INCH));
}

static Agraph_t *
open_graph (guint n_cards)
{
  Agraph_t *graph = agopen ("cards", Agdirected, NULL);

  set_default (graph, AGRAPH, "rankdir", "LR");
  set_default (graph, AGRAPH, "splines", "none");
  set_length (graph, AGRAPH, "ranksep", TDAD_COLUMN_PITCH - TDAD_CARD_WIDTH);
  set_length (graph, AGRAPH, "nodesep", TDAD_ROW_PITCH - TDAD_CARD_HEIGHT);
  if (n_cards > MOST_FOR_BEST) {
    set_default (graph, AGRAPH, "nslimit", "1");
    set_default (graph, AGRAPH, "nslimit1", "1");
    set_default (graph, AGRAPH, "mclimit", "0.2");
  }
  set_default (graph, AGNODE, "shape", "box");
  set_default (graph, AGNODE, "label", "");
  set_default (graph, AGNODE, "fixedsize", "true");
  set_length (graph, AGNODE, "width", TDAD_CARD_WIDTH);
  set_length (graph, AGNODE, "height", TDAD_CARD_HEIGHT);
  return graph;
}

static Agnode_t *
obtain_node (Agraph_t *graph, Agnode_t **nodes, guint card)
{
  g_autofree char *name = g_strdup_printf ("%u", card);

  if (!nodes[card])
    nodes[card] = agnode (graph, name, TRUE);
  return nodes[card];
}

/* Leaves out cards without links, which dot would stack in one tall column. */
static void
run_dot (const Job *job, TdadPoint *corners, const TdadPoint **wanted)
{
  static GVC_t *context;
  g_autofree Agnode_t **nodes = g_new0 (Agnode_t *, job->targets->len);

  G_LOCK (graphviz);
  if (!context)
    context = gvContext ();

  Agraph_t *graph = open_graph (job->targets->len);
  for (guint i = 0; i < job->links->len; i++) {
    TdadLink link = g_array_index (job->links, TdadLink, i);
    Agnode_t *from = obtain_node (graph, nodes, link.from);

    agedge (graph, from, obtain_node (graph, nodes, link.to), NULL, TRUE);
  }
  if (gvLayout (context, graph, "dot") == 0) {
    guint n_placed = 0;

    for (guint i = 0; i < job->targets->len; i++)
      if (nodes[i]) {
        corners[n_placed] = tdad_point_snap (
            (TdadPoint){ ND_coord (nodes[i]).x, GD_bb (graph).UR.y - ND_coord (nodes[i]).y });
        wanted[i] = &corners[n_placed++];
      }
    tdad_grid_wrap (corners, n_placed);
    gvFreeLayout (context, graph);
  }
  agclose (graph);
  G_UNLOCK (graphviz);
}

static GHashTable *
arrange (const Job *job, GCancellable *cancel)
{
  guint n_cards = job->targets->len;
  g_autofree TdadPoint *corners = g_new0 (TdadPoint, n_cards);
  g_autofree const TdadPoint **wanted = g_new0 (const TdadPoint *, n_cards);
  GHashTable *places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  gboolean is_improvised;

  if (job->links->len > 0 && n_cards <= MOST_FOR_DOT && !g_cancellable_is_cancelled (cancel))
    run_dot (job, corners, wanted);

  g_autofree TdadRect *rects = tdad_place_cards (
      &(TdadPlacement){ wanted, n_cards, n_cards, job->links, TRUE }, &is_improvised);
  for (guint i = 0; i < n_cards; i++) {
    TdadPoint corner = { rects[i].x, rects[i].y };

    g_hash_table_insert (places, g_strdup (job->targets->pdata[i]),
                         g_memdup2 (&corner, sizeof corner));
  }
  return places;
}

static void
arrange_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
  GPtrArray *jobs = data;
  GHashTable *by_folder
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);

  for (guint i = 0; i < jobs->len; i++)
    g_hash_table_insert (by_folder, g_strdup (((Job *)jobs->pdata[i])->folder_key),
                         arrange (jobs->pdata[i], cancel));
  g_task_return_pointer (task, by_folder, (GDestroyNotify)g_hash_table_unref);
}

static Job *
copy_level (const TdadLevel *level)
{
  Job *job = g_new0 (Job, 1);

  job->folder_key = g_strdup (level->folder->key);
  job->links = g_array_copy (level->links);
  job->targets = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < level->nodes->len; i++)
    g_ptr_array_add (job->targets, tdad_node_dup_target (level->nodes->pdata[i]));
  return job;
}

void
tdad_arrange_async (GPtrArray *levels, GCancellable *cancel, GAsyncReadyCallback callback,
                    gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancel, callback, data);
  GPtrArray *jobs = g_ptr_array_new_with_free_func (free_job);

  for (guint i = 0; i < levels->len; i++)
    g_ptr_array_add (jobs, copy_level (levels->pdata[i]));
  g_task_set_task_data (task, jobs, (GDestroyNotify)g_ptr_array_unref);
  g_task_run_in_thread (task, arrange_in_thread);
}

GHashTable *
tdad_arrange_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
