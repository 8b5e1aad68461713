#include "project/tdad-workflow-reader.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-folders.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "graph/tdad-lookup.h"
#include "graph/tdad-order.h"
#include "project/tdad-config.h"
#include "project/tdad-naming.h"
#include "project/tdad-problem.h"
#include <glib/gi18n.h>
#include <math.h>

#define MAX_COORDINATE 1e7

/* Links are resolved after every file is read, since they may point into any file. */
typedef struct {
  TdadNode *folder;
  TdadNode *dependant; /* NULL for an edge, which names its target */
  char *source;
  char *target;
} Link;

typedef struct {
  TdadNode *folder;
  JsonObject *positions;
} Ghosts;

typedef struct {
  const char *root;
  TdadGraph *graph;
  GPtrArray *problems;
  GArray *links;
  GArray *ghosts;
} Reader;

#define COMPLAIN(reader, severity, folder, ...)                                                    \
  tdad_problems_add ((reader)->problems, TDAD_SEVERITY_##severity, (folder)->workflow_file,        \
                     __VA_ARGS__)

static void read_folder (Reader *reader, TdadNode *folder, guint depth);

JsonObject *
tdad_workflow_parse (const char *path, const char *text, GError **error)
{
  g_autoptr (JsonObject) workflow = tdad_json_parse (text, error);
  JsonNode *edges = workflow != NULL ? json_object_get_member (workflow, "edges") : NULL;

  if (workflow == NULL)
    g_prefix_error (error, "%s: ", path);
  else if (tdad_json_get_array (workflow, "nodes") == NULL)
    tdad_fail_invalid (error, _("%s: “%s” must be a list"), path, "nodes");
  else if (edges != NULL && !JSON_NODE_HOLDS_ARRAY (edges) && !JSON_NODE_HOLDS_NULL (edges))
    tdad_fail_invalid (error, _("%s: “%s” must be a list"), path, "edges");
  else
    return g_steal_pointer (&workflow);
  return NULL;
}

gboolean
tdad_workflow_is_ghost (JsonObject *node_or_edge)
{
  const char *id = tdad_json_get_string (node_or_edge, "id");

  return tdad_json_get_boolean (node_or_edge, "isGhost")
         || (id != NULL && g_str_has_prefix (id, "ghost-edge-"));
}

static const char *
get_text (JsonObject *json, const char *name, const char *fallback)
{
  const char *text = tdad_json_get_string (json, name);

  return tdad_text_is_blank (text) ? fallback : text;
}

static gboolean
read_point (JsonObject *json, TdadPoint *point)
{
  double x = tdad_json_get_number (json, "x", NAN);
  double y = tdad_json_get_number (json, "y", NAN);
  gboolean is_usable = fabs (x) <= MAX_COORDINATE && fabs (y) <= MAX_COORDINATE;

  *point = is_usable ? (TdadPoint){ x, y } : (TdadPoint){ 0, 0 };
  return is_usable;
}

static void
complain_outside (Reader *reader, const TdadNode *folder, const char *id, const char *field,
                  const char *value)
{
  COMPLAIN (reader, ERROR, folder, _("the %s of “%s” points outside the project: %s"), field, id,
            value);
}

static char *
dup_project_path (Reader *reader, const TdadNode *feature, const char *field, const char *stored)
{
  char *path = NULL;

  if (stored == NULL)
    return NULL;
  if (tdad_path_is_within (stored, reader->root))
    stored += strlen (reader->root) + strspn (stored + strlen (reader->root), "/");
  path = tdad_path_normalize (stored);
  if (path == NULL)
    complain_outside (reader, feature->parent, feature->id, field, stored);
  return path;
}

static char *
read_stored_path (Reader *reader, const TdadNode *feature, JsonObject *json, const char *field)
{
  return dup_project_path (reader, feature, field, get_text (json, field, NULL));
}

static GStrv
read_context_files (Reader *reader, const TdadNode *feature, JsonObject *json)
{
  g_auto (GStrv) stored = tdad_json_dup_strings (json, "contextFiles");
  GStrv paths = g_new0 (char *, g_strv_length (stored) + 1);
  guint count = 0;

  for (guint i = 0; stored[i] != NULL; i++) {
    paths[count] = dup_project_path (reader, feature, "contextFiles", stored[i]);
    count += paths[count] != NULL;
  }
  return paths;
}

