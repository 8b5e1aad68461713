#pragma once
#include "status/tdad-feature-index.h"
#include "store/history/tdad-history-efforts.h"

/* The columns of the table of features: the text of each cell, and how each column sorts. */
typedef enum {
  TDAD_FIELD_TITLE,   /* from A to Z */
  TDAD_FIELD_STATE,   /* the most urgent first */
  TDAD_FIELD_FOLDER,  /* as the plan lists them */
  TDAD_FIELD_TESTS,   /* the most failures first, then the most tests */
  TDAD_FIELD_WAIT,    /* what it waits for; in the order of building */
  TDAD_FIELD_FLAGS,   /* the most first; regressions and flaky tests count too */
  TDAD_FIELD_CHANGED, /* the newest first */
  TDAD_FIELD_COST,    /* the highest first */
} TdadFeatureField;

#define TDAD_N_FIELDS (TDAD_FIELD_COST + 1)

typedef struct {
  TdadFeatureIndex *index;
  GHashTable *efforts; /* as from tdad_history_read_efforts(); may be NULL */
} TdadFeatureFacts;

/* Plain text on one line, and empty when there is nothing to say. */
char *tdad_feature_field_dup_text (TdadFeatureField field, const TdadFeatureFacts *facts,
                                   const TdadNode *feature);

/* Whether that text is not empty. This is much quicker than making the text. */
gboolean tdad_feature_field_is_set (TdadFeatureField field, const TdadFeatureFacts *facts,
                                    const TdadNode *feature);

/* Every feature, as TdadNodes. Features that tie stay in the order in which they are built, even
 * with @is_reversed. */
GPtrArray *tdad_features_sort (const TdadFeatureFacts *facts, TdadFeatureField field,
                               gboolean is_reversed);
