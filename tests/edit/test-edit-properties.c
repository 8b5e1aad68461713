/* Seeded runs of random edits, each checked against what must hold after any edit. */
#include "../support/scratch.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "edit/tdad-edit-add.h"
#include "edit/tdad-edit-fields.h"
#include "edit/tdad-edit-link.h"
#include "edit/tdad-edit-move.h"
#include "edit/tdad-edit-remove.h"
#include "edit/tdad-edit-undo.h"
#include "graph/tdad-lookup.h"
#include "graph/tdad-order.h"

#define N_SEEDS 6
#define N_EDITS 40
#define ROOT_FILE TDAD_WORKFLOWS_FOLDER "/root.workflow.json"

/* Some of these titles give the same id, some give an empty id, and some need escaping. */
static const char *const texts[]
    = { "Log in", "log-in", "Cart", "Корзина", "支付", "a \"b\" \\ c", "../up", "{{x}} <b>", "🍵" };

typedef enum { FEATURE, FOLDER, LINK, UNLINK, RENAME, DESCRIBE, MOVE, REMOVE, N_KINDS } Kind;

typedef struct {
  Kind kind;
  const char *text;
  const char *folder_key;
  char *target, *other;
} Edit;

/* Two random nodes are seldom linked, so this removes a link that the second node really has. */
static gboolean
unlink_first (TdadTransaction *transaction, const Edit *edit, GError **error)
{
  const TdadNode *dependant = tdad_graph_find_target (
      tdad_transaction_get_project (transaction)->graph, edit->other, NULL);
  g_autofree char *prerequisite = dependant && dependant->prerequisites->len > 0
                                      ? tdad_node_dup_target (dependant->prerequisites->pdata[0])
                                      : g_strdup (edit->target);

  return tdad_edit_unlink_in (transaction, prerequisite, edit->other, error);
}

static gboolean
apply (TdadTransaction *transaction, gpointer data, GError **error)
{
  const Edit *edit = data;
  const char *targets[] = { edit->target, NULL };
  const TdadNewFeature feature = { .title = edit->text, .folder = edit->folder_key };
  g_autofree char *said = NULL;

  switch (edit->kind) {
  case FEATURE:
    said = tdad_edit_add_feature_in (transaction, &feature, error);
    return said != NULL;
  case FOLDER:
    said = tdad_edit_add_folder_in (transaction, edit->folder_key, edit->text, NULL, error);
    return said != NULL;
  case LINK:
    return tdad_edit_link_in (transaction, edit->target, edit->other, error);
  case UNLINK:
    return unlink_first (transaction, edit, error);
  case RENAME:
    return tdad_edit_set_title_in (transaction, edit->target, edit->text, error);
  case DESCRIBE:
    return tdad_edit_set_description_in (transaction, edit->target, edit->text, error);
  case MOVE:
    return tdad_edit_move_in (transaction, targets, edit->folder_key, error);
  default:
    said = tdad_edit_remove_in (transaction, targets, error);
    return said != NULL;
  }
}

static const TdadNode *
pick (const TdadGraph *graph, GRand *random)
{
  return graph->nodes->pdata[g_rand_int_range (random, 1, (int)graph->nodes->len)];
}

static void
append_files (GString *out, const char *path)
{
  g_autoptr (GPtrArray) names = tdad_file_list (scratch_root (), path);
  g_autofree char *text = scratch_read (path);

  if (text != NULL)
    g_string_append_printf (out, "== %s\n%s\n", path, text);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *below = g_build_filename (path, names->pdata[i], NULL);
    append_files (out, below);
  }
}

static char *
dup_files (void)
{
  GString *out = g_string_new (NULL);

  append_files (out, TDAD_WORKFLOWS_FOLDER);
  return g_string_free (out, FALSE);
}

static guint
count_links (const TdadGraph *graph)
{
  guint count = 0;

  for (guint i = 0; i < graph->nodes->len; i++)
    count += ((TdadNode *)graph->nodes->pdata[i])->prerequisites->len;
  return count;
}

