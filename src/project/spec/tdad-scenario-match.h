#pragma once
#include "project/spec/tdad-gherkin.h"

/* Pairs tests with scenarios by their titles. Each scenario needs a test of its own, and an outline
 * one for each example row.
 *
 * A test belongs to the longest name that its own title contains, else to one in the titles of its
 * groups. Case, accents, punctuation and tags do not count, unless only they tell two names apart.
 * Any words may stand for an outline's placeholder, and in an identifier for a symbol. */

#define TDAD_NO_SCENARIO G_MAXUINT

typedef struct {
  const char *title;  /* with its groups: `Login › Wrong password` */
  gboolean is_repeat; /* another run of a test in the list, as in a second browser */
  guint scenario;     /* is set to its index in the spec, or to TDAD_NO_SCENARIO */
} TdadScenarioTest;

/* Returns a few words for each scenario that lacks tests, in the order of the spec. */
GPtrArray *tdad_scenarios_match (const TdadGherkin *spec, TdadScenarioTest *tests, guint n_tests);
