#pragma once
#include "project/tdad-project.h"
#include "runner/tdad-runner.h"

/* Decides whether new tests are worth sealing; see docs/red-first.md. Each call returns the reason
 * to refuse them, in a sentence for the test writer, or NULL if it finds none. */

/* Blocks. From the files and one run: they load, all run, cover each scenario, assert something,
 * and fail through no mistake of their own. */
char *tdad_red_first_inspect (const TdadProject *project, const TdadNode *feature,
                              const TdadResult *result);

/* Blocks. The same for a complete run of sealed tests that have gained others, which need no
 * scenario. */
char *tdad_red_first_inspect_additions (const TdadProject *project, const TdadNode *feature,
                                        const TdadResult *result);

/* Blocks. As tdad_red_first_inspect(), and if any passed, runs them against stand-ins: what passes
 * without the app does not test it. */
char *tdad_red_first_find_fault (const TdadProject *project, const TdadNode *feature,
                                 const TdadResult *result, const TdadRunOptions *options);

/* Blocks. An address in the tests that would take them past the servers that we start, or NULL. */
char *tdad_red_first_find_fixed_address (const TdadProject *project, const TdadNode *feature);
