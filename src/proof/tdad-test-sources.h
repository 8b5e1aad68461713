#pragma once
#include "project/tdad-project.h"

/* What a feature's tests are made of. */
typedef struct {
  GHashTable *files;    /* its spec, test and action, the rest of its folder, and its helpers */
  gboolean imports_app; /* they load the app's own code, and not only reach it through a server */
  gboolean imports_features; /* or other features' files, which are not followed */
  GHashTable *packages;      /* what they import by a name that leads to no file */
} TdadTestSources;

/* Blocks. Follows imports, Rust's modules and Go's names for as long as they stay on the tests'
 * side. Other features' files are under those features' seals, and are left out. */
TdadTestSources *tdad_test_sources_find (const TdadProject *project, const TdadNode *feature);
void tdad_test_sources_free (TdadTestSources *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadTestSources, tdad_test_sources_free)

/* The first piece of their code that matches @pattern, or NULL. */
char *tdad_test_sources_search (const TdadTestSources *self, const TdadProject *project,
                                const char *pattern);

/* Whether a file in a feature's folder bears on its tests: not its proof, notes or litter. */
gboolean tdad_path_bears_on_tests (const char *path);
