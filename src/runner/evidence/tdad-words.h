#pragma once
#include <glib.h>

/* The words in code and prose, reduced to stems so that they can be compared: `addToCart`,
 * `add-to-cart` and "Added to carts" give the same words. A bag maps each word to a weight. */

GHashTable *tdad_words_new (void);

/* A word keeps the highest weight that it was given. @text may be NULL; @length may be -1. */
void tdad_words_add (GHashTable *bag, const char *text, gssize length, guint weight);

/* Also adds each two neighbours on a line as one word, so that a shared phrase counts for more. */
void tdad_words_add_with_pairs (GHashTable *bag, const char *text, gssize length, guint weight);

/* 0 if it is not there. */
guint tdad_words_get (GHashTable *bag, const char *word);
