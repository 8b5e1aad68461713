#pragma once
#include "base/tdad-folders.h"
#include "graph/tdad-graph.h"
#include "project/tdad-config.h"
#include "project/tdad-problem.h"

/* Finding and loading a project: its plan and its settings. Find the root with
 * tdad_project_find_root(), and pass it to tdad_project_load(). Loading never fails; whatever could
 * not be read is listed in the project's problems. To change a project, see tdad-transaction.h. */

#define TDAD_FIXTURES_FILE ".tdad/tdad-fixtures.js"

/* A project as it was on disk at one moment. It never changes, so threads may share it; to see
 * an edit, load it again. */
typedef struct {
  char *root; /* absolute, with links resolved */
  TdadGraph *graph;
  TdadConfig *config;
  GPtrArray *problems; /* TdadProblem */
  gboolean is_esm;
} TdadProject;

/* Whether @folder has a .tdad folder. One with nothing but state/ does not count: the guard makes
 * that in any repository. */
gboolean tdad_project_is_root (const char *folder);

/* The nearest such folder from @start upwards. */
char *tdad_project_find_root (const char *start, GError **error);

/* Blocks. Loads what can be read and lists the rest in the problems. Runs and writes nothing. */
TdadProject *tdad_project_load (const char *root);

TdadProject *tdad_project_ref (TdadProject *self);
void tdad_project_unref (TdadProject *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadProject, tdad_project_unref)

/* The feature's own test layers, else the project's. Never empty. */
const char *const *tdad_project_get_layers (const TdadProject *self, const TdadNode *feature);

/* As in graph/tdad-lookup.h. A name that is not found may be in a file that could not be read,
 * so the error names that file too. */
TdadNode *tdad_project_find_target (const TdadProject *self, const char *target, GError **error);
TdadNode *tdad_project_find_feature (const TdadProject *self, const char *target, GError **error);
GPtrArray *tdad_project_select (const TdadProject *self, const char *const *targets,
                                GError **error);
