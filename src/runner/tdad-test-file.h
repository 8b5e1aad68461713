#pragma once
#include "process/tdad-process.h"
#include "runner/tdad-result.h"
#include "runner/tdad-servers.h"

/* The types that the drivers of all runners share during one test run. */

/* One feature's test file during a run. */
typedef struct {
  const TdadNode *feature;
  char *path;         /* absolute */
  TdadResult *result; /* NULL until it is known */
} TdadTestFile;

/* Gives each of @files a result that @error has ended: as cancelled if it is that, else as @end. */
void tdad_test_files_end (GPtrArray *files, TdadRunEnd end, const GError *error,
                          const char *detail);

/* Has @mask leave the made-up passwords in their source. */
void tdad_test_files_spare_literals (GPtrArray *files, TdadMask *mask);

/* Hears of each feature's result as soon as the runner tells it. Returns whether the run goes on;
 * if not, the features that are left end as cancelled. */
typedef gboolean (*TdadResultFunc) (const TdadNode *feature, const TdadResult *result,
                                    gpointer data);

/* What a test runner works with. */
typedef struct {
  const TdadProject *project;
  TdadWaiter *waiter;
  TdadServers *servers;
  TdadOutputFunc on_output; /* may be NULL */
  gpointer output_data;
  gboolean skips_coverage;  /* no further runs for the executed lines */
  gboolean lists_executed;  /* they are wanted even if every test passes */
  TdadResultFunc on_result; /* may be NULL */
  gpointer result_data;
} TdadTestBed;
