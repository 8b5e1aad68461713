#pragma once
#include "status/tdad-feature-fields.h"
#include <glib-object.h>

/* What one row or card shows. Its texts are made when they are first asked for. Signals:
 *
 *   changed ()   only if something that it shows is different
 */
#define TDAD_TYPE_FEATURE_ITEM (tdad_feature_item_get_type ())
G_DECLARE_FINAL_TYPE (TdadFeatureItem, tdad_feature_item, TDAD, FEATURE_ITEM, GObject)

/* Both borrow their arguments, until the next call. */
TdadFeatureItem *tdad_feature_item_new (const TdadFeatureFacts *facts, const TdadNode *feature);
void tdad_feature_item_set_feature (TdadFeatureItem *self, const TdadNode *feature);

TdadCondition tdad_feature_item_get_condition (TdadFeatureItem *self);
const char *tdad_feature_item_get_text (TdadFeatureItem *self, TdadFeatureField field);

/* For a screen reader: `Cart total, Needs you`, and all the other fields. */
char *tdad_feature_item_dup_name (TdadFeatureItem *self);
char *tdad_feature_item_dup_description (TdadFeatureItem *self, const char *separator);

/* A field's heading. */
const char *tdad_feature_field_get_title (TdadFeatureField field);
