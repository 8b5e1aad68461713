#pragma once
#include "project/spec/tdad-title.h"

/* Finds which of many names a title contains, in time that does not grow with their number. */

typedef struct TdadTitleIndex TdadTitleIndex;

/* @end is where the letters end in those of the title. */
typedef void (*TdadTitleIndexFunc) (gpointer value, gsize length, gsize end, gpointer data);

TdadTitleIndex *tdad_title_index_new (GDestroyNotify free_value);
void tdad_title_index_free (TdadTitleIndex *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadTitleIndex, tdad_title_index_free)

/* Where the value for @letters is kept, which starts as NULL. Valid until the next call. */
gpointer *tdad_title_index_ensure (TdadTitleIndex *self, const char *letters);

/* Calls @func for each place where @title has the letters of a value as whole words. */
void tdad_title_index_search (const TdadTitleIndex *self, const TdadTitle *title,
                              TdadTitleIndexFunc func, gpointer data);
