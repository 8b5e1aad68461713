#pragma once
#include <glib.h>

/* Where a project keeps its tests, and what it calls them, as learnt from those that it has. All
 * calls are pure, and their lists end with NULL. */

/* The folder for a new test, given the paths of the others: `.` for the root, NULL if there are
 * none. A runner that collects those will collect the new one too. */
char *tdad_test_naming_choose_folder (const char *const *paths);

/* The outermost folder that is named @topic and directly holds one of @paths, or NULL. Case and
 * hyphens do not count, and `shop-cart` or `cart` fits the topic `cart`. */
char *tdad_test_naming_find_topic (const char *const *paths, const char *topic);

/* The file name for the tests of @name (`add-to-cart`), in the manner of most @samples:
 * `test_add_to_cart.py`, `addToCart.spec.ts`. NULL if there are no samples. */
char *tdad_test_naming_follow (const char *const *samples, const char *name);
