#pragma once
#include "project/tdad-project.h"

/* The numbers in titles such as `[UI-001]` and `[API-001]`. */
typedef struct {
  guint ui;
  guint api;
} TdadTestNumbers;

/* Blocks. One more than the highest of each kind in the project's tests. */
TdadTestNumbers tdad_test_numbers_find_next (const TdadProject *project);