static char *
dup_feature_name (JsonObject *json, const char *id)
{
  const char *file_name = get_text (json, "fileName", NULL);
  g_autofree char *name = file_name != NULL ? tdad_name_from_file_name (file_name)
                                            : tdad_name_from_title (get_text (json, "title", ""));
  g_autofree char *from_id = NULL;

  if (name[0] != '\0')
    return g_steal_pointer (&name);
  from_id = tdad_name_from_file_name (id);
  return from_id[0] != '\0' ? g_steal_pointer (&from_id) : tdad_name_new_id (id, "feature");
}

/* A root feature lives in the folder that its workflowId names, mostly `root` or `default`. */
static char *
dup_root_feature_dir (Reader *reader, JsonObject *json, const char *name)
{
  g_autofree char *stored = tdad_path_normalize (get_text (json, "workflowId", "root"));

  if (stored == NULL)
    return NULL;
  if (g_str_has_suffix (stored, "-workflow"))
    stored[strlen (stored) - strlen ("-workflow")] = '\0';

  const char *homes[] = { stored, "root", "default" };
  for (guint i = 0; i < G_N_ELEMENTS (homes); i++) {
    g_autofree char *dir = g_build_filename (TDAD_WORKFLOWS_FOLDER, homes[i], name, NULL);
    if (tdad_file_exists (reader->root, dir))
      return g_steal_pointer (&dir);
  }
  return g_build_filename (TDAD_WORKFLOWS_FOLDER, stored, name, NULL);
}

static TdadNode *
read_feature (Reader *reader, TdadNode *folder, JsonObject *json, const char *id)
{
  g_autofree char *name = dup_feature_name (json, id);
  g_autofree char *dir = folder->parent != NULL ? g_build_filename (folder->dir, name, NULL)
                                                : dup_root_feature_dir (reader, json, name);
  const char *status = get_text (json, "status", "");

  if (name[strspn (name, ".")] == '\0' || dir == NULL) {
    const char *field = dir == NULL ? "workflowId" : "fileName";
    complain_outside (reader, folder, id, field, get_text (json, field, name));
    return NULL;
  }

  TdadNode *feature = tdad_graph_add_feature (reader->graph, folder, id);
  if (feature == NULL) {
    COMPLAIN (reader, ERROR, folder, _("two features have the id “%s”; only the first is shown"),
              id);
    return NULL;
  }
  feature->name = g_steal_pointer (&name);
  feature->has_file_name = get_text (json, "fileName", NULL) != NULL;
  tdad_graph_set_feature_dir (reader->graph, feature, g_steal_pointer (&dir));
  feature->stored_spec = read_stored_path (reader, feature, json, "bddSpecFile");
  feature->stored_test = read_stored_path (reader, feature, json, "testCodeFile");
  feature->owns_test_file
      = feature->stored_test != NULL && tdad_json_get_boolean (json, "ownsTestFile");
  feature->stored_action = read_stored_path (reader, feature, json, "actionFile");
  feature->test_layers = tdad_config_dup_layers (json, "testLayers");
  feature->context_files = read_context_files (reader, feature, json);
  feature->is_bug = g_str_equal (get_text (json, "kind", ""), "fix");
  feature->stored_as_passed = g_str_equal (status, "passed");
  feature->stored_as_failed = g_str_equal (status, "failed");
  return feature;
}

static guint
count_parts (const char *path)
{
  guint count = 1;

  for (const char *p = path; *p != '\0'; p++)
    count += *p == '/';
  return count;
}

static TdadNode *
read_subfolder (Reader *reader, TdadNode *parent, JsonObject *json, const char *id, guint depth)
{
  const char *stored = get_text (json, "folderPath", id);
  g_autofree char *path = tdad_path_normalize (stored);
  TdadNode *folder = NULL;

  if (path == NULL) {
    complain_outside (reader, parent, id, "folderPath", stored);
  } else if (MAX (depth, count_parts (path)) > TDAD_MAX_FOLDER_DEPTH) {
    COMPLAIN (reader, ERROR, parent, _("the folder “%s” is deeper than the limit of %d levels"),
              id, TDAD_MAX_FOLDER_DEPTH);
  } else {
    folder = tdad_graph_add_folder (reader->graph, parent, id, path);
    if (folder == NULL)
      COMPLAIN (reader, ERROR, parent,
                _("the folderPath of “%s” is “%s”, which another folder has already"), id, stored);
    else
      read_folder (reader, folder, depth);
  }
  return folder;
}

