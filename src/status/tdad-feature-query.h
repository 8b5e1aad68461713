#pragma once
#include "status/tdad-feature-index.h"

/* What a user types to find features. A feature must match every term:
 *
 *   cart "free shipping"   text in its title, key, description, or the title of a folder above it
 *   red, needs you         a trait, or text at the start of a word
 *   is:red  is:red,stale   a trait, or one of several; also amber, broken, blue and grey, the tones
 *   in:shop/cart           the folder with this key, else those whose title or name starts so
 *   -is:green              any term with a minus must not match
 *
 * Case and accents do not matter, and traits also go by their translated labels. Any text is a
 * query: a term that is half typed matches all that it could become. */
typedef struct TdadFeatureQuery TdadFeatureQuery;

TdadFeatureQuery *tdad_feature_query_new (const char *text);
void tdad_feature_query_free (TdadFeatureQuery *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadFeatureQuery, tdad_feature_query_free)

/* The features that match, as TdadNodes in the order of the files. */
GPtrArray *tdad_feature_query_filter (const TdadFeatureQuery *self, TdadFeatureIndex *index);

/* For a search: features and folders, also the root, with the best matches first. */
GPtrArray *tdad_feature_query_find (const TdadFeatureQuery *self, TdadFeatureIndex *index);

/* The traits that its `is:` terms ask for, apart from those with a minus. */
TdadTraits tdad_feature_query_get_traits (const TdadFeatureQuery *self);

/* The first name after `is:` that means nothing, or NULL. */
const char *tdad_feature_query_get_unknown (const TdadFeatureQuery *self);

/* The same query as text, with @traits in place of those; 0 for none. */
char *tdad_feature_query_dup_with_traits (const TdadFeatureQuery *self, TdadTraits traits);

/* The query for the features below @folder that have one of @traits, or with 0 for all. */
char *tdad_feature_query_spell (const TdadNode *folder, TdadTraits traits);

TdadTraits tdad_tone_get_traits (TdadTone tone);
