#pragma once
#include "runner/tdad-result.h"

/* Parts of the refactor prompt. Each is NULL if there is nothing to say. */

/* The files that the tests of @result executed, those with the most lines first. */
char *tdad_refactor_context_list_executed (const TdadResult *result);

/* What became of earlier TdadRefactors. @refactors may be NULL. */
char *tdad_refactor_context_list_earlier (GPtrArray *refactors);