static void
read_dependencies (Reader *reader, TdadNode *node, JsonObject *json)
{
  JsonNode *member = json_object_get_member (json, "dependencies");
  JsonArray *list = tdad_json_get_array (json, "dependencies");
  gboolean is_faulty = list == NULL && member != NULL && !JSON_NODE_HOLDS_NULL (member);

  for (guint i = 0; i < tdad_json_length (list); i++) {
    Link link = { node->parent, node, g_strdup (tdad_json_string_at (list, i)), NULL };
    if (link.source != NULL)
      g_array_append_val (reader->links, link);
    else
      is_faulty = TRUE;
  }
  if (is_faulty)
    COMPLAIN (reader, ERROR, node->parent, _("the dependencies of “%s” must be a list of ids"),
              node->id);
}

static gboolean
is_safe_id (const char *id)
{
  g_autofree char *path = tdad_path_normalize (id);

  return path != NULL && path[0] != '\0';
}

static void
read_node (Reader *reader, TdadNode *folder, JsonObject *json, guint number, guint depth)
{
  const char *id = get_text (json, "id", NULL);
  TdadNode *node = NULL;

  if (id == NULL)
    COMPLAIN (reader, ERROR, folder, _("node %u needs an “id” that is text"), number);
  else if (!is_safe_id (id))
    COMPLAIN (reader, ERROR, folder, _("the id “%s” points outside the project"), id);
  else if (g_str_equal (get_text (json, "nodeType", ""), "folder"))
    node = read_subfolder (reader, folder, json, id, depth + 1);
  else
    node = read_feature (reader, folder, json, id);
  if (node == NULL)
    return;

  node->title = g_strdup (get_text (json, "title", id));
  node->description = g_strdup (get_text (json, "description", ""));
  node->has_position = read_point (tdad_json_get_object (json, "position"), &node->position);
  read_dependencies (reader, node, json);
}

static void
read_edge (Reader *reader, TdadNode *folder, JsonObject *json, guint number)
{
  const char *source = get_text (json, "source", NULL);
  const char *target = get_text (json, "target", NULL);

  if (source == NULL || target == NULL) {
    COMPLAIN (reader, WARNING, folder, _("edge %u needs a “source” and a “target”"), number);
    return;
  }

  Link link = { folder, NULL, g_strdup (source), g_strdup (target) };
  g_array_append_val (reader->links, link);
}

static JsonObject *
open_workflow (Reader *reader, TdadNode *folder)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = tdad_file_read_text (reader->root, folder->workflow_file, &error);
  JsonObject *workflow
      = text != NULL ? tdad_workflow_parse (folder->workflow_file, text, &error) : NULL;

  if (error != NULL && !tdad_file_is_missing (error)) {
    folder->is_unreadable = TRUE;
    tdad_problems_add_unreadable (reader->problems, folder->workflow_file, error);
  }
  return workflow;
}

static void
read_folder (Reader *reader, TdadNode *folder, guint depth)
{
  folder->dir = g_build_filename (TDAD_WORKFLOWS_FOLDER, folder->key, NULL);
  folder->workflow_file = tdad_name_workflow_file (folder->key);

  g_autoptr (JsonObject) workflow = open_workflow (reader, folder);
  JsonArray *nodes = tdad_json_get_array (workflow, "nodes");
  JsonArray *edges = tdad_json_get_array (workflow, "edges");
  Ghosts ghosts = { folder, tdad_json_get_object (workflow, "ghostPositions") };

  folder->has_exact_positions = tdad_json_get_boolean (workflow, "exactPositions");
  for (guint i = 0; i < tdad_json_length (nodes); i++)
    if (!tdad_workflow_is_ghost (tdad_json_object_at (nodes, i)))
      read_node (reader, folder, tdad_json_object_at (nodes, i), i + 1, depth);
  for (guint i = 0; i < tdad_json_length (edges); i++)
    if (!tdad_workflow_is_ghost (tdad_json_object_at (edges, i)))
      read_edge (reader, folder, tdad_json_object_at (edges, i), i + 1);
  if (ghosts.positions != NULL) {
    json_object_ref (ghosts.positions);
    g_array_append_val (reader->ghosts, ghosts);
  }
}

