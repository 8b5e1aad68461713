#pragma once
#include "proof/tdad-run.h"

/* Runs the tests of @features in a thread. @on_output is called on the main thread with @data, and
 * never after @callback. */
void tdad_test_run_async (TdadProject *project, GPtrArray *features, TdadOutputFunc on_output,
                          GCancellable *cancel, GAsyncReadyCallback callback, gpointer data);

/* A TdadFeatureRun for each feature. They belong to @result. */
GPtrArray *tdad_test_run_finish (GAsyncResult *result, GError **error);
