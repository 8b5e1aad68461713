#pragma once
#include "project/tdad-project.h"

/* Which feature a file belongs to: the one in whose directory it lies, or whose spec, test or
 * action it is. The project must outlive it. */
typedef struct TdadFeatureOwners TdadFeatureOwners;

/* Blocks. */
TdadFeatureOwners *tdad_feature_owners_new (const TdadProject *project);
void tdad_feature_owners_free (TdadFeatureOwners *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadFeatureOwners, tdad_feature_owners_free)

/* NULL if it is no feature's. */
const TdadNode *tdad_feature_owners_find (const TdadFeatureOwners *self, const char *path);
