#pragma once
#include "status/tdad-feature-fields.h"
#include "status/tdad-feature-query.h"
#include "ui/model/tdad-navigator.h"

/* The model of the Features view: the features that match a query, their order, and which are
 * selected. When exactly one feature is selected, it is also the navigator's selection. Nodes
 * from the table are valid until it next emits `changed`.
 *
 * Signals:
 *
 *   changed (gboolean is_rearranged)   by another query or order; else the facts are newer
 *   selection-changed ()
 *   navigated ()                       the rest of the window has selected a feature
 */
#define TDAD_TYPE_FEATURE_TABLE (tdad_feature_table_get_type ())
G_DECLARE_FINAL_TYPE (TdadFeatureTable, tdad_feature_table, TDAD, FEATURE_TABLE, GObject)

TdadFeatureTable *tdad_feature_table_new (TdadNavigator *navigator, TdadFeatureField field,
                                          gboolean is_reversed);

/* It follows the navigator only while it is active, and catches up when it becomes so. */
void tdad_feature_table_set_active (TdadFeatureTable *self, gboolean is_active);

void tdad_feature_table_set_query (TdadFeatureTable *self, const char *text);
const TdadFeatureQuery *tdad_feature_table_get_query (TdadFeatureTable *self);

TdadFeatureField tdad_feature_table_get_order (TdadFeatureTable *self, gboolean *is_reversed);
void tdad_feature_table_set_order (TdadFeatureTable *self, TdadFeatureField field,
                                   gboolean is_reversed);

TdadStatus *tdad_feature_table_get_status (TdadFeatureTable *self);
const TdadFeatureFacts *tdad_feature_table_get_facts (TdadFeatureTable *self);

/* Both are in order. */
GPtrArray *tdad_feature_table_get_all (TdadFeatureTable *self);
GPtrArray *tdad_feature_table_get_shown (TdadFeatureTable *self);

/* Only features that are shown can be selected. */
gboolean tdad_feature_table_is_selected (TdadFeatureTable *self, const TdadNode *feature);
guint tdad_feature_table_count_selected (TdadFeatureTable *self);
GPtrArray *tdad_feature_table_list_selected (TdadFeatureTable *self);

/* With NULL for @removed, @added alone is selected afterwards. With NULL for both, nothing is. */
void tdad_feature_table_select (TdadFeatureTable *self, GPtrArray *added, GPtrArray *removed);
