#pragma once
#include "project/tdad-project.h"

/* The numbers in titles such as `[UI-001]` and `[API-001]`. */
typedef struct {
  guint ui;
  guint api;
} TdadTestNumbers;

/* Blocks. One more than the highest of each kind in the project's tests. */
TdadTestNumbers tdad_test_numbers_find_next (const TdadProject *project);

/* Blocks. The first of @count numbers of each kind for new tests of @feature. Writers in other
 * worktrees or windows cannot see each other's tests, so the numbers are reserved in @home, the
 * user's checkout. They replace those that the feature had reserved before. */
TdadTestNumbers tdad_test_numbers_reserve (const char *home, const TdadProject *project,
                                           const TdadNode *feature, guint count);
