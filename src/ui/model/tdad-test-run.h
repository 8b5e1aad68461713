#pragma once
#include "ops/tdad-run.h"

/* Runs one feature's tests in a thread. @on_output is called on the main thread with @data, and
 * never after @callback. */
void tdad_test_run_async (TdadProject *project, const TdadNode *feature, TdadOutputFunc on_output,
                          GCancellable *cancel, GAsyncReadyCallback callback, gpointer data);

/* The run belongs to @result. */
const TdadFeatureRun *tdad_test_run_finish (GAsyncResult *result, GError **error);
