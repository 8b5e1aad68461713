#pragma once
#include "status/tdad-status.h"

/* The searchable text and traits of the features and folders of one status, for
 * tdad-feature-query.h. The index prepares each text when it is first needed, so only one thread
 * may use it. */
typedef struct TdadFeatureIndex TdadFeatureIndex;

/* A set of bits: one for each TdadCondition, and these. A folder has none. */
typedef guint TdadTraits;

#define TDAD_TRAIT_OF(condition) (1U << (condition))
#define TDAD_TRAIT_READY TDAD_TRAIT_OF (TDAD_N_CONDITIONS)
#define TDAD_TRAIT_FLAGGED TDAD_TRAIT_OF (TDAD_N_CONDITIONS + 1)
#define TDAD_TRAIT_REGRESSED TDAD_TRAIT_OF (TDAD_N_CONDITIONS + 2)
#define TDAD_TRAIT_FLAKY TDAD_TRAIT_OF (TDAD_N_CONDITIONS + 3)
#define TDAD_TRAIT_BUG TDAD_TRAIT_OF (TDAD_N_CONDITIONS + 4)
#define TDAD_N_TRAITS (TDAD_N_CONDITIONS + 5)

/* The name of one trait after `is:`, and its translated label in lower case. */
const char *tdad_trait_get_id (TdadTraits trait);
const char *tdad_trait_get_label (TdadTraits trait);

/* @status must outlive it. */
TdadFeatureIndex *tdad_feature_index_new (const TdadStatus *status);
void tdad_feature_index_free (TdadFeatureIndex *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadFeatureIndex, tdad_feature_index_free)

const TdadStatus *tdad_feature_index_get_status (TdadFeatureIndex *self);
TdadTraits tdad_feature_index_get_traits (TdadFeatureIndex *self, const TdadNode *node);

/* Both are as tdad_text_fold() makes them. The details are its key, its description, and the word
 * for its state. */
const char *tdad_feature_index_get_title (TdadFeatureIndex *self, const TdadNode *node);
const char *tdad_feature_index_get_details (TdadFeatureIndex *self, const TdadNode *node);

/* @text without case and accents, for comparing. */
char *tdad_text_fold (const char *text);