/* A prerequisite is usually written twice, as an edge and in a list. @reported keeps a broken one
 * from being reported twice. */
static void
resolve_link (Reader *reader, const Link *link, GHashTable *reported)
{
  g_autoptr (GError) error = NULL;
  TdadNode *dependant = link->dependant;
  TdadNode *prerequisite = NULL;

  if (dependant == NULL)
    dependant = tdad_graph_resolve (reader->graph, link->folder, link->target, &error);
  if (dependant != NULL)
    prerequisite = tdad_graph_resolve (reader->graph, link->folder, link->source, &error);
  if (prerequisite != NULL) {
    tdad_graph_link (prerequisite, dependant);
    return;
  }

  const char *name = dependant != NULL ? dependant->key : link->target;
  if (g_hash_table_add (reported, g_strconcat (name, "\n", link->source, NULL)))
    COMPLAIN (reader, WARNING, link->folder, _("“%s” depends on “%s”, but %s"), name, link->source,
              error->message);
}

static void
resolve_ghosts (Reader *reader, const Ghosts *ghosts)
{
  g_autoptr (GList) spellings = json_object_get_members (ghosts->positions);

  for (GList *each = spellings; each != NULL; each = each->next) {
    TdadNode *node = tdad_graph_resolve (reader->graph, ghosts->folder, each->data, NULL);
    TdadPoint point;

    if (node != NULL && read_point (tdad_json_get_object (ghosts->positions, each->data), &point))
      g_hash_table_insert (ghosts->folder->ghost_positions, node, g_memdup2 (&point, sizeof point));
  }
}

static void
report_cycles (Reader *reader)
{
  g_autoptr (GPtrArray) cycles = tdad_graph_find_cycles (reader->graph);

  for (guint i = 0; i < cycles->len; i++) {
    GPtrArray *cycle = cycles->pdata[i];
    const TdadNode *node = cycle->pdata[1];
    g_autofree char *path = tdad_cycle_describe (cycle);

    COMPLAIN (reader, ERROR, node->parent, _("the dependencies form a cycle: %s"), path);
  }
}

static void
report_shared_dirs (Reader *reader)
{
  for (guint i = 0; i < reader->graph->nodes->len; i++) {
    const TdadNode *node = reader->graph->nodes->pdata[i];
    const TdadNode *owner
        = node->kind == TDAD_NODE_FEATURE ? tdad_graph_find_owner (reader->graph, node->dir) : node;

    if (owner != node)
      COMPLAIN (reader, WARNING, node->parent,
                _("“%s” and “%s” share their files in %s; change the fileName of one of them"),
                owner->key, node->key, node->dir);
  }
}

static void
clear_link (gpointer data)
{
  g_free (((Link *)data)->source);
  g_free (((Link *)data)->target);
}

static void
clear_ghosts (gpointer data)
{
  json_object_unref (((Ghosts *)data)->positions);
}

TdadGraph *
tdad_workflows_read (const char *root, GPtrArray *problems)
{
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (Link));
  g_autoptr (GArray) ghosts = g_array_new (FALSE, FALSE, sizeof (Ghosts));
  g_autoptr (GHashTable) reported = tdad_text_set_new ();
  g_autofree char *root_name = g_filename_display_basename (root);
  Reader reader = { root, tdad_graph_new (), problems, links, ghosts };

  g_array_set_clear_func (links, clear_link);
  g_array_set_clear_func (ghosts, clear_ghosts);
  reader.graph->root->title = g_steal_pointer (&root_name);
  reader.graph->root->description = g_strdup ("");
  read_folder (&reader, reader.graph->root, 0);
  for (guint i = 0; i < links->len; i++)
    resolve_link (&reader, &g_array_index (links, Link, i), reported);
  for (guint i = 0; i < ghosts->len; i++)
    resolve_ghosts (&reader, &g_array_index (ghosts, Ghosts, i));
  report_cycles (&reader);
  report_shared_dirs (&reader);
  return reader.graph;
}