static void
check_saved (const Edit *edit, const TdadGraph *before)
{
  g_autoptr (TdadProject) project = tdad_project_load (scratch_root ());
  const TdadGraph *after = project->graph;
  g_autoptr (GPtrArray) cycles = tdad_graph_find_cycles (after);
  g_autoptr (JsonObject) json = tdad_json_read (scratch_root (), ROOT_FILE, NULL);
  const TdadNode *node = tdad_graph_find_target (after, edit->target, NULL);

  if (project->problems->len > 0)
    g_error ("%s", ((TdadProblem *)project->problems->pdata[0])->message);
  g_assert_cmpuint (cycles->len, ==, 0);
  g_assert_cmpstr (tdad_json_get_string (json, "unknown"), ==, "kept");
  g_assert_cmpuint (g_hash_table_size (after->by_dir), ==, g_hash_table_size (after->features));

  if (edit->kind == REMOVE)
    g_assert_cmpuint (after->nodes->len, <, before->nodes->len);
  else
    g_assert_cmpuint (after->nodes->len, ==, before->nodes->len + (edit->kind <= FOLDER));
  if (edit->kind != LINK && edit->kind != UNLINK && edit->kind != REMOVE)
    g_assert_cmpuint (count_links (after), ==, count_links (before));
  if (edit->kind == RENAME || edit->kind == DESCRIBE)
    g_assert_cmpstr (edit->kind == RENAME ? node->title : node->description, ==, edit->text);
}

/* NULL if the edit was refused. */
static TdadUndo *
edit_at_random (GRand *random)
{
  g_autoptr (TdadProject) project = tdad_project_load (scratch_root ());
  const TdadGraph *graph = project->graph;
  const TdadNode *near = pick (graph, random);
  g_autofree char *target = tdad_node_dup_target (pick (graph, random));
  g_autofree char *other = tdad_node_dup_target (pick (graph, random));
  /* Mostly additions at first, and no removal of the last nodes. */
  Edit edit = {
    .kind = g_rand_int_range (random, 0, graph->root->children->len < 3 ? LINK : N_KINDS),
    .text = texts[g_rand_int_range (random, 0, G_N_ELEMENTS (texts))],
    .folder_key = near->kind == TDAD_NODE_FOLDER ? near->key : near->parent->key,
    .target = target,
    .other = other,
  };
  g_autoptr (GError) error = NULL;
  TdadUndo *undo = tdad_edit_run (scratch_root (), apply, &edit, &error);

  g_test_message ("%d “%s” %s %s in “%s”: %s", edit.kind, edit.text, target, other, edit.folder_key,
                  error != NULL ? error->message : "done");
  g_assert_true ((undo == NULL) == (error != NULL));
  if (undo != NULL)
    check_saved (&edit, graph);
  return undo;
}

/* Applies the undo at @index, leaves its opposite there, and expects @files. */
static void
turn (GPtrArray *undos, guint index, const char *files)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadUndo) undo = undos->pdata[index];

  undos->pdata[index] = tdad_undo_apply (undo, scratch_root (), &error);
  g_assert_no_error (error);

  g_autofree char *now = dup_files ();
  g_assert_cmpstr (now, ==, files);
}

static void
test_random_edits (gconstpointer seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  g_autoptr (GPtrArray) undos = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_undo_free);
  g_autoptr (GPtrArray) versions = g_ptr_array_new_with_free_func (g_free);

  scratch_write_json (ROOT_FILE, "{'unknown': 'kept',\r\n 'nodes': [{'id': 'a', 'title': 'A'}]}");
  g_ptr_array_add (versions, dup_files ());
  for (guint i = 0; i < N_EDITS; i++) {
    TdadUndo *undo = edit_at_random (random);
    g_autofree char *files = dup_files ();

    if (undo == NULL) {
      g_assert_cmpstr (files, ==, versions->pdata[undos->len]);
    } else {
      g_ptr_array_add (undos, undo);
      g_ptr_array_add (versions, g_steal_pointer (&files));
    }
  }
  g_assert_cmpuint (undos->len, >, N_EDITS / 2);

  for (guint i = undos->len; i-- > 0;)
    turn (undos, i, versions->pdata[i]);
  for (guint i = 0; i < undos->len; i++)
    turn (undos, i, versions->pdata[i + 1]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (guint seed = 0; seed < (g_test_thorough () ? 20 * N_SEEDS : N_SEEDS); seed++) {
    g_autofree char *name = g_strdup_printf ("/edit/random-edits-are-saved-and-undone/%u", seed);
    g_test_add_data_func (name, GUINT_TO_POINTER (seed), test_random_edits);
  }
  return g_test_run ();
}
