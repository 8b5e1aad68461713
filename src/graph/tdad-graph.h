#pragma once
#include <glib.h>

/* The plan in memory: a tree of folders and features, with links from prerequisites to the nodes
 * that depend on them.
 *
 * project/ builds a graph from the workflow files with the tdad_graph_add_*() calls and
 * tdad_graph_link(). After that the graph does not change, so threads can share it. Nothing in
 * graph/ reads a file. */

typedef enum {
  TDAD_NODE_FEATURE,
  TDAD_NODE_FOLDER,
} TdadNodeKind;

typedef struct {
  double x, y;
} TdadPoint;

/* A feature or a folder. It belongs to its graph, and does not change once that is loaded.
 * Paths are relative to the project's root. */
typedef struct TdadNode TdadNode;
struct TdadNode {
  TdadNodeKind kind;
  guint index; /* in the graph's nodes, for tables kept beside it */
  char *key;   /* `auth/login`; for a folder its path, and "" for the root */
  char *id;
  char *title;
  char *description; /* never NULL */
  TdadPoint position;
  gboolean has_position;
  TdadNode *parent;         /* NULL only for the root */
  GPtrArray *prerequisites; /* as declared; features or folders */
  GPtrArray *dependants;
  char *dir; /* where its files are */

  /* Folders only */
  GPtrArray *children;
  char *workflow_file;          /* lists the children; need not exist */
  gboolean is_unreadable;       /* that file is broken, so the children are unknown */
  gboolean has_exact_positions; /* they were made for our cards, not for smaller ones */
  GHashTable *ghost_positions;  /* prerequisite elsewhere (TdadNode *) → TdadPoint * */

  /* Features only */
  char *name;                                      /* `login` in `login.test.js` */
  gboolean has_file_name;                          /* else the name comes from the title */
  char *stored_spec, *stored_test, *stored_action; /* each may be NULL */
  gboolean owns_test_file; /* stored_test was chosen for it, and need not exist yet */
  GStrv test_layers;       /* if empty, the project's `test.layers` apply */
  GStrv context_files;
  gboolean is_bug;           /* its description reports a bug, and stands in for a spec */
  gboolean stored_as_passed; /* by the VS Code extension; nobody has checked it */
  gboolean stored_as_failed;
};

typedef struct {
  TdadNode *root;
  GPtrArray *nodes;     /* the root first, and each folder before its children */
  GHashTable *features; /* by key */
  GHashTable *folders;
  GHashTable *by_id;  /* id → GPtrArray of nodes */
  GHashTable *by_dir; /* features only; the first, where two share one */
} TdadGraph;

TdadGraph *tdad_graph_new (void);
void tdad_graph_free (TdadGraph *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadGraph, tdad_graph_free)

/* Both return NULL if the key is taken. */
TdadNode *tdad_graph_add_feature (TdadGraph *self, TdadNode *parent, const char *id);
TdadNode *tdad_graph_add_folder (TdadGraph *self, TdadNode *parent, const char *id,
                                 const char *path);

/* Makes @dependant depend on @prerequisite, once however often it is called. */
void tdad_graph_link (TdadNode *prerequisite, TdadNode *dependant);

TdadNode *tdad_graph_get_feature (const TdadGraph *self, const char *key);
TdadNode *tdad_graph_get_folder (const TdadGraph *self, const char *key);

/* Takes @dir. */
void tdad_graph_set_feature_dir (TdadGraph *self, TdadNode *feature, char *dir);

/* The feature whose directory is @path or holds it, or NULL. */
TdadNode *tdad_graph_find_owner (const TdadGraph *self, const char *path);

/* Whether @node is @ancestor or lies below it. */
gboolean tdad_node_is_within (const TdadNode *node, const TdadNode *ancestor);

/* Appends the features in and below @node to @features. */
void tdad_node_collect_features (const TdadNode *node, GPtrArray *features);

/* The key that @id has in a folder. */
char *tdad_key_join (const char *folder_key, const char *id);

/* Borrows the keys. Its data ends with NULL, so it is a string vector too. */
GPtrArray *tdad_nodes_list_keys (GPtrArray *nodes);
